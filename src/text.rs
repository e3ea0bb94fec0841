//! Words and numbers as the workbench shows them to people.

use std::fmt::{self, Display, Write};

use crate::spec::{Erratum, Reading};

/// Text from a user's file, with anything that could steer a terminal spelt out.
pub fn printable(text: &str) -> String {
    let steers =
        |c: char| c.is_control() || matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    let mut shown = String::with_capacity(text.len());
    for c in text.chars() {
        if steers(c) { shown.extend(c.escape_default()) } else { shown.push(c) }
    }
    shown
}

/// [`printable`], cut to a length that fits in a message.
pub fn excerpt(text: &str) -> String {
    match text.char_indices().nth(80) {
        Some((end, _)) => printable(&text[..end]) + "…",
        None => printable(text),
    }
}

/// The known word that the given one is most likely a misspelling of.
pub fn nearest<T: AsRef<str>>(word: &str, known: impl IntoIterator<Item = T>) -> Option<T> {
    let word: String = word.to_lowercase().chars().take(64).collect();
    let likeness = |candidate: &str| {
        let candidate = candidate.to_lowercase();
        let tail = candidate.rsplit('.').next().unwrap_or_default();
        let whole = strsim::normalized_damerau_levenshtein(&word, &candidate);
        let part = 0.9 * strsim::normalized_damerau_levenshtein(&word, tail);
        whole.max(part) + 0.1 * strsim::jaro_winkler(&word, &candidate)
    };
    let scored = known.into_iter().map(|candidate| (likeness(candidate.as_ref()), candidate));
    scored.min_by(|a, b| b.0.total_cmp(&a.0)).map(|(_, candidate)| candidate)
}

/// "unknown key `x`; the nearest is `y`".
pub fn unknown<T: AsRef<str>>(
    kind: &str,
    word: &str,
    known: impl IntoIterator<Item = T>,
) -> String {
    let mut message = format!("unknown {kind} `{}`", excerpt(word));
    if let Some(nearest) = nearest(word, known) {
        let _ = write!(message, "; the nearest is `{}`", excerpt(nearest.as_ref()));
    }
    message
}

/// The shortest text that reads back as the same `f32`.
pub struct Number(pub f32);

impl Number {
    /// As JSON text, in which NaN and the infinities are strings.
    pub fn quoted(self) -> impl Display {
        let quote = if self.0.is_finite() { "" } else { "\"" };
        fmt::from_fn(move |f| write!(f, "{quote}{self}{quote}"))
    }

    /// With the digits of an `f32`, which a plain conversion would widen.
    pub fn json(&self) -> serde_json::Value {
        let text = self.to_string();
        serde_json::from_str(&text).unwrap_or_else(|_| text.into())
    }
}

impl Display for Number {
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
pub fn count(number: u64, noun: &str) -> String {
    let ending = match noun {
        _ if number == 1 => "",
        _ if noun.ends_with("ch") || noun.ends_with('x') => "es",
        _ => "s",
    };
    format!("{} {noun}{ending}", grouped(number))
}

/// "1,200".
pub fn grouped(number: u64) -> String {
    match number {
        0..1000 => number.to_string(),
        _ => format!("{},{:03}", grouped(number / 1000), number % 1000),
    }
}

/// "a", "a and b", "a, b and c".
pub fn listed(items: impl IntoIterator<Item = impl Display>) -> String {
    let mut items: Vec<String> = items.into_iter().map(|item| item.to_string()).collect();
    match items.pop() {
        Some(last) if !items.is_empty() => format!("{} and {last}", items.join(", ")),
        last => last.unwrap_or_default(),
    }
}

/// The nearer of the two named readings, and the errata that depart from it.
fn departures(reading: Reading) -> (&'static str, &'static str, Vec<Erratum>) {
    let (with, without): (Vec<_>, Vec<_>) = Erratum::ALL.iter().partition(|&&it| reading.has(it));
    if with.len() <= without.len() {
        ("documented", "with", with)
    } else {
        ("observed", "without", without)
    }
}

/// "observed", "documented with gap-probe and walk-speed".
pub fn reading_name(reading: Reading) -> String {
    match departures(reading) {
        (name, _, errata) if errata.is_empty() => name.to_owned(),
        (name, word, errata) => format!("{name} {word} {}", listed(errata)),
    }
}

/// The flags that ask for a reading.
pub fn reading_flags(reading: Reading) -> String {
    let (name, word, errata) = departures(reading);
    errata.iter().fold(format!("--reading {name}"), |flags, it| format!("{flags} --{word} {it}"))
}

/// Rows in aligned columns, indented by two. A column of numbers is set to the right.
pub fn table(rows: &[Vec<String>]) -> String {
    let columns = rows.iter().map(Vec::len).max().unwrap_or(0);
    let cells = |column: usize| rows.iter().filter_map(move |row| row.get(column));
    let numeric = |cell: &String| cell.chars().all(|c| c.is_ascii_digit() || ",.-".contains(c));
    let layout: Vec<(usize, bool)> = (0..columns)
        .map(|column| {
            let width = cells(column).map(|cell| cell.chars().count()).max().unwrap_or(0);
            (width, column > 0 && rows.len() > 1 && cells(column).skip(1).all(numeric))
        })
        .collect();
    let line = |row: &Vec<String>| {
        let padded = row.iter().zip(&layout).map(|(cell, &(width, right))| {
            if right { format!("  {cell:>width$}") } else { format!("  {cell:width$}") }
        });
        padded.collect::<String>().trim_end().to_owned() + "\n"
    };
    rows.iter().map(line).collect()
}
