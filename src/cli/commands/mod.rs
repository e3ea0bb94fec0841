//! The commands, and the table from which the parser, the help and the dispatch are all built.
//!
//! To add a command, write a file like `schema.rs`: a `clap::Args` struct, whose doc comments are
//! its help, with a `run` method. Then declare the module here, and add a row to [`all`].

mod check;
mod compare;
mod completions;
mod conform;
mod explain;
mod find;
mod prove;
mod run;
mod schema;
mod step;
mod sweep;
mod vectors;
mod verify;

use anyhow::Result;
use clap::{ArgMatches, Args};
use followspec_common::verdict::Status;

use crate::args::GlobalFlag::{AlwaysJson, Engine, Json, Reading, Seed, Strict, Threads};
use crate::args::{GlobalArgs, GlobalFlag};
use crate::help::Section::{Conformance, Explanation, Search, Simulation, Tooling};
use crate::help::{AFTER_HELP, Section};

/// Every command, in the order in which shells complete them. `--help` sorts by section and
/// position instead.
#[rustfmt::skip]
pub fn all() -> Vec<Command> {
    vec![
        // name, run method, section and position in --help, global flags that it accepts
        command("verify", verify::VerifyCommand::run, (Search, 2), &[Reading, Threads, Seed, Json, Strict]),
        command("find", find::FindCommand::run, (Search, 1), &[Reading, Engine, Threads, Seed, Json, Strict]),
        command("prove", prove::ProveCommand::run, (Search, 3), &[Reading, Threads, Seed, Json, Strict]),
        command("explain", explain::ExplainCommand::run, (Explanation, 1), &[Reading, Json, Strict]),
        command("check", check::CheckCommand::run, (Conformance, 1), &[Reading, Engine, Json, Strict]),
        command("conform", conform::ConformCommand::run, (Conformance, 2), &[Reading, Engine, Seed, Json, Strict]),
        command("step", step::StepCommand::run, (Conformance, 4), &[Reading, Engine, AlwaysJson]),
        command("vectors", vectors::VectorsCommand::run, (Conformance, 3), &[Reading, Engine, Seed, AlwaysJson]),
        command("run", run::RunCommand::run, (Simulation, 1), &[Reading, Engine, Threads, Json, Strict]),
        command("compare", compare::CompareCommand::run, (Simulation, 2), &[Reading, Engine, Json, Strict]),
        command("sweep", sweep::SweepCommand::run, (Simulation, 3), &[Reading, Engine, Threads, Json, Strict]),
        command("schema", schema::SchemaCommand::run, (Tooling, 1), &[AlwaysJson]),
        command("completions", completions::CompletionsCommand::run, (Tooling, 2), &[]),
    ]
}

/// A row of the table, with the type of its arguments erased.
pub struct Command {
    pub name: &'static str,
    pub help_position: (Section, u8),
    /// The other global flags are hidden from its help, and giving one is an error.
    pub global_flags: &'static [GlobalFlag],
    pub run: Handler,
    add_args: fn(clap::Command) -> clap::Command,
}

type Handler = Box<dyn Fn(&ArgMatches, &GlobalArgs) -> Result<Status>>;

fn command<A: Args + 'static>(
    name: &'static str,
    run: fn(A, &GlobalArgs) -> Result<Status>,
    help_position: (Section, u8),
    global_flags: &'static [GlobalFlag],
) -> Command {
    let run: Handler = Box::new(move |matches, global| run(A::from_arg_matches(matches)?, global));
    Command { name, help_position, global_flags, run, add_args: A::augment_args }
}

/// The clap definition of the whole command line.
pub fn parser(commands: &[Command]) -> clap::Command {
    let subcommands =
        commands.iter().map(|command| (command.add_args)(clap::Command::new(command.name)));
    GlobalArgs::augment_args(clap::Command::new("followspec").subcommands(subcommands))
        .about("An executable specification of how followers move in Bug Fables")
        .version(env!("CARGO_PKG_VERSION"))
        .bin_name("followspec")
        .after_help(AFTER_HELP)
        .max_term_width(100)
        .subcommand_required(true)
        .arg_required_else_help(true)
}
