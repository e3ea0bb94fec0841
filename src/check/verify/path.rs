//! A call's path: the rules that fire, the errata with their sides, and the decisions on numbers.

use std::hash::{DefaultHasher, Hash, Hasher};

use followspec_calls::{Case, Trace, TraceEvent};
use followspec_spec::catalogue::{Role, Stage, Threshold};
use followspec_spec::{Call, Comparison, Erratum, Rule};

/// Stands for a path, in far less memory.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Fingerprint(u64);

#[derive(Hash)]
enum Turn {
    Fired(Rule),
    Consulted { erratum: Erratum, is_observed: bool },
    Decided { threshold: Threshold, holds: bool },
}

impl Fingerprint {
    pub fn of(case: &Case, trace: &Trace) -> Fingerprint {
        Fingerprint::of_events(case, trace, course(case, trace))
    }

    /// Of the part of the path that leads to the nth comparison.
    pub fn up_to(case: &Case, trace: &Trace, nth: usize) -> Fingerprint {
        let way_there = course(case, trace).take_while(|&event| event != TraceEvent::Compared(nth));
        Fingerprint::of_events(case, trace, way_there)
    }

    fn of_events(
        case: &Case,
        trace: &Trace,
        events: impl Iterator<Item = TraceEvent>,
    ) -> Fingerprint {
        let mut hasher = DefaultHasher::new();
        case.call.hash(&mut hasher);
        for event in events {
            let turn = match event {
                TraceEvent::Fired(rule) => Turn::Fired(rule),
                TraceEvent::Consulted(erratum) => {
                    Turn::Consulted { erratum, is_observed: case.reading.has(erratum) }
                }
                TraceEvent::Compared(nth) if is_decision(&trace.comparisons[nth]) => {
                    let Comparison { threshold, holds, .. } = trace.comparisons[nth];
                    Turn::Decided { threshold, holds }
                }
                TraceEvent::Compared(_) => continue,
            };
            turn.hash(&mut hasher);
        }
        Fingerprint(hasher.finish())
    }
}

/// The comparisons inside `face` and `unit` choose a value, and no later decision turns on them.
/// They are aimed at on every path, but do not multiply the paths.
pub fn is_decision(comparison: &Comparison) -> bool {
    comparison.threshold.entry().role == Role::Decision
}

/// The events that make up a path. To `late_update`, `follow` is one step with five ways out.
pub fn course<'a>(case: &Case, trace: &'a Trace) -> impl Iterator<Item = TraceEvent> + 'a {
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
