//! Greedy shrinking: simplifies a call for as long as it satisfies a predicate, such as "still
//! fails".
//!
//! The size of a call is the length of its record, which omits defaults. The passes are repeated
//! until none makes the record shorter, so the result is a local minimum.

use super::domain::{FloatInput, POSITIONS};
use crate::record::Writer;
use crate::{Case, Field, Part, components};
use followspec_spec::fields::Value;
use followspec_spec::{Call, Vec3};

/// What shrinking must leave alone.
#[derive(Clone, Copy, Default)]
pub struct ShrinkOptions {
    pub keep_call: bool,
    pub keep_reading: bool,
}

/// The smallest case found that still satisfies the predicate.
pub fn shrink(
    case: &Case,
    options: ShrinkOptions,
    mut predicate: impl FnMut(&Case) -> bool,
) -> Case {
    Shrinker { best: *case, best_size: case_size(case), options, predicate: &mut predicate }.run()
}

/// The first of the cases with the shortest record. Shrinking stops at a local minimum, so callers
/// shrink several cases and keep this one.
pub fn shortest(cases: impl Iterator<Item = Case>) -> Option<Case> {
    cases.min_by_key(case_size)
}

pub fn case_size(case: &Case) -> usize {
    Writer::default().format_question(case).len()
}

struct Shrinker<'a> {
    best: Case,
    best_size: usize,
    options: ShrinkOptions,
    /// A trait object, so that the shrinker is compiled once and not for each caller.
    predicate: &'a mut dyn FnMut(&Case) -> bool,
}

impl Shrinker<'_> {
    fn run(mut self) -> Case {
        loop {
            let size_before = self.best_size;
            self.simplify_structure();
            self.move_to_origin();
            for field in Field::all() {
                self.attempt(|case| field.set(case, field.default_value(case.reading)));
            }
            self.round_values();
            if self.best_size == size_before {
                return self.best;
            }
        }
    }

    /// Keeps the change if it makes the case smaller and the predicate still holds.
    fn attempt(&mut self, change: impl FnOnce(&mut Case)) {
        let mut candidate = self.best;
        change(&mut candidate);
        let size = case_size(&candidate);
        if size < self.best_size && (self.predicate)(&candidate) {
            self.best = candidate;
            self.best_size = size;
        }
    }

    /// Tries the simplest call, fewer errata, and each part of the input absent or at its defaults.
    fn simplify_structure(&mut self) {
        let ShrinkOptions { keep_call, keep_reading } = self.options;
        if !keep_call {
            self.attempt(|case| case.call = Call::Follow);
        }
        for erratum in self.best.reading.errata().filter(|_| !keep_reading) {
            self.attempt(|case| case.reading = case.reading.without(erratum));
            // The erratum may determine whether `follow` decides on odd or on even frames.
            self.attempt(|case| {
                case.reading = case.reading.without(erratum);
                case.world.frame ^= 1;
            });
        }
        for part in Part::all() {
            self.attempt(|case| part.set_present(case, false));
            self.attempt(|case| {
                for field in part.fields() {
                    field.set(case, field.default_value(case.reading));
                }
            });
        }
        self.attempt(|case| {
            case.before.tempfollower = false;
            case.world.player = None;
        });
        // A failsafe that has fired leaves the entity at its target, which `follow` can start from.
        if !keep_call {
            self.attempt(|case| {
                case.call = Call::Follow;
                case.before.position = case.before.forcetarget;
            });
        }
    }

    /// The rules mostly depend on distances, so all positions can be translated or reflected
    /// together.
    fn move_to_origin(&mut self) {
        let origin = self.best.before.position;
        let transforms: [&dyn Fn(Vec3) -> Vec3; 3] = [
            &|position| position - origin,
            &|position| {
                Vec3::new(position.z - origin.z, position.y - origin.y, position.x - origin.x)
            },
            &|position| origin - position,
        ];
        for transform in transforms {
            for keeps_camera in [false, true] {
                self.attempt(|case| {
                    for field in POSITIONS {
                        if let Some(Value::Vector(position)) = field.non_default_value(case) {
                            field.set(case, transform(position).into());
                        }
                    }
                    if !keeps_camera {
                        case.world.camera = Default::default();
                    }
                });
            }
        }
    }

    /// Tries small integers and numbers with fewer digits.
    fn round_values(&mut self) {
        for field in Field::all() {
            match field.non_default_value(&self.best) {
                Some(Value::Integer(integer)) => {
                    for small in [0, 1, 2, 3, -1, integer / 10] {
                        self.attempt(|case| field.set(case, Value::Integer(small)));
                    }
                }
                // Along x alone, which avoids a tie between left and right on the screen.
                Some(Value::Vector(_)) => {
                    for length in [1.0, 2.0, 3.0, 5.0] {
                        self.attempt(|case| field.set(case, (Vec3::X * length).into()));
                    }
                }
                _ => {}
            }
        }
        for input in FloatInput::all() {
            let Some(value) = input.field.non_default_value(&self.best) else { continue };
            let number = components(&value)[input.axis];
            let rounded =
                [1.0, 2.0, 8.0, 10.0, 100.0].map(|parts| (number * parts).round() / parts);
            let whole = [number.ceil(), number.floor(), number.abs(), (number / 10.0).trunc()];
            for simpler in [0.0, 1.0, 2.0].into_iter().chain(whole).chain(rounded) {
                // Adding zero turns -0.0 into 0.0.
                self.attempt(|case| input.set(case, simpler + 0.0));
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::field;
    use crate::generator::baseline_case;

    #[test]
    fn only_what_the_predicate_needs_is_left() {
        let mut case = baseline_case(1);
        case.before.speed = 7.31;
        let shrunk = shrink(&case, ShrinkOptions::default(), |case| case.before.speed > 7.0);
        let left: Vec<Field> =
            Field::all().filter(|field| field.non_default_value(&shrunk).is_some()).collect();
        assert_eq!((left, shrunk.before.speed), (vec![field!(speed)], 8.0));
    }
}
