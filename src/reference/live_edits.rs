//! The inputs of an example as the controls of a form, and what a reader has typed into them.

use serde::{Deserialize, Serialize};

use super::prose::bare;
use super::subject::Subject;
use crate::call::{Case, Field, Part, Shown, components, with_component};
use crate::spec::Tag;
use crate::spec::fields::Value;
use crate::text::{Number, choose, excerpt};

/// What stands in the control of one input: a text for each component of its value.
#[derive(Deserialize)]
pub struct TypedInput {
    pub name: String,
    pub texts: Vec<String>,
}

#[derive(Serialize)]
pub struct FormInput {
    name: String,
    meaning: String,
    /// The texts that it can have, if they are few.
    choices: Vec<&'static str>,
    /// None, if it belongs to a part of the world that is absent.
    texts: Vec<String>,
}

pub fn form_inputs(case: &Case) -> Vec<FormInput> {
    let mut inputs = Vec::new();
    let mut add = |subject: Subject, kind: Value, value: Option<Value>| {
        let choices = match kind {
            Value::Flag(_) => vec!["false", "true"],
            Value::Tag(_) => Tag::ALL.iter().map(|tag| tag.id()).collect(),
            _ => Vec::new(),
        };
        let texts = value.map(texts).unwrap_or_default();
        let meaning = bare(&subject.summary());
        inputs.push(FormInput { name: subject.id(), meaning, choices, texts });
    };
    for part in Part::all() {
        if part.may_be_absent() {
            let is_there = Value::Flag(part.is_in(case));
            add(Subject::Presence(part), is_there, Some(is_there));
        }
        for field in part.fields() {
            add(Subject::Field(field), field.kind(), field.get(case));
        }
    }
    inputs
}

fn texts(value: Value) -> Vec<String> {
    match components(&value) {
        [] => vec![Shown(value).to_string()],
        numbers => numbers.iter().map(|&number| Number(number).to_string()).collect(),
    }
}

impl TypedInput {
    /// The part whose presence this decides, if it is no field.
    pub fn part(&self) -> Option<Part> {
        Part::all().find(|part| part.may_be_absent() && part.key() == self.name)
    }

    pub fn apply(&self, case: &mut Case) -> Result<(), String> {
        if let Some(part) = self.part() {
            if self.value(Value::Flag(true))? != Value::Flag(part.is_in(case)) {
                *case = part.toggled(case);
            }
            return Ok(());
        }
        let Some(field) = Field::named(&self.name) else {
            return Err(format!("a call has no input `{}`", excerpt(&self.name)));
        };
        field.set(case, self.value(field.kind())?);
        Ok(())
    }

    fn value(&self, kind: Value) -> Result<Value, String> {
        let needed = texts(kind).len();
        if self.texts.len() != needed {
            return Err(format!("it has {} values, and needs {needed}", self.texts.len()));
        }
        let first = self.texts[0].trim();
        Ok(match kind {
            Value::Flag(_) => Value::Flag(parsed(first, "true or false")?),
            Value::Integer(_) => Value::Integer(parsed(first, "a whole number of 32 bits")?),
            Value::Tag(_) => Value::Tag(choose("tag", first, Tag::ALL, Tag::id)?),
            Value::Number(_) | Value::Pair(_) | Value::Vector(_) => {
                let mut value = kind;
                for (axis, text) in self.texts.iter().enumerate() {
                    value = with_component(value, axis, number(text.trim())?);
                }
                value
            }
        })
    }
}

fn number(text: &str) -> Result<f32, String> {
    let number: f32 = parsed(text, "a number, such as 2 or -0.5")?;
    if number.is_infinite() && text.contains(|letter: char| letter.is_ascii_digit()) {
        return Err(format!("`{}` is too large for a float", excerpt(text)));
    }
    Ok(number)
}

/// The reference's own prose has the long minus sign, and a reader may have copied it.
fn parsed<T: std::str::FromStr>(text: &str, expected: &str) -> Result<T, String> {
    text.replace('−', "-").parse().map_err(|_| match text {
        "" => format!("type {expected}"),
        _ => format!("`{}` is not {expected}", excerpt(text)),
    })
}
