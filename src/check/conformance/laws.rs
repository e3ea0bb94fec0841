//! The laws, held on somebody else's answer.
//!
//! A law compares bits, and an answer from outside is only as exact as the tolerance. So the law is
//! shown the answer with the model's numbers wherever the two are the same but for rounding.

use followspec_calls::{Case, Outcome, Output, OutputSet, components, is_close, with_component};
use followspec_spec::fields::Value;
use followspec_spec::{Entity, Law, Verdict};

const _: () = assert!(Law::ALL.len() <= 64, "Laws needs more bits");

/// A set of laws.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct LawSet(u64);

impl LawSet {
    pub fn broken_by(outcome: &Outcome, case: &Case) -> LawSet {
        case.broken_laws(outcome).collect()
    }

    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    pub fn contains(self, law: Law) -> bool {
        self.0 & (1 << law as u32) != 0
    }

    pub fn insert(&mut self, law: Law) {
        self.0 |= 1 << law as u32;
    }

    pub fn iter(self) -> impl Iterator<Item = Law> {
        Law::ALL.iter().copied().filter(move |&law| self.contains(law))
    }
}

impl FromIterator<Law> for LawSet {
    fn from_iter<I: IntoIterator<Item = Law>>(laws: I) -> LawSet {
        let mut set = LawSet::default();
        for law in laws {
            set.insert(law);
        }
        set
    }
}

/// What the laws say of one answer.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct LawResults {
    pub applied: LawSet,
    /// Broken, and not allowed.
    pub broken: LawSet,
    /// Broken, but allowed.
    pub excused: LawSet,
}

impl LawResults {
    /// Of an outcome that is exact, and is allowed to break nothing.
    pub fn evaluate(outcome: &Outcome, case: &Case) -> LawResults {
        let mut lawfulness = LawResults::default();
        for (law, verdict) in case.law_verdicts(outcome) {
            if verdict != Verdict::DoesNotApply {
                lawfulness.applied.insert(law);
            }
            if verdict == Verdict::Broken {
                lawfulness.broken.insert(law);
            }
        }
        lawfulness
    }
}

/// The expected outcome, with the found one's values of these outputs where they really differ.
pub fn less_rounding(
    expected: &Outcome,
    found: &Outcome,
    outputs: OutputSet,
    tolerance: f64,
) -> Outcome {
    let mut outcome = *expected;
    for output in outputs.iter() {
        match output {
            Output::Field(index) => {
                let field = &Entity::FIELDS[index];
                let value =
                    rounded_to((field.get)(&expected.after), (field.get)(&found.after), tolerance);
                (field.set)(&mut outcome.after, value);
            }
            Output::Jumped => outcome.effects.jumped = found.effects.jumped,
            Output::Probe => outcome.effects.probe = found.effects.probe,
            Output::Fault => outcome.effects.fault = found.effects.fault,
        }
    }
    outcome
}

fn rounded_to(expected: Value, found: Value, tolerance: f64) -> Value {
    let mut value = found;
    for (axis, &number) in components(&expected).iter().enumerate() {
        if is_close(number, components(&found)[axis], tolerance) {
            value = with_component(value, axis, number);
        }
    }
    value
}
