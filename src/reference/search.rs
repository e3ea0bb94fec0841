//! How an id, or any words, find entries. `explain` and the site's search box both ask here.

use std::sync::LazyLock;

use super::chapter::Chapter;
use super::concordance::{Scores, SearchIndex};
use super::stems::{Word, stem};
use super::subject::Subject;
use followspec_common::text::{closest_match, excerpt};

const MOST_FOUND: usize = 12;
/// An entry is left out if it has less than this share of the best one's score.
const LEAST_SHARE: f32 = 0.15;
/// Fewer letters than this are not taken for the beginning of a word.
const SHORTEST_BEGINNING: usize = 3;

static CONCORDANCE: LazyLock<SearchIndex> = LazyLock::new(SearchIndex::new);

/// What some words have found.
pub struct SearchReport {
    pub words: String,
    /// The entries whose id they are, or else the terms that are called so.
    pub named: Vec<Subject>,
    /// Other entries that have them, the best first.
    pub found: Vec<Subject>,
    /// How many more there are.
    pub more: usize,
    /// Those of the words that no entry has.
    pub unknown_words: Vec<String>,
}

impl SearchReport {
    pub fn subjects(&self) -> Vec<Subject> {
        [&self.named[..], &self.found[..]].concat()
    }
}

/// If nothing is found, the error suggests a name that is near the words.
pub fn search_entries(words: &str) -> Result<SearchReport, String> {
    let words = words.trim();
    let mut named = find_by_id(words);
    // An id with a dot or a hyphen is no word of English, so whoever types it wants just that.
    let is_exact = named.iter().any(|subject| subject.id() == words) && words.contains(['.', '-']);
    if named.is_empty() {
        named = Chapter::Glossary.subjects();
        named.retain(|&term| names(term).iter().any(|name| stem(name) == stem(words)));
    }
    let Ranking { mut found, mut unknown_words } =
        if is_exact { Ranking::default() } else { rank(words) };
    found.retain(|subject| !named.contains(subject));
    if named.is_empty() && found.is_empty() {
        let mut known: Vec<String> = Subject::all().flat_map(names).collect();
        known.retain(|name| words.contains(' ') || !name.contains(' '));
        let hint = closest_match(words, known).map(|name| format!("; the nearest is `{name}`"));
        return Err(format!("no entry has `{}`{}", excerpt(words), hint.unwrap_or_default()));
    }
    if !named.is_empty() {
        unknown_words.clear();
    }
    let more = found.len().saturating_sub(MOST_FOUND);
    found.truncate(MOST_FOUND);
    Ok(SearchReport { words: words.to_owned(), named, found, more, unknown_words })
}

/// The subjects that an id means: exactly, else in another letter case, else as a first or last
/// word (`teleport`, `followerylimit`). A term has no id: it is a word like any other.
pub fn find_by_id(name: &str) -> Vec<Subject> {
    let letters = |text: &str| text.trim_end_matches("()").replace(['_', '-'], "").to_lowercase();
    let word = letters(name);
    let (mut exact, mut alike, mut partial) = (Vec::new(), Vec::new(), Vec::new());
    for subject in Subject::all().filter(|subject| subject.chapter() != Chapter::Glossary) {
        let id = letters(&subject.id());
        if subject.id() == name {
            exact.push(subject);
        } else if id == word {
            alike.push(subject);
        } else if id.ends_with(&format!(".{word}")) || id.starts_with(&format!("{word}.")) {
            partial.push(subject);
        }
    }
    [exact, alike, partial].into_iter().find(|found| !found.is_empty()).unwrap_or_default()
}

fn names(subject: Subject) -> Vec<String> {
    let mut names = vec![subject.id()];
    if let Subject::Term(term) = subject {
        names.extend(term.synonyms.iter().copied().map(String::from));
    }
    names
}

#[derive(Default)]
struct Ranking {
    found: Vec<Subject>,
    unknown_words: Vec<String>,
}

fn rank(text: &str) -> Ranking {
    let words = Word::all_of(text);
    let mut unknown_words = Vec::new();
    let mut of_words = Vec::new();
    for (index, word) in words.iter().enumerate() {
        let mut ways = vec![if word.is_filler() { Scores::new() } else { scores_of(word) }];
        // It also counts as half of a phrase, with either of its neighbours.
        let around = &words[index.saturating_sub(1)..words.len().min(index + 2)];
        for [first, second] in around.array_windows() {
            ways.push(CONCORDANCE.scores(&first.joined(second)));
        }
        let scores = sum(&ways);
        if scores.is_empty() && !word.is_filler() {
            unknown_words.push(word.text().to_owned());
        }
        of_words.push(scores);
    }

    let mut totals = sum(&of_words);
    // An entry that has all the words is better than one that has much of one.
    for (entry, total) in &mut totals {
        *total *= of_words.iter().filter(|scores| scores.contains_key(entry)).count() as f32;
    }
    let best = totals.values().copied().fold(0.0, f32::max);
    let mut entries: Vec<usize> = totals.keys().copied().collect();
    entries.retain(|entry| totals[entry] >= best * LEAST_SHARE);
    entries.sort_by(|a, b| totals[b].total_cmp(&totals[a]));
    let found = entries.into_iter().map(|entry| CONCORDANCE.subjects[entry]).collect();
    Ranking { found, unknown_words }
}

/// The word as it is, else all its pieces, else a word that begins with it. A misspelt id and the
/// name of a missing file must find nothing, or they would get no error.
fn scores_of(word: &Word) -> Scores {
    let stem = word.stem();
    let scores = CONCORDANCE.scores(&stem);
    if !scores.is_empty() || word.is_name() {
        return scores;
    }
    let pieces = word.pieces();
    if pieces.is_empty() && stem.len() >= SHORTEST_BEGINNING {
        return CONCORDANCE
            .completed(&stem)
            .map(|whole| CONCORDANCE.scores(whole))
            .unwrap_or_default();
    }
    let telling = pieces.iter().filter(|piece| !piece.is_filler());
    let of_pieces: Vec<Scores> = telling.map(|piece| CONCORDANCE.scores(&piece.stem())).collect();
    let mut totals = sum(&of_pieces);
    totals.retain(|entry, _| of_pieces.iter().all(|scores| scores.contains_key(entry)));
    totals
}

fn sum<'a>(all: impl IntoIterator<Item = &'a Scores>) -> Scores {
    let mut totals = Scores::new();
    for (&entry, score) in all.into_iter().flatten() {
        *totals.entry(entry).or_default() += score;
    }
    totals
}
