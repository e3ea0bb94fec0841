//! JSON as C# loggers write it.
//!
//! A JSON library will not do: it refuses a bare `True`, `NaN` or `(1.0, 2.0, 3.0)`, rounds numbers
//! twice on the way to `f32`, and cannot tell a decimal comma from other damage. Bare words stay
//! text here, and the decoder reads them once it knows the field.

use std::borrow::Cow;
use std::ops::Range;

const MAX_DEPTH: usize = 128;

pub const DECIMAL_COMMA: &str = "a decimal comma makes this value ambiguous: write numbers with a \
    point, as ToString(\"R\", CultureInfo.InvariantCulture) does";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shape {
    Object,
    Array,
    Quoted,
    Bare,
}

/// A value. Its children follow it in the list, up to `next`.
#[derive(Clone, Copy)]
pub struct Token {
    pub shape: Shape,
    pub start: usize,
    pub end: usize,
    pub next: usize,
}

/// What is wrong, and at which byte of the object.
#[derive(Debug)]
pub struct Flaw {
    pub at: usize,
    pub cause: Cow<'static, str>,
}

impl Flaw {
    /// The same flaw, said of the value at this path.
    pub fn within(self, path: &str) -> Flaw {
        Flaw { at: self.at, cause: format!("`{path}`: {}", self.cause).into() }
    }
}

pub struct Parsed {
    /// How many bytes the object takes.
    pub length: Result<usize, Flaw>,
    /// Where the object's own keys are, as far as it could be read.
    pub key_ranges: Vec<Range<usize>>,
}

impl Parsed {
    pub fn keys<'a>(&self, text: &'a [u8]) -> impl Iterator<Item = &'a [u8]> {
        self.key_ranges.iter().map(|range| &text[range.clone()])
    }
}

/// Reads the object with which the text begins into `tokens`.
pub fn parse(text: &[u8], tokens: &mut Vec<Token>) -> Parsed {
    tokens.clear();
    let mut parser = Parser { text, at: 0, tokens, key_ranges: Vec::new() };
    let length = match parser.value(0) {
        Ok(()) => Ok(parser.at),
        Err(cause) => Err(Flaw { at: parser.at, cause: cause.into() }),
    };
    Parsed { length, key_ranges: parser.key_ranges }
}

struct Parser<'a> {
    text: &'a [u8],
    at: usize,
    tokens: &'a mut Vec<Token>,
    key_ranges: Vec<Range<usize>>,
}

impl Parser<'_> {
    /// Moves past the bytes that pass the test, and returns the one after them.
    fn skip(&mut self, passes: impl Fn(u8) -> bool) -> Option<u8> {
        let rest = &self.text[self.at..];
        self.at += rest.iter().position(|&byte| !passes(byte)).unwrap_or(rest.len());
        self.text.get(self.at).copied()
    }

    #[inline(always)]
    fn peek(&mut self) -> Option<u8> {
        match self.text.get(self.at) {
            Some(&byte) if byte > b' ' => Some(byte),
            _ => self.skip(|byte| byte.is_ascii_whitespace()),
        }
    }

    /// Inlined, so that only nesting costs a call.
    #[inline(always)]
    fn value(&mut self, depth: usize) -> Result<(), &'static str> {
        let first = self.peek();
        let start = self.at;
        let shape = match first {
            Some(b'{') => return self.nested(Shape::Object, depth),
            Some(b'[') => return self.nested(Shape::Array, depth),
            Some(b'"') => {
                self.quoted()?;
                Shape::Quoted
            }
            _ => {
                self.bare()?;
                Shape::Bare
            }
        };
        self.tokens.push(Token { shape, start, end: self.at, next: self.tokens.len() + 1 });
        Ok(())
    }

    fn nested(&mut self, shape: Shape, depth: usize) -> Result<(), &'static str> {
        if depth == MAX_DEPTH {
            return Err("the nesting is too deep");
        }
        let index = self.tokens.len();
        let start = self.at;
        self.tokens.push(Token { shape, start, end: start, next: 0 });

        let is_object = shape == Shape::Object;
        let closing = if is_object { b'}' } else { b']' };
        self.at += 1;
        while self.peek() != Some(closing) {
            if is_object {
                self.member(depth)?;
            } else {
                self.value(depth + 1)?;
            }
            match self.peek() {
                Some(b',') => self.at += 1,
                Some(byte) if byte == closing => {}
                _ if is_object => return Err("expected `,` or `}`"),
                _ => return Err("expected `,` or `]`"),
            }
        }
        self.at += 1;
        self.tokens[index] = Token { shape, start, end: self.at, next: self.tokens.len() };
        Ok(())
    }

    fn member(&mut self, depth: usize) -> Result<(), &'static str> {
        if self.peek() != Some(b'"') {
            let splits_a_number = matches!(
                self.text.get(self.at.saturating_sub(2)..=self.at),
                Some([b'0'..=b'9', b',', b'0'..=b'9'])
            );
            if splits_a_number {
                return Err(DECIMAL_COMMA);
            }
            return Err("expected a key in \"quotes\"");
        }
        let start = self.at;
        self.value(depth + 1)?;
        if depth == 0 {
            self.key_ranges.push(start + 1..self.at - 1);
        }
        if self.peek() != Some(b':') {
            return Err("expected `:` after a key");
        }
        self.at += 1;
        self.value(depth + 1)
    }

    #[inline(always)]
    fn quoted(&mut self) -> Result<(), &'static str> {
        self.at += 1;
        loop {
            match self.skip(|byte| !matches!(byte, b'"' | b'\\' | b'\n')) {
                Some(b'"') => break,
                Some(b'\\') if self.text.get(self.at + 1) == Some(&b'\n') => self.at += 1,
                Some(b'\\') => self.at = self.text.len().min(self.at + 2),
                _ => return Err("a quote is never closed"),
            }
        }
        self.at += 1;
        Ok(())
    }

    #[inline(always)]
    fn bare(&mut self) -> Result<(), &'static str> {
        let start = self.at;
        let in_a_word =
            |byte: u8| byte.is_ascii_alphanumeric() || b"+-.".contains(&byte) || byte > 127;
        if self.skip(in_a_word) == Some(b'(') {
            if self.skip(|byte| !matches!(byte, b')' | b'\n' | b'"')) != Some(b')') {
                return Err("expected `)`");
            }
            self.at += 1;
        }
        if self.at == start { Err("expected a value") } else { Ok(()) }
    }
}
