//! What the model did inside one call, in order.

use super::case::{Case, Outcome};
use followspec_spec::{Comparison, Erratum, Observer, Reading, Rule, Rules};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Event {
    Fired(Rule),
    Consulted(Erratum),
    /// An index into [`Trace::comparisons`].
    Compared(usize),
}

pub struct Trace {
    pub events: Vec<Event>,
    pub comparisons: Vec<Comparison>,
    pub outcome: Outcome,
}

impl Trace {
    pub fn of(case: &Case) -> Trace {
        Trace::overruled(case, 0)
    }

    /// The call with some comparisons decided the other way: the nth if bit n is set.
    pub fn overruled(case: &Case, overruled: u64) -> Trace {
        Trace::steered(case, overruled, &[])
    }

    /// A call with other numbers, whose comparisons are decided as this trace's were.
    pub fn along_its_path(&self, case: &Case) -> Trace {
        Trace::steered(case, 0, &self.comparisons)
    }

    fn steered(case: &Case, overruled: u64, course: &[Comparison]) -> Trace {
        let mut tracer = Tracer {
            course,
            events: Vec::with_capacity(48),
            comparisons: Vec::with_capacity(24),
            rules: Rules::default(),
            overruled,
        };
        let (after, effects) = case.observe(&mut tracer);
        let Tracer { events, comparisons, rules, .. } = tracer;
        Trace { events, comparisons, outcome: Outcome { after, effects, rules } }
    }

    /// The rules in the order in which they fired.
    pub fn rules(&self) -> impl Iterator<Item = Rule> {
        self.events.iter().filter_map(|event| match event {
            Event::Fired(rule) => Some(*rule),
            _ => None,
        })
    }

    /// The errata that the call came across. The others cannot matter to it.
    pub fn consulted(&self) -> Reading {
        let errata = self.events.iter().filter_map(|event| match event {
            Event::Consulted(erratum) => Some(*erratum),
            _ => None,
        });
        errata.collect()
    }

    /// The two sides of the nth comparison in a call with other numbers, which is held to this
    /// trace's course.
    pub fn remeasure(&self, case: &Case, nth: usize) -> (f32, f32) {
        let mut held =
            HeldToCourse { course: &self.comparisons, next: 0, nth, sides: (f32::NAN, f32::NAN) };
        case.observe(&mut held);
        held.sides
    }
}

struct Tracer<'a> {
    course: &'a [Comparison],
    events: Vec<Event>,
    comparisons: Vec<Comparison>,
    rules: Rules,
    overruled: u64,
}

impl Observer for Tracer<'_> {
    fn fired(&mut self, rule: Rule) {
        self.rules.fired(rule);
        self.events.push(Event::Fired(rule));
    }

    fn consulted(&mut self, erratum: Erratum) {
        self.events.push(Event::Consulted(erratum));
    }

    fn compared(&mut self, mut comparison: Comparison) -> bool {
        if let Some(original) = self.course.get(self.comparisons.len()) {
            comparison.holds = original.holds;
        }
        comparison.holds ^= (self.overruled >> self.comparisons.len()) & 1 == 1;
        self.events.push(Event::Compared(self.comparisons.len()));
        self.comparisons.push(comparison);
        comparison.holds
    }
}

struct HeldToCourse<'a> {
    course: &'a [Comparison],
    next: usize,
    nth: usize,
    sides: (f32, f32),
}

impl Observer for HeldToCourse<'_> {
    #[inline]
    fn compared(&mut self, comparison: Comparison) -> bool {
        if self.next == self.nth {
            self.sides = (comparison.value, comparison.limit);
        }
        self.next += 1;
        self.course.get(self.next - 1).map_or(comparison.holds, |original| original.holds)
    }
}
