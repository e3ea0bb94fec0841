pub use crate::laws::{LawResults, LawSet};
use followspec_calls::{Outcome, Output, OutputSet, components, is_close, with_component};
use followspec_spec::Entity;
use followspec_spec::fields::Value;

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
