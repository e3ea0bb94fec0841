//! Calls for testing a port: of a size met in play, and none of them borderline.
//!
//! The first few hundred are picked from a large pool, to cover in this order every rule, every
//! side of every threshold, and every flag in each place where it alone decides something. Each
//! kind of slip in a port then has a call that shows it. The rest are random.

use std::cmp::Ordering;
use std::collections::HashSet;

use super::features::{Feature, Worth, features};
use crate::call::{Case, Trace, is_close};
use crate::cases::{Aim, Random, Recipe, any_call, is_fit_for_ports};
use crate::spec::{Call, Comparison, Reading, Rule};

const POOL: u64 = 30_000;

#[derive(Clone, Copy)]
pub struct PortCases {
    pub seed: u64,
    pub reading: Reading,
    /// Only this call.
    pub call: Option<Call>,
    /// Only calls in which this rule fires.
    pub rule: Option<Rule>,
}

/// A case of the pool, and those of its features that no chosen case has.
struct Contender {
    case: Case,
    uncovered: Vec<Feature>,
}

impl PortCases {
    /// An endless stream, or none at all if the rule never fires in the call.
    pub fn cases(self) -> impl Iterator<Item = Case> {
        let covering = self.covering();
        let end = if covering.is_empty() { POOL } else { u64::MAX };
        let random = (POOL..end).filter_map(move |index| self.candidate(index));
        covering.into_iter().chain(random.map(|(case, _trace)| case))
    }

    fn candidate(&self, index: u64) -> Option<(Case, Trace)> {
        let source = &mut Random::new(self.seed, index);
        let call = self.call.unwrap_or(any_call(source));
        let case = Recipe::in_play(call, self.reading).case(source);
        self.if_fit(case)
    }

    fn if_fit(&self, case: Case) -> Option<(Case, Trace)> {
        let trace = Trace::of(&case);
        let fires = self.rule.is_none_or(|rule| trace.outcome.rules.contains(rule));
        (fires && is_fit_for_ports(&case, &trace)).then_some((case, trace))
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
        for (case, trace) in (0..POOL).filter_map(|index| self.candidate(index)) {
            consider(case, &trace);
            for nth in 0..trace.comparisons.len() {
                if let Some(tighter) = tightened(&case, &trace, nth)
                    && let Some((tighter, its_trace)) = self.if_fit(tighter)
                {
                    consider(tighter, &its_trace);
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
    let mut aim = Aim::new(case, trace, nth)?;
    aim.offset = f64::from((limit / 200.0).copysign(value - limit));
    for &lever in aim.levers() {
        if let Some(number) = aim.solve(lever, Ordering::Equal)
            && lever.is_in_play(number)
        {
            return Some(lever.moved(case, number));
        }
    }
    None
}
