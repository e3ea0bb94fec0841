//! The files that commands read and write.

use std::fs::{self, File};
use std::io::{self, BufWriter, Read, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use followspec::record::decoded;
use followspec::render::shell_word;
use followspec::scenario::MAX_BYTES;
use followspec::text::printable;
use tempfile::TempPath;

use super::interrupt;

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
        anyhow::ensure!(!path.is_dir(), "{} is a folder, not a file", shown(path));
        Box::new(File::open(path).with_context(|| format!("cannot read {}", shown(path)))?)
    };
    Ok(decoded(input))
}

/// The whole of a TOML file. `noun` says what it should be, as in "a scenario".
pub fn read_toml(path: &Path, noun: &str) -> Result<String> {
    let name = shown(path);
    let mut bytes = Vec::new();
    let mut input = open(path)?.take(MAX_BYTES as u64 + 1);
    input.read_to_end(&mut bytes).with_context(|| format!("cannot read {name}"))?;
    anyhow::ensure!(bytes.len() <= MAX_BYTES, "{name}: {noun} may be at most 1 MiB long");
    String::from_utf8(bytes).map_err(|error| {
        let valid = &error.as_bytes()[..error.utf8_error().valid_up_to()];
        let line = valid.split(|&byte| byte == b'\n').count();
        anyhow::anyhow!("{name}: line {line}: this is not UTF-8; save the file as UTF-8")
    })
}

/// An output file that is replaced whole, by [`OutputFile::finish`], or not at all.
pub struct OutputFile {
    path: PathBuf,
    file: BufWriter<File>,
    /// A device or a pipe has none: it cannot be replaced, and is written to as it is.
    draft: Option<TempPath>,
}

impl OutputFile {
    pub fn create(path: &Path) -> Result<OutputFile> {
        OutputFile::begin(path).with_context(|| format!("cannot write {}", shown(path)))
    }

    fn begin(path: &Path) -> io::Result<OutputFile> {
        if fs::metadata(path).is_ok_and(|found| !found.is_file()) {
            return Ok(OutputFile {
                path: path.into(),
                file: BufWriter::new(File::create(path)?),
                draft: None,
            });
        }
        let path = fs::canonicalize(path).or_else(|_| std::path::absolute(path))?;
        let folder = path.parent().unwrap_or(&path);
        if !folder.is_dir() {
            return Err(io::Error::other("its folder does not exist"));
        }
        let mut builder = tempfile::Builder::new();
        let draft =
            builder.prefix(".followspec-").make_in(folder, |name| File::create_new(name))?;
        let (file, draft) = draft.into_parts();
        if let Ok(old) = fs::metadata(&path) {
            file.set_permissions(old.permissions())?;
        }
        let leftover = draft.to_path_buf();
        interrupt::before_exit(move || _ = fs::remove_file(&leftover));
        Ok(OutputFile { path, file: BufWriter::new(file), draft: Some(draft) })
    }

    pub fn write(&mut self, text: impl AsRef<[u8]>) -> Result<()> {
        self.file
            .write_all(text.as_ref())
            .with_context(|| format!("cannot write {}", shown(&self.path)))
    }

    pub fn finish(self) -> Result<()> {
        let failure = format!("cannot write {}", shown(&self.path));
        self.put_in_place().context(failure)
    }

    fn put_in_place(self) -> io::Result<()> {
        // Windows cannot rename a file that is open.
        drop(self.file.into_inner()?);
        if let Some(draft) = self.draft {
            draft.persist(&self.path)?;
        }
        Ok(())
    }

    pub fn whole(path: &Path, text: impl AsRef<[u8]>) -> Result<()> {
        let mut output = OutputFile::create(path)?;
        output.write(text)?;
        output.finish()
    }
}
