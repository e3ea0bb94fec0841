//! The one search over calls. `verify`, `find` and `conform` each give it a goal.
//!
//! It runs in short episodes, each of which depends on the seed and its own number alone.

use super::climb::{Candidate, Climb};
use super::demand::{Demand, demands};
use super::vary::Supply;
use crate::expr::Formula;
use crate::property::{CallExpression, CallVariable, Property, Scope};
use followspec_calls::Case;
use followspec_calls::generator::{RandomSource, Rng, ShrinkOptions, shrink};
use followspec_spec::{Call, Reading};

/// How many fresh calls an episode may draw, to start from one that has what is needed.
const STARTS: u32 = 64;

/// An episode's work grows with the square of its demands, so of more than these it takes some.
const MOST_DEMANDS: usize = 256;

/// What is needed outweighs all that is only hoped for.
const WEIGHT_OF_A_NEED: f64 = 1000.0;

/// What a search steers toward.
pub struct Goal {
    needed: Formula<CallVariable>,
    /// Half of the episodes try for this as well.
    hoped: Formula<CallVariable>,
}

impl Goal {
    /// Calls of which the condition holds.
    pub fn satisfying(condition: &CallExpression) -> Goal {
        Goal { needed: condition.formula(), hoped: Formula::Constant(true) }
    }

    /// Calls to which the property applies, and if possible that break it. Where it has further
    /// premises, half of the episodes aim at one of those.
    pub fn violating(property: &Property) -> Goal {
        let that = &property.expression;
        let mut needed = that.premise().cloned().unwrap_or(Formula::Constant(true));
        let further = usize::from(that.premise().is_some())..that.premises.len();
        if !further.is_empty() {
            let meeting =
                |premise: usize| Formula::And(that.premise_chain(premise).cloned().collect());
            needed = Formula::Or(vec![needed, Formula::Or(further.map(meeting).collect())]);
        }
        Goal { needed, hoped: that.formula().negated() }
    }

    /// The same goal, among the calls that meet a condition.
    pub fn restricted_to(self, condition: &CallExpression) -> Goal {
        Goal { needed: Formula::And(vec![condition.formula(), self.needed]), ..self }
    }
}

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
    /// How many calls an episode gives.
    pub const EPISODE_LENGTH: u64 = 16;

    /// Calls that come ever nearer to the goal, and then vary around it. Not all of them meet it.
    pub fn episode(self, goal: &Goal, number: u64) -> impl Iterator<Item = Case> {
        let mut source = Rng::new(self.seed, number);
        let mut wanted = demands(&goal.needed, true, WEIGHT_OF_A_NEED, &mut source);
        if source.chance(16) {
            wanted.extend(demands(&goal.hoped, true, 1.0, &mut source));
        }
        if let Some(excess) = wanted.len().checked_sub(MOST_DEMANDS) {
            wanted.drain(..source.below(excess as u32 + 1) as usize);
            wanted.truncate(MOST_DEMANDS);
        }
        let climb = Climb { demands: wanted, scope: self.scope, call: self.call };
        let supply = if self.realistic {
            Supply::in_play(self.call, self.reading)
        } else {
            Supply::any(self.call, self.reading, &mut source)
        };
        let mut episode = Episode { climb, supply, source, best: None };
        (0..CallSearch::EPISODE_LENGTH).map(move |_| episode.step())
    }

    /// The simplest call in the search's range that is still wanted.
    pub fn shrink(self, case: &Case, mut is_wanted: impl FnMut(&Case) -> bool) -> Case {
        let keep = ShrinkOptions { keep_call: self.call.is_some(), keep_reading: true };
        shrink(case, keep, |case| self.scope.contains(case) && is_wanted(case))
    }
}

struct Episode<'a> {
    climb: Climb<'a>,
    supply: Supply,
    source: Rng,
    best: Option<Candidate>,
}

impl Episode<'_> {
    fn step(&mut self) -> Case {
        let candidate = match self.best {
            None => self.start(),
            Some(best) => {
                let varied = self.supply.varied(&best.case, &mut self.source);
                self.with_inputs_mended(varied)
            }
        };
        let mut candidate = self.climb.mend(candidate, |_| true, &mut self.source);
        // A comparison that holds by a wide margin is brought to its edge.
        if self.source.chance(6) {
            let demands = &self.climb.demands;
            let demand = &demands[self.source.below(demands.len() as u32) as usize];
            candidate = self.climb.work_on(demand, candidate, &mut self.source);
        }
        if self.best.is_none_or(|best| candidate.cost <= best.cost) {
            self.best = Some(candidate);
        }
        candidate.case
    }

    fn start(&mut self) -> Candidate {
        let mut best = self.fresh();
        for _ in 1..STARTS {
            if best.cost < WEIGHT_OF_A_NEED {
                break;
            }
            let other = self.fresh();
            if other.cost < best.cost {
                best = other;
            }
        }
        best
    }

    fn fresh(&mut self) -> Candidate {
        let case = self.supply.fresh(&mut self.source);
        self.with_inputs_mended(case)
    }

    /// Demands on inputs are cheap to meet, and the results depend on them, so they come first.
    fn with_inputs_mended(&mut self, case: Case) -> Candidate {
        let is_of_inputs = |demand: &Demand| demand.is_of_inputs();
        self.climb.mend(self.climb.candidate(case), is_of_inputs, &mut self.source)
    }
}
