//! The inputs that can be turned to meet a demand.

use std::sync::LazyLock;

use super::demand::Demand;
use crate::expr::Formula;
use crate::property::CallVariable;
use followspec_calls::generator::{RandomSource, is_position};
use followspec_calls::{Case, Field, components};
use followspec_spec::Vec3;
use followspec_spec::fields::Value;

/// How many inputs are tried at random, in the hope that a result depends on them.
const HUNCHES: usize = 8;

static NUMBERS: LazyLock<Vec<CallVariable>> = LazyLock::new(|| {
    let axes = |field: Field| 0..components(&field.example_value()).len();
    let parts = |field: Field| axes(field).map(move |axis| CallVariable::Input { field, axis });
    Field::all().flat_map(parts).collect()
});

static INTEGERS: LazyLock<Vec<CallVariable>> = LazyLock::new(|| {
    let fields = Field::all().filter(|field| matches!(field.example_value(), Value::Integer(_)));
    fields.map(|field| CallVariable::Input { field, axis: 0 }).collect()
});

static PLACES: LazyLock<Vec<Field>> =
    LazyLock::new(|| Field::all().filter(|&field| is_position(field)).collect());

#[derive(Clone, Copy)]
pub struct Knob {
    pub input: CallVariable,
    /// The input is a place, and the other places keep their distance from it.
    moves_the_scene: bool,
}

impl Knob {
    /// Those that may bear on the demand, the likeliest first.
    pub fn for_demand(demand: &Demand, source: &mut impl RandomSource) -> Vec<Knob> {
        let mut inputs: Vec<CallVariable> = Vec::new();
        let mut hunches: &[CallVariable] = &[];
        for &aspect in &demand.aspects {
            if let CallVariable::After { field, axis } = aspect {
                inputs.push(CallVariable::Input { field, axis });
                hunches = match demand.formula {
                    Formula::Flag(_) => &[],
                    Formula::CompareInts(..) => &INTEGERS,
                    _ => &NUMBERS,
                };
            } else if aspect.is_input() {
                inputs.push(aspect);
            }
        }
        if inputs.len() > 1 {
            let first = source.below(inputs.len() as u32) as usize;
            inputs.rotate_left(first);
        }
        if !hunches.is_empty() {
            inputs.extend((0..HUNCHES).map(|_| source.pick(hunches)));
        }
        let knob = |input: CallVariable| {
            let is_a_place =
                matches!(input, CallVariable::Input { field, .. } if is_position(field));
            Knob { input, moves_the_scene: is_a_place && source.chance(16) }
        };
        inputs.into_iter().map(knob).collect()
    }

    /// The case with the input at that value, from the one that it has.
    pub fn turned(self, case: &Case, from: f64, to: f64) -> Case {
        let mut turned = *case;
        if let (CallVariable::Input { axis, .. }, true) = (self.input, self.moves_the_scene) {
            let mut step = Vec3::ZERO;
            step[axis] = (to - from) as f32;
            move_scene(&mut turned, step);
        }
        self.input.write(&mut turned, to);
        turned
    }
}

/// Moves every place of the case by the same step.
pub fn move_scene(case: &mut Case, step: Vec3) {
    for field in PLACES.iter() {
        if let Some(Value::Vector(place)) = field.get(case) {
            field.set(case, (place + step).into());
        }
    }
}
