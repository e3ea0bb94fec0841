//! A walk over the values of a parsed object.

use std::borrow::Cow;

use super::syntax::{JsonError, NodeKind, Token};
use followspec_common::text::{describe_unknown, excerpt, matches_id};

/// One value of a parsed object.
#[derive(Clone, Copy)]
pub struct Node<'a> {
    text: &'a [u8],
    tokens: &'a [Token],
    index: usize,
}

impl<'a> Node<'a> {
    pub fn root(text: &'a [u8], tokens: &'a [Token]) -> Node<'a> {
        Node { text, tokens, index: 0 }
    }

    fn token(self) -> Token {
        self.tokens[self.index]
    }

    pub fn kind(self) -> NodeKind {
        self.token().kind
    }

    /// The value as it is written.
    pub fn source(self) -> &'a [u8] {
        &self.text[self.token().start..self.token().end]
    }

    /// The value as it is written, less any quotes around it.
    pub fn raw(self) -> &'a [u8] {
        let source = self.source();
        if self.kind() == NodeKind::Quoted { &source[1..source.len() - 1] } else { source }
    }

    /// [`Node::raw`], with escapes resolved. A backslash that escapes nothing stands for itself.
    pub fn text(self) -> Cow<'a, str> {
        if self.kind() == NodeKind::Quoted
            && self.raw().contains(&b'\\')
            && let Ok(text) = serde_json::from_slice::<String>(self.source())
        {
            return text.into();
        }
        String::from_utf8_lossy(self.raw())
    }

    /// Whether the value is this word, in any letter case.
    #[inline]
    pub fn is_word(self, word: &str) -> bool {
        self.raw().trim_ascii().eq_ignore_ascii_case(word.as_bytes())
    }

    /// Whether the key [`spells`] this name.
    #[inline]
    pub fn is_key(self, name: &str) -> bool {
        matches_id(self.raw(), name)
    }

    /// Whether the value can stand for one of this shape. Lua has one type for objects and arrays,
    /// so its encoders write an empty one as either.
    pub fn is_container(self, shape: NodeKind) -> bool {
        let is_container = matches!(self.kind(), NodeKind::Object | NodeKind::Array);
        self.kind() == shape || (is_container && self.children().next().is_none())
    }

    pub fn is_null(self) -> bool {
        self.kind() == NodeKind::Bare && self.is_word("null")
    }

    /// The items of an array, or the keys and values of an object by turns.
    pub fn children(self) -> Children<'a> {
        Children { next: Node { index: self.index + 1, ..self }, end: self.token().next }
    }

    /// The keys and values of an object, less Json.NET's notes on it.
    pub fn members(self) -> impl Iterator<Item = (Node<'a>, Node<'a>)> {
        let mut children = self.children();
        let members = std::iter::from_fn(move || Some((children.next()?, children.next()?)));
        members.filter(|(key, _)| !matches!(key.raw(), b"$type" | b"$id"))
    }

    /// The value of one of an object's keys.
    pub fn get(self, wanted: &str) -> Option<Node<'a>> {
        self.members().find(|(key, _)| key.is_key(wanted)).map(|(_, value)| value)
    }

    /// The values of these keys, which are all that the object may have. A null counts as left out.
    pub fn destructure<const N: usize>(
        self,
        keys: [&str; N],
        name: &str,
    ) -> Result<[Option<Node<'a>>; N], JsonError> {
        if !self.is_container(NodeKind::Object) {
            return Err(self.error(format!("{name} must be an object")));
        }
        let mut values = [None; N];
        let mut is_given = [false; N];
        for (key, value) in self.members() {
            let Some(index) = keys.iter().position(|known| key.is_key(known)) else {
                return Err(key.error(format!("in {name}: {}", key.unknown_key_message(keys))));
            };
            if is_given[index] {
                return Err(key.duplicate_key_error());
            }
            is_given[index] = true;
            if !value.is_null() {
                values[index] = Some(value);
            }
        }
        Ok(values)
    }

    pub fn error(self, cause: impl Into<Cow<'static, str>>) -> JsonError {
        JsonError { offset: self.token().start, message: cause.into() }
    }

    /// The flaw of a value that should have been something else.
    pub fn expected(self, wanted: &str) -> JsonError {
        self.error(format!("expected {wanted}, found `{}`", excerpt(&self.text())))
    }

    /// What to say of a key that is none of these.
    pub fn unknown_key_message<'k>(self, keys: impl IntoIterator<Item = &'k str>) -> String {
        if self.is_word("$ref") {
            return "`$ref` stands for an object elsewhere; set Json.NET's \
                    PreserveReferencesHandling to None"
                .to_owned();
        }
        describe_unknown("key", &self.text(), keys)
    }

    /// The flaw of a key that its object has already.
    pub fn duplicate_key_error(self) -> JsonError {
        self.error(format!("the key `{}` is given twice", excerpt(&self.text())))
    }
}

pub struct Children<'a> {
    next: Node<'a>,
    end: usize,
}

impl<'a> Iterator for Children<'a> {
    type Item = Node<'a>;

    fn next(&mut self) -> Option<Node<'a>> {
        let child = self.next;
        if child.index >= self.end {
            return None;
        }
        self.next.index = child.token().next;
        Some(child)
    }
}
