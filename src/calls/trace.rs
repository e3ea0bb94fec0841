//! Records the execution path of one call of the model: its rules, errata and comparisons, in
//! order.
//!
//! A call can also be rerun with the results of its comparisons overridden, either to flip a branch
//! or to force other inputs down the same path.

use super::case::{Case, Outcome};
use followspec_spec::{Comparison, Erratum, Observer, Reading, Rule, Rules};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum TraceEvent {
    Fired(Rule),
    Consulted(Erratum),
    /// An index into [`Trace::comparisons`].
    Compared(usize),
}

pub struct Trace {
    pub events: Vec<TraceEvent>,
    pub comparisons: Vec<Comparison>,
    pub outcome: Outcome,
}

impl Trace {
    pub fn new(case: &Case) -> Trace {
        Trace::with_flipped(case, 0)
    }

    /// Traces the call with the nth comparison inverted for each bit n that is set in the mask.
    pub fn with_flipped(case: &Case, flip_mask: u64) -> Trace {
        Trace::run(case, flip_mask, &[])
    }

    /// Traces another case, forcing its comparisons to the results that they had in this trace.
    pub fn replay_path(&self, case: &Case) -> Trace {
        Trace::run(case, 0, &self.comparisons)
    }

    fn run(case: &Case, flip_mask: u64, forced_path: &[Comparison]) -> Trace {
        let mut tracer = Tracer {
            forced_path,
            events: Vec::with_capacity(48),
            comparisons: Vec::with_capacity(24),
            rules: Rules::default(),
            flip_mask,
        };
        let (after, effects) = case.run_observed(&mut tracer);
        let Tracer { events, comparisons, rules, .. } = tracer;
        Trace { events, comparisons, outcome: Outcome { after, effects, rules } }
    }

    /// The rules in the order in which they fired.
    pub fn rules(&self) -> impl Iterator<Item = Rule> {
        self.events.iter().filter_map(|event| match event {
            TraceEvent::Fired(rule) => Some(*rule),
            _ => None,
        })
    }

    /// The errata that the call consulted. No others can affect it.
    pub fn consulted_errata(&self) -> Reading {
        let errata = self.events.iter().filter_map(|event| match event {
            TraceEvent::Consulted(erratum) => Some(*erratum),
            _ => None,
        });
        errata.collect()
    }

    /// The operands of the nth comparison when another case is forced down this trace's path.
    pub fn replay_comparison(&self, case: &Case, nth: usize) -> (f32, f32) {
        let operands = (f32::NAN, f32::NAN);
        let mut replayer = PathReplayer { path: &self.comparisons, next: 0, target: nth, operands };
        case.run_observed(&mut replayer);
        replayer.operands
    }
}

struct Tracer<'a> {
    forced_path: &'a [Comparison],
    events: Vec<TraceEvent>,
    comparisons: Vec<Comparison>,
    rules: Rules,
    flip_mask: u64,
}

impl Observer for Tracer<'_> {
    fn fired(&mut self, rule: Rule) {
        self.rules.fired(rule);
        self.events.push(TraceEvent::Fired(rule));
    }

    fn consulted(&mut self, erratum: Erratum) {
        self.events.push(TraceEvent::Consulted(erratum));
    }

    fn compared(&mut self, mut comparison: Comparison) -> bool {
        if let Some(original) = self.forced_path.get(self.comparisons.len()) {
            comparison.holds = original.holds;
        }
        comparison.holds ^= (self.flip_mask >> self.comparisons.len()) & 1 == 1;
        self.events.push(TraceEvent::Compared(self.comparisons.len()));
        self.comparisons.push(comparison);
        comparison.holds
    }
}

/// Forces a path and captures the operands of one comparison. Unlike [`Tracer`], it does not
/// allocate.
struct PathReplayer<'a> {
    path: &'a [Comparison],
    next: usize,
    target: usize,
    operands: (f32, f32),
}

impl Observer for PathReplayer<'_> {
    #[inline]
    fn compared(&mut self, comparison: Comparison) -> bool {
        if self.next == self.target {
            self.operands = (comparison.value, comparison.limit);
        }
        self.next += 1;
        self.path.get(self.next - 1).map_or(comparison.holds, |original| original.holds)
    }
}
