//! JSON whose numbers read back bit for bit.

use std::io::{self, Write};

use serde::{Serialize, Serializer};
use serde_json::ser::Formatter;

use crate::text::ShortFloat;
use followspec_spec::fields::Value;

/// The data as one line of JSON.
pub fn to_json_line(data: &impl Serialize) -> String {
    let mut bytes = Vec::with_capacity(256);
    let mut serializer = serde_json::Serializer::with_formatter(&mut bytes, ShortFloatFormatter);
    data.serialize(&mut serializer).expect("every key is text");
    String::from_utf8(bytes).expect("JSON is UTF-8")
}

/// Writes an `f32` as the rest of the workbench does.
struct ShortFloatFormatter;

impl Formatter for ShortFloatFormatter {
    fn write_f32<W: Write + ?Sized>(&mut self, writer: &mut W, number: f32) -> io::Result<()> {
        write!(writer, "{}", ShortFloat(number))
    }
}

/// JSON has no NaN or infinity, so those are strings.
impl Serialize for ShortFloat {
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
            Value::Number(number) => ShortFloat(number).serialize(serializer),
            Value::Pair(pair) => pair.to_array().map(ShortFloat).serialize(serializer),
            Value::Vector(vector) => vector.to_array().map(ShortFloat).serialize(serializer),
        }
    }
}

/// Pairs of a key and a value, as an object that keeps their order.
pub struct OrderedMap<K, V>(pub Vec<(K, V)>);

impl<K: Serialize, V: Serialize> Serialize for OrderedMap<K, V> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.0.iter().map(|(key, value)| (key, value)))
    }
}

impl<K, V> FromIterator<(K, V)> for OrderedMap<K, V> {
    fn from_iter<I: IntoIterator<Item = (K, V)>>(pairs: I) -> Self {
        OrderedMap(pairs.into_iter().collect())
    }
}
