//! Records as JSON that reads back bit for bit.

use std::fmt::Write;

use crate::call::{Case, Outcome, Part, components};
use crate::spec::fields::{Identical, Value};
use crate::spec::{Entity, Reading};
use crate::text::Number;

/// How to write a record. The default leaves out every field that has its default.
#[derive(Clone, Copy, Default)]
pub struct Writer<'a> {
    /// Writes defaults too.
    pub full: bool,
    pub name: Option<&'a str>,
    pub meta: Option<&'a serde_json::Value>,
}

impl Writer<'_> {
    /// A record without `after`: a question for a port.
    pub fn question(&self, case: &Case) -> String {
        object(|record| self.input(record, case))
    }

    pub fn record(&self, case: &Case, outcome: &Outcome) -> String {
        object(|record| {
            self.input(record, case);
            answer(record, &case.before, outcome);
        })
    }

    fn input(&self, record: &mut Object, case: &Case) {
        record.json("call", format_args!("\"{}\"", case.call));
        if let Some(name) = self.name {
            record.json("name", serde_json::Value::from(name));
        }
        record.reading(case.reading);
        if let Some(meta) = self.meta {
            record.json("meta", meta);
        }
        record.nested("world", |world| {
            self.fields(world, case, Part::World);
            for part in Part::NESTED {
                let is_unusual = || part.fields().any(|field| field.unusual(case).is_some());
                if !part.is_in(case) {
                    if self.full {
                        world.json(part.key(), "null");
                    }
                } else if self.full || part.may_be_absent() || is_unusual() {
                    world.nested(part.key(), |nested| self.fields(nested, case, part));
                }
            }
        });
        record.nested("before", |before| self.fields(before, case, Part::Entity));
    }

    fn fields(&self, object: &mut Object, case: &Case, part: Part) {
        for field in part.fields() {
            if let Some(value) = if self.full { field.get(case) } else { field.unusual(case) } {
                object.value(field.key(), value);
            }
        }
    }
}

/// A value as a record has it, for other JSON.
pub fn value_json(value: Value) -> serde_json::Value {
    match value {
        Value::Flag(flag) => flag.into(),
        Value::Integer(integer) => integer.into(),
        Value::Tag(tag) => tag.id().into(),
        Value::Number(number) => Number(number).json(),
        Value::Pair(_) | Value::Vector(_) => {
            components(&value).iter().map(|&it| Number(it).json()).collect()
        }
    }
}

/// A port's answer: `after` and `effects`.
pub fn answer_json(before: &Entity, outcome: &Outcome) -> String {
    object(|record| answer(record, before, outcome))
}

fn answer(record: &mut Object, before: &Entity, outcome: &Outcome) {
    record.nested("after", |after| {
        for field in Entity::FIELDS {
            let value = (field.get)(&outcome.after);
            if !value.identical(&(field.get)(before)) {
                after.value(field.name, value);
            }
        }
    });
    record.nested("effects", |effects| {
        if outcome.effects.jumped {
            effects.json("jumped", true);
        }
        if let Some(origin) = outcome.effects.probe {
            effects.value("probe", origin.into());
        }
        if let Some(fault) = outcome.effects.fault {
            effects.json("fault", format_args!("\"{fault}\""));
        }
    });
}

/// A JSON object being written. Its keys are the project's own, and need no escaping.
struct Object(String);

fn object(members: impl FnOnce(&mut Object)) -> String {
    let mut object = Object(String::from("{"));
    members(&mut object);
    object.0 + "}"
}

impl Object {
    fn json(&mut self, key: &str, json: impl std::fmt::Display) {
        let comma = if self.0.ends_with('{') { "" } else { "," };
        let _ = write!(self.0, "{comma}\"{key}\":{json}");
    }

    fn nested(&mut self, key: &str, members: impl FnOnce(&mut Object)) {
        self.json(key, '{');
        members(self);
        self.0.push('}');
    }

    fn reading(&mut self, reading: Reading) {
        self.json("reading", serde_json::Value::from_iter(reading.errata().map(|it| it.id())));
    }

    fn value(&mut self, key: &str, value: Value) {
        match value {
            Value::Flag(flag) => self.json(key, flag),
            Value::Integer(integer) => self.json(key, integer),
            Value::Tag(tag) => self.json(key, format_args!("\"{tag}\"")),
            Value::Number(number) => {
                self.json(key, "");
                self.number(number);
            }
            Value::Pair(_) | Value::Vector(_) => {
                self.json(key, "");
                for (opening, &number) in ['[', ',', ','].into_iter().zip(components(&value)) {
                    self.0.push(opening);
                    self.number(number);
                }
                self.0.push(']');
            }
        }
    }

    fn number(&mut self, number: f32) {
        let _ = write!(self.0, "{}", Number(number).quoted());
    }
}
