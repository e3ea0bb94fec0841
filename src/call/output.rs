//! Where two answers to one call differ.

use std::fmt::{self, Display};

use super::{Outcome, Shown, components};
use crate::spec::fields::{Identical, Value};
use crate::spec::{Effects, Entity};

/// Unity's runtime rounds differently, so answers from outside get this much room.
pub const DEFAULT_TOLERANCE: f64 = 1e-4;

/// |a − b| ≤ tolerance·max(1, |a|, |b|). A tolerance of 0 compares bits.
pub fn is_close(a: f32, b: f32, tolerance: f64) -> bool {
    if tolerance == 0.0 || !a.is_finite() || !b.is_finite() {
        return a.identical(&b);
    }
    let (a, b) = (f64::from(a), f64::from(b));
    (a - b).abs() <= tolerance * a.abs().max(b.abs()).max(1.0)
}

const FIELDS: usize = Entity::FIELDS.len();
const EFFECTS: [&str; 3] = ["effects.jumped", "effects.probe", "effects.fault"];
const _: () = assert!(FIELDS + EFFECTS.len() <= 64, "Outputs needs more bits");

/// One thing that a call answers: a field of the entity, or an effect.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Output(usize);

impl Output {
    pub fn all() -> impl Iterator<Item = Output> {
        (0..FIELDS + EFFECTS.len()).map(Output)
    }

    pub fn name(self) -> &'static str {
        Entity::FIELDS.get(self.0).map_or_else(|| EFFECTS[self.0 - FIELDS], |field| field.name)
    }

    /// This part of an answer, for people.
    pub fn show(self, entity: &Entity, effects: &Effects) -> String {
        let shown = match self.0.checked_sub(FIELDS) {
            None => Some(Shown((Entity::FIELDS[self.0].get)(entity)).to_string()),
            Some(0) => Some(effects.jumped.to_string()),
            Some(1) => effects.probe.map(|origin| Shown(origin.into()).to_string()),
            Some(_) => effects.fault.map(|fault| fault.to_string()),
        };
        shown.unwrap_or_else(|| "none".to_owned())
    }
}

impl Display for Output {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(self.name())
    }
}

/// A set of outputs.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Outputs(u64);

impl Outputs {
    /// The fields in which two entities differ.
    pub fn of_entities(a: &Entity, b: &Entity, tolerance: f64) -> Outputs {
        if a.identical(b) {
            return Outputs::default();
        }
        let differs = |&index: &usize| {
            let get = Entity::FIELDS[index].get;
            !values_match(get(a), get(b), tolerance)
        };
        (0..FIELDS).filter(differs).map(Output).collect()
    }

    /// Where two answers differ. Effects that were not recorded are not compared.
    pub fn of_answers(
        (a, a_effects): (&Entity, &Effects),
        (b, b_effects): (&Entity, Option<&Effects>),
        tolerance: f64,
    ) -> Outputs {
        let b_effects = b_effects.unwrap_or(a_effects);
        let probes_match = match (a_effects.probe, b_effects.probe) {
            (Some(a), Some(b)) => values_match(a.into(), b.into(), tolerance),
            (a, b) => a.is_none() && b.is_none(),
        };
        let matching = [
            a_effects.jumped == b_effects.jumped,
            probes_match,
            a_effects.fault == b_effects.fault,
        ];
        let effects = (FIELDS..).zip(matching).filter(|it| !it.1).map(|it| Output(it.0));
        Outputs::of_entities(a, b, tolerance).and(effects.collect())
    }

    /// Where two outcomes differ in any bit.
    pub fn of_outcomes(a: &Outcome, b: &Outcome) -> Outputs {
        Outputs::of_answers((&a.after, &a.effects), (&b.after, Some(&b.effects)), 0.0)
    }

    /// The outputs that a user means by a name: a field, an effect, or `effects` for all three.
    pub fn named(name: &str) -> Result<Outputs, String> {
        let lower = name.to_lowercase();
        let meant = |output: &Output| {
            output.name() == lower || output.name().split('.').any(|part| part == lower)
        };
        let outputs: Outputs = Output::all().filter(meant).collect();
        if outputs.is_empty() {
            return Err(crate::text::unknown("field", name, Output::all().map(Output::name)));
        }
        Ok(outputs)
    }

    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    pub fn and(self, other: Outputs) -> Outputs {
        Outputs(self.0 | other.0)
    }

    pub fn without(self, other: Outputs) -> Outputs {
        Outputs(self.0 & !other.0)
    }

    pub fn iter(self) -> impl Iterator<Item = Output> {
        Output::all().filter(move |output| self.0 & (1 << output.0) != 0)
    }
}

impl FromIterator<Output> for Outputs {
    fn from_iter<I: IntoIterator<Item = Output>>(outputs: I) -> Outputs {
        Outputs(outputs.into_iter().fold(0, |set, output| set | (1 << output.0)))
    }
}

fn values_match(a: Value, b: Value, tolerance: f64) -> bool {
    match (components(&a), components(&b)) {
        ([], _) => a == b,
        (a, b) => a.iter().zip(b).all(|(&a, &b)| is_close(a, b, tolerance)),
    }
}
