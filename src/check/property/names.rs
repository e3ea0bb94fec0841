//! The names in an expression about one call.

use std::sync::LazyLock;

use super::aspect::CallVariable;
use crate::expr::{Binding, ExprError, Expression, NameResolver};
use followspec_calls::{Field, Part, components};
use followspec_common::text::describe_unknown;
use followspec_spec::fields::Value;
use followspec_spec::{Call, Rule, Tag};

pub type CallExpression = Expression<CallVariable>;

pub fn parse_expression(text: &str) -> Result<CallExpression, ExprError> {
    Expression::parse(text, &CallVocabulary)
}

pub struct CallVocabulary;

/// Every name with its meaning. They are spelt as the keys of a record are nested.
static NAMES: LazyLock<Vec<(String, Binding<CallVariable>)>> = LazyLock::new(|| {
    let calls = Call::ALL.iter().map(|call| call.id()).collect();
    let mut names = vec![("call".to_owned(), Binding::Enum(CallVariable::Call, calls))];
    for part in Part::all() {
        let is_nested = Part::NESTED.contains(&part);
        let path = if is_nested { format!("world.{}", part.key()) } else { part.key().to_owned() };
        for field in part.fields() {
            let input = meaning(field, |axis| CallVariable::Input { field, axis });
            names.push((format!("{path}.{}", field.key()), input));
        }
        if part.is_optional() {
            names.push((path, Binding::Flag(CallVariable::Present(part))));
        }
    }
    for field in Part::Entity.fields() {
        let after = meaning(field, |axis| CallVariable::After { field, axis });
        names.push((format!("after.{}", field.key()), after));
    }
    names.push(("effects.jumped".to_owned(), Binding::Flag(CallVariable::Jumped)));
    names.push(("effects.probe".to_owned(), Binding::Flag(CallVariable::Probed)));
    names.push(("effects.fault".to_owned(), Binding::Flag(CallVariable::Faulted)));
    names
});

fn meaning(field: Field, aspect: impl Fn(usize) -> CallVariable) -> Binding<CallVariable> {
    match field.example_value() {
        Value::Flag(_) => Binding::Flag(aspect(0)),
        Value::Integer(_) => Binding::Integer(aspect(0)),
        Value::Number(_) => Binding::Number(aspect(0)),
        Value::Tag(_) => Binding::Enum(aspect(0), Tag::ALL.iter().map(|tag| tag.id()).collect()),
        vector => Binding::Vector((0..components(&vector).len()).map(aspect).collect()),
    }
}

impl NameResolver for CallVocabulary {
    type Variable = CallVariable;

    fn resolve(&self, name: &str) -> Result<Binding<CallVariable>, String> {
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
            Some(longer) => describe_unknown("name", name, [longer]),
            None => describe_unknown("name", name, known()),
        })
    }

    fn resolve_fired(&self, owner: &str, rule: Rule) -> Result<Binding<CallVariable>, String> {
        if owner.is_empty() {
            Ok(Binding::Flag(CallVariable::Fired(rule)))
        } else {
            Err(format!("of one call, write `fired({rule})` with nothing in front"))
        }
    }

    fn previous(&self, _aspect: CallVariable) -> Result<CallVariable, String> {
        Err("one call has no previous frame; compare `after` with `before`".to_owned())
    }
}
