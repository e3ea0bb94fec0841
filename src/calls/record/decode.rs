//! From a parsed object to a record. Any spelling of a value is welcome; an unknown key is not.

use super::data::Record;
use super::format::check_format;
use super::node::Node;
use super::recognise::{EFFECT_KEYS, RECORD_KEYS};
use super::serialisers::{is_absent, is_blank, is_zero_by_axis, leaves_fields_null};
use super::syntax::{Flaw, Shape};
use super::value::{self, Precision};
use crate::{Case, Field, Followjump, Part, field};
use followspec_common::text::{choose, excerpt};
use followspec_spec::fields::Identical;
use followspec_spec::{Call, Effects, Entity, Erratum, Fault, Reading, Rule, Rules, Vec3};

/// An answer may echo the question, and may say that there was no error.
#[rustfmt::skip]
const ANSWER_KEYS: [&str; 11] = [
    "call", "name", "reading", "format", "meta", "world", "before", "error", "after", "effects", "rules",
];

pub fn record(root: Node) -> Result<Record, Flaw> {
    // Before anything else: a newer format may have keys that this release does not know.
    if let Some(format) = root.get("format") {
        let version = value::integer(format).map_err(|flaw| flaw.within("format"))?;
        check_format(version.into()).map_err(|cause| format.flaw(cause))?;
    }
    let [call, name, reading, _format, meta, world, before, after, effects, rules] =
        root.values_of(RECORD_KEYS, "a record")?;

    let Some(call) = call else { return Err(root.flaw("the record has no `call`")) };
    let call = choice(call, "call", Call::ALL, Call::id)?;
    let reading = match reading {
        Some(reading) if !is_blank(reading) => errata(reading)?,
        _ => Reading::DOCUMENTED,
    };
    let mut decoder = Decoder::new(Case::new(call, reading));
    if let Some(world) = world {
        decoder.part(world, Part::World, "world")?;
    }
    if let Some(before) = before {
        decoder.part(before, Part::Entity, "before")?;
    }
    let followjump = std::mem::replace(&mut decoder.followjump, Followjump::LeftOut);
    let record = Record {
        case: decoder.case,
        name: name.filter(|&name| !is_blank(name)).map(|name| name.text().into_owned()),
        meta: meta.map(|meta| String::from_utf8_lossy(meta.source()).into_owned()),
        after: after.map(|after| decoder.after(after)).transpose()?,
        effects: effects.map(|effects| decoder.effects(effects)).transpose()?,
        rules: None,
        gives_no_field: !decoder.has_read_a_field,
        followjump,
        followjump_after: decoder.followjump,
        is_coarse: decoder.precision == Precision::Coarse,
        probe_may_be_zero: decoder.probe_may_be_zero,
    };
    with_rules(record, rules)
}

/// A port's answer to the case.
pub fn answer(root: Node, case: &Case) -> Result<Record, Flaw> {
    if let Some(error) = root.get("error")
        && !is_blank(error)
    {
        return Err(error.flaw(format!("it reports an error: {}", excerpt(&error.text()))));
    }
    let [.., after, effects, rules] = root.values_of(ANSWER_KEYS, "an answer")?;
    let Some(after) = after else { return Err(root.flaw("the answer has no `after`")) };
    let mut decoder = Decoder::new(*case);
    let after = decoder.after(after)?;
    let effects = effects.map(|effects| decoder.effects(effects)).transpose()?;
    let is_coarse = decoder.precision == Precision::Coarse;
    let record = Record {
        is_coarse,
        probe_may_be_zero: decoder.probe_may_be_zero,
        ..Record::new(*case, after, effects)
    };
    with_rules(record, rules)
}

/// Writes the fields that it reads into a case.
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
            followjump: Followjump::LeftOut,
            precision: Precision::Unknown,
            probe_may_be_zero: false,
            has_read_a_field: false,
        }
    }

    /// The case's entity, with the changes that the node lists.
    fn after(&mut self, node: Node) -> Result<Entity, Flaw> {
        self.part(node, Part::Entity, "after")?;
        Ok(self.case.before)
    }

    fn part(&mut self, node: Node, part: Part, name: &str) -> Result<(), Flaw> {
        if !node.can_be(Shape::Object) {
            return Err(node.expected("an object").within(name));
        }
        part.set_present(&mut self.case, true);
        let inner_parts: &[Part] = if part == Part::World { &Part::NESTED } else { &[] };
        // No part has more fields than an entity.
        let mut has_field = [false; Entity::FIELDS.len()];
        let mut has_inner_part = [false; Part::NESTED.len()];
        for (key, value) in node.members() {
            let was_given = if let Some(field) = part.field(key.raw()) {
                if !(value.is_null() && leaves_fields_null(node, part)) {
                    self.field(value, field, name)?;
                }
                &mut has_field[field.index]
            } else if let Some(index) = inner_parts.iter().position(|inner| key.is_key(inner.key()))
            {
                let inner = inner_parts[index];
                if !value.is_null() && !is_absent(value, inner) {
                    self.part(value, inner, inner.key())?;
                }
                &mut has_inner_part[index]
            } else {
                return Err(unknown_key(key, part, inner_parts, name));
            };
            if *was_given {
                return Err(key.repeated());
            }
            *was_given = true;
        }
        Ok(())
    }

    fn field(&mut self, node: Node, field: Field, part_name: &str) -> Result<(), Flaw> {
        let example = field.get(&self.case).expect("the part is present");
        let value = value::value(node, example, &mut self.precision)
            .map_err(|flaw| flaw.within(&format!("{part_name}.{}", field.key())))?;
        field.set(&mut self.case, value);
        self.has_read_a_field = true;
        if field == field!(followjump) {
            self.followjump = Followjump::Given;
        }
        Ok(())
    }

    fn effects(&mut self, node: Node) -> Result<Effects, Flaw> {
        let [jumped, probe, fault] = node.values_of(EFFECT_KEYS, "`effects`")?;
        let mut effects = Effects::default();
        if let Some(jumped) = jumped {
            effects.jumped = value::flag(jumped).map_err(|flaw| flaw.within("effects.jumped"))?;
        }
        if probe.is_some_and(is_zero_by_axis) {
            self.probe_may_be_zero = true;
        } else if let Some(probe) = probe {
            let origin = value::vector(probe, &mut self.precision)
                .map_err(|flaw| flaw.within("effects.probe"))?;
            effects.probe = Some(Vec3::from(origin));
        }
        if let Some(fault) = fault
            && !is_blank(fault)
            && !fault.is("none")
        {
            effects.fault = Some(choice(fault, "fault", Fault::ALL, Fault::id)?);
        }
        Ok(effects)
    }
}

fn errata(node: Node) -> Result<Reading, Flaw> {
    if let Some(items) = list(node) {
        items.map(|item| choice(item, "erratum", Erratum::ALL, Erratum::id)).collect()
    } else if node.is("documented") {
        Ok(Reading::DOCUMENTED)
    } else if node.is("observed") {
        Ok(Reading::OBSERVED)
    } else {
        Err(node.expected("a list of errata").within("reading"))
    }
}

/// An empty list is what a serialiser writes of one that nobody filled. So it counts only for a
/// `fixed_update` that had nothing to do, the one call in which no rule fires.
fn with_rules(record: Record, node: Option<Node>) -> Result<Record, Flaw> {
    let Some(node) = node else { return Ok(record) };
    let items = list(node).ok_or_else(|| node.expected("a list of rules").within("rules"))?;
    let rules: Rules =
        items.map(|item| choice(item, "rule", Rule::ALL, Rule::id)).collect::<Result<_, _>>()?;
    let Case { call, world, before, .. } = &record.case;
    let is_idle =
        *call == Call::FixedUpdate && !world.pause && record.answer().after.identical(before);
    Ok(Record { rules: (rules != Rules::default() || is_idle).then_some(rules), ..record })
}

/// The items, if the node is a list. Json.NET wraps one in an object when it notes types.
fn list<'a>(node: Node<'a>) -> Option<impl Iterator<Item = Node<'a>>> {
    let wrapped = if node.shape() == Shape::Object { node.get("$values") } else { None };
    let list = wrapped.unwrap_or(node);
    list.can_be(Shape::Array).then(|| list.children())
}

/// The one whose id the node gives.
fn choice<T: Copy>(
    node: Node,
    kind: &str,
    all: &[T],
    id: fn(T) -> &'static str,
) -> Result<T, Flaw> {
    value::ensure_named(node).map_err(|flaw| flaw.within(kind))?;
    choose(kind, &node.text(), all, id).map_err(|cause| node.flaw(cause))
}

fn unknown_key(key: Node, part: Part, inner_parts: &[Part], name: &str) -> Flaw {
    let known = part.fields().map(Field::key).chain(inner_parts.iter().map(|inner| inner.key()));
    let mut cause = format!("in `{name}`: {}", key.unknown_among(known));
    let homes: Vec<Part> = Part::all().filter(|home| home.field(key.raw()).is_some()).collect();
    if let [only_home] = homes[..] {
        cause += &format!(" (or it belongs in `{}`)", only_home.key());
    }
    key.flaw(cause)
}
