//! The calls that differ from one in a single flag, integer or erratum, or that put one of its
//! comparisons just below, on or just above the limit.

use std::cmp::Ordering;

use serde::Serialize;

use super::path::{Fingerprint, course, is_decision};
use followspec_calls::generator::{BoundarySolver, discrete_variations};
use followspec_calls::{Case, Part, Trace, TraceEvent, toggle_erratum};
use followspec_spec::{Call, Comparison};

const SIDES: [Ordering; 3] = [Ordering::Less, Ordering::Equal, Ordering::Greater];

#[derive(Clone, Copy, Default, Serialize)]
pub struct PathCoverage {
    pub paths: u64,
    /// The decisions on numbers, counted once on each path that makes them.
    pub thresholds: u64,
    /// Those that were met just below, exactly on, and just above the limit.
    pub thresholds_from_all_sides: u64,
}

impl PathCoverage {
    pub fn add(&mut self, more: PathCoverage) {
        self.paths += more.paths;
        self.thresholds += more.thresholds;
        self.thresholds_from_all_sides += more.thresholds_from_all_sides;
    }
}

/// The witness of a path, and its neighbours. The path is added to the coverage.
pub fn neighbours(witness: &Case, coverage: &mut PathCoverage) -> Vec<Case> {
    let trace = Trace::new(witness);
    let mut cases = vec![*witness];
    coverage.paths += 1;
    for event in course(witness, &trace) {
        let TraceEvent::Compared(nth) = event else { continue };
        let on_each_side = SIDES.map(|side| on_side(witness, &trace, nth, side));
        if is_decision(&trace.comparisons[nth]) {
            coverage.thresholds += 1;
            if on_each_side.iter().all(Option::is_some) {
                coverage.thresholds_from_all_sides += 1;
            }
        }
        cases.extend(on_each_side.into_iter().flatten());
    }
    cases.extend(discrete_variations(witness).map(|(_, case)| case));
    cases.push(Part::Player.toggle_presence(witness));
    cases.push(Part::Following.toggle_presence(witness));
    for erratum in trace.consulted_errata().errata() {
        cases.push(Case { reading: toggle_erratum(witness.reading, erratum), ..*witness });
    }
    for &call in Call::ALL {
        cases.push(Case { call, ..*witness });
    }
    cases
}

/// A call that comes to the nth comparison by the same path, and meets it on that side.
fn on_side(witness: &Case, trace: &Trace, nth: usize, side: Ordering) -> Option<Case> {
    let Comparison { threshold, value, limit, .. } = trace.comparisons[nth];
    let way_there = Fingerprint::up_to(witness, trace, nth);
    let mut levers = BoundarySolver::new(witness, trace, nth)?.inputs().to_vec();
    // A number that is compared as it stands disturbs nothing else, so it is tried first.
    let is_compared = |number: f32| number == value || number == limit;
    levers.sort_by_key(|lever| !lever.get(witness).is_some_and(is_compared));

    // One lever may step over an exact tie. The next then starts from that near miss.
    let mut start = *witness;
    for &lever in levers.iter().chain(&levers) {
        let start_trace = Trace::new(&start);
        let Some(number) = BoundarySolver::new(&start, &start_trace, nth)?.solve(lever, side)
        else {
            continue;
        };
        let case = lever.with_value(&start, number);
        let reached = Trace::new(&case);
        let Some(met) = reached.comparisons.get(nth) else { continue };
        if met.threshold == threshold && Fingerprint::up_to(&case, &reached, nth) == way_there {
            if met.value.partial_cmp(&met.limit) == Some(side) {
                return Some(case);
            }
            start = case;
        }
    }
    None
}
