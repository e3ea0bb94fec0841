//! The files that commands read and write.

use std::fs::{self, File};
use std::io::{self, BufWriter, Read, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use followspec::record::decoded;
use followspec::render::shell_word;
use followspec::scenario::toml_text;
use followspec::text::printable;
use same_file::Handle;
use tempfile::{NamedTempFile, TempPath};

use super::destination::{Destination, is_the_file};
use super::interrupt;
use super::terminal::{is_closed_pipe, warn};

/// A path as a message names it.
pub fn shown(path: &Path) -> String {
    if path == "-" { "standard input".to_owned() } else { printable(&path.to_string_lossy()) }
}

/// A path as a suggested command has it.
pub fn quoted(path: &Path) -> String {
    shell_word(&path.to_string_lossy())
}

/// The text of a file, or of standard input for `-`.
pub fn open(path: &Path) -> Result<impl Read + use<>> {
    let input: Box<dyn Read> = if path == "-" {
        Box::new(io::stdin().lock())
    } else {
        ensure!(!path.is_dir(), "{} is a folder, not a file", shown(path));
        Box::new(File::open(path).with_context(|| format!("cannot read {}", shown(path)))?)
    };
    Ok(decoded(input))
}

/// The whole of a TOML file. `noun` says what it should be, as in "a scenario".
pub fn read_toml(path: &Path, noun: &str) -> Result<String> {
    toml_text(open(path)?, noun).map_err(|cause| anyhow::anyhow!("{}: {cause}", shown(path)))
}

/// Begins the outputs that were asked for. None may be an input, or another of them.
pub fn outputs<const N: usize>(
    inputs: &[PathBuf],
    paths: [&Option<PathBuf>; N],
) -> Result<[Option<OutputFile>; N]> {
    let mut outputs: [Option<OutputFile>; N] = [const { None }; N];
    for (index, path) in paths.into_iter().enumerate() {
        let Some(path) = path else { continue };
        let is_named_twice = || format!("{} is named twice, and would be overwritten", shown(path));
        ensure!(!inputs.iter().any(|input| is_the_input(path, input)), is_named_twice());
        let output = OutputFile::create(path)?;
        let mut earlier = outputs.iter().flatten();
        ensure!(
            !earlier.any(|other| other.destination.clashes_with(&output.destination)),
            is_named_twice()
        );
        outputs[index] = Some(output);
    }
    Ok(outputs)
}

fn is_the_input(path: &Path, input: &Path) -> bool {
    if input == "-" {
        return Handle::stdin().is_ok_and(|input| is_the_file(path, &input));
    }
    input.is_file() && Handle::from_path(input).is_ok_and(|input| is_the_file(path, &input))
}

/// An output. A file is replaced whole, by [`OutputFile::finish`], or not at all. A pipe that its
/// reader closes is no error: the command goes on to its other outputs, and keeps its verdict.
pub struct OutputFile {
    /// As a message names it.
    name: String,
    destination: Destination,
    /// `None` once the reader has gone.
    writer: Option<BufWriter<File>>,
    draft: Option<TempPath>,
}

impl OutputFile {
    pub fn create(path: &Path) -> Result<OutputFile> {
        ensure!(path != "-", "an output needs a file's name; for standard output there is --json");
        let begin = || OutputFile::begin(shown(path), Destination::of(path)?);
        begin().with_context(|| format!("cannot write {}", shown(path)))
    }

    /// Standard output, for results that come a piece at a time.
    pub fn stdout() -> Result<OutputFile> {
        let stream = Destination::Stream(Handle::stdout()?.as_file().try_clone()?);
        Ok(OutputFile::begin("standard output".to_owned(), stream)?)
    }

    fn begin(name: String, destination: Destination) -> io::Result<OutputFile> {
        let (file, draft) = match &destination {
            Destination::Stream(stream) => (stream.try_clone()?, None),
            Destination::File(path) => {
                let (file, draft) = draft_of(path)?.into_parts();
                (file, Some(draft))
            }
        };
        Ok(OutputFile { name, destination, writer: Some(BufWriter::new(file)), draft })
    }

    pub fn write(&mut self, text: impl AsRef<[u8]>) -> Result<()> {
        self.attempt(|writer| writer.write_all(text.as_ref()))
    }

    /// Hands over what has been written so far.
    pub fn flush(&mut self) -> Result<()> {
        self.attempt(BufWriter::flush)
    }

    /// Whether the reader of a pipe has gone.
    pub fn is_closed(&self) -> bool {
        self.writer.is_none()
    }

    fn attempt(
        &mut self,
        action: impl FnOnce(&mut BufWriter<File>) -> io::Result<()>,
    ) -> Result<()> {
        let Some(writer) = &mut self.writer else { return Ok(()) };
        match action(writer) {
            Err(error) if is_closed_pipe(&error) => {
                self.writer = None;
                Ok(())
            }
            result => result.with_context(|| format!("cannot write {}", self.name)),
        }
    }

    pub fn finish(mut self) -> Result<()> {
        self.flush()?;
        // Windows cannot rename a file that is open.
        drop(self.writer);
        if let Some(draft) = self.draft
            && let Destination::File(path) = &self.destination
        {
            let replaced = draft.persist(path).map_err(io::Error::from);
            replaced.with_context(|| format!("cannot write {}", self.name))?;
        }
        Ok(())
    }
}

/// Saves a failure, in a file that may have been begun, and returns the file's name. The verdict
/// matters more than the file, so trouble is a warning.
pub fn keep_failure(text: &str, path: &Path, begun: Option<OutputFile>) -> Option<String> {
    let write = || {
        let mut output = begun.map_or_else(|| OutputFile::create(path), Ok)?;
        output.write(text)?;
        output.finish()
    };
    if let Err(error) = write() {
        warn(format_args!("{error:#}"));
        return None;
    }
    Some(path.to_string_lossy().into_owned())
}

/// A new file beside the given one, to be renamed over it.
fn draft_of(path: &Path) -> io::Result<NamedTempFile> {
    let folder = path.parent().unwrap_or(path);
    let mut builder = tempfile::Builder::new();
    let draft = builder.prefix(".followspec-").make_in(folder, |name| File::create_new(name))?;
    if let Ok(old) = fs::metadata(path) {
        draft.as_file().set_permissions(old.permissions())?;
    }
    let leftover = draft.path().to_path_buf();
    interrupt::before_exit(move || _ = fs::remove_file(&leftover));
    Ok(draft)
}
