//! Decodes a parsed object into a [`Record`]. Values may have many spellings, but an unknown or
//! duplicate key is an error.
//!
//! Unity's JsonUtility cannot write null, so it writes an empty string or an object of zeros. Such
//! a placeholder is decoded as absent only where it cannot be a real value.

use super::classify::{EFFECT_KEYS, RECORD_KEYS};
use super::decode_value::{
    Precision, decode_flag, decode_integer, decode_value, decode_vector, reject_enum_ordinal,
};
use super::lenient_json::{JsonError, Node, NodeKind, Result};
use super::{Record, check_format_version};
use crate::{Case, Field, Followjump, Part, field};
use followspec_common::text::{excerpt, parse_id};
use followspec_spec::fields::{Identical, Value};
use followspec_spec::{Call, Effects, Entity, Erratum, Fault, Reading, Rule, Rules, Vec3};

/// An answer may echo the question, and may say that there was no error.
#[rustfmt::skip]
const ANSWER_KEYS: [&str; 12] = [
    "call", "name", "reading", "format", "meta", "parameters", "world", "before", "error",
    "after", "effects", "rules",
];

pub fn decode_record(root: Node) -> Result<Record> {
    // Checked first, because a newer format may have keys that this release does not know.
    if let Some(format) = root.get("format") {
        let version = decode_integer(format).map_err(|error| error.in_path("format"))?;
        check_format_version(version.into()).map_err(|message| format.error(message))?;
    }
    let [call, name, reading, _format, meta, _parameters, world, before, after, effects, rules] =
        root.destructure(RECORD_KEYS, "a record")?;

    let Some(call) = call else { return Err(root.error("the record has no `call`")) };
    let call = decode_id(call, "call", Call::ALL, Call::id)?;
    let reading = match reading {
        Some(reading) if !is_blank(reading) => decode_reading(reading)?,
        _ => Reading::DOCUMENTED,
    };
    let mut decoder = Decoder::new(Case::new(call, reading));
    if let Some(world) = world {
        decoder.decode_part(world, Part::World, "world")?;
    }
    if let Some(before) = before {
        decoder.decode_part(before, Part::Entity, "before")?;
    }
    let followjump = decoder.followjump;
    let record = Record {
        case: decoder.case,
        name: name.filter(|&name| !is_blank(name)).map(|name| name.text().into_owned()),
        meta: meta.map(|meta| String::from_utf8_lossy(meta.source()).into_owned()),
        after: after.map(|after| decoder.decode_after(after)).transpose()?,
        effects: effects.map(|effects| decoder.decode_effects(effects)).transpose()?,
        rules: None,
        has_no_fields: !decoder.has_read_a_field,
        followjump,
        followjump_after: decoder.followjump,
        has_low_precision: decoder.precision == Precision::Low,
        probe_may_be_zero: decoder.probe_may_be_zero,
    };
    with_rules(record, rules)
}

/// Decodes a port's answer to the case.
pub fn decode_answer(root: Node, case: &Case) -> Result<Record> {
    if let Some(error) = root.get("error")
        && !is_blank(error)
    {
        return Err(error.error(format!("it reports an error: {}", excerpt(&error.text()))));
    }
    let [.., after, effects, rules] = root.destructure(ANSWER_KEYS, "an answer")?;
    let Some(after) = after else { return Err(root.error("the answer has no `after`")) };
    let mut decoder = Decoder::new(*case);
    let after = decoder.decode_after(after)?;
    let effects = effects.map(|effects| decoder.decode_effects(effects)).transpose()?;
    let record = Record {
        has_low_precision: decoder.precision == Precision::Low,
        probe_may_be_zero: decoder.probe_may_be_zero,
        ..Record::new(*case, after, effects)
    };
    with_rules(record, rules)
}

/// Decodes fields into a case, and tracks how they were written.
struct Decoder {
    case: Case,
    followjump: Followjump,
    precision: Precision,
    probe_may_be_zero: bool,
    has_read_a_field: bool,
}

impl Decoder {
    fn new(case: Case) -> Decoder {
        Decoder {
            case,
            followjump: Followjump::Omitted,
            precision: Precision::Unknown,
            probe_may_be_zero: false,
            has_read_a_field: false,
        }
    }

    /// The case's entity, with the changes that the node lists.
    fn decode_after(&mut self, node: Node) -> Result<Entity> {
        self.decode_part(node, Part::Entity, "after")?;
        Ok(self.case.before)
    }

    fn decode_part(&mut self, node: Node, part: Part, name: &str) -> Result<()> {
        if !node.is_container(NodeKind::Object) {
            return Err(node.expected("an object").in_path(name));
        }
        part.set_present(&mut self.case, true);
        let nested_parts: &[Part] = if part == Part::World { &Part::NESTED } else { &[] };
        // No part has more fields than an entity.
        let mut has_field = [false; Entity::FIELDS.len()];
        let mut has_nested_part = [false; Part::NESTED.len()];
        for (key, value) in node.members() {
            let was_given = if let Some(field) = part.find_field(key.raw()) {
                if !(value.is_null() && nulls_mean_unset(node, part)) {
                    self.decode_field(value, field, name)?;
                }
                &mut has_field[field.index]
            } else if let Some(index) =
                nested_parts.iter().position(|nested| key.is_key(nested.key()))
            {
                let nested = nested_parts[index];
                if !value.is_null() && !is_null_placeholder(value, nested) {
                    self.decode_part(value, nested, nested.key())?;
                }
                &mut has_nested_part[index]
            } else {
                return Err(unknown_key_error(key, part, nested_parts, name));
            };
            if *was_given {
                return Err(key.duplicate_key_error());
            }
            *was_given = true;
        }
        Ok(())
    }

    fn decode_field(&mut self, node: Node, field: Field, part_name: &str) -> Result<()> {
        let example = field.get(&self.case).expect("the part is present");
        let value = decode_value(node, example, &mut self.precision)
            .map_err(|error| error.in_path(&format!("{part_name}.{}", field.key())))?;
        field.set(&mut self.case, value);
        self.has_read_a_field = true;
        if field == field!(followjump) {
            self.followjump = Followjump::Explicit;
        }
        Ok(())
    }

    fn decode_effects(&mut self, node: Node) -> Result<Effects> {
        let [jumped, probe, fault] = node.destructure(EFFECT_KEYS, "`effects`")?;
        let mut effects = Effects::default();
        if let Some(jumped) = jumped {
            effects.jumped =
                decode_flag(jumped).map_err(|error| error.in_path("effects.jumped"))?;
        }
        if probe.is_some_and(is_zero_vector_object) {
            self.probe_may_be_zero = true;
        } else if let Some(probe) = probe {
            let origin = decode_vector(probe, &mut self.precision)
                .map_err(|error| error.in_path("effects.probe"))?;
            effects.probe = Some(Vec3::from(origin));
        }
        if let Some(fault) = fault
            && !is_blank(fault)
            && !fault.is_word("none")
        {
            effects.fault = Some(decode_id(fault, "fault", Fault::ALL, Fault::id)?);
        }
        Ok(effects)
    }
}

fn decode_reading(node: Node) -> Result<Reading> {
    if let Some(items) = list_items(node) {
        items.map(|item| decode_id(item, "erratum", Erratum::ALL, Erratum::id)).collect()
    } else if node.is_word("documented") {
        Ok(Reading::DOCUMENTED)
    } else if node.is_word("observed") {
        Ok(Reading::OBSERVED)
    } else {
        Err(node.expected("a list of errata").in_path("reading"))
    }
}

/// Adds the list of fired rules to the record.
///
/// A serialiser writes an empty list for one that was never filled, so that counts as omitted. The
/// exception is a `fixed_update` with nothing to do, the only call in which no rule fires.
fn with_rules(record: Record, node: Option<Node>) -> Result<Record> {
    let Some(node) = node else { return Ok(record) };
    let items =
        list_items(node).ok_or_else(|| node.expected("a list of rules").in_path("rules"))?;
    let rules: Rules =
        items.map(|item| decode_id(item, "rule", Rule::ALL, Rule::id)).collect::<Result<_>>()?;
    let Case { call, world, before, .. } = &record.case;
    let is_idle =
        *call == Call::FixedUpdate && !world.pause && record.answer().after.identical(before);
    Ok(Record { rules: (rules != Rules::default() || is_idle).then_some(rules), ..record })
}

/// The items, if the node is a list. Json.NET wraps one in an object when it writes type metadata.
fn list_items<'a>(node: Node<'a>) -> Option<impl Iterator<Item = Node<'a>>> {
    let wrapped = if node.kind() == NodeKind::Object { node.get("$values") } else { None };
    let list = wrapped.unwrap_or(node);
    list.is_container(NodeKind::Array).then(|| list.children())
}

/// Decodes an id as one of `all`.
fn decode_id<T: Copy>(node: Node, kind: &str, all: &[T], id: fn(T) -> &'static str) -> Result<T> {
    reject_enum_ordinal(node).map_err(|error| error.in_path(kind))?;
    parse_id(kind, &node.text(), all, id).map_err(|message| node.error(message))
}

fn unknown_key_error(key: Node, part: Part, nested_parts: &[Part], name: &str) -> JsonError {
    let known = part.fields().map(Field::key).chain(nested_parts.iter().map(|nested| nested.key()));
    let mut error = key.unknown_key_error(&format!("`{name}`"), known);
    let owners: Vec<Part> =
        Part::all().filter(|owner| owner.find_field(key.raw()).is_some()).collect();
    if let [owner] = owners[..] {
        *error.message.to_mut() += &format!(" (or it belongs in `{}`)", owner.key());
    }
    error
}

/// Whether the value is null or `""`.
fn is_blank(node: Node) -> bool {
    node.is_null() || (node.kind() == NodeKind::Quoted && node.raw().is_empty())
}

/// Whether the object is JsonUtility's placeholder for an absent part. It cannot be a real part,
/// because a sprite's axis is never zero and a tag is never empty.
fn is_null_placeholder(node: Node, part: Part) -> bool {
    let marker: Field = match part {
        Part::Player => field!(player.sprite_right),
        Part::Following => field!(following.tag),
        _ => return false,
    };
    node.kind() == NodeKind::Object
        && node.get(marker.key()).is_some()
        && node
            .members()
            .all(|(key, value)| part.find_field(key.raw()).is_some() && is_zeroed(value))
}

/// Whether the value is what C# gives a field that was never set.
fn is_zeroed(node: Node) -> bool {
    match node.kind() {
        NodeKind::Object => is_zero_vector_object(node),
        NodeKind::Array => false,
        NodeKind::Quoted | NodeKind::Bare => {
            is_blank(node)
                || node.is_word("false")
                || decode_integer(node).is_ok_and(|number| number == 0)
        }
    }
}

/// `{"x":0.0,"y":0.0,"z":0.0}`
fn is_zero_vector_object(node: Node) -> bool {
    node.kind() == NodeKind::Object
        && decode_vector(node, &mut Precision::Unknown).is_ok_and(|vector| vector == [0.0; 3])
}

/// Whether the object's nulls are fields that were not set, as Json.NET writes them. Other
/// serialisers write null for NaN, so the evidence is a null in a field that is not a number.
fn nulls_mean_unset(object: Node, part: Part) -> bool {
    object.members().any(|(key, value)| {
        let kind = part.find_field(key.raw()).map(Field::example_value);
        value.is_null() && matches!(kind, Some(Value::Flag(_) | Value::Pair(_) | Value::Vector(_)))
    })
}
