//! The main loop of the search, which `find`, `verify` and `conform` each run with their own goal.
//!
//! The search restarts often. Each short run, an *episode*, depends only on the seed and its own
//! number, so results are the same on any number of threads. An episode starts from a random history,
//! which has one call unless the goal uses time. It then repeatedly mutates one call of the best history
//! so far, repairs it by hill climbing, and keeps it unless it is worse.

use std::cmp::Ordering;
use std::ops::Range;

use super::decompose::Constraint;
use super::goal::{Goal, REQUIRED_WEIGHT};
use super::hill_climb::{Candidate, HillClimber, signed_fraction, step_up_to};
use crate::property::{ORDINARY_LIMIT, Scope};
use followspec_calls::generator::{
    BoundarySolver, CaseGenerator, Distribution, FloatInput, RandomSource, Rng, ShrinkOptions,
    history_size, map_positions, random_call, shrink_history,
};
use followspec_calls::{Case, Field, History, Step, Trace};
use followspec_spec::{Call, Reading, Vec3};

/// How many random calls an episode may try, to start from one that meets the required constraints.
const MAX_STARTS: u32 = 64;

/// How many calls, at each shorter length, may be generated to replace a history that has been shrunk.
const CALLS_PER_SHORTER_LENGTH: u64 = 8192;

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
    /// How many cases an episode yields.
    pub const EPISODE_LENGTH: u64 = 16;

    /// How many cases a thread takes at a time: a whole number of episodes.
    pub(super) const JOB_SIZE: u64 = 64 * CallSearch::EPISODE_LENGTH;

    /// Histories that approach the goal, and then vary around it. Not all of them meet it.
    pub fn episode(self, goal: &Goal, number: u64) -> impl Iterator<Item = Vec<Step>> {
        let mut rng = Rng::new(self.seed, number);
        self.episode_of_length(goal, goal.random_length(&mut rng), rng)
    }

    fn episode_of_length(
        self,
        goal: &Goal,
        length: usize,
        rng: Rng,
    ) -> impl Iterator<Item = Vec<Step>> {
        let mut episode = Episode::new(self, goal, length, rng);
        (0..CallSearch::EPISODE_LENGTH).map(move |_| self.scope.truncate(episode.next_history()))
    }

    /// The cases with these indices, which must all belong to one episode. Episodes take the goals
    /// in rotation.
    pub(super) fn cases(
        self,
        goals: &[Goal],
        indices: Range<u64>,
    ) -> impl Iterator<Item = Vec<Step>> {
        let number = indices.start / CallSearch::EPISODE_LENGTH;
        let skipped = indices.start % CallSearch::EPISODE_LENGTH;
        let goal = &goals[(number % goals.len() as u64) as usize];
        self.episode(goal, number).skip(skipped as usize).take(indices.count())
    }

    /// Shrinks a history without leaving the search's scope, reading or call. `test` is as
    /// [`shrink_history`] takes it.
    pub fn shrink(
        self,
        steps: Vec<Step>,
        mut test: impl FnMut(&History) -> Option<Vec<Step>>,
    ) -> Vec<Step> {
        let options = ShrinkOptions { keep_call: self.call.is_some(), keep_reading: true };
        let is_in_scope = |case: &Case| self.scope.contains(case);
        shrink_history(steps, options, |history| {
            let steps = history.calls.iter().all(is_in_scope).then(|| test(history))??;
            steps.iter().all(|step| is_in_scope(&step.case)).then_some(steps)
        })
    }

    /// The smallest history on the model that can be had from these, each of which ends at its
    /// `first_match`. Shrinking stops at a local minimum, so each shorter length gets a search too.
    pub fn minimise(
        self,
        goal: &Goal,
        found: impl Iterator<Item = Vec<Step>>,
        first_match: impl Fn(&[Step]) -> Option<usize>,
    ) -> Option<Vec<Step>> {
        let up_to_match = |steps: Vec<Step>| first_match(&steps).map(|end| steps[..=end].to_vec());
        let shrink = |steps| self.shrink(steps, |history| up_to_match(history.model()));
        let best = found.map(shrink).min_by_key(|steps| history_size(steps))?;
        let shorter = (1..best.len()).find_map(|length| {
            let episodes = CALLS_PER_SHORTER_LENGTH / CallSearch::EPISODE_LENGTH / length as u64;
            let episode =
                |number| self.episode_of_length(goal, length, Rng::new(!self.seed, number));
            (0..episodes).flat_map(episode).find_map(up_to_match)
        });
        Some(shorter.map_or(best, shrink))
    }
}

struct Episode<'a> {
    climber: HillClimber<'a>,
    /// How many calls each history has.
    length: usize,
    reading: Reading,
    distribution: Distribution,
    /// The chance, out of 32, that each float of a random call is replaced by one of any magnitude.
    scatter_chance: u32,
    rng: Rng,
    best: Option<Candidate>,
}

impl<'a> Episode<'a> {
    fn new(search: CallSearch, goal: &'a Goal, length: usize, mut rng: Rng) -> Episode<'a> {
        let CallSearch { reading, scope, call, realistic, .. } = search;
        let climber = HillClimber { constraints: goal.constraints(length, &mut rng), scope, call };
        let (mut distribution, mut scatter_chance) = (Distribution::REALISTIC, 0);
        if !realistic {
            match rng.below(4) {
                0 => distribution = Distribution::random(&mut rng),
                1 => scatter_chance = rng.pick(&[2, 6, 16]),
                _ => {}
            }
        }
        Episode { climber, length, reading, distribution, scatter_chance, rng, best: None }
    }

    fn next_history(&mut self) -> Vec<Step> {
        let best = self.best.take();
        let candidate = match &best {
            None => self.start(),
            Some(best) => {
                let index = self.step_to_mutate(best);
                let mutant = self.mutate(&best.steps, index);
                self.repair_inputs(self.climber.replace(&best.steps, index, mutant))
            }
        };
        let mut candidate = self.climber.repair(candidate, |_| true, &mut self.rng);
        // Sometimes move a constraint to its boundary, even if it is met already.
        if self.rng.chance(6) && !self.climber.constraints.is_empty() {
            let constraints = &self.climber.constraints;
            let constraint = &constraints[self.rng.index(constraints.len())];
            candidate = self.climber.improve(constraint, candidate, &mut self.rng);
        }
        let steps = candidate.steps.clone();
        self.best = best.filter(|best| best.cost < candidate.cost).or(Some(candidate));
        steps
    }

    /// Usually the call of an unmet constraint, or one before it.
    fn step_to_mutate(&mut self, best: &Candidate) -> usize {
        if self.length == 1 {
            return 0;
        }
        let unmet = self.climber.constraints.iter().filter(|&constraint| !best.meets(constraint));
        match Vec::from_iter(unmet.map(Constraint::last_step))[..] {
            [] => self.rng.index(self.length),
            ref steps => step_up_to(self.rng.pick(steps), &mut self.rng),
        }
    }

    /// Draws each call in turn until it meets its required constraints, or else keeps the best tried.
    fn start(&mut self) -> Candidate {
        let mut steps = Vec::new();
        for index in 0..self.length {
            let case = self.random_case_at(&steps, index);
            steps = self.climber.replace(&steps, index, case);
        }
        let mut best = self.repair_inputs(steps);
        for index in 0..self.length {
            for _ in 1..MAX_STARTS {
                let is_due =
                    |one: &&Constraint| one.weight == REQUIRED_WEIGHT && one.last_step() == index;
                if self.climber.constraints.iter().filter(is_due).all(|one| best.meets(one)) {
                    break;
                }
                let case = self.random_case_at(&best.steps, index);
                let steps = self.climber.replace(&best.steps, index, case);
                let other = self.climber.repair(
                    self.climber.evaluate(steps),
                    |one| one.reads_only_inputs() && one.last_step() >= index,
                    &mut self.rng,
                );
                if other.cost < best.cost {
                    best = other;
                }
            }
        }
        best
    }

    /// Constraints on inputs are cheap to meet, and the outputs depend on them, so they come first.
    fn repair_inputs(&mut self, steps: Vec<Step>) -> Candidate {
        let candidate = self.climber.evaluate(steps);
        self.climber.repair(candidate, |constraint| constraint.reads_only_inputs(), &mut self.rng)
    }

    /// A later call is laid out around the place where the last one left the follower.
    fn random_case_at(&mut self, steps: &[Step], index: usize) -> Case {
        let mut case = self.random_case();
        if let Some(last) = steps[..index].last() {
            move_follower_to(&mut case, last.outcome.after.position);
        }
        case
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

    /// Repeats a neighbouring call, flips one of the model's branches, or does a uniform crossover
    /// with a random call.
    fn mutate(&mut self, steps: &[Step], index: usize) -> Case {
        let case = &steps[index].case;
        if self.length > 1 && self.rng.chance(4) {
            return steps[if index == 0 { 1 } else { index - 1 }].case;
        }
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
        move_follower_to(&mut donor, case.before.position);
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

/// Translates every position of the case, so that they keep their realistic distances.
fn move_follower_to(case: &mut Case, position: Vec3) {
    let offset = position - case.before.position;
    map_positions(case, |position| position + offset);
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
