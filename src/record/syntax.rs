//! JSON as C# loggers write it.
//!
//! A JSON library will not do: it refuses a bare `True`, `NaN` or `(1.0, 2.0, 3.0)`, rounds numbers
//! twice on the way to `f32`, and cannot tell a decimal comma from other damage. Bare words stay
//! text here, and the decoder reads them once it knows the field.

use std::borrow::Cow;

/// Text is a record if it has one of these keys.
const RECORD_KEYS: [&str; 4] = ["call", "world", "before", "after"];
const MAX_DEPTH: usize = 128;

pub const DECIMAL_COMMA: &str = "a decimal comma makes this value ambiguous: write numbers with a \
    point, as ToString(\"R\", CultureInfo.InvariantCulture) does";

pub fn is_record_key(key: &[u8]) -> bool {
    RECORD_KEYS.iter().any(|it| it.as_bytes().eq_ignore_ascii_case(key))
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Object,
    Array,
    Quoted,
    Bare,
}

/// A value. Its children follow it in the list, up to `next`.
#[derive(Clone, Copy)]
pub struct Token {
    kind: Kind,
    start: usize,
    end: usize,
    next: usize,
}

/// What is wrong, and at which byte of the object.
#[derive(Debug)]
pub struct Flaw {
    pub at: usize,
    pub cause: Cow<'static, str>,
}

pub struct Parsed {
    /// The length of the object.
    pub result: Result<usize, Flaw>,
    /// Whether the object, as far as it could be read, has one of a record's keys.
    pub is_record: bool,
}

/// Reads the object with which the text begins into `tokens`.
pub fn parse(text: &[u8], tokens: &mut Vec<Token>) -> Parsed {
    tokens.clear();
    let mut parser = Parser { text, at: 0, tokens, is_record: false };
    let result = parser.value(0).map(|()| parser.at);
    let result = result.map_err(|cause| Flaw { at: parser.at, cause: cause.into() });
    Parsed { result, is_record: parser.is_record }
}

struct Parser<'a> {
    text: &'a [u8],
    at: usize,
    tokens: &'a mut Vec<Token>,
    is_record: bool,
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
        let (first, start) = (self.peek(), self.at);
        let kind = match first {
            Some(b'{') => return self.nested(Kind::Object, depth),
            Some(b'[') => return self.nested(Kind::Array, depth),
            Some(b'"') => self.quoted().map(|()| Kind::Quoted),
            _ => self.bare().map(|()| Kind::Bare),
        }?;
        self.tokens.push(Token { kind, start, end: self.at, next: self.tokens.len() + 1 });
        Ok(())
    }

    fn nested(&mut self, kind: Kind, depth: usize) -> Result<(), &'static str> {
        let (index, start) = (self.tokens.len(), self.at);
        self.tokens.push(Token { kind, start, end: start, next: 0 });
        match kind {
            _ if depth == MAX_DEPTH => Err("the nesting is too deep"),
            Kind::Object => self.items(b'}', |it| it.member(depth)),
            _ => self.items(b']', |it| it.value(depth + 1)),
        }?;
        self.tokens[index] = Token { kind, start, end: self.at, next: self.tokens.len() };
        Ok(())
    }

    fn items(
        &mut self,
        closing: u8,
        item: impl Fn(&mut Self) -> Result<(), &'static str>,
    ) -> Result<(), &'static str> {
        self.at += 1;
        while self.peek() != Some(closing) {
            item(self)?;
            match self.peek() {
                Some(b',') => self.at += 1,
                Some(byte) if byte == closing => {}
                _ if closing == b'}' => return Err("expected `,` or `}`"),
                _ => return Err("expected `,` or `]`"),
            }
        }
        self.at += 1;
        Ok(())
    }

    fn member(&mut self, depth: usize) -> Result<(), &'static str> {
        if self.peek() != Some(b'"') {
            let splits_a_number = matches!(
                self.text.get(self.at.saturating_sub(2)..=self.at),
                Some([b'0'..=b'9', b',', b'0'..=b'9'])
            );
            return Err(if splits_a_number {
                DECIMAL_COMMA
            } else {
                "expected a key in \"quotes\""
            });
        }
        let start = self.at;
        self.value(depth + 1)?;
        self.is_record |= depth == 0 && is_record_key(&self.text[start + 1..self.at - 1]);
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
                Some(b'"') => break self.at += 1,
                Some(b'\\') if self.text.get(self.at + 1) == Some(&b'\n') => self.at += 1,
                Some(b'\\') => self.at = self.text.len().min(self.at + 2),
                _ => return Err("a quote is never closed"),
            }
        }
        Ok(())
    }

    #[inline(always)]
    fn bare(&mut self) -> Result<(), &'static str> {
        let start = self.at;
        if self.peek() == Some(b'(') {
            if self.skip(|byte| !matches!(byte, b')' | b'\n' | b'"')) != Some(b')') {
                return Err("expected `)`");
            }
            self.at += 1;
        } else {
            self.skip(|byte| byte.is_ascii_alphanumeric() || b"+-.".contains(&byte) || byte > 127);
        }
        if self.at == start { Err("expected a value") } else { Ok(()) }
    }
}

/// A value of a parsed object.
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

    pub fn kind(self) -> Kind {
        self.tokens[self.index].kind
    }

    /// The value as it is written, less any quotes around it.
    pub fn raw(self) -> &'a [u8] {
        let Token { kind, start, end, .. } = self.tokens[self.index];
        let quotes = usize::from(kind == Kind::Quoted);
        &self.text[start + quotes..end - quotes]
    }

    /// [`Node::raw`], with escapes resolved. A backslash that escapes nothing stands for itself.
    pub fn text(self) -> Cow<'a, str> {
        let Token { kind, start, end, .. } = self.tokens[self.index];
        if kind == Kind::Quoted
            && self.raw().contains(&b'\\')
            && let Ok(text) = serde_json::from_slice::<String>(&self.text[start..end])
        {
            return text.into();
        }
        String::from_utf8_lossy(self.raw())
    }

    pub fn is_null(self) -> bool {
        self.kind() == Kind::Bare && self.raw().eq_ignore_ascii_case(b"null")
    }

    pub fn children(self) -> impl Iterator<Item = Node<'a>> {
        let indices = std::iter::successors(Some(self.index + 1), move |&index| {
            self.tokens.get(index).map(|token| token.next)
        });
        let end = self.tokens[self.index].next;
        indices.take_while(move |&index| index < end).map(move |index| Node { index, ..self })
    }

    /// The keys and values of an object.
    pub fn members(self) -> impl Iterator<Item = (Node<'a>, Node<'a>)> {
        let mut children = self.children();
        std::iter::from_fn(move || children.next().zip(children.next()))
    }

    pub fn flaw(self, cause: impl Into<Cow<'static, str>>) -> Flaw {
        Flaw { at: self.tokens[self.index].start, cause: cause.into() }
    }
}
