//! The values that each field takes in play. A field that is not named here gets those of its kind.

use std::ops::RangeInclusive;
use std::sync::LazyLock;

use crate::{Case, Field, field};
use followspec_spec::Tag;
use followspec_spec::fields::Value;

/// Only the parts that suit the field's kind are used.
pub struct Domain {
    pub field: Field,
    /// A flag differs from its default so many times in 32.
    pub odds: u32,
    /// An integer is one of these. The first is the default.
    pub integers: &'static [i32],
    /// A number is one of these, or else in the range that they span.
    pub numbers: &'static [f32],
    pub range: RangeInclusive<f32>,
    /// The components of a vector are within this of its default's. It is 0 for places and
    /// directions, which the generator sets together, as a scene.
    pub spread: f32,
}

/// One for each field, in the order of [`Field::all`].
pub static DOMAINS: LazyLock<Vec<Domain>> =
    LazyLock::new(|| Field::all().map(Domain::of).collect());

pub const TAGS: [Tag; 8] = {
    use Tag::{Other, PFollower, Player, Untagged};
    [Untagged, Other, Player, Player, Player, PFollower, PFollower, PFollower]
};

impl Domain {
    fn of(field: Field) -> Domain {
        let numbers = numbers(field);
        let least = numbers.iter().copied().fold(f32::INFINITY, f32::min);
        let greatest = numbers.iter().copied().fold(f32::NEG_INFINITY, f32::max);
        let spread = match field {
            _ if is_position(field) || is_direction(field) => 0.0,
            field!(velocity) => 24.0,
            _ => 2.0,
        };
        let range = least..=greatest;
        Domain { field, odds: odds(field), integers: integers(field), numbers, range, spread }
    }

    /// What a flag, an integer or a tag could be instead of what it is in the case.
    fn other_values(&self, case: &Case) -> Vec<Value> {
        let now = self.field.get(case);
        let mut values: Vec<Value> = match now {
            Some(Value::Flag(flag)) => vec![Value::Flag(!flag)],
            Some(Value::Tag(_)) => Tag::ALL.iter().copied().map(Value::Tag).collect(),
            Some(Value::Integer(_)) => self.integers.iter().copied().map(Value::Integer).collect(),
            _ => Vec::new(),
        };
        values.dedup();
        values.retain(|&value| Some(value) != now);
        values
    }
}

pub fn is_position(field: Field) -> bool {
    matches!(
        field,
        field!(position)
            | field!(forcetarget)
            | field!(camera.position)
            | field!(last_member.position)
            | field!(player.position)
            | field!(following.position)
    )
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
fn odds(field: Field) -> u32 {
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

/// The case with one flag, integer or tag changed, in every way that occurs in play.
pub fn discrete_variations(case: &Case) -> impl Iterator<Item = (Field, Case)> {
    DOMAINS.iter().flat_map(move |domain| {
        let others = domain.other_values(case).into_iter();
        others.map(move |value| (domain.field, domain.field.with_value(case, value)))
    })
}
