//! The `followspec` command line. It parses arguments, reads and writes files, runs ports and
//! prints reports. The logic is in the other crates.
//!
//! Invariant: every file that the user names is an `InputPath` or an `OutputPath`, so that
//! `files::FileGuard` can stop a command from overwriting one of its inputs.

mod args;
mod commands;
mod files;
mod help;
mod play_search;
mod port;
mod port_pool;
mod progress;
mod simulate;
mod suite;
mod terminal;

use std::process::ExitCode;

use anyhow::{Result, ensure};
use clap::FromArgMatches;
use followspec_common::document::Frontend;
use followspec_common::text::pluralize;
use followspec_common::verdict::Status;

use args::{GlobalArgs, note_flags_given_to_port, reject_unused_flags};
use files::FileGuard;

pub fn main() -> ExitCode {
    let status = run().unwrap_or_else(|error| {
        terminal::error(format_args!("{error:#}"));
        Status::Error
    });
    ExitCode::from(status as u8)
}

fn run() -> Result<Status> {
    let commands = commands::all();
    let mut parser = help::customize(commands::parser(&commands), &commands);
    let matches = parser.get_matches_mut();
    let (name, command_matches) = matches.subcommand().expect("clap requires a command");
    let command =
        commands.iter().find(|command| command.name == name).expect("clap knows no other");

    let mut global = GlobalArgs::from_arg_matches(&matches)?;
    global.reading_choice().validate(Frontend::Terminal).map_err(anyhow::Error::msg)?;
    reject_unused_flags(&matches, name, command.global_flags)?;
    note_flags_given_to_port(parser.find_subcommand(name).expect("it was parsed"), command_matches);
    global.file_guard = FileGuard::check(command_matches)?;

    let status = (command.run)(command_matches, &global)?;
    let warnings = terminal::warning_count();
    ensure!(!global.strict || warnings == 0, "{} under --strict", pluralize(warnings, "warning"));
    Ok(status)
}
