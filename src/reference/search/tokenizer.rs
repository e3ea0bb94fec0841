//! Text analysis for the search, applied alike to articles and to queries: tokenization, stop
//! words, splitting of compound identifiers, and stemming with the Snowball English (Porter2)
//! stemmer.

use rust_stemmers::{Algorithm, Stemmer};

/// Words that say nothing about a query's subject. "Follower" is one, since every query is about
/// one.
const STOP_WORDS: &str =
    "a about am an and any are as at be been but by can could did didnt do does
    doesnt dont follower followers for from get gets getting got happen happens has have he her his
    how i if in into is isnt it its me mean means my of on or she should so than that the their them
    there they this to was we were what whats when where which while who why will with wont would
    you your";

/// A word or an identifier, with its inner punctuation: `frame-rate`, `EntityControl.DoFollow`.
pub struct Token<'a> {
    pub text: &'a str,
}

/// Splits text into tokens, without the punctuation around them or a possessive `'s`.
pub fn tokenize(text: &str) -> Vec<Token<'_>> {
    let is_token_char = |c: char| c.is_alphanumeric() || "._-/\\'’".contains(c);
    let mut tokens = Vec::new();
    for run in text.split(|c| !is_token_char(c)) {
        let run = run.trim_matches(|c: char| !c.is_alphanumeric());
        let text = run.trim_end_matches("'s").trim_end_matches("’s");
        if !text.is_empty() {
            tokens.push(Token { text });
        }
    }
    tokens
}

impl<'a> Token<'a> {
    pub fn is_stop_word(&self) -> bool {
        let normalized = normalize(self.text);
        STOP_WORDS.split_whitespace().any(|word| word == normalized)
    }

    /// Whether it is a dotted id, a member name or a path, which a query must match as a whole.
    pub fn is_qualified_name(&self) -> bool {
        self.text.contains(['.', '/', '\\'])
    }

    pub fn stem(&self) -> String {
        stem(self.text)
    }

    /// The stem of this token and the next as one word, so that "hit wall" matches `hitwall`. The
    /// first loses a final s, so that "hits wall" matches too.
    pub fn bigram(&self, next: &Token) -> String {
        let first = self.text.trim_end_matches(['s', 'S']);
        stem(&[first, next.text].concat())
    }

    /// Splits a compound by one level: `EntityControl.DoFollow` into `EntityControl` and
    /// `DoFollow`, `DoFollow` into `Do` and `Follow`, and `60fps` into `60` and `fps`. A plain word
    /// has none.
    pub fn subtokens(&self) -> Vec<Token<'a>> {
        let separators = ['.', '_', '-', '/', '\\'];
        if self.text.contains(separators) {
            return self.text.split(separators).flat_map(tokenize).collect();
        }
        let mut subtokens = Vec::new();
        let mut start = 0;
        for (previous, (at, current)) in self.text.chars().zip(self.text.char_indices().skip(1)) {
            if (previous.is_lowercase() && current.is_uppercase())
                || (previous.is_numeric() && current.is_alphabetic())
            {
                subtokens.push(Token { text: &self.text[start..at] });
                start = at;
            }
        }
        if start > 0 {
            subtokens.push(Token { text: &self.text[start..] });
        }
        subtokens
    }
}

/// Lower case, with only the letters and digits.
fn normalize(text: &str) -> String {
    text.to_lowercase().chars().filter(|c| c.is_alphanumeric()).collect()
}

/// The stem of the text taken as one word. `Frame rates` and `frame-rate` have the same.
pub fn stem(text: &str) -> String {
    Stemmer::create(Algorithm::English).stem(&normalize(text)).into_owned()
}
