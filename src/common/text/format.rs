//! Formats numbers, lists, readings, paragraphs and tables for human-readable output.

use std::fmt::{self, Display};
use std::time::Duration;

use followspec_spec::catalogue::Stage;
use followspec_spec::{Erratum, Reading};

/// Displays an `f32` as the shortest text that parses back to the same value.
pub struct ShortFloat(pub f32);

impl Display for ShortFloat {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let number = self.0;
        if number.is_infinite() {
            f.write_str(if number > 0.0 { "Infinity" } else { "-Infinity" })
        } else if number.abs() < 1e7 && (number as i32 as f32).to_bits() == number.to_bits() {
            write!(f, "{}", number as i32)
        } else {
            // "-0.0" keeps its sign in parsers that would read "-0" as an integer.
            write!(f, "{number:?}")
        }
    }
}

/// "1 record", "1,200 records".
pub fn pluralize(number: u64, noun: &str) -> String {
    let (stem, suffix) = match noun.strip_suffix("ry") {
        _ if number == 1 => (noun, ""),
        Some(stem) => (stem, "ries"),
        None if noun.ends_with("ch") || noun.ends_with('x') => (noun, "es"),
        None => (noun, "s"),
    };
    format!("{} {stem}{suffix}", group_digits(number))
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

/// A reading, as the closer of the two named readings plus the errata in which it differs.
pub struct ReadingDelta {
    pub name: &'static str,
    /// `with` or `without`.
    pub preposition: &'static str,
    pub errata: Vec<Erratum>,
}

pub fn reading_delta(reading: Reading) -> ReadingDelta {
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

/// The command-line flags that select a reading.
pub fn reading_flags(reading: Reading) -> String {
    let ReadingDelta { name, preposition, errata } = reading_delta(reading);
    let mut flags = format!("--reading {name}");
    for erratum in errata {
        flags += &format!(" --{preposition} {erratum}");
    }
    flags
}

/// Parses a positive duration in seconds, such as `2.5`.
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

/// Wraps and indents text for a terminal. It never breaks at a hyphen, so ids stay whole.
pub fn wrap_text(text: &str, first_indent: &str, later_indent: &str) -> String {
    let options = textwrap::Options::new(96)
        .initial_indent(first_indent)
        .subsequent_indent(later_indent)
        .word_splitter(textwrap::WordSplitter::NoHyphenation);
    textwrap::fill(text, options) + "\n"
}

/// A row for [`format_table`].
pub fn string_row<const N: usize>(cells: [&str; N]) -> Vec<String> {
    cells.map(String::from).to_vec()
}

/// Aligns rows in columns, indented by two spaces. Numeric columns are right-aligned.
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
    cell.chars().all(|character| character.is_ascii_digit() || ",.-".contains(character))
}
