//! Every command accepts the shared flags, and says so when one of them does nothing.

use clap::ArgMatches;
use clap::parser::ValueSource;

use super::terminal;

#[derive(Clone, Copy, PartialEq)]
pub enum SharedFlag {
    /// `--reading`, `--with` and `--without`.
    Reading,
    Engine,
    Threads,
    Seed,
    Json,
}

const NAMES: [(&str, SharedFlag); 7] = [
    ("reading", SharedFlag::Reading),
    ("with", SharedFlag::Reading),
    ("without", SharedFlag::Reading),
    ("engine", SharedFlag::Engine),
    ("threads", SharedFlag::Threads),
    ("seed", SharedFlag::Seed),
    ("json", SharedFlag::Json),
];

/// Warns of each shared flag that was given, and is not among those that the command uses.
pub fn warn_of_others(used: &[SharedFlag], matches: &ArgMatches) {
    let command = matches.subcommand_name().unwrap_or_default();
    for (name, flag) in NAMES {
        if !used.contains(&flag) && matches.value_source(name) == Some(ValueSource::CommandLine) {
            terminal::warn(format_args!("--{name} does nothing for `{command}`"));
        }
    }
}
