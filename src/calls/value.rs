//! What a field holds: its numbers, and how it is shown.

use std::fmt::{self, Display};

use followspec_common::text::ShortFloat;
use followspec_spec::fields::Value;

/// The real numbers in a value: none in a flag, three in a vector.
#[inline]
pub fn components(value: &Value) -> &[f32] {
    match value {
        Value::Number(number) => std::slice::from_ref(number),
        Value::Pair(pair) => AsRef::<[f32; 2]>::as_ref(pair),
        Value::Vector(vector) => AsRef::<[f32; 3]>::as_ref(vector),
        Value::Flag(_) | Value::Integer(_) | Value::Tag(_) => &[],
    }
}

/// The value with one of its [`components`] replaced.
pub fn with_component(mut value: Value, axis: usize, number: f32) -> Value {
    match &mut value {
        Value::Number(only) => *only = number,
        Value::Pair(pair) => pair[axis] = number,
        Value::Vector(vector) => vector[axis] = number,
        Value::Flag(_) | Value::Integer(_) | Value::Tag(_) => {}
    }
    value
}

/// A value for people: `true`, `1.25`, `(5, 0, 0.1)`.
pub struct DisplayValue(pub Value);

impl Display for DisplayValue {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self.0 {
            Value::Flag(flag) => write!(f, "{flag}"),
            Value::Integer(integer) => write!(f, "{integer}"),
            Value::Tag(tag) => write!(f, "{tag}"),
            Value::Number(number) => write!(f, "{}", ShortFloat(number)),
            Value::Pair(pair) => write!(f, "({}, {})", ShortFloat(pair.x), ShortFloat(pair.y)),
            Value::Vector(vector) => {
                write!(
                    f,
                    "({}, {}, {})",
                    ShortFloat(vector.x),
                    ShortFloat(vector.y),
                    ShortFloat(vector.z)
                )
            }
        }
    }
}
