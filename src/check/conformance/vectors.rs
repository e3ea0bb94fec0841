//! Calls for testing a port: of a size met in play, and none of them borderline.
//!
//! The first few hundred are picked from a large pool, to cover in this order every rule, every
//! side of every threshold, and every flag in each place where it alone decides something. Each
//! kind of slip in a port then has a call that shows it. The rest are random.

use std::cmp::Ordering;
use std::collections::HashSet;
use std::ops::Range;

use super::features::{Feature, Worth, features};
use crate::property::{CallExpression, CallVariable, Scope};
use crate::search::{CallSearch, Goal};
use followspec_calls::generator::{
    BoundarySolver, CaseGenerator, Rng, is_robust_to_rounding, random_call,
};
use followspec_calls::{Case, Trace, is_close};
use followspec_spec::{Call, Comparison, Reading, Rule};

const POOL: u64 = 30_000;

/// After so many episodes in a row that miss a condition, the search for it is given up.
const PATIENCE: u64 = 256;

#[derive(Clone, Copy)]
pub struct TestVectors<'a> {
    pub seed: u64,
    pub reading: Reading,
    /// Only this call.
    pub call: Option<Call>,
    /// Only calls in which this rule fires.
    pub rule: Option<Rule>,
    /// Only calls of which this holds, by the model's answer.
    pub condition: Option<&'a CallExpression>,
}

/// A case of the pool, and those of its features that no chosen case has.
struct Contender {
    case: Case,
    uncovered: Vec<Feature>,
}

impl TestVectors<'_> {
    /// An endless stream, unless no call, or hardly any, has what is asked for.
    pub fn cases(self) -> impl Iterator<Item = Case> {
        let covering = self.covering();
        let end = if covering.is_empty() { POOL } else { u64::MAX };
        covering.into_iter().chain(self.candidates(POOL..end))
    }

    /// Whether the case is one that may be asked.
    pub fn accepts(&self, case: &Case) -> bool {
        let trace = Trace::new(case);
        let read = |aspect: CallVariable| aspect.read(case, &trace.outcome);
        self.rule.is_none_or(|rule| trace.outcome.rules.contains(rule))
            && self.condition.is_none_or(|condition| condition.holds(&read))
            && is_robust_to_rounding(case, &trace)
    }

    pub(super) fn search(&self) -> CallSearch {
        let TestVectors { seed, reading, call, .. } = *self;
        CallSearch { seed, reading, scope: Scope::Ordinary, call, realistic: true }
    }

    fn candidates(self, indices: Range<u64>) -> impl Iterator<Item = Case> {
        let goal = self.condition.map(Goal::satisfying);
        let candidate = move |index: u64| match &goal {
            None => Some(self.drawn(index)),
            // Where steering fails, the stream ends.
            Some(goal) => self.steered(goal, index).map(Some),
        };
        indices.map_while(candidate).flatten()
    }

    fn drawn(&self, index: u64) -> Option<Case> {
        let source = &mut Rng::new(self.seed, index);
        let call = self.call.unwrap_or(random_call(source));
        let case = CaseGenerator::realistic(call, self.reading).generate(source);
        self.accepts(&case).then_some(case)
    }

    fn steered(&self, goal: &Goal, index: u64) -> Option<Case> {
        let episodes = index * PATIENCE..(index + 1) * PATIENCE;
        episodes
            .flat_map(|number| self.search().episode(goal, number))
            .find(|case| self.accepts(case))
    }

    /// The cases of the pool that were the first to have some feature.
    fn contenders(&self) -> Vec<Contender> {
        let mut seen = HashSet::new();
        let mut contenders = Vec::new();
        let mut consider = |case: Case, trace: &Trace| {
            let features = features(&case, trace);
            if features.iter().any(|feature| !seen.contains(feature)) {
                seen.extend(features.iter().copied());
                contenders.push(Contender { case, uncovered: features });
            }
        };
        for case in self.candidates(0..POOL) {
            let trace = Trace::new(&case);
            consider(case, &trace);
            for nth in 0..trace.comparisons.len() {
                if let Some(tighter) = tightened(&case, &trace, nth)
                    && self.accepts(&tighter)
                {
                    consider(tighter, &Trace::new(&tighter));
                }
            }
        }
        contenders
    }

    /// Takes the contender that covers most, until every feature is covered.
    fn covering(&self) -> Vec<Case> {
        let mut contenders = self.contenders();
        let mut chosen = Vec::new();
        while let Some(index) =
            (0..contenders.len()).max_by_key(|&index| Worth::of(&contenders[index].uncovered))
        {
            let best = contenders.swap_remove(index);
            if best.uncovered.is_empty() {
                break;
            }
            for other in &mut contenders {
                other.uncovered.retain(|feature| !best.uncovered.contains(feature));
            }
            chosen.push(best.case);
        }
        // A port that has only `follow` then shows that it works, before it meets another call.
        if let Some(index) = chosen.iter().position(|case| case.call == Call::Follow) {
            chosen[..=index].rotate_right(1);
        }
        chosen
    }
}

/// The generator aims a fixed distance from a limit, which is several per cent of a small one. This
/// brings such a comparison to within half a per cent, on the same side.
fn tightened(case: &Case, trace: &Trace, nth: usize) -> Option<Case> {
    let Comparison { value, limit, .. } = trace.comparisons[nth];
    if !(0.01..0.5).contains(&limit) || !is_close(value, limit, 0.005) {
        return None;
    }
    let mut aim = BoundarySolver::new(case, trace, nth)?;
    aim.offset = f64::from((limit / 200.0).copysign(value - limit));
    for &lever in aim.inputs() {
        if let Some(number) = aim.solve(lever, Ordering::Equal)
            && lever.is_realistic(number)
        {
            return Some(lever.with_value(case, number));
        }
    }
    None
}
