//! Looks up ids that users type, and suggests a spelling ("did you mean") for unknown ones.

use super::snippet::excerpt;

/// Lowercases an id and drops its underscores, because `probe_hit` is `probeHit` in one language
/// and `ProbeHit` in another.
pub fn normalize_id(word: &[u8]) -> impl Iterator<Item = u8> {
    word.trim_ascii().iter().filter(|&&byte| byte != b'_').map(u8::to_ascii_lowercase)
}

/// Whether the word equals the id after [`normalize_id`].
pub fn matches_id(word: &[u8], id: &str) -> bool {
    normalize_id(word).eq(normalize_id(id.as_bytes()))
}

/// Finds the item whose id [matches](matches_id) the word. `kind` names the items in the error.
pub fn parse_id<'a, T: Copy>(
    kind: &str,
    word: &str,
    all: &[T],
    id: impl Fn(T) -> &'a str,
) -> Result<T, String> {
    let found = all.iter().copied().find(|&candidate| matches_id(word.as_bytes(), id(candidate)));
    found.ok_or_else(|| describe_unknown(kind, word, all.iter().map(|&candidate| id(candidate))))
}

/// "unknown key `x`; the nearest is `y`". If nothing is close, a short list of known words is
/// given in full instead.
pub fn describe_unknown<T: AsRef<str>>(
    kind: &str,
    word: &str,
    known: impl IntoIterator<Item = T>,
) -> String {
    const MAX_LISTED: usize = 20;
    let known: Vec<T> = known.into_iter().collect();
    let quoted = |word: &T| format!("`{}`", excerpt(word.as_ref()));
    let mut message = format!("unknown {kind} `{}`", excerpt(word));
    if let Some(nearest) = closest_match(word, &known) {
        message += &format!("; the nearest is {}", quoted(nearest));
    } else if (1..=MAX_LISTED).contains(&known.len()) {
        let choices: Vec<String> = known.iter().map(quoted).collect();
        message += &format!("; expected one of {}", choices.join(", "));
    }
    message
}

/// The known word that `word` most likely misspells, if any is close.
///
/// Candidates are ranked by Damerau-Levenshtein similarity, to the whole candidate or to its last
/// dotted segment. Jaro-Winkler similarity breaks near ties in favour of a common prefix.
pub fn closest_match<T: AsRef<str>>(word: &str, known: impl IntoIterator<Item = T>) -> Option<T> {
    let word: String = word.to_lowercase().chars().take(64).collect();
    let head = word.split('.').next().unwrap_or_default();
    let mut scored = Vec::new();
    for candidate in known {
        let whole = candidate.as_ref().to_lowercase();
        let tail = whole.rsplit('.').next().unwrap_or_default();
        if is_similar(&word, &whole)
            || is_similar(&word, tail)
            || (tail == whole && is_similar(head, tail))
        {
            let similarity = strsim::normalized_damerau_levenshtein(&word, &whole)
                .max(0.9 * strsim::normalized_damerau_levenshtein(&word, tail));
            scored.push((similarity + 0.1 * strsim::jaro_winkler(&word, &whole), candidate));
        }
    }
    scored.into_iter().min_by(|a, b| b.0.total_cmp(&a.0)).map(|(_, candidate)| candidate)
}

/// Whether the two are within one edit per three letters, or one is a prefix or suffix of the
/// other.
fn is_similar(word: &str, candidate: &str) -> bool {
    // A shared qualifier, such as `before.`, does not count as similarity.
    if let Some((qualifier, rest)) = word.split_once('.')
        && let Some((other_qualifier, other_rest)) = candidate.split_once('.')
        && qualifier == other_qualifier
    {
        return is_similar(rest, other_rest);
    }
    let (short, long) =
        if word.len() < candidate.len() { (word, candidate) } else { (candidate, word) };
    let is_affix = long.starts_with(short) || long.ends_with(short);
    let edits = strsim::damerau_levenshtein(word, candidate);
    (is_affix && short.len() >= 3 && 3 * short.len() >= long.len())
        || (edits <= (word.len() / 3).clamp(1, 4) && edits < long.len())
}
