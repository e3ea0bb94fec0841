//! Words and numbers as the workbench shows them to people.

use std::fmt::{self, Display, Write};
use std::time::Duration;

use followspec_spec::catalogue::Stage;
use followspec_spec::{Erratum, Reading};

/// Text from a user's file, with anything that could steer a terminal spelt out.
pub fn sanitize(text: &str) -> String {
    let mut shown = String::with_capacity(text.len());
    for letter in text.chars() {
        let reorders = matches!(letter, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
        if letter.is_control() || reorders {
            shown.extend(letter.escape_default());
        } else {
            shown.push(letter);
        }
    }
    shown
}

/// [`printable`], cut to a length that fits in a message.
pub fn excerpt(text: &str) -> String {
    match text.char_indices().nth(80) {
        Some((end, _)) => sanitize(&text[..end]) + "…",
        None => sanitize(text),
    }
}

/// The known word that the given one is most likely a misspelling of, if any is near it.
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
            let likeness = strsim::normalized_damerau_levenshtein(&word, &whole)
                .max(0.9 * strsim::normalized_damerau_levenshtein(&word, tail));
            scored.push((likeness + 0.1 * strsim::jaro_winkler(&word, &whole), candidate));
        }
    }
    scored.into_iter().min_by(|a, b| b.0.total_cmp(&a.0)).map(|(_, candidate)| candidate)
}

/// Within one edit for every three letters, or cut short, or with something added at one end.
fn is_similar(word: &str, candidate: &str) -> bool {
    // A qualifier that both have, such as `before.`, makes them no nearer.
    if let Some((qualifier, rest)) = word.split_once('.')
        && let Some((other_qualifier, other_rest)) = candidate.split_once('.')
        && qualifier == other_qualifier
    {
        return is_similar(rest, other_rest);
    }
    let (short, long) =
        if word.len() < candidate.len() { (word, candidate) } else { (candidate, word) };
    let is_an_end = long.starts_with(short) || long.ends_with(short);
    let edits = strsim::damerau_levenshtein(word, candidate);
    (is_an_end && short.len() >= 3 && 3 * short.len() >= long.len())
        || (edits <= (word.len() / 3).clamp(1, 4) && edits < long.len())
}

/// "unknown key `x`; the nearest is `y`". If none is near, a few known words are listed instead.
pub fn describe_unknown<T: AsRef<str>>(
    kind: &str,
    word: &str,
    known: impl IntoIterator<Item = T>,
) -> String {
    const MOST_LISTED: usize = 20;
    let known: Vec<T> = known.into_iter().collect();
    let quoted = |word: &T| format!("`{}`", excerpt(word.as_ref()));
    let mut message = format!("unknown {kind} `{}`", excerpt(word));
    if let Some(nearest) = closest_match(word, &known) {
        let _ = write!(message, "; the nearest is {}", quoted(nearest));
    } else if (1..=MOST_LISTED).contains(&known.len()) {
        let choices: Vec<String> = known.iter().map(quoted).collect();
        let _ = write!(message, "; expected one of {}", choices.join(", "));
    }
    message
}

/// The letters by which a word is recognised. `probe_hit` is `probeHit` in one language and
/// `ProbeHit` in another, so neither letter case nor underscores count.
pub fn normalize_id(word: &[u8]) -> impl Iterator<Item = u8> {
    word.trim_ascii().iter().filter(|&&byte| byte != b'_').map(u8::to_ascii_lowercase)
}

/// Whether the word has the [`letters`] of the id.
pub fn matches_id(word: &[u8], id: &str) -> bool {
    normalize_id(word).eq(normalize_id(id.as_bytes()))
}

/// The one whose id the word [`spells`].
pub fn parse_id<'a, T: Copy>(
    kind: &str,
    word: &str,
    all: &[T],
    id: impl Fn(T) -> &'a str,
) -> Result<T, String> {
    let chosen = all.iter().copied().find(|&candidate| matches_id(word.as_bytes(), id(candidate)));
    chosen.ok_or_else(|| describe_unknown(kind, word, all.iter().map(|&candidate| id(candidate))))
}

/// The shortest text that reads back as the same `f32`.
pub struct ShortFloat(pub f32);

impl ShortFloat {
    /// As JSON text, in which NaN and the infinities are strings.
    pub fn to_json_text(self) -> impl Display {
        let quote = if self.0.is_finite() { "" } else { "\"" };
        fmt::from_fn(move |f| write!(f, "{quote}{self}{quote}"))
    }

    /// With the digits of an `f32`, which a plain conversion would widen.
    pub fn to_json(&self) -> serde_json::Value {
        let text = self.to_string();
        serde_json::from_str(&text).unwrap_or_else(|_| text.into())
    }
}

impl Display for ShortFloat {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let number = self.0;
        if number.is_infinite() {
            f.write_str(if number > 0.0 { "Infinity" } else { "-Infinity" })
        } else if number.abs() < 1e7 && (number as i32 as f32).to_bits() == number.to_bits() {
            write!(f, "{}", number as i32)
        } else {
            // "-0.0" keeps its sign in readers that would take "-0" for an integer.
            write!(f, "{number:?}")
        }
    }
}

/// "1 record", "1,200 records".
pub fn pluralize(number: u64, noun: &str) -> String {
    let ending = match noun {
        _ if number == 1 => "",
        _ if noun.ends_with("ch") || noun.ends_with('x') => "es",
        _ => "s",
    };
    format!("{} {noun}{ending}", group_digits(number))
}

/// "1,200".
pub fn group_digits(number: u64) -> String {
    match number {
        0..1000 => number.to_string(),
        _ => format!("{},{:03}", group_digits(number / 1000), number % 1000),
    }
}

/// "a", "a and b", "a, b and c".
pub fn join_with_and(items: impl IntoIterator<Item = impl Display>) -> String {
    let mut items: Vec<String> = items.into_iter().map(|item| item.to_string()).collect();
    match items.pop() {
        Some(last) if !items.is_empty() => format!("{} and {last}", items.join(", ")),
        last => last.unwrap_or_default(),
    }
}

/// A reading, told as the nearer of the two named ones and the errata that depart from it.
struct ReadingDelta {
    name: &'static str,
    preposition: &'static str,
    errata: Vec<Erratum>,
}

fn reading_delta(reading: Reading) -> ReadingDelta {
    let (with, without): (Vec<Erratum>, Vec<Erratum>) =
        Erratum::ALL.iter().partition(|&&erratum| reading.has(erratum));
    if with.len() <= without.len() {
        ReadingDelta { name: "documented", preposition: "with", errata: with }
    } else {
        ReadingDelta { name: "observed", preposition: "without", errata: without }
    }
}

/// "observed", "documented with gap-probe and walk-speed".
pub fn reading_name(reading: Reading) -> String {
    let ReadingDelta { name, preposition, errata } = reading_delta(reading);
    if errata.is_empty() {
        name.to_owned()
    } else {
        format!("{name} {preposition} {}", join_with_and(errata))
    }
}

/// The flags that ask for a reading.
pub fn reading_flags(reading: Reading) -> String {
    let ReadingDelta { name, preposition, errata } = reading_delta(reading);
    let mut flags = format!("--reading {name}");
    for erratum in errata {
        flags += &format!(" --{preposition} {erratum}");
    }
    flags
}

/// A number of seconds, as a user types one.
pub fn parse_seconds(text: &str) -> Result<Duration, &'static str> {
    match text.parse::<f64>() {
        Ok(number) if number > 0.0 && number <= 1e9 => Ok(Duration::from_secs_f64(number)),
        _ => Err("expected a number of seconds above 0, such as 2.5"),
    }
}

/// The heading of a stage's rules.
pub fn stage_name(stage: Stage) -> &'static str {
    match stage {
        Stage::Choice => "follow: the three ways to follow",
        Stage::Party => "follow: party members",
        Stage::Temp => "follow: temp followers",
        Stage::Default => "follow: the default follow",
        Stage::Fixed => "fixed_update",
        Stage::Late => "late_update",
    }
}

/// The text in lines that fit a terminal, each after its indent. An id is never split.
pub fn wrap_text(text: &str, first_indent: &str, later_indent: &str) -> String {
    let options = textwrap::Options::new(96)
        .initial_indent(first_indent)
        .subsequent_indent(later_indent)
        .word_splitter(textwrap::WordSplitter::NoHyphenation);
    textwrap::fill(text, options) + "\n"
}

/// Rows in aligned columns, indented by two. A column of numbers is set to the right.
pub fn format_table(rows: &[Vec<String>]) -> String {
    let mut lines = vec![String::new(); rows.len()];
    for column in 0..rows.iter().map(Vec::len).max().unwrap_or(0) {
        let cells: Vec<&String> = rows.iter().filter_map(|row| row.get(column)).collect();
        let width = cells.iter().map(|cell| cell.chars().count()).max().unwrap_or(0);
        let is_numeric =
            column > 0 && rows.len() > 1 && cells[1..].iter().all(|cell| looks_numeric(cell));
        for (line, row) in lines.iter_mut().zip(rows) {
            match row.get(column) {
                Some(cell) if is_numeric => *line += &format!("  {cell:>width$}"),
                Some(cell) => *line += &format!("  {cell:width$}"),
                None => {}
            }
        }
    }
    lines.iter().map(|line| line.trim_end().to_owned() + "\n").collect()
}

fn looks_numeric(cell: &str) -> bool {
    cell.chars().all(|letter| letter.is_ascii_digit() || ",.-".contains(letter))
}
