use std::ops::ControlFlow;
use std::time::{Duration, Instant};

use anyhow::Result;
use followspec_calls::ReadingOverride;
use followspec_check::property::{PropertyTallies, Scope};
use followspec_check::search::{self, CallSearch, PropertyRun};
use followspec_check::verify::{
    self, Canary, ExhaustiveStats, VerifyFailure, VerifyReport, VerifyStats,
};
use followspec_common::parallel::Shard;
use followspec_common::saved::SavedFailure;
use followspec_common::text::parse_seconds;
use followspec_common::verdict::Status;
use followspec_spec::Reading;

use super::budget::{Budget, DEFAULT_SEARCH_CASES};
use super::files::{OutputFile, OutputPath};
use super::flags::{self, AllowUnjudgedArgs, GlobalArgs};
use super::in_scenario::PlaySearchArgs;
use super::properties::{PropertyArgs, ScopeArgs};
use super::terminal;

const DEFAULT_CASES: u64 = 4_000_000;

/// Hold the model against the engine, and both against the laws
///
/// Generated calls go through both implementations, under all kinds of readings unless one is
/// named. They must agree bit for bit, and every law must hold. A failure is shrunk, explained and
/// saved as a record.
///
/// Your own properties are then tried on calls that are generated to break them, under the
/// documented reading unless another is named. One that never applies fails.
///
/// With --in, the cases are plays in a scenario, and each must meet its expectations too. A failing
/// play is shrunk, and saved as a scenario.
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  followspec verify
  followspec verify --seconds 600 --seed 7 --shard 2/4
  followspec verify --exhaustive
  followspec verify --property 'effects.jumped implies before.onground'
  followspec verify --in ledge.toml --seconds 60")]
#[command(mut_arg("scenario", |flag| {
    flag.conflicts_with_all(["cases", "exhaustive", "shard", "canary", "extremes"])
}))]
pub struct VerifyCommand {
    /// Check this many cases, shared among the shards [default: 4000000, and 1000000 for properties]
    #[arg(long, value_name = "N", group = "amount", value_parser = flags::parse_count)]
    cases: Option<u64>,
    /// Check for this long
    #[arg(long, value_name = "S", group = "amount", value_parser = parse_seconds)]
    seconds: Option<Duration>,
    /// Take every path through the model, with each threshold from all three sides
    #[arg(long, group = "amount")]
    exhaustive: bool,
    /// Do only the Ith of N parts of the work, counting from 1
    #[arg(long, value_name = "I/N")]
    shard: Option<Shard>,
    /// Stop at the first failure, instead of counting them all
    #[arg(long)]
    fail_fast: bool,
    /// Plant a bug that shows only exactly on one threshold, to see --exhaustive catch it
    #[arg(long, requires = "exhaustive", conflicts_with_all = ["cases", "seconds"])]
    canary: bool,
    /// Where to save a failure [default: a new file, followspec-failure-SEED.jsonl or .toml]
    #[arg(long, value_name = "FILE")]
    save: Option<OutputPath>,
    #[command(flatten)]
    properties: PropertyArgs,
    #[command(flatten)]
    scope: ScopeArgs,
    #[command(flatten)]
    unjudged: AllowUnjudgedArgs,
    #[command(flatten)]
    play_search: PlaySearchArgs,
}

impl VerifyCommand {
    pub fn run(self, shared: &GlobalArgs) -> Result<Status> {
        if let Some(hunt) = self.play_search.command(self.seconds, &self.save, shared) {
            return hunt.verify(self.properties.tallies()?, &self.unjudged.allow);
        }
        let names_reading = shared.reading_choice() != ReadingOverride::default();
        anyhow::ensure!(
            !(self.exhaustive && names_reading),
            "--exhaustive takes both sides of every erratum, so it cannot be held to a reading"
        );
        let ledger = self.properties.tallies()?;
        anyhow::ensure!(
            !ledger.is_empty() || self.scope.scope() == Scope::Ordinary,
            "--extremes does nothing without a property: the laws always have them"
        );
        let output = OutputFile::create(&self.save)?;
        // Properties get half of the time.
        let time = self.seconds.map(|all| if ledger.is_empty() { all } else { all / 2 });
        let start = Instant::now();
        let mut coverage = None;
        let mut tally = if self.exhaustive {
            let explored = self.run_exhaustive(shared);
            coverage = Some(explored.coverage);
            explored.stats
        } else {
            self.run_random(shared, time)
        };
        let elapsed = start.elapsed();

        tally.failure = tally.failure.map(VerifyFailure::shrink);
        let properties = (!ledger.is_empty()).then(|| self.test_properties(&ledger, shared, time));
        let mut records = tally.failure.as_ref().map(VerifyFailure::records).unwrap_or_default();
        if let Some(sample) = &properties {
            records += &sample.tally.counterexample_records();
        }
        let saved = self.save(records, output, shared);
        let report = VerifyReport {
            seed: shared.seed,
            choice: shared.reading_choice(),
            stats: tally,
            coverage,
            must_exercise_all: self.cases.is_none()
                && self.seconds.is_none()
                && self.shard.is_none(),
            shard: self.shard,
            canary: self.canary(),
            properties,
            saved,
            elapsed,
            threads: shared.threads().0,
        };
        terminal::print_report(&report, shared.policy(&self.unjudged.allow), shared.json)
    }

    fn run_exhaustive(&self, shared: &GlobalArgs) -> ExhaustiveStats {
        let bar = terminal::progress_bar(None, "paths");
        let shard = self.shard.unwrap_or(Shard::WHOLE);
        verify::run_exhaustive(
            shared.seed,
            shard,
            self.canary(),
            &shared.threads(),
            &mut |explored| {
                bar.set_position(explored.coverage.paths);
                if self.should_stop(&explored.stats) {
                    ControlFlow::Break(())
                } else {
                    ControlFlow::Continue(())
                }
            },
        )
    }

    fn run_random(&self, shared: &GlobalArgs, time: Option<Duration>) -> VerifyStats {
        let budget = Budget::start(self.cases.unwrap_or(DEFAULT_CASES), time, self.shard);
        let cases = budget.cases.clone();
        verify::run_random(
            shared.seed,
            cases,
            shared.reading_choice(),
            &shared.threads(),
            |tally| budget.update(tally.cases, self.should_stop(tally)),
        )
    }

    fn test_properties(
        &self,
        blank: &PropertyTallies,
        shared: &GlobalArgs,
        time: Option<Duration>,
    ) -> PropertyRun {
        let search = CallSearch {
            seed: shared.seed,
            reading: shared.reading_choice().apply(Reading::DOCUMENTED),
            scope: self.scope.scope(),
            call: None,
            realistic: false,
        };
        let budget = Budget::start(self.cases.unwrap_or(DEFAULT_SEARCH_CASES), time, self.shard);
        search::test_properties(search, blank, budget.cases.clone(), &shared.threads(), |sample| {
            budget.update(sample.cases, self.fail_fast && sample.tally.broken_count() > 0)
        })
    }

    fn canary(&self) -> Option<Canary> {
        self.canary.then_some(Canary::WrongTie)
    }

    fn should_stop(&self, tally: &VerifyStats) -> bool {
        (self.fail_fast || self.canary) && tally.failure.is_some()
    }

    /// Gives nothing if there is no failure.
    fn save(
        &self,
        records: String,
        output: Option<OutputFile>,
        shared: &GlobalArgs,
    ) -> Option<SavedFailure> {
        if records.is_empty() {
            None
        } else if self.canary && output.is_none() {
            Some(SavedFailure::Unsaved { unsaved: "the bug was planted".to_owned(), text: records })
        } else {
            Some(shared.files.save_failure(records, output, shared.seed, "jsonl"))
        }
    }
}
