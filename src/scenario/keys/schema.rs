//! Generates the JSON Schema of a scenario from the table of keys, for editors that validate TOML.

use followspec_spec::fields::Value;
use serde_json::{Value as Json, json};

use super::AXES;
use super::definition::{KeyKind, TableDef};
use super::table::ROOT;

pub fn json_schema() -> Json {
    let mut schema = table_schema(&ROOT);
    schema["$schema"] = "https://json-schema.org/draft/2020-12/schema".into();
    schema["title"] = "followspec scenario".into();
    schema
}

fn table_schema(table: &TableDef) -> Json {
    let mut properties = json!({});
    for def in &table.keys {
        let name = def.name();
        let mut schema = kind_schema(&def.kind);
        if !table.whole_vectors && def.component("x").is_ok() {
            // TOML reads `position.y` as a table, and `"position.y"` as one key.
            let mut components = json!({});
            for axis in AXES {
                components[axis] = of_type("number");
                properties[format!("{name}.{axis}")] = of_type("number");
            }
            schema = json!({"anyOf": [schema, object(&[], components)]});
        }
        if let Some(description) = def.description {
            schema["description"] = description.into();
        }
        if let Some(default) = &def.default {
            schema["default"] = default.clone();
        }
        if def.non_negative {
            schema["minimum"] = 0.into();
        }
        properties[name] = schema;
    }
    let mut schema = object(&table.required_names(), properties);
    if !table.alternatives.is_empty() {
        schema["oneOf"] =
            table.alternatives.iter().map(|names| json!({"required": names})).collect();
    }
    schema
}

fn kind_schema(kind: &KeyKind) -> Json {
    match kind {
        KeyKind::Value { value_type, .. } => match value_type {
            Value::Flag(_) => of_type("boolean"),
            Value::Integer(_) => of_type("integer"),
            Value::Number(_) | Value::Tag(_) => of_type("number"),
            Value::Pair(_) => vector(2),
            Value::Vector(_) => vector(3),
        },
        KeyKind::Custom { schema } => schema.clone(),
        KeyKind::Table(table) => table_schema(table),
        KeyKind::Tables { table, max: None } => array(table_schema(table)),
        KeyKind::Tables { table, max: Some(max) } => {
            json!({"type": "array", "maxItems": max, "items": table_schema(table)})
        }
    }
}

/// One of the names. Editors complete from the `enum`, and the pattern accepts any letter case, as
/// the parser does.
pub fn choice<T: Copy>(choices: &[T], name: impl Fn(T) -> &'static str) -> Json {
    let names: Vec<&str> = choices.iter().copied().map(name).collect();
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

pub fn of_type(name: &str) -> Json {
    json!({"type": name})
}

pub fn array(items: Json) -> Json {
    json!({"type": "array", "items": items})
}

fn vector(length: usize) -> Json {
    json!({"type": "array", "items": of_type("number"), "minItems": length, "maxItems": length})
}

fn object(required: &[&str], properties: Json) -> Json {
    json!({
        "type": "object",
        "additionalProperties": false,
        "required": required,
        "properties": properties,
    })
}
