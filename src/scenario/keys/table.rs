//! Every key of a scenario file, with one row for each.
//!
//! A [`value`] row is a flag, number or vector that is stored in a [`Slot`]. The row alone makes
//! the parser, `--set`, `[[vary]]` and the schema accept it. A [`custom`] row puts its key in the
//! schema and among its table's known keys, and the table's function in `parse/` reads it.

use std::sync::LazyLock;

use followspec_calls::record::FORMAT_VERSION;
use followspec_spec::chain::Direction;
use followspec_spec::fields::{Field, Value};
use followspec_spec::{Entity, Erratum, Player, Vec2, Vec3, World};
use serde_json::{Value as Json, json};

use super::definition::{KeyDef, KeyKind, TableDef};
use super::schema::{array, choice, of_type};
use super::{ActSlot, CameraSlot, FollowerSlot, LeaderSlot, MovementSlot, Slot, SolidSlot};
use crate::act::{Ability, Control, GatherScope};
use crate::follower::FollowerKind;
use crate::scenario::{MAX_BOXES, MAX_FOLLOWERS, MAX_SECONDS};

const FLAG: Value = Value::Flag(false);
const INTEGER: Value = Value::Integer(0);
const NUMBER: Value = Value::Number(0.0);
const PAIR: Value = Value::Pair(Vec2::ZERO);
const VECTOR: Value = Value::Vector(Vec3::ZERO);

/// The top level of the file.
pub static ROOT: LazyLock<TableDef> = LazyLock::new(|| {
    let errata = array(choice(Erratum::ALL, Erratum::id));
    let seconds = json!({"type": "number", "exclusiveMinimum": 0, "maximum": MAX_SECONDS});
    TableDef::new([
        custom("format", json!({"const": FORMAT_VERSION})),
        custom("title", of_type("string")),
        custom("seconds", seconds).required(),
        custom("fps", json!({"type": "number", "minimum": 10, "maximum": 1000})).default(60),
        custom("reading", choice(&["documented", "observed"], |name| name)).default("observed"),
        custom("with", errata.clone()),
        custom("without", errata),
        custom("floor", of_type("boolean")).default(true),
        table("world", &WORLD),
        table("camera", &CAMERA),
        table("leader", &LEADER),
        tables("follower", &FOLLOWER, Some(MAX_FOLLOWERS)),
        tables("box", &BOX, Some(MAX_BOXES)),
        tables("act", &ACT, None),
        tables("expect", &EXPECT, None),
        tables("vary", &VARY, None),
        table("play", &PLAY),
        custom("port", json!({"type": "object", "additionalProperties": scalar()}))
            .description("Numbers and flags that a port is sent with every call, as `parameters`."),
    ])
});

pub static WORLD: LazyLock<TableDef> = LazyLock::new(|| {
    let no_effect = |field| match field {
        World::frame => Some("frames count from 1"),
        World::framestep => Some("it follows from `fps`"),
        World::probe_hit => Some("the simulator casts the ray itself"),
        _ => None,
    };
    TableDef::new(model_fields(World::FIELDS, |field| Slot::World { field }, no_effect))
});

pub static CAMERA: LazyLock<TableDef> = LazyLock::new(|| {
    TableDef::new([
        value("yaw", NUMBER, Slot::Camera(CameraSlot::Yaw)),
        value("pitch", NUMBER, Slot::Camera(CameraSlot::Pitch)),
    ])
});

pub static LEADER: LazyLock<TableDef> = LazyLock::new(|| {
    let slot = Slot::Leader;
    let movement = |slot| Slot::Leader(LeaderSlot::Movement(slot));
    let no_effect = |field| match field {
        Player::sprite_right => Some("it follows from the camera and `flip`"),
        Player::digging | Player::startdig | Player::flying | Player::shield | Player::dashing => {
            Some("it follows from an act's `ability`")
        }
        _ => None,
    };
    let mut keys = model_fields(Player::FIELDS, |field| slot(LeaderSlot::Field(field)), no_effect);
    keys.extend([
        value("velocity", VECTOR, slot(LeaderSlot::Velocity))
            .description("Only y can be given, as a spring does. The rest follows from `walk`."),
        value("onground", FLAG, slot(LeaderSlot::Onground)).no_effect("the simulator senses it"),
        value("hitwall", FLAG, slot(LeaderSlot::Hitwall)).no_effect("the simulator senses it"),
        value("animid", INTEGER, slot(LeaderSlot::Animid)).description("Which character leads."),
        value("speed", NUMBER, movement(MovementSlot::Speed))
            .non_negative()
            .description("Its speed on foot. The abilities' speeds scale with it."),
        value("air_jumps", FLAG, movement(MovementSlot::AirJumps))
            .description("It can jump when it is off the ground, and straight after a jump."),
        value("flight_time", NUMBER, movement(MovementSlot::FlightTime))
            .non_negative()
            .description("The seconds after which a flight ends by itself."),
        value("push", VECTOR, movement(MovementSlot::Push))
            .description("A velocity at which a belt or the wind shifts it, besides its walk."),
        value("kinematic", FLAG, movement(MovementSlot::Kinematic))
            .description("Physics and the controls leave it where it is, as in a cutscene."),
        value("switching", FLAG, slot(LeaderSlot::Switching))
            .no_effect("it follows from an act's `switch`"),
    ]);
    TableDef::new(keys)
});

pub static FOLLOWER: LazyLock<TableDef> = LazyLock::new(|| {
    let slot = |slot| Slot::Follower(0, slot);
    let mut keys = vec![
        name().required(),
        custom("kind", choice(&FollowerKind::ALL, FollowerKind::name))
            .overridable()
            .default("party"),
        custom("follows", of_type("string"))
            .overridable()
            .description("`leader`, `nobody`, or a follower. The default is the one above."),
    ];
    keys.extend(model_fields(Entity::FIELDS, |field| slot(FollowerSlot::Field(field)), |_| None));
    keys.push(
        value("present", FLAG, slot(FollowerSlot::Present))
            .description("False for a guest who has yet to join."),
    );
    TableDef::new(keys)
});

pub static BOX: LazyLock<TableDef> = LazyLock::new(|| {
    let slot = |slot| Slot::Solid(0, slot);
    let keys = vec![
        name(),
        value("min", VECTOR, slot(SolidSlot::Min)).required(),
        value("max", VECTOR, slot(SolidSlot::Max)).required(),
        value("velocity", VECTOR, slot(SolidSlot::Velocity))
            .description("The box moves, and carries what stands on it."),
    ];
    TableDef { whole_vectors: true, ..TableDef::new(keys) }
});

pub static ACT: LazyLock<TableDef> = LazyLock::new(|| {
    let slot = |slot| Slot::Act(0, slot);
    let keys = vec![
        name(),
        value("at", NUMBER, slot(ActSlot::At)).non_negative(),
        value("frame", INTEGER, slot(ActSlot::Frame))
            .description("In place of `at`: a frame at the rate in use, counting from 1."),
        value("walk", PAIR, slot(ActSlot::Walk)),
        value("jump", FLAG, slot(ActSlot::Jump)),
        custom("ability", choice(&Ability::ALL, Ability::name)).overridable(),
        value("warp", VECTOR, slot(ActSlot::Warp)),
        custom("set", of_type("object"))
            .description("Keys such as \"Kabbu.dead\", with their new values."),
        value("switch", FLAG, slot(ActSlot::Switch)),
        custom("gather", choice(&GatherScope::ALL, GatherScope::name)).overridable(),
        table("line_up", &LINE_UP),
        custom("join", of_type("string"))
            .overridable()
            .description("A follower of kind \"temp\" who is absent."),
        custom("load_map", array(of_type("integer")))
            .overridable()
            .description("The animids that the new map lets follow."),
    ];
    TableDef { keys, whole_vectors: true, alternatives: &[&["at"], &["frame"]] }
});

pub static LINE_UP: LazyLock<TableDef> = LazyLock::new(|| {
    let slot = |slot| Slot::Act(0, slot);
    let keys = vec![
        value("line_up.distance", NUMBER, slot(ActSlot::LineUpDistance)).default(2),
        value("line_up.offset", NUMBER, slot(ActSlot::LineUpOffset)).default(1),
        custom("line_up.direction", choice(Direction::ALL, Direction::id))
            .overridable()
            .default("center"),
        value("line_up.from", VECTOR, slot(ActSlot::LineUpFrom)),
    ];
    TableDef { whole_vectors: true, ..TableDef::new(keys) }
});

pub static EXPECT: LazyLock<TableDef> = LazyLock::new(|| {
    TableDef::new([
        custom("that", of_type("string")).required(),
        time("at"),
        custom("frame", json!({"type": "integer", "minimum": 1}))
            .description("In place of `at`: a frame at the rate in use."),
        time("from"),
        time("until"),
        custom("eventually", of_type("boolean"))
            .description("It is enough that it holds on one frame."),
    ])
});

pub static VARY: LazyLock<TableDef> = LazyLock::new(|| {
    let table = TableDef::new([
        custom("key", of_type("string")).required(),
        custom("from", scalar()),
        custom("to", scalar()),
        custom("steps", json!({"type": "integer", "minimum": 1})),
        custom("values", json!({"type": "array", "items": scalar(), "minItems": 1}))
            .description("In place of `from`, `to` and `steps`."),
    ]);
    TableDef { alternatives: &[&["from", "to", "steps"], &["values"]], ..table }
});

/// The keys of `[port]` are the user's own, so this one row stands for them all.
pub static PORT: LazyLock<TableDef> =
    LazyLock::new(|| TableDef::new([value("NAME", NUMBER, Slot::Port(0))]));

pub static PLAY: LazyLock<TableDef> = LazyLock::new(|| {
    let input = choice(&Control::ALL, Control::name);
    TableDef::new([
        time("from"),
        custom("inputs", json!({"type": "array", "items": input, "minItems": 1})),
    ])
});

fn value(path: &'static str, value_type: Value, slot: Slot) -> KeyDef {
    KeyDef::new(path, KeyKind::Value { slot, value_type })
}

fn custom(path: &'static str, schema: Json) -> KeyDef {
    KeyDef::new(path, KeyKind::Custom { schema })
}

fn table(path: &'static str, table: &'static TableDef) -> KeyDef {
    KeyDef::new(path, KeyKind::Table(table))
}

fn tables(path: &'static str, table: &'static TableDef, max: Option<usize>) -> KeyDef {
    KeyDef::new(path, KeyKind::Tables { table, max })
}

fn name() -> KeyDef {
    custom("name", json!({"type": "string", "minLength": 1}))
}

fn scalar() -> Json {
    json!({"type": ["number", "boolean"]})
}

fn time(path: &'static str) -> KeyDef {
    custom(path, json!({"type": "number", "minimum": 0}))
}

/// A value key for each field of one of the model's structs. Both closures take a field's index.
fn model_fields<T: Default>(
    fields: &[Field<T>],
    slot: impl Fn(usize) -> Slot,
    no_effect: impl Fn(usize) -> Option<&'static str>,
) -> Vec<KeyDef> {
    let defaults = T::default();
    let define = |(index, field): (usize, &Field<T>)| KeyDef {
        no_effect: no_effect(index),
        ..value(field.name, (field.get)(&defaults), slot(index)).description(field.doc.trim())
    };
    fields.iter().enumerate().map(define).collect()
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;

    fn check(table: &TableDef, slots: &mut HashSet<Slot>) {
        let names: HashSet<&str> = table.keys.iter().map(KeyDef::name).collect();
        assert_eq!(names.len(), table.keys.len(), "a name is used twice among {names:?}");
        for def in &table.keys {
            match def.kind {
                KeyKind::Value { slot, .. } => assert!(slots.insert(slot), "{slot:?} has two keys"),
                KeyKind::Table(table) | KeyKind::Tables { table, .. } => check(table, slots),
                KeyKind::Custom { .. } => {}
            }
        }
    }

    #[test]
    fn no_name_or_slot_is_declared_twice() {
        check(&ROOT, &mut HashSet::new());
    }
}
