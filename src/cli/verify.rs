use std::ops::ControlFlow;
use std::path::PathBuf;
use std::time::{Duration, Instant};

use followspec::call::ReadingChoice;
use followspec::parallel::Shard;
use followspec::verify::{self, Agreement, Canary, Explored, Finding, VerifyReport};

use super::files::OutputFile;
use super::flags::{self, Shared};
use super::terminal::{self, Held};

const DEFAULT_CASES: u64 = 4_000_000;
/// A run that the clock ends has more cases than any machine gets through.
const ENDLESS: u64 = 1 << 62;

/// Hold the model against the engine, and both against the laws
///
/// Generated calls go through both implementations, under all kinds of readings unless one is
/// named. They must agree bit for bit, and every law must hold. A failure is shrunk, explained and
/// saved as a record.
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  followspec verify
  followspec verify --seconds 600 --seed 7 --shard 2/4
  followspec verify --exhaustive")]
pub struct VerifyCommand {
    /// Check this many cases, shared among the shards [default: 4000000]
    #[arg(long, value_name = "N", group = "amount", value_parser = flags::cases)]
    cases: Option<u64>,
    /// Check for this long
    #[arg(long, value_name = "S", group = "amount", value_parser = flags::seconds)]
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
    /// Where to save a failure [default: followspec-failure-SEED.jsonl]
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
}

impl VerifyCommand {
    pub fn run(self, shared: &Shared) -> Held {
        let names_reading = shared.choice() != ReadingChoice::default();
        anyhow::ensure!(
            !(self.exhaustive && names_reading),
            "--exhaustive takes both sides of every erratum, so it cannot be held to a reading"
        );
        let start = Instant::now();
        let mut coverage = None;
        let mut tally = if self.exhaustive {
            let explored = self.explore(shared);
            coverage = Some(explored.coverage);
            explored.tally
        } else {
            self.sample(shared)
        };
        let elapsed = start.elapsed();

        tally.finding = tally.finding.map(Finding::shrunk);
        let saved = tally.finding.as_ref().and_then(|finding| self.save(finding, shared.seed));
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
            saved,
            elapsed,
            threads: shared.threads().0,
        };
        terminal::show(&report, shared.json)
    }

    fn explore(&self, shared: &Shared) -> Explored {
        let bar = terminal::progress(None, "paths");
        let shard = self.shard.unwrap_or(Shard::WHOLE);
        verify::exhaustive(shared.seed, shard, self.canary(), &shared.threads(), &mut |explored| {
            bar.set_position(explored.coverage.paths);
            self.go_on(&explored.tally)
        })
    }

    fn sample(&self, shared: &Shared) -> Agreement {
        let total =
            if self.seconds.is_some() { ENDLESS } else { self.cases.unwrap_or(DEFAULT_CASES) };
        let cases = self.shard.unwrap_or(Shard::WHOLE).range(total);
        let known_end = self.seconds.is_none().then_some(cases.end - cases.start);
        let bar = terminal::progress(known_end, "cases");
        let start = Instant::now();
        verify::random(shared.seed, cases, shared.choice(), &shared.threads(), |tally| {
            bar.set_position(tally.cases);
            if self.seconds.is_some_and(|limit| start.elapsed() >= limit) {
                return ControlFlow::Break(());
            }
            self.go_on(tally)
        })
    }

    fn canary(&self) -> Option<Canary> {
        self.canary.then_some(Canary::WrongTie)
    }

    fn go_on(&self, tally: &Agreement) -> ControlFlow<()> {
        if (self.fail_fast || self.canary) && tally.finding.is_some() {
            return ControlFlow::Break(());
        }
        ControlFlow::Continue(())
    }

    /// Returns the file's name. The verdict matters more than the file, so trouble is a warning.
    fn save(&self, finding: &Finding, seed: u64) -> Option<String> {
        if self.canary && self.save.is_none() {
            return None;
        }
        let default = PathBuf::from(format!("followspec-failure-{seed}.jsonl"));
        let path = self.save.as_ref().unwrap_or(&default);
        if let Err(error) = OutputFile::whole(path, finding.records()) {
            terminal::warn(format_args!("{error:#}"));
            return None;
        }
        Some(path.to_string_lossy().into_owned())
    }
}
