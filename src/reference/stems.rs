//! Text as a search sees it: without letter case, endings or punctuation.

use rust_stemmers::{Algorithm, Stemmer};

/// The words of a question that say nothing of its subject. Every question is about a follower.
const FILLERS: &str = "a about am an and any are as at be been but by can could did didnt do does
    doesnt dont follower followers for from get gets getting got happen happens has have he her his
    how i if in into is isnt it its me mean means my of on or she should so than that the their them
    there they this to was we were what whats when where which while who why will with wont would
    you your";

/// What stands between spaces: `Leif's`, `frame-rate`, `EntityControl.DoFollow()`.
pub struct Word<'a> {
    text: &'a str,
}

impl<'a> Word<'a> {
    pub fn all_of(text: &'a str) -> Vec<Word<'a>> {
        let is_in_a_name = |letter: char| letter.is_alphanumeric() || "._-/\\'’".contains(letter);
        let mut words = Vec::new();
        for run in text.split(|letter| !is_in_a_name(letter)) {
            let run = run.trim_matches(|letter: char| !letter.is_alphanumeric());
            let text = run.trim_end_matches("'s").trim_end_matches("’s");
            if !text.is_empty() {
                words.push(Word { text });
            }
        }
        words
    }

    pub fn text(&self) -> &'a str {
        self.text
    }

    pub fn is_filler(&self) -> bool {
        let letters = letters(self.text);
        FILLERS.split_whitespace().any(|filler| filler == letters)
    }

    /// Whether it is written as an id, a member or a path is, and so means nothing in pieces.
    pub fn is_name(&self) -> bool {
        self.text.contains(['.', '/', '\\'])
    }

    pub fn stem(&self) -> String {
        stem(self.text)
    }

    /// The stem of the two as one word, by which "hit wall" and `hitwall` find each other.
    /// The first loses an s, so that "hits wall" does too.
    pub fn joined(&self, next: &Word) -> String {
        let first = self.text.trim_end_matches(['s', 'S']);
        stem(&[first, next.text].concat())
    }

    /// `EntityControl.DoFollow` is made of `EntityControl` and `DoFollow`, `DoFollow` of `Do` and
    /// `Follow`, and `60fps` of `60` and `fps`. A plain word has no pieces.
    pub fn pieces(&self) -> Vec<Word<'a>> {
        let marks = ['.', '_', '-', '/', '\\'];
        if self.text.contains(marks) {
            return self.text.split(marks).flat_map(Word::all_of).collect();
        }
        let mut pieces = Vec::new();
        let mut start = 0;
        for (before, (at, letter)) in self.text.chars().zip(self.text.char_indices().skip(1)) {
            if (before.is_lowercase() && letter.is_uppercase())
                || (before.is_numeric() && letter.is_alphabetic())
            {
                pieces.push(Word { text: &self.text[start..at] });
                start = at;
            }
        }
        if start > 0 {
            pieces.push(Word { text: &self.text[start..] });
        }
        pieces
    }
}

fn letters(text: &str) -> String {
    text.to_lowercase().chars().filter(|letter| letter.is_alphanumeric()).collect()
}

/// The same for `Frame rates` and `frame-rate`.
pub fn stem(text: &str) -> String {
    Stemmer::create(Algorithm::English).stem(&letters(text)).into_owned()
}
