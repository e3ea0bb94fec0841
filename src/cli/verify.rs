use std::ops::ControlFlow;
use std::time::{Duration, Instant};

use anyhow::Result;
use followspec_calls::ReadingChoice;
use followspec_check::property::{PropertyLedger, Scope};
use followspec_check::search::{self, CallSearch, Sample};
use followspec_check::verify::{self, Agreement, Canary, Explored, Finding, VerifyReport};
use followspec_common::parallel::Shard;
use followspec_common::saved::SavedFailure;
use followspec_common::text::duration;
use followspec_common::verdict::Status;
use followspec_spec::Reading;

use super::budget::{Budget, STEERED_CASES};
use super::files::{OutputFile, OutputPath};
use super::flags::{self, AllowUnjudged, Shared};
use super::in_scenario::InScenario;
use super::properties::{PropertyFlags, ScopeFlag};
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
    #[arg(long, value_name = "N", group = "amount", value_parser = flags::cases)]
    cases: Option<u64>,
    /// Check for this long
    #[arg(long, value_name = "S", group = "amount", value_parser = duration)]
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
    properties: PropertyFlags,
    #[command(flatten)]
    scope: ScopeFlag,
    #[command(flatten)]
    leniency: AllowUnjudged,
    #[command(flatten)]
    among_plays: InScenario,
}

impl VerifyCommand {
    pub fn run(self, shared: &Shared) -> Result<Status> {
        if let Some(hunt) = self.among_plays.hunt(self.seconds, &self.save, shared) {
            return hunt.verify(self.properties.ledger()?, &self.leniency.allow);
        }
        let names_reading = shared.choice() != ReadingChoice::default();
        anyhow::ensure!(
            !(self.exhaustive && names_reading),
            "--exhaustive takes both sides of every erratum, so it cannot be held to a reading"
        );
        let ledger = self.properties.ledger()?;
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
            let explored = self.explore(shared);
            coverage = Some(explored.coverage);
            explored.tally
        } else {
            self.sample(shared, time)
        };
        let elapsed = start.elapsed();

        tally.finding = tally.finding.map(Finding::shrunk);
        let properties = (!ledger.is_empty()).then(|| self.try_properties(&ledger, shared, time));
        let mut records = tally.finding.as_ref().map(Finding::records).unwrap_or_default();
        if let Some(sample) = &properties {
            records += &sample.ledger.records();
        }
        let saved = self.save(records, output, shared);
        let report = VerifyReport {
            seed: shared.seed,
            choice: shared.choice(),
            tally,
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
        terminal::show(&report, shared.policy(&self.leniency.allow), shared.json)
    }

    fn explore(&self, shared: &Shared) -> Explored {
        let bar = terminal::progress(None, "paths");
        let shard = self.shard.unwrap_or(Shard::WHOLE);
        verify::exhaustive(shared.seed, shard, self.canary(), &shared.threads(), &mut |explored| {
            bar.set_position(explored.coverage.paths);
            if self.stops_at(&explored.tally) {
                ControlFlow::Break(())
            } else {
                ControlFlow::Continue(())
            }
        })
    }

    fn sample(&self, shared: &Shared, time: Option<Duration>) -> Agreement {
        let budget = Budget::start(self.cases.unwrap_or(DEFAULT_CASES), time, self.shard);
        let cases = budget.cases.clone();
        verify::random(shared.seed, cases, shared.choice(), &shared.threads(), |tally| {
            budget.go_on(tally.cases, self.stops_at(tally))
        })
    }

    fn try_properties(
        &self,
        blank: &PropertyLedger,
        shared: &Shared,
        time: Option<Duration>,
    ) -> Sample {
        let search = CallSearch {
            seed: shared.seed,
            reading: shared.choice().apply(Reading::DOCUMENTED),
            scope: self.scope.scope(),
            call: None,
            in_play: false,
        };
        let budget = Budget::start(self.cases.unwrap_or(STEERED_CASES), time, self.shard);
        search::sample(search, blank, budget.cases.clone(), &shared.threads(), |sample| {
            budget.go_on(sample.cases, self.fail_fast && sample.ledger.broken() > 0)
        })
    }

    fn canary(&self) -> Option<Canary> {
        self.canary.then_some(Canary::WrongTie)
    }

    fn stops_at(&self, tally: &Agreement) -> bool {
        (self.fail_fast || self.canary) && tally.finding.is_some()
    }

    /// Gives nothing if there is no failure.
    fn save(
        &self,
        records: String,
        output: Option<OutputFile>,
        shared: &Shared,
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
