use std::path::PathBuf;

use followspec::record::Writer;
use followspec::report::{self, Recording};
use followspec::scenario::Fps;
use followspec::sim::{self, Caller};
use followspec::text::{count, printable, reading_flags, reading_name, table};

use super::Held;
use super::files::OutputFile;
use super::flags::{PortCommand, Shared};
use super::scenario::{self, Calls, ScenarioFile};
use super::terminal::{self, bold, verdict};

/// Simulate a scenario, and check its expectations
///
/// The laws are held on every call. With a command after --, that port makes the calls.
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  followspec run ledge.toml --html ledge.html
  followspec run flight.toml --fps 144 --trace flight.jsonl
  followspec run flight.toml -- mono Port.exe")]
pub struct RunCommand {
    #[command(flatten)]
    file: ScenarioFile,
    /// Frames a second, instead of the scenario's own
    #[arg(long, value_name = "N")]
    fps: Option<Fps>,
    /// Write every call as a record, for `explain` and `check`
    #[arg(long, value_name = "FILE")]
    trace: Option<PathBuf>,
    /// Write a row for each follower and frame
    #[arg(long, value_name = "FILE")]
    csv: Option<PathBuf>,
    /// Write a replay: one page that works offline
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
    #[command(flatten)]
    port: PortCommand,
}

impl RunCommand {
    pub fn run(self, shared: &Shared) -> Held {
        let mut scenario = self.file.load(shared)?;
        scenario.fps = self.fps.unwrap_or(scenario.fps);
        if self.html.is_some() {
            scenario::refuse_a_huge_replay(std::slice::from_ref(&scenario))?;
        }
        let [mut trace, mut csv, mut html] =
            self.file.outputs([&self.trace, &self.csv, &self.html])?;
        let caller = if self.port.command.is_empty() {
            Caller::Own(shared.implementation())
        } else {
            scenario = scenario::for_a_port(&scenario);
            Caller::Port(Box::new(self.port.start()?))
        };

        let mut run = sim::Run::new(&scenario, caller);
        let mut recording = html.is_some().then(|| Recording::new(&run));
        csv.iter_mut().try_for_each(|it| it.write(report::frame_header()))?;
        let bar = terminal::progress(Some(scenario.frames().into()), "frames");
        while run.advance()? {
            trace.iter_mut().try_for_each(|it| it.write(records(&run)))?;
            csv.iter_mut().try_for_each(|it| it.write(report::frame_rows(&run)))?;
            recording.iter_mut().for_each(|it| it.add(&run));
            bar.inc(1);
        }
        drop(bar);
        if let Some((html, recording)) = html.as_mut().zip(recording) {
            let label =
                if run.knows_rules() { reading_name(scenario.reading) } else { self.port.shown() };
            html.write(report::replay_page(
                &self.file.title(&scenario),
                &[recording.finish(&run, &label)],
                &[],
            ))?;
        }
        [trace, csv, html].into_iter().flatten().try_for_each(OutputFile::finish)?;

        terminal::print(if shared.json {
            report::run_json(&run).to_string()
        } else {
            self.report(&run, shared)
        })?;
        Ok(scenario::held(&run))
    }

    fn report(&self, run: &sim::Run, shared: &Shared) -> String {
        let scenario = run.scenario();
        let port = if run.knows_rules() {
            String::new()
        } else {
            format!("; calls made by {}", self.port.shown())
        };
        let mut text = format!(
            "{}\n{} at {} a second (reading: {}{port})\n\n",
            bold(printable(&self.file.title(scenario))),
            count(run.frame().into(), "frame"),
            scenario.fps,
            reading_name(scenario.reading),
        );
        let header = scenario::COLUMNS.map(String::from).to_vec();
        text += &(table(&[vec![header], scenario::rows(run)].concat()) + "\n");
        text += &scenario::note([scenario.reading].into_iter());
        text += &scenario::troubles(run, &self.calls(run, shared));
        let expectations = count(scenario.expectations.len() as u64, "expectation");
        let laws = count(run.violations().0, "violation");
        text + &verdict(
            scenario::held(run),
            format!("{expectations}, {} failed, {laws} of a law", run.failures().len()),
        )
    }

    fn calls(&self, run: &sim::Run, shared: &Shared) -> Calls<'_> {
        if let Some(trace) = &self.trace {
            return Calls::InTrace(trace);
        }
        let fps = self.fps.map(|fps| format!("--fps {fps}"));
        let reading =
            (shared.choice() != Default::default()).then(|| reading_flags(run.scenario().reading));
        let port = (!run.knows_rules()).then(|| self.port.shown());
        Calls::Rerun(&self.file, fps.into_iter().chain(reading).collect(), port)
    }
}

fn records(run: &sim::Run) -> String {
    let record = |call: &sim::Made| {
        let name = Some(run.scenario().names.followers[call.who].as_str());
        Writer { name, ..Writer::default() }.record(&call.case, &call.outcome) + "\n"
    };
    run.calls().iter().map(record).collect()
}
