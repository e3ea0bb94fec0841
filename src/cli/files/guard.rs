//! Prevents a command from overwriting its own inputs, or one output with another.
//!
//! Files can be opened only through an [`InputPath`] or an [`OutputPath`], so the guard finds them
//! all by type among the parsed arguments, before the command runs. A file that the user has not
//! named gets a name that is unused.

use std::any::Any;
use std::env;
use std::ffi::OsString;
use std::fs::{self, File};
use std::io::{self, Write};
use std::ops::Deref;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use clap::ArgMatches;
use followspec_common::saved_failure::{SavedFailure, numbered_file_names};
use same_file::Handle;

use super::output::{Destination, is_same_file};
use super::{InputPath, OutputFile, OutputPath, display_path};
use crate::terminal::warn;

#[derive(Default)]
pub struct FileGuard {
    outputs: Vec<Destination>,
}

impl FileGuard {
    /// Fails if an output is also an input, is named twice, or would replace a scenario by mistake.
    pub fn check(matches: &ArgMatches) -> Result<FileGuard> {
        let mut inputs: Vec<PathBuf> =
            values_of_type::<InputPath>(matches).map(|(_, input)| input.to_path_buf()).collect();
        inputs
            .extend(values_of_type::<OsString>(matches).flat_map(|(_, word)| files_named_by(word)));
        let mut guard = FileGuard::default();
        for (id, path) in values_of_type::<OutputPath>(matches) {
            ensure!(
                **path != *"-",
                "an output needs a file's name; for standard output there is --json"
            );
            let name = display_path(path);
            ensure_not_an_input(path, &inputs)?;
            // As in `run --junit *.toml`, where the first scenario would be taken for the output.
            let is_toml =
                path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("toml"));
            ensure!(
                id == "save" || !(is_toml && path.is_file()),
                "{name} looks like a scenario, and would be overwritten. Is a name missing after --{id}?"
            );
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

    /// A name in the current directory that no file has and no output is about to take.
    pub fn unused_name(&self, stem: &str, extension: &str) -> String {
        let is_free = |name: &String| {
            fs::symlink_metadata(name).is_err()
                && !Destination::resolve(name.as_ref())
                    .is_ok_and(|destination| self.is_output(&destination))
        };
        numbered_file_names(stem, extension)
            .find(is_free)
            .expect("the sequence of names is infinite")
    }

    /// Saves a failure to `output`, or else under an unused name. An I/O error is only a warning,
    /// since the verdict matters more than the file.
    pub fn save_failure(
        &self,
        text: String,
        output: Option<OutputFile>,
        seed: u64,
        extension: &str,
    ) -> SavedFailure {
        let saved = match output {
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

/// Also for inputs that are found in a folder, which the guard cannot know of.
pub fn ensure_not_an_input(output: &Path, inputs: &[impl Deref<Target = Path>]) -> Result<()> {
    let is_input = inputs.iter().any(|input| is_same_as_input(output, input));
    ensure!(
        !is_input,
        "{} is named twice: it is an input, and would be overwritten",
        display_path(output)
    );
    Ok(())
}

/// Each with the id of its argument.
fn values_of_type<T: Any + Clone + Send + Sync>(
    matches: &ArgMatches,
) -> impl Iterator<Item = (&str, &T)> {
    matches.ids().flat_map(|id| {
        let values = matches.try_get_many::<T>(id.as_str()).ok().flatten();
        values.into_iter().flatten().map(|value| (id.as_str(), value))
    })
}

/// The files that a word of a port's command may name: itself, a part of it as in `--data=FILE` or
/// a shell's `-c` script, or a program on the PATH.
fn files_named_by(word: &OsString) -> Vec<PathBuf> {
    let text = word.to_string_lossy();
    let parts = text.split(|c: char| c.is_whitespace() || "=;|<'\"".contains(c));
    let mut files: Vec<PathBuf> = parts.map(PathBuf::from).chain([word.into()]).collect();
    let search_path = env::var_os("PATH").unwrap_or_default();
    files.extend(env::split_paths(&search_path).map(|directory| directory.join(word)));
    files.retain(|file| file != "-");
    files
}

fn is_same_as_input(path: &Path, input: &Path) -> bool {
    if input == "-" {
        return Handle::stdin().is_ok_and(|input| is_same_file(path, &input));
    }
    input.is_file() && Handle::from_path(input).is_ok_and(|input| is_same_file(path, &input))
}
