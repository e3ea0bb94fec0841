//! Reads words, numbers and signs, as the parser asks for them.
//!
//! The text cannot be cut into tokens beforehand, since a follower's name may hold any character.

use std::ops::Range;

use super::mistake::ExprError;
use super::syntax::{Atom, Axis, FUNCTIONS, Function};
use followspec_common::text::{describe_unknown, excerpt};
use followspec_spec::Rule;

pub struct Lexer<'a> {
    text: &'a str,
    /// Where the last token ended.
    pub end: usize,
}

fn is_word_start(character: char) -> bool {
    character.is_alphabetic() || character == '_'
}

fn is_word_char(character: char) -> bool {
    character.is_alphanumeric() || character == '_'
}

fn prefix_while(text: &str, belongs: impl Fn(char) -> bool) -> &str {
    text.split(|character| !belongs(character)).next().unwrap_or_default()
}

/// Words and the dots between them.
fn path_prefix(text: &str) -> &str {
    prefix_while(text, |character| is_word_char(character) || character == '.')
}

impl<'a> Lexer<'a> {
    pub fn new(text: &'a str) -> Lexer<'a> {
        Lexer { text, end: 0 }
    }

    /// The text from the next token on.
    pub fn rest(&self) -> &'a str {
        self.text[self.end..].trim_start()
    }

    /// Where the next token starts.
    pub fn start(&self) -> usize {
        self.text.len() - self.rest().len()
    }

    fn advance(&mut self, length: usize) -> Range<usize> {
        let start = self.start();
        self.end = start + length;
        start..self.end
    }

    /// Takes the sign, if it comes next.
    pub fn eat_symbol(&mut self, sign: &str) -> bool {
        let is_next = self.rest().starts_with(sign);
        if is_next {
            self.advance(sign.len());
        }
        is_next
    }

    /// Takes the word, in any letter case, if it comes next.
    pub fn eat_keyword(&mut self, word: &str) -> bool {
        let is_next = prefix_while(self.rest(), is_word_char).eq_ignore_ascii_case(word);
        if is_next {
            self.advance(word.len());
        }
        is_next
    }

    /// Takes a `.x`, `.y` or `.z` that is joined to the last token.
    pub fn eat_axis(&mut self) -> Option<Axis> {
        let name = prefix_while(self.text[self.end..].strip_prefix('.')?, is_word_char);
        let axis = Axis::from_name(name)?;
        self.advance(1 + name.len());
        Some(axis)
    }

    /// Takes the name of a function, and its `(`.
    pub fn eat_function(&mut self) -> Result<Option<Function>, ExprError> {
        let name = prefix_while(self.rest(), is_word_char);
        let is_called = self.rest()[name.len()..].trim_start().starts_with('(');
        if !name.starts_with(is_word_start) || !is_called || name == "fired" {
            return Ok(None);
        }
        let place = self.advance(name.len());
        self.eat_symbol("(");
        for (known, function) in FUNCTIONS {
            if known.eq_ignore_ascii_case(name) {
                return Ok(Some(function));
            }
        }
        let known = FUNCTIONS.iter().map(|(known, _)| *known).chain(["fired"]);
        Err(ExprError::new(place, describe_unknown("function", name, known)))
    }

    /// Whether a plain value comes next, and then `and` or the end.
    pub fn is_at_trailing_literal(&self) -> bool {
        let mut words = self.rest().split_whitespace();
        let value = words.next().unwrap_or_default().to_lowercase();
        (value.parse::<f64>().is_ok() || value.parse::<bool>().is_ok())
            && words.next().is_none_or(|word| word.eq_ignore_ascii_case("and"))
    }

    /// Whether a field's name comes after so many bytes. `1.5` is a number, whoever is called `1`.
    pub fn has_field_after(&self, claimed: usize) -> bool {
        self.rest()[claimed..].trim_start().starts_with(is_word_start)
    }

    pub fn read_atom(&mut self) -> Result<Atom, ExprError> {
        let rest = self.rest();
        let is_keyword =
            |word: &&str| ["and", "or", "not", "implies"].contains(&&*word.to_lowercase());
        if self.eat_keyword("true") {
            Ok(Atom::Flag(true))
        } else if self.eat_keyword("false") {
            Ok(Atom::Flag(false))
        } else if rest.strip_prefix('.').unwrap_or(rest).starts_with(|c: char| c.is_ascii_digit()) {
            self.read_number()
        } else if rest.starts_with(['"', '\'']) {
            self.read_string()
        } else if rest.starts_with(is_word_start) && !is_keyword(&path_prefix(rest)) {
            self.read_name(0)
        } else {
            Err(self.expected("a value"))
        }
    }

    fn read_number(&mut self) -> Result<Atom, ExprError> {
        let rest = self.rest();
        let mut length = path_prefix(rest).len();
        if rest[..length].ends_with(['e', 'E']) && rest[length..].starts_with(['+', '-']) {
            length += 1 + path_prefix(&rest[length + 1..]).len();
        }
        let (digits, place) = (&rest[..length], self.advance(length));
        let cause = match digits.parse::<f64>() {
            Ok(number) if number.is_finite() => return Ok(Atom::Number(number)),
            Ok(_) => "is too large",
            Err(_) if digits.trim_end_matches(['f', 'F']).parse::<f64>().is_ok() => {
                "needs no `f`: every number is a float"
            }
            Err(_) => "is not a number",
        };
        Err(ExprError::new(place, format!("`{}` {cause}", excerpt(digits))))
    }

    fn read_string(&mut self) -> Result<Atom, ExprError> {
        let (quote, inside) = self.rest().split_at(1);
        let Some((name, _)) = inside.split_once(quote) else {
            return Err(ExprError::new(self.advance(1), "this quote is never closed"));
        };
        self.advance(name.len() + 2);
        Ok(Atom::Quoted(name.to_owned()))
    }

    /// Takes a name, whose first bytes the vocabulary may have claimed, but leaves its `.x`.
    pub fn read_name(&mut self, claimed: usize) -> Result<Atom, ExprError> {
        let owner = &self.text[self.advance(claimed)];
        let path = path_prefix(self.rest());
        let path = match path.rsplit_once('.') {
            Some((vector, last)) if Axis::from_name(last).is_some() => vector,
            _ => path,
        };
        self.advance(path.len());
        match path.strip_suffix("fired") {
            Some(rest) if rest.is_empty() || rest.ends_with('.') => {
                Ok(Atom::Fired { owner: format!("{owner}{rest}"), rule: self.read_rule()? })
            }
            _ => Ok(Atom::Name(format!("{owner}{path}"))),
        }
    }

    /// Takes `(jump.wall)`, in which the id may have quotes.
    fn read_rule(&mut self) -> Result<Rule, ExprError> {
        if !self.eat_symbol("(") {
            return Err(self.expected("a rule in parentheses, as in `fired(jump.wall)`"));
        }
        let is_quote = |character: char| matches!(character, ' ' | '"' | '\'');
        self.advance(prefix_while(self.rest(), is_quote).len());
        let id = prefix_while(self.rest(), |c| is_word_char(c) || c == '.' || c == '-');
        if id.is_empty() {
            return Err(self.expected("the id of a rule, such as `jump.wall`"));
        }
        let place = self.advance(id.len());
        let Some(rule) = Rule::from_id(id) else {
            let known = Rule::ALL.iter().map(|rule| rule.id());
            return Err(ExprError::new(place, describe_unknown("rule", id, known)));
        };
        self.advance(prefix_while(self.rest(), is_quote).len());
        if self.eat_symbol(")") { Ok(rule) } else { Err(self.expected("`)`")) }
    }

    /// The mistake that the next token is not what should come.
    pub fn expected(&self, wanted: &str) -> ExprError {
        let rest = self.rest();
        let Some(first) = rest.chars().next() else {
            let message = format!("expected {wanted}, but the expression ends");
            return ExprError::new(self.end..self.end, message);
        };
        let habit = SYMBOL_HINTS.iter().find(|(sign, _)| rest.starts_with(sign));
        let found = match (habit, path_prefix(rest)) {
            (Some((sign, _)), _) => sign,
            (None, "") => &rest[..first.len_utf8()],
            (None, word) => word,
        };
        let mut message = format!("expected {wanted}, found `{}`", excerpt(found));
        if let Some((_, advice)) = habit {
            message += advice;
        } else if first == ',' && rest[1..].starts_with(|c: char| c.is_ascii_digit()) {
            message += "; write a decimal point, not a comma";
        }
        ExprError::new(self.start()..self.start() + found.len(), message)
    }
}

/// Signs from other languages and from word processors, each with its advice.
const SYMBOL_HINTS: [(&str, &str); 15] = [
    ("&&", "; write `and`"),
    ("||", "; write `or`"),
    ("=>", "; write `implies`, or `>=`"),
    ("=<", "; write `<=`"),
    ("==", ""),
    ("!=", ""),
    ("=", "; write `==`"),
    ("!", "; write `not`"),
    ("“", "; use straight quotes"),
    ("‘", "; use straight quotes"),
    ("\\", "; the shell may have left it, so put names in 'single quotes'"),
    ("−", "; write a plain `-`"),
    ("–", "; write a plain `-`"),
    ("≤", "; write `<=`"),
    ("≥", "; write `>=`"),
];
