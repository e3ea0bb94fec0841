//! Look-up by id and full-text search of the reference, for `followspec explain` and the site's
//! search box. `tokenizer` turns text into stems, `index` scores the entries for one stem, and this
//! module combines those scores into a ranking for a whole query.

mod index;
mod tokenizer;

use std::sync::LazyLock;

use followspec_common::text::{closest_match, excerpt};
use itertools::Itertools;

use self::index::{Scores, SearchIndex};
use self::tokenizer::{Token, stem, tokenize};
use crate::article::subject::Subject;

const MAX_RESULTS: usize = 12;
/// An entry is left out if its score is less than this fraction of the best score.
const MIN_RELATIVE_SCORE: f32 = 0.15;
/// A shorter word is not completed as a prefix.
const MIN_PREFIX_LEN: usize = 3;

static INDEX: LazyLock<SearchIndex> = LazyLock::new(SearchIndex::new);

/// The results of a query.
pub struct SearchReport {
    pub(crate) query: String,
    /// The entries that have the query as their id, or else those that have it as a name.
    pub(crate) named: Vec<Subject>,
    /// The other entries that match, the best first.
    pub(crate) ranked: Vec<Subject>,
    /// How many more matched than `ranked` has room for.
    pub(crate) omitted: usize,
    /// The words of the query that no entry has.
    pub(crate) unknown_words: Vec<String>,
}

impl SearchReport {
    /// Every result, the best first.
    pub fn subjects(&self) -> Vec<Subject> {
        [&self.named[..], &self.ranked[..]].concat()
    }
}

/// Searches by id and by text. If nothing matches, the error suggests a name with a similar
/// spelling.
pub fn search_entries(query: &str) -> Result<SearchReport, String> {
    let query = query.trim();
    let mut named = find_by_id(query);
    // An id with a dot or a hyphen is no English word, so whoever types it wants only that entry.
    let is_exact = named.iter().any(|subject| subject.id() == query) && query.contains(['.', '-']);
    if named.is_empty() {
        let has_name =
            |subject: &Subject| subject.names().iter().any(|name| stem(name) == stem(query));
        named = Subject::all().filter(has_name).collect();
    }
    let (mut ranked, mut unknown_words) =
        if is_exact { (Vec::new(), Vec::new()) } else { rank(query) };
    ranked.retain(|subject| !named.contains(subject));
    if named.is_empty() && ranked.is_empty() {
        let ids = Subject::with_ids().map(Subject::id);
        let mut known: Vec<String> = ids.chain(Subject::all().flat_map(Subject::names)).collect();
        known.retain(|name| query.contains(' ') || !name.contains(' '));
        let hint = closest_match(query, known).map(|name| format!("; the nearest is `{name}`"));
        return Err(format!("no entry has `{}`{}", excerpt(query), hint.unwrap_or_default()));
    }
    if !named.is_empty() {
        unknown_words.clear();
    }
    let omitted = ranked.len().saturating_sub(MAX_RESULTS);
    ranked.truncate(MAX_RESULTS);
    Ok(SearchReport { query: query.to_owned(), named, ranked, omitted, unknown_words })
}

/// The entries with this id. It tries an exact match, then one that ignores letter case, `_` and
/// `-`, and then the first or last segment of a dotted id (`teleport`, `followerylimit`). Glossary
/// terms are not ids.
pub fn find_by_id(query: &str) -> Vec<Subject> {
    let normalize = |text: &str| text.trim_end_matches("()").replace(['_', '-'], "").to_lowercase();
    let wanted = normalize(query);
    let (mut exact, mut loose, mut partial) = (Vec::new(), Vec::new(), Vec::new());
    for subject in Subject::with_ids() {
        let id = normalize(&subject.id());
        // The last segment of an omission's id is an English word, which a term may share.
        let is_last_segment = subject.names().is_empty() && id.ends_with(&format!(".{wanted}"));
        if subject.id() == query {
            exact.push(subject);
        } else if id == wanted {
            loose.push(subject);
        } else if is_last_segment || id.starts_with(&format!("{wanted}.")) {
            partial.push(subject);
        }
    }
    [exact, loose, partial].into_iter().find(|found| !found.is_empty()).unwrap_or_default()
}

/// The matching entries, the best first, and the words that no entry has.
fn rank(query: &str) -> (Vec<Subject>, Vec<String>) {
    let tokens = tokenize(query);
    let mut unknown_words = Vec::new();
    let mut scores_by_token = Vec::new();
    for (position, token) in tokens.iter().enumerate() {
        let mut matches = Vec::new();
        if !token.is_stop_word() {
            matches.push(score_token(token));
        }
        // It also scores as half of a bigram, with either of its neighbours.
        let window = &tokens[position.saturating_sub(1)..tokens.len().min(position + 2)];
        for [first, second] in window.array_windows() {
            matches.push(INDEX.scores(&first.bigram(second)));
        }
        let scores = sum(&matches);
        if scores.is_empty() && !token.is_stop_word() {
            unknown_words.push(token.text.to_owned());
        }
        scores_by_token.push(scores);
    }

    let mut totals = sum(&scores_by_token);
    // The coordination factor: an entry that has every word beats one that has much of one word.
    for (entry, total) in &mut totals {
        *total *= scores_by_token.iter().filter(|scores| scores.contains_key(entry)).count() as f32;
    }
    let best = totals.values().copied().fold(0.0, f32::max);
    totals.retain(|_, total| *total >= best * MIN_RELATIVE_SCORE);
    let entries = totals.keys().sorted_by(|a, b| totals[b].total_cmp(&totals[a]));
    (entries.map(|&entry| INDEX.subjects[entry]).collect(), unknown_words)
}

/// Matches the token itself, or else all of its subtokens, or else a word that it is a prefix of. A
/// qualified name has no fallback: a misspelt id or the name of a missing file must give an error.
fn score_token(token: &Token) -> Scores {
    let stem = token.stem();
    let scores = INDEX.scores(&stem);
    if !scores.is_empty() || token.is_qualified_name() {
        return scores;
    }
    let subtokens = token.subtokens();
    if subtokens.is_empty() && stem.len() >= MIN_PREFIX_LEN {
        return INDEX.complete(&stem).map(|word| INDEX.scores(word)).unwrap_or_default();
    }
    let significant = subtokens.iter().filter(|subtoken| !subtoken.is_stop_word());
    let by_subtoken: Vec<Scores> =
        significant.map(|subtoken| INDEX.scores(&subtoken.stem())).collect();
    let mut totals = sum(&by_subtoken);
    totals.retain(|entry, _| by_subtoken.iter().all(|scores| scores.contains_key(entry)));
    totals
}

/// Adds up the scores of each entry.
fn sum(all: &[Scores]) -> Scores {
    let mut totals = Scores::new();
    for (&entry, score) in all.iter().flatten() {
        *totals.entry(entry).or_default() += score;
    }
    totals
}

#[cfg(test)]
mod tests {
    use super::*;

    fn ids(words: &str) -> Vec<String> {
        let report = search_entries(words).unwrap_or_else(|cause| panic!("{cause}"));
        report.subjects().into_iter().map(Subject::id).collect()
    }

    #[test]
    fn the_entry_that_answers_is_among_the_first() {
        for (words, answer) in [
            ("fps", "quirk.frame-rate-matters"),
            ("144Hz", "quirk.frame-rate-matters"),
            ("framerate", "world.framestep"),
            ("chompy", "tempfollower"),
            ("Jumps only from the ground", "law.jump-needs-ground"),
            ("follow distance", "followdistance"),
            ("timer", "forcetimer"),
            ("party stops following", "follow.skip"),
            ("Kabbu's pose", "fly-overrides"),
            ("stuck on a wall", "jump.wall"),
            ("why does Leif lag behind when flying?", "fixed.leif"),
            ("hit wall", "hitwall"),
            ("wall-jump", "jump.wall"),
            ("why do my followers teleport", "teleport.far"),
            ("too far", "teleport.far"),
            ("EntityControl.DoFollow()", "DoFollow"),
            ("Mathf.Clamp", "clamp"),
            ("NullReferenceException", "temp.no-player"),
            ("moving platforms", "close.parented"),
            ("coroutine", "forcemoving"),
            ("telep", "teleport.far"),
        ] {
            let found = ids(words);
            assert!(found.iter().take(5).any(|id| id == answer), "{words}: {found:?}");
        }
    }

    #[test]
    fn what_is_left_out_comes_first_for_its_names() {
        for (words, name) in [
            ("forcejump", "force-jump"),
            ("force jumps", "force-jump"),
            ("springs", "spring"),
            ("water", "water"),
            ("Hazards", "water"),
            ("wind", "wind"),
            ("conveyor belts", "conveyor-belt"),
            ("lockback", "lockback"),
            ("UpdateFlip", "rendering"),
            ("can Leif fall into the water?", "water"),
        ] {
            let found = ids(words);
            let rank = if words.contains('?') { 5 } else { 1 };
            assert!(found[..rank].contains(&format!("left-out.{name}")), "{words}: {found:?}");
        }
    }

    #[test]
    fn endings_and_letter_case_do_not_count() {
        for (one, other) in [("ledge", "LEDGES"), ("cutscene", "Cutscenes"), ("warp", "warping")] {
            assert_eq!(ids(one), ids(other));
        }
    }

    #[test]
    fn an_id_names_its_entry_alone() {
        for subject in Subject::all().filter(|subject| !matches!(subject, Subject::Term(_))) {
            assert_eq!(find_by_id(&subject.id()), [subject]);
        }
    }

    #[test]
    fn each_name_of_a_term_finds_it_and_the_first_entry_that_it_points_to() {
        for subject in Subject::all() {
            let Subject::Term(term) = subject else { continue };
            for name in &subject.names() {
                let found = ids(name);
                for wanted in [subject].iter().chain(term.see_also.first()) {
                    assert!(
                        found.contains(&wanted.id()),
                        "{name} misses {}: {found:?}",
                        wanted.id()
                    );
                }
            }
        }
    }

    #[test]
    fn what_no_entry_has_finds_nothing() {
        for words in [
            "",
            " ",
            "the",
            "?!",
            "xyzzy",
            "蜂",
            "teleprot.far",
            "wall.jsonl",
            "gap-porbe",
            "no-such-id",
        ] {
            assert!(search_entries(words).is_err(), "{words}");
        }
    }
}
