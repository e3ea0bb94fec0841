//! The search: rounds of invented plays, each round made from what the earlier ones showed.
//!
//! A round is invented whole before any of it is played, and its trials are taken in order. So the
//! threads change nothing but the speed.

use std::ops::ControlFlow;

use super::archive::Archive;
use super::input::Play;
use super::invent::invent;
use super::quest::SearchGoal;
use super::trial::Trial;
use super::tryout::try_plays;
use crate::MetPrerequisites;
use followspec_calls::generator::Rng;
use followspec_check::property::PropertyTallies;
use followspec_common::parallel::Workers;
use followspec_common::text::ShortFloat;
use followspec_engine::lanes::LANES;

const ROUND: u64 = 32 * LANES as u64;
/// Short plays are tried first. Another input is allowed after each so many plays.
const PLAYS_FOR_AN_INPUT: u64 = 8 * ROUND;
const FEWEST_INPUTS: u64 = 5;
const MOST_INPUTS: u64 = 64;

#[derive(Clone, Debug, Default)]
pub struct Progress {
    pub plays: u64,
    /// The play that came nearest so far. If it has succeeded, the search is over.
    pub best: Option<Trial>,
    /// The calls that the audits have judged, and how the properties fared in them.
    pub calls: u64,
    pub properties: PropertyTallies,
    pub met: MetPrerequisites,
}

pub struct Search<'a> {
    quest: &'a SearchGoal<'a>,
    random: Rng,
    archive: Archive,
    /// Plays to try before any is invented.
    pub hints: Vec<Play>,
    pub progress: Progress,
}

impl Progress {
    pub fn found(&self) -> Option<&Trial> {
        self.best.as_ref().filter(|trial| trial.succeeded())
    }

    /// How far the nearest play is from success, if there is a condition to measure that by.
    pub fn nearest_distance(&self) -> Option<f32> {
        let distance = self.best.as_ref()?.nearest.distance as f32;
        distance.is_finite().then_some(distance)
    }

    /// What follows the count of plays, in a line of progress.
    pub fn status_text(&self) -> String {
        match self.nearest_distance() {
            _ if self.found().is_some() => "plays; shrinking the last".to_owned(),
            Some(distance) => format!("plays (the nearest misses by {})", ShortFloat(distance)),
            None => "plays".to_owned(),
        }
    }

    fn add(&mut self, trial: &Trial) {
        if !trial.is_abandoned {
            self.plays += 1;
            self.met.merge(&trial.met);
        }
        if let Some(audit) = &trial.audit {
            self.calls += audit.calls;
            self.properties.merge(audit.properties.clone());
        }
        if self.best.as_ref().is_none_or(|best| trial.nearest.distance < best.nearest.distance) {
            self.best = Some(trial.clone());
        }
    }
}

impl<'a> Search<'a> {
    pub fn new(quest: &'a SearchGoal<'a>, seed: u64) -> Search<'a> {
        Search {
            quest,
            random: Rng::new(seed, 0),
            archive: Archive::default(),
            // The scenario may do what is wanted by itself.
            hints: vec![Play::default()],
            progress: Progress {
                properties: quest.audit_properties.cloned().unwrap_or_default(),
                ..Progress::default()
            },
        }
    }

    /// Goes on until a play succeeds, so many have been tried, `watch` breaks, or it is cancelled.
    pub fn run(
        &mut self,
        most_plays: u64,
        workers: &impl Workers,
        mut watch: impl FnMut(&Progress) -> ControlFlow<()>,
    ) {
        let mut flow = ControlFlow::Continue(());
        while flow.is_continue() && self.progress.plays < most_plays {
            let plays = self.next_round(ROUND.min(most_plays - self.progress.plays));
            // An audit's first play runs alone, so that even in a long scenario one is soon judged.
            let is_first = self.quest.audit_properties.is_some() && self.progress.plays == 0;
            let (alone, rest) = plays.split_at(usize::from(is_first));
            let blocks: Vec<&[Play]> = alone.chunks(1).chain(rest.chunks(LANES)).collect();
            let work = |block: u64| {
                let mut trials = try_plays(self.quest, blocks[block as usize]);
                for trial in &mut trials {
                    self.archive.keep_news(self.quest, &mut trial.marks);
                }
                trials
            };
            let mut tried = Vec::with_capacity(plays.len());
            flow = workers.map_ordered(0..blocks.len() as u64, work, |trials| {
                for trial in trials {
                    self.progress.add(&trial);
                    if trial.succeeded() {
                        return ControlFlow::Break(());
                    }
                    tried.push(trial);
                }
                if (self.quest.is_cancelled)() {
                    return ControlFlow::Break(());
                }
                watch(&self.progress)
            });
            for trial in &tried {
                self.archive.add(self.quest, trial, &mut self.random);
            }
        }
    }

    fn next_round(&mut self, size: u64) -> Vec<Play> {
        let allowed = (FEWEST_INPUTS + self.progress.plays / PLAYS_FOR_AN_INPUT).min(MOST_INPUTS);
        // A search that must beat a known play starts at that play's length.
        let most_inputs = self.quest.max_acts.unwrap_or(allowed as usize);
        let mut plays = Vec::new();
        for _ in 0..size {
            let hint = self.hints.pop();
            plays.push(hint.unwrap_or_else(|| {
                invent(self.quest, &mut self.archive, most_inputs, &mut self.random)
            }));
        }
        plays
    }
}
