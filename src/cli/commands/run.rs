//! `followspec run`: simulates one scenario, or a suite of them.

use std::time::Instant;

use anyhow::{Result, ensure};
use followspec_check::property::PropertyTallies;
use followspec_common::render::Report;
use followspec_common::verdict::{Policy, Status};
use followspec_report::{
    RunConfig, RunReport, SuiteEntry, SuiteReport, frame_csv_header, frame_csv_rows,
    frame_trace_records,
};
use followspec_scenario::{Fps, Scenario, Slot};

use crate::args::{GlobalArgs, PropertyArgs, ScenarioFile};
use crate::files::{
    InputPath, OutputFile, OutputPath, display_path, ensure_not_an_input, quote_path,
};
use crate::simulate::{ExecutorArgs, simulate};
use crate::suite::{find_members, run_members};
use crate::terminal::{self, PALETTE};

/// Simulate scenarios, and check their expectations
///
/// The laws are held on every call. With a command after --, that port makes the calls. Several files, or
/// a folder, are run as a suite, with a line for each scenario and the worst of their exit statuses.
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  followspec run ledge.toml --html ledge.html
  followspec run flight.toml --fps 144 --trace flight.jsonl
  followspec run ledge.toml --set leader.speed=13
  followspec run flight.toml -- mono Port.exe
  followspec run scenarios --junit report.xml -- mono Patched.exe")]
pub struct RunCommand {
    #[command(flatten)]
    file: ScenarioFile,
    /// More scenarios. Any of these, and the first, may be a folder, for every *.toml below it
    #[arg(value_name = "MORE")]
    more: Vec<InputPath>,
    /// Frames a second, instead of the scenario's own
    #[arg(long, value_name = "N")]
    fps: Option<Fps>,
    /// Write every call as a record, for `explain` and `check`
    #[arg(long, value_name = "FILE")]
    trace: Option<OutputPath>,
    /// Write a row for each follower and frame
    #[arg(long, value_name = "FILE")]
    csv: Option<OutputPath>,
    /// Write a replay: one page that works offline
    #[arg(long, value_name = "FILE")]
    html: Option<OutputPath>,
    /// Write JUnit XML for a CI server, with a test case for each scenario
    #[arg(long, value_name = "FILE")]
    junit: Option<OutputPath>,
    /// Also print how often each law applied
    #[arg(long, short)]
    verbose: bool,
    #[command(flatten)]
    properties: PropertyArgs,
    #[command(flatten)]
    executor: ExecutorArgs,
}

impl RunCommand {
    pub fn run(self, global: &GlobalArgs) -> Result<Status> {
        let properties = self.properties.tallies()?;
        let junit = OutputFile::create(&self.junit)?;
        if !self.more.is_empty() || self.file.path.is_dir() {
            return self.run_suite(properties, junit, global);
        }
        let (name, start) = (display_path(&self.file.path), Instant::now());
        let result = self.run_file(&self.file.path, &properties, global, |report| {
            let status = global.print_report(report, &self.executor.allow)?;
            Ok((status, SuiteEntry::from_run(name.clone(), report, self.policy(global))))
        });
        let (status, mut entry) = match result {
            Ok((status, entry)) => (Ok(status), entry),
            Err(error) => {
                let entry = SuiteEntry::from_error(name, format!("{error:#}"));
                (Err(error), entry)
            }
        };
        if let Some(junit) = junit {
            entry.seconds = start.elapsed().as_secs_f64();
            let mut report = SuiteReport::new(PropertyTallies::default());
            report.add(entry);
            junit.write_and_finish(report.to_junit(self.policy(global)))?;
        }
        status
    }

    fn run_suite(
        &self,
        properties: PropertyTallies,
        junit: Option<OutputFile>,
        global: &GlobalArgs,
    ) -> Result<Status> {
        for (flag, output) in [("trace", &self.trace), ("csv", &self.csv), ("html", &self.html)] {
            ensure!(
                output.is_none(),
                "--{flag} is for one scenario, and not for several or a folder"
            );
        }
        let members = find_members(
            [&self.file.path].into_iter().chain(&self.more),
            &self.properties.properties,
        );
        if let Some(output) = &self.junit {
            ensure_not_an_input(
                output,
                &Vec::from_iter(members.iter().map(|member| &*member.path)),
            )?;
        }
        let partial = properties.partial();
        let mut report = SuiteReport::new(properties);
        run_members(&members, &mut report, global, |path| {
            self.run_file(path, &partial, global, |run| {
                Ok(SuiteEntry::from_run(display_path(path), run, self.policy(global)))
            })
        })?;
        let verdict = report.verdict(self.policy(global));
        if let Some(junit) = junit {
            junit.write_and_finish(report.to_junit(verdict.policy))?;
        }
        global.print_streamed_verdict(&(report.failures_text(PALETTE) + "\n"), &verdict)
    }

    fn policy(&self, global: &GlobalArgs) -> Policy {
        global.policy(&self.executor.allow)
    }

    /// Runs one scenario, writes the outputs that were asked for, and passes its report to `finish`.
    fn run_file<T>(
        &self,
        path: &InputPath,
        properties: &PropertyTallies,
        global: &GlobalArgs,
        finish: impl FnOnce(&RunReport) -> Result<T>,
    ) -> Result<T> {
        let mut file = self.file.with_path(path.clone());
        let configs = [self.run_config(file.load(self.fps, global)?, global)];
        if configs[0].port.is_none()
            && file.changed_keys.iter().any(|key| matches!(key.slot, Slot::Port(_)))
        {
            terminal::warn(
                "--set has a key of [port], but no port is given after --, and the model ignores it",
            );
        }
        let mut trace = OutputFile::create(&self.trace)?;
        let mut csv = OutputFile::create(&self.csv)?;
        let html = OutputFile::create(&self.html)?;
        if let Some(csv) = &mut csv {
            csv.write(frame_csv_header())?;
        }
        let start_run = |config| self.executor.start_run(config, properties.clone(), global);
        let mut finished = simulate(&file, &configs, start_run, html, |run| {
            if let Some(trace) = &mut trace {
                trace.write(frame_trace_records(run))?;
            }
            if let Some(csv) = &mut csv {
                csv.write(frame_csv_rows(run))?;
            }
            Ok(())
        })?;
        for output in [trace, csv].into_iter().flatten() {
            output.finish()?;
        }
        finished.write_page(&finished.report.runs[0].verdict_with_policy(self.policy(global)))?;
        finished.report.runs[0].is_verbose = self.verbose;
        finish(&finished.report.runs[0])
    }

    fn run_config(&self, scenario: Scenario, global: &GlobalArgs) -> RunConfig {
        let reading = global.reading_from_flags(&scenario);
        let mut config = RunConfig::new(scenario, self.fps, reading);
        config.trace = self.trace.as_deref().map(quote_path);
        config.port = self.executor.port.command_line();
        if let Some(port) = &config.port {
            config.label = port.clone();
        }
        config
    }
}
