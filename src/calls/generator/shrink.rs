//! The smallest call that still shows something.

use super::domain::is_position;
use super::lever::FloatInput;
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

/// Simplifies the case for as long as `still_shows` agrees. Smaller means a shorter record.
pub fn shrink(case: &Case, keep: ShrinkOptions, still_shows: impl FnMut(&Case) -> bool) -> Case {
    let mut shrinker = Shrinker { best: *case, best_size: size(case), still_shows };
    loop {
        let size_before = shrinker.best_size;
        shrinker.drop_wholes(keep);
        shrinker.move_to_origin();
        for field in Field::all() {
            shrinker.attempt(|case| field.set(case, field.default_value(case.reading)));
        }
        shrinker.round_values();
        if shrinker.best_size == size_before {
            return shrinker.best;
        }
    }
}

fn size(case: &Case) -> usize {
    Writer::default().format_question(case).len()
}

struct Shrinker<F> {
    best: Case,
    best_size: usize,
    still_shows: F,
}

impl<F: FnMut(&Case) -> bool> Shrinker<F> {
    fn attempt(&mut self, change: impl FnOnce(&mut Case)) {
        let mut candidate = self.best;
        change(&mut candidate);
        let size = size(&candidate);
        if size < self.best_size && (self.still_shows)(&candidate) {
            self.best = candidate;
            self.best_size = size;
        }
    }

    fn drop_wholes(&mut self, keep: ShrinkOptions) {
        if !keep.keep_call {
            self.attempt(|case| case.call = Call::Follow);
        }
        for erratum in self.best.reading.errata().filter(|_| !keep.keep_reading) {
            self.attempt(|case| case.reading = case.reading.without(erratum));
            // Which frames decide may have changed with it.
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
        if !keep.keep_call {
            self.attempt(|case| {
                case.call = Call::Follow;
                case.before.position = case.before.forcetarget;
            });
        }
    }

    /// Distances are what matters, so the whole scene can move, or turn to face the camera.
    fn move_to_origin(&mut self) {
        let origin = self.best.before.position;
        let moves: [&dyn Fn(Vec3) -> Vec3; 3] = [
            &|place| place - origin,
            &|place| Vec3::new(place.z - origin.z, place.y - origin.y, place.x - origin.x),
            &|place| origin - place,
        ];
        for moved in moves {
            for keeps_camera in [false, true] {
                self.attempt(|case| {
                    for field in Field::all().filter(|&field| is_position(field)) {
                        if let Some(Value::Vector(place)) = field.non_default_value(case) {
                            field.set(case, moved(place).into());
                        }
                    }
                    if !keeps_camera {
                        case.world.camera = Default::default();
                    }
                });
            }
        }
    }

    fn round_values(&mut self) {
        for field in Field::all() {
            match field.non_default_value(&self.best) {
                Some(Value::Integer(integer)) => {
                    for small in [0, 1, 2, 3, -1, integer / 10] {
                        self.attempt(|case| field.set(case, Value::Integer(small)));
                    }
                }
                // A lone axis, in the directions that keep clear of ties on the screen.
                Some(Value::Vector(_)) => {
                    for length in [1.0, 2.0, 3.0, 5.0] {
                        self.attempt(|case| field.set(case, (Vec3::X * length).into()));
                    }
                }
                _ => {}
            }
        }
        for lever in FloatInput::all() {
            let Some(value) = lever.field.non_default_value(&self.best) else { continue };
            let number = components(&value)[lever.axis];
            let rounded =
                [1.0, 2.0, 8.0, 10.0, 100.0].map(|parts| (number * parts).round() / parts);
            let whole = [number.ceil(), number.floor(), number.abs(), (number / 10.0).trunc()];
            for simpler in [0.0, 1.0, 2.0].into_iter().chain(whole).chain(rounded) {
                self.attempt(|case| lever.set(case, simpler + 0.0));
            }
        }
    }
}
