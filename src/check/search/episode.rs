//! The main loop of the search, which `find`, `verify` and `conform` each run with their own goal.
//!
//! The search restarts often. Each short run, an *episode*, depends only on the seed and its own
//! number, so results are the same on any number of threads. An episode starts from a random call.
//! Each step mutates the best call so far, repairs it by hill climbing, and keeps it unless it is
//! worse.

use std::cmp::Ordering;
use std::ops::Range;

use super::goal::{Goal, REQUIRED_WEIGHT};
use super::hill_climb::{Candidate, HillClimber, signed_fraction};
use crate::property::{ORDINARY_LIMIT, Scope};
use followspec_calls::generator::{
    BoundarySolver, CaseGenerator, Distribution, FloatInput, RandomSource, Rng, ShrinkOptions,
    map_positions, random_call, shrink,
};
use followspec_calls::{Case, Field, Trace};
use followspec_spec::{Call, Reading};

/// How many random calls an episode may try, to start from one that meets the required constraints.
const MAX_STARTS: u32 = 64;

/// The settings of a search.
#[derive(Clone, Copy, Debug)]
pub struct CallSearch {
    pub seed: u64,
    pub reading: Reading,
    pub scope: Scope,
    /// Only this call.
    pub call: Option<Call>,
    /// Numbers are of a size met in play, unless the goal asks for others.
    pub realistic: bool,
}

impl CallSearch {
    /// How many calls an episode yields.
    pub const EPISODE_LENGTH: u64 = 16;

    /// How many cases a thread takes at a time: a whole number of episodes.
    pub(super) const JOB_SIZE: u64 = 64 * CallSearch::EPISODE_LENGTH;

    /// Calls that approach the goal, and then vary around it. Not all of them meet it.
    pub fn episode(self, goal: &Goal, number: u64) -> impl Iterator<Item = Case> {
        let mut episode = Episode::new(self, goal, Rng::new(self.seed, number));
        (0..CallSearch::EPISODE_LENGTH).map(move |_| episode.step())
    }

    /// The cases with these indices, which must all belong to one episode. Episodes take the goals
    /// in rotation.
    pub(super) fn cases(self, goals: &[Goal], indices: Range<u64>) -> impl Iterator<Item = Case> {
        let number = indices.start / CallSearch::EPISODE_LENGTH;
        let skipped = indices.start % CallSearch::EPISODE_LENGTH;
        let goal = &goals[(number % goals.len() as u64) as usize];
        self.episode(goal, number).skip(skipped as usize).take(indices.count())
    }

    /// Shrinks a case without leaving the search's scope, reading or call.
    pub fn shrink(self, case: &Case, mut predicate: impl FnMut(&Case) -> bool) -> Case {
        let options = ShrinkOptions { keep_call: self.call.is_some(), keep_reading: true };
        shrink(case, options, |case| self.scope.contains(case) && predicate(case))
    }
}

struct Episode<'a> {
    climber: HillClimber<'a>,
    reading: Reading,
    distribution: Distribution,
    /// The chance, out of 32, that each float of a random call is replaced by one of any magnitude.
    scatter_chance: u32,
    rng: Rng,
    best: Option<Candidate>,
}

impl<'a> Episode<'a> {
    fn new(search: CallSearch, goal: &'a Goal, mut rng: Rng) -> Episode<'a> {
        let CallSearch { reading, scope, call, realistic, .. } = search;
        let climber = HillClimber { constraints: goal.constraints(&mut rng), scope, call };
        let (mut distribution, mut scatter_chance) = (Distribution::REALISTIC, 0);
        if !realistic {
            match rng.below(4) {
                0 => distribution = Distribution::random(&mut rng),
                1 => scatter_chance = rng.pick(&[2, 6, 16]),
                _ => {}
            }
        }
        Episode { climber, reading, distribution, scatter_chance, rng, best: None }
    }

    fn step(&mut self) -> Case {
        let candidate = match self.best {
            None => self.start(),
            Some(best) => {
                let mutant = self.mutate(&best.case);
                self.repair_inputs(mutant)
            }
        };
        let mut candidate = self.climber.repair(candidate, |_| true, &mut self.rng);
        // Sometimes move a constraint to its boundary, even if it is met already.
        if self.rng.chance(6) {
            let constraints = &self.climber.constraints;
            let constraint = &constraints[self.rng.index(constraints.len())];
            candidate = self.climber.improve(constraint, candidate, &mut self.rng);
        }
        if self.best.is_none_or(|best| candidate.cost <= best.cost) {
            self.best = Some(candidate);
        }
        candidate.case
    }

    /// The first random call that meets the required constraints, or else the best one tried.
    fn start(&mut self) -> Candidate {
        let mut best = self.random_candidate();
        for _ in 1..MAX_STARTS {
            if best.cost < REQUIRED_WEIGHT {
                break;
            }
            let other = self.random_candidate();
            if other.cost < best.cost {
                best = other;
            }
        }
        best
    }

    fn random_candidate(&mut self) -> Candidate {
        let case = self.random_case();
        self.repair_inputs(case)
    }

    /// Constraints on inputs are cheap to meet, and the outputs depend on them, so they come first.
    fn repair_inputs(&mut self, case: Case) -> Candidate {
        let candidate = self.climber.evaluate(case);
        self.climber.repair(candidate, |constraint| constraint.reads_only_inputs(), &mut self.rng)
    }

    fn random_case(&mut self) -> Case {
        let Episode { reading, distribution, scatter_chance, ref mut rng, .. } = *self;
        let call = self.climber.call.unwrap_or(random_call(rng));
        let mut case = CaseGenerator { call, reading, distribution }.generate(rng);
        if scatter_chance > 0 {
            for input in FloatInput::all() {
                if rng.chance(scatter_chance) {
                    let size = rng.pick(&[0.01, 1.0, 10.0, 100.0, ORDINARY_LIMIT]);
                    input.set(&mut case, size * signed_fraction(rng));
                }
            }
        }
        case
    }

    /// Flips one of the model's branches, or does a uniform crossover with a random call.
    fn mutate(&mut self, case: &Case) -> Case {
        if self.rng.chance(6)
            && let Some(flipped) = flip_random_branch(case, &mut self.rng)
        {
            return flipped;
        }
        let mut donor = self.random_case();
        let crossover_chance = self.rng.pick(&[2, 4, 8, 16, 32]);
        if crossover_chance == 32 {
            return donor;
        }
        // Align the two followers, so that the donor's positions are at realistic distances.
        let offset = case.before.position - donor.before.position;
        map_positions(&mut donor, |position| position + offset);
        let mut mutant = *case;
        for field in Field::all() {
            if self.rng.chance(crossover_chance)
                && let Some(value) = field.get(&donor)
            {
                field.set(&mut mutant, value);
            }
        }
        mutant
    }
}

/// The case with one of the model's comparisons moved just past its limit.
fn flip_random_branch(case: &Case, rng: &mut Rng) -> Option<Case> {
    let trace = Trace::new(case);
    let nth = rng.index(trace.comparisons.len());
    let solver = BoundarySolver::new(case, &trace, nth)?;
    let comparison = trace.comparisons[nth];
    let side = if comparison.value > comparison.limit { Ordering::Less } else { Ordering::Greater };
    let (input, number) = solver.solve_random_input(side, rng)?;
    Some(input.with_value(case, number))
}
