//! `find --in` and `verify --in`, which search the plays of a scenario instead of single calls.

use std::ffi::OsString;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use anyhow::{Result, anyhow};
use followspec_check::property::PropertyTallies;
use followspec_common::render::Report;
use followspec_common::saved_failure::SavedFailure;
use followspec_common::verdict::Status;
use followspec_os::interrupt;
use followspec_report::{PlayData, RunConfig};
use followspec_scenario::{Act, Fps, ScenarioEditor, Time};
use followspec_sim::play::{
    self, FailingPlay, FindPlayReport, PortFailure, Progress, SearchGoal, SearchSummary,
    SearchedPort, Trial, VerifyPlaysReport, Windows,
};

use crate::args::{Engine, GlobalArgs, ScenarioFile, parse_condition, parsers};
use crate::files::{InputPath, OutputFile, OutputPath, quote_path};
use crate::port_pool::ProcessPool;
use crate::progress::Budget;
use crate::simulate::{ExecutorArgs, FinishedRuns, port_failure, simulate};
use crate::terminal::PALETTE;

const DEFAULT_TIME: Duration = Duration::from_secs(15);
/// Shrinking and the windows each get as much time again as the search, and at least this much.
const MIN_SHRINK_TIME: Duration = Duration::from_secs(3);
/// How long a replay continues after the frame of interest. The scenario itself may last an hour.
const REPLAY_TAIL: Time = Time::from_milliseconds(10_000);

#[derive(clap::Args)]
#[command(next_help_heading = "Among plays")]
pub struct PlaySearchArgs {
    /// Generate plays in this scenario, instead of single calls
    #[arg(long = "in", value_name = "SCENARIO")]
    scenario: Option<InputPath>,
    /// Try this many plays, with the same result on every machine [default: as many as 15 s allow]
    #[arg(long, value_name = "N", requires = "scenario", conflicts_with = "seconds", value_parser = parsers::parse_count)]
    plays: Option<u64>,
    /// Give a key of the scenario another value, as in leader.speed=13 (repeatable)
    #[arg(long, value_name = "KEY=VALUE", requires = "scenario", allow_hyphen_values = true)]
    set: Vec<String>,
    /// Frames a second, instead of the scenario's own
    #[arg(long, value_name = "N", requires = "scenario")]
    fps: Option<Fps>,
    /// Write a replay of the play that is found, or comes nearest: one page that works offline
    #[arg(long, value_name = "FILE", requires = "scenario")]
    html: Option<OutputPath>,
}

/// A play search: its own arguments, and those that it shares with the call search.
pub struct PlaySearchCommand<'a> {
    path: &'a InputPath,
    args: &'a PlaySearchArgs,
    seconds: Option<Duration>,
    save: &'a Option<OutputPath>,
    executor: &'a ExecutorArgs,
    global: &'a GlobalArgs,
}

impl PlaySearchArgs {
    /// Returns `None` unless `--in` was given.
    pub fn command<'a>(
        &'a self,
        seconds: Option<Duration>,
        save: &'a Option<OutputPath>,
        executor: &'a ExecutorArgs,
        global: &'a GlobalArgs,
    ) -> Option<PlaySearchCommand<'a>> {
        Some(PlaySearchCommand {
            path: self.scenario.as_ref()?,
            args: self,
            seconds,
            save,
            executor,
            global,
        })
    }
}

impl PlaySearchCommand<'_> {
    pub fn find(&self, text: &str) -> Result<Status> {
        let mut file = ScenarioFile::new(self.path.clone(), &self.args.set);
        let scenario = file.load(self.args.fps, self.global)?;
        let condition = parse_condition("the condition", text, &scenario)?;
        let (save, html) = (OutputFile::create(self.save)?, OutputFile::create(&self.args.html)?);

        let pool = ProcessPool::start(&self.executor.port)?;
        let port = pool.as_ref().map(|pool| SearchedPort::new(self.executor.pooled(pool)));
        let goal = SearchGoal { port: port.as_ref(), ..SearchGoal::find(&scenario, &condition) };
        let editor = file.editor(&scenario, self.global);

        let (search, best) = self.search(&file, &goal);
        let save = self.check_port(&goal, &editor, save)?;
        let pooled = port.as_ref().map(|port| port.port);
        let mut report = FindPlayReport::confirm(search, best, editor.clone(), &condition, pooled)
            .map_err(|cause| anyhow!(cause))?;
        if report.best.succeeded() {
            report.windows = self.measure_windows(&goal, &report.acts);
        }
        let save = self.check_port(&goal, &editor, save)?;
        pool.as_ref().map(ProcessPool::finish).transpose()?;
        if let Some(save) = save.filter(|_| report.best.succeeded()) {
            save.write_and_finish(&report.scenario)?;
        }
        report.advice = match self.save {
            Some(path) => {
                let port = report.search.port.as_ref().map(|port| format!(" -- {port}"));
                format!(
                    "To play it again: followspec run {}{}\n",
                    quote_path(path),
                    port.unwrap_or_default()
                )
            }
            None => "To keep it, add --save FILE. To watch it, add --html FILE.\n".to_owned(),
        };
        if html.is_some() {
            let name = self.save.as_deref().unwrap_or(self.path).into();
            let play = PlayFile { name, text: &report.scenario, frame: report.best.nearest.frame };
            self.replay(play, PropertyTallies::default(), html, |mut finished| {
                finished.play = Some(PlayData::found(&report, &condition));
                finished.write_page(
                    &report.verdict_with_policy(self.global.policy(&self.executor.allow)),
                )
            })?;
        }
        self.global.print_report(&report, &self.executor.allow)
    }

    pub fn verify(&self, properties: PropertyTallies) -> Result<Status> {
        let (global, allowed) = (self.global, &self.executor.allow);
        let mut file = ScenarioFile::new(self.path.clone(), &self.args.set);
        let scenario = file.load(self.args.fps, global)?;
        let (save, html) = (OutputFile::create(self.save)?, OutputFile::create(&self.args.html)?);

        let pool = ProcessPool::start(&self.executor.port)?;
        let port = pool.as_ref().map(|pool| SearchedPort::new(self.executor.pooled(pool)));
        let goal =
            SearchGoal { port: port.as_ref(), ..SearchGoal::falsify(&scenario, &properties) };
        let editor = file.editor(&scenario, global);

        let (search, trial) = self.search(&file, &goal);
        let save = self.check_port(&goal, &editor, save)?;
        pool.as_ref().map(ProcessPool::finish).transpose()?;
        let mut report = VerifyPlaysReport { search, failure: None };
        if trial.succeeded() || html.is_some() {
            let text = play::failing_scenario_text(editor, &trial);
            let saved = trial
                .succeeded()
                .then(|| global.file_guard.save_failure(text.clone(), save, global.seed, "toml"));
            let name = saved.as_ref().and_then(SavedFailure::file).unwrap_or("PLAY.toml").into();
            let play = PlayFile { name, text: &text, frame: trial.nearest.frame };
            self.replay(play, properties.clone(), html, |mut finished| {
                let run = &mut finished.report.runs[0];
                // What a single play leaves unjudged says nothing about the search as a whole.
                run.result.unjudged.fill(None);
                let (failure_text, checks) = (run.problems_text(PALETTE), run.checks());
                report.failure =
                    saved.map(|saved| FailingPlay { trial, failure_text, checks, saved });
                finished.write_page(&report.verdict_with_policy(global.policy(allowed)))
            })?;
        }
        global.print_report(&report, allowed)
    }

    /// If the port has failed, saves the play that did it and fails too. Otherwise hands `save` back.
    fn check_port(
        &self,
        goal: &SearchGoal,
        editor: &ScenarioEditor,
        save: Option<OutputFile>,
    ) -> Result<Option<OutputFile>> {
        let Some(PortFailure { error, acts }) = goal.port.and_then(|port| port.failure.get())
        else {
            return Ok(save);
        };
        let mut editor = editor.clone();
        editor.add_acts(acts);
        Err(port_failure(error, "play", editor.to_toml(), save, self.global))
    }

    /// `None` if the search is limited by its number of plays.
    fn time_limit(&self) -> Option<Duration> {
        if self.args.plays.is_some() { None } else { self.seconds.or(Some(DEFAULT_TIME)) }
    }

    fn measure_windows(&self, goal: &SearchGoal, acts: &[Act]) -> Windows {
        let deadline = self.time_limit().map(|time| Instant::now() + time.max(MIN_SHRINK_TIME));
        let is_cancelled = || {
            interrupt::is_stop_requested()
                || deadline.is_some_and(|deadline| Instant::now() >= deadline)
        };
        let goal = SearchGoal { is_cancelled: &is_cancelled, ..goal.clone() };
        Windows::measure(&goal, acts, &self.global.threads(), &|| !goal.must_stop())
    }

    /// Returns the shrunk play that met the goal, or else the one that came nearest.
    fn search<'a>(&self, file: &ScenarioFile, goal: &SearchGoal<'a>) -> (SearchSummary<'a>, Trial) {
        let (scenario, seed, threads) = (goal.scenario, self.global.seed, self.global.threads());
        interrupt::enable_graceful_stop();
        file.warn(scenario.run_timing_warnings());
        let time = self.time_limit();
        let (start, is_shrinking) = (Instant::now(), AtomicBool::new(false));
        let is_cancelled = || {
            let is_over = |time: Duration| {
                let is_shrinking = is_shrinking.load(Ordering::Relaxed);
                let extra = if is_shrinking { time.max(MIN_SHRINK_TIME) } else { Duration::ZERO };
                start.elapsed() >= time + extra
            };
            interrupt::is_stop_requested() || time.is_some_and(is_over)
        };
        // `verify` checks the engine against the model, so it ignores `--engine`.
        let on_engine = goal.audit_properties.is_some() || self.global.engine != Some(Engine::Spec);
        let goal = SearchGoal { on_engine, is_cancelled: &is_cancelled, ..goal.clone() };

        let budget = Budget::start(self.args.plays.unwrap_or_default(), time, None);
        let on_progress = |progress: &Progress| {
            is_shrinking.store(progress.found().is_some(), Ordering::Relaxed);
            budget.bar.set_message(progress.status_text());
            budget.update(progress.plays, false)
        };
        let may_shrink = || !is_cancelled();
        let plays = budget.cases.end;
        let (progress, best) =
            play::search_and_shrink(&goal, seed, plays, &threads, on_progress, &may_shrink);
        let title = file.origin().title(scenario);
        let was_interrupted = interrupt::is_stop_requested();
        let port = self.executor.port.command_line();
        (SearchSummary { title, scenario, seed, port, progress, was_interrupted }, best)
    }

    /// Runs the play as `run` would, up to [`REPLAY_TAIL`] after its frame, and passes the result
    /// to `finish`.
    fn replay(
        &self,
        play_file: PlayFile,
        properties: PropertyTallies,
        html: Option<OutputFile>,
        finish: impl FnOnce(FinishedRuns) -> Result<()>,
    ) -> Result<()> {
        let mut file = ScenarioFile::new(play_file.name.into(), &[]);
        let scenario = file.parse(play_file.text.to_owned(), self.global)?;
        let last_frame = play_file.frame + scenario.fps.frames_in(REPLAY_TAIL);
        let mut configs = [RunConfig::new(scenario, None, None)];
        configs[0].port = self.executor.port.command_line();
        let start = |config| {
            Ok(self.executor.start_run(config, properties.clone(), self.global)?.until(last_frame))
        };
        finish(simulate(&file, &configs, start, html, |_| Ok(()))?)
    }
}

/// A play, written out as a scenario file.
struct PlayFile<'a> {
    /// The file name to use in suggested commands.
    name: OsString,
    text: &'a str,
    /// The frame on which it met the goal, or came nearest.
    frame: u32,
}
