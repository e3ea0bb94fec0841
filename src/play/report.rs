//! The result of `find --in` and of `verify --in`.

use serde::Serialize;

use super::save;
use super::search::Progress;
use super::telling::deeds;
use super::trial::Trial;
use crate::call::Implementation;
use crate::json::to_line;
use crate::judge::Laws;
use crate::property::{PropertyJson, PropertyLedger};
use crate::render::{Palette, Report, row};
use crate::scenario::{self, Act, Condition, Draft, Scenario};
use crate::sim::{Caller, Run};
use crate::text::{Number, count, listed, printable, reading_name, table};

const STAND_IN: &str =
    "The simulator's physics is a stand-in, so this play may not work in the game.\n";

/// How a search went, whatever it was for.
pub struct Searched<'a> {
    pub title: String,
    pub scenario: &'a Scenario,
    pub seed: u64,
    pub progress: Progress,
    pub was_interrupted: bool,
}

pub struct FindPlayReport<'a> {
    pub search: Searched<'a>,
    /// The play that was found and shrunk, or else the one that came nearest.
    pub best: Trial,
    /// That play, as the text of a scenario.
    pub scenario: String,
    /// The acts that it adds to the user's.
    pub acts: Vec<Act>,
    /// The values of the condition's names, on the model, where the play came nearest.
    pub values: Vec<String>,
    /// Lines on how to keep a play that was found, or to see it again.
    pub advice: String,
}

pub struct VerifyPlaysReport<'a> {
    pub search: Searched<'a>,
    pub failure: Option<FailingPlay>,
}

pub struct FailingPlay {
    pub trial: Trial,
    /// What `run` says of it.
    pub troubles: String,
    pub saved: Option<String>,
}

impl<'a> FindPlayReport<'a> {
    /// Writes the play down, and runs what is written on the model, which must agree with the search.
    pub fn confirmed(
        search: Searched<'a>,
        best: Trial,
        draft: Draft,
        condition: &Condition,
    ) -> Result<FindPlayReport<'a>, String> {
        let (text, acts) = save::expecting(draft, search.scenario, &best, condition);
        let saved = scenario::parse(&text).map_err(|complaint| complaint.show(&text))?;
        let mut run = Run::new(&saved, Caller::Own(Implementation::Model), Laws::default());
        for _ in 0..best.nearest.frame {
            run.advance().expect("only a port can fail to answer");
        }
        let read = |variable| run.read(variable);
        if condition.holds(&read) != best.succeeded() {
            return Err(format!("the model does not confirm this play:\n{text}"));
        }
        let values = condition.found(&read);
        Ok(FindPlayReport { search, best, scenario: text, acts, values, advice: String::new() })
    }
}

impl Searched<'_> {
    fn heading(&self, palette: Palette) -> String {
        let controls = listed(self.scenario.play.controls.iter().map(|control| control.name()));
        let reading = reading_name(self.scenario.reading);
        let title = palette.heading(printable(&self.title));
        format!("{title}\nPlays with {controls} (seed {}; reading: {reading})\n\n", self.seed)
    }

    /// "4,096 plays".
    fn plays(&self) -> String {
        let plays = count(self.progress.plays, "play");
        if self.was_interrupted { format!("{plays} before the interruption") } else { plays }
    }
}

fn acts_table(acts: &[Act]) -> String {
    if acts.is_empty() {
        return "  The player does nothing.\n".to_owned();
    }
    let mut rows = vec![row(["at", "the player"])];
    for act in acts {
        rows.push(vec![format!("{} s", act.at.seconds()), deeds(act)]);
    }
    table(&rows)
}

#[derive(Serialize)]
struct FindPlayJson<'a> {
    found: bool,
    plays: u64,
    frame: Option<u32>,
    acts: Option<usize>,
    scenario: Option<&'a str>,
    nearest: Option<NearestJson<'a>>,
    seed: u64,
    interrupted: bool,
}

#[derive(Serialize)]
struct NearestJson<'a> {
    distance: Number,
    frame: u32,
    values: &'a [String],
    scenario: &'a str,
}

impl Report for FindPlayReport<'_> {
    fn held(&self) -> bool {
        self.best.succeeded()
    }

    fn text(&self, palette: Palette) -> String {
        let nearest = self.best.nearest;
        let seconds = self.search.scenario.fps.seconds_at(nearest.frame);
        let mut text = self.search.heading(palette);
        if !self.held() {
            text += &format!("The nearest play misses by {}.\n", Number(nearest.distance as f32));
        }
        text += &acts_table(&self.acts);
        text += &format!("\nAt frame {} ({seconds:.3} s):\n", nearest.frame);
        for value in &self.values {
            text += &format!("  {}\n", printable(value));
        }
        text += "\n";
        if !self.held() {
            text += "A search is no proof: more plays, more time or another --seed may find one.\n";
            return text
                + &palette.verdict(false, format!("none found in {}", self.search.plays()));
        }
        text += STAND_IN;
        text += &self.advice;
        let (plays, acts) = (self.search.plays(), count(self.acts.len() as u64, "act"));
        text + &palette.verdict(
            true,
            format!("found within {plays}, shrunk to {acts}, and confirmed on the model"),
        )
    }

    fn json(&self) -> String {
        let (found, nearest) = (self.held(), self.best.nearest);
        to_line(&FindPlayJson {
            found,
            plays: self.search.progress.plays,
            frame: found.then_some(nearest.frame),
            acts: found.then_some(self.acts.len()),
            scenario: found.then_some(&self.scenario),
            nearest: (!found).then_some(NearestJson {
                distance: Number(nearest.distance as f32),
                frame: nearest.frame,
                values: &self.values,
                scenario: &self.scenario,
            }),
            seed: self.search.seed,
            interrupted: self.search.was_interrupted,
        })
    }
}

#[derive(Serialize)]
struct VerifyPlaysJson<'a> {
    plays: u64,
    calls: u64,
    expectations: usize,
    properties: Vec<PropertyJson>,
    failure: Option<&'a str>,
    seed: u64,
    interrupted: bool,
}

impl VerifyPlaysReport<'_> {
    fn ledger(&self) -> &PropertyLedger {
        &self.search.progress.properties
    }

    fn has_judged(&self) -> bool {
        self.search.progress.calls > 0 || !self.search.scenario.expectations.is_empty()
    }
}

impl Report for VerifyPlaysReport<'_> {
    fn held(&self) -> bool {
        self.failure.is_none() && self.has_judged() && self.ledger().unapplied() == 0
    }

    fn text(&self, palette: Palette) -> String {
        let mut text = self.search.heading(palette);
        let mut counts = vec![
            self.search.plays(),
            count(self.search.scenario.expectations.len() as u64, "expectation"),
            format!(
                "{} held to the laws and to the engine",
                count(self.search.progress.calls, "call")
            ),
        ];
        let Some(FailingPlay { trial, troubles, saved }) = &self.failure else {
            text += &self.ledger().text(palette);
            text += if self.has_judged() {
                "A search is no proof: a play that was not tried may still fail.\n"
            } else {
                "Nothing was judged: the scenario has no follower and no expectation.\n"
            };
            counts.extend(self.ledger().counts());
            return text + &palette.verdict(self.held(), counts.join(", "));
        };
        text += &format!(
            "{}\n{}\n{troubles}",
            palette.heading("The first failing play, shrunk"),
            acts_table(&trial.acts)
        );
        if trial.audit.as_ref().is_some_and(|audit| !audit.engine_agrees) {
            text += "The engine and the model part in this play. That is a fault of followspec.\n";
        }
        text += STAND_IN;
        if let Some(file) = saved {
            text += &format!("It is saved as {}.\n", printable(file));
        }
        text + &palette.verdict(false, format!("a failure within {}", self.search.plays()))
    }

    fn json(&self) -> String {
        to_line(&VerifyPlaysJson {
            plays: self.search.progress.plays,
            calls: self.search.progress.calls,
            expectations: self.search.scenario.expectations.len(),
            properties: self.ledger().json(),
            failure: self.failure.as_ref().and_then(|failure| failure.saved.as_deref()),
            seed: self.search.seed,
            interrupted: self.search.was_interrupted,
        })
    }
}
