//! The search loop. Each generation of plays is made from the archive, evaluated in parallel, and
//! added to the archive.
//!
//! A generation is made whole before any of it is played, and its trials are merged in order. So
//! the number of threads changes nothing but the speed.

use std::collections::HashSet;
use std::hash::BuildHasher;
use std::ops::ControlFlow;

use foldhash::fast::FixedState;
use followspec_calls::generator::Rng;
use followspec_check::property::PropertyTallies;
use followspec_common::text::ShortFloat;
use followspec_common::workers::Workers;

use super::archive::Archive;
use super::generator::next_play;
use super::goal::SearchGoal;
use super::input::Play;
use super::shrink::shrink;
use super::trial::{Trial, try_plays};
use super::widen::widen;
use crate::MetPrerequisites;

const MIN_GENERATION_SIZE: u64 = 32;
const MAX_BATCHES_PER_GENERATION: u64 = 32;
/// Between those limits, a generation is the number of plays so far, divided by this.
const GENERATION_DIVISOR: u64 = 32;
const MAX_SEEN: usize = 20_000;
const MAX_ATTEMPTS: u32 = 4;
/// Short plays are tried first: the limit on inputs rises by one at this interval.
const BATCHES_PER_EXTRA_INPUT: u64 = 256;
/// For the search on the engine that comes before one on a port.
const HINT_BUDGET: u64 = 30_000_000;
const INITIAL_INPUT_LIMIT: u64 = 5;
const FINAL_INPUT_LIMIT: u64 = 64;

/// Searches, and returns the play that succeeded, shrunk, or else the one that came nearest.
/// `watch` can end the search, and `should_continue` the shrinking.
pub fn search_and_shrink(
    goal: &SearchGoal,
    seed: u64,
    max_plays: u64,
    workers: &impl Workers,
    mut watch: impl FnMut(&Progress) -> ControlFlow<()>,
    should_continue: &impl Fn() -> bool,
) -> (Progress, Trial) {
    let mut search = Search::new(goal, seed);
    // A port is slow, and mostly agrees with the model. So the engine's best play is a good start.
    if goal.port.is_some() && !goal.targets.is_empty() {
        let goal =
            SearchGoal { port: None, audit_properties: None, on_engine: true, ..goal.clone() };
        let plays = goal.affordable_plays(HINT_BUDGET).clamp(1, 100_000);
        let mut on_engine = Search::new(&goal, seed);
        on_engine.run(plays, workers, |_| ControlFlow::Continue(()));
        let best = on_engine.progress.best.expect("a search tries at least one play");
        let best =
            if best.succeeded() { shrink(&goal, best, workers, should_continue) } else { best };
        search.hints.insert(0, best.play);
    }
    search.run(max_plays, workers, &mut watch);
    let mut best = search.progress.best.clone().expect("a search tries at least one play");
    if best.succeeded() {
        let _ = watch(&search.progress);
        let should_continue = &|| should_continue() && !goal.must_stop();
        best = shrink(goal, best, workers, should_continue);
        // It takes thousands of plays, and a failure need not be easy to repeat by hand.
        if goal.port.is_none() && goal.audit_properties.is_none() {
            best = widen(goal, best, workers, should_continue);
        }
    }
    (search.progress, best)
}

#[derive(Clone, Debug, Default)]
pub struct Progress {
    pub plays: u64,
    /// The play that came nearest so far. If it has succeeded, the search is over.
    pub best: Option<Trial>,
    /// How many calls the audits have checked, and the tallies of the properties in them.
    pub calls: u64,
    pub properties: PropertyTallies,
    pub prerequisites: MetPrerequisites,
}

pub struct Search<'a> {
    goal: &'a SearchGoal<'a>,
    rng: Rng,
    archive: Archive,
    /// The hashes of recent plays.
    seen: HashSet<u64, FixedState>,
    /// Plays to try before any is generated.
    pub(super) hints: Vec<Play>,
    pub progress: Progress,
}

impl Progress {
    pub fn found(&self) -> Option<&Trial> {
        self.best.as_ref().filter(|trial| trial.succeeded())
    }

    /// What follows the count of plays, in a line of progress.
    pub fn status_text(&self) -> String {
        // The distance is infinite if there is no condition to measure it by.
        let distance = self.best.as_ref().map(|best| best.nearest.distance as f32);
        match distance.filter(|distance| distance.is_finite()) {
            _ if self.found().is_some() => "plays; shrinking the last".to_owned(),
            Some(distance) => format!("plays (the nearest misses by {})", ShortFloat(distance)),
            None => "plays".to_owned(),
        }
    }

    fn add(&mut self, trial: &Trial) {
        if !trial.is_abandoned {
            self.plays += 1;
            self.prerequisites.merge(&trial.prerequisites);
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
    pub fn new(goal: &'a SearchGoal<'a>, seed: u64) -> Search<'a> {
        Search {
            goal,
            rng: Rng::new(seed, 0),
            archive: Archive::default(),
            seen: HashSet::default(),
            // The scenario may do what is wanted by itself.
            hints: vec![Play::default()],
            progress: Progress {
                properties: goal.audit_properties.cloned().unwrap_or_default(),
                ..Progress::default()
            },
        }
    }

    /// Runs until a play succeeds, `max_plays` have been tried, `watch` breaks, or it is cancelled.
    pub fn run(
        &mut self,
        max_plays: u64,
        workers: &impl Workers,
        mut watch: impl FnMut(&Progress) -> ControlFlow<()>,
    ) {
        let mut flow = ControlFlow::Continue(());
        while flow.is_continue() && self.progress.plays < max_plays {
            let plays =
                self.next_generation(self.generation_size().min(max_plays - self.progress.plays));
            // An audit's first play runs alone, so that a long scenario still gets one result soon.
            let is_first = self.goal.audit_properties.is_some() && self.progress.plays == 0;
            let (alone, rest) = plays.split_at(usize::from(is_first));
            let batches: Vec<&[Play]> =
                alone.chunks(1).chain(rest.chunks(self.goal.batch_size())).collect();
            let work = |batch: u64| {
                let mut trials = try_plays(self.goal, batches[batch as usize]);
                for trial in &mut trials {
                    self.archive.retain_improvements(self.goal, &mut trial.samples);
                }
                trials
            };
            let mut tried = Vec::with_capacity(plays.len());
            flow = workers.map_ordered(0..batches.len() as u64, work, |trials| {
                for trial in trials {
                    self.progress.add(&trial);
                    if trial.succeeded() {
                        return ControlFlow::Break(());
                    }
                    tried.push(trial);
                }
                if self.goal.must_stop() {
                    return ControlFlow::Break(());
                }
                watch(&self.progress)
            });
            for trial in &tried {
                self.archive.add(self.goal, trial, &mut self.rng);
            }
        }
    }

    /// Small generations let selection begin early, and large ones keep many threads busy.
    fn generation_size(&self) -> u64 {
        let batch_size = self.goal.batch_size() as u64;
        let size = (self.progress.plays / GENERATION_DIVISOR).max(MIN_GENERATION_SIZE);
        (size / batch_size).min(MAX_BATCHES_PER_GENERATION) * batch_size
    }

    fn next_generation(&mut self, size: u64) -> Vec<Play> {
        let batches = self.progress.plays / self.goal.batch_size() as u64;
        let allowed =
            (INITIAL_INPUT_LIMIT + batches / BATCHES_PER_EXTRA_INPUT).min(FINAL_INPUT_LIMIT);
        // A search that must beat a known play starts at that play's length.
        let max_inputs = self.goal.max_acts.unwrap_or(allowed as usize);
        (0..size).map(|_| self.hints.pop().unwrap_or_else(|| self.new_play(max_inputs))).collect()
    }

    /// Generates a play, and tries a few times to make it one that is not a repeat.
    fn new_play(&mut self, max_inputs: usize) -> Play {
        if self.seen.len() >= MAX_SEEN {
            self.seen.clear();
        }
        let mut attempts = 1..MAX_ATTEMPTS;
        loop {
            let play = next_play(self.goal, &mut self.archive, max_inputs, &mut self.rng);
            if self.seen.insert(FixedState::default().hash_one(&play)) || attempts.next().is_none()
            {
                return play;
            }
        }
    }
}
