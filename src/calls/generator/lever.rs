//! The real numbers among a call's inputs, and which of them a comparison depends on.

use std::sync::LazyLock;

use super::domain::DOMAINS;
use crate::{Case, Field, Trace, components, with_component};
use followspec_spec::fields::{Identical, Value};

/// One real number among a call's inputs.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Lever {
    pub field: Field,
    pub axis: usize,
}

impl Lever {
    pub fn all() -> impl Iterator<Item = Lever> {
        static ALL: LazyLock<Vec<Lever>> = LazyLock::new(|| {
            let mut levers = Vec::new();
            for field in Field::all() {
                for axis in 0..components(&field.kind()).len() {
                    levers.push(Lever { field, axis });
                }
            }
            levers
        });
        ALL.iter().copied()
    }

    pub fn get(self, case: &Case) -> Option<f32> {
        Some(components(&self.field.get(case)?)[self.axis])
    }

    pub fn set(self, case: &mut Case, number: f32) {
        if let Some(value) = self.field.get(case) {
            self.field.set(case, with_component(value, self.axis, number));
        }
    }

    pub fn moved(self, case: &Case, number: f32) -> Case {
        let mut moved = *case;
        self.set(&mut moved, number);
        moved
    }

    /// Whether the nth comparison of the call depends on this number.
    pub fn sways(self, case: &Case, trace: &Trace, nth: usize) -> bool {
        let Some(number) = self.get(case) else { return false };
        let (value, limit) = trace.remeasure(&self.moved(case, number + 0.37), nth);
        let was = trace.comparisons[nth];
        !(value.identical(&was.value) && limit.identical(&was.limit))
    }

    pub fn is_in_play(self, number: f32) -> bool {
        match (self.field.kind(), DOMAINS.iter().find(|domain| domain.field == self.field)) {
            (Value::Number(_), Some(domain)) => domain.range.contains(&number),
            _ => number.abs() <= 24.0,
        }
    }
}
