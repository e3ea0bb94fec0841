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
mod ids;
mod in_scenario;
mod interrupt;
mod pipes;
mod play;
mod properties;
mod prove;
mod run;
mod scenario;
mod schema;
mod solver;
mod step;
mod subprocess;
mod sweep;
mod terminal;
mod threads;
mod unused;
mod vectors;
mod verify;

use std::process::ExitCode;

use clap::{CommandFactory, FromArgMatches, Parser, Subcommand};
use followspec::text::count;

use flags::Shared;
use terminal::Held;
use unused::SharedFlag;

const AFTER_HELP: &str = "\
Examples:
  followspec verify                           Hold the model against the engine
  followspec find effects.jumped              Find the simplest call that jumps
  followspec prove                            Prove the laws for every input
  followspec explain teleport.far             Look up a rule
  followspec check play.log                   Judge a log of the game
  followspec conform -- mono Port.exe         Judge a port
  followspec run ledge.toml --html ledge.html Watch a scenario

Exit status: 0 if everything held, 1 if something did not, 2 for bad usage or input, or for a
warning under --strict.";

/// An executable specification of how followers move in Bug Fables.
#[derive(Parser)]
#[command(version, after_help = AFTER_HELP, max_term_width = 100)]
struct Arguments {
    #[command(subcommand)]
    command: Command,
    #[command(flatten)]
    shared: Shared,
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
        Ok(true) => ExitCode::SUCCESS,
        Ok(false) => ExitCode::from(1),
        Err(error) => {
            terminal::error(format_args!("{error:#}"));
            ExitCode::from(2)
        }
    }
}

fn run() -> Held {
    let matches = Arguments::command().get_matches();
    let Arguments { command, shared } = Arguments::from_arg_matches(&matches)?;
    shared.validate()?;
    unused::warn_of_others(command.shared_flags(), &matches);
    let held = command.run(&shared)?;
    let warnings = terminal::warnings_given();
    anyhow::ensure!(
        !shared.strict || warnings == 0,
        "{} under --strict",
        count(warnings, "warning")
    );
    Ok(held)
}

impl Command {
    /// Those that it uses.
    fn shared_flags(&self) -> &'static [SharedFlag] {
        use SharedFlag::{Engine, Json, Reading, Seed, Threads};
        match self {
            Command::Find(command) if command.among_plays.scenario.is_some() => {
                &[Reading, Engine, Threads, Seed, Json]
            }
            Command::Verify(_) => &[Reading, Threads, Seed, Json],
            Command::Explain(_) => &[Reading, Json],
            Command::Check(_) | Command::Step(_) => &[Reading, Engine, Json],
            Command::Conform(_) | Command::Vectors(_) => &[Reading, Engine, Seed, Json],
            Command::Run(_) | Command::Compare(_) => &[Reading, Engine, Json],
            Command::Sweep(_) => &[Reading, Engine, Threads, Json],
            Command::Find(_) | Command::Prove(_) => &[Reading, Threads, Seed, Json],
            Command::Schema(_) => &[Json],
            Command::Completions(_) => &[],
        }
    }

    fn run(self, shared: &Shared) -> Held {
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
            Command::Completions(command) => command.run(Arguments::command()),
        }
    }
}
