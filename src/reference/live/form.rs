//! The form of a live example: a control for each input, and the parsing of what a reader types.

use followspec_calls::{DisplayValue, components, with_component};
use followspec_common::text::{ShortFloat, excerpt, parse_id};
use followspec_spec::fields::Value;
use followspec_spec::{Tag, Vec3};
use serde::{Deserialize, Serialize};

/// One input, as the page needs it to draw a control.
#[derive(Serialize)]
pub struct FormInput {
    pub name: String,
    pub meaning: String,
    /// The possible values, if there are few enough for a drop-down list.
    pub choices: Vec<&'static str>,
    /// The text of each component. Empty if the field's part of the world is absent.
    pub texts: Vec<String>,
}

impl FormInput {
    pub fn new(name: String, meaning: String, value: Option<Value>) -> FormInput {
        let choices = match value {
            Some(Value::Flag(_)) => vec!["false", "true"],
            Some(Value::Tag(_)) => Tag::ALL.iter().map(|tag| tag.id()).collect(),
            _ => Vec::new(),
        };
        FormInput { name, meaning, choices, texts: value.map(component_texts).unwrap_or_default() }
    }
}

fn component_texts(value: Value) -> Vec<String> {
    match components(&value) {
        [] => vec![DisplayValue(value).to_string()],
        numbers => numbers.iter().map(|&number| ShortFloat(number).to_string()).collect(),
    }
}

/// What a reader has entered for one input: a text for each component.
#[derive(Deserialize)]
pub struct Edit {
    pub name: String,
    pub texts: Vec<String>,
}

impl Edit {
    pub fn unknown_input_error(&self) -> String {
        format!("this example has no input `{}`", excerpt(&self.name))
    }

    /// Parses the edit as a value of the same type as `template`.
    pub fn value(&self, template: Value) -> Result<Value, String> {
        Ok(match template {
            Value::Flag(_) => Value::Flag(self.flag()?),
            Value::Integer(_) => Value::Integer(parse_integer(self.text()?)?),
            Value::Tag(_) => Value::Tag(parse_id("tag", self.text()?, Tag::ALL, Tag::id)?),
            Value::Number(_) | Value::Pair(_) | Value::Vector(_) => {
                let mut value = template;
                let texts = self.expect_texts(components(&template).len())?;
                for (axis, text) in texts.iter().enumerate() {
                    value = with_component(value, axis, parse_number(text)?);
                }
                value
            }
        })
    }

    pub fn flag(&self) -> Result<bool, String> {
        parse(self.text()?, "true or false")
    }

    pub fn vector(&self) -> Result<Vec3, String> {
        Ok(Vec3::from_slice(components(&self.value(Vec3::ZERO.into())?)))
    }

    pub fn text(&self) -> Result<&str, String> {
        Ok(&self.expect_texts(1)?[0])
    }

    fn expect_texts(&self, needed: usize) -> Result<&[String], String> {
        match self.texts.len() {
            found if found == needed => Ok(&self.texts),
            found => Err(format!("it has {found} values, and needs {needed}")),
        }
    }
}

pub fn parse_integer(text: &str) -> Result<i32, String> {
    parse(text, "a whole number of 32 bits")
}

pub fn parse_number(text: &str) -> Result<f32, String> {
    // C# writes a float as `20f`.
    let digits = text.strip_suffix(['f', 'F']).filter(|rest| rest.ends_with(char::is_numeric));
    let number: f32 = parse(digits.unwrap_or(text), "a number, such as 2 or -0.5")?;
    if number.is_infinite() && text.contains(|c: char| c.is_ascii_digit()) {
        return Err(format!("`{}` is too large for a float", excerpt(text)));
    }
    Ok(number)
}

/// Accepts the Unicode minus sign too, which a reader may have copied from the reference's text.
fn parse<T: std::str::FromStr>(text: &str, expected: &str) -> Result<T, String> {
    text.trim().replace('−', "-").parse().map_err(|_| match text.trim() {
        "" => format!("type {expected}"),
        text => format!("`{}` is not {expected}", excerpt(text)),
    })
}
