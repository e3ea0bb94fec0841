//! Where the name of an output really leads.

use std::fs::{self, File, OpenOptions};
use std::io;
use std::path::{Path, PathBuf, is_separator};

use same_file::Handle;

/// As many as Linux follows.
const MAX_SYMLINKS: usize = 40;

pub enum Destination {
    /// A file to make or replace. Its path has no links and no `..`.
    File(PathBuf),
    /// A device or a pipe, which cannot be replaced, and is written to as it is.
    Stream(PathBuf),
    /// Standard output or error, which the shell has opened for us.
    Inherited(File),
}

impl Destination {
    pub fn resolve(path: &Path) -> io::Result<Destination> {
        if path.is_dir() || path.to_string_lossy().ends_with(is_separator) {
            return Err(io::Error::other("it is a folder"));
        }
        // Sharing the shell's own handle keeps its place in the file, and its wish to append.
        for own in [Handle::stdout(), Handle::stderr()].into_iter().flatten() {
            if is_same_file(path, &own) {
                return Ok(Destination::Inherited(own.as_file().try_clone()?));
            }
        }
        let stream = || Ok(Destination::Stream(path.to_owned()));
        if path.exists() && !path.is_file() {
            return stream();
        }

        let mut file = std::path::absolute(path)?;
        for _ in 0..MAX_SYMLINKS {
            let folder = canonical_parent(&file)?;
            if is_fd_directory(&folder) {
                return stream();
            }
            file = folder.join(file.file_name().unwrap_or_default());
            match fs::read_link(&file) {
                Ok(target) => file = folder.join(target),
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

/// Whether the path names a regular file that is open as the handle.
pub fn is_same_file(path: &Path, handle: &Handle) -> bool {
    // Opening anything else could wait for ever.
    path.is_file() && Handle::from_path(path).is_ok_and(|own| own == *handle)
}

fn canonical_parent(file: &Path) -> io::Result<PathBuf> {
    let folder = file.parent().unwrap_or(file);
    if !folder.is_dir() {
        return Err(io::Error::other("its folder does not exist"));
    }
    folder.canonicalize()
}

/// `/dev/fd`, or what that is a link to.
fn is_fd_directory(folder: &Path) -> bool {
    Path::new("/dev/fd").canonicalize().is_ok_and(|descriptors| descriptors == folder)
}

/// Renaming a draft over a file takes no notice of the file's own permissions.
fn ensure_writable(file: &Path) -> io::Result<()> {
    let Ok(metadata) = fs::metadata(file) else { return Ok(()) };
    if metadata.permissions().readonly() {
        return Err(io::Error::other("it is read-only"));
    }
    OpenOptions::new().append(true).open(file).map(drop)
}
