//! A TOML value with its key and location, and typed accessors whose errors name both.

use followspec_spec::fields::Value;
use followspec_spec::{Vec2, Vec3};
use toml::Spanned;
use toml::de::{DeString, DeValue};

use super::{Diagnostic, Document, Result};
use crate::text::{describe_unknown, excerpt, parse_id};

/// A value in a document.
#[derive(Clone, Copy)]
pub struct Node<'a> {
    /// Its key, or for an element of an array, the array's key.
    pub key: &'a str,
    value: &'a DeValue<'a>,
    /// The byte offset of its key, or of the value itself in an array.
    start: usize,
    document: &'a Document<'a>,
}

/// A value inside nested tables. TOML reads an unquoted `a.b = 1` as a table.
pub struct Leaf<'a> {
    /// The dotted path to it.
    pub path: String,
    pub node: Node<'a>,
}

impl<'a> Node<'a> {
    pub fn root(document: &'a Document<'a>) -> Node<'a> {
        Node { key: "the file", value: &document.root, start: 0, document }
    }

    pub fn line(self) -> usize {
        self.document.line_of(self.start)
    }

    pub fn diagnostic(self, message: impl Into<String>) -> Diagnostic {
        Diagnostic::new(self.line(), message)
    }

    pub fn must_be(self, expected: &str) -> Diagnostic {
        self.diagnostic(format!("`{}` must be {expected}", excerpt(self.key)))
    }

    /// The entries of a table, in the file's order.
    pub fn entries(self) -> Result<Vec<Node<'a>>> {
        let Some(table) = self.value.as_table() else {
            return Err(self.must_be(&format!("a table, as in [{}]", excerpt(self.key))));
        };
        let mut entries: Vec<Node> =
            table.iter().map(|(key, value)| self.entry(key, value)).collect();
        entries.sort_by_key(|entry| entry.start);
        Ok(entries)
    }

    fn entry(self, key: &'a Spanned<DeString>, value: &'a Spanned<DeValue<'a>>) -> Node<'a> {
        Node { key: key.get_ref(), value: value.get_ref(), start: key.span().start, ..self }
    }

    /// Rejects a table that has any other key.
    pub fn deny_unknown_keys(self, keys: &[&str]) -> Result<()> {
        for entry in self.entries()? {
            if !keys.contains(&entry.key) {
                return Err(entry.diagnostic(describe_unknown("key", entry.key, keys)));
            }
        }
        Ok(())
    }

    pub fn get(self, key: &str) -> Option<Node<'a>> {
        let (key, value) = self.value.as_table()?.get_key_value(key)?;
        Some(self.entry(key, value))
    }

    pub fn require(self, key: &str) -> Result<Node<'a>> {
        self.get(key)
            .ok_or_else(|| self.diagnostic(format!("this [[{}]] has no `{key}`", self.key)))
    }

    /// Applies `read` to the value of the key, if the table has it.
    pub fn optional<T>(
        self,
        key: &str,
        read: impl FnOnce(Node<'a>) -> Result<T>,
    ) -> Result<Option<T>> {
        self.get(key).map(read).transpose()
    }

    /// Flattens nested tables, in the file's order. An empty table counts as a leaf.
    pub fn leaves(self) -> Result<Vec<Leaf<'a>>> {
        let mut leaves = Vec::new();
        for entry in self.entries()? {
            if entry.value.as_table().is_some_and(|table| !table.is_empty()) {
                for Leaf { path, node } in entry.leaves()? {
                    leaves.push(Leaf { path: format!("{}.{path}", entry.key), node });
                }
            } else {
                leaves.push(Leaf { path: entry.key.to_owned(), node: entry });
            }
        }
        Ok(leaves)
    }

    /// The elements of an array. `expected` describes the array, for the error if it is not one.
    pub fn elements(self, expected: &str) -> Result<Vec<Node<'a>>> {
        let array = self.value.as_array().ok_or_else(|| self.must_be(expected))?;
        let mut elements = Vec::new();
        for element in array {
            elements.push(Node { value: element.get_ref(), start: element.span().start, ..self });
        }
        Ok(elements)
    }

    pub fn string(self) -> Result<&'a str> {
        self.value.as_str().ok_or_else(|| self.must_be("text in quotes"))
    }

    /// The choice that a string names, in any letter case. `noun` names the choices in the error.
    pub fn choice<T: Copy>(
        self,
        noun: &str,
        choices: &[T],
        name: impl Fn(T) -> &'static str,
    ) -> Result<T> {
        parse_id(noun, self.string()?, choices, name).map_err(|error| self.diagnostic(error))
    }

    pub fn boolean(self) -> Result<bool> {
        self.value.as_bool().ok_or_else(|| self.must_be("true or false, without quotes"))
    }

    pub fn number(self) -> Result<f64> {
        let number = match self.value {
            DeValue::Integer(digits) => {
                let integer = i64::from_str_radix(digits.as_str(), digits.radix());
                integer.ok().map(|integer| integer as f64)
            }
            DeValue::Float(digits) => digits.as_str().parse().ok(),
            _ => return Err(self.must_be("a number, without quotes")),
        };
        match number {
            Some(number) if (number as f32).is_finite() => Ok(number),
            _ => Err(self.must_be("a finite number")),
        }
    }

    pub fn integer(self) -> Result<i64> {
        let number = self.number()?;
        if number.fract() == 0.0 { Ok(number as i64) } else { Err(self.must_be("a whole number")) }
    }

    pub fn int32(self) -> Result<i32> {
        i32::try_from(self.integer()?).map_err(|_| self.must_be("an integer of 32 bits"))
    }

    fn numbers<const N: usize>(self, expected: &str) -> Result<[f32; N]> {
        let mut numbers = Vec::new();
        for element in self.elements(expected)? {
            numbers.push(element.number()? as f32);
        }
        numbers.try_into().map_err(|_| self.must_be(expected))
    }

    /// Reads a value of the same type as `example`.
    pub fn value_like(self, example: Value) -> Result<Value> {
        Ok(match example {
            Value::Flag(_) => self.boolean()?.into(),
            Value::Integer(_) => self.int32()?.into(),
            Value::Pair(_) => Vec2::from(self.numbers("two numbers, [x, z]")?).into(),
            Value::Vector(_) => Vec3::from(self.numbers("three numbers, [x, y, z]")?).into(),
            Value::Number(_) | Value::Tag(_) => (self.number()? as f32).into(),
        })
    }
}
