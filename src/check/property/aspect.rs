//! The variables of an expression about one call.

use followspec_calls::{Case, Field, Outcome, Part, components, with_component};
use followspec_spec::catalogue::Stage;
use followspec_spec::fields::Value;
use followspec_spec::{Call, Entity, Rule, Tag};

/// One flag, integer or number of a call. `axis` is 0 unless the field is a vector.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum CallVariable {
    /// The call's place in [`Call::ALL`].
    Call,
    /// A tag is its place in [`Tag::ALL`]. A field of an absent part has its default.
    Input {
        field: Field,
        axis: usize,
    },
    /// The player, or whom the entity follows, is there.
    Present(Part),
    /// A field of the entity, after the call.
    After {
        field: Field,
        axis: usize,
    },
    Fired(Rule),
    Jumped,
    Probed,
    Faulted,
}

/// How much is known of an answer. That of a log or a port may leave out its rules or its effects,
/// and the model's can stand in for them only where the rest of the answer is the model's.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct KnownParts {
    pub rules: bool,
    pub effects: bool,
}

impl KnownParts {
    pub const ALL: KnownParts = KnownParts { rules: true, effects: true };
}

impl CallVariable {
    pub fn is_known(self, call: Call, known: KnownParts) -> bool {
        match self {
            CallVariable::Fired(rule) => {
                let may_fire = match rule.entry().stage {
                    Stage::Fixed => call == Call::FixedUpdate,
                    Stage::Late => call == Call::LateUpdate,
                    _ => call != Call::FixedUpdate,
                };
                known.rules || !may_fire
            }
            CallVariable::Jumped | CallVariable::Probed | CallVariable::Faulted => known.effects,
            _ => true,
        }
    }

    /// The value, as an expression reads it.
    pub fn read(self, case: &Case, outcome: &Outcome) -> f64 {
        match self {
            CallVariable::Call => f64::from(case.call as u8),
            CallVariable::Input { field, axis } => {
                number(field.get(case).unwrap_or_else(|| field.default_value(case.reading)), axis)
            }
            CallVariable::Present(part) => part.is_present_in(case).into(),
            CallVariable::After { field, axis } => {
                number((Entity::FIELDS[field.index].get)(&outcome.after), axis)
            }
            CallVariable::Fired(rule) => outcome.rules.contains(rule).into(),
            CallVariable::Jumped => outcome.effects.jumped.into(),
            CallVariable::Probed => outcome.effects.probe.is_some().into(),
            CallVariable::Faulted => outcome.effects.fault.is_some().into(),
        }
    }

    /// Whether it is given to the call, and not made by it.
    pub fn is_input(self) -> bool {
        matches!(self, CallVariable::Call | CallVariable::Input { .. } | CallVariable::Present(_))
    }

    /// Gives an input the nearest value that it can have. Anything else is left as it is.
    pub fn write(self, case: &mut Case, number: f64) {
        match self {
            CallVariable::Call => case.call = nth(Call::ALL, number),
            CallVariable::Present(part) if part.is_present_in(case) != (number != 0.0) => {
                *case = part.toggle_presence(case);
            }
            CallVariable::Input { field, axis } => {
                CallVariable::Present(field.part).write(case, 1.0);
                let value = match field.get(case) {
                    Some(Value::Flag(_)) => Value::Flag(number != 0.0),
                    Some(Value::Integer(_)) => Value::Integer(number.round() as i32),
                    Some(Value::Tag(_)) => Value::Tag(nth(Tag::ALL, number)),
                    Some(numbers) => with_component(numbers, axis, number as f32),
                    None => return,
                };
                field.set(case, value);
            }
            _ => {}
        }
    }
}

fn number(value: Value, axis: usize) -> f64 {
    match value {
        Value::Flag(flag) => flag.into(),
        Value::Integer(integer) => integer.into(),
        Value::Tag(tag) => f64::from(tag as u8),
        Value::Number(_) | Value::Pair(_) | Value::Vector(_) => components(&value)[axis].into(),
    }
}

fn nth<T: Copy>(choices: &[T], place: f64) -> T {
    choices[(place as usize).min(choices.len() - 1)]
}
