//! The reports of `find --in` and `verify --in`, as text and as JSON.

use std::fmt::Display;

use followspec_calls::LawSet;
use followspec_common::document::{Document, Frontend};
use followspec_common::render::{Palette, Report};
use followspec_common::saved_failure::SavedFailure;
use followspec_common::text::{
    ShortFloat, join_with_and, pluralize, reading_name, sanitize, string_row,
};
use followspec_common::verdict::{Check, CheckResult, Policy, Verdict};
use followspec_scenario::{self as scenario, Ability, Act, Condition, Scenario, ScenarioEditor};
use followspec_spec::Reading;
use serde::ser::SerializeMap;
use serde::{Serialize, Serializer};

use super::search::Progress;
use super::to_scenario;
use super::trial::Trial;
use super::windows::{NUDGE, Window, Windows};
use crate::monitor::condition::frame_monitor;
use crate::{Caller, PooledPort, Run};

/// What both reports say about the search.
pub struct SearchSummary<'a> {
    pub title: String,
    pub scenario: &'a Scenario,
    pub seed: u64,
    /// The command line of the port that made the calls, if any.
    pub port: Option<String>,
    pub progress: Progress,
    pub was_interrupted: bool,
}

pub struct FindPlayReport<'a> {
    pub search: SearchSummary<'a>,
    /// The play that was found and shrunk, or else the one that came nearest.
    pub best: Trial,
    /// That play, as the text of a scenario.
    pub scenario: String,
    /// The acts that it adds to the user's.
    pub acts: Vec<Act>,
    /// For the caller to measure, if the play was found.
    pub windows: Windows,
    /// The values of the condition's names where the play came nearest.
    pub values: Vec<String>,
    /// The laws that a port broke until then.
    broken_laws: LawSet,
    /// Lines on how to keep a play that was found, or to see it again.
    pub advice: String,
}

pub struct VerifyPlaysReport<'a> {
    pub search: SearchSummary<'a>,
    pub failure: Option<FailingPlay>,
}

pub struct FailingPlay {
    pub trial: Trial,
    /// What `run` prints about its failures, and the checks of that run.
    pub failure_text: String,
    pub checks: Vec<Check>,
    pub saved: SavedFailure,
}

impl<'a> FindPlayReport<'a> {
    /// Writes the play as a scenario and runs that on the model, or else on the port, which must agree
    /// with the search.
    pub fn confirm(
        search: SearchSummary<'a>,
        best: Trial,
        editor: ScenarioEditor,
        condition: &Condition,
        port: Option<PooledPort>,
    ) -> Result<FindPlayReport<'a>, String> {
        let (text, acts) = to_scenario::witness_scenario(editor, search.scenario, &best, condition);
        let saved = scenario::parse(&text).map_err(|error| error.render(&text))?;
        let with_play = |cause: &dyn Display| format!("{cause}\nThe play was:\n{text}");
        let mut run = match port {
            Some(PooledPort { pool, allowed_laws }) => Run::new(
                &saved,
                Caller::Port(pool.lease().map_err(|error| with_play(&error))?),
                allowed_laws,
            ),
            None => Run::on_model(&saved),
        };
        let mut monitor = frame_monitor(condition, saved.fps);
        for _ in 0..best.nearest.frame {
            run.advance().map_err(|error| with_play(&error))?;
            monitor.step(condition, &run.snapshot());
        }
        let now = run.snapshot();
        let valuation = monitor.valuation(&now);
        match valuation.evaluate(&condition.formula()) {
            Some(holds) if holds != best.succeeded() && port.is_some() => {
                return Err(with_play(
                    &"the port answers differently when a play is run again. If it keeps state, \
                    it must reset that when `world.frame` goes back",
                ));
            }
            Some(holds) if holds != best.succeeded() => {
                return Err(with_play(&"the model does not confirm the search"));
            }
            _ => {}
        }
        Ok(FindPlayReport {
            values: condition.describe_values(&|signal| valuation.read(signal)),
            broken_laws: run.result().laws.broken().map(|tally| tally.law).collect(),
            search,
            best,
            scenario: text,
            acts,
            windows: Windows::default(),
            advice: String::new(),
        })
    }

    /// The play's acts with their windows, and the values at its frame.
    pub fn play_document(&self) -> Document {
        let nearest = self.best.nearest;
        let mut document = Document::default();
        if !self.best.succeeded() {
            document.line(format!(
                "The nearest play misses by {}.",
                ShortFloat(nearest.distance as f32)
            ));
        }
        document.append(acts_document(&self.acts, &self.windows.list));
        if let Some(sentence) = self.exactness() {
            document.line(sentence);
        }
        if self.windows.is_fragile {
            document.line(format!(
                "It fails if the leader starts {NUDGE} away, so it may turn on a rounding error."
            ));
        }
        let seconds = self.search.scenario.fps.seconds_at(nearest.frame);
        document.blank().line(format!("At frame {} ({seconds:.3} s):", nearest.frame));
        document.list(self.values.iter().map(|value| vec![sanitize(value)]).collect());
        document
    }

    /// The report, but for its `advice`.
    pub fn document(&self, frontend: Frontend) -> Document {
        let mut document = self.search.heading();
        document.append(self.play_document()).blank();
        if !self.best.succeeded() {
            let scenario = self.search.scenario;
            if scenario.is_saved_play {
                let seconds = scenario.duration.seconds();
                document.line(format!("This scenario is itself a saved play, which may have been cut to its {seconds} s."));
                document.line("Raise `seconds`, or search the scenario that it came from.");
            }
            let seed = frontend.option("seed");
            document.line(format!(
                "A search is no proof: more plays, more time or another {seed} may find one."
            ));
        }
        document
    }

    /// The sentence under the table of acts.
    fn exactness(&self) -> Option<String> {
        let windows = &self.windows.list;
        let narrowest = windows.iter().map(Window::width).min()?;
        let perfect = windows.iter().filter(|window| window.is_frame_perfect()).count() as u64;
        let summary = if perfect > 0 {
            format!("It needs {}.", pluralize(perfect, "frame-perfect act"))
        } else if windows.iter().any(|window| window.width() == narrowest && window.is_complete()) {
            format!("The narrowest has {narrowest} frames.")
        } else {
            format!("The narrowest has {} or more.", pluralize(narrowest.into(), "frame"))
        };
        Some(format!("An act can be moved, alone, to any frame of its window. {summary}"))
    }
}

impl SearchSummary<'_> {
    fn heading(&self) -> Document {
        let controls =
            join_with_and(self.scenario.play.controls.iter().map(|control| control.name()));
        let mut reading = reading_name(self.scenario.reading);
        if let Some(port) = &self.port {
            reading += &format!("; calls made by {}", sanitize(port));
        }
        let mut document = Document::default();
        document.heading(sanitize(&self.title));
        document
            .line(format!("Plays with {controls} (seed {}; reading: {reading})", self.seed))
            .blank();
        document
    }

    /// For example, "4,096 plays".
    fn plays(&self) -> String {
        let plays = pluralize(self.progress.plays, "play");
        if self.was_interrupted { format!("{plays} before the interruption") } else { plays }
    }
}

/// `windows` is empty, or has one for each act.
pub fn acts_document(acts: &[Act], windows: &[Window]) -> Document {
    let mut document = Document::default();
    if acts.is_empty() {
        document.line("  The player does nothing.");
        return document;
    }
    let mut rows = vec![string_row(["at", "the player"])];
    for act in acts {
        rows.push(vec![format!("{} s", act.at.seconds()), describe_act(act)]);
    }
    if !windows.is_empty() {
        rows[0].extend(string_row(["frame", "window"]));
    }
    for (row, window) in rows[1..].iter_mut().zip(windows) {
        row.extend([window.frame.to_string(), describe_window(window)]);
    }
    document.table(rows);
    document
}

fn describe_window(window: &Window) -> String {
    if window.is_frame_perfect() {
        return "frame-perfect".to_owned();
    }
    let range = format!("{} to {}", window.first, window.last);
    if window.is_complete() { range } else { range + ", at least" }
}

/// What the player does in the act, such as "starts to dig and walks toward [1, 0]".
pub fn describe_act(act: &Act) -> String {
    let mut phrases = Vec::new();
    match act.ability {
        Some(Ability::None) => phrases.push("ends the ability".to_owned()),
        Some(Ability::Shield) => phrases.push("raises the shield".to_owned()),
        Some(ability) => phrases.push(format!("starts to {}", ability.name())),
        None => {}
    }
    if act.switch {
        phrases.push("switches".to_owned());
    }
    match act.walk.map(|walk| walk.to_array()) {
        Some([0.0, 0.0]) => phrases.push("stops".to_owned()),
        Some([x, z]) => {
            phrases.push(format!("walks toward [{}, {}]", ShortFloat(x), ShortFloat(z)))
        }
        None => {}
    }
    if act.jump {
        phrases.push("jumps".to_owned());
    }
    join_with_and(phrases)
}

impl Report for FindPlayReport<'_> {
    fn verdict(&self) -> Verdict {
        let (plays, acts) = (self.search.plays(), pluralize(self.acts.len() as u64, "act"));
        if self.best.succeeded() {
            let caller = if self.search.port.is_some() { "port" } else { "model" };
            let summary =
                format!("found within {plays}, shrunk to {acts}, and confirmed on the {caller}");
            return Verdict::from_search(Ok(summary));
        }
        let summary = format!("none found in {plays}");
        let nearest =
            format!("{summary}; here the nearest has {}", sanitize(&join_with_and(&self.values)));
        let check = Check::failed("the search", nearest).at(self.best.nearest.frame, None);
        let uncertain = self.search.progress.prerequisites.uncertain.values();
        let unjudged =
            uncertain.map(|reason| Check::unjudged("the condition in some plays", reason));
        Verdict::new(vec![summary], [check].into_iter().chain(unjudged).collect())
    }

    fn warnings(&self) -> Vec<String> {
        let laws = join_with_and(self.broken_laws.iter());
        Vec::from_iter((!laws.is_empty()).then(|| format!("the port breaks {laws} in this play")))
    }

    fn reading(&self) -> Option<Reading> {
        Some(self.search.scenario.reading)
    }

    fn details(&self, palette: Palette) -> String {
        let advice = if self.best.succeeded() { self.advice.as_str() } else { "" };
        self.document(Frontend::Terminal).to_text(palette) + advice
    }

    fn json_data(&self, _: Policy) -> impl Serialize {
        self
    }
}

impl Serialize for FindPlayReport<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        #[derive(Serialize)]
        struct NearMiss<'a> {
            distance: ShortFloat,
            frame: u32,
            values: &'a [String],
            scenario: &'a str,
        }

        let (found, nearest) = (self.best.succeeded(), self.best.nearest);
        let near_miss = NearMiss {
            distance: ShortFloat(nearest.distance as f32),
            frame: nearest.frame,
            values: &self.values,
            scenario: &self.scenario,
        };
        let mut map = serializer.serialize_map(None)?;
        map.serialize_entry("found", &found)?;
        map.serialize_entry("plays", &self.search.progress.plays)?;
        map.serialize_entry("frame", &found.then_some(nearest.frame))?;
        map.serialize_entry("acts", &found.then_some(self.acts.len()))?;
        map.serialize_entry("windows", &found.then_some(&self.windows.list))?;
        let is_complete = self.windows.list.iter().all(Window::is_complete);
        map.serialize_entry("windows_complete", &found.then_some(is_complete))?;
        map.serialize_entry("fragile", &found.then_some(self.windows.is_fragile))?;
        map.serialize_entry("scenario", &found.then_some(&self.scenario))?;
        map.serialize_entry("nearest", &(!found).then_some(near_miss))?;
        map.serialize_entry("seed", &self.search.seed)?;
        map.serialize_entry("interrupted", &self.search.was_interrupted)?;
        map.end()
    }
}

impl FailingPlay {
    fn engine_agrees(&self) -> bool {
        self.trial.audit.as_ref().is_none_or(|audit| audit.engine_agrees)
    }

    fn verdict(&self, search: &SearchSummary) -> Verdict {
        let mut checks = self.checks.clone();
        checks.retain(|check| check.result == CheckResult::Failed);
        if checks.is_empty() && search.port.is_some() {
            let reason = "the port answered differently when it was run again".to_owned();
            let mut verdict = Verdict::new(
                vec![format!("a doubtful failure within {}", search.plays())],
                vec![Check::failed("the play", &reason)],
            );
            verdict.notes.push(reason);
            return verdict;
        }
        if !self.engine_agrees() || checks.is_empty() {
            let check = Check::failed("the engine", "it parts from the model in this play");
            checks.push(check.at(self.trial.frames, None));
        }
        Verdict::new(vec![format!("a failure within {}", search.plays())], checks)
    }
}

impl Report for VerifyPlaysReport<'_> {
    fn verdict(&self) -> Verdict {
        let SearchSummary { scenario, progress, was_interrupted, .. } = &self.search;
        if let Some(failure) = &self.failure {
            return failure.verdict(&self.search);
        }
        let (held_to, subject) = match self.search.port {
            Some(_) => ("the laws", "the laws"),
            None => ("the laws and to the engine", "the engine and the laws"),
        };
        let mut counts = vec![
            self.search.plays(),
            pluralize(scenario.expectations.len() as u64, "expectation"),
            format!("{} held to {held_to}", pluralize(progress.calls, "call")),
        ];
        counts.extend(progress.properties.summary_counts());
        let mut checks = Vec::new();
        if progress.plays == 0 {
            checks.push(Check::unjudged("the plays", "none was played to its end in the time"));
        } else if progress.calls == 0 && scenario.expectations.is_empty() {
            checks.push(Check::unjudged("the plays", "there is no follower and no expectation"));
        } else {
            for (expectation, unjudged) in
                scenario.expectations.iter().zip(progress.prerequisites.unjudged_reasons(scenario))
            {
                checks.push(Check::from_reasons(expectation.label(), None, unjudged));
            }
            checks.push(Check::held(subject));
        }
        checks.extend(progress.properties.checks(&scenario.names.followers));
        Verdict { is_interrupted: *was_interrupted, ..Verdict::new(counts, checks) }
    }

    fn reading(&self) -> Option<Reading> {
        Some(self.search.scenario.reading)
    }

    fn details(&self, palette: Palette) -> String {
        let mut text = self.search.heading().to_text(palette);
        let Some(failure @ FailingPlay { trial, failure_text, saved, .. }) = &self.failure else {
            text += &self
                .search
                .progress
                .properties
                .to_text(&self.search.scenario.names.followers, palette);
            return text + "A search is no proof: a play that was not tried may still fail.\n";
        };
        text += &format!(
            "{}\n{}\n{failure_text}",
            palette.heading("The first failing play, shrunk"),
            acts_document(&trial.acts, &[])
        );
        if !failure.engine_agrees() {
            text += "The engine and the model part in this play. That is a fault of followspec.\n";
        }
        if let Some(file) = saved.file() {
            text += &format!("It is saved as {}.\n", sanitize(file));
        }
        text + &saved.unsaved_text()
    }

    fn json_data(&self, _: Policy) -> impl Serialize {
        self
    }
}

impl Serialize for VerifyPlaysReport<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let SearchSummary { scenario, seed, progress, was_interrupted, .. } = &self.search;
        let mut map = serializer.serialize_map(None)?;
        map.serialize_entry("plays", &progress.plays)?;
        map.serialize_entry("calls", &progress.calls)?;
        map.serialize_entry("expectations", &scenario.expectations.len())?;
        map.serialize_entry("properties", &progress.properties)?;
        map.serialize_entry("failure", &self.failure.as_ref().map(|failure| &failure.saved))?;
        map.serialize_entry("seed", seed)?;
        map.serialize_entry("interrupted", was_interrupted)?;
        map.end()
    }
}
