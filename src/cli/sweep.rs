use anyhow::Result;
use followspec_common::parallel::{Shard, Workers};
use followspec_common::text::excerpt;
use followspec_common::verdict::{CheckResult, Status, Verdict};
use followspec_report::{RunConfig, SweepPage, SweepReport, VariantFormatter};
use followspec_scenario::{Condition, Fps, Scenario};
use followspec_sim::{Sweep, VariantResult};
use std::ops::{ControlFlow, Range};

use super::files::{OutputFile, OutputPath, display_path};
use super::flags::{AllowUnjudgedArgs, Engine, GlobalArgs};
use super::scenario::{ScenarioFile, parse_condition};
use super::terminal::{self, PALETTE};

/// Run every variant of a scenario's [[vary]] tables
///
/// Variants run in SIMD lanes on every core, and are printed in grid order. The exit status is 1
/// if an expectation fails in any variant. With --where it is a search, and the status is 1 if no
/// variant is kept.
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  followspec sweep ledge.toml --html ledge.html
  followspec sweep tour.toml --where 'Leif.teleports > 2' --csv found.csv
  followspec sweep tour.toml --shard 1/4 --json")]
pub struct SweepCommand {
    #[command(flatten)]
    file: ScenarioFile,
    /// Keep the variants in which this condition holds on some frame
    #[arg(long = "where", value_name = "CONDITION")]
    condition: Option<String>,
    /// Run only the Ith of N stretches of the grid, counting from 1
    #[arg(long, value_name = "I/N")]
    shard: Option<Shard>,
    /// Frames a second, instead of the scenario's own
    #[arg(long, value_name = "N")]
    fps: Option<Fps>,
    /// Write a row for each variant, instead of printing a table
    #[arg(long, value_name = "FILE")]
    csv: Option<OutputPath>,
    /// Write a plot, or a heat map for two keys, instead of printing a table
    #[arg(long, value_name = "FILE")]
    html: Option<OutputPath>,
    #[command(flatten)]
    unjudged: AllowUnjudgedArgs,
}

/// What one thread makes of a stretch of the grid.
struct Chunk {
    summaries: Vec<VariantResult>,
    /// The lines of the variants that are kept, for standard output and for `--csv`.
    printed: String,
    rows: Vec<u8>,
}

impl SweepCommand {
    pub fn run(mut self, shared: &GlobalArgs) -> Result<Status> {
        let loaded = self.file.load(shared)?;
        let reading = shared.reading_override(&loaded);
        let way = RunConfig::new(loaded, self.fps, reading);
        let scenario = &way.scenario;
        let watched = self.filter(scenario)?;
        let sweep = Sweep { scenario, watched: watched.as_ref() };
        let range = self.shard.unwrap_or(Shard::WHOLE).range(scenario.variant_count());
        let total = range.end - range.start;
        self.warn(scenario);

        let title = self.file.origin().title(scenario);
        let variants = VariantFormatter::new(sweep);
        let mut report = SweepReport::new(&title, sweep);
        let mut page = if self.html.is_some() { Some(SweepPage::new(sweep, total)?) } else { None };
        let (mut csv, mut html) = (OutputFile::create(&self.csv)?, OutputFile::create(&self.html)?);
        if let Some(csv) = &mut csv {
            csv.write(variants.csv_header())?;
        }
        if !shared.json {
            let header = if self.writes_files() { String::new() } else { variants.table_header() };
            terminal::print(report.heading(PALETTE) + &header)?;
        }

        let mut stdout = OutputFile::stdout()?;
        let bar = terminal::progress_bar(Some(total), "variants");
        self.for_each_chunk(sweep, range, shared, |stretch| {
            bar.inc(stretch.summaries.len() as u64);
            if !stretch.printed.is_empty() {
                bar.suspend(|| stdout.write(&stretch.printed).and_then(|()| stdout.flush()))?;
            }
            if let Some(csv) = &mut csv {
                csv.write(&stretch.rows)?;
            }
            for summary in &stretch.summaries {
                report.add(summary);
                if let Some(page) = &mut page
                    && sweep.is_match(summary)
                {
                    page.add(summary)?;
                }
            }
            Ok(self.writes_files() || !stdout.is_closed() || !report.is_status_final())
        })?;
        drop(bar);
        self.file.warn(report.warnings());
        let verdict = Verdict { policy: shared.policy(&self.unjudged.allow), ..report.verdict() };

        if let Some(html) = &mut html
            && let Some(page) = page
        {
            html.write(page.to_html(&title, &way.command(&self.file.origin()), &verdict))?;
        }
        for output in [csv, html].into_iter().flatten() {
            output.finish()?;
        }
        let last_line = PALETTE.verdict_line(&verdict);
        if !shared.json {
            terminal::print(format_args!("\n{last_line}"))?;
        } else if !verdict.is_ok() || verdict.checks_with(CheckResult::Unjudged).next().is_some() {
            terminal::print_to_stderr(last_line);
        }
        Ok(verdict.status())
    }

    fn warn(&self, scenario: &Scenario) {
        self.file.warn(scenario.sweep_timing_warnings());
        for vary in &scenario.sweep_axes {
            if self.file.changed_keys.contains(&vary.key) {
                terminal::warn(format!(
                    "--set does nothing for `{}`, which is varied",
                    excerpt(&vary.name)
                ));
            }
        }
        let name = display_path(&self.file.path);
        if scenario.sweep_axes.is_empty() {
            terminal::warn(format!("{name} has no [[vary]] table, so there is one variant"));
        }
    }

    fn filter(&self, scenario: &Scenario) -> Result<Option<Condition>> {
        let Some(text) = &self.condition else { return Ok(None) };
        Ok(Some(scenario.require_guests_present(parse_condition("--where", text, scenario)?)))
    }

    fn writes_files(&self) -> bool {
        self.csv.is_some() || self.html.is_some()
    }

    /// Runs the variants on every thread, and hands them to `take` in the grid's order, for as long
    /// as it says that more are wanted.
    fn for_each_chunk(
        &self,
        sweep: Sweep,
        range: Range<u64>,
        shared: &GlobalArgs,
        mut take: impl FnMut(Chunk) -> Result<bool>,
    ) -> Result<()> {
        // Long enough that threads seldom talk, and short enough that a small grid is shared.
        let length =
            Sweep::BATCH_SIZE * (5000 / u64::from(sweep.scenario.frame_count())).clamp(1, 16);
        let jobs = 0..(range.end - range.start).div_ceil(length);
        let work = |job: u64| {
            let first = range.start + job * length;
            self.run_chunk(sweep, first..range.end.min(first + length), shared)
        };
        let flow = shared.threads().map_ordered(jobs, work, |stretch| match take(stretch) {
            Ok(true) => ControlFlow::Continue(()),
            Ok(false) => ControlFlow::Break(Ok(())),
            Err(error) => ControlFlow::Break(Err(error)),
        });
        flow.break_value().unwrap_or(Ok(()))
    }

    fn run_chunk(&self, sweep: Sweep, range: Range<u64>, shared: &GlobalArgs) -> Chunk {
        let summaries = match shared.engine {
            Some(Engine::Spec) => sweep.run_on_model(range),
            Some(Engine::Fast) | None => sweep.run_on_engine(range),
        };
        let variants = VariantFormatter::new(sweep);
        let mut printed = String::new();
        let mut rows = Vec::new();
        for summary in summaries.iter().filter(|summary| sweep.is_match(summary)) {
            if shared.json {
                printed += &variants.json_line(summary);
            } else if !self.writes_files() {
                printed += &variants.table_row(summary);
            }
            if self.csv.is_some() {
                rows.extend(variants.csv_row(summary));
            }
        }
        Chunk { summaries, printed, rows }
    }
}
