//! The real numbers among a call's inputs, and which of them a comparison depends on.

use std::sync::LazyLock;

use super::domain::DOMAINS;
use crate::{Case, Field, Trace, components, with_component};
use followspec_spec::fields::{Identical, Value};

/// One real number among a call's inputs.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct FloatInput {
    pub field: Field,
    pub axis: usize,
}

impl FloatInput {
    pub fn all() -> impl Iterator<Item = FloatInput> {
        static ALL: LazyLock<Vec<FloatInput>> = LazyLock::new(|| {
            let mut levers = Vec::new();
            for field in Field::all() {
                for axis in 0..components(&field.example_value()).len() {
                    levers.push(FloatInput { field, axis });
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

    pub fn with_value(self, case: &Case, number: f32) -> Case {
        let mut moved = *case;
        self.set(&mut moved, number);
        moved
    }

    /// Whether the nth comparison of the call depends on this number.
    pub fn affects(self, case: &Case, trace: &Trace, nth: usize) -> bool {
        let Some(number) = self.get(case) else { return false };
        let (value, limit) = trace.replay_comparison(&self.with_value(case, number + 0.37), nth);
        let was = trace.comparisons[nth];
        !(value.identical(&was.value) && limit.identical(&was.limit))
    }

    pub fn is_realistic(self, number: f32) -> bool {
        match (self.field.example_value(), DOMAINS.iter().find(|domain| domain.field == self.field))
        {
            (Value::Number(_), Some(domain)) => domain.range.contains(&number),
            _ => number.abs() <= 24.0,
        }
    }
}
