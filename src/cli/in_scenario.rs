//! `find --in` and `verify --in`, which search among the plays of a scenario.

use std::ffi::OsString;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use anyhow::{Result, anyhow};
use followspec_check::conformance::Allowance;
use followspec_check::property::PropertyTallies;
use followspec_common::render::Report;
use followspec_common::saved::SavedFailure;
use followspec_common::verdict::Status;
use followspec_report::RunConfig;
use followspec_scenario::Time;
use followspec_sim::play::{
    self, FailingPlay, FindPlayReport, Progress, SearchGoal, SearchSummary, Trial,
    VerifyPlaysReport,
};

use super::budget::Budget;
use super::files::{InputPath, OutputFile, OutputPath, quote_path};
use super::flags::{self, Engine, GlobalArgs};
use super::play::{ExecutorArgs, FinishedRuns, simulate};
use super::scenario::{ScenarioFile, parse_condition};
use super::terminal::{self, PALETTE};
use followspec_os::interrupt;

const DEFAULT_TIME: Duration = Duration::from_secs(15);
/// Shrinking gets as long again as the search was given, and at least this.
const MIN_SHRINK_TIME: Duration = Duration::from_secs(3);
/// How long a replay goes on after the frame that matters. The rest of a scenario may be an hour.
const REPLAY_TAIL: Time = Time::from_milliseconds(10_000);

#[derive(clap::Args)]
#[command(next_help_heading = "Among plays")]
pub struct PlaySearchArgs {
    /// Generate plays in this scenario, instead of single calls
    #[arg(long = "in", value_name = "SCENARIO")]
    scenario: Option<InputPath>,
    /// Try this many plays, with the same result on every machine [default: as many as 15 s allow]
    #[arg(long, value_name = "N", requires = "scenario", conflicts_with = "seconds", value_parser = flags::parse_count)]
    plays: Option<u64>,
    /// Give a key of the scenario another value, as in leader.speed=13 (repeatable)
    #[arg(long, value_name = "KEY=VALUE", requires = "scenario", allow_hyphen_values = true)]
    set: Vec<String>,
    /// Write a replay of the play that is found, or comes nearest: one page that works offline
    #[arg(long, value_name = "FILE", requires = "scenario")]
    html: Option<OutputPath>,
}

/// One search, with the flags that it shares with a search among calls.
pub struct PlaySearchCommand<'a> {
    path: &'a InputPath,
    args: &'a PlaySearchArgs,
    seconds: Option<Duration>,
    save: &'a Option<OutputPath>,
    global: &'a GlobalArgs,
}

impl PlaySearchArgs {
    /// There is one if `--in` is given.
    pub fn command<'a>(
        &'a self,
        seconds: Option<Duration>,
        save: &'a Option<OutputPath>,
        shared: &'a GlobalArgs,
    ) -> Option<PlaySearchCommand<'a>> {
        Some(PlaySearchCommand {
            path: self.scenario.as_ref()?,
            args: self,
            seconds,
            save,
            global: shared,
        })
    }
}

impl PlaySearchCommand<'_> {
    pub fn find(&self, text: &str) -> Result<Status> {
        let mut file = ScenarioFile::new(self.path.clone(), &self.args.set);
        let scenario = file.load(self.global)?;
        let condition =
            scenario.require_guests_present(parse_condition("the condition", text, &scenario)?);
        let (save, html) = (OutputFile::create(self.save)?, OutputFile::create(&self.args.html)?);

        let (search, best) = self.search(&file, SearchGoal::find(&scenario, &condition));
        let draft = file.builder(&scenario, self.global);
        let mut report = FindPlayReport::confirm(search, best, draft, &condition)
            .map_err(|cause| anyhow!(cause))?;
        if let Some(save) = save.filter(|_| report.best.succeeded()) {
            save.write_and_finish(&report.scenario)?;
        }
        report.advice = match self.save {
            Some(path) => format!("To play it again: followspec run {}\n", quote_path(path)),
            None => "To keep it, add --save FILE. To watch it, add --html FILE.\n".to_owned(),
        };
        if html.is_some() {
            let name = self.save.as_deref().unwrap_or(self.path).into();
            let play = PlayFile { name, text: &report.scenario, frame: report.best.nearest.frame };
            self.replay(play, PropertyTallies::default(), html, |mut played| {
                played.write_page(&report.verdict_with_policy(self.global.policy(&[])))
            })?;
        }
        terminal::print_report(&report, self.global.policy(&[]), self.global.json)
    }

    pub fn verify(&self, properties: PropertyTallies, allowed: &[Allowance]) -> Result<Status> {
        let shared = self.global;
        let mut file = ScenarioFile::new(self.path.clone(), &self.args.set);
        let scenario = file.load(shared)?;
        let (save, html) = (OutputFile::create(self.save)?, OutputFile::create(&self.args.html)?);

        let (search, trial) = self.search(&file, SearchGoal::falsify(&scenario, &properties));
        let mut report = VerifyPlaysReport { search, failure: None };
        if trial.succeeded() || html.is_some() {
            let text = play::failing_scenario_text(file.builder(&scenario, shared), &trial);
            let saved = trial
                .succeeded()
                .then(|| shared.files.save_failure(text.clone(), save, shared.seed, "toml"));
            let name = saved.as_ref().and_then(SavedFailure::file).unwrap_or("PLAY.toml").into();
            let play = PlayFile { name, text: &text, frame: trial.nearest.frame };
            self.replay(play, properties.clone(), html, |mut played| {
                let run = &mut played.report.runs[0];
                // What one play leaves unjudged says nothing of the search.
                run.findings.unjudged.fill(None);
                let (troubles, checks) = (run.problems_text(PALETTE), run.checks());
                report.failure =
                    saved.map(|saved| FailingPlay { trial, failure_text: troubles, checks, saved });
                played.write_page(&report.verdict_with_policy(shared.policy(allowed)))
            })?;
        }
        terminal::print_report(&report, shared.policy(allowed), shared.json)
    }

    /// Returns the play that succeeded, shrunk, or else the one that came nearest.
    fn search<'a>(&self, file: &ScenarioFile, quest: SearchGoal<'a>) -> (SearchSummary<'a>, Trial) {
        let (scenario, seed, threads) = (quest.scenario, self.global.seed, self.global.threads());
        interrupt::enable_graceful_stop();
        file.warn(scenario.run_timing_warnings());
        let time =
            if self.args.plays.is_some() { None } else { self.seconds.or(Some(DEFAULT_TIME)) };
        let (start, is_shrinking) = (Instant::now(), AtomicBool::new(false));
        let is_cancelled = || {
            let is_over = |time: Duration| {
                let is_shrinking = is_shrinking.load(Ordering::Relaxed);
                let more = if is_shrinking { time.max(MIN_SHRINK_TIME) } else { Duration::ZERO };
                start.elapsed() >= time + more
            };
            interrupt::is_stop_requested() || time.is_some_and(is_over)
        };
        // An audit is of the engine, whatever the flag says.
        let on_engine =
            quest.audit_properties.is_some() || self.global.engine != Some(Engine::Spec);
        let quest = SearchGoal { on_engine, is_cancelled: &is_cancelled, ..quest };

        let budget = Budget::start(self.args.plays.unwrap_or_default(), time, None);
        let watch = |progress: &Progress| {
            is_shrinking.store(progress.found().is_some(), Ordering::Relaxed);
            budget.set_message(progress.status_text());
            budget.update(progress.plays, false)
        };
        let (progress, best) =
            play::search_and_shrink(&quest, seed, budget.cases.end, &threads, watch, &|| {
                !is_cancelled()
            });
        let (title, was_interrupted) =
            (file.origin().title(scenario), interrupt::is_stop_requested());
        (SearchSummary { title, scenario, seed, progress, was_interrupted }, best)
    }

    /// Runs the play as `run` would, until a while after its frame, and hands the result to `finish`.
    fn replay(
        &self,
        written: PlayFile,
        properties: PropertyTallies,
        html: Option<OutputFile>,
        finish: impl FnOnce(FinishedRuns) -> Result<()>,
    ) -> Result<()> {
        let mut file = ScenarioFile::new(written.name.into(), &[]);
        let scenario = file.parse(written.text.to_owned(), self.global)?;
        let last_frame = written.frame + scenario.fps.frames_in(REPLAY_TAIL);
        let ways = [RunConfig::new(scenario, None, None)];
        let start = |way| {
            Ok(ExecutorArgs::default()
                .start_run(way, properties.clone(), self.global)?
                .until(last_frame))
        };
        finish(simulate(&file, &ways, start, html, |_| Ok(()))?)
    }
}

/// A play as the text of a scenario.
struct PlayFile<'a> {
    /// Of its file, for suggested commands.
    name: OsString,
    text: &'a str,
    /// On which it succeeded, or came nearest.
    frame: u32,
}
