//! File arguments, and reading input files.

mod guard;
mod output;

use std::ffi::OsString;
use std::fs::File;
use std::io::{self, Read};
use std::ops::Deref;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, ensure};
use followspec_calls::record::transcode_to_utf8;
use followspec_common::shell::shell_quote_path;
use followspec_common::text::sanitize;
use followspec_scenario::read_toml_text;
use walkdir::WalkDir;

pub use guard::{FileGuard, ensure_not_an_input};
pub use output::OutputFile;

/// An argument that names a file to read, or `-` for standard input.
#[derive(Clone, Default)]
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

/// Formats a path for a message.
pub fn display_path(path: &Path) -> String {
    if path == "-" { "standard input".to_owned() } else { sanitize(&path.to_string_lossy()) }
}

/// Quotes a path for a suggested shell command.
pub fn quote_path(path: &Path) -> String {
    shell_quote_path(&path.to_string_lossy())
}

/// Opens an input, decoded to UTF-8.
pub fn open(path: &InputPath) -> Result<impl Read + use<>> {
    let name = display_path(path);
    let input: Box<dyn Read> = if **path == *"-" {
        Box::new(io::stdin().lock())
    } else {
        ensure!(!path.is_dir(), "{name} is a folder, not a file");
        Box::new(File::open(&path.0).with_context(|| format!("cannot read {name}"))?)
    };
    Ok(transcode_to_utf8(input))
}

/// Every `*.toml` below a folder, in sorted order. Links are followed.
pub fn toml_files_below(folder: &Path) -> Result<Vec<InputPath>> {
    let is_toml = |path: &Path| {
        path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("toml"))
    };
    let mut files = Vec::new();
    for entry in WalkDir::new(folder).follow_links(true).sort_by_file_name() {
        match entry {
            Ok(entry) if entry.file_type().is_file() && is_toml(entry.path()) => {
                files.push(InputPath(entry.into_path()))
            }
            Ok(_) => {}
            Err(error) => match error.path() {
                // A folder that cannot be listed may hide scenarios. A link in a circle hides none.
                Some(path) if error.loop_ancestor().is_none() && path.is_dir() => {
                    return Err(error.into());
                }
                Some(path) if is_toml(path) => files.push(InputPath(path.to_owned())),
                _ => {}
            },
        }
    }
    Ok(files)
}

/// Reads a whole TOML file. `noun` describes it in error messages, as in "a scenario".
pub fn read_toml(path: &InputPath, noun: &str) -> Result<String> {
    read_toml_text(open(path)?, noun).map_err(|cause| anyhow!("{}: {cause}", display_path(path)))
}
