//! Which entries have each word, and how much it counts in each.

use std::collections::BTreeMap;

use super::article::{Article, Content, Label};
use super::prose::strip_markdown;
use super::stems::{Word, stem};
use super::subject::Subject;

// How much a word counts, by where it stands.
const IN_A_NAME: f32 = 6.0;
const IN_A_SUMMARY: f32 = 3.0;
const IN_PROSE: f32 = 1.0;
const IN_A_LIST: f32 = 0.4;
/// In the name of a term that points to the entry first. Each later entry gets a share of the last's.
const IN_A_POINTER: f32 = 5.0;
const NEXT_POINTER: f32 = 0.9;
/// The share that goes to a piece of a word or a name, against the whole.
const PIECE: f32 = 0.5;
/// Fewer letters than this may stand inside a name by chance.
const SHORTEST_INSIDE: usize = 4;
/// The count at which a word has half of all the weight that it can have in one entry.
const HALF_WEIGHT: f32 = 3.0;

/// A number for each of some entries, by their place in [`SearchIndex::subjects`].
pub type Scores = BTreeMap<usize, f32>;

pub struct SearchIndex {
    pub subjects: Vec<Subject>,
    counts: BTreeMap<String, Scores>,
}

impl SearchIndex {
    pub fn new() -> SearchIndex {
        let subjects: Vec<Subject> = Subject::all().collect();
        let mut concordance = SearchIndex { subjects: subjects.clone(), counts: BTreeMap::new() };
        for subject in subjects {
            concordance.add_article(&Article::new(subject));
        }
        concordance
    }

    /// How well the stem tells each entry that has it: better if it is rare, and with diminishing
    /// returns for repeating it, as in the ranking BM25.
    pub fn scores(&self, stem: &str) -> Scores {
        let mut scores = self.counts.get(stem).cloned().unwrap_or_default();
        // The game runs its words together, as in `forcetimer`.
        for (entry, subject) in self.subjects.iter().enumerate() {
            if let Subject::Field(field) = subject
                && stem.len() >= SHORTEST_INSIDE
                && field.key().contains(stem)
            {
                *scores.entry(entry).or_default() += IN_A_NAME * PIECE;
            }
        }
        let rarity = libm::log1pf(self.subjects.len() as f32 / scores.len() as f32);
        for score in scores.values_mut() {
            *score = rarity * *score / (*score + HALF_WEIGHT);
        }
        scores
    }

    /// Of the stems that begin so, the one that the most entries have.
    pub fn completed(&self, beginning: &str) -> Option<&str> {
        let stems = self.counts.keys().filter(|stem| stem.starts_with(beginning));
        stems.max_by_key(|stem| self.counts[*stem].len()).map(String::as_str)
    }

    fn add_article(&mut self, article: &Article) {
        let subject = article.subject;
        let entry = self.place_of(subject);
        self.add_name(entry, &subject.id(), IN_A_NAME);
        self.add_text(entry, &strip_markdown(&subject.summary()), IN_A_SUMMARY);
        self.add_name(entry, subject.chapter().singular(), IN_A_SUMMARY);
        self.add_name(entry, subject.chapter().plural(), IN_A_SUMMARY);
        if let Subject::Term(term) = subject {
            for name in term.synonyms {
                self.add_name(entry, name, IN_A_NAME);
            }
            let mut weight = IN_A_POINTER;
            for &other in term.see_also {
                for name in [term.word].iter().chain(term.synonyms) {
                    self.add_name(self.place_of(other), name, weight);
                }
                weight *= NEXT_POINTER;
            }
            return;
        }
        for item in &article.items {
            match (item.label, &item.content) {
                // A method's items are other entries over again.
                (Label::Subject(_), _) | (_, Content::Locations(..)) => {}
                (_, Content::Prose(prose)) => {
                    self.add_text(entry, &strip_markdown(prose), IN_PROSE)
                }
                (_, Content::Subjects(others)) => {
                    for other in others {
                        self.add(entry, stem(&other.id()), IN_A_LIST);
                    }
                }
            }
        }
    }

    /// A name counts in full as a whole, and less word by word.
    fn add_name(&mut self, entry: usize, name: &str, weight: f32) {
        let words = Word::all_of(name);
        self.add_text(entry, name, if words.len() == 1 { weight } else { weight * PIECE * PIECE });
        if words.len() > 1 {
            self.add(entry, stem(name), weight);
        }
    }

    fn add_text(&mut self, entry: usize, text: &str, weight: f32) {
        self.add_words(entry, &Word::all_of(text), weight);
    }

    fn add_words(&mut self, entry: usize, words: &[Word], weight: f32) {
        for word in words.iter().filter(|word| !word.is_filler()) {
            self.add(entry, word.stem(), weight);
            self.add_words(entry, &word.pieces(), weight * PIECE);
        }
        for [word, next] in words.array_windows() {
            if !word.is_filler() {
                self.add(entry, word.joined(next), weight);
            }
        }
    }

    fn add(&mut self, entry: usize, stem: String, weight: f32) {
        *self.counts.entry(stem).or_default().entry(entry).or_default() += weight;
    }

    fn place_of(&self, subject: Subject) -> usize {
        self.subjects.iter().position(|&other| other == subject).expect("every subject is listed")
    }
}
