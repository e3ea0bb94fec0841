//! Compares two results of one call. An [`Output`] is a field of the entity or an effect, and a
//! diff is the [`OutputSet`] in which the results differ.

use std::fmt::{self, Display};

use super::case::Outcome;
use super::field::{DisplayValue, Field, Part, components};
use followspec_common::text::describe_unknown;
use followspec_spec::fields::{Identical, Map, Value};
use followspec_spec::{Effects, Entity};

/// Unity's runtime rounds differently, so results from the game or a port are compared with this
/// tolerance.
pub const DEFAULT_TOLERANCE: f64 = 1e-5;

/// |a − b| ≤ tolerance·max(1, |a|, |b|). A tolerance of 0 compares bits.
pub fn is_close(a: f32, b: f32, tolerance: f64) -> bool {
    if tolerance == 0.0 || !a.is_finite() || !b.is_finite() {
        return a.identical(&b);
    }
    let (a, b) = (f64::from(a), f64::from(b));
    (a - b).abs() <= tolerance * a.abs().max(b.abs()).max(1.0)
}

const FIELD_COUNT: usize = Entity::FIELDS.len();
const EFFECTS: [Output; 3] = [Output::Jumped, Output::Probe, Output::Fault];
const _: () = assert!(FIELD_COUNT + EFFECTS.len() <= 64, "OutputSet needs more bits");

/// One output of a call.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Output {
    /// A field of the entity, by its index in `Entity::FIELDS`.
    Field(usize),
    Jumped,
    Probe,
    Fault,
}

impl Output {
    pub fn all() -> impl Iterator<Item = Output> {
        (0..FIELD_COUNT).map(Output::Field).chain(EFFECTS)
    }

    pub fn name(self) -> &'static str {
        match self {
            Output::Field(index) => Entity::FIELDS[index].name,
            Output::Jumped => "effects.jumped",
            Output::Probe => "effects.probe",
            Output::Fault => "effects.fault",
        }
    }

    /// The input that this output replaces, unless it is an effect.
    pub fn field(self) -> Option<Field> {
        match self {
            Output::Field(index) => Some(Field { part: Part::Entity, index }),
            Output::Jumped | Output::Probe | Output::Fault => None,
        }
    }

    /// Formats this output's value in a result.
    pub fn format_value(self, entity: &Entity, effects: &Effects) -> String {
        match (self, effects.probe, effects.fault) {
            (Output::Field(index), ..) => {
                DisplayValue((Entity::FIELDS[index].get)(entity)).to_string()
            }
            (Output::Jumped, ..) => effects.jumped.to_string(),
            (Output::Probe, Some(origin), _) => DisplayValue(origin.into()).to_string(),
            (Output::Fault, _, Some(fault)) => fault.to_string(),
            (Output::Probe | Output::Fault, ..) => "none".to_owned(),
        }
    }

    fn bit(self) -> u64 {
        let position = match self {
            Output::Field(index) => index,
            Output::Jumped => FIELD_COUNT,
            Output::Probe => FIELD_COUNT + 1,
            Output::Fault => FIELD_COUNT + 2,
        };
        1 << position
    }
}

impl Display for Output {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(self.name())
    }
}

/// A set of outputs, as a bit set.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct OutputSet(u64);

impl OutputSet {
    /// The outputs whose default depends on the reading, so that they can differ between readings
    /// although no rule wrote them.
    pub const READING_DEPENDENT: OutputSet = OutputSet(1 << Entity::followjump);

    /// The fields in which two entities differ.
    pub fn diff_entities(a: &Entity, b: &Entity, tolerance: f64) -> OutputSet {
        let mut comparator =
            FieldComparator { other: b, tolerance, next: 0, differing: OutputSet::default() };
        Entity::clone(a).map_fields(&mut comparator);
        comparator.differing
    }

    /// The outputs in which two results differ. Effects are compared only if `b` has them.
    pub fn diff_answers(
        (a, a_effects): (&Entity, &Effects),
        (b, b_effects): (&Entity, Option<&Effects>),
        tolerance: f64,
    ) -> OutputSet {
        let mut outputs = OutputSet::diff_entities(a, b, tolerance);
        let Some(b_effects) = b_effects else { return outputs };
        if a_effects.jumped != b_effects.jumped {
            outputs.insert(Output::Jumped);
        }
        let probes_match = match (a_effects.probe, b_effects.probe) {
            (Some(a), Some(b)) => values_match(a.into(), b.into(), tolerance),
            (a, b) => a.is_none() && b.is_none(),
        };
        if !probes_match {
            outputs.insert(Output::Probe);
        }
        if a_effects.fault != b_effects.fault {
            outputs.insert(Output::Fault);
        }
        outputs
    }

    /// The outputs in which two outcomes differ, compared bit for bit.
    pub fn diff_outcomes(a: &Outcome, b: &Outcome) -> OutputSet {
        OutputSet::diff_answers((&a.after, &a.effects), (&b.after, Some(&b.effects)), 0.0)
    }

    /// Parses the name of a field, an effect, or `effects` for all three.
    pub fn from_name(name: &str) -> Result<OutputSet, String> {
        let lower = name.to_lowercase();
        let matches = |output: &Output| {
            output.name() == lower || output.name().split('.').any(|part| part == lower)
        };
        let outputs: OutputSet = Output::all().filter(matches).collect();
        if outputs.is_empty() {
            return Err(describe_unknown("field", name, Output::all().map(Output::name)));
        }
        Ok(outputs)
    }

    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    pub fn contains(self, output: Output) -> bool {
        self.0 & output.bit() != 0
    }

    pub fn insert(&mut self, output: Output) {
        self.0 |= output.bit();
    }

    pub fn union(self, other: OutputSet) -> OutputSet {
        OutputSet(self.0 | other.0)
    }

    pub fn difference(self, other: OutputSet) -> OutputSet {
        OutputSet(self.0 & !other.0)
    }

    pub fn iter(self) -> impl Iterator<Item = Output> {
        Output::all().filter(move |&output| self.contains(output))
    }
}

impl FromIterator<Output> for OutputSet {
    fn from_iter<I: IntoIterator<Item = Output>>(outputs: I) -> OutputSet {
        OutputSet(outputs.into_iter().fold(0, |bits, output| bits | output.bit()))
    }
}

/// Compares each field that it visits with the same field of another entity. Going through
/// `map_fields` unrolls the loop, which is much faster than iterating over `Entity::FIELDS`.
struct FieldComparator<'a> {
    other: &'a Entity,
    tolerance: f64,
    /// The index of the next field. After inlining, it is a constant.
    next: usize,
    differing: OutputSet,
}

impl Map for FieldComparator<'_> {
    #[inline(always)]
    fn map(&mut self, value: Value) -> Value {
        if !values_match(value, (Entity::FIELDS[self.next].get)(self.other), self.tolerance) {
            self.differing.insert(Output::Field(self.next));
        }
        self.next += 1;
        value
    }
}

#[inline(always)]
fn values_match(a: Value, b: Value, tolerance: f64) -> bool {
    match (components(&a), components(&b)) {
        ([], _) => a == b,
        (a, b) => a.iter().zip(b).all(|(a, b)| a.identical(b) || is_close(*a, *b, tolerance)),
    }
}
