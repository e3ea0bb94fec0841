//! The values that each field takes in play. A field that is not named here gets those of its kind.

use std::ops::RangeInclusive;
use std::sync::LazyLock;

use crate::call::{Case, Field};
use crate::spec::Tag;
use crate::spec::fields::Value;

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
pub static DOMAINS: LazyLock<Vec<Domain>> = LazyLock::new(|| Field::all().map(domain).collect());

pub const TAGS: [Tag; 8] = {
    use Tag::{Other, PFollower, Player, Untagged};
    [Untagged, Other, Player, Player, Player, PFollower, PFollower, PFollower]
};

fn domain(field: Field) -> Domain {
    let name = field.to_string();
    let numbers = numbers(&name);
    let bound = |extreme: fn(f32, f32) -> f32| numbers.iter().copied().fold(numbers[0], extreme);
    let spread = match name.as_str() {
        _ if is_place(field) || is_direction(field) => 0.0,
        "velocity" => 24.0,
        _ => 2.0,
    };
    let range = bound(f32::min)..=bound(f32::max);
    Domain { field, odds: odds(&name), integers: integers(&name), numbers, range, spread }
}

pub fn is_place(field: Field) -> bool {
    matches!(field.key(), "position" | "forcetarget")
}

pub fn is_direction(field: Field) -> bool {
    field.key().ends_with("forward") || field.key().ends_with("right")
}

/// Flags that end a call early are rare, so that most calls reach the deep rules.
fn odds(name: &str) -> u32 {
    match name {
        "dead" | "iskill" | "overridefollow" | "world.overridefollower" | "world.pause" => 1,
        "player.digging" | "player.startdig" => 2,
        "player.flying" | "player.shield" | "detect" => 4,
        "player.dashing" | "player.forceclosemove" | "digging" => 6,
        "world.minipause" | "world.inevent" | "world.message" | "talking" => 6,
        "tempfollower" | "overrideanim" | "springcooldown" | "player.parented" => 8,
        "hitwall" | "forcemove" | "mainparty" => 20,
        "world.probe_hit" | "playerentity" | "ignorey" | "flip" | "player.flip" => 16,
        _ => 11,
    }
}

fn integers(name: &str) -> &'static [i32] {
    match name {
        "world.frame" => &[0, 1, 2, 3, 5248, 9755],
        "animid" => &[0, 1, 1, 1, 2, 2, 96, 169, -1],
        "tempfollowerid" => &[0, 1, 2, 5],
        "walkstate" => &[1, 1, 1, 23, 0, -1, 10_000],
        "basestate" => &[0, 0, 1, 3, 13, -1, -2],
        "forcestop" => &[0, 1, 13, -1, -1, -2, 9999, 10_000],
        _ => &[0, 1, 1, 2, 3, 3, 23, 101],
    }
}

fn numbers(name: &str) -> &'static [f32] {
    match name {
        "world.framestep" => &[1.0, 1.0, 0.5, 2.0, 0.25, 0.8333333, 0.41666666, 6.0],
        "world.followerylimit" => &[20.0, 20.0, 20.0, 3.0, 1.0],
        "player.switchcooldown" => &[0.0, 0.0, -0.5, 0.25, 15.0],
        "speed" => &[5.0, 2.5, 7.0],
        "jumpheight" => &[10.0, 6.0, 14.0],
        "followlimit" => &[20.0, 20.0, 20.0, 5.0, 60.0],
        "followdistance" => &[2.0, 2.0, 2.0, 1.0, 1.0, 0.0, 4.0, -1.0],
        "followjump" => &[0.3, 3.0, 0.0, 5.0],
        "followoffset" => &[0.0, 0.1, 0.2, 0.25, 0.5],
        "jumpcooldown" => &[0.0, 0.0, -0.5, 4.0, 15.0, 16.0, 30.0],
        "offgroundframes" => &[0.0, -0.5, 2.0, 3.0, 4.0, 20.0, 999.5, 1000.0, 1001.0],
        "forcemultiplier" => &[0.0, 1.25, 1.25, 0.5, 4.0, -0.25],
        "forcetimer" => &[0.0, 0.5, 1.0, 2.0, -3.0, 250.0, 500.0],
        _ => &[0.0, 0.5, 1.0, 2.0, -1.0, 10.0],
    }
}

/// The case with one flag, integer or tag changed, in every way that occurs in play.
pub fn alternatives(case: &Case) -> impl Iterator<Item = (Field, Case)> {
    DOMAINS.iter().flat_map(move |&Domain { field, integers, .. }| {
        let now = field.get(case);
        let mut values: Vec<Value> = match now {
            Some(Value::Flag(flag)) => vec![(!flag).into()],
            Some(Value::Tag(_)) => Tag::ALL.iter().map(|&tag| tag.into()).collect(),
            Some(Value::Integer(_)) => integers.iter().map(|&it| it.into()).collect(),
            _ => Vec::new(),
        };
        values.dedup();
        values.retain(|&value| Some(value) != now);
        values.into_iter().map(move |value| (field, field.changed(case, value)))
    })
}
