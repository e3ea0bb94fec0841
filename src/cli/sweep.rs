use std::io::{self, Write};
use std::ops::{ControlFlow, Range};
use std::path::PathBuf;

use anyhow::{Result, anyhow, ensure};
use followspec::call::Shown;
use followspec::parallel::{Shard, Workers};
use followspec::report;
use followspec::scenario::{Condition, Fps, Scenario};
use followspec::sim::{self, Summary};
use followspec::text::{count, excerpt, grouped, printable, reading_name};

use super::Held;
use super::files::{OutputFile, shown};
use super::flags::{Engine, Shared};
use super::scenario::{self, ScenarioFile};
use super::terminal::{self, bold};

/// More than this many variants make a page too large for a browser.
const MOST_ON_A_PAGE: u64 = 250_000;

/// Run every variant of a scenario's [[vary]] tables
///
/// Variants run in SIMD lanes on every core, and are printed in grid order. The exit status is 0
/// whatever the expectations did.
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
    csv: Option<PathBuf>,
    /// Write a plot, or a heat map for two keys, instead of printing a table
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
}

/// What one thread makes of a stretch of the grid.
#[derive(Default)]
struct Stretch {
    ran: u64,
    printed: String,
    csv: Vec<u8>,
    kept: Vec<(u64, Summary)>,
}

impl SweepCommand {
    pub fn run(self, shared: &Shared) -> Held {
        let mut scenario = self.file.load(shared)?;
        scenario.fps = self.fps.unwrap_or(scenario.fps);
        let condition = self.condition.as_deref().map(|it| Condition::parse(it, &scenario.names));
        let condition = condition.transpose().map_err(|cause| anyhow!("--where: {cause}"))?;
        if scenario.grid.is_empty() {
            terminal::warn(format_args!(
                "{} has no [[vary]] table, so there is one variant",
                shown(&self.file.path)
            ));
        }
        let variants = self.shard.unwrap_or(Shard::WHOLE).range(scenario.variants());
        if self.html.is_some() && condition.is_none() {
            fits_a_page(variants.end - variants.start)?;
        }
        let [mut csv, mut html] = self.file.outputs([&self.csv, &self.html])?;
        csv.iter_mut()
            .try_for_each(|it| it.write(report::variant_header(&scenario, condition.is_some())))?;
        if !shared.json {
            terminal::print(self.heading(&scenario))?;
        }

        let sweep = sim::Sweep { scenario: &scenario, watched: condition.as_ref() };
        let bar = terminal::progress(Some(variants.end - variants.start), "variants");
        let (mut kept, mut failing, mut page) = (0, 0, Vec::new());
        let mut take = |stretch: Stretch| -> Result<()> {
            bar.inc(stretch.ran);
            if !stretch.printed.is_empty() {
                bar.suspend(|| io::stdout().write_all(stretch.printed.as_bytes()))?;
            }
            csv.iter_mut().try_for_each(|it| it.write(&stretch.csv))?;
            kept += stretch.kept.len() as u64;
            failing += stretch.kept.iter().filter(|it| it.1.failed > 0).count() as u64;
            page.extend(stretch.kept.into_iter().filter(|_| html.is_some()));
            fits_a_page(page.len() as u64)
        };
        // Long enough that threads seldom talk, and short enough that a small grid is shared.
        let length = sim::Sweep::TOGETHER * (5000 / u64::from(scenario.frames())).clamp(1, 16);
        let work = |job: u64| {
            let first = variants.start + job * length;
            self.stretch(sweep, first..variants.end.min(first + length), shared)
        };
        let jobs = 0..(variants.end - variants.start).div_ceil(length);
        let flow = shared.threads().in_order(jobs, work, |it| {
            take(it).map_or_else(ControlFlow::Break, ControlFlow::Continue)
        });
        drop(bar);
        flow.break_value().map_or(Ok(()), Err)?;

        let title = self.file.title(&scenario);
        html.iter_mut().try_for_each(|it| {
            it.write(report::sweep_page(&title, &scenario, self.condition.as_deref(), &page))
        })?;
        [csv, html].into_iter().flatten().try_for_each(OutputFile::finish)?;
        if !shared.json {
            let kept = condition.map(|_| format!(", {} kept", grouped(kept))).unwrap_or_default();
            let (ran, note) = (
                count(variants.end - variants.start, "variant"),
                scenario::note([scenario.reading].into_iter()),
            );
            terminal::print(format_args!(
                "\n{note}{ran}{kept}, {} with a failed expectation",
                grouped(failing)
            ))?;
        }
        Ok(true)
    }

    fn prints_a_table(&self) -> bool {
        self.csv.is_none() && self.html.is_none()
    }

    fn stretch(&self, sweep: sim::Sweep, variants: Range<u64>, shared: &Shared) -> Stretch {
        let summaries = match shared.engine {
            Some(Engine::Spec) => sweep.on_model(variants.clone()),
            Some(Engine::Fast) | None => sweep.on_engine(variants.clone()),
        };
        let mut stretch = Stretch { ran: variants.end - variants.start, ..Stretch::default() };
        stretch.kept = variants
            .zip(summaries)
            .filter(|it| sweep.watched.is_none() || it.1.first_held.is_some())
            .collect();
        let header = self.header(sweep.scenario);
        for (variant, summary) in &stretch.kept {
            if shared.json {
                stretch.printed += &report::variant_json(sweep.scenario, *variant, summary);
            } else if self.prints_a_table() {
                stretch.printed += &line(&header, &cells(sweep.scenario, *variant, summary));
            }
            if self.csv.is_some() {
                stretch.csv.extend(report::variant_row(sweep.scenario, *variant, summary));
            }
        }
        stretch
    }

    fn header(&self, scenario: &Scenario) -> Vec<String> {
        let mut header: Vec<String> =
            scenario.grid.iter().map(|it| format!("{:>10}", excerpt(&it.name))).collect();
        header.extend(
            std::iter::once("failed")
                .chain(self.condition.as_ref().map(|_| "frame"))
                .map(String::from),
        );
        for name in &scenario.names.followers {
            header.extend([
                format!("{}: jumps", excerpt(name)),
                "teleports".to_owned(),
                "max distance".to_owned(),
            ]);
        }
        header
    }

    fn heading(&self, scenario: &Scenario) -> String {
        let (title, header) = (bold(printable(&self.file.title(scenario))), self.header(scenario));
        let table = if self.prints_a_table() { line(&header, &header) } else { String::new() };
        format!(
            "{title}\n{} frames a second (reading: {})\n\n{table}",
            scenario.fps,
            reading_name(scenario.reading)
        )
    }
}

fn cells(scenario: &Scenario, variant: u64, summary: &Summary) -> Vec<String> {
    let mut cells: Vec<String> =
        scenario.steps(variant).map(|(vary, step)| Shown(vary.value(step)).to_string()).collect();
    cells.extend(
        std::iter::once(summary.failed.to_string())
            .chain(summary.first_held.map(|it| it.to_string())),
    );
    for it in &summary.followers {
        cells.extend([
            it.jumps.to_string(),
            it.teleports.to_string(),
            format!("{:.2}", it.max_distance),
        ]);
    }
    cells
}

/// Rows are printed as they come, so the header alone sets the widths.
fn line(header: &[String], cells: &[String]) -> String {
    let padded = header
        .iter()
        .zip(cells)
        .map(|(title, cell)| format!("  {cell:>0$}", title.chars().count()));
    padded.chain(["\n".to_owned()]).collect()
}

fn fits_a_page(variants: u64) -> Result<()> {
    ensure!(
        variants <= MOST_ON_A_PAGE,
        "a page holds at most {} variants; use --where, --shard or --csv",
        grouped(MOST_ON_A_PAGE)
    );
    Ok(())
}
