//! Execution paths of the model, and the neighbourhood that the exhaustive search explores.
//!
//! A call's path is the sequence of rules that fire, errata consulted (with the side taken), and
//! comparisons that decide a branch (with the result). A *witness* of a path is a case that takes
//! it.

use std::cmp::Ordering;
use std::hash::{DefaultHasher, Hash, Hasher};

use followspec_calls::generator::{BoundarySolver, discrete_variations};
use followspec_calls::{Case, Part, Trace, TraceEvent, toggle_erratum};
use followspec_spec::catalogue::{Role, Stage, Threshold};
use followspec_spec::{Call, Comparison, Erratum, Rule};

const SIDES: [Ordering; 3] = [Ordering::Less, Ordering::Equal, Ordering::Greater];

/// Identifies a path, in far less memory than its steps would take.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct PathHash(u64);

#[derive(Hash)]
enum PathStep {
    Fired(Rule),
    Consulted { erratum: Erratum, is_observed: bool },
    Decided { threshold: Threshold, holds: bool },
}

impl PathHash {
    pub fn of(case: &Case, trace: &Trace) -> PathHash {
        PathHash::of_prefix(case, trace, trace.comparisons.len())
    }

    /// The hash of the path up to the nth comparison, or of all of it if there is none.
    fn of_prefix(case: &Case, trace: &Trace, nth: usize) -> PathHash {
        let mut hasher = DefaultHasher::new();
        case.call.hash(&mut hasher);
        for event in path_events(case, trace) {
            let step = match event {
                TraceEvent::Fired(rule) => PathStep::Fired(rule),
                TraceEvent::Consulted(erratum) => {
                    PathStep::Consulted { erratum, is_observed: case.reading.has(erratum) }
                }
                TraceEvent::Compared(index) if index == nth => break,
                TraceEvent::Compared(index) if is_decision(&trace.comparisons[index]) => {
                    let Comparison { threshold, holds, .. } = trace.comparisons[index];
                    PathStep::Decided { threshold, holds }
                }
                TraceEvent::Compared(_) => continue,
            };
            step.hash(&mut hasher);
        }
        PathHash(hasher.finish())
    }
}

/// The comparisons inside `face` and `unit` only select a value, and no later branch depends on
/// them. Their boundaries are tested on every path, but they do not multiply the paths.
fn is_decision(comparison: &Comparison) -> bool {
    comparison.threshold.entry().role == Role::Decision
}

/// The events that make up a path. Within `late_update`, `follow` counts as one step with five
/// exits, because its own paths are covered when it is called directly.
fn path_events<'a>(case: &Case, trace: &'a Trace) -> impl Iterator<Item = TraceEvent> + 'a {
    let is_late_update = case.call == Call::LateUpdate;
    let mut is_inside_follow = false;
    trace.events.iter().copied().filter(move |event| match *event {
        TraceEvent::Fired(rule) if is_late_update => {
            let stage = rule.entry().stage;
            is_inside_follow = stage != Stage::Late;
            matches!(stage, Stage::Late | Stage::Choice) || rule == Rule::TempNoPlayer
        }
        _ => !is_inside_follow,
    })
}

/// How many paths and boundaries an exhaustive run covered.
#[derive(Clone, Copy, Default)]
pub struct PathCoverage {
    pub paths: u64,
    /// The decisions on numbers, counted once on each path that makes them.
    pub thresholds: u64,
    /// Those that were tested just below, exactly on, and just above the limit.
    pub thresholds_from_all_sides: u64,
}

impl PathCoverage {
    pub(super) fn merge(&mut self, more: PathCoverage) {
        self.paths += more.paths;
        self.thresholds += more.thresholds;
        self.thresholds_from_all_sides += more.thresholds_from_all_sides;
    }
}

/// A path's witness, and the cases that are one change away from it. Each has one comparison just
/// below, on or just above its limit, or differs in one flag, integer, tag, optional part or
/// erratum, or in the call. The path is added to `coverage`.
pub fn neighbours(witness: &Case, coverage: &mut PathCoverage) -> Vec<Case> {
    let trace = Trace::new(witness);
    let mut cases = vec![*witness];
    coverage.paths += 1;
    for event in path_events(witness, &trace) {
        let TraceEvent::Compared(nth) = event else { continue };
        let boundary_cases = SIDES.map(|side| boundary_case(witness, &trace, nth, side));
        if is_decision(&trace.comparisons[nth]) {
            coverage.thresholds += 1;
            if boundary_cases.iter().all(Option::is_some) {
                coverage.thresholds_from_all_sides += 1;
            }
        }
        cases.extend(boundary_cases.into_iter().flatten());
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

/// A case that reaches the nth comparison by the same path, with its value on that side of the
/// limit.
fn boundary_case(witness: &Case, trace: &Trace, nth: usize, side: Ordering) -> Option<Case> {
    let Comparison { threshold, value, limit, .. } = trace.comparisons[nth];
    let prefix = PathHash::of_prefix(witness, trace, nth);
    let mut inputs = BoundarySolver::new(witness, trace, nth)?.inputs().to_vec();
    // An input that is compared directly disturbs nothing else, so it is tried first.
    let is_compared = |number: f32| number == value || number == limit;
    inputs.sort_by_key(|input| !input.get(witness).is_some_and(is_compared));

    // One input may be too coarse to hit an exact tie. The next then starts from that near miss.
    let mut start = *witness;
    for &input in inputs.iter().chain(&inputs) {
        let start_trace = Trace::new(&start);
        let Some(number) = BoundarySolver::new(&start, &start_trace, nth)?.solve(input, side)
        else {
            continue;
        };
        let case = input.with_value(&start, number);
        let new_trace = Trace::new(&case);
        let Some(reached) = new_trace.comparisons.get(nth) else { continue };
        if reached.threshold == threshold && PathHash::of_prefix(&case, &new_trace, nth) == prefix {
            if reached.value.partial_cmp(&reached.limit) == Some(side) {
                return Some(case);
            }
            start = case;
        }
    }
    None
}
