//! Serializes calls and their outcomes as records. Every number round-trips bit for bit.

use serde::Serialize;

use crate::{Case, Field, Outcome, Part};
use followspec_common::json::{FieldValue, OrderedMap, errata_ids, to_json_line};
use followspec_spec::fields::{Identical, Value};
use followspec_spec::{Entity, Fault, Rule};

/// Formats records. By default it omits every field that has its default value.
#[derive(Clone, Copy, Default)]
pub struct Writer<'a> {
    /// Writes defaults too.
    pub include_defaults: bool,
    /// Lists the rules that fired.
    pub include_rules: bool,
    pub name: Option<&'a str>,
    pub parameters: &'a [(String, Value)],
    pub meta: Option<&'a serde_json::Value>,
}

/// The serializable form of a record, which can also be embedded in other JSON.
#[derive(Serialize)]
pub struct RecordJson<'a> {
    call: &'static str,
    #[serde(skip_serializing_if = "Option::is_none")]
    name: Option<&'a str>,
    reading: Vec<&'static str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    meta: Option<&'a serde_json::Value>,
    #[serde(skip_serializing_if = "Option::is_none")]
    parameters: Option<OrderedMap<&'a String, FieldValue>>,
    world: WorldJson,
    before: FieldsJson,
    #[serde(flatten)]
    answer: Option<AnswerJson>,
}

type FieldsJson = OrderedMap<&'static str, FieldValue>;

#[derive(Serialize)]
struct WorldJson {
    #[serde(flatten)]
    fields: FieldsJson,
    #[serde(flatten)]
    parts: OrderedMap<&'static str, Option<FieldsJson>>,
}

#[derive(Serialize)]
struct AnswerJson {
    after: FieldsJson,
    effects: EffectsJson,
    #[serde(skip_serializing_if = "Option::is_none")]
    rules: Option<Vec<&'static str>>,
}

#[derive(Serialize)]
struct EffectsJson {
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    jumped: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    probe: Option<FieldValue>,
    #[serde(skip_serializing_if = "Option::is_none")]
    fault: Option<&'static str>,
}

impl<'a> Writer<'a> {
    /// A record without `after`: a question for a port.
    pub fn format_question(&self, case: &Case) -> String {
        to_json_line(&self.to_json(case, None))
    }

    pub fn format_record(&self, case: &Case, outcome: &Outcome) -> String {
        to_json_line(&self.to_json(case, Some(outcome)))
    }

    /// A port's answer: a record without its question.
    pub fn format_answer(&self, before: &Entity, outcome: &Outcome) -> String {
        to_json_line(&self.answer_json(before, outcome))
    }

    pub fn to_json(&self, case: &Case, outcome: Option<&Outcome>) -> RecordJson<'a> {
        RecordJson {
            call: case.call.id(),
            name: self.name,
            reading: errata_ids(case.reading),
            meta: self.meta,
            parameters: (!self.parameters.is_empty()).then(|| {
                self.parameters.iter().map(|(name, value)| (name, FieldValue(*value))).collect()
            }),
            world: self.world_json(case),
            before: self.fields_json(case, Part::Entity),
            answer: outcome.map(|outcome| self.answer_json(&case.before, outcome)),
        }
    }

    fn world_json(&self, case: &Case) -> WorldJson {
        let mut parts = Vec::new();
        for part in Part::NESTED {
            if part.is_present_in(case) {
                let fields = self.fields_json(case, part);
                // An empty `player` still says that there is one.
                if part.is_optional() || !fields.0.is_empty() {
                    parts.push((part.key(), Some(fields)));
                }
            } else if self.include_defaults {
                parts.push((part.key(), None));
            }
        }
        WorldJson { fields: self.fields_json(case, Part::World), parts: OrderedMap(parts) }
    }

    fn fields_json(&self, case: &Case, part: Part) -> FieldsJson {
        let entry = |field: Field| {
            let value =
                if self.include_defaults { field.get(case) } else { field.non_default_value(case) };
            Some((field.key(), FieldValue(value?)))
        };
        part.fields().filter_map(entry).collect()
    }

    fn answer_json(&self, before: &Entity, outcome: &Outcome) -> AnswerJson {
        let mut changed = Vec::new();
        for field in Entity::FIELDS {
            let value = (field.get)(&outcome.after);
            if !value.identical(&(field.get)(before)) {
                changed.push((field.name, FieldValue(value)));
            }
        }
        let effects = EffectsJson {
            jumped: outcome.effects.jumped,
            probe: outcome.effects.probe.map(|origin| FieldValue(origin.into())),
            fault: outcome.effects.fault.map(Fault::id),
        };
        let rules = self.include_rules.then(|| outcome.rules.iter().map(Rule::id).collect());
        AnswerJson { after: OrderedMap(changed), effects, rules }
    }
}
