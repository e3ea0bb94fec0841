//! A lenient parser for JSON as C# loggers write it.
//!
//! A JSON library will not do: it rejects a bare `True`, `NaN` or `(1.0, 2.0, 3.0)`, rounds numbers
//! twice on the way to `f32`, and cannot tell a decimal comma from other syntax errors. Bare words
//! stay text here, and the decoder parses them once it knows the field's type.
//!
//! [`parse`] fills a flat, reusable list of [`Token`]s (a tape, as in simdjson), and [`Node`] is a
//! cursor that walks the list as a tree.

use std::borrow::Cow;
use std::ops::Range;

use followspec_common::text::{describe_unknown, excerpt, matches_id};

const MAX_DEPTH: usize = 128;

pub const DECIMAL_COMMA_HINT: &str = "a decimal comma makes this value ambiguous: write numbers with a \
    point, as ToString(\"R\", CultureInfo.InvariantCulture) does";

const REFERENCE_HINT: &str =
    "`$ref` stands for an object elsewhere; set Json.NET's PreserveReferencesHandling to None";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NodeKind {
    Object,
    Array,
    Quoted,
    /// Any unquoted scalar: a number, `true`, `null`, `NaN`, `(1.0, 2.0)`.
    Bare,
}

/// A key or a value, at the bytes `start..end`. Its descendants follow it in the list, up to the
/// index `next`.
#[derive(Clone, Copy)]
pub struct Token {
    kind: NodeKind,
    start: usize,
    end: usize,
    next: usize,
}

pub type Result<T, E = JsonError> = std::result::Result<T, E>;

/// A syntax or decoding error, at a byte offset from the start of the object.
#[derive(Debug)]
pub struct JsonError {
    pub offset: usize,
    pub message: Cow<'static, str>,
}

impl JsonError {
    /// Prefixes the message with the path of the value.
    pub fn in_path(self, path: &str) -> JsonError {
        JsonError { offset: self.offset, message: format!("`{path}`: {}", self.message).into() }
    }
}

pub struct ParsedObject {
    /// The length of the object in bytes, or the syntax error.
    pub length: Result<usize>,
    /// The byte ranges of the top-level keys that were parsed before any error.
    pub key_ranges: Vec<Range<usize>>,
}

impl ParsedObject {
    pub fn keys<'a>(&self, text: &'a [u8]) -> impl Iterator<Item = &'a [u8]> {
        self.key_ranges.iter().map(|range| &text[range.clone()])
    }
}

/// Parses the object at the start of the text into `tokens`. Any text after it is ignored.
pub fn parse(text: &[u8], tokens: &mut Vec<Token>) -> ParsedObject {
    tokens.clear();
    let mut parser = Parser { text, position: 0, tokens, key_ranges: Vec::new() };
    let length = match parser.parse_value(0) {
        Ok(()) => Ok(parser.position),
        Err(message) => Err(JsonError { offset: parser.position, message: message.into() }),
    };
    ParsedObject { length, key_ranges: parser.key_ranges }
}

struct Parser<'a> {
    text: &'a [u8],
    position: usize,
    tokens: &'a mut Vec<Token>,
    key_ranges: Vec<Range<usize>>,
}

impl Parser<'_> {
    /// Skips the bytes that match, and returns the next one without consuming it.
    fn skip_while(&mut self, predicate: impl Fn(u8) -> bool) -> Option<u8> {
        let rest = &self.text[self.position..];
        self.position += rest.iter().position(|&byte| !predicate(byte)).unwrap_or(rest.len());
        self.text.get(self.position).copied()
    }

    #[inline(always)]
    fn peek(&mut self) -> Option<u8> {
        match self.text.get(self.position) {
            Some(&byte) if byte > b' ' => Some(byte),
            _ => self.skip_while(|byte| byte.is_ascii_whitespace()),
        }
    }

    /// Inlined, so that only nesting costs a call.
    #[inline(always)]
    fn parse_value(&mut self, depth: usize) -> Result<(), &'static str> {
        let first = self.peek();
        let start = self.position;
        let kind = match first {
            Some(b'{') => return self.parse_container(NodeKind::Object, depth),
            Some(b'[') => return self.parse_container(NodeKind::Array, depth),
            Some(b'"') => {
                self.parse_string()?;
                NodeKind::Quoted
            }
            _ => {
                self.parse_bare_word()?;
                NodeKind::Bare
            }
        };
        self.tokens.push(Token { kind, start, end: self.position, next: self.tokens.len() + 1 });
        Ok(())
    }

    fn parse_container(&mut self, kind: NodeKind, depth: usize) -> Result<(), &'static str> {
        if depth == MAX_DEPTH {
            return Err("the nesting is too deep");
        }
        let index = self.tokens.len();
        let start = self.position;
        self.tokens.push(Token { kind, start, end: start, next: 0 });

        let is_object = kind == NodeKind::Object;
        let closing = if is_object { b'}' } else { b']' };
        self.position += 1;
        while self.peek() != Some(closing) {
            if is_object {
                self.parse_member(depth)?;
            } else {
                self.parse_value(depth + 1)?;
            }
            match self.peek() {
                Some(b',') => self.position += 1,
                Some(byte) if byte == closing => {}
                _ if is_object => return Err("expected `,` or `}`"),
                _ => return Err("expected `,` or `]`"),
            }
        }
        self.position += 1;
        self.tokens[index] = Token { kind, start, end: self.position, next: self.tokens.len() };
        Ok(())
    }

    fn parse_member(&mut self, depth: usize) -> Result<(), &'static str> {
        if self.peek() != Some(b'"') {
            let is_decimal_comma = matches!(
                self.text.get(self.position.saturating_sub(2)..=self.position),
                Some([b'0'..=b'9', b',', b'0'..=b'9'])
            );
            if is_decimal_comma {
                return Err(DECIMAL_COMMA_HINT);
            }
            return Err("expected a key in \"quotes\"");
        }
        let start = self.position;
        self.parse_value(depth + 1)?;
        if depth == 0 {
            self.key_ranges.push(start + 1..self.position - 1);
        }
        if self.peek() != Some(b':') {
            return Err("expected `:` after a key");
        }
        self.position += 1;
        self.parse_value(depth + 1)
    }

    #[inline(always)]
    fn parse_string(&mut self) -> Result<(), &'static str> {
        self.position += 1;
        loop {
            match self.skip_while(|byte| !matches!(byte, b'"' | b'\\' | b'\n')) {
                Some(b'"') => break,
                Some(b'\\') if self.text.get(self.position + 1) == Some(&b'\n') => {
                    self.position += 1
                }
                Some(b'\\') => self.position = self.text.len().min(self.position + 2),
                _ => return Err("a quote is never closed"),
            }
        }
        self.position += 1;
        Ok(())
    }

    #[inline(always)]
    fn parse_bare_word(&mut self) -> Result<(), &'static str> {
        let start = self.position;
        let is_word_byte =
            |byte: u8| byte.is_ascii_alphanumeric() || b"+-.".contains(&byte) || byte > 127;
        if self.skip_while(is_word_byte) == Some(b'(') {
            if self.skip_while(|byte| !matches!(byte, b')' | b'\n' | b'"')) != Some(b')') {
                return Err("expected `)`");
            }
            self.position += 1;
        }
        if self.position == start { Err("expected a value") } else { Ok(()) }
    }
}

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

    /// The value as it is written, without any quotes around it.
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

    /// Whether the key is this name, ignoring letter case and underscores.
    #[inline]
    pub fn is_key(self, name: &str) -> bool {
        matches_id(self.raw(), name)
    }

    /// Whether the value is a container of this kind. Lua has one type for objects and arrays,
    /// so its encoders write an empty one as either.
    pub fn is_container(self, kind: NodeKind) -> bool {
        let is_container = matches!(self.kind(), NodeKind::Object | NodeKind::Array);
        self.kind() == kind || (is_container && self.children().next().is_none())
    }

    pub fn is_null(self) -> bool {
        self.kind() == NodeKind::Bare && self.is_word("null")
    }

    /// The items of an array, or the keys and values of an object, alternating.
    pub fn children(self) -> impl Iterator<Item = Node<'a>> {
        let (mut index, end) = (self.index + 1, self.token().next);
        std::iter::from_fn(move || {
            let child = (index < end).then_some(Node { index, ..self })?;
            index = child.token().next;
            Some(child)
        })
    }

    /// The keys and values of an object, without Json.NET's `$type` and `$id` metadata.
    pub fn members(self) -> impl Iterator<Item = (Node<'a>, Node<'a>)> {
        let mut children = self.children();
        let members = std::iter::from_fn(move || Some((children.next()?, children.next()?)));
        members.filter(|(key, _)| !matches!(key.raw(), b"$type" | b"$id"))
    }

    /// The value of one of an object's keys.
    pub fn get(self, name: &str) -> Option<Node<'a>> {
        self.members().find(|(key, _)| key.is_key(name)).map(|(_, value)| value)
    }

    /// The values of these keys, in order. Any other key is an error, and a null counts as omitted.
    pub fn destructure<const N: usize>(
        self,
        keys: [&str; N],
        name: &str,
    ) -> Result<[Option<Node<'a>>; N]> {
        if !self.is_container(NodeKind::Object) {
            return Err(self.error(format!("{name} must be an object")));
        }
        let mut values = [None; N];
        for (key, value) in self.members() {
            let Some(index) = keys.iter().position(|known| key.is_key(known)) else {
                return Err(key.unknown_key_error(name, keys));
            };
            if values[index].replace(value).is_some() {
                return Err(key.duplicate_key_error());
            }
        }
        Ok(values.map(|value| value.filter(|value| !value.is_null())))
    }

    pub fn error(self, message: impl Into<Cow<'static, str>>) -> JsonError {
        JsonError { offset: self.token().start, message: message.into() }
    }

    /// The error "expected …, found …" at this value.
    pub fn expected(self, expected: &str) -> JsonError {
        self.error(format!("expected {expected}, found `{}`", excerpt(&self.text())))
    }

    /// The error for a key that is not one of `keys`, in the object with this name.
    pub fn unknown_key_error<'k>(
        self,
        name: &str,
        keys: impl IntoIterator<Item = &'k str>,
    ) -> JsonError {
        if self.is_word("$ref") {
            return self.error(format!("in {name}: {REFERENCE_HINT}"));
        }
        self.error(format!("in {name}: {}", describe_unknown("key", &self.text(), keys)))
    }

    pub fn duplicate_key_error(self) -> JsonError {
        self.error(format!("the key `{}` is given twice", excerpt(&self.text())))
    }
}
