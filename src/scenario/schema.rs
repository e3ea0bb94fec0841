//! The JSON Schema of a scenario, for editors that check TOML against one.

use serde_json::{Value as Json, json};

use super::act::{Ability, GatherScope};
use super::follower::FollowerKind;
use super::freedom::Control;
use super::key::{FollowerSlot, LeaderSlot, Slot, SolidSlot};
use super::limits::{MAX_BOXES, MAX_FOLLOWERS, MAX_SECONDS};
use super::names::Owner;
use followspec_calls::record::FORMAT_VERSION;
use followspec_spec::chain::Direction;
use followspec_spec::fields::Value;
use followspec_spec::{Entity, Erratum, Player, World};

pub fn json_schema() -> Json {
    let ids: Vec<&str> = Erratum::ALL.iter().map(|erratum| erratum.id()).collect();
    let errata = list(choice(&ids));
    let properties = json!({
        "format": {"const": FORMAT_VERSION},
        "title": {"type": "string"},
        "seconds": {"type": "number", "exclusiveMinimum": 0, "maximum": MAX_SECONDS},
        "fps": {"type": "number", "minimum": 10, "maximum": 1000, "default": 60},
        "reading": with_default(choice(&["documented", "observed"]), "observed"),
        "with": errata,
        "without": errata,
        "floor": {"type": "boolean", "default": true},
        "world": table(&[], with_slots(Owner::World, json!({}))),
        "camera": table(&[], with_slots(Owner::Camera, json!({}))),
        "leader": leader(),
        "follower": {"type": "array", "maxItems": MAX_FOLLOWERS, "items": follower()},
        "box": {"type": "array", "maxItems": MAX_BOXES, "items": solid()},
        "act": list(act()),
        "expect": list(expectation()),
        "vary": list(vary()),
        "play": play(),
    });
    let mut schema = table(&["seconds"], properties);
    schema["$schema"] = "https://json-schema.org/draft/2020-12/schema".into();
    schema["title"] = "followspec scenario".into();
    schema
}

fn leader() -> Json {
    let mut properties = with_slots(Owner::Leader, json!({}));
    properties["speed"]["minimum"] = 0.into();
    table(&[], properties)
}

fn follower() -> Json {
    let properties = json!({
        "name": name(),
        "kind": with_default(choice(&FollowerKind::ALL.map(FollowerKind::name)), "party"),
        "follows": {
            "type": "string",
            "description": "`leader`, `nobody`, or a follower. The default is the one above.",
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
        "ability": choice(&Ability::ALL.map(Ability::name)),
        "gather": choice(&GatherScope::ALL.map(GatherScope::name)),
        "line_up": line_up(),
        "join": {"type": "string", "description": "A follower of kind \"temp\" who is absent."},
        "load_map": {
            "type": "array",
            "items": {"type": "integer"},
            "description": "The animids that the new map lets follow.",
        },
        "set": {
            "type": "object",
            "description": "Keys such as \"Kabbu.dead\", with their new values.",
        },
    });
    table(&["at"], with_slots(Owner::Act(0), properties))
}

fn line_up() -> Json {
    let directions: Vec<&str> = Direction::ALL.iter().map(|direction| direction.id()).collect();
    let properties = json!({
        "distance": {"type": "number", "default": 2},
        "offset": {"type": "number", "default": 1},
        "direction": with_default(choice(&directions), "center"),
        "from": numbers(3),
    });
    table(&[], properties)
}

fn expectation() -> Json {
    let properties = json!({
        "that": {"type": "string"},
        "at": time(),
        "from": time(),
        "until": time(),
        "eventually": {"type": "boolean", "description": "It is enough that it holds on one frame."},
    });
    table(&["that"], properties)
}

fn play() -> Json {
    let mut inputs = list(choice(&Control::ALL.map(Control::name)));
    inputs["minItems"] = 1.into();
    table(&[], json!({"from": time(), "inputs": inputs}))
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

/// One of the names, which editors offer. The reader takes them in any letter case.
fn choice(names: &[&str]) -> Json {
    let mut pattern = String::new();
    for letter in names.join("|").chars() {
        if letter.is_ascii_lowercase() {
            pattern.extend(['[', letter, letter.to_ascii_uppercase(), ']']);
        } else {
            pattern.push(letter);
        }
    }
    json!({"anyOf": [{"enum": names}, {"type": "string", "pattern": format!(r"^\s*({pattern})\s*$")}]})
}

fn with_default(mut property: Json, default: &str) -> Json {
    property["default"] = default.into();
    property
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
        // A slot such as `line_up.offset` is within a table of its own.
        let key = name.split('.').next().unwrap_or(name);
        if properties.get(key).is_some() {
            continue;
        }
        let letters = match (owner, slot.kind()) {
            // Their vectors have no defaults, and are given whole.
            (Owner::Solid(_) | Owner::Act(_), _) => &[][..],
            (_, Value::Vector(_) | Value::Pair(_)) => &["x", "y", "z"],
            _ => &[],
        };
        // TOML reads `position.y` as a table, and `"position.y"` as one key.
        let mut parts = json!({});
        for letter in letters {
            parts[letter] = json!({"type": "number"});
            properties[format!("{name}.{letter}")] = json!({"type": "number"});
        }
        let mut property = whole(slot.kind());
        if !letters.is_empty() {
            property = json!({"anyOf": [property, table(&[], parts)]});
        }
        properties[name] = described(property, slot);
    }
    properties
}

fn whole(kind: Value) -> Json {
    match kind {
        Value::Flag(_) => json!({"type": "boolean"}),
        Value::Integer(_) => json!({"type": "integer"}),
        Value::Pair(_) => numbers(2),
        Value::Vector(_) => numbers(3),
        Value::Number(_) | Value::Tag(_) => json!({"type": "number"}),
    }
}

fn described(mut property: Json, slot: Slot) -> Json {
    let meaning = match slot {
        Slot::World { field } => World::FIELDS[field].doc,
        Slot::Leader(LeaderSlot::Field(field)) => Player::FIELDS[field].doc,
        Slot::Follower(_, FollowerSlot::Field(field)) => Entity::FIELDS[field].doc,
        Slot::Leader(LeaderSlot::Animid) => "Which character leads.",
        Slot::Leader(LeaderSlot::Speed) => {
            "Its speed on foot. The abilities' speeds scale with it."
        }
        Slot::Leader(LeaderSlot::AirJumps) => "It can jump when it is off the ground.",
        Slot::Follower(_, FollowerSlot::Present) => "False for a guest who has yet to join.",
        Slot::Solid(_, SolidSlot::Velocity) => "The box moves, and carries what stands on it.",
        _ => return property,
    };
    property["description"] = meaning.trim().into();
    property
}
