//! The many spellings of a flag, a number and a vector.

use super::node::Node;
use super::syntax::{DECIMAL_COMMA, Flaw, Shape};
use followspec_spec::fields::Value;
use followspec_spec::{Tag, Vec2, Vec3};

/// Json.NET adds these properties of Unity's vectors. They say nothing new.
const DERIVED: [&str; 3] = ["normalized", "magnitude", "sqrMagnitude"];

/// Why a logger in C# writes `{}` for an object that has values.
pub const FIELDS_LEFT_OUT: &str = "System.Text.Json writes `{}` for a class that has fields and no \
    properties, unless IncludeFields is set";

/// How finely a record prints those of its vectors that are in Unity's notation.
#[derive(Clone, Copy, Default, PartialEq)]
pub enum Precision {
    #[default]
    Unknown,
    /// Every one has exactly one decimal.
    Coarse,
    Fine,
}

/// Reads a value of the same kind as the example.
pub fn value(node: Node, example: Value, precision: &mut Precision) -> Result<Value, Flaw> {
    Ok(match example {
        Value::Flag(_) => flag(node)?.into(),
        Value::Integer(_) => integer(node)?.into(),
        Value::Number(_) => number(node.raw(), node)?.into(),
        Value::Pair(_) => Vec2::from(vector(node, precision)?).into(),
        Value::Vector(_) => Vec3::from(vector(node, precision)?).into(),
        Value::Tag(_) => tag(node)?.into(),
    })
}

pub fn flag(node: Node) -> Result<bool, Flaw> {
    if node.is("true") {
        Ok(true)
    } else if node.is("false") {
        Ok(false)
    } else {
        Err(node.expected("true or false"))
    }
}

pub fn integer(node: Node) -> Result<i32, Flaw> {
    match parsed::<f64>(node.raw()) {
        Some(number) if f64::from(number as i32) == number => Ok(number as i32),
        Some(number) if number.fract() == 0.0 => Err(node.expected("an integer of 32 bits")),
        None if has_decimal_comma(node.raw()) => Err(node.flaw(DECIMAL_COMMA)),
        _ => Err(node.expected("an integer")),
    }
}

/// Refuses the number of an enum's member, which means nothing without the enum.
pub fn ensure_named(node: Node) -> Result<(), Flaw> {
    if node.shape() == Shape::Bare && integer(node).is_ok() {
        return Err(
            node.expected("a name, as an enum's ToString() or a StringEnumConverter writes it")
        );
    }
    Ok(())
}

fn tag(node: Node) -> Result<Tag, Flaw> {
    ensure_named(node)?;
    if node.shape() != Shape::Quoted {
        return Err(node.expected("a tag in quotes"));
    }
    Ok(Tag::from_id(&node.text()).unwrap_or(Tag::Other))
}

pub fn vector<const N: usize>(node: Node, precision: &mut Precision) -> Result<[f32; N], Flaw> {
    match node.shape() {
        Shape::Array => components(node, node.children().map(|item| number(item.raw(), item))),
        Shape::Object => vector_by_axis(node),
        Shape::Quoted | Shape::Bare => vector_in_parentheses(node, precision),
    }
}

/// `{"x":1,"y":2,"z":3}`
fn vector_by_axis<const N: usize>(node: Node) -> Result<[f32; N], Flaw> {
    let axes = &["x", "y", "z"][..N];
    let mut given = [None; N];
    for (key, value) in node.members() {
        if let Some(axis) = axes.iter().position(|axis| key.is_key(axis)) {
            if given[axis].replace(value).is_some() {
                return Err(key.repeated());
            }
        } else if !DERIVED.iter().any(|derived| key.is_key(derived)) {
            return Err(
                key.flaw(format!("in a vector: {}", key.unknown_among(axes.iter().copied())))
            );
        }
    }
    if node.members().next().is_none() {
        return Err(node.flaw(format!("the vector is empty: {FIELDS_LEFT_OUT}")));
    }
    let mut vector = [0.0; N];
    for axis in 0..N {
        let Some(component) = given[axis] else {
            return Err(node.flaw(format!("the vector has no `{}`", axes[axis])));
        };
        vector[axis] = number(component.raw(), component)?;
    }
    Ok(vector)
}

/// `(1.0, 2.0, 3.0)` as Unity prints a vector, `Vector3(1, 2, 3)` as Godot does, or `<1, 2, 3>` as
/// System.Numerics does.
fn vector_in_parentheses<const N: usize>(
    node: Node,
    precision: &mut Precision,
) -> Result<[f32; N], Flaw> {
    let text = node.raw().trim_ascii();
    let type_name = text.iter().take_while(|byte| byte.is_ascii_alphanumeric()).count();
    let ([b'(', inner @ .., b')'] | [b'<', inner @ .., b'>']) = text[type_name..].trim_ascii()
    else {
        return Err(node.expected(&format!("a vector of {N} numbers")));
    };
    // In "(1,5, 2)" the spaces show that the first comma is not a separator.
    if inner.contains(&b' ') && has_decimal_comma(inner) {
        return Err(node.flaw(DECIMAL_COMMA));
    }
    let parts = inner.split(|&byte| byte == b',').map(<[u8]>::trim_ascii);
    if !parts.clone().all(|part| matches!(part, [.., b'.', _])) {
        *precision = Precision::Fine;
    } else if *precision == Precision::Unknown {
        *precision = Precision::Coarse;
    }
    components(node, parts.map(|part| number(part, node)))
}

/// The numbers of a vector, of which there must be N.
fn components<const N: usize>(
    node: Node,
    numbers: impl Iterator<Item = Result<f32, Flaw>>,
) -> Result<[f32; N], Flaw> {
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
    let mut cause = format!("expected {N} numbers, found {found}");
    if found > N && found <= 2 * N && !node.raw().contains(&b'.') {
        cause += &format!("; perhaps {DECIMAL_COMMA}");
    }
    Err(node.flaw(cause))
}

/// Reads the text, which is the node or a part of it.
fn number(text: &[u8], node: Node) -> Result<f32, Flaw> {
    // Many of a log's numbers are a single digit.
    if let [digit @ b'0'..=b'9'] = text {
        return Ok(f32::from(digit - b'0'));
    }
    match parsed::<f32>(text) {
        // What is too large even for a double, such as Godot's 1e99999, is a way to write infinity.
        Some(number) if number.is_infinite() && parsed::<f64>(text).is_some_and(f64::is_finite) => {
            Err(node.expected("a number within the range of a float"))
        }
        Some(number) => Ok(number),
        None if text == "∞".as_bytes() => Ok(f32::INFINITY),
        None if text == "-∞".as_bytes() || text == b"inf_neg" => Ok(f32::NEG_INFINITY),
        None if node.shape() == Shape::Quoted && has_decimal_comma(text) => {
            Err(node.flaw(DECIMAL_COMMA))
        }
        None => Err(node.expected("a number")),
    }
}

fn parsed<T: std::str::FromStr>(text: &[u8]) -> Option<T> {
    std::str::from_utf8(text.trim_ascii()).ok()?.parse().ok()
}

fn has_decimal_comma(text: &[u8]) -> bool {
    let is_between_digits = |three: &[u8]| matches!(three, [b'0'..=b'9', b',', b'0'..=b'9']);
    !text.contains(&b'.') && text.windows(3).any(is_between_digits)
}
