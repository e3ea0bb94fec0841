//! The files that commands read and write.

use std::ffi::OsString;
use std::fs::{self, File};
use std::io::{self, BufWriter, Read, Write};
use std::ops::Deref;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use followspec_calls::record::transcode_to_utf8;
use followspec_common::render::shell_quote_path;
use followspec_common::text::sanitize;
use followspec_scenario::read_toml_text;
use same_file::Handle;
use tempfile::{NamedTempFile, TempPath};

use super::destination::Destination;
use super::terminal::is_broken_pipe;
use followspec_os::interrupt;

/// An argument that names a file to read, or is `-` for standard input. See `guard`.
#[derive(Clone)]
pub struct InputPath(PathBuf);

/// An argument that names a file to write.
#[derive(Clone)]
pub struct OutputPath(PathBuf);

macro_rules! path_argument {
    ($name:ident) => {
        impl From<OsString> for $name {
            fn from(word: OsString) -> $name {
                $name(word.into())
            }
        }

        impl Deref for $name {
            type Target = Path;

            fn deref(&self) -> &Path {
                &self.0
            }
        }
    };
}

path_argument!(InputPath);
path_argument!(OutputPath);

/// A path as a message names it.
pub fn display_path(path: &Path) -> String {
    if path == "-" { "standard input".to_owned() } else { sanitize(&path.to_string_lossy()) }
}

/// A path as a suggested command has it.
pub fn quote_path(path: &Path) -> String {
    shell_quote_path(&path.to_string_lossy())
}

/// The text of the input.
pub fn open(path: &InputPath) -> Result<impl Read + use<>> {
    let input: Box<dyn Read> = if **path == *"-" {
        Box::new(io::stdin().lock())
    } else {
        ensure!(!path.is_dir(), "{} is a folder, not a file", display_path(path));
        Box::new(
            File::open(&path.0).with_context(|| format!("cannot read {}", display_path(path)))?,
        )
    };
    Ok(transcode_to_utf8(input))
}

/// The whole of a TOML file. `noun` says what it should be, as in "a scenario".
pub fn read_toml(path: &InputPath, noun: &str) -> Result<String> {
    read_toml_text(open(path)?, noun)
        .map_err(|cause| anyhow::anyhow!("{}: {cause}", display_path(path)))
}

/// An output. A file is replaced whole, by [`OutputFile::finish`], or not at all. A pipe that its
/// reader closes is no error: the command goes on to its other outputs, and keeps its verdict.
pub struct OutputFile {
    /// As the user named it.
    pub name: String,
    destination: Destination,
    /// `None` once the reader has gone.
    writer: Option<BufWriter<File>>,
    temp_path: Option<TempPath>,
}

impl OutputFile {
    /// Begins the output, if it was asked for.
    pub fn create(path: &Option<OutputPath>) -> Result<Option<OutputFile>> {
        let Some(path) = path else { return Ok(None) };
        let begin =
            || OutputFile::open(path.to_string_lossy().into_owned(), Destination::resolve(path)?);
        begin().map(Some).with_context(|| format!("cannot write {}", display_path(path)))
    }

    /// Standard output, for results that come a piece at a time.
    pub fn stdout() -> Result<OutputFile> {
        let stream = Destination::Inherited(Handle::stdout()?.as_file().try_clone()?);
        Ok(OutputFile::open("standard output".to_owned(), stream)?)
    }

    fn open(name: String, destination: Destination) -> io::Result<OutputFile> {
        let (file, draft) = match &destination {
            Destination::Inherited(stream) => (stream.try_clone()?, None),
            Destination::Stream(path) => (File::options().append(true).open(path)?, None),
            Destination::File(path) => {
                let (file, draft) = temp_file_beside(path)?.into_parts();
                (file, Some(draft))
            }
        };
        Ok(OutputFile { name, destination, writer: Some(BufWriter::new(file)), temp_path: draft })
    }

    pub fn write(&mut self, text: impl AsRef<[u8]>) -> Result<()> {
        self.with_writer(|writer| writer.write_all(text.as_ref()))
    }

    /// Hands over what has been written so far.
    pub fn flush(&mut self) -> Result<()> {
        self.with_writer(BufWriter::flush)
    }

    /// Whether the reader of a pipe has gone.
    pub fn is_closed(&self) -> bool {
        self.writer.is_none()
    }

    fn with_writer(
        &mut self,
        action: impl FnOnce(&mut BufWriter<File>) -> io::Result<()>,
    ) -> Result<()> {
        let Some(writer) = &mut self.writer else { return Ok(()) };
        match action(writer) {
            Err(error) if is_broken_pipe(&error) => {
                self.writer = None;
                Ok(())
            }
            result => result.with_context(|| format!("cannot write {}", sanitize(&self.name))),
        }
    }

    /// Writes the whole of it.
    pub fn write_and_finish(mut self, text: impl AsRef<[u8]>) -> Result<()> {
        self.write(text)?;
        self.finish()
    }

    pub fn finish(mut self) -> Result<()> {
        self.flush()?;
        // Windows cannot rename a file that is open.
        drop(self.writer);
        if let Some(draft) = self.temp_path
            && let Destination::File(path) = &self.destination
        {
            let replaced = draft.persist(path).map_err(io::Error::from);
            replaced.with_context(|| format!("cannot write {}", sanitize(&self.name)))?;
        }
        Ok(())
    }
}

/// A new file beside the given one, to be renamed over it.
fn temp_file_beside(path: &Path) -> io::Result<NamedTempFile> {
    let folder = path.parent().unwrap_or(path);
    let mut builder = tempfile::Builder::new();
    let draft = builder.prefix(".followspec-").make_in(folder, |name| File::create_new(name))?;
    if let Ok(old) = fs::metadata(path) {
        draft.as_file().set_permissions(old.permissions())?;
    }
    let leftover = draft.path().to_path_buf();
    interrupt::register_cleanup(move || _ = fs::remove_file(&leftover));
    Ok(draft)
}
