//! The command line: a file for each command, and a few for what they share.

mod check;
mod compare;
mod conform;
mod explain;
mod files;
mod flags;
mod interrupt;
mod run;
mod scenario;
mod schema;
mod step;
mod subprocess;
mod sweep;
mod tally;
mod terminal;
mod threads;
mod vectors;
mod verify;

use std::io::{self, Write};
use std::process::ExitCode;

use clap::{CommandFactory, Parser, Subcommand};

use flags::Shared;

const AFTER_HELP: &str = "\
Examples:
  followspec verify                           Hold the model against the engine
  followspec explain teleport.far             Look up a rule
  followspec check play.log                   Judge a log of the game
  followspec conform -- mono Port.exe         Judge a port
  followspec run ledge.toml --html ledge.html Watch a scenario

Exit status: 0 if everything held, 1 if something did not, 2 for bad usage or input.";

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
    Explain(explain::ExplainCommand),
    Check(check::CheckCommand),
    Conform(conform::ConformCommand),
    Step(step::StepCommand),
    Vectors(vectors::VectorsCommand),
    Run(run::RunCommand),
    Compare(compare::CompareCommand),
    Sweep(sweep::SweepCommand),
    Schema(schema::SchemaCommand),
    /// Print a script that completes followspec's commands in a shell
    #[command(after_help = "Examples:\n  source <(followspec completions bash)")]
    Completions {
        shell: clap_complete::Shell,
    },
}

/// Whether everything held.
type Held = anyhow::Result<bool>;

pub fn main() -> ExitCode {
    let Arguments { command, shared } = Arguments::parse();
    match shared.validate().and_then(|()| command.run(&shared)) {
        Ok(true) => ExitCode::SUCCESS,
        Ok(false) => ExitCode::from(1),
        Err(error) if error.downcast_ref().is_some_and(terminal::is_closed_pipe) => {
            ExitCode::SUCCESS
        }
        Err(error) => {
            terminal::error(format_args!("{error:#}"));
            ExitCode::from(2)
        }
    }
}

impl Command {
    fn run(self, shared: &Shared) -> Held {
        match self {
            Command::Verify(it) => it.run(shared),
            Command::Explain(it) => it.run(shared),
            Command::Check(it) => it.run(shared),
            Command::Conform(it) => it.run(shared),
            Command::Step(it) => it.run(shared),
            Command::Vectors(it) => it.run(shared),
            Command::Run(it) => it.run(shared),
            Command::Compare(it) => it.run(shared),
            Command::Sweep(it) => it.run(shared),
            Command::Schema(it) => it.run(),
            Command::Completions { shell } => {
                let mut script = Vec::new();
                clap_complete::generate(
                    shell,
                    &mut Arguments::command(),
                    "followspec",
                    &mut script,
                );
                io::stdout().write_all(&script)?;
                Ok(true)
            }
        }
    }
}
