//! `find --in` and `verify --in`, which search among the plays of a scenario.

use std::ffi::OsString;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use anyhow::{Result, anyhow};
use followspec_check::conformance::Allowance;
use followspec_check::property::PropertyLedger;
use followspec_common::render::Report;
use followspec_common::saved::SavedFailure;
use followspec_common::verdict::Status;
use followspec_report::Way;
use followspec_scenario::Time;
use followspec_sim::play::{
    self, FailingPlay, FindPlayReport, Progress, Quest, Searched, Trial, VerifyPlaysReport,
};

use super::budget::Budget;
use super::files::{InputPath, OutputFile, OutputPath, quoted};
use super::flags::{self, Engine, Shared};
use super::play::{Callers, Played, play};
use super::scenario::{ScenarioFile, condition};
use super::terminal::{self, PALETTE};
use followspec_os::interrupt;

const DEFAULT_TIME: Duration = Duration::from_secs(15);
/// Shrinking gets as long again as the search was given, and at least this.
const LEAST_TIME_TO_SHRINK: Duration = Duration::from_secs(3);
/// How long a replay goes on after the frame that matters. The rest of a scenario may be an hour.
const AFTERMATH: Time = Time::from_milliseconds(10_000);

#[derive(clap::Args)]
#[command(next_help_heading = "Among plays")]
pub struct InScenario {
    /// Generate plays in this scenario, instead of single calls
    #[arg(long = "in", value_name = "SCENARIO")]
    scenario: Option<InputPath>,
    /// Try this many plays, with the same result on every machine [default: as many as 15 s allow]
    #[arg(long, value_name = "N", requires = "scenario", conflicts_with = "seconds", value_parser = flags::cases)]
    plays: Option<u64>,
    /// Give a key of the scenario another value, as in leader.speed=13 (repeatable)
    #[arg(long, value_name = "KEY=VALUE", requires = "scenario", allow_hyphen_values = true)]
    set: Vec<String>,
    /// Write a replay of the play that is found, or comes nearest: one page that works offline
    #[arg(long, value_name = "FILE", requires = "scenario")]
    html: Option<OutputPath>,
}

/// One search, with the flags that it shares with a search among calls.
pub struct Hunt<'a> {
    path: &'a InputPath,
    flags: &'a InScenario,
    seconds: Option<Duration>,
    save: &'a Option<OutputPath>,
    shared: &'a Shared,
}

impl InScenario {
    /// There is one if `--in` is given.
    pub fn hunt<'a>(
        &'a self,
        seconds: Option<Duration>,
        save: &'a Option<OutputPath>,
        shared: &'a Shared,
    ) -> Option<Hunt<'a>> {
        Some(Hunt { path: self.scenario.as_ref()?, flags: self, seconds, save, shared })
    }
}

impl Hunt<'_> {
    pub fn find(&self, text: &str) -> Result<Status> {
        let mut file = ScenarioFile::new(self.path.clone(), &self.flags.set);
        let scenario = file.load(self.shared)?;
        let condition = scenario.while_present(condition("the condition", text, &scenario)?);
        let (save, html) = (OutputFile::create(self.save)?, OutputFile::create(&self.flags.html)?);

        let (search, best) = self.search(&file, Quest::to_find(&scenario, &condition));
        let draft = file.draft(&scenario, self.shared);
        let mut report = FindPlayReport::confirmed(search, best, draft, &condition)
            .map_err(|cause| anyhow!(cause))?;
        if let Some(save) = save.filter(|_| report.best.succeeded()) {
            save.fill(&report.scenario)?;
        }
        report.advice = match self.save {
            Some(path) => format!("To play it again: followspec run {}\n", quoted(path)),
            None => "To keep it, add --save FILE. To watch it, add --html FILE.\n".to_owned(),
        };
        if html.is_some() {
            let name = self.save.as_deref().unwrap_or(self.path).into();
            let play =
                WrittenPlay { name, text: &report.scenario, frame: report.best.nearest.frame };
            self.replay(play, PropertyLedger::default(), html, |mut played| {
                played.write_page(&report.verdict_under(self.shared.policy(&[])))
            })?;
        }
        terminal::show(&report, self.shared.policy(&[]), self.shared.json)
    }

    pub fn verify(&self, properties: PropertyLedger, allowed: &[Allowance]) -> Result<Status> {
        let shared = self.shared;
        let mut file = ScenarioFile::new(self.path.clone(), &self.flags.set);
        let scenario = file.load(shared)?;
        let (save, html) = (OutputFile::create(self.save)?, OutputFile::create(&self.flags.html)?);

        let (search, trial) = self.search(&file, Quest::to_break(&scenario, &properties));
        let mut report = VerifyPlaysReport { search, failure: None };
        if trial.succeeded() || html.is_some() {
            let text = play::breaking(file.draft(&scenario, shared), &trial);
            let saved = trial
                .succeeded()
                .then(|| shared.files.save_failure(text.clone(), save, shared.seed, "toml"));
            let name = saved.as_ref().and_then(SavedFailure::file).unwrap_or("PLAY.toml").into();
            let play = WrittenPlay { name, text: &text, frame: trial.nearest.frame };
            self.replay(play, properties.clone(), html, |mut played| {
                let run = &mut played.report.runs[0];
                // What one play leaves unjudged says nothing of the search.
                run.findings.unjudged.fill(None);
                let (troubles, checks) = (run.troubles(PALETTE), run.checks());
                report.failure = saved.map(|saved| FailingPlay { trial, troubles, checks, saved });
                played.write_page(&report.verdict_under(shared.policy(allowed)))
            })?;
        }
        terminal::show(&report, shared.policy(allowed), shared.json)
    }

    /// Returns the play that succeeded, shrunk, or else the one that came nearest.
    fn search<'a>(&self, file: &ScenarioFile, quest: Quest<'a>) -> (Searched<'a>, Trial) {
        let (scenario, seed, threads) = (quest.scenario, self.shared.seed, self.shared.threads());
        interrupt::only_ask_to_stop();
        file.warn(scenario.too_late_for_a_run());
        let time =
            if self.flags.plays.is_some() { None } else { self.seconds.or(Some(DEFAULT_TIME)) };
        let (start, is_shrinking) = (Instant::now(), AtomicBool::new(false));
        let is_cancelled = || {
            let is_over = |time: Duration| {
                let is_shrinking = is_shrinking.load(Ordering::Relaxed);
                let more =
                    if is_shrinking { time.max(LEAST_TIME_TO_SHRINK) } else { Duration::ZERO };
                start.elapsed() >= time + more
            };
            interrupt::is_asked_to_stop() || time.is_some_and(is_over)
        };
        // An audit is of the engine, whatever the flag says.
        let on_engine = quest.audited.is_some() || self.shared.engine != Some(Engine::Spec);
        let quest = Quest { on_engine, is_cancelled: &is_cancelled, ..quest };

        let budget = Budget::start(self.flags.plays.unwrap_or_default(), time, None);
        let watch = |progress: &Progress| {
            is_shrinking.store(progress.found().is_some(), Ordering::Relaxed);
            budget.describe(progress.state());
            budget.go_on(progress.plays, false)
        };
        let (progress, best) =
            play::hunt(&quest, seed, budget.cases.end, &threads, watch, &|| !is_cancelled());
        let (title, was_interrupted) =
            (file.origin().title(scenario), interrupt::is_asked_to_stop());
        (Searched { title, scenario, seed, progress, was_interrupted }, best)
    }

    /// Runs the play as `run` would, until a while after its frame, and hands the result to `finish`.
    fn replay(
        &self,
        written: WrittenPlay,
        properties: PropertyLedger,
        html: Option<OutputFile>,
        finish: impl FnOnce(Played) -> Result<()>,
    ) -> Result<()> {
        let mut file = ScenarioFile::new(written.name.into(), &[]);
        let scenario = file.parse(written.text.to_owned(), self.shared)?;
        let last_frame = written.frame + scenario.fps.frames_in(AFTERMATH);
        let ways = [Way::alone(scenario, None, None)];
        let start = |way| {
            Ok(Callers::default().start(way, properties.clone(), self.shared)?.until(last_frame))
        };
        finish(play(&file, &ways, start, html, |_| Ok(()))?)
    }
}

/// A play as the text of a scenario.
struct WrittenPlay<'a> {
    /// Of its file, for suggested commands.
    name: OsString,
    text: &'a str,
    /// On which it succeeded, or came nearest.
    frame: u32,
}
