//! The one guard of users' files.
//!
//! A command declares what it reads and writes by the types of its arguments: a file can be opened
//! only as an [`InputPath`], and replaced only as an [`OutputPath`]. Before any command runs, the
//! guard finds every such argument, and refuses an output that would destroy an input or another
//! output. A file that the user has not named gets a name that is free.

use std::any::Any;
use std::env;
use std::ffi::OsString;
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use clap::ArgMatches;
use followspec_common::saved::{SavedFailure, numbered_file_names};
use same_file::Handle;

use super::destination::{Destination, is_same_file};
use super::files::{InputPath, OutputFile, OutputPath, display_path};
use super::terminal::warn;

#[derive(Default)]
pub struct FileGuard {
    outputs: Vec<Destination>,
}

impl FileGuard {
    /// Checks the arguments of a command.
    pub fn check(arguments: &ArgMatches) -> Result<FileGuard> {
        let mut inputs: Vec<PathBuf> =
            values_of_type::<InputPath>(arguments).map(|input| input.to_path_buf()).collect();
        inputs.extend(values_of_type::<OsString>(arguments).flat_map(files_named_by));
        let mut guard = FileGuard::default();
        for path in values_of_type::<OutputPath>(arguments) {
            ensure!(
                **path != *"-",
                "an output needs a file's name; for standard output there is --json"
            );
            let name = display_path(path);
            if inputs.iter().any(|input| is_same_as_input(path, input)) {
                bail!("{name} is named twice: it is an input, and would be overwritten");
            }
            let destination =
                Destination::resolve(path).with_context(|| format!("cannot write {name}"))?;
            ensure!(
                !guard.is_output(&destination),
                "{name} is named twice, and would be overwritten"
            );
            guard.outputs.push(destination);
        }
        Ok(guard)
    }

    /// A name in the current folder that no file has, and that no output is about to take.
    pub fn unused_name(&self, stem: &str, extension: &str) -> String {
        let is_free = |name: &String| {
            fs::symlink_metadata(name).is_err()
                && !Destination::resolve(name.as_ref()).is_ok_and(|place| self.is_output(&place))
        };
        numbered_file_names(stem, extension).find(is_free).expect("the names never end")
    }

    /// Saves a failure where the user asked, or else under a free name. The verdict matters more
    /// than the file, so trouble is a warning.
    pub fn save_failure(
        &self,
        text: String,
        named: Option<OutputFile>,
        seed: u64,
        extension: &str,
    ) -> SavedFailure {
        let saved = match named {
            Some(output) => {
                let name = output.name.clone();
                output.write_and_finish(&text).map(|()| name)
            }
            None => self.write_new(&format!("followspec-failure-{seed}"), extension, &text),
        };
        saved.map(SavedFailure::File).unwrap_or_else(|error| {
            warn(format_args!("{error:#}"));
            SavedFailure::Unsaved { unsaved: format!("{error:#}"), text }
        })
    }

    fn write_new(&self, stem: &str, extension: &str, text: &str) -> Result<String> {
        loop {
            let name = self.unused_name(stem, extension);
            match File::create_new(&name).and_then(|mut file| file.write_all(text.as_bytes())) {
                Ok(()) => return Ok(name),
                // Another shard has just taken it.
                Err(error) if error.kind() == io::ErrorKind::AlreadyExists => {}
                Err(error) => return Err(error).context(format!("cannot write {name}")),
            }
        }
    }

    fn is_output(&self, destination: &Destination) -> bool {
        self.outputs.iter().any(|output| output.conflicts_with(destination))
    }
}

/// The values of every argument of this type.
fn values_of_type<T: Any + Clone + Send + Sync>(
    arguments: &ArgMatches,
) -> impl Iterator<Item = &T> {
    arguments.ids().filter_map(|id| arguments.try_get_many::<T>(id.as_str()).ok()?).flatten()
}

/// The files that a word of a port's command may name: itself, a part of it as in `--data=FILE` or a
/// shell's `-c` script, or a program on the PATH.
fn files_named_by(word: &OsString) -> Vec<PathBuf> {
    let text = word.to_string_lossy();
    let parts = text.split(|letter: char| letter.is_whitespace() || "=;|<'\"".contains(letter));
    let mut files: Vec<PathBuf> = parts.map(PathBuf::from).chain([word.into()]).collect();
    let search_path = env::var_os("PATH").unwrap_or_default();
    files.extend(env::split_paths(&search_path).map(|folder| folder.join(word)));
    files.retain(|file| file != "-");
    files
}

fn is_same_as_input(path: &Path, input: &Path) -> bool {
    if input == "-" {
        return Handle::stdin().is_ok_and(|input| is_same_file(path, &input));
    }
    input.is_file() && Handle::from_path(input).is_ok_and(|input| is_same_file(path, &input))
}
