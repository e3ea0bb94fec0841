//! The many spellings of a flag, a number and a vector.

use super::decode::members;
use super::syntax::{DECIMAL_COMMA, Flaw, Kind, Node};
use crate::spec::fields::Value;
use crate::spec::{Tag, Vec2, Vec3};
use crate::text::excerpt;

/// Reads the values of one record, and notes how finely its vectors are printed.
#[derive(Default)]
pub struct Values {
    saw_one_decimal: bool,
    saw_other_precision: bool,
}

impl Values {
    /// Whether every vector in Unity's notation had exactly one decimal.
    pub fn are_coarse(&self) -> bool {
        self.saw_one_decimal && !self.saw_other_precision
    }

    /// Reads a value of the same kind as the given one.
    pub fn read(&mut self, node: Node, kind: Value) -> Result<Value, Flaw> {
        Ok(match kind {
            Value::Flag(_) => Values::flag(node)?.into(),
            Value::Integer(_) => Values::integer(node)?.into(),
            Value::Number(_) => number(node.raw(), node)?.into(),
            Value::Pair(_) => Vec2::from(self.vector(node)?).into(),
            Value::Vector(_) => Vec3::from(self.vector(node)?).into(),
            Value::Tag(_) if node.kind() == Kind::Quoted => {
                Tag::from_id(&node.text()).unwrap_or(Tag::Other).into()
            }
            Value::Tag(_) => return Err(expected("a tag in quotes", node)),
        })
    }

    pub fn flag(node: Node) -> Result<bool, Flaw> {
        match node.raw().trim_ascii() {
            word if word.eq_ignore_ascii_case(b"true") => Ok(true),
            word if word.eq_ignore_ascii_case(b"false") => Ok(false),
            _ => Err(expected("true or false", node)),
        }
    }

    pub fn integer(node: Node) -> Result<i32, Flaw> {
        match parsed::<f64>(node.raw()) {
            Some(number) if f64::from(number as i32) == number => Ok(number as i32),
            Some(number) if number.fract() == 0.0 => Err(expected("an integer of 32 bits", node)),
            None if has_decimal_comma(node.raw()) => Err(node.flaw(DECIMAL_COMMA)),
            _ => Err(expected("an integer", node)),
        }
    }

    pub fn vector<const N: usize>(&mut self, node: Node) -> Result<[f32; N], Flaw> {
        match node.kind() {
            Kind::Array => numbers(node, node.children().map(|it| (it.raw(), it))),
            Kind::Object => {
                let axes: [&str; N] = std::array::from_fn(|axis| ["x", "y", "z"][axis]);
                let given = members(node, "a vector", axes)?;
                if let Some(axis) = given.iter().position(Option::is_none) {
                    return Err(node.flaw(format!("the vector has no `{}`", axes[axis])));
                }
                numbers(node, given.into_iter().flatten().map(|it| (it.raw(), it)))
            }
            Kind::Quoted | Kind::Bare => {
                let [b'(', inner @ .., b')'] = node.raw().trim_ascii() else {
                    return Err(expected(&format!("a vector of {N} numbers"), node));
                };
                let parts = inner.split(|&byte| byte == b',').map(<[u8]>::trim_ascii);
                let one_decimal = parts.clone().all(|part| matches!(part, [.., b'.', _]));
                self.saw_one_decimal |= one_decimal;
                self.saw_other_precision |= !one_decimal;
                // In "(1,5, 2)" the spaces show that the first comma is not a separator.
                if inner.contains(&b' ') && has_decimal_comma(inner) {
                    return Err(node.flaw(DECIMAL_COMMA));
                }
                numbers(node, parts.map(|part| (part, node)))
            }
        }
    }
}

fn numbers<'a, const N: usize>(
    vector: Node,
    parts: impl Iterator<Item = (&'a [u8], Node<'a>)>,
) -> Result<[f32; N], Flaw> {
    let (mut numbers, mut found) = ([0.0; N], 0);
    for (text, node) in parts {
        let number = number(text, node)?;
        if let Some(slot) = numbers.get_mut(found) {
            *slot = number;
        }
        found += 1;
    }
    let count = || format!("expected {N} numbers, found {found}");
    match found {
        _ if found == N => Ok(numbers),
        _ if found > N && found <= 2 * N && !vector.raw().contains(&b'.') => {
            Err(vector.flaw(format!("{}; perhaps {DECIMAL_COMMA}", count())))
        }
        _ => Err(vector.flaw(count())),
    }
}

fn number(text: &[u8], node: Node) -> Result<f32, Flaw> {
    // Many of a log's numbers are a single digit.
    if let [digit @ b'0'..=b'9'] = text {
        return Ok(f32::from(digit - b'0'));
    }
    match parsed::<f32>(text) {
        Some(number) if number.is_infinite() && text.iter().any(u8::is_ascii_digit) => {
            Err(expected("a number within the range of a float", node))
        }
        Some(number) => Ok(number),
        None if text == "∞".as_bytes() => Ok(f32::INFINITY),
        None if text == "-∞".as_bytes() => Ok(f32::NEG_INFINITY),
        None if node.kind() == Kind::Quoted && has_decimal_comma(text) => {
            Err(node.flaw(DECIMAL_COMMA))
        }
        None => Err(expected("a number", node)),
    }
}

fn parsed<T: std::str::FromStr>(text: &[u8]) -> Option<T> {
    std::str::from_utf8(text.trim_ascii()).ok()?.parse().ok()
}

fn has_decimal_comma(text: &[u8]) -> bool {
    !text.contains(&b'.')
        && text.windows(3).any(|it| matches!(it, [b'0'..=b'9', b',', b'0'..=b'9']))
}

pub fn expected(what: &str, node: Node) -> Flaw {
    node.flaw(format!("expected {what}, found `{}`", excerpt(&node.text())))
}
