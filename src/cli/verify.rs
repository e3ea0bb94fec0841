use std::ops::ControlFlow;
use std::path::PathBuf;
use std::time::{Duration, Instant};

use followspec::call::ReadingChoice;
use followspec::parallel::Shard;
use followspec::spec::{Law, Rule};
use followspec::text::{count, grouped, listed, reading_name, table};
use followspec::verify::{self, Agreement, Coverage};
use serde_json::{Value, json};

use super::Held;
use super::files::{OutputFile, quoted};
use super::flags::{self, Shared};
use super::terminal::{self, bold, verdict};

const DEFAULT_CASES: u64 = 4_000_000;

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
    #[arg(long, conflicts_with = "exhaustive")]
    fail_fast: bool,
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
        let mut coverage = self.work(shared);
        let elapsed = start.elapsed();

        let is_whole = self.cases.is_none() && self.seconds.is_none() && self.shard.is_none();
        let unexercised = coverage.tally.unexercised();
        let finding = coverage.tally.finding.take().map(|it| it.shrunk());
        let held = finding.is_none() && (!is_whole || unexercised.is_empty());
        let default_path = || PathBuf::from(format!("followspec-failure-{}.jsonl", shared.seed));
        let path = self.save.clone().unwrap_or_else(default_path);
        let saved = finding.as_ref().is_some_and(|finding| {
            // The verdict matters more than the file.
            let result = OutputFile::whole(&path, finding.records());
            result.map_err(|error| terminal::warn(format_args!("{error:#}"))).is_ok()
        });

        if shared.json {
            let mut report = self.json(shared, &coverage);
            report["unexercised"] = json!(unexercised);
            report["failure"] = json!(saved.then(|| path.to_string_lossy()));
            terminal::print(report)?;
            return Ok(held);
        }
        let mut text = self.summary(shared, &coverage, elapsed);
        if let Some(finding) = &finding {
            text += &format!("{}\n{}\n", bold("The first failure, shrunk"), finding.explanation());
            if saved {
                let path = quoted(&path);
                text += "It is saved with the model's answer. To replay it on the engine:\n";
                text += &format!("  followspec check {path} --tolerance 0 --engine fast\n\n");
            }
        }
        if !unexercised.is_empty() {
            text += &format!("Never exercised: {}.\n", listed(&unexercised));
        }
        let Agreement { cases, disagreements, violations, .. } = coverage.tally;
        let counts = [(cases, "case"), (disagreements, "disagreement"), (violations, "violation")];
        text += &verdict(held, counts.map(|(number, noun)| count(number, noun)).join(", "));
        terminal::print(text)?;
        Ok(held)
    }

    fn work(&self, shared: &Shared) -> Coverage {
        let (seed, threads, shard) =
            (shared.seed, shared.threads(), self.shard.unwrap_or(Shard::WHOLE));
        if self.exhaustive {
            let bar = terminal::progress(None, "paths");
            return verify::exhaustive(seed, shard, &threads, |it| bar.set_position(it.paths));
        }
        let total =
            if self.seconds.is_some() { 1 << 62 } else { self.cases.unwrap_or(DEFAULT_CASES) };
        let cases = shard.range(total);
        let bar =
            terminal::progress(self.seconds.is_none().then(|| cases.end - cases.start), "cases");
        let start = Instant::now();
        let tally = verify::random(seed, cases, shared.choice(), &threads, |tally| {
            bar.set_position(tally.cases);
            match self.seconds {
                Some(limit) if start.elapsed() >= limit => ControlFlow::Break(()),
                _ if self.fail_fast && tally.finding.is_some() => ControlFlow::Break(()),
                _ => ControlFlow::Continue(()),
            }
        });
        Coverage { tally, ..Coverage::default() }
    }

    fn json(&self, shared: &Shared, coverage: &Coverage) -> Value {
        let tally = &coverage.tally;
        let mut report = json!({
            "cases": tally.cases,
            "disagreements": tally.disagreements,
            "violations": tally.violations,
            "rules": Value::from_iter(Rule::ALL.iter().map(|it| it.id()).zip(tally.rules)),
            "laws": Value::from_iter(Law::ALL.iter().map(|it| it.id()).zip(tally.laws)),
            "seed": shared.seed,
        });
        if self.exhaustive {
            report["paths"] = coverage.paths.into();
            report["thresholds"] = coverage.thresholds.into();
            report["thresholds_from_all_sides"] = coverage.from_all_sides.into();
        }
        report
    }

    fn summary(&self, shared: &Shared, coverage: &Coverage, elapsed: Duration) -> String {
        let tally = &coverage.tally;
        let choice = shared.choice();
        let readings = match choice.instead {
            Some(reading) => reading_name(choice.apply(reading)),
            None => {
                let with = choice.with.errata().map(|it| format!(", with {it}"));
                let without = choice.without.errata().map(|it| format!(", without {it}"));
                "all kinds".to_owned() + &with.chain(without).collect::<String>()
            }
        };
        let counts = |header: [&str; 2], rows: Vec<(&str, u64)>| {
            let rows = rows.into_iter().map(|(id, hits)| vec![id.to_owned(), grouped(hits)]);
            table(
                &std::iter::once(header.map(String::from).to_vec()).chain(rows).collect::<Vec<_>>(),
            )
        };
        let mut text = bold(format!(
            "The model against the engine (seed {}; reading: {readings})",
            shared.seed
        ));
        text += "\n\n";
        text += &counts(
            ["rule", "fired"],
            Rule::ALL.iter().map(|it| it.id()).zip(tally.rules).collect(),
        );
        text += "\n";
        text += &counts(
            ["law", "applied"],
            Law::ALL.iter().map(|it| it.id()).zip(tally.laws).collect(),
        );
        text += "\n";
        if self.exhaustive {
            text += &format!(
                "{}, with {} on them; {} of those were met from below, exactly, and from above.\n",
                count(coverage.paths, "path"),
                count(coverage.thresholds, "threshold"),
                grouped(coverage.from_all_sides),
            );
        }
        let rate = count((tally.cases as f64 / elapsed.as_secs_f64()) as u64, "case");
        let threads = count(shared.threads().0 as u64, "thread");
        text + &format!("{:.1} s on {threads}: {rate} a second.\n", elapsed.as_secs_f64())
    }
}
