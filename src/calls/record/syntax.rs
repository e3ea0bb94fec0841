//! JSON as C# loggers write it.
//!
//! A JSON library will not do: it refuses a bare `True`, `NaN` or `(1.0, 2.0, 3.0)`, rounds numbers
//! twice on the way to `f32`, and cannot tell a decimal comma from other damage. Bare words stay
//! text here, and the decoder reads them once it knows the field.

use std::borrow::Cow;
use std::ops::Range;

const MAX_DEPTH: usize = 128;

pub const DECIMAL_COMMA_HINT: &str = "a decimal comma makes this value ambiguous: write numbers with a \
    point, as ToString(\"R\", CultureInfo.InvariantCulture) does";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NodeKind {
    Object,
    Array,
    Quoted,
    Bare,
}

/// A value. Its children follow it in the list, up to `next`.
#[derive(Clone, Copy)]
pub struct Token {
    pub kind: NodeKind,
    pub start: usize,
    pub end: usize,
    pub next: usize,
}

/// What is wrong, and at which byte of the object.
#[derive(Debug)]
pub struct JsonError {
    pub offset: usize,
    pub message: Cow<'static, str>,
}

impl JsonError {
    /// The same flaw, said of the value at this path.
    pub fn in_path(self, path: &str) -> JsonError {
        JsonError { offset: self.offset, message: format!("`{path}`: {}", self.message).into() }
    }
}

pub struct ParseResult {
    /// How many bytes the object takes.
    pub length: Result<usize, JsonError>,
    /// Where the object's own keys are, as far as it could be read.
    pub key_ranges: Vec<Range<usize>>,
}

impl ParseResult {
    pub fn keys<'a>(&self, text: &'a [u8]) -> impl Iterator<Item = &'a [u8]> {
        self.key_ranges.iter().map(|range| &text[range.clone()])
    }
}

/// Reads the object with which the text begins into `tokens`.
pub fn parse(text: &[u8], tokens: &mut Vec<Token>) -> ParseResult {
    tokens.clear();
    let mut parser = Parser { text, position: 0, tokens, key_ranges: Vec::new() };
    let length = match parser.parse_value(0) {
        Ok(()) => Ok(parser.position),
        Err(cause) => Err(JsonError { offset: parser.position, message: cause.into() }),
    };
    ParseResult { length, key_ranges: parser.key_ranges }
}

struct Parser<'a> {
    text: &'a [u8],
    position: usize,
    tokens: &'a mut Vec<Token>,
    key_ranges: Vec<Range<usize>>,
}

impl Parser<'_> {
    /// Moves past the bytes that pass the test, and returns the one after them.
    fn skip_while(&mut self, passes: impl Fn(u8) -> bool) -> Option<u8> {
        let rest = &self.text[self.position..];
        self.position += rest.iter().position(|&byte| !passes(byte)).unwrap_or(rest.len());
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
        let shape = match first {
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
        self.tokens.push(Token {
            kind: shape,
            start,
            end: self.position,
            next: self.tokens.len() + 1,
        });
        Ok(())
    }

    fn parse_container(&mut self, shape: NodeKind, depth: usize) -> Result<(), &'static str> {
        if depth == MAX_DEPTH {
            return Err("the nesting is too deep");
        }
        let index = self.tokens.len();
        let start = self.position;
        self.tokens.push(Token { kind: shape, start, end: start, next: 0 });

        let is_object = shape == NodeKind::Object;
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
        self.tokens[index] =
            Token { kind: shape, start, end: self.position, next: self.tokens.len() };
        Ok(())
    }

    fn parse_member(&mut self, depth: usize) -> Result<(), &'static str> {
        if self.peek() != Some(b'"') {
            let splits_a_number = matches!(
                self.text.get(self.position.saturating_sub(2)..=self.position),
                Some([b'0'..=b'9', b',', b'0'..=b'9'])
            );
            if splits_a_number {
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
        let in_a_word =
            |byte: u8| byte.is_ascii_alphanumeric() || b"+-.".contains(&byte) || byte > 127;
        if self.skip_while(in_a_word) == Some(b'(') {
            if self.skip_while(|byte| !matches!(byte, b')' | b'\n' | b'"')) != Some(b')') {
                return Err("expected `)`");
            }
            self.position += 1;
        }
        if self.position == start { Err("expected a value") } else { Ok(()) }
    }
}
