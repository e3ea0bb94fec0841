//! `followspec find`: searches for a call, a history or a play that satisfies a condition.

use std::time::Duration;

use anyhow::{Result, ensure};
use followspec_check::search::{self, CallSearch};
use followspec_common::text::parse_seconds;
use followspec_common::verdict::Status;
use followspec_spec::Call;

use crate::args::{GlobalArgs, ScopeArgs, parse_call_expression, parsers};
use crate::files::{OutputFile, OutputPath};
use crate::play_search::PlaySearchArgs;
use crate::progress::{Budget, DEFAULT_SEARCH_CASES};
use crate::simulate::ExecutorArgs;

/// Find the simplest call or history, or a short play, in which a condition holds
///
/// A condition speaks of call, before.FIELD, after.FIELD, world.FIELD, fired(RULE) and
/// effects.jumped, with arithmetic, comparisons, and, or, not and implies. With previous, since, once or
/// first, it is about the last call of a history. With --in, it speaks of
/// the scenario's leader and followers, as an expectation does, and a port after -- may make the calls. The exit status is 1 if nothing is
/// found.
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  followspec find 'fired(teleport.far) and effects.jumped'
  followspec find 'after.velocity.y > before.jumpheight' --call follow --reading observed
  followspec find 'fired(fixed.leif) and previous(fired(party.dig))'
  followspec find 'Leif.position.x > 4.6' --in wall.toml --save found.toml --html found.html
  followspec find 'Leif.distance > 15' --in wall.toml -- mono Patched.exe")]
#[command(mut_arg("scenario", |flag| flag.conflicts_with_all(["cases", "call", "extremes"])))]
#[command(mut_arg("command", |command| command.requires("scenario")))]
#[command(mut_arg("allow", |flag| flag.requires("scenario")))]
pub struct FindCommand {
    /// What to look for
    #[arg(allow_hyphen_values = true)]
    condition: String,
    /// Search for this long at most
    #[arg(long, value_name = "S", value_parser = parse_seconds)]
    seconds: Option<Duration>,
    /// Write what is found
    #[arg(long, value_name = "FILE")]
    save: Option<OutputPath>,
    /// Try this many calls at most [default: 1000000]
    #[arg(long, value_name = "N", conflicts_with = "seconds", value_parser = parsers::parse_count)]
    cases: Option<u64>,
    /// Look only at this call
    #[arg(long, value_parser = parsers::CALLS)]
    call: Option<Call>,
    #[command(flatten)]
    scope: ScopeArgs,
    #[command(flatten)]
    play_search: PlaySearchArgs,
    #[command(flatten)]
    executor: ExecutorArgs,
}

impl FindCommand {
    pub fn run(self, global: &GlobalArgs) -> Result<Status> {
        if let Some(command) =
            self.play_search.command(self.seconds, &self.save, &self.executor, global)
        {
            return command.find(&self.condition);
        }
        ensure!(global.engine.is_none(), "--engine does nothing for `find` without --in");
        let condition = parse_call_expression("the condition", &self.condition)?;
        let output = OutputFile::create(&self.save)?;
        let search = CallSearch { call: self.call, ..self.scope.call_search(global) };
        let budget = Budget::start(self.cases.unwrap_or(DEFAULT_SEARCH_CASES), self.seconds, None);
        let on_progress = |cases| budget.update(cases, false);
        let report =
            search::find(search, condition, budget.cases.end, &global.threads(), on_progress);
        drop(budget);
        if let (Some(output), Some(found)) = (output, &report.found) {
            output.write_and_finish(found.records(1))?;
        }
        global.print_report(&report, &[])
    }
}
