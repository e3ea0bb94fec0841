//! Generates the JSON Schema of a record, for `followspec schema`. It describes the strict form
//! that followspec writes; the reader accepts more.

use serde_json::{Map, Value as Json, json};

use super::FORMAT_VERSION;
use crate::{Field, Part, components};
use followspec_spec::fields::Value;
use followspec_spec::{Call, Erratum, Fault, Reading, Rule};

pub fn schema() -> Json {
    let mut world = part_properties(Part::World);
    for part in Part::NESTED {
        let mut nested = closed_object(part_properties(part));
        if part.is_optional() {
            nested["type"] = json!(["object", "null"]);
        }
        world.insert(part.key().to_owned(), nested);
    }
    json!({
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "title": "followspec record",
        "description": "One call on one follower. Without `after`, it is a question for a port.",
        "type": "object",
        "required": ["call"],
        "additionalProperties": false,
        "properties": {
            "call": {"enum": id_list(Call::ALL, Call::id)},
            "name": {"description": "Whose call it is.", "type": "string"},
            "reading": {
                "description": "The errata whose observed side holds for this record.",
                "type": "array",
                "items": {"enum": id_list(Erratum::ALL, Erratum::id)},
            },
            "format": {"const": FORMAT_VERSION},
            "meta": {"description": "Anything. It is ignored."},
            "parameters": {
                "description": "A port's own settings, from a scenario's [port] table. The model ignores them.",
                "type": "object",
                "additionalProperties": {"type": ["number", "boolean"]},
            },
            "world": closed_object(world),
            "before": {
                "description": "The entity. A field that is left out has its default.",
                "$ref": "#/$defs/entity",
            },
            "after": {
                "description": "What changed. A field that is left out is as in `before`.",
                "$ref": "#/$defs/entity",
            },
            "effects": {
                "description": "`{}` means none. Left out, they were not recorded.",
                "type": "object",
                "additionalProperties": false,
                "properties": {
                    "jumped": {"type": "boolean"},
                    "probe": {"description": "The origin of the ray.", "$ref": "#/$defs/vector"},
                    "fault": {"enum": id_list(Fault::ALL, Fault::id)},
                },
            },
            "rules": {
                "description": "The rules that fired.",
                "type": "array",
                "items": {"enum": id_list(Rule::ALL, Rule::id)},
            },
        },
        "$defs": {
            "entity": closed_object(part_properties(Part::Entity)),
            "number": {"anyOf": [{"type": "number"}, {"enum": ["NaN", "Infinity", "-Infinity"]}]},
            "pair": number_array(2),
            "vector": number_array(3),
        },
    })
}

fn id_list<T: Copy>(all: &[T], id: fn(T) -> &'static str) -> Json {
    all.iter().copied().map(id).collect()
}

fn number_array(count: usize) -> Json {
    json!({"type": "array", "items": {"$ref": "#/$defs/number"}, "minItems": count, "maxItems": count})
}

fn closed_object(properties: Map<String, Json>) -> Json {
    json!({"type": "object", "additionalProperties": false, "properties": properties})
}

fn part_properties(part: Part) -> Map<String, Json> {
    part.fields().map(|field| (field.key().to_owned(), field_schema(field))).collect()
}

fn field_schema(field: Field) -> Json {
    let default = field.default_value(Reading::DOCUMENTED);
    let mut property = match default {
        Value::Flag(flag) => json!({"type": "boolean", "default": flag}),
        Value::Integer(integer) => {
            json!({"type": "integer", "minimum": i32::MIN, "maximum": i32::MAX, "default": integer})
        }
        Value::Tag(tag) => json!({"type": "string", "default": tag.id()}),
        Value::Number(number) => json!({"$ref": "#/$defs/number", "default": number}),
        Value::Pair(_) => json!({"$ref": "#/$defs/pair", "default": components(&default)}),
        Value::Vector(_) => json!({"$ref": "#/$defs/vector", "default": components(&default)}),
    };
    property["description"] = field.description().into();
    let depends_on_the_reading = default != field.default_value(Reading::OBSERVED);
    if depends_on_the_reading && let Some(keys) = property.as_object_mut() {
        keys.shift_remove("default");
    }
    property
}
