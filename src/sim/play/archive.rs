//! The plays that are worth going on from, in bounded memory.
//!
//! Nearness alone gets stuck wherever the way leads away first, or where nothing changes for a
//! while. So there are two lists: the plays that came nearest, and for each kind of situation that
//! any play has been in, the quickest way there.

use std::collections::HashMap;

use foldhash::fast::FixedState;

use super::input::{Input, Milliseconds};
use super::quest::SearchGoal;
use super::trial::{Sample, Trial};
use followspec_calls::generator::RandomSource;
use followspec_scenario::Ability;

const MOST_NEAREST: usize = 48;
const MOST_SITUATIONS: usize = 20_000;
/// One more act is as bad as this much more time.
const COST_OF_AN_ACT: Milliseconds = 250;

/// A play up to one of its moments.
#[derive(Clone)]
pub struct ArchiveEntry {
    pub inputs: Vec<Input>,
    pub time: Milliseconds,
    mark: Sample,
    situation: Situation,
    /// How often a play has been made from it.
    uses: u32,
}

/// Two moments in the same situation are taken to offer the same chances.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Situation {
    place: [i32; 3],
    ability: Ability,
    fired: u64,
    /// The distance's power of two.
    nearness: u64,
}

#[derive(Default)]
pub struct Archive {
    /// The nearest first, and one for each situation.
    nearest: Vec<ArchiveEntry>,
    quickest: Vec<ArchiveEntry>,
    known: HashMap<Situation, Known, FixedState>,
}

/// The quickest way into a situation. Most marks are held against its cost, and go no further.
struct Known {
    place_in_quickest: usize,
    cost: Milliseconds,
}

/// Cells are a unit wide near the start, and grow further out, where there is less to see.
fn cell(offset: f32) -> i32 {
    let units = offset.floor().clamp(-1e6, 1e6) as i32;
    let doublings = (units.abs() / 16 + 1).ilog2();
    (units >> doublings) << doublings
}

fn situation(quest: &SearchGoal, mark: &Sample) -> Situation {
    let offset = mark.leader - quest.scenario.setup.leader.position;
    Situation {
        place: [cell(offset.x), cell(offset.y * 2.0 + 0.5), cell(offset.z)],
        ability: mark.ability,
        fired: mark.fired,
        nearness: mark.distance.to_bits() >> (f64::MANTISSA_DIGITS - 1),
    }
}

fn cost(quest: &SearchGoal, mark: &Sample) -> Milliseconds {
    quest.time_of(mark.frame) + mark.acts as Milliseconds * COST_OF_AN_ACT
}

impl Archive {
    /// Drops those of a play's marks that could add nothing.
    pub fn keep_news(&self, quest: &SearchGoal, marks: &mut Vec<Sample>) {
        let mut last = None;
        marks.retain(|mark| {
            let situation = situation(quest, mark);
            let has_moved_on = last != Some(situation);
            last = Some(situation);
            has_moved_on && self.is_news(quest, mark, situation)
        });
    }

    /// Whether the moment is a quicker way into its situation than any that is known.
    fn is_news(&self, quest: &SearchGoal, mark: &Sample, situation: Situation) -> bool {
        self.known.get(&situation).is_none_or(|known| cost(quest, mark) < known.cost)
    }

    pub fn add(&mut self, quest: &SearchGoal, trial: &Trial, source: &mut impl RandomSource) {
        let foothold = |mark: &Sample| {
            let time = quest.time_of(mark.frame);
            ArchiveEntry {
                inputs: trial.play.until(time),
                time,
                mark: *mark,
                situation: situation(quest, mark),
                uses: 0,
            }
        };
        for mark in &trial.marks {
            if self.is_news(quest, mark, situation(quest, mark)) {
                self.add_quickest(foothold(mark), cost(quest, mark), source);
            }
        }
        let furthest =
            self.nearest.get(MOST_NEAREST - 1).map_or(f64::INFINITY, |last| last.mark.distance);
        if trial.nearest.distance <= furthest {
            self.add_nearest(foothold(&trial.nearest));
        }
    }

    fn add_quickest(
        &mut self,
        foothold: ArchiveEntry,
        cost: Milliseconds,
        source: &mut impl RandomSource,
    ) {
        let place = match self.known.get(&foothold.situation) {
            Some(known) => known.place_in_quickest,
            None if self.quickest.len() < MOST_SITUATIONS => self.quickest.len(),
            None => self.best_of(4, source, |foothold| -foothold.mark.distance),
        };
        if let Some(old) = self.quickest.get_mut(place) {
            self.known.remove(&old.situation);
            *old = foothold;
        } else {
            self.quickest.push(foothold);
        }
        self.known.insert(self.quickest[place].situation, Known { place_in_quickest: place, cost });
    }

    fn add_nearest(&mut self, mut foothold: ArchiveEntry) {
        foothold.situation.nearness = 0;
        let rank = |foothold: &ArchiveEntry| (foothold.mark.distance, foothold.mark.acts);
        if let Some(place) =
            self.nearest.iter().position(|known| known.situation == foothold.situation)
        {
            // An equal one takes over, so that the search drifts along a plateau.
            if rank(&self.nearest[place]) < rank(&foothold) {
                return;
            }
            self.nearest.remove(place);
        }
        let place = self.nearest.partition_point(|known| rank(known) < rank(&foothold));
        self.nearest.insert(place, foothold);
        self.nearest.truncate(MOST_NEAREST);
    }

    /// One of the nearest plays, and most often one of the very nearest.
    pub fn near(&self, source: &mut impl RandomSource) -> Option<&ArchiveEntry> {
        let among = 1 + source.below(self.nearest.len().max(1) as u32);
        self.nearest.get(source.below(among) as usize)
    }

    /// A situation that is near a target, high up, or little tried.
    pub fn promising(&mut self, source: &mut impl RandomSource) -> Option<&ArchiveEntry> {
        if self.quickest.is_empty() {
            return None;
        }
        let draws = source.pick(&[2, 8, 64]);
        let place = match source.below(4) {
            0 => self.best_of(draws, source, |foothold| foothold.mark.distance),
            1 => self.best_of(draws, source, |foothold| -f64::from(foothold.situation.place[1])),
            _ => self.best_of(draws, source, |foothold| foothold.uses.into()),
        };
        self.quickest[place].uses += 1;
        Some(&self.quickest[place])
    }

    /// The place of the foothold with the least score, among some that are drawn at random.
    fn best_of(
        &self,
        draws: u32,
        source: &mut impl RandomSource,
        score: fn(&ArchiveEntry) -> f64,
    ) -> usize {
        let places = (0..draws).map(|_| source.below(self.quickest.len() as u32) as usize);
        places
            .min_by(|&a, &b| score(&self.quickest[a]).total_cmp(&score(&self.quickest[b])))
            .unwrap_or(0)
    }
}
