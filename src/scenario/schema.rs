//! The JSON Schema of a scenario, for editors that check TOML against one.

use serde_json::{Value as Json, json};

use super::key::Owner;
use super::parse::{MAX_BOXES, MAX_FOLLOWERS, MAX_SECONDS};
use super::{Ability, Key, Kind, Slot};
use crate::record::FORMAT;
use crate::spec::fields::Value;
use crate::spec::{Entity, Erratum, Player, World};

pub fn schema() -> Json {
    let errata = json!({"type": "array", "items": {"enum": Json::from_iter(Erratum::ALL.iter().map(|it| it.id()))}});
    let (name, time) =
        (json!({"type": "string", "minLength": 1}), json!({"type": "number", "minimum": 0}));
    let end = json!({"type": ["number", "boolean"]});
    let follower = json!({
        "name": name,
        "kind": {"enum": Kind::NAMES.map(|it| it.0), "default": "party"},
        "follows": {"type": "string", "description": "`leader`, or a follower. The default is the one above."},
    });
    let act = json!({
        "name": name,
        "at": time,
        "ability": {"enum": Ability::NAMES.map(|it| it.0)},
        "set": {"type": "object", "description": "Keys such as \"Kabbu.dead\", with their new values."},
    });
    let expect = json!({"that": {"type": "string"}, "at": time, "from": time, "until": time});
    let vary = json!({"key": {"type": "string"}, "from": end, "to": end, "steps": {"type": "integer", "minimum": 1}});
    let list = |table: Json| json!({"type": "array", "items": table});
    let at_most =
        |most: usize, table: Json| json!({"type": "array", "maxItems": most, "items": table});
    let mut schema = table(
        None,
        &["seconds"],
        json!({
            "format": {"const": FORMAT},
            "title": {"type": "string"},
            "seconds": {"type": "number", "exclusiveMinimum": 0, "maximum": MAX_SECONDS},
            "fps": {"type": "number", "minimum": 10, "maximum": 1000, "default": 60},
            "reading": {"enum": ["documented", "observed"], "default": "documented"},
            "with": errata,
            "without": errata,
            "floor": {"type": "boolean", "default": true},
            "world": table(Some(Owner::World), &[], json!({})),
            "camera": table(Some(Owner::Camera), &[], json!({})),
            "leader": table(Some(Owner::Leader), &[], json!({})),
            "follower": at_most(MAX_FOLLOWERS, table(Some(Owner::Follower(0)), &["name"], follower)),
            "box": at_most(MAX_BOXES, table(Some(Owner::Box(0)), &["min", "max"], json!({"name": name}))),
            "act": list(table(Some(Owner::Act(0)), &["at"], act)),
            "expect": list(table(None, &["that"], expect)),
            "vary": list(table(None, &["key", "from", "to", "steps"], vary)),
        }),
    );
    schema["$schema"] = "https://json-schema.org/draft/2020-12/schema".into();
    schema["title"] = "followspec scenario".into();
    schema
}

/// A table with the given properties, and the owner's keys.
fn table(owner: Option<Owner>, required: &[&str], mut properties: Json) -> Json {
    for (name, slot) in owner.map(Owner::slots).unwrap_or_default() {
        if properties.get(name).is_none() {
            properties[name] = property(Key { slot, axis: None });
        }
    }
    json!({"type": "object", "additionalProperties": false, "required": required, "properties": properties})
}

fn property(key: Key) -> Json {
    let numbers = |count: usize| json!({"type": "array", "items": {"type": "number"}, "minItems": count, "maxItems": count});
    let mut property = match key.kind() {
        Value::Flag(_) => json!({"type": "boolean"}),
        Value::Integer(_) => json!({"type": "integer"}),
        Value::Pair(_) => numbers(2),
        Value::Vector(_) => numbers(3),
        Value::Number(_) | Value::Tag(_) => json!({"type": "number"}),
    };
    let meaning = match key.slot {
        Slot::World(field) => World::FIELDS[field].doc,
        Slot::Leader(field) => Player::FIELDS[field].doc,
        Slot::Follower(_, field) => Entity::FIELDS[field].doc,
        _ => return property,
    };
    property["description"] = meaning.trim().into();
    property
}
