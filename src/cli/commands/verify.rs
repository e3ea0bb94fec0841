//! `followspec verify`: differential testing of the engine against the model, and property-based
//! testing of the laws and the user's properties.

use std::time::{Duration, Instant};

use anyhow::{Result, ensure};
use followspec_check::property::{PropertyTallies, Scope};
use followspec_check::search::{self, PropertyRun};
use followspec_check::verify::{
    self, Canary, ExhaustiveStats, VerifyFailure, VerifyReport, VerifyStats,
};
use followspec_common::saved_failure::SavedFailure;
use followspec_common::text::parse_seconds;
use followspec_common::verdict::Status;
use followspec_common::workers::Shard;

use crate::args::{GlobalArgs, PropertyArgs, ScopeArgs, parsers};
use crate::files::{OutputFile, OutputPath};
use crate::play_search::PlaySearchArgs;
use crate::progress::{self, Budget, DEFAULT_SEARCH_CASES};
use crate::simulate::ExecutorArgs;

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
/// play is shrunk, and saved as a scenario. With a command after --, that port makes the calls.
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  followspec verify
  followspec verify --seconds 600 --seed 7 --shard 2/4
  followspec verify --exhaustive
  followspec verify --property 'effects.jumped implies before.onground'
  followspec verify --in ledge.toml --seconds 60
  followspec verify --in ledge.toml -- mono Patched.exe")]
#[command(mut_arg("scenario", |flag| {
    flag.conflicts_with_all(["cases", "exhaustive", "shard", "canary", "extremes", "verbose"])
}))]
#[command(mut_arg("command", |command| command.requires("scenario")))]
pub struct VerifyCommand {
    /// Check this many cases, shared among the shards [default: 4000000, and 1000000 for properties]
    #[arg(long, value_name = "N", group = "amount", value_parser = parsers::parse_count)]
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
    /// Also print how often each rule fired, and each law applied
    #[arg(long, short)]
    verbose: bool,
    /// Where to save a failure [default: a new file, followspec-failure-SEED.jsonl or .toml]
    #[arg(long, value_name = "FILE")]
    save: Option<OutputPath>,
    #[command(flatten)]
    properties: PropertyArgs,
    #[command(flatten)]
    scope: ScopeArgs,
    #[command(flatten)]
    executor: ExecutorArgs,
    #[command(flatten)]
    play_search: PlaySearchArgs,
}

impl VerifyCommand {
    pub fn run(self, global: &GlobalArgs) -> Result<Status> {
        if let Some(command) =
            self.play_search.command(self.seconds, &self.save, &self.executor, global)
        {
            return command.verify(self.properties.tallies()?);
        }
        ensure!(
            self.executor.allowed_laws().is_empty(),
            "--allow takes a law only with --in, for a port"
        );
        ensure!(
            !(self.exhaustive && global.has_reading_flags()),
            "--exhaustive takes both sides of every erratum, so it cannot be held to a reading"
        );
        let tallies = self.properties.tallies()?;
        ensure!(
            !tallies.is_empty() || self.scope.scope() == Scope::Ordinary,
            "--extremes does nothing without a property: the laws always have them"
        );
        let output = OutputFile::create(&self.save)?;
        // Properties get half of the time.
        let time = self.seconds.map(|total| if tallies.is_empty() { total } else { total / 2 });
        let start = Instant::now();
        let mut coverage = None;
        let mut stats = if self.exhaustive {
            let exhaustive = self.run_exhaustive(global);
            coverage = Some(exhaustive.coverage);
            exhaustive.stats
        } else {
            self.run_random(global, time)
        };
        let elapsed = start.elapsed();

        stats.failure = stats.failure.map(VerifyFailure::shrink);
        let properties =
            (!tallies.is_empty()).then(|| self.test_properties(&tallies, global, time));
        let mut records = stats.failure.as_ref().map(VerifyFailure::records).unwrap_or_default();
        if let Some(run) = &properties {
            records += &run.tally.counterexample_records();
        }
        let saved = self.save(records, output, global);
        let report = VerifyReport {
            seed: global.seed,
            choice: global.reading_choice(),
            coverage,
            must_exercise_all: self.cases.is_none()
                && self.seconds.is_none()
                && self.shard.is_none(),
            shard: self.shard,
            canary: self.canary(),
            properties,
            saved,
            elapsed,
            threads: global.threads().0,
            is_verbose: self.verbose,
            ..VerifyReport::new(stats)
        };
        global.print_report(&report, &self.executor.allow)
    }

    fn run_exhaustive(&self, global: &GlobalArgs) -> ExhaustiveStats {
        let bar = progress::bar(None, "paths");
        let shard = self.shard.unwrap_or(Shard::WHOLE);
        let mut on_progress = |exhaustive: &ExhaustiveStats| {
            bar.set_position(exhaustive.coverage.paths);
            progress::stop_if(self.should_stop(&exhaustive.stats))
        };
        let threads = global.threads();
        verify::run_exhaustive(global.seed, shard, self.canary(), &threads, &mut on_progress)
    }

    fn run_random(&self, global: &GlobalArgs, time: Option<Duration>) -> VerifyStats {
        let budget = Budget::start(self.cases.unwrap_or(DEFAULT_CASES), time, self.shard);
        let cases = budget.cases.clone();
        verify::run_random(
            global.seed,
            cases,
            global.reading_choice(),
            &global.threads(),
            |stats| budget.update(stats.cases, self.should_stop(stats)),
        )
    }

    fn test_properties(
        &self,
        tallies: &PropertyTallies,
        global: &GlobalArgs,
        time: Option<Duration>,
    ) -> PropertyRun {
        let search = self.scope.call_search(global);
        let budget = Budget::start(self.cases.unwrap_or(DEFAULT_SEARCH_CASES), time, self.shard);
        search::test_properties(search, tallies, budget.cases.clone(), &global.threads(), |run| {
            budget.update(run.cases, self.fail_fast && run.tally.broken_count() > 0)
        })
    }

    fn canary(&self) -> Option<Canary> {
        self.canary.then_some(Canary::WrongTie)
    }

    fn should_stop(&self, stats: &VerifyStats) -> bool {
        (self.fail_fast || self.canary) && stats.failure.is_some()
    }

    /// Returns `None` if there is no failure to save.
    fn save(
        &self,
        records: String,
        output: Option<OutputFile>,
        global: &GlobalArgs,
    ) -> Option<SavedFailure> {
        if records.is_empty() {
            None
        } else if self.canary && output.is_none() {
            Some(SavedFailure::Unsaved { unsaved: "the bug was planted".to_owned(), text: records })
        } else {
            Some(global.file_guard.save_failure(records, output, global.seed, "jsonl"))
        }
    }
}
