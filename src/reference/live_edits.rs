//! The inputs of an example as the controls of a form, and what a reader has typed into them.

use serde::{Deserialize, Serialize};

use followspec_calls::{DisplayValue, components, with_component};
use followspec_common::text::{ShortFloat, excerpt, parse_id};
use followspec_spec::fields::Value;
use followspec_spec::{Tag, Vec3};

#[derive(Serialize)]
pub struct FormInput {
    pub name: String,
    pub meaning: String,
    /// The texts that it can have, if they are few.
    pub choices: Vec<&'static str>,
    /// One for each component. There are none if it belongs to a part of the world that is absent.
    pub texts: Vec<String>,
}

impl FormInput {
    pub fn new(name: String, meaning: String, value: Option<Value>) -> FormInput {
        let choices = match value {
            Some(Value::Flag(_)) => vec!["false", "true"],
            Some(Value::Tag(_)) => Tag::ALL.iter().map(|tag| tag.id()).collect(),
            _ => Vec::new(),
        };
        FormInput { name, meaning, choices, texts: value.map(texts).unwrap_or_default() }
    }
}

fn texts(value: Value) -> Vec<String> {
    match components(&value) {
        [] => vec![DisplayValue(value).to_string()],
        numbers => numbers.iter().map(|&number| ShortFloat(number).to_string()).collect(),
    }
}

/// What stands in the control of one input.
#[derive(Deserialize)]
pub struct Edit {
    pub name: String,
    pub texts: Vec<String>,
}

impl Edit {
    pub fn unknown(&self) -> String {
        format!("this example has no input `{}`", excerpt(&self.name))
    }

    /// A value of the same kind as the example.
    pub fn value(&self, example: Value) -> Result<Value, String> {
        Ok(match example {
            Value::Flag(_) => Value::Flag(self.flag()?),
            Value::Integer(_) => Value::Integer(integer(self.text()?)?),
            Value::Tag(_) => Value::Tag(parse_id("tag", self.text()?, Tag::ALL, Tag::id)?),
            Value::Number(_) | Value::Pair(_) | Value::Vector(_) => {
                let mut value = example;
                for (axis, text) in self.exactly(components(&example).len())?.iter().enumerate() {
                    value = with_component(value, axis, number(text)?);
                }
                value
            }
        })
    }

    pub fn flag(&self) -> Result<bool, String> {
        parsed(self.text()?, "true or false")
    }

    pub fn vector(&self) -> Result<Vec3, String> {
        Ok(Vec3::from_slice(components(&self.value(Vec3::ZERO.into())?)))
    }

    pub fn text(&self) -> Result<&str, String> {
        Ok(&self.exactly(1)?[0])
    }

    fn exactly(&self, needed: usize) -> Result<&[String], String> {
        match self.texts.len() {
            found if found == needed => Ok(&self.texts),
            found => Err(format!("it has {found} values, and needs {needed}")),
        }
    }
}

pub fn integer(text: &str) -> Result<i32, String> {
    parsed(text, "a whole number of 32 bits")
}

pub fn number(text: &str) -> Result<f32, String> {
    // C# writes a float as `20f`.
    let digits = text.strip_suffix(['f', 'F']).filter(|rest| rest.ends_with(char::is_numeric));
    let number: f32 = parsed(digits.unwrap_or(text), "a number, such as 2 or -0.5")?;
    if number.is_infinite() && text.contains(|letter: char| letter.is_ascii_digit()) {
        return Err(format!("`{}` is too large for a float", excerpt(text)));
    }
    Ok(number)
}

/// The reference's own prose has the long minus sign, and a reader may have copied it.
fn parsed<T: std::str::FromStr>(text: &str, expected: &str) -> Result<T, String> {
    text.trim().replace('−', "-").parse().map_err(|_| match text.trim() {
        "" => format!("type {expected}"),
        text => format!("`{}` is not {expected}", excerpt(text)),
    })
}
