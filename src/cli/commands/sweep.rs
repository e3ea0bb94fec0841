//! `followspec sweep`: runs every variant of a scenario in parallel, and streams the results.

use std::ops::{ControlFlow, Range};
use std::sync::atomic::{AtomicU64, Ordering};

use anyhow::Result;
use followspec_calls::port::PortError;
use followspec_common::text::excerpt;
use followspec_common::verdict::{Status, Verdict};
use followspec_common::workers::{Shard, Workers};
use followspec_report::{RunConfig, SweepPage, SweepReport, VariantFormatter};
use followspec_scenario::{Fps, Key, Scenario, Slot};
use followspec_sim::{PooledPort, Sweep, VariantResult};

use crate::args::{Engine, GlobalArgs, ScenarioFile, parse_condition};
use crate::files::{OutputFile, OutputPath, display_path};
use crate::port_pool::ProcessPool;
use crate::progress;
use crate::simulate::{ExecutorArgs, port_failure};
use crate::terminal::{self, PALETTE};

/// Run every variant of a scenario's [[vary]] tables
///
/// Variants run in SIMD lanes on every core, and are printed in grid order. The exit status is 1
/// if an expectation fails in any variant. With --where it is a search, and the status is 1 if no
/// variant is kept. With a command after --, that port makes the calls, in a process for each thread.
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  followspec sweep ledge.toml --html ledge.html
  followspec sweep tour.toml --where 'Leif.teleports > 2' --csv found.csv
  followspec sweep tour.toml --shard 1/4 --json
  followspec sweep tuning.toml -- mono Patched.exe")]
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
    /// Where to save a variant in which the port fails [default: a new file, followspec-failure-0.toml]
    #[arg(long, value_name = "FILE", requires = "command")]
    save: Option<OutputPath>,
    #[command(flatten)]
    executor: ExecutorArgs,
}

/// The results of one job: a contiguous range of variants.
struct Chunk {
    results: Vec<VariantResult>,
    /// The variants that match `--where`, formatted on the worker thread.
    stdout_text: String,
    csv_rows: Vec<u8>,
}

impl SweepCommand {
    pub fn run(mut self, global: &GlobalArgs) -> Result<Status> {
        let loaded = self.file.load(self.fps, global)?;
        let reading = global.reading_from_flags(&loaded);
        let config = RunConfig::new(loaded, self.fps, reading);
        let scenario = &config.scenario;
        let parse = |text| parse_condition("--where", text, scenario);
        let watched = self.condition.as_deref().map(parse).transpose()?;
        let sweep = Sweep { scenario, watched: watched.as_ref() };
        let range = self.shard.unwrap_or(Shard::WHOLE).range(scenario.variant_count());
        let total = range.end - range.start;
        self.warn(scenario);

        let title = self.file.origin().title(scenario);
        let port = self.executor.port.command_line();
        let formatter = VariantFormatter::new(sweep, port.is_some());
        let mut report = SweepReport::new(&title, sweep, port.as_deref());
        let mut page = if self.html.is_some() { Some(SweepPage::new(sweep, total)?) } else { None };
        let (mut csv, mut html) = (OutputFile::create(&self.csv)?, OutputFile::create(&self.html)?);
        let mut save = OutputFile::create(&self.save)?;
        let pool = ProcessPool::start(&self.executor.port)?;
        if let Some(csv) = &mut csv {
            csv.write(formatter.csv_header())?;
        }
        if !global.json {
            let header = if self.writes_files() { String::new() } else { formatter.table_header() };
            terminal::print(report.heading(PALETTE) + &header)?;
        }

        let mut stdout = OutputFile::stdout()?;
        let bar = progress::bar(Some(total), "variants");
        let pooled = pool.as_ref().map(|pool| self.executor.pooled(pool));
        self.for_each_chunk(sweep, range, pooled, global, |chunk| {
            let chunk = chunk.map_err(|(variant, error)| {
                let mut editor = self.file.editor(scenario, global);
                editor.set_variant(scenario, variant);
                port_failure(&error, "variant", editor.to_toml(), save.take(), global)
            })?;
            bar.inc(chunk.results.len() as u64);
            if !chunk.stdout_text.is_empty() {
                bar.suspend(|| stdout.write(&chunk.stdout_text).and_then(|()| stdout.flush()))?;
            }
            if let Some(csv) = &mut csv {
                csv.write(&chunk.csv_rows)?;
            }
            for result in &chunk.results {
                report.add(result);
                if let Some(page) = &mut page
                    && sweep.is_match(result)
                {
                    page.add(result)?;
                }
            }
            Ok(self.writes_files() || !stdout.is_closed() || !report.is_status_final())
        })?;
        drop(bar);
        pool.as_ref().map(ProcessPool::finish).transpose()?;
        self.file.warn(report.warnings());
        let port_axis =
            scenario.sweep_axes.iter().find(|axis| matches!(axis.key.slot, Slot::Port(_)));
        if let Some(axis) = port_axis.filter(|_| port.is_some() && report.is_uniform()) {
            let key = excerpt(&axis.name);
            terminal::warn(format!(
                "every variant ends alike; does the port read `{key}` from `parameters`?"
            ));
        }
        let verdict = Verdict { policy: global.policy(&self.executor.allow), ..report.verdict() };

        if let Some(html) = &mut html
            && let Some(page) = page
        {
            html.write(page.to_html(
                &title,
                &config.command(&self.file.origin()),
                port.as_deref(),
                &verdict,
            ))?;
        }
        for output in [csv, html].into_iter().flatten() {
            output.finish()?;
        }
        global.print_streamed_verdict(&format!("\n{}", report.passing_text()), &verdict)
    }

    fn warn(&self, scenario: &Scenario) {
        self.file.warn(scenario.sweep_timing_warnings());
        for axis in &scenario.sweep_axes {
            if matches!(axis.key.slot, Slot::Port(_)) && self.executor.port.command.is_empty() {
                let key = excerpt(&axis.name);
                terminal::warn(format!(
                    "`{key}` is varied, but no port is given after --, and the model ignores it"
                ));
            }
            let is_varied =
                |key: &Key| (key.slot, key.component) == (axis.key.slot, axis.key.component);
            if self.file.changed_keys.iter().any(is_varied) {
                let key = excerpt(&axis.name);
                terminal::warn(format!("--set does nothing for `{key}`, which is varied"));
            }
        }
        let name = display_path(&self.file.path);
        if scenario.sweep_axes.is_empty() {
            terminal::warn(format!("{name} has no [[vary]] table, so there is one variant"));
        }
    }

    fn writes_files(&self) -> bool {
        self.csv.is_some() || self.html.is_some()
    }

    /// Runs the variants in parallel, and passes the chunks to `consume` in grid order until it
    /// returns `false`. A chunk's error has the variant in which the port failed.
    fn for_each_chunk(
        &self,
        sweep: Sweep,
        range: Range<u64>,
        port: Option<PooledPort>,
        global: &GlobalArgs,
        mut consume: impl FnMut(Result<Chunk, (u64, PortError)>) -> Result<bool>,
    ) -> Result<()> {
        // Large enough that threads seldom synchronise, and small enough to split a small grid.
        let batches = (5000 / u64::from(sweep.scenario.frame_count())).clamp(1, 16);
        let chunk_size = if port.is_some() { 1 } else { Sweep::BATCH_SIZE * batches };
        let first_failure = AtomicU64::new(u64::MAX);
        let work = |variants: Range<u64>| {
            let first = variants.start;
            let results = match (port, global.engine) {
                // It will never be consumed, and a port that hangs would be slow to say so again.
                _ if first > first_failure.load(Ordering::Relaxed) => Vec::new(),
                (Some(port), _) => vec![sweep.run_on_port(port, first).map_err(|error| {
                    first_failure.fetch_min(first, Ordering::Relaxed);
                    (first, error)
                })?],
                (None, Some(Engine::Spec)) => sweep.run_on_model(variants),
                (None, Some(Engine::Fast) | None) => sweep.run_on_engine(variants),
            };
            Ok(self.format_chunk(sweep, results, global))
        };
        let flow =
            global.threads().map_chunks(range, chunk_size, work, |chunk| match consume(chunk) {
                Ok(true) => ControlFlow::Continue(()),
                Ok(false) => ControlFlow::Break(Ok(())),
                Err(error) => ControlFlow::Break(Err(error)),
            });
        flow.break_value().unwrap_or(Ok(()))
    }

    fn format_chunk(
        &self,
        sweep: Sweep,
        results: Vec<VariantResult>,
        global: &GlobalArgs,
    ) -> Chunk {
        let formatter = VariantFormatter::new(sweep, !self.executor.port.command.is_empty());
        let mut stdout_text = String::new();
        let mut csv_rows = Vec::new();
        for result in results.iter().filter(|result| sweep.is_match(result)) {
            if global.json {
                stdout_text += &formatter.json_line(result);
            } else if !self.writes_files() {
                stdout_text += &formatter.table_row(result);
            }
            if self.csv.is_some() {
                csv_rows.extend(formatter.csv_row(result));
            }
        }
        Chunk { results, stdout_text, csv_rows }
    }
}
