use std::path::PathBuf;

use anyhow::{Result, ensure};
use followspec::call::ReadingChoice;
use followspec::report::{self, Recording};
use followspec::scenario::{Fps, Scenario};
use followspec::sim::{Caller, Parting, Run, side_by_side};
use followspec::text::{count, listed, printable, reading_flags, reading_name, table};
use serde_json::{Value, json};

use super::Held;
use super::flags::{NamedReading, PortCommand, Shared};
use super::scenario::{self, Calls, ScenarioFile};
use super::terminal::{self, bold, verdict};

/// Run a scenario in several ways, side by side
///
/// Shows a table, and when and why each run first parts from the first. With a command after --,
/// that port runs beside the model.
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  followspec compare flight.toml --fps 30,60,144 --html flight.html
  followspec compare walk.toml --readings documented,observed
  followspec compare flight.toml --fps 144 -- mono Patched.exe")]
pub struct CompareCommand {
    #[command(flatten)]
    file: ScenarioFile,
    /// The frame rates to compare, or the one to use for readings or a port
    #[arg(long, value_name = "A,B,…", value_delimiter = ',')]
    fps: Vec<Fps>,
    /// The readings to compare
    #[arg(long, value_name = "A,B", value_delimiter = ',', ignore_case = true)]
    readings: Vec<NamedReading>,
    /// Write a replay with the runs overlaid
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
    #[command(flatten)]
    port: PortCommand,
}

impl CompareCommand {
    pub fn run(self, shared: &Shared) -> Held {
        let (labels, scenarios): (Vec<String>, Vec<Scenario>) =
            self.ways(shared)?.into_iter().unzip();
        if self.html.is_some() {
            scenario::refuse_a_huge_replay(&scenarios)?;
        }
        let [html] = self.file.outputs([&self.html])?;
        let mut runs = Vec::new();
        for scenario in &scenarios {
            let is_port = !self.port.command.is_empty() && !runs.is_empty();
            let caller = if is_port {
                Caller::Port(Box::new(self.port.start()?))
            } else {
                Caller::Own(shared.implementation())
            };
            runs.push(Run::new(scenario, caller));
        }

        let mut recordings: Vec<_> =
            runs.iter().filter(|_| html.is_some()).map(Recording::new).collect();
        let bar = terminal::progress(
            Some(scenarios.iter().map(|it| u64::from(it.frames())).sum()),
            "frames",
        );
        let partings = side_by_side(&mut runs, &labels, |index, run| {
            recordings.get_mut(index).into_iter().for_each(|it| it.add(run));
            bar.inc(1);
        })?;
        drop(bar);
        if let Some(mut html) = html {
            let finished = recordings
                .into_iter()
                .zip(&runs)
                .zip(&labels)
                .map(|((it, run), label)| it.finish(run, label));
            html.write(report::replay_page(
                &self.file.title(&scenarios[0]),
                &finished.collect::<Vec<_>>(),
                &partings,
            ))?;
            html.finish()?;
        }

        if shared.json {
            let partings = partings
                .iter()
                .map(|it| it.as_ref().map(|it| json!({"seconds": it.seconds, "text": it.text})));
            let runs = Value::from_iter(runs.iter().map(report::run_json));
            terminal::print(json!({"runs": runs, "partings": Value::from_iter(partings)}))?;
        } else {
            terminal::print(self.report(&runs, &labels, &partings))?;
        }
        Ok(runs.iter().all(scenario::held))
    }

    /// Each run's label and scenario.
    fn ways(&self, shared: &Shared) -> Result<Vec<(String, Scenario)>> {
        let ways = [self.fps.len() > 1, !self.readings.is_empty(), !self.port.command.is_empty()];
        ensure!(
            ways.iter().filter(|&&it| it).count() == 1 && self.readings.len() != 1,
            "compare needs two or more runs, from one of --fps A,B and --readings A,B and -- COMMAND"
        );
        ensure!(
            !ways[1] || shared.choice().instead.is_none(),
            "give either --reading or --readings"
        );
        let mut scenario = self.file.load(shared)?;
        scenario.fps = self.fps.first().copied().unwrap_or(scenario.fps);
        Ok(if ways[0] {
            self.fps
                .iter()
                .map(|&fps| (format!("{fps} fps"), Scenario { fps, ..scenario.clone() }))
                .collect()
        } else if ways[1] {
            let under = |&name: &NamedReading| {
                let reading = ReadingChoice::apply(shared.choice(), name.into());
                (reading_name(reading), Scenario { reading, ..scenario.clone() })
            };
            self.readings.iter().map(under).collect()
        } else {
            vec![
                ("model".to_owned(), scenario.clone()),
                ("port".to_owned(), scenario::for_a_port(&scenario)),
            ]
        })
    }

    fn report(&self, runs: &[Run], labels: &[String], partings: &[Option<Parting>]) -> String {
        let mut readings: Vec<_> = runs.iter().map(|it| it.scenario().reading).collect();
        readings.dedup();
        let title = bold(printable(&self.file.title(runs[0].scenario())));
        let mut text = format!(
            "{title}\n(reading: {})\n\n",
            listed(readings.iter().map(|&it| reading_name(it)))
        );

        let mut rows = vec![scenario::COLUMNS.map(String::from).to_vec()];
        rows[0].insert(1, "run".to_owned());
        let tables: Vec<_> = runs.iter().map(scenario::rows).collect();
        for who in 0..tables[0].len() {
            for (table, label) in tables.iter().zip(labels) {
                rows.push(
                    [&table[who][..1], std::slice::from_ref(label), &table[who][1..]].concat(),
                );
            }
        }
        text += &(table(&rows) + "\n");
        for (parting, label) in partings.iter().zip(&labels[1..]) {
            text += &parting
                .as_ref()
                .map_or(format!("{} and {label} never part.\n", labels[0]), |it| it.text.clone());
            text += "\n";
        }
        text += &scenario::note(readings.into_iter().filter(|_| self.readings.is_empty()));
        for (run, label) in runs.iter().zip(labels).filter(|it| !scenario::held(it.0)) {
            text += &format!("{}\n{}", bold(label), scenario::troubles(run, &self.calls(run)));
        }
        let failing = runs.iter().filter(|it| !scenario::held(it)).count();
        text + &verdict(
            failing == 0,
            format!(
                "{}, {failing} with a failed expectation or a broken law",
                count(runs.len() as u64, "run")
            ),
        )
    }

    fn calls(&self, run: &Run) -> Calls<'_> {
        let flags =
            vec![format!("--fps {}", run.scenario().fps), reading_flags(run.scenario().reading)];
        Calls::Rerun(&self.file, flags, (!run.knows_rules()).then(|| self.port.shown()))
    }
}
