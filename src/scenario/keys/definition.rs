//! The types in which `table.rs` declares the keys: a [`KeyDef`] for each key, and a [`TableDef`]
//! for each TOML table.

use followspec_common::text::{excerpt, join_with_and};
use followspec_common::toml::{Node, Result};
use followspec_spec::fields::Value;
use itertools::Itertools;
use serde_json::Value as Json;

use super::Slot;

#[derive(Debug, PartialEq)]
pub struct KeyDef {
    /// The key as it is written after `NAME.`, as in `speed` or `line_up.offset`.
    pub path: &'static str,
    pub kind: KeyKind,
    pub required: bool,
    pub non_negative: bool,
    /// `--set` accepts this custom key. It accepts every value key.
    pub overridable: bool,
    /// Why giving the key a value does nothing. The parser then warns, and drops the value.
    pub no_effect: Option<&'static str>,
    /// For the schema.
    pub description: Option<&'static str>,
    /// For the schema. The parser takes its defaults from the types that it fills in.
    pub default: Option<Json>,
}

#[derive(Debug, PartialEq)]
pub enum KeyKind {
    /// A flag, number or vector, which is parsed, set and varied with no code of its own. The
    /// slot's index is 0 until the key is resolved. Only the variant of `value_type` matters.
    Value { slot: Slot, value_type: Value },
    /// A key that has its own code in `parse/`.
    Custom { schema: Json },
    /// `[key]`, or an inline table.
    Table(&'static TableDef),
    /// `[[key]]`.
    Tables { table: &'static TableDef, max: Option<usize> },
}

impl KeyDef {
    pub fn new(path: &'static str, kind: KeyKind) -> KeyDef {
        KeyDef {
            path,
            kind,
            required: false,
            non_negative: false,
            overridable: false,
            no_effect: None,
            description: None,
            default: None,
        }
    }

    pub fn required(self) -> KeyDef {
        KeyDef { required: true, ..self }
    }

    pub fn non_negative(self) -> KeyDef {
        KeyDef { non_negative: true, ..self }
    }

    pub fn overridable(self) -> KeyDef {
        KeyDef { overridable: true, ..self }
    }

    pub fn no_effect(self, reason: &'static str) -> KeyDef {
        KeyDef { no_effect: Some(reason), ..self }
    }

    pub fn description(self, description: &'static str) -> KeyDef {
        KeyDef { description: Some(description), ..self }
    }

    pub fn default(self, default: impl Into<Json>) -> KeyDef {
        KeyDef { default: Some(default.into()), ..self }
    }

    /// The key's name in its own table: the last segment of its path.
    pub fn name(&self) -> &'static str {
        self.path.rsplit_once('.').map_or(self.path, |(_, name)| name)
    }

    /// The type of a value key.
    pub fn value_type(&self) -> Option<Value> {
        match self.kind {
            KeyKind::Value { value_type, .. } => Some(value_type),
            _ => None,
        }
    }

    /// The index of the vector component that `axis` names.
    pub fn component(&self, axis: &str) -> std::result::Result<usize, String> {
        let path = self.path;
        match (self.value_type(), axis) {
            (Some(Value::Vector(_) | Value::Pair(_)), "x") => Ok(0),
            // A pair holds x and z, but the game's Vector2 calls its second component y.
            (Some(Value::Vector(_)), "y") | (Some(Value::Pair(_)), "y" | "z") => Ok(1),
            (Some(Value::Vector(_)), "z") => Ok(2),
            (Some(Value::Vector(_) | Value::Pair(_)), _) => {
                Err(format!("`{path}` has no part `{}`, only .x, .y and .z", excerpt(axis)))
            }
            _ => Err(format!("`{path}` is not a vector, and has no parts")),
        }
    }
}

#[derive(Debug, PartialEq)]
pub struct TableDef {
    /// In the order of the schema, and of the list in an "unknown key" error.
    pub keys: Vec<KeyDef>,
    /// Its vectors must be written whole: the file may not have `min.x = 1`.
    pub whole_vectors: bool,
    /// Sets of keys, of which it must have exactly one, whole.
    pub alternatives: &'static [&'static [&'static str]],
}

impl TableDef {
    pub fn new(keys: impl IntoIterator<Item = KeyDef>) -> TableDef {
        TableDef { keys: keys.into_iter().collect(), whole_vectors: false, alternatives: &[] }
    }

    /// Its own keys, and then those of its subtables.
    pub fn all_keys(&self) -> impl Iterator<Item = &KeyDef> {
        let nested = self.keys.iter().flat_map(|def| match def.kind {
            KeyKind::Table(table) => table.keys.as_slice(),
            _ => &[],
        });
        self.keys.iter().chain(nested)
    }

    pub fn deny_unknown_keys(&self, table: Node) -> Result<()> {
        let names: Vec<&str> = self.keys.iter().map(KeyDef::name).collect();
        table.deny_unknown_keys(&names)
    }

    /// Checks that the table has every required key, and exactly one of the alternatives.
    pub fn require_keys(&self, table: Node) -> Result<()> {
        let first_given = |names: &[&str]| names.iter().find_map(|name| table.get(name));
        let mut given = self.alternatives.iter().filter(|names| first_given(names).is_some());
        let chosen = given.next().or(self.alternatives.first());
        if let Some(extra) = given.next().and_then(|names| first_given(names)) {
            let list =
                |names: &&[&str]| join_with_and(names.iter().map(|name| format!("`{name}`")));
            let choices = self.alternatives.iter().map(list).join(", or ");
            return Err(extra.diagnostic(format!("give either {choices}")));
        }
        let mut required = self.required_names();
        required.extend(chosen.copied().unwrap_or_default());
        required.into_iter().try_for_each(|name| table.require(name).map(drop))
    }

    pub fn required_names(&self) -> Vec<&str> {
        self.keys.iter().filter(|def| def.required).map(KeyDef::name).collect()
    }
}
