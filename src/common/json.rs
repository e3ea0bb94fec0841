//! JSON serialization helpers. Floats round-trip bit for bit, and objects keep their key order.

use std::io::{self, Write};

use serde::{Serialize, Serializer};
use serde_json::ser::Formatter;

use crate::text::ShortFloat;
use followspec_spec::fields::Value;
use followspec_spec::{Erratum, Reading};

/// Serializes the data as one line of JSON.
pub fn to_json_line(data: &impl Serialize) -> String {
    let mut bytes = Vec::with_capacity(256);
    let mut serializer = serde_json::Serializer::with_formatter(&mut bytes, ShortFloatFormatter);
    data.serialize(&mut serializer).expect("every key is text");
    String::from_utf8(bytes).expect("JSON is UTF-8")
}

/// Writes each `f32` as a [`ShortFloat`], so that JSON and text output agree.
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

/// A reading's JSON form: the ids of its errata.
pub fn errata_ids(reading: Reading) -> Vec<&'static str> {
    reading.errata().map(Erratum::id).collect()
}

/// Serializes a field's value in the record format.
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

/// Key-value pairs that serialize as an object, in this order.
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
