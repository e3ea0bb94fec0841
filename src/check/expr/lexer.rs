//! The lexer. It reads keywords, symbols, literals and names on demand, as the parser asks for
//! them.
//!
//! There is no separate tokenizing pass, because a follower's name may contain any character: where
//! a token ends depends on the names in scope.

use std::ops::Range;

use super::ast::{Atom, FUNCTIONS, Function};
use super::error::{ExprError, Result};
use followspec_common::text::{describe_unknown, excerpt};
use followspec_spec::Rule;

const AXES: [&str; 3] = ["x", "y", "z"];

pub struct Lexer<'a> {
    text: &'a str,
    /// The byte offset at which the last token ended.
    pub end: usize,
}

fn is_word_start(character: char) -> bool {
    character.is_alphabetic() || character == '_'
}

fn is_word_char(character: char) -> bool {
    character.is_alphanumeric() || character == '_'
}

fn prefix_while(text: &str, predicate: impl Fn(char) -> bool) -> &str {
    text.split(|character| !predicate(character)).next().unwrap_or_default()
}

/// The dotted path, such as `world.player.flip`, with which the text starts.
fn path_prefix(text: &str) -> &str {
    prefix_while(text, |character| is_word_char(character) || character == '.')
}

impl<'a> Lexer<'a> {
    pub fn new(text: &'a str) -> Lexer<'a> {
        Lexer { text, end: 0 }
    }

    /// The unread text, from the start of the next token.
    pub fn rest(&self) -> &'a str {
        self.text[self.end..].trim_start()
    }

    /// The byte offset at which the next token starts.
    pub fn start(&self) -> usize {
        self.text.len() - self.rest().len()
    }

    /// Consumes a token of this length, and returns its span.
    fn advance(&mut self, length: usize) -> Range<usize> {
        let start = self.start();
        self.end = start + length;
        start..self.end
    }

    /// Consumes the symbol, if it comes next.
    pub fn eat_symbol(&mut self, symbol: &str) -> bool {
        let is_next = self.rest().starts_with(symbol);
        if is_next {
            self.advance(symbol.len());
        }
        is_next
    }

    /// Consumes the keyword, in any letter case, if it comes next.
    pub fn eat_keyword(&mut self, word: &str) -> bool {
        let is_next = prefix_while(self.rest(), is_word_char).eq_ignore_ascii_case(word);
        if is_next {
            self.advance(word.len());
        }
        is_next
    }

    /// Consumes a `.x`, `.y` or `.z` that directly follows the last token, and returns its index.
    pub fn eat_axis(&mut self) -> Option<usize> {
        let name = prefix_while(self.text[self.end..].strip_prefix('.')?, is_word_char);
        let axis = AXES.iter().position(|&axis| axis == name)?;
        self.advance(1 + name.len());
        Some(axis)
    }

    /// Consumes a function name and its `(`. `fired` is not a function: see [`Self::read_name`].
    pub fn eat_function(&mut self) -> Result<Option<Function>> {
        let name = prefix_while(self.rest(), is_word_char);
        let is_called = self.rest()[name.len()..].trim_start().starts_with('(');
        if !name.starts_with(is_word_start) || !is_called || name == "fired" {
            return Ok(None);
        }
        let span = self.advance(name.len());
        self.eat_symbol("(");
        for (known, function) in FUNCTIONS {
            if known.eq_ignore_ascii_case(name) {
                return Ok(Some(function));
            }
        }
        let known = FUNCTIONS.iter().map(|(known, _)| *known).chain(["fired"]);
        let message = match FUNCTION_HINTS.iter().find(|(names, _)| names.contains(&name)) {
            Some((_, advice)) => format!("`{name}` is no function: {advice}"),
            None => describe_unknown("function", name, known),
        };
        Err(ExprError::new(span, message))
    }

    /// Whether a number or boolean literal comes next, followed by `and` or the end of the text.
    pub fn is_at_trailing_literal(&self) -> bool {
        let mut words = self.rest().split_whitespace();
        let value = words.next().unwrap_or_default().to_lowercase();
        (value.parse::<f64>().is_ok() || value.parse::<bool>().is_ok())
            && words.next().is_none_or(|word| word.eq_ignore_ascii_case("and"))
    }

    /// Whether a field name follows a qualifier of this length. `1.5` is a number, even if a
    /// follower is named `1`.
    pub fn has_field_after(&self, qualifier_len: usize) -> bool {
        self.rest()[qualifier_len..].trim_start().starts_with(is_word_start)
    }

    /// Consumes a literal or an unqualified name.
    pub fn read_atom(&mut self) -> Result<Atom> {
        let rest = self.rest();
        let is_keyword =
            |word: &&str| ["and", "or", "not", "since", "implies"].contains(&&*word.to_lowercase());
        if self.eat_keyword("true") {
            Ok(Atom::Flag(true))
        } else if self.eat_keyword("false") {
            Ok(Atom::Flag(false))
        } else if path_prefix(rest).eq_ignore_ascii_case("first") && self.eat_keyword("first") {
            Ok(Atom::First)
        } else if FUNCTIONS.iter().any(|(name, _)| *name == path_prefix(rest)) {
            let name = path_prefix(rest);
            let message = format!("`{name}` is a function: write `{name}(…)`");
            Err(ExprError::new(self.advance(name.len()), message))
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

    fn read_number(&mut self) -> Result<Atom> {
        let rest = self.rest();
        let mut length = path_prefix(rest).len();
        if rest[..length].ends_with(['e', 'E']) && rest[length..].starts_with(['+', '-']) {
            length += 1 + path_prefix(&rest[length + 1..]).len();
        }
        let (digits, span) = (&rest[..length], self.advance(length));
        let problem = match digits.parse::<f64>() {
            Ok(number) if number.is_finite() => return Ok(Atom::Number(number)),
            Ok(_) => "is too large",
            Err(_) if digits.trim_end_matches(['f', 'F']).parse::<f64>().is_ok() => {
                "needs no `f`: every number is a float"
            }
            Err(_) => "is not a number",
        };
        Err(ExprError::new(span, format!("`{}` {problem}", excerpt(digits))))
    }

    fn read_string(&mut self) -> Result<Atom> {
        let (quote, inside) = self.rest().split_at(1);
        let Some((name, _)) = inside.split_once(quote) else {
            return Err(ExprError::new(self.advance(1), "this quote is never closed"));
        };
        self.advance(name.len() + 2);
        Ok(Atom::String(name.to_owned()))
    }

    /// Consumes a name or a `fired(RULE)`, whose first `qualifier_len` bytes may be any text. A
    /// final `.x`, `.y` or `.z` is left unread.
    pub fn read_name(&mut self, qualifier_len: usize) -> Result<Atom> {
        let qualifier = &self.text[self.advance(qualifier_len)];
        let path = path_prefix(self.rest());
        let path = match path.rsplit_once('.') {
            Some((vector, last)) if AXES.contains(&last) => vector,
            _ => path,
        };
        self.advance(path.len());
        match path.strip_suffix("fired") {
            Some(rest) if rest.is_empty() || rest.ends_with('.') => {
                Ok(Atom::Fired { qualifier: format!("{qualifier}{rest}"), rule: self.read_rule()? })
            }
            _ => Ok(Atom::Name(format!("{qualifier}{path}"))),
        }
    }

    /// Consumes `(jump.wall)`. The id may be quoted.
    fn read_rule(&mut self) -> Result<Rule> {
        if !self.eat_symbol("(") {
            return Err(self.expected("a rule in parentheses, as in `fired(jump.wall)`"));
        }
        let is_quote = |character: char| matches!(character, ' ' | '"' | '\'');
        self.advance(prefix_while(self.rest(), is_quote).len());
        let id = prefix_while(self.rest(), |c| is_word_char(c) || c == '.' || c == '-');
        if id.is_empty() {
            return Err(self.expected("the id of a rule, such as `jump.wall`"));
        }
        let span = self.advance(id.len());
        let Some(rule) = Rule::from_id(id) else {
            let known = Rule::ALL.iter().map(|rule| rule.id());
            return Err(ExprError::new(span, describe_unknown("rule", id, known)));
        };
        self.advance(prefix_while(self.rest(), is_quote).len());
        if self.eat_symbol(")") { Ok(rule) } else { Err(self.expected("`)`")) }
    }

    /// The error "expected …, found …" at the next token.
    pub fn expected(&self, expected: &str) -> ExprError {
        let rest = self.rest();
        let Some(first) = rest.chars().next() else {
            let message = format!("expected {expected}, but the expression ends");
            return ExprError::new(self.end..self.end, message);
        };
        let hint = SYMBOL_HINTS.iter().find(|(symbol, _)| rest.starts_with(symbol));
        let found = match (hint, path_prefix(rest)) {
            (Some((symbol, _)), _) => symbol,
            (None, "") => &rest[..first.len_utf8()],
            (None, word) => word,
        };
        let mut message = format!("expected {expected}, found `{}`", excerpt(found));
        if let Some((_, advice)) = hint {
            message += advice;
        } else if first == ',' && rest[1..].starts_with(|c: char| c.is_ascii_digit()) {
            message += "; write a decimal point, not a comma";
        }
        ExprError::new(self.start()..self.start() + found.len(), message)
    }
}

/// Functions of other temporal logics, each with what to write in their place.
const FUNCTION_HINTS: [(&[&str], &str); 6] = [
    (&["first"], "write it without parentheses"),
    (&["since"], "it goes between its operands, as in `P since Q`"),
    (&["always", "globally"], "leave it out, since a condition is judged at every step"),
    (&["historically"], "write `not once(not P)`"),
    (
        &["next"],
        "time looks back, so for `P implies next(Q)` write `not first and previous(P) implies Q`",
    ),
    (&["eventually"], "time looks back, so use `once(P)`, or `eventually = true` in an [[expect]]"),
];

/// Symbols from other languages and from word processors, each with a hint for the error message.
/// The first match wins, so a symbol comes before its own prefixes.
const SYMBOL_HINTS: [(&str, &str); 17] = [
    ("until", "; time looks back, so write `P since Q`"),
    ("while", "; for \"Q while P\", write `P implies Q`"),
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

#[cfg(test)]
mod tests {
    use crate::expr::test_support::PARTY;

    #[test]
    fn literals_keywords_and_rules_have_many_spellings() {
        for text in [
            "Kabbu.jumps<+5 AND Kabbu.jumps>.5 And Kabbu.jumps!=5.",
            "Kabbu.jumps < 1e3 and Kabbu.jumps > 1E-3 and Kabbu.jumps == 0.2e+1 and Kabbu.jumps>-2.e0",
            "Kabbu.onground == True and Kabbu.dead != TRUE",
            "Kabbu.fired(jump.wall) == 7 and Kabbu.fired( \"jump.wall\" )==7",
            "Kabbu.fired('jump.wall') == 7 and Kabbu.fired(temp.no-player) == 0",
            " Kabbu. jumps\u{a0}==\t2\r\nand\nLeif.jumps == 102 ",
        ] {
            assert!(PARTY.holds(text), "{text}");
        }
    }
}
