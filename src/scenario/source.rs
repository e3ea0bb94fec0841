//! TOML values that know where in the file they stand.

use toml::Spanned;
use toml::de::{DeTable, DeValue};

use super::Time;
use crate::spec::fields::Value;
use crate::spec::{Vec2, Vec3};
use crate::text::{excerpt, printable, unknown};

/// An error or a warning, at a byte of the file.
#[derive(Clone, Debug)]
pub struct Remark {
    pub at: usize,
    pub message: String,
}

impl Remark {
    pub fn line(&self, text: &str) -> usize {
        line_of(text, self.at)
    }

    /// The message with its line number, and the line itself.
    pub fn show(&self, text: &str) -> String {
        let line = self.line(text);
        let source = text.lines().nth(line - 1).unwrap_or_default().replace('\t', " ");
        format!("line {line}: {}\n  {line} | {}", printable(&self.message), excerpt(source.trim()))
    }
}

pub fn line_of(text: &str, at: usize) -> usize {
    1 + text.bytes().take(at).filter(|&byte| byte == b'\n').count()
}

pub type Result<T> = std::result::Result<T, Remark>;

/// A value, with the key that it stands under.
#[derive(Clone, Copy)]
pub struct Item<'a> {
    pub key: &'a str,
    pub at: usize,
    value: &'a DeValue<'a>,
}

pub fn document(text: &str) -> Result<DeValue<'_>> {
    let table = DeTable::parse(text).map_err(|error| {
        let at = error.span().map_or(0, |span| span.start);
        let line = text.lines().nth(line_of(text, at) - 1).unwrap_or_default();
        let has_decimal_comma =
            line.as_bytes().windows(3).any(|it| matches!(it, [b'0'..=b'9', b',', b'0'..=b'9']));
        let hint = if line.contains(['“', '”', '‘', '’']) {
            " (use straight quotes)"
        } else if line.contains('\u{a0}') {
            " (the line has a non-breaking space)"
        } else if has_decimal_comma && !line.contains('[') {
            " (write a decimal point, not a comma)"
        } else if line.contains("True") || line.contains("False") {
            " (write true and false in lower case)"
        } else {
            ""
        };
        Remark { at, message: format!("this is not valid TOML: {}{hint}", error.message().trim()) }
    })?;
    Ok(DeValue::Table(table.into_inner()))
}

impl<'a> Item<'a> {
    pub fn root(value: &'a DeValue<'a>) -> Item<'a> {
        Item { key: "the file", at: 0, value }
    }

    pub fn remark(self, message: impl Into<String>) -> Remark {
        Remark { at: self.at, message: message.into() }
    }

    fn expected(self, what: &str) -> Remark {
        self.remark(format!("`{}` must be {what}", excerpt(self.key)))
    }

    pub fn is_table(self) -> bool {
        self.value.is_table()
    }

    /// The items of a table, in the file's order.
    pub fn entries(self) -> Result<Vec<Item<'a>>> {
        let what = format!("a table, as in [{}]", excerpt(self.key));
        let table = self.value.as_table().ok_or_else(|| self.expected(&what))?;
        let item = |(key, value): (&'a Spanned<_>, &'a Spanned<DeValue<'a>>)| {
            let name: &'a std::borrow::Cow<'a, str> = key.get_ref();
            Item { key: name, at: key.span().start, value: value.get_ref() }
        };
        let mut items: Vec<Item> = table.iter().map(item).collect();
        items.sort_by_key(|item| item.at);
        Ok(items)
    }

    pub fn get(self, key: &str) -> Option<Item<'a>> {
        self.entries().ok()?.into_iter().find(|item| item.key == key)
    }

    /// The items under these keys, in their order. Any other key is an error.
    pub fn only<const N: usize>(self, keys: [&str; N]) -> Result<[Option<Item<'a>>; N]> {
        let mut found = [None; N];
        for item in self.entries()? {
            let index = keys.iter().position(|&key| key == item.key);
            found[index.ok_or_else(|| item.remark(unknown("key", item.key, keys)))?] = Some(item);
        }
        Ok(found)
    }

    pub fn require(self, item: Option<Item<'a>>, key: &str) -> Result<Item<'a>> {
        item.ok_or_else(|| self.remark(format!("this [[{}]] has no `{key}`", self.key)))
    }

    /// The elements of an array, each under this item's key.
    pub fn elements(self, what: &str) -> Result<Vec<Item<'a>>> {
        let array = self.value.as_array().ok_or_else(|| self.expected(what))?;
        Ok(array
            .iter()
            .map(|it| Item { key: self.key, at: it.span().start, value: it.get_ref() })
            .collect())
    }

    pub fn text(self) -> Result<&'a str> {
        self.value.as_str().ok_or_else(|| self.expected("text in quotes"))
    }

    pub fn choice<T: Copy>(self, kind: &str, choices: &[(&str, T)]) -> Result<T> {
        let text = self.text()?;
        let found = choices.iter().find(|it| it.0.eq_ignore_ascii_case(text.trim()));
        found
            .map(|it| it.1)
            .ok_or_else(|| self.remark(unknown(kind, text, choices.iter().map(|it| it.0))))
    }

    pub fn flag(self) -> Result<bool> {
        self.value.as_bool().ok_or_else(|| self.expected("true or false, without quotes"))
    }

    pub fn number(self) -> Result<f64> {
        let number = match self.value {
            DeValue::Integer(it) => {
                i64::from_str_radix(it.as_str(), it.radix()).ok().map(|it| it as f64)
            }
            DeValue::Float(it) => it.as_str().parse().ok(),
            _ => return Err(self.expected("a number, without quotes")),
        };
        number.filter(|&it| (it as f32).is_finite()).ok_or_else(|| self.expected("a finite number"))
    }

    pub fn integer(self) -> Result<i64> {
        let number = self.number()?;
        if number.fract() == 0.0 { Ok(number as i64) } else { Err(self.expected("a whole number")) }
    }

    pub fn time(self) -> Result<Time> {
        let seconds = self.number()?;
        if seconds < 0.0 {
            Err(self.expected("0 or more"))
        } else {
            Ok(Time::from_seconds(seconds))
        }
    }

    fn numbers<const N: usize>(self, what: &str) -> Result<[f32; N]> {
        let numbers = self.elements(what)?.into_iter().map(|it| Ok(it.number()? as f32));
        numbers.collect::<Result<Vec<f32>>>()?.try_into().map_err(|_| self.expected(what))
    }

    pub fn pair(self) -> Result<Vec2> {
        self.numbers("two numbers, [x, z]").map(Vec2::from)
    }

    pub fn vector(self) -> Result<Vec3> {
        self.numbers("three numbers, [x, y, z]").map(Vec3::from)
    }

    /// A value of the same kind as the given one.
    pub fn value(self, kind: Value) -> Result<Value> {
        Ok(match kind {
            Value::Flag(_) => self.flag()?.into(),
            Value::Integer(_) => i32::try_from(self.integer()?)
                .map_err(|_| self.expected("an integer of 32 bits"))?
                .into(),
            Value::Pair(_) => self.pair()?.into(),
            Value::Vector(_) => self.vector()?.into(),
            Value::Number(_) | Value::Tag(_) => (self.number()? as f32).into(),
        })
    }

    /// The values inside nested tables, each with its dotted path: TOML reads an unquoted `a.b = 1`
    /// as a table.
    pub fn leaves(self) -> Result<Vec<(String, Item<'a>)>> {
        let mut leaves = Vec::new();
        for item in self.entries()? {
            if item.is_table() && !item.entries()?.is_empty() {
                leaves.extend(
                    item.leaves()?
                        .into_iter()
                        .map(|(path, it)| (format!("{}.{path}", item.key), it)),
                );
            } else {
                leaves.push((item.key.to_owned(), item));
            }
        }
        Ok(leaves)
    }
}
