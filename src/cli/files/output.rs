//! Writes output files atomically, through a temporary file that is renamed over the target.
//!
//! Devices, pipes and the standard streams are written in place.

use std::fs::{self, File, OpenOptions};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf, is_separator};

use anyhow::{Context, Result};
use followspec_common::text::sanitize;
use followspec_os::interrupt;
use same_file::Handle;
use tempfile::{NamedTempFile, TempPath};

use super::{OutputPath, display_path};
use crate::terminal::is_broken_pipe;

/// An open output.
///
/// A file is replaced only by [`OutputFile::finish`]. A broken pipe is not an error: the command
/// still writes its other outputs, and keeps its verdict.
pub struct OutputFile {
    /// As the user named it.
    pub name: String,
    /// `None` after a broken pipe.
    writer: Option<BufWriter<File>>,
    /// The temporary file, and the target that it will replace.
    rename: Option<(TempPath, PathBuf)>,
}

impl OutputFile {
    /// Opens the output, if its flag was given.
    pub fn create(path: &Option<OutputPath>) -> Result<Option<OutputFile>> {
        let Some(path) = path else { return Ok(None) };
        let open =
            || OutputFile::open(path.to_string_lossy().into_owned(), Destination::resolve(path)?);
        open().map(Some).with_context(|| format!("cannot write {}", display_path(path)))
    }

    /// Standard output, for results that are streamed.
    pub fn stdout() -> Result<OutputFile> {
        let stream = Destination::Inherited(Handle::stdout()?.as_file().try_clone()?);
        Ok(OutputFile::open("standard output".to_owned(), stream)?)
    }

    fn open(name: String, destination: Destination) -> io::Result<OutputFile> {
        let (file, rename) = match destination {
            Destination::Inherited(stream) => (stream, None),
            Destination::Stream(path) => (File::options().append(true).open(path)?, None),
            Destination::File(path) => {
                let (file, temp_path) = temp_file_beside(&path)?.into_parts();
                (file, Some((temp_path, path)))
            }
        };
        Ok(OutputFile { name, writer: Some(BufWriter::new(file)), rename })
    }

    pub fn write(&mut self, text: impl AsRef<[u8]>) -> Result<()> {
        self.with_writer(|writer| writer.write_all(text.as_ref()))
    }

    pub fn flush(&mut self) -> Result<()> {
        self.with_writer(BufWriter::flush)
    }

    /// Whether the reader has closed the pipe.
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

    pub fn write_and_finish(mut self, text: impl AsRef<[u8]>) -> Result<()> {
        self.write(text)?;
        self.finish()
    }

    pub fn finish(mut self) -> Result<()> {
        self.flush()?;
        // Windows cannot rename a file that is open.
        drop(self.writer);
        if let Some((temp_path, path)) = self.rename {
            let replaced = temp_path.persist(path).map_err(io::Error::from);
            replaced.with_context(|| format!("cannot write {}", sanitize(&self.name)))?;
        }
        Ok(())
    }
}

/// Creates the temporary file in the target's directory, with the target's permissions.
fn temp_file_beside(path: &Path) -> io::Result<NamedTempFile> {
    let directory = path.parent().unwrap_or(path);
    let mut builder = tempfile::Builder::new();
    let temp_file =
        builder.prefix(".followspec-").make_in(directory, |name| File::create_new(name))?;
    if let Ok(old) = fs::metadata(path) {
        temp_file.as_file().set_permissions(old.permissions())?;
    }
    let leftover = temp_file.path().to_path_buf();
    interrupt::register_cleanup(move || _ = fs::remove_file(&leftover));
    Ok(temp_file)
}

/// The same limit as Linux has.
const MAX_SYMLINKS: usize = 40;

/// What an output path resolves to.
pub(super) enum Destination {
    /// A regular file to create or replace. The path is canonical.
    File(PathBuf),
    /// A device or a pipe, which is written in place.
    Stream(PathBuf),
    /// Standard output or standard error.
    Inherited(File),
}

impl Destination {
    pub fn resolve(path: &Path) -> io::Result<Destination> {
        if path.is_dir() || path.to_string_lossy().ends_with(is_separator) {
            return Err(io::Error::other("it is a folder"));
        }
        // Reusing the inherited handle preserves its file offset and append mode.
        for inherited in [Handle::stdout(), Handle::stderr()].into_iter().flatten() {
            if is_same_file(path, &inherited) {
                return Ok(Destination::Inherited(inherited.as_file().try_clone()?));
            }
        }
        let stream = || Ok(Destination::Stream(path.to_owned()));
        if path.exists() && !path.is_file() {
            return stream();
        }

        let mut file = std::path::absolute(path)?;
        for _ in 0..MAX_SYMLINKS {
            let directory = canonical_parent(&file)?;
            if is_fd_directory(&directory) {
                return stream();
            }
            file = directory.join(file.file_name().unwrap_or_default());
            match fs::read_link(&file) {
                Ok(target) => file = directory.join(target),
                Err(_) => return ensure_writable(&file).map(|()| Destination::File(file)),
            }
        }
        Err(io::Error::other("its links go round in a circle"))
    }

    /// Whether writing both would lose one of them.
    pub fn conflicts_with(&self, other: &Destination) -> bool {
        match (self, other) {
            (Destination::File(one), Destination::File(other)) => {
                let ignores_case = cfg!(any(windows, target_os = "macos"));
                one == other || (ignores_case && one.as_os_str().eq_ignore_ascii_case(other))
            }
            _ => false,
        }
    }
}

/// Whether `path` is a regular file, and the one that `handle` has open.
pub(super) fn is_same_file(path: &Path, handle: &Handle) -> bool {
    // Opening anything else, such as a FIFO, could block forever.
    path.is_file() && Handle::from_path(path).is_ok_and(|opened| opened == *handle)
}

fn canonical_parent(file: &Path) -> io::Result<PathBuf> {
    let directory = file.parent().unwrap_or(file);
    if !directory.is_dir() {
        return Err(io::Error::other("its folder does not exist"));
    }
    directory.canonicalize()
}

/// Whether this is `/dev/fd`, or the target of that link.
fn is_fd_directory(directory: &Path) -> bool {
    Path::new("/dev/fd").canonicalize().is_ok_and(|descriptors| descriptors == directory)
}

/// A rename ignores the target's own permissions, so they are checked here.
fn ensure_writable(file: &Path) -> io::Result<()> {
    let Ok(metadata) = fs::metadata(file) else { return Ok(()) };
    if metadata.permissions().readonly() {
        return Err(io::Error::other("it is read-only"));
    }
    OpenOptions::new().append(true).open(file).map(drop)
}
