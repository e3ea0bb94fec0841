//! From a parsed object to a record. Any spelling of a value is welcome; an unknown key is not.

use super::check_format;
use super::syntax::{Flaw, Kind, Node};
use super::value::{Values, expected};
use crate::call::{Case, Field, Outcome, Part};
use crate::spec::{Call, Effects, Entity, Erratum, Fault, Reading, Vec3};
use crate::text::{excerpt, unknown};

/// A call, and perhaps somebody's answer to it.
#[derive(Clone, Debug)]
pub struct Record {
    /// The call, under the record's own reading, or else the documented one.
    pub case: Case,
    pub name: Option<String>,
    pub after: Option<Entity>,
    /// `None` if they were not recorded.
    pub effects: Option<Effects>,
    /// `before` leaves `followjump` out, so its value depends on the reading.
    pub omits_followjump: bool,
    after_omits_followjump: bool,
    /// Its vectors have one decimal, as Unity prints them by default.
    pub is_coarse: bool,
}

impl Record {
    pub fn new(case: Case, after: Entity, effects: Option<Effects>) -> Record {
        Record {
            case,
            name: None,
            after: Some(after),
            effects,
            omits_followjump: false,
            after_omits_followjump: false,
            is_coarse: false,
        }
    }

    /// The record's own answer, in the shape of an outcome. A record names no rules.
    pub fn answer(&self) -> Outcome {
        let (after, effects) =
            (self.after.unwrap_or(self.case.before), self.effects.unwrap_or_default());
        Outcome { after, effects, rules: Default::default() }
    }

    /// Puts the record under another reading, which may change the default of `followjump`.
    pub fn set_reading(&mut self, reading: Reading) {
        self.case.reading = reading;
        if self.omits_followjump {
            self.case.before.followjump = Entity::new(reading).followjump;
            if let Some(after) = self.after.as_mut().filter(|_| self.after_omits_followjump) {
                after.followjump = self.case.before.followjump;
            }
        }
    }
}

const KEYS: [&str; 9] =
    ["call", "name", "reading", "format", "meta", "world", "before", "after", "effects"];

pub fn record(root: Node) -> Result<Record, Flaw> {
    // Before anything else: a newer format may have keys that this release does not know.
    if let Some((_, format)) = root.members().find(|(key, _)| is(*key, "format")) {
        let version = Values::integer(format).map_err(|flaw| within("format", flaw))?;
        check_format(version.into()).map_err(|cause| format.flaw(cause))?;
    }
    let [call, name, reading, _, _, world, before, after, effects] =
        members(root, "a record", KEYS)?;

    let call = call.ok_or_else(|| root.flaw("the record has no `call`"))?;
    let call = choice(call, "call", Call::ALL, Call::id)?;
    let reading = reading.map(self::reading).transpose()?.unwrap_or_default();
    let mut decoder = Decoder { case: Case::new(call, reading), values: Values::default() };
    if let Some(world) = world {
        decoder.part(world, Part::World, "world")?;
    }
    if let Some(before) = before {
        decoder.part(before, Part::Entity, "before")?;
    }
    let case = decoder.case;
    let omits = |node: Node| !node.members().any(|(key, _)| is(key, "followjump"));
    Ok(Record {
        case,
        name: name.map(|name| name.text().into_owned()),
        after: after.map(|after| decoder.after(after)).transpose()?,
        effects: effects.map(|effects| decoder.effects(effects)).transpose()?,
        omits_followjump: before.is_none_or(omits),
        after_omits_followjump: after.is_none_or(omits),
        is_coarse: decoder.values.are_coarse(),
    })
}

/// A port's answer to the case. It may echo the question.
pub fn answer(root: Node, case: &Case) -> Result<Record, Flaw> {
    if let Some((_, error)) = root.members().find(|(key, _)| is(*key, "error")) {
        return Err(error.flaw(format!("it reports an error: {}", excerpt(&error.text()))));
    }
    let [.., after, effects] = members(root, "an answer", KEYS)?;
    let mut decoder = Decoder { case: *case, values: Values::default() };
    let after = decoder.after(after.ok_or_else(|| root.flaw("the answer has no `after`"))?)?;
    let effects = effects.map(|effects| decoder.effects(effects)).transpose()?;
    Ok(Record { is_coarse: decoder.values.are_coarse(), ..Record::new(*case, after, effects) })
}

struct Decoder {
    case: Case,
    values: Values,
}

impl Decoder {
    fn after(&mut self, node: Node) -> Result<Entity, Flaw> {
        self.part(node, Part::Entity, "after")?;
        Ok(self.case.before)
    }

    fn part(&mut self, node: Node, part: Part, name: &str) -> Result<(), Flaw> {
        if node.kind() != Kind::Object {
            return Err(within(name, expected("an object", node)));
        }
        part.set_present(&mut self.case, true);
        let nested: &[Part] = if part == Part::World { &Part::NESTED } else { &[] };
        let mut seen = 0_u128;
        for (key, value) in node.members() {
            let slot = if let Some(field) = part.field(key.raw()) {
                let kind = field.get(&self.case).expect("the part is present");
                let value = self.values.read(value, kind);
                let value =
                    value.map_err(|flaw| within(&format!("{name}.{}", field.key()), flaw))?;
                field.set(&mut self.case, value);
                field.index
            } else if let Some(&inner) = nested.iter().find(|inner| is(key, inner.key())) {
                if !value.is_null() {
                    self.part(value, inner, inner.key())?;
                }
                64 + inner as usize
            } else {
                return Err(unknown_key(key, part, nested, name));
            };
            if seen & (1 << slot) != 0 {
                return Err(repeated(key));
            }
            seen |= 1 << slot;
        }
        Ok(())
    }

    fn effects(&mut self, node: Node) -> Result<Effects, Flaw> {
        let [jumped, probe, fault] = members(node, "`effects`", ["jumped", "probe", "fault"])?;
        let mut effects = Effects::default();
        if let Some(jumped) = jumped {
            effects.jumped = Values::flag(jumped).map_err(|it| within("effects.jumped", it))?;
        }
        if let Some(probe) = probe {
            let origin = self.values.vector(probe).map_err(|it| within("effects.probe", it))?;
            effects.probe = Some(Vec3::from(origin));
        }
        effects.fault = fault.map(|it| choice(it, "fault", Fault::ALL, Fault::id)).transpose()?;
        Ok(effects)
    }
}

fn reading(node: Node) -> Result<Reading, Flaw> {
    match node.kind() {
        Kind::Array => {
            node.children().map(|it| choice(it, "erratum", Erratum::ALL, Erratum::id)).collect()
        }
        _ if is(node, "documented") => Ok(Reading::DOCUMENTED),
        _ if is(node, "observed") => Ok(Reading::OBSERVED),
        _ => Err(within("reading", expected("a list of errata", node))),
    }
}

fn is(node: Node, word: &str) -> bool {
    node.raw().trim_ascii().eq_ignore_ascii_case(word.as_bytes())
}

/// The values of an object's keys, in the given order. A null is as good as left out.
pub(super) fn members<'a, const N: usize>(
    node: Node<'a>,
    name: &str,
    keys: [&str; N],
) -> Result<[Option<Node<'a>>; N], Flaw> {
    if node.kind() != Kind::Object {
        return Err(node.flaw(format!("{name} must be an object")));
    }
    let mut values = [None; N];
    for (key, value) in node.members() {
        let Some(index) = keys.iter().position(|known| is(key, known)) else {
            return Err(key.flaw(format!("in {name}: {}", unknown("key", &key.text(), keys))));
        };
        if values[index].replace(value).is_some() {
            return Err(repeated(key));
        }
    }
    Ok(values.map(|value| value.filter(|it| !it.is_null())))
}

/// The one with this id. C# spells `fixed_update` as `FixedUpdate`.
fn choice<T: Copy>(
    node: Node,
    kind: &str,
    all: &[T],
    id: fn(T) -> &'static str,
) -> Result<T, Flaw> {
    let letters = |text: &'_ [u8]| -> Vec<u8> {
        text.iter().filter(|&&byte| byte != b'_').map(u8::to_ascii_lowercase).collect()
    };
    let exact = all.iter().find(|&&it| is(node, id(it)));
    let loose = || all.iter().find(|&&it| letters(id(it).as_bytes()) == letters(node.raw()));
    let ids = all.iter().map(|&it| id(it));
    exact.or_else(loose).copied().ok_or_else(|| node.flaw(unknown(kind, &node.text(), ids)))
}

fn unknown_key(key: Node, part: Part, nested: &[Part], name: &str) -> Flaw {
    let known = part.fields().map(Field::key).chain(nested.iter().map(|it| it.key()));
    let mut cause = format!("in `{name}`: {}", unknown("key", &key.text(), known));
    let mut homes = Part::all().filter(|it| it.field(key.raw()).is_some());
    if let (Some(home), None) = (homes.next(), homes.next()) {
        cause += &format!(" (or it belongs in `{}`)", home.key());
    }
    key.flaw(cause)
}

fn repeated(key: Node) -> Flaw {
    key.flaw(format!("the key `{}` is given twice", excerpt(&key.text())))
}

fn within(path: &str, flaw: Flaw) -> Flaw {
    Flaw { cause: format!("`{path}`: {}", flaw.cause).into(), ..flaw }
}
