//! The parts of a report for people that `check` and `conform` have in common.

use std::cmp::Reverse;

use super::fit::Side;
use super::tally::{Mismatch, Tally};
use crate::explain::Difference;
use crate::render::{Palette, row};
use crate::spec::{Erratum, Reading, Rule};
use crate::text::{count, grouped, reading_flags, reading_name, table};

pub const COARSE: &str = "The vectors have one decimal, as Unity prints them by default, which is too \
    coarse to check. Write each component with ToString(\"R\"), or loosen --tolerance to 0.1 or so.";

pub fn heading(title: &str, tally: &Tally, palette: Palette) -> String {
    let reading =
        if tally.readings_vary { "each record's own".into() } else { reading_name(tally.reading) };
    palette.heading(format!("{title} (reading: {reading})")) + "\n\n"
}

/// The mismatches by rule and by field.
pub fn breakdown(tally: &Tally) -> String {
    if tally.mismatches == 0 {
        return String::new();
    }
    format!("{}\n{}\n", by_rule(tally), by_field(tally))
}

/// The rules that mismatch most reliably come first.
fn by_rule(tally: &Tally) -> String {
    let share = |rule: Rule| {
        let calls = tally.of_rule(rule);
        calls.mismatches as f64 / calls.fired as f64
    };
    let mut rules: Vec<Rule> = tally.mismatching_rules().collect();
    rules.sort_by(|&one, &other| share(other).total_cmp(&share(one)));
    let mut rows = vec![row(["rule", "mismatches", "of calls"])];
    for rule in rules {
        let calls = tally.of_rule(rule);
        rows.push(row([rule.id(), &grouped(calls.mismatches), &grouped(calls.fired)]));
    }
    table(&rows)
}

fn by_field(tally: &Tally) -> String {
    let mut fields: Vec<_> = tally.by_field.iter().collect();
    fields.sort_by_key(|&(_, mismatches)| Reverse(mismatches));
    let mut rows = vec![row(["field", "mismatches"])];
    for (field, &mismatches) in fields {
        rows.push(row([field.name(), &grouped(mismatches)]));
    }
    table(&rows)
}

pub fn differences(mismatch: &Mismatch) -> String {
    let found = mismatch.record.answer();
    Difference::new(&mismatch.expected, &found, mismatch.outputs, ["expected", "found"]).to_string()
}

pub fn errata(tally: &Tally) -> String {
    let mut rows = vec![row(["erratum", "verdict"])];
    for &erratum in Erratum::ALL {
        let verdict = match tally.fit.side(erratum) {
            Side::Observed => "observed",
            Side::Documented => "documented",
            Side::Both => "not decided: calls take both sides",
            Side::Either => "not decided",
        };
        rows.push(row([erratum.id(), verdict]));
    }
    let conclusion = match tally.fit.nearest(tally.reading) {
        None if tally.readings_vary => return String::new(),
        None => format!(
            "No reading fits. The verdicts leave out {} that contradict them.\n",
            count(tally.fit.unexplained, "call")
        ),
        Some(_) if tally.mismatches == 0 => String::new(),
        Some(_) => format!("Nothing mismatches with {}\n", shortest_flags(tally)),
    };
    format!("{}\n{conclusion}", table(&rows))
}

/// The flags of a reading that fits. Errata that are not decided need none.
fn shortest_flags(tally: &Tally) -> String {
    let named = [Reading::DOCUMENTED, Reading::OBSERVED];
    let fitting = named.into_iter().filter_map(|reading| tally.fit.nearest(reading));
    fitting.map(reading_flags).min_by_key(String::len).unwrap_or_default()
}

pub fn advice(tally: &Tally) -> String {
    if tally.is_coarse { format!("{COARSE}\n") } else { String::new() }
}

/// The phrases of the verdict.
pub fn counts(tally: &Tally, noun: &str) -> Vec<String> {
    let mut counts = vec![count(tally.records, noun), count(tally.mismatches, "mismatch")];
    if tally.borderline > 0 {
        counts.push(format!("{} borderline", grouped(tally.borderline)));
    }
    if tally.allowed > 0 {
        counts.push(format!("{} allowed", grouped(tally.allowed)));
    }
    counts
}
