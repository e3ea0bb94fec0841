//! The values that each field takes in play. A field that is not named here gets those of its kind.

use std::sync::LazyLock;

use crate::record::{Case, Field};
use crate::spec::fields::Value;
use crate::spec::{Tag, Vec3};

pub enum Domain {
    /// Differs from its default so many times in 32.
    Flag {
        default: bool,
        odds: u32,
    },
    /// One of these, the first being the default.
    Integer(&'static [i32]),
    /// One of these, or anything between the least and the greatest.
    Number {
        usual: &'static [f32],
        low: f32,
        high: f32,
    },
    /// The default, or a vector with components up to this size.
    Vector {
        default: Vec3,
        size: f32,
    },
    Pair,
    Tag,
    /// A place or a direction. The generator sets these together, as a scene.
    Scenery,
}

pub static DOMAINS: LazyLock<Vec<(Field, Domain)>> =
    LazyLock::new(|| Field::all().map(|field| (field, domain(field))).collect());

pub const TAGS: [Tag; 8] = {
    use Tag::{Other, PFollower, Player, Untagged};
    [Untagged, Other, Player, Player, Player, PFollower, PFollower, PFollower]
};

fn domain(field: Field) -> Domain {
    let name = field.to_string();
    match field.kind() {
        Value::Flag(default) => Domain::Flag { default, odds: odds(&name) },
        Value::Integer(_) => Domain::Integer(integers(&name)),
        Value::Number(_) => {
            let usual = numbers(&name);
            let low = usual.iter().copied().fold(f32::INFINITY, f32::min);
            Domain::Number { usual, low, high: usual.iter().copied().fold(low, f32::max) }
        }
        Value::Pair(_) => Domain::Pair,
        Value::Tag(_) => Domain::Tag,
        Value::Vector(_) if is_place(field) || is_direction(field) => Domain::Scenery,
        Value::Vector(default) if name == "velocity" => Domain::Vector { default, size: 24.0 },
        Value::Vector(default) => Domain::Vector { default, size: 2.0 },
    }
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
        "followdistance" => &[2.0, 2.0, 1.0, 0.0, 4.0],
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
    DOMAINS.iter().flat_map(move |(field, domain)| {
        let mut values: Vec<Value> = match (domain, field.get(case)) {
            (_, Some(Value::Flag(flag))) => vec![(!flag).into()],
            (_, Some(Value::Tag(_))) => Tag::ALL.iter().map(|&tag| tag.into()).collect(),
            (Domain::Integer(usual), Some(_)) => usual.iter().map(|&it| it.into()).collect(),
            _ => Vec::new(),
        };
        values.dedup();
        values.retain(|&value| Some(value) != field.get(case));
        values.into_iter().map(move |value| (*field, field.changed(case, value)))
    })
}
