//! The JSON Schema of a scenario, for editors that check TOML against one.

use serde_json::{Value as Json, json};

use super::act::Ability;
use super::follower::FollowerKind;
use super::key::{FollowerSlot, LeaderSlot, Slot};
use super::limits::{MAX_BOXES, MAX_FOLLOWERS, MAX_SECONDS};
use super::names::Owner;
use crate::record::FORMAT;
use crate::spec::fields::Value;
use crate::spec::{Entity, Erratum, Player, World};

pub fn schema() -> Json {
    let ids: Vec<&str> = Erratum::ALL.iter().map(|erratum| erratum.id()).collect();
    let errata = list(json!({"enum": ids}));
    let properties = json!({
        "format": {"const": FORMAT},
        "title": {"type": "string"},
        "seconds": {"type": "number", "exclusiveMinimum": 0, "maximum": MAX_SECONDS},
        "fps": {"type": "number", "minimum": 10, "maximum": 1000, "default": 60},
        "reading": {"enum": ["documented", "observed"], "default": "documented"},
        "with": errata,
        "without": errata,
        "floor": {"type": "boolean", "default": true},
        "world": table(&[], with_slots(Owner::World, json!({}))),
        "camera": table(&[], with_slots(Owner::Camera, json!({}))),
        "leader": table(&[], with_slots(Owner::Leader, json!({}))),
        "follower": {"type": "array", "maxItems": MAX_FOLLOWERS, "items": follower()},
        "box": {"type": "array", "maxItems": MAX_BOXES, "items": solid()},
        "act": list(act()),
        "expect": list(expectation()),
        "vary": list(vary()),
    });
    let mut schema = table(&["seconds"], properties);
    schema["$schema"] = "https://json-schema.org/draft/2020-12/schema".into();
    schema["title"] = "followspec scenario".into();
    schema
}

fn follower() -> Json {
    let properties = json!({
        "name": name(),
        "kind": {"enum": FollowerKind::ALL.map(FollowerKind::name), "default": "party"},
        "follows": {
            "type": "string",
            "description": "`leader`, or a follower. The default is the one above.",
        },
    });
    table(&["name"], with_slots(Owner::Follower(0), properties))
}

fn solid() -> Json {
    table(&["min", "max"], with_slots(Owner::Solid(0), json!({"name": name()})))
}

fn act() -> Json {
    let properties = json!({
        "name": name(),
        "at": time(),
        "ability": {"enum": Ability::NAMES.map(|(name, _)| name)},
        "set": {
            "type": "object",
            "description": "Keys such as \"Kabbu.dead\", with their new values.",
        },
    });
    table(&["at"], with_slots(Owner::Act(0), properties))
}

fn expectation() -> Json {
    let properties =
        json!({"that": {"type": "string"}, "at": time(), "from": time(), "until": time()});
    table(&["that"], properties)
}

fn vary() -> Json {
    let properties = json!({
        "key": {"type": "string"},
        "from": {"type": ["number", "boolean"]},
        "to": {"type": ["number", "boolean"]},
        "steps": {"type": "integer", "minimum": 1},
    });
    table(&["key", "from", "to", "steps"], properties)
}

fn name() -> Json {
    json!({"type": "string", "minLength": 1})
}

fn time() -> Json {
    json!({"type": "number", "minimum": 0})
}

fn list(items: Json) -> Json {
    json!({"type": "array", "items": items})
}

fn numbers(count: usize) -> Json {
    json!({"type": "array", "items": {"type": "number"}, "minItems": count, "maxItems": count})
}

fn table(required: &[&str], properties: Json) -> Json {
    json!({
        "type": "object",
        "additionalProperties": false,
        "required": required,
        "properties": properties,
    })
}

/// The properties, and one more for each of the owner's slots that they lack.
fn with_slots(owner: Owner, mut properties: Json) -> Json {
    for (name, slot) in owner.slots() {
        if properties.get(name).is_none() {
            properties[name] = property(slot);
        }
    }
    properties
}

fn property(slot: Slot) -> Json {
    let mut property = match slot.kind() {
        Value::Flag(_) => json!({"type": "boolean"}),
        Value::Integer(_) => json!({"type": "integer"}),
        Value::Pair(_) => numbers(2),
        Value::Vector(_) => numbers(3),
        Value::Number(_) | Value::Tag(_) => json!({"type": "number"}),
    };
    let meaning = match slot {
        Slot::World { field } => World::FIELDS[field].doc,
        Slot::Leader(LeaderSlot::Field(field)) => Player::FIELDS[field].doc,
        Slot::Follower(_, FollowerSlot::Field(field)) => Entity::FIELDS[field].doc,
        _ => return property,
    };
    property["description"] = meaning.trim().into();
    property
}
