//! JSON whose numbers read back bit for bit.

use std::io::{self, Write};

use serde::{Serialize, Serializer};
use serde_json::ser::Formatter;

use crate::text::Number;
use followspec_spec::fields::Value;

/// The data as one line of JSON.
pub fn to_line(data: &impl Serialize) -> String {
    let mut bytes = Vec::with_capacity(256);
    let mut serializer = serde_json::Serializer::with_formatter(&mut bytes, ShortNumbers);
    data.serialize(&mut serializer).expect("every key is text");
    String::from_utf8(bytes).expect("JSON is UTF-8")
}

/// Writes an `f32` as the rest of the workbench does.
struct ShortNumbers;

impl Formatter for ShortNumbers {
    fn write_f32<W: Write + ?Sized>(&mut self, writer: &mut W, number: f32) -> io::Result<()> {
        write!(writer, "{}", Number(number))
    }
}

/// JSON has no NaN or infinity, so those are strings.
impl Serialize for Number {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        if self.0.is_finite() {
            serializer.serialize_f32(self.0)
        } else {
            serializer.collect_str(self)
        }
    }
}

/// A field's value, as a record has it.
#[derive(Clone, Copy)]
pub struct FieldValue(pub Value);

impl Serialize for FieldValue {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self.0 {
            Value::Flag(flag) => flag.serialize(serializer),
            Value::Integer(integer) => integer.serialize(serializer),
            Value::Tag(tag) => tag.id().serialize(serializer),
            Value::Number(number) => Number(number).serialize(serializer),
            Value::Pair(pair) => pair.to_array().map(Number).serialize(serializer),
            Value::Vector(vector) => vector.to_array().map(Number).serialize(serializer),
        }
    }
}

/// Pairs of a key and a value, as an object that keeps their order.
pub struct Object<K, V>(pub Vec<(K, V)>);

impl<K: Serialize, V: Serialize> Serialize for Object<K, V> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.0.iter().map(|(key, value)| (key, value)))
    }
}

impl<K, V> FromIterator<(K, V)> for Object<K, V> {
    fn from_iter<I: IntoIterator<Item = (K, V)>>(pairs: I) -> Self {
        Object(pairs.into_iter().collect())
    }
}
