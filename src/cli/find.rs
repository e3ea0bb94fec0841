use std::time::Duration;

use anyhow::{Result, ensure};
use followspec_calls::record::Writer;
use followspec_check::search::{self, CallSearch};
use followspec_common::text::parse_seconds;
use followspec_common::verdict::Status;
use followspec_spec::{Call, Reading};

use super::budget::{Budget, DEFAULT_SEARCH_CASES};
use super::files::{OutputFile, OutputPath};
use super::flags::{self, GlobalArgs};
use super::ids;
use super::in_scenario::PlaySearchArgs;
use super::properties::{ScopeArgs, parse_call_expression};
use super::terminal;

/// Find the simplest call, or a short play, in which a condition holds
///
/// A condition speaks of call, before.FIELD, after.FIELD, world.FIELD, fired(RULE) and
/// effects.jumped, with arithmetic, comparisons, and, or, not and implies. With --in, it speaks of
/// the scenario's leader and followers, as an expectation does. The exit status is 1 if nothing is
/// found.
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  followspec find 'fired(teleport.far) and effects.jumped'
  followspec find 'after.velocity.y > before.jumpheight' --call follow --reading observed
  followspec find 'Leif.position.x > 4.6' --in wall.toml --save found.toml --html found.html")]
#[command(mut_arg("scenario", |flag| flag.conflicts_with_all(["cases", "call", "extremes"])))]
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
    #[command(flatten)]
    call_search: CallSearchArgs,
    #[command(flatten)]
    play_search: PlaySearchArgs,
}

/// The flags of a search among single calls.
#[derive(clap::Args)]
struct CallSearchArgs {
    /// Try this many calls at most [default: 1000000]
    #[arg(long, value_name = "N", conflicts_with = "seconds", value_parser = flags::parse_count)]
    cases: Option<u64>,
    /// Look only at this call
    #[arg(long, value_parser = ids::CALLS)]
    call: Option<Call>,
    #[command(flatten)]
    scope: ScopeArgs,
}

impl FindCommand {
    pub fn run(self, shared: &GlobalArgs) -> Result<Status> {
        if let Some(hunt) = self.play_search.command(self.seconds, &self.save, shared) {
            return hunt.find(&self.condition);
        }
        ensure!(shared.engine.is_none(), "--engine does nothing for `find` without --in");
        let condition = parse_call_expression("the condition", &self.condition)?;
        let output = OutputFile::create(&self.save)?;
        let search = CallSearch {
            seed: shared.seed,
            reading: shared.reading_choice().apply(Reading::DOCUMENTED),
            scope: self.call_search.scope.scope(),
            call: self.call_search.call,
            realistic: false,
        };
        let budget = Budget::start(
            self.call_search.cases.unwrap_or(DEFAULT_SEARCH_CASES),
            self.seconds,
            None,
        );
        let report =
            search::find(search, condition, budget.cases.end, &shared.threads(), |cases| {
                budget.update(cases, false)
            });
        drop(budget);
        if let (Some(output), Some(case)) = (output, &report.found) {
            output.write_and_finish(Writer::default().format_record(case, &case.model()) + "\n")?;
        }
        terminal::print_report(&report, shared.policy(&[]), shared.json)
    }
}
