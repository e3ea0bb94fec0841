//! Decodes the value of one field: a flag, a number, a tag or a vector. It accepts the notations of
//! Unity, Godot, System.Numerics and the common C# serialisers, and diagnoses decimal commas.

use super::lenient_json::{DECIMAL_COMMA_HINT, Node, NodeKind, Result};
use followspec_spec::fields::Value;
use followspec_spec::{Tag, Vec2, Vec3};

/// Json.NET adds these properties of Unity's vectors. They are redundant, and are ignored.
const DERIVED_PROPERTIES: [&str; 3] = ["normalized", "magnitude", "sqrMagnitude"];

/// Why a logger in C# writes `{}` for an object that has values.
pub const EMPTY_OBJECT_HINT: &str = "System.Text.Json writes `{}` for a class that has fields and no \
    properties, unless IncludeFields is set";

/// The precision of a record's vectors in Unity's text notation, such as `(1.0, 2.0, 3.0)`.
#[derive(Clone, Copy, PartialEq)]
pub enum Precision {
    /// No such vector has been seen.
    Unknown,
    /// Every component has exactly one decimal, as Unity prints by default.
    Low,
    Full,
}

/// Decodes a value of the same type as `example`.
pub fn decode_value(node: Node, example: Value, precision: &mut Precision) -> Result<Value> {
    Ok(match example {
        Value::Flag(_) => decode_flag(node)?.into(),
        Value::Integer(_) => decode_integer(node)?.into(),
        Value::Number(_) => decode_number(node.raw(), node)?.into(),
        Value::Pair(_) => Vec2::from(decode_vector(node, precision)?).into(),
        Value::Vector(_) => Vec3::from(decode_vector(node, precision)?).into(),
        Value::Tag(_) => decode_tag(node)?.into(),
    })
}

pub fn decode_flag(node: Node) -> Result<bool> {
    if node.is_word("true") {
        Ok(true)
    } else if node.is_word("false") {
        Ok(false)
    } else {
        Err(node.expected("true or false"))
    }
}

pub fn decode_integer(node: Node) -> Result<i32> {
    match parse_ascii::<f64>(node.raw()) {
        Some(number) if f64::from(number as i32) == number => Ok(number as i32),
        Some(number) if number.fract() == 0.0 => Err(node.expected("an integer of 32 bits")),
        None if has_decimal_comma(node.raw()) => Err(node.error(DECIMAL_COMMA_HINT)),
        _ => Err(node.expected("an integer")),
    }
}

/// Rejects an enum that was serialised as its ordinal, which is meaningless without the C#
/// declaration.
pub fn reject_enum_ordinal(node: Node) -> Result<()> {
    if node.kind() == NodeKind::Bare && decode_integer(node).is_ok() {
        return Err(
            node.expected("a name, as an enum's ToString() or a StringEnumConverter writes it")
        );
    }
    Ok(())
}

fn decode_tag(node: Node) -> Result<Tag> {
    reject_enum_ordinal(node)?;
    if node.kind() != NodeKind::Quoted {
        return Err(node.expected("a tag in quotes"));
    }
    Ok(Tag::from_id(&node.text()).unwrap_or(Tag::Other))
}

pub fn decode_vector<const N: usize>(node: Node, precision: &mut Precision) -> Result<[f32; N]> {
    match node.kind() {
        NodeKind::Array => {
            collect_components(node, node.children().map(|item| decode_number(item.raw(), item)))
        }
        NodeKind::Object => decode_vector_object(node),
        NodeKind::Quoted | NodeKind::Bare => decode_vector_text(node, precision),
    }
}

/// `{"x":1,"y":2,"z":3}`
fn decode_vector_object<const N: usize>(node: Node) -> Result<[f32; N]> {
    let axes = &["x", "y", "z"][..N];
    let mut given = [None; N];
    for (key, value) in node.members() {
        if let Some(axis) = axes.iter().position(|axis| key.is_key(axis)) {
            if given[axis].replace(value).is_some() {
                return Err(key.duplicate_key_error());
            }
        } else if !DERIVED_PROPERTIES.iter().any(|derived| key.is_key(derived)) {
            return Err(key.unknown_key_error("a vector", axes.iter().copied()));
        }
    }
    if node.members().next().is_none() {
        return Err(node.error(format!("the vector is empty: {EMPTY_OBJECT_HINT}")));
    }
    let mut vector = [0.0; N];
    for axis in 0..N {
        let Some(component) = given[axis] else {
            return Err(node.error(format!("the vector has no `{}`", axes[axis])));
        };
        vector[axis] = decode_number(component.raw(), component)?;
    }
    Ok(vector)
}

/// `(1.0, 2.0, 3.0)` as Unity prints a vector, `Vector3(1, 2, 3)` as Godot does, or `<1, 2, 3>` as
/// System.Numerics does.
fn decode_vector_text<const N: usize>(node: Node, precision: &mut Precision) -> Result<[f32; N]> {
    let text = node.raw().trim_ascii();
    let type_name = text.iter().take_while(|byte| byte.is_ascii_alphanumeric()).count();
    let ([b'(', inner @ .., b')'] | [b'<', inner @ .., b'>']) = text[type_name..].trim_ascii()
    else {
        return Err(node.expected(&format!("a vector of {N} numbers")));
    };
    // In "(1,5, 2)" the spaces show that the first comma is not a separator.
    if inner.contains(&b' ') && has_decimal_comma(inner) {
        return Err(node.error(DECIMAL_COMMA_HINT));
    }
    let parts = inner.split(|&byte| byte == b',').map(<[u8]>::trim_ascii);
    if !parts.clone().all(|part| matches!(part, [.., b'.', _])) {
        *precision = Precision::Full;
    } else if *precision == Precision::Unknown {
        *precision = Precision::Low;
    }
    collect_components(node, parts.map(|part| decode_number(part, node)))
}

/// Collects exactly N components.
fn collect_components<const N: usize>(
    node: Node,
    numbers: impl Iterator<Item = Result<f32>>,
) -> Result<[f32; N]> {
    let mut vector = [0.0; N];
    let mut found = 0;
    for number in numbers {
        let number = number?;
        if found < N {
            vector[found] = number;
        }
        found += 1;
    }
    if found == N {
        return Ok(vector);
    }
    let mut message = format!("expected {N} numbers, found {found}");
    if found > N && found <= 2 * N && !node.raw().contains(&b'.') {
        message += &format!("; perhaps {DECIMAL_COMMA_HINT}");
    }
    Err(node.error(message))
}

/// Parses `text`, which is all or part of `node`. Errors point at the node.
fn decode_number(text: &[u8], node: Node) -> Result<f32> {
    // Many of a log's numbers are a single digit.
    if let [digit @ b'0'..=b'9'] = text {
        return Ok(f32::from(digit - b'0'));
    }
    match parse_ascii::<f32>(text) {
        // A number that overflows even a double, such as Godot's 1e99999, is a way to write
        // infinity.
        Some(number)
            if number.is_infinite() && parse_ascii::<f64>(text).is_some_and(f64::is_finite) =>
        {
            Err(node.expected("a number within the range of a float"))
        }
        Some(number) => Ok(number),
        None if text == "∞".as_bytes() => Ok(f32::INFINITY),
        None if text == "-∞".as_bytes() || text == b"inf_neg" => Ok(f32::NEG_INFINITY),
        None if node.kind() == NodeKind::Quoted && has_decimal_comma(text) => {
            Err(node.error(DECIMAL_COMMA_HINT))
        }
        None => Err(node.expected("a number")),
    }
}

fn parse_ascii<T: std::str::FromStr>(text: &[u8]) -> Option<T> {
    std::str::from_utf8(text.trim_ascii()).ok()?.parse().ok()
}

fn has_decimal_comma(text: &[u8]) -> bool {
    let is_between_digits = |three: &[u8]| matches!(three, [b'0'..=b'9', b',', b'0'..=b'9']);
    !text.contains(&b'.') && text.windows(3).any(is_between_digits)
}
