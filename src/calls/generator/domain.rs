//! The input domain of a call: the values that each field takes in play, which fields are
//! positions, and the list of all floating-point inputs.
//!
//! A field that is not named here gets a default domain for its type.

use std::ops::RangeInclusive;
use std::sync::LazyLock;

use crate::{Case, Field, Trace, components, field, with_component};
use followspec_spec::fields::{Identical, Value};
use followspec_spec::{Tag, Vec3};

/// The values of one field. Only the members that suit the field's type are used.
pub struct Domain {
    pub field: Field,
    /// The chance, out of 32, that a flag differs from its default.
    pub flip_chance: u32,
    /// An integer is one of these. The first is the default.
    pub integers: &'static [i32],
    /// A number is one of these, or else in the range that they span.
    pub numbers: &'static [f32],
    pub range: RangeInclusive<f32>,
    /// How far each component of a vector may be from its default. It is 0 for positions and
    /// directions, which the sampler draws separately.
    pub spread: f32,
}

/// One for each field, in the order of [`Field::all`].
pub static DOMAINS: LazyLock<Vec<Domain>> =
    LazyLock::new(|| Field::all().map(Domain::of).collect());

/// The values of a tag. Here and in the tables below, repeating a value makes it likelier.
pub const TAGS: [Tag; 8] = {
    use Tag::{Other, PFollower, Player, Untagged};
    [Untagged, Other, Player, Player, Player, PFollower, PFollower, PFollower]
};

impl Domain {
    fn of(field: Field) -> Domain {
        let numbers = numbers(field);
        let min = numbers.iter().copied().fold(f32::INFINITY, f32::min);
        let max = numbers.iter().copied().fold(f32::NEG_INFINITY, f32::max);
        let spread = match field {
            _ if is_position(field) || is_direction(field) => 0.0,
            field!(velocity) => 24.0,
            _ => 2.0,
        };
        let (flip_chance, integers) = (flip_chance(field), integers(field));
        Domain { field, flip_chance, integers, numbers, range: min..=max, spread }
    }

    /// The values of a flag, an integer or a tag, other than the one that it has in the case.
    fn other_values(&self, case: &Case) -> Vec<Value> {
        let current = self.field.get(case);
        let mut values: Vec<Value> = match current {
            Some(Value::Flag(flag)) => vec![Value::Flag(!flag)],
            Some(Value::Tag(_)) => Tag::ALL.iter().copied().map(Value::Tag).collect(),
            Some(Value::Integer(_)) => self.integers.iter().copied().map(Value::Integer).collect(),
            _ => Vec::new(),
        };
        values.dedup();
        values.retain(|&value| Some(value) != current);
        values
    }
}

pub const POSITIONS: [Field; 6] = [
    field!(position),
    field!(forcetarget),
    field!(camera.position),
    field!(last_member.position),
    field!(player.position),
    field!(following.position),
];

pub fn is_position(field: Field) -> bool {
    POSITIONS.contains(&field)
}

/// Applies a transform to every position in the case.
pub fn map_positions(case: &mut Case, transform: impl Fn(Vec3) -> Vec3) {
    for field in POSITIONS {
        if let Some(Value::Vector(position)) = field.get(case) {
            field.set(case, transform(position).into());
        }
    }
}

pub fn is_direction(field: Field) -> bool {
    matches!(
        field,
        field!(detect_forward)
            | field!(camera.forward)
            | field!(camera.right)
            | field!(camera.level_forward)
            | field!(player.sprite_right)
    )
}

/// Flags that end a call early are rare, so that most calls reach the deep rules.
fn flip_chance(field: Field) -> u32 {
    match field {
        field!(dead)
        | field!(iskill)
        | field!(overridefollow)
        | field!(world.overridefollower)
        | field!(world.pause) => 1,
        field!(player.digging) | field!(player.startdig) => 2,
        field!(player.flying) | field!(player.shield) | field!(detect) => 4,
        field!(player.dashing) | field!(player.forceclosemove) | field!(digging) => 6,
        field!(world.minipause)
        | field!(world.inevent)
        | field!(world.message)
        | field!(talking) => 6,
        field!(tempfollower)
        | field!(overrideanim)
        | field!(springcooldown)
        | field!(player.parented) => 8,
        field!(hitwall) | field!(forcemove) | field!(mainparty) => 20,
        field!(world.probe_hit)
        | field!(playerentity)
        | field!(ignorey)
        | field!(flip)
        | field!(player.flip) => 16,
        _ => 11,
    }
}

fn integers(field: Field) -> &'static [i32] {
    match field {
        field!(world.frame) => &[0, 1, 2, 3, 5248, 9755],
        field!(animid) => &[0, 1, 1, 1, 2, 2, 96, 169, -1],
        field!(tempfollowerid) => &[0, 1, 2, 5],
        field!(walkstate) => &[1, 1, 1, 23, 0, -1, 10_000],
        field!(basestate) => &[0, 0, 1, 3, 13, -1, -2],
        field!(forcestop) => &[0, 1, 13, -1, -1, -2, 9999, 10_000],
        _ => &[0, 1, 1, 2, 3, 3, 23, 101],
    }
}

fn numbers(field: Field) -> &'static [f32] {
    match field {
        field!(world.framestep) => &[1.0, 1.0, 0.5, 2.0, 0.25, 0.8333333, 0.41666666, 6.0],
        field!(world.followerylimit) => &[20.0, 20.0, 20.0, 3.0, 1.0],
        field!(player.switchcooldown) => &[0.0, 0.0, -0.5, 0.25, 15.0],
        field!(speed) => &[5.0, 2.5, 7.0],
        field!(jumpheight) => &[10.0, 6.0, 14.0],
        field!(followlimit) => &[20.0, 20.0, 20.0, 5.0, 60.0],
        field!(followdistance) => &[2.0, 2.0, 2.0, 1.0, 1.0, 0.0, 4.0, -1.0],
        field!(followjump) => &[0.3, 3.0, 0.0, 5.0],
        field!(followoffset) => &[0.0, 0.1, 0.2, 0.25, 0.5],
        field!(jumpcooldown) => &[0.0, 0.0, -0.5, 4.0, 15.0, 16.0, 30.0],
        field!(offgroundframes) => &[0.0, -0.5, 2.0, 3.0, 4.0, 20.0, 999.5, 1000.0, 1001.0],
        field!(forcemultiplier) => &[0.0, 1.25, 1.25, 0.5, 4.0, -0.25],
        field!(forcetimer) => &[0.0, 0.5, 1.0, 2.0, -3.0, 250.0, 500.0],
        _ => &[0.0, 0.5, 1.0, 2.0, -1.0, 10.0],
    }
}

/// Every case that differs from this one in a single flag, integer or tag, within its domain.
pub fn discrete_variations(case: &Case) -> impl Iterator<Item = (Field, Case)> {
    DOMAINS.iter().flat_map(move |domain| {
        let others = domain.other_values(case).into_iter();
        others.map(move |value| (domain.field, domain.field.with_value(case, value)))
    })
}

/// One `f32` among a call's inputs: a scalar field, or a component of a vector field.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct FloatInput {
    pub field: Field,
    pub axis: usize,
}

impl FloatInput {
    pub fn all() -> impl Iterator<Item = FloatInput> {
        static ALL: LazyLock<Vec<FloatInput>> = LazyLock::new(|| {
            let mut inputs = Vec::new();
            for field in Field::all() {
                for axis in 0..components(&field.example_value()).len() {
                    inputs.push(FloatInput { field, axis });
                }
            }
            inputs
        });
        ALL.iter().copied()
    }

    /// The value, unless the field's part is absent.
    pub fn get(self, case: &Case) -> Option<f32> {
        Some(components(&self.field.get(case)?)[self.axis])
    }

    /// Does nothing if the field's part is absent.
    pub fn set(self, case: &mut Case, number: f32) {
        if let Some(value) = self.field.get(case) {
            self.field.set(case, with_component(value, self.axis, number));
        }
    }

    /// A copy of the case with this input changed.
    pub fn with_value(self, case: &Case, number: f32) -> Case {
        let mut changed = *case;
        self.set(&mut changed, number);
        changed
    }

    /// Whether the call's nth comparison depends on this input. The input is perturbed, and the
    /// call is replayed along the same path.
    pub fn affects(self, case: &Case, trace: &Trace, nth: usize) -> bool {
        let Some(number) = self.get(case) else { return false };
        let (value, limit) = trace.replay_comparison(&self.with_value(case, number + 0.37), nth);
        let original = trace.comparisons[nth];
        !(value.identical(&original.value) && limit.identical(&original.limit))
    }

    /// Whether the input could have this value in play.
    pub fn is_realistic(self, number: f32) -> bool {
        let domain = DOMAINS.iter().find(|domain| domain.field == self.field);
        match (self.field.example_value(), domain) {
            (Value::Number(_), Some(domain)) => domain.range.contains(&number),
            _ => number.abs() <= 24.0,
        }
    }
}
