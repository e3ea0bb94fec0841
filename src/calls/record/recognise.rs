//! Tells a record, or a port's answer, from the JSON that other programs write to the same log.
//!
//! A key alone proves nothing: anyone may log a `world` or a `before`. Its value must look the part.

use super::node::Node;
use super::syntax::NodeKind;
use crate::{Field, Part};
use followspec_common::text::{matches_id, normalize_id};
use followspec_spec::Call;

pub const RECORD_KEYS: [&str; 10] =
    ["call", "name", "reading", "format", "meta", "world", "before", "after", "effects", "rules"];
pub const EFFECT_KEYS: [&str; 3] = ["jumped", "probe", "fault"];

/// What a whole JSON object is.
#[derive(Clone, Copy, PartialEq)]
pub enum ObjectClass {
    Record,
    /// It has a part of a record, among keys that no record has.
    Suspect,
    Unrelated,
}

pub fn classify(object: Node) -> ObjectClass {
    let call = object.get("call");
    if call.is_some_and(is_call_id) {
        return ObjectClass::Record;
    }
    let parts = [("world", Part::World), ("before", Part::Entity), ("after", Part::Entity)];
    let has_a_part = parts
        .into_iter()
        .any(|(key, part)| object.get(key).is_some_and(|value| looks_like_part(value, part)));
    let misspells_the_call = object.members().any(|(_, value)| is_call_id(value));
    if !has_a_part {
        ObjectClass::Unrelated
    } else if call.is_some() || misspells_the_call || has_only_record_keys(object) {
        ObjectClass::Record
    } else {
        ObjectClass::Suspect
    }
}

/// Whether a port means the object as its answer, be that right or wrong.
pub fn is_answer(object: Node) -> bool {
    let is_object = |value: Node| value.is_container(NodeKind::Object);
    let has_answer =
        [object.get("after"), object.get("effects")].into_iter().flatten().any(is_object);
    let is_own = |key: Node| key.is_word("error") || is_record_key(key);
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
        let is_inner = || Part::NESTED.iter().any(|inner| key.is_key(inner.key()));
        part.find_field(key.raw()).is_some() || (part == Part::World && is_inner())
    };
    value.kind() == NodeKind::Object
        && (value.members().next().is_none() || value.members().any(|(key, _)| is_known(key)))
}

fn is_record_key(key: Node) -> bool {
    RECORD_KEYS.iter().any(|known| key.is_key(known))
}

fn has_only_record_keys(object: Node) -> bool {
    object.members().all(|(key, _)| is_record_key(key))
}

/// Whether a key that could not be parsed with its object is a record's, going by the text after
/// its colon. That text may be cut off, quoted inside a string, or in UTF-16.
pub fn is_record_entry(key: &[u8], after_the_colon: &[u8]) -> bool {
    let is = |word: &str| matches_id(key, word);
    if is("call") {
        let word = first_word(after_the_colon);
        let begins =
            |call: &Call| normalize_id(call.id().as_bytes()).take(word.len()).eq(word.clone());
        return Call::ALL.iter().any(begins);
    }
    let first = after_the_colon.iter().find(|byte| !b" \t\0".contains(byte));
    (is("world") || is("before") || is("after"))
        && matches!(first, None | Some(b'{' | b'\r' | b'\n'))
}

/// Whether the text begins with the whole name of a call, in or out of quotes.
pub fn starts_with_call_id(text: &[u8]) -> bool {
    let word = first_word(text);
    Call::ALL.iter().any(|call| matches_id(&word, call.id()))
}

/// Whether the key belongs somewhere inside a record, below its top.
pub fn is_nested_key(key: &[u8]) -> bool {
    let mut keys = Field::all().map(Field::key).chain(EFFECT_KEYS).chain(["effects"]);
    keys.any(|known| matches_id(key, known))
}

/// The letters of the value with which the text begins, in or out of quotes.
fn first_word(text: &[u8]) -> Vec<u8> {
    const LONGEST: usize = 48;
    let narrowed = text.iter().copied().take(LONGEST).filter(|&byte| byte != 0);
    let unquoted = narrowed.skip_while(|byte| b" \t\\\"'".contains(byte));
    let word: Vec<u8> = unquoted.take_while(|byte| !b" \t\r\n\\\"',}".contains(byte)).collect();
    normalize_id(&word).collect()
}
