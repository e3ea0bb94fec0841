//! The command line: a file for each command, and a few for what they share.

mod budget;
mod check;
mod compare;
mod completions;
mod conform;
mod destination;
mod explain;
mod files;
mod find;
mod flags;
mod guard;
mod ids;
mod in_scenario;
mod menu;
mod pipes;
mod play;
mod properties;
mod prove;
mod run;
mod scenario;
mod schema;
mod step;
mod subprocess;
mod sweep;
mod terminal;
mod vectors;
mod verify;

use std::process::ExitCode;

use anyhow::Result;
use clap::{CommandFactory, FromArgMatches, Parser, Subcommand};
use followspec_common::text::pluralize;
use followspec_common::verdict::Status;

use flags::GlobalArgs;
use guard::FileGuard;

const AFTER_HELP: &str = "\
Examples:
  followspec run ledge.toml --html ledge.html  Watch a scenario
  followspec explain teleport.far              Look up a rule
  followspec find effects.jumped               Find the simplest call that jumps
  followspec check play.log                    Judge a log of the game
  followspec conform -- mono Port.exe          Judge a port

`followspec COMMAND --help` has a command's flags, and `followspec --version` the release.

A scenario is played as the game was observed to behave. Single calls and records follow the public
page. --reading chooses the other.

Exit status: 0 if all that was asked was judged and held, 1 if not, 2 for bad usage or input, or for
a warning under --strict.";

/// An executable specification of how followers move in Bug Fables.
#[derive(Parser)]
#[command(name = "followspec", version, bin_name = "followspec", after_help = AFTER_HELP, max_term_width = 100)]
struct Cli {
    #[command(subcommand)]
    command: Command,
    #[command(flatten)]
    shared: GlobalArgs,
}

#[derive(Subcommand)]
enum Command {
    Verify(verify::VerifyCommand),
    Find(find::FindCommand),
    Prove(prove::ProveCommand),
    Explain(explain::ExplainCommand),
    Check(check::CheckCommand),
    Conform(conform::ConformCommand),
    Step(step::StepCommand),
    Vectors(vectors::VectorsCommand),
    Run(run::RunCommand),
    Compare(compare::CompareCommand),
    Sweep(sweep::SweepCommand),
    Schema(schema::SchemaCommand),
    Completions(completions::CompletionsCommand),
}

pub fn main() -> ExitCode {
    match run() {
        Ok(status) => ExitCode::from(status as u8),
        Err(error) => {
            terminal::error(format_args!("{error:#}"));
            ExitCode::from(Status::Error as u8)
        }
    }
}

fn run() -> Result<Status> {
    let matches = menu::arrange(Cli::command()).get_matches();
    let Cli { command, mut shared } = Cli::from_arg_matches(&matches)?;
    shared.validate()?;
    menu::refuse_unused_flags(&matches)?;
    shared.files = FileGuard::check(matches.subcommand().expect("a command is required").1)?;
    let status = command.run(&shared)?;
    let warnings = terminal::warning_count();
    anyhow::ensure!(
        !shared.strict || warnings == 0,
        "{} under --strict",
        pluralize(warnings, "warning")
    );
    Ok(status)
}

impl Command {
    fn run(self, shared: &GlobalArgs) -> Result<Status> {
        match self {
            Command::Verify(command) => command.run(shared),
            Command::Find(command) => command.run(shared),
            Command::Prove(command) => command.run(shared),
            Command::Explain(command) => command.run(shared),
            Command::Check(command) => command.run(shared),
            Command::Conform(command) => command.run(shared),
            Command::Step(command) => command.run(shared),
            Command::Vectors(command) => command.run(shared),
            Command::Run(command) => command.run(shared),
            Command::Compare(command) => command.run(shared),
            Command::Sweep(command) => command.run(shared),
            Command::Schema(command) => command.run(),
            Command::Completions(command) => command.run(Cli::command()),
        }
    }
}
