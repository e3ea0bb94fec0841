//! Heuristics that distinguish a record, or a port's answer, from other JSON in the same log.
//!
//! A key alone is not enough, because any program may log a `world` or a `before`. Its value must
//! also look like a record's.

use super::lenient_json::{Node, NodeKind};
use crate::{Field, Part};
use followspec_common::text::{matches_id, normalize_id};
use followspec_spec::Call;

#[rustfmt::skip]
pub const RECORD_KEYS: [&str; 11] = [
    "call", "name", "reading", "format", "meta", "parameters", "world", "before", "after", "effects", "rules",
];
pub const EFFECT_KEYS: [&str; 3] = ["jumped", "probe", "fault"];

/// What an object in a log is, or was meant to be.
#[derive(Clone, Copy, PartialEq)]
pub enum ObjectClass {
    Record,
    /// It may be a record, so its line is reported as suspect. Either it has part of a record among
    /// foreign keys, or it is malformed before anything identifies it.
    Suspect,
    /// Other JSON, text that happens to contain a brace, or a long wrapper around records.
    Unrelated,
}

/// Classifies an object that parsed without error.
pub fn classify(object: Node) -> ObjectClass {
    let call = object.get("call");
    if call.is_some_and(is_call_id) {
        return ObjectClass::Record;
    }
    let parts = [("world", Part::World), ("before", Part::Entity), ("after", Part::Entity)];
    let has_part = parts
        .into_iter()
        .any(|(key, part)| object.get(key).is_some_and(|value| looks_like_part(value, part)));
    let has_call_under_other_key = object.members().any(|(_, value)| is_call_id(value));
    let has_only_record_keys = || object.members().all(|(key, _)| is_record_key(key.raw()));
    if !has_part {
        ObjectClass::Unrelated
    } else if call.is_some() || has_call_under_other_key || has_only_record_keys() {
        ObjectClass::Record
    } else {
        ObjectClass::Suspect
    }
}

/// Whether a port intends the object as its answer, even if it is not a valid one.
pub fn is_answer(object: Node) -> bool {
    let is_object = |value: Node| value.is_container(NodeKind::Object);
    let has_answer =
        [object.get("after"), object.get("effects")].into_iter().flatten().any(is_object);
    let is_own = |key: Node| key.is_word("error") || is_record_key(key.raw());
    let has_only_own_keys = object.members().all(|(key, _)| is_own(key));
    object.get("after").is_some_and(|after| looks_like_part(after, Part::Entity))
        || (has_only_own_keys && (has_answer || object.get("error").is_some()))
}

fn is_call_id(value: Node) -> bool {
    Call::ALL.iter().any(|call| matches_id(value.raw(), call.id()))
}

/// Whether the value is an object that is empty, or has one of the part's keys.
fn looks_like_part(value: Node, part: Part) -> bool {
    let is_known = |key: Node| {
        let is_nested = || Part::NESTED.iter().any(|nested| key.is_key(nested.key()));
        part.find_field(key.raw()).is_some() || (part == Part::World && is_nested())
    };
    value.kind() == NodeKind::Object
        && (value.members().next().is_none() || value.members().any(|(key, _)| is_known(key)))
}

pub fn is_record_key(key: &[u8]) -> bool {
    RECORD_KEYS.iter().any(|known| matches_id(key, known))
}

/// Whether a key outside any well-formed object belongs to a record. `value` is the text after its
/// colon, which may be truncated, escaped inside a string, or in UTF-16.
pub fn is_record_entry(key: &[u8], value: &[u8]) -> bool {
    let is = |word: &str| matches_id(key, word);
    if is("call") {
        let word = first_word(value);
        let starts_with_word =
            |call: &Call| normalize_id(call.id().as_bytes()).take(word.len()).eq(word.clone());
        return Call::ALL.iter().any(starts_with_word);
    }
    let first = value.iter().find(|byte| !b" \t\0".contains(byte));
    (is("world") || is("before") || is("after"))
        && matches!(first, None | Some(b'{' | b'\r' | b'\n'))
}

/// Whether the text begins with the whole name of a call, in or out of quotes.
pub fn starts_with_call_id(text: &[u8]) -> bool {
    let word = first_word(text);
    Call::ALL.iter().any(|call| matches_id(&word, call.id()))
}

/// Whether the key is that of a field or an effect.
pub fn is_nested_key(key: &[u8]) -> bool {
    let mut keys = Field::all().map(Field::key).chain(EFFECT_KEYS).chain(["effects"]);
    keys.any(|known| matches_id(key, known))
}

/// The first word of the text, quoted or not, normalized as an id. NULs are dropped, for UTF-16.
fn first_word(text: &[u8]) -> Vec<u8> {
    const MAX_BYTES: usize = 48;
    let without_nuls = text.iter().copied().take(MAX_BYTES).filter(|&byte| byte != 0);
    let unquoted = without_nuls.skip_while(|byte| b" \t\\\"'".contains(byte));
    let word: Vec<u8> = unquoted.take_while(|byte| !b" \t\r\n\\\"',}".contains(byte)).collect();
    normalize_id(&word).collect()
}
