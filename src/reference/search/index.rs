//! An inverted index of the articles, scored by a simplified BM25F.
//!
//! The index maps each stem to its weighted term frequency in each entry. An occurrence is weighted
//! by where it is: in the entry's name, its summary or its prose. A stem's score is its inverse
//! document frequency times that term frequency after saturation. There is no length normalization.

use std::collections::BTreeMap;

use super::tokenizer::{Token, stem, tokenize};
use crate::article::subject::Subject;
use crate::article::{Article, Content, Label};
use crate::render::markdown::strip_markdown;

const NAME_WEIGHT: f32 = 6.0;
const SUMMARY_WEIGHT: f32 = 3.0;
const PROSE_WEIGHT: f32 = 1.0;
/// For an id in a list, such as the fields that a rule reads.
const LIST_WEIGHT: f32 = 0.4;
/// A glossary term's names are also indexed under the entries that it refers to, as anchor text is
/// on the web. This is their weight in the first of those entries.
const SEE_ALSO_WEIGHT: f32 = 5.0;
/// The weight in each later one, relative to the one before.
const SEE_ALSO_DECAY: f32 = 0.9;
/// The weight of a subtoken, relative to its whole token.
const SUBTOKEN_FACTOR: f32 = 0.5;
/// A shorter stem may occur inside a field's name by chance.
const MIN_SUBSTRING_LEN: usize = 4;
/// BM25's saturation parameter: the term frequency that earns half of the highest possible score.
const K1: f32 = 3.0;

/// A number for each of some entries, keyed by their index in [`SearchIndex::subjects`].
pub type Scores = BTreeMap<usize, f32>;

pub struct SearchIndex {
    pub subjects: Vec<Subject>,
    /// For each stem, its weighted term frequency in each entry that has it.
    postings: BTreeMap<String, Scores>,
}

impl SearchIndex {
    pub fn new() -> SearchIndex {
        let subjects: Vec<Subject> = Subject::all().collect();
        let mut index = SearchIndex { subjects: subjects.clone(), postings: BTreeMap::new() };
        for (entry, subject) in subjects.into_iter().enumerate() {
            index.add_subject(entry, subject);
        }
        index
    }

    /// The score of each entry that has the stem.
    pub fn scores(&self, stem: &str) -> Scores {
        let mut scores = self.postings.get(stem).cloned().unwrap_or_default();
        // The game's field names run words together, as in `forcetimer`, so match substrings too.
        for (entry, subject) in self.subjects.iter().enumerate() {
            if let Subject::Field(field) = subject
                && stem.len() >= MIN_SUBSTRING_LEN
                && field.key().contains(stem)
            {
                *scores.entry(entry).or_default() += NAME_WEIGHT * SUBTOKEN_FACTOR;
            }
        }
        let idf = libm::log1pf(self.subjects.len() as f32 / scores.len() as f32);
        for score in scores.values_mut() {
            *score = idf * *score / (*score + K1);
        }
        scores
    }

    /// Of the stems with this prefix, the one that the most entries have.
    pub fn complete(&self, prefix: &str) -> Option<&str> {
        let stems = self.postings.keys().filter(|stem| stem.starts_with(prefix));
        stems.max_by_key(|stem| self.postings[*stem].len()).map(String::as_str)
    }

    fn add_subject(&mut self, entry: usize, subject: Subject) {
        self.add_name(entry, &subject.id(), NAME_WEIGHT);
        self.add_prose(entry, &subject.summary(), SUMMARY_WEIGHT);
        self.add_name(entry, subject.chapter().singular(), SUMMARY_WEIGHT);
        self.add_name(entry, subject.chapter().plural(), SUMMARY_WEIGHT);
        let names = subject.names();
        for name in names.iter().filter(|&name| *name != subject.id()) {
            self.add_name(entry, name, NAME_WEIGHT);
        }
        if let Subject::Term(term) = subject {
            let mut weight = SEE_ALSO_WEIGHT;
            for &target in &term.see_also {
                for name in &names {
                    self.add_name(self.index_of(target), name, weight);
                }
                weight *= SEE_ALSO_DECAY;
            }
            return;
        }
        for item in &Article::new(subject).items {
            match (item.label, &item.content) {
                // A method's items only repeat other entries, and source locations are not prose.
                (Label::Subject(_), _) | (_, Content::Locations(..)) => {}
                (_, Content::Prose(prose)) => self.add_prose(entry, prose, PROSE_WEIGHT),
                (_, Content::Subjects(others) | Content::Summaries(others)) => {
                    for other in others {
                        self.add_stem(entry, stem(&other.id()), LIST_WEIGHT);
                    }
                }
            }
        }
    }

    /// A name of several words has its full weight as a phrase, and less for each word.
    fn add_name(&mut self, entry: usize, name: &str, weight: f32) {
        let tokens = tokenize(name);
        if tokens.len() > 1 {
            self.add_tokens(entry, &tokens, weight * SUBTOKEN_FACTOR * SUBTOKEN_FACTOR);
            self.add_stem(entry, stem(name), weight);
        } else {
            self.add_tokens(entry, &tokens, weight);
        }
    }

    fn add_prose(&mut self, entry: usize, markdown: &str, weight: f32) {
        self.add_tokens(entry, &tokenize(&strip_markdown(markdown)), weight);
    }

    /// Indexes each token, its subtokens, and each bigram.
    fn add_tokens(&mut self, entry: usize, tokens: &[Token], weight: f32) {
        for token in tokens.iter().filter(|token| !token.is_stop_word()) {
            self.add_stem(entry, token.stem(), weight);
            self.add_tokens(entry, &token.subtokens(), weight * SUBTOKEN_FACTOR);
        }
        for [token, next] in tokens.array_windows() {
            if !token.is_stop_word() {
                self.add_stem(entry, token.bigram(next), weight);
            }
        }
    }

    fn add_stem(&mut self, entry: usize, stem: String, weight: f32) {
        *self.postings.entry(stem).or_default().entry(entry).or_default() += weight;
    }

    fn index_of(&self, subject: Subject) -> usize {
        self.subjects.iter().position(|&other| other == subject).expect("every subject is listed")
    }
}
