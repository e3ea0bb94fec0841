//! The play prefixes that the search builds on, in bounded memory.
//!
//! Distance alone leads into local optima, and gives no guidance on a plateau. So besides the
//! nearest prefixes there is a MAP-Elites archive: states are grouped into cells, and each cell
//! keeps the cheapest prefix that has reached it. As in Go-Explore, a new play replays a prefix and
//! explores from its end.

use std::collections::HashMap;
use std::hash::BuildHasher;

use foldhash::fast::FixedState;
use followspec_calls::generator::RandomSource;

use super::goal::SearchGoal;
use super::input::{Input, Milliseconds};
use super::trial::{Sample, Trial};

const MAX_NEAREST: usize = 48;
const MAX_CELLS: usize = 20_000;
/// One more act costs as much as this much more time.
const ACT_COST: Milliseconds = 250;

/// The prefix of a play that leads to one of its samples.
#[derive(Clone)]
pub struct ArchiveEntry {
    pub inputs: Vec<Input>,
    pub time: Milliseconds,
    sample: Sample,
    cell: Cell,
    /// How often it has been selected.
    uses: u32,
}

/// The behaviour descriptor. Two states in one cell are assumed to offer the same chances.
///
/// It is a hash of the features, which keeps the table of cells small enough for the processor's cache.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Cell(u64);

#[derive(Default)]
pub struct Archive {
    /// Sorted by distance, with at most one for each cell.
    nearest: Vec<ArchiveEntry>,
    /// The cheapest entry of each cell.
    elites: Vec<ArchiveEntry>,
    cells: HashMap<Cell, Elite, FixedState>,
}

/// The cost is kept here, because most samples are rejected on it without a look at the entry.
struct Elite {
    index: u32,
    cost: Milliseconds,
}

impl Cell {
    fn of(goal: &SearchGoal, sample: &Sample) -> Cell {
        let offset = sample.leader - goal.scenario.setup.leader.position;
        let place = [offset.x, offset.y * 2.0 + 0.5, offset.z].map(quantise);
        let distance_exponent = sample.distance.to_bits() >> (f64::MANTISSA_DIGITS - 1);
        let features = (
            place[0],
            place[1],
            place[2],
            sample.ability as u8,
            distance_exponent as u16,
            sample.fired,
        );
        Cell(FixedState::default().hash_one(features))
    }
}

/// Cells are one unit wide near the start, and wider further out, where there is less to find.
#[inline]
fn quantise(offset: f32) -> i32 {
    // Without SSE4.1, `floor` is a library call.
    let units = (offset.clamp(-1e6, 1e6) * 1024.0) as i32 >> 10;
    let doublings = (units.abs() / 16 + 1).ilog2();
    (units >> doublings) << doublings
}

fn cost(goal: &SearchGoal, sample: &Sample) -> Milliseconds {
    goal.time_of(sample.frame) + sample.acts as Milliseconds * ACT_COST
}

impl Archive {
    /// Drops those of a play's samples that [`Archive::add`] would have no use for. This only reads
    /// the archive, so the worker threads can do it.
    pub fn retain_improvements(&self, goal: &SearchGoal, samples: &mut Vec<Sample>) {
        let mut last = None;
        samples.retain(|sample| {
            let cell = Cell::of(goal, sample);
            let has_changed_cell = last != Some(cell);
            last = Some(cell);
            has_changed_cell && self.is_improvement(goal, sample, cell)
        });
    }

    /// Whether the sample is the first in its cell, or cheaper than the cell's elite.
    fn is_improvement(&self, goal: &SearchGoal, sample: &Sample, cell: Cell) -> bool {
        self.cells.get(&cell).is_none_or(|elite| cost(goal, sample) < elite.cost)
    }

    pub fn add(&mut self, goal: &SearchGoal, trial: &Trial, source: &mut impl RandomSource) {
        let entry = |&sample: &Sample| {
            let (time, cell) = (goal.time_of(sample.frame), Cell::of(goal, &sample));
            ArchiveEntry { inputs: trial.play.until(time), time, sample, cell, uses: 0 }
        };
        for sample in &trial.samples {
            if self.is_improvement(goal, sample, Cell::of(goal, sample)) {
                self.add_elite(entry(sample), cost(goal, sample), source);
            }
        }
        let furthest =
            self.nearest.get(MAX_NEAREST - 1).map_or(f64::INFINITY, |last| last.sample.distance);
        if trial.nearest.distance <= furthest {
            // Its cell leaves the distance out, so that a place has only its nearest entry.
            let cell = Cell::of(goal, &Sample { distance: 0.0, ..trial.nearest });
            self.add_nearest(ArchiveEntry { cell, ..entry(&trial.nearest) });
        }
    }

    fn add_elite(
        &mut self,
        entry: ArchiveEntry,
        cost: Milliseconds,
        source: &mut impl RandomSource,
    ) {
        let cell = entry.cell;
        let index = match self.cells.get(&cell) {
            Some(elite) => elite.index as usize,
            None if self.elites.len() < MAX_CELLS => self.elites.len(),
            // The archive is full, so evict an elite that is far from the goal.
            None => self.tournament(4, source, |entry| -entry.sample.distance),
        };
        if let Some(old) = self.elites.get_mut(index) {
            self.cells.remove(&old.cell);
            *old = entry;
        } else {
            self.elites.push(entry);
        }
        self.cells.insert(cell, Elite { index: index as u32, cost });
    }

    fn add_nearest(&mut self, entry: ArchiveEntry) {
        let rank = |entry: &ArchiveEntry| (entry.sample.distance, entry.sample.acts);
        if let Some(index) = self.nearest.iter().position(|old| old.cell == entry.cell) {
            // A tie replaces the old entry, so that the search can drift along a plateau.
            if rank(&self.nearest[index]) < rank(&entry) {
                return;
            }
            self.nearest.remove(index);
        }
        let index = self.nearest.partition_point(|old| rank(old) < rank(&entry));
        self.nearest.insert(index, entry);
        self.nearest.truncate(MAX_NEAREST);
    }

    /// Rank selection among the nearest entries, which favours the very nearest.
    pub fn select_nearest(&self, source: &mut impl RandomSource) -> Option<&ArchiveEntry> {
        let among = 1 + source.below(self.nearest.len().max(1) as u32);
        self.nearest.get(source.below(among) as usize)
    }

    /// Selects an elite that is near a target, high up, or seldom used.
    pub fn select_elite(&mut self, source: &mut impl RandomSource) -> Option<&ArchiveEntry> {
        if self.elites.is_empty() {
            return None;
        }
        let size = source.pick(&[2, 8, 64]);
        let index = match source.below(4) {
            0 => self.tournament(size, source, |entry| entry.sample.distance),
            1 => self.tournament(size, source, |entry| {
                -f64::from((entry.sample.leader.y * 2.0 + 0.5).floor())
            }),
            _ => self.tournament(size, source, |entry| entry.uses.into()),
        };
        self.elites[index].uses += 1;
        Some(&self.elites[index])
    }

    /// Tournament selection: the index of the elite with the least score, of `size` random ones.
    fn tournament(
        &self,
        size: u32,
        source: &mut impl RandomSource,
        score: fn(&ArchiveEntry) -> f64,
    ) -> usize {
        let indices = (0..size).map(|_| source.below(self.elites.len() as u32) as usize);
        indices
            .min_by(|&a, &b| score(&self.elites[a]).total_cmp(&score(&self.elites[b])))
            .unwrap_or(0)
    }
}
