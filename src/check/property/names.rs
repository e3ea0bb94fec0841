//! The names in an expression about one call.

use std::sync::LazyLock;

use super::aspect::Aspect;
use crate::expr::{Expression, Meaning, Mistake, Vocabulary};
use followspec_calls::{Field, Part, components};
use followspec_common::text::unknown;
use followspec_spec::fields::Value;
use followspec_spec::{Call, Rule, Tag};

pub type CallExpression = Expression<Aspect>;

pub fn parse_expression(text: &str) -> Result<CallExpression, Mistake> {
    Expression::parse(text, &CallVocabulary)
}

pub struct CallVocabulary;

/// Every name with its meaning. They are spelt as the keys of a record are nested.
static NAMES: LazyLock<Vec<(String, Meaning<Aspect>)>> = LazyLock::new(|| {
    let calls = Call::ALL.iter().map(|call| call.id()).collect();
    let mut names = vec![("call".to_owned(), Meaning::Choice(Aspect::Call, calls))];
    for part in Part::all() {
        let is_nested = Part::NESTED.contains(&part);
        let path = if is_nested { format!("world.{}", part.key()) } else { part.key().to_owned() };
        for field in part.fields() {
            let input = meaning(field, |axis| Aspect::Input { field, axis });
            names.push((format!("{path}.{}", field.key()), input));
        }
        if part.may_be_absent() {
            names.push((path, Meaning::Flag(Aspect::Present(part))));
        }
    }
    for field in Part::Entity.fields() {
        let after = meaning(field, |axis| Aspect::After { field, axis });
        names.push((format!("after.{}", field.key()), after));
    }
    names.push(("effects.jumped".to_owned(), Meaning::Flag(Aspect::Jumped)));
    names.push(("effects.probe".to_owned(), Meaning::Flag(Aspect::Probed)));
    names.push(("effects.fault".to_owned(), Meaning::Flag(Aspect::Faulted)));
    names
});

fn meaning(field: Field, aspect: impl Fn(usize) -> Aspect) -> Meaning<Aspect> {
    match field.kind() {
        Value::Flag(_) => Meaning::Flag(aspect(0)),
        Value::Integer(_) => Meaning::Integer(aspect(0)),
        Value::Number(_) => Meaning::Number(aspect(0)),
        Value::Tag(_) => Meaning::Choice(aspect(0), Tag::ALL.iter().map(|tag| tag.id()).collect()),
        vector => Meaning::Vector((0..components(&vector).len()).map(aspect).collect()),
    }
}

impl Vocabulary for CallVocabulary {
    type Variable = Aspect;

    fn resolve(&self, name: &str) -> Result<Meaning<Aspect>, String> {
        if let Some((_, meaning)) = NAMES.iter().find(|(known, _)| known == name) {
            return Ok(meaning.clone());
        }
        // Some shells on Windows swallow double quotes.
        if Call::from_id(name).is_some() || Tag::from_id(name).is_some() {
            return Err(format!("`{name}` needs quotes, which may be single: '{name}'"));
        }
        if Rule::from_id(name).is_some() {
            return Err(format!("`{name}` is a rule: write `fired({name})`"));
        }
        // `player.flying` is nearer to `world.player.flying` than any count of letters says.
        let known = || NAMES.iter().map(|(known, _)| known.as_str());
        let ending = format!(".{name}");
        Err(match known().find(|known| known.ends_with(&ending)) {
            Some(longer) => unknown("name", name, [longer]),
            None => unknown("name", name, known()),
        })
    }

    fn fired(&self, owner: &str, rule: Rule) -> Result<Meaning<Aspect>, String> {
        if owner.is_empty() {
            Ok(Meaning::Flag(Aspect::Fired(rule)))
        } else {
            Err(format!("of one call, write `fired({rule})` with nothing in front"))
        }
    }

    fn previous(&self, _aspect: Aspect) -> Result<Aspect, String> {
        Err("one call has no previous frame; compare `after` with `before`".to_owned())
    }
}
