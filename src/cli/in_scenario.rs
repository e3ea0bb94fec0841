//! `find --in` and `verify --in`, which search among the plays of a scenario.

use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Result, anyhow};
use followspec::play::{
    self, FailingPlay, FindPlayReport, Progress, Quest, Searched, Trial, VerifyPlaysReport,
};
use followspec::property::PropertyLedger;
use followspec::render::Report;
use followspec::report::Way;

use super::budget::Budget;
use super::files::{OutputFile, keep_failure, quoted};
use super::flags::{self, Engine, Shared};
use super::interrupt;
use super::play::{Callers, play};
use super::scenario::{ScenarioFile, condition};
use super::terminal::{self, Held, PALETTE};

const DEFAULT_TIME: Duration = Duration::from_secs(15);

#[derive(clap::Args)]
#[command(next_help_heading = "Among plays")]
pub struct InScenario {
    /// Generate plays in this scenario, instead of single calls
    #[arg(long = "in", value_name = "SCENARIO")]
    scenario: Option<PathBuf>,
    /// Try this many plays, with the same result on every machine [default: as many as 15 s allow]
    #[arg(long, value_name = "N", requires = "scenario", conflicts_with = "seconds", value_parser = flags::cases)]
    plays: Option<u64>,
    /// Give a key of the scenario another value, as in leader.speed=13 (repeatable)
    #[arg(long, value_name = "KEY=VALUE", requires = "scenario", allow_hyphen_values = true)]
    set: Vec<String>,
    /// Write a replay of the play: one page that works offline
    #[arg(long, value_name = "FILE", requires = "scenario")]
    html: Option<PathBuf>,
}

/// One search, with the flags that it shares with a search among calls.
pub struct Hunt<'a> {
    path: &'a Path,
    flags: &'a InScenario,
    seconds: Option<Duration>,
    save: &'a Option<PathBuf>,
    shared: &'a Shared,
}

impl InScenario {
    /// There is one if `--in` is given.
    pub fn hunt<'a>(
        &'a self,
        seconds: Option<Duration>,
        save: &'a Option<PathBuf>,
        shared: &'a Shared,
    ) -> Option<Hunt<'a>> {
        Some(Hunt { path: self.scenario.as_deref()?, flags: self, seconds, save, shared })
    }
}

impl Hunt<'_> {
    pub fn find(&self, text: &str) -> Held {
        let mut file = ScenarioFile::new(self.path, &self.flags.set);
        let scenario = file.load(self.shared)?;
        let condition = condition("the condition", text, &scenario)?;
        let [save, html] = file.outputs([self.save, &self.flags.html])?;

        let (search, best) = self.search(&file, Quest::to_find(&scenario, &condition));
        let draft = file.draft(&scenario, self.shared);
        let mut report = FindPlayReport::confirmed(search, best, draft, &condition)
            .map_err(|cause| anyhow!(cause))?;
        if let Some(mut save) = save
            && report.held()
        {
            save.write(&report.scenario)?;
            save.finish()?;
        }
        report.advice = match self.save {
            Some(path) => format!("To play it again: followspec run {}\n", quoted(path)),
            None => "To keep it, add --save FILE. To watch it, add --html FILE.\n".to_owned(),
        };
        if html.is_some() {
            let path = self.save.as_deref().unwrap_or(self.path);
            self.replay(path, &report.scenario, PropertyLedger::default(), html)?;
        }
        terminal::show(&report, self.shared.json)
    }

    pub fn verify(&self, properties: PropertyLedger) -> Held {
        let mut file = ScenarioFile::new(self.path, &self.flags.set);
        let scenario = file.load(self.shared)?;
        let [save, html] = file.outputs([self.save, &self.flags.html])?;

        let (search, trial) = self.search(&file, Quest::to_break(&scenario, &properties));
        let mut failure = None;
        if trial.succeeded() {
            let text = play::breaking(file.draft(&scenario, self.shared), &trial);
            let default = PathBuf::from(format!("followspec-failure-{}.toml", self.shared.seed));
            let path = self.save.as_ref().unwrap_or(&default);
            let saved = keep_failure(&text, path, save);
            let troubles = self.replay(path, &text, properties.clone(), html)?;
            failure = Some(FailingPlay { trial, troubles, saved });
        }
        let held = terminal::show(&VerifyPlaysReport { search, failure }, self.shared.json)?;
        if held && interrupt::is_asked_to_stop() {
            interrupt::exit();
        }
        Ok(held)
    }

    /// Returns the play that succeeded, shrunk, or else the one that came nearest.
    fn search<'a>(&self, file: &ScenarioFile, mut quest: Quest<'a>) -> (Searched<'a>, Trial) {
        let (scenario, seed, threads) = (quest.scenario, self.shared.seed, self.shared.threads());
        interrupt::only_ask_to_stop();
        file.warn(scenario.too_late_for_a_run());
        // An audit is of the engine, whatever the flag says.
        quest.on_engine = quest.audited.is_some() || self.shared.engine != Some(Engine::Spec);
        let time =
            if self.flags.plays.is_some() { None } else { self.seconds.or(Some(DEFAULT_TIME)) };

        let budget = Budget::start(self.flags.plays.unwrap_or_default(), time, None);
        let watch = |progress: &Progress| {
            budget.describe(progress.state());
            budget.go_on(progress.plays, interrupt::is_asked_to_stop())
        };
        let may_go_on = || !interrupt::is_asked_to_stop();
        let (progress, best) =
            play::hunt(&quest, seed, budget.cases.end, &threads, watch, &may_go_on);
        let (title, was_interrupted) =
            (file.origin().title(scenario), interrupt::is_asked_to_stop());
        (Searched { title, scenario, seed, progress, was_interrupted }, best)
    }

    /// Runs the text as `run` would run a file of that name. Returns what went wrong in it.
    fn replay(
        &self,
        path: &Path,
        text: &str,
        properties: PropertyLedger,
        html: Option<OutputFile>,
    ) -> Result<String> {
        let mut file = ScenarioFile::new(path, &[]);
        let scenario = file.parse(text.to_owned())?;
        let ways = [Way::alone(scenario, None, None)];
        let start = |way| Callers::default().start(way, properties.clone(), self.shared);
        let report = play(&file, &ways, start, html, |_| Ok(()))?;
        Ok(report.runs[0].troubles(PALETTE))
    }
}
