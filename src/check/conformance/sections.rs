//! The parts of a report for people that `check` and `conform` have in common.

use std::cmp::Reverse;

use super::fit::ErratumSide;
use super::tally::{ConformanceTally, WrongAnswer};
use followspec_calls::explain::OutcomeDiff;
use followspec_common::render::{Palette, string_row};
use followspec_common::text::{
    format_table, group_digits, join_with_and, pluralize, reading_flags, reading_name,
};
use followspec_spec::{Erratum, Law, Reading, Rule};

/// How many rules, and how many fields, the breakdown names. The JSON has them all.
const ROWS_SHOWN: usize = 6;

pub fn heading(title: &str, tally: &ConformanceTally, palette: Palette) -> String {
    let reading =
        if tally.readings_vary { "each record's own".into() } else { reading_name(tally.reading) };
    palette.heading(format!("{title} (reading: {reading})")) + "\n\n"
}

/// What a failure comes to, for the top of the report. `place` is what a record's number is called.
pub fn conclusion(tally: &ConformanceTally, place: &str) -> String {
    let mut text = String::new();
    if let Some(flags) = fitting_flags(tally) {
        text += &format!("Nothing mismatches with {flags}\n");
    } else if tally.mismatches > 0 {
        text += "No reading fits.\n";
    }
    for law in tally.broken_laws() {
        let calls = tally.law_counts(law);
        let first = calls.first_place.unwrap_or_default();
        let broken = pluralize(calls.broken, "call");
        text += &format!("{law} is broken in {broken}, first at {place} {first}.\n");
    }
    if text.is_empty() { text } else { text + "\n" }
}

/// The user's properties, set apart from what comes before them.
pub fn properties(tally: &ConformanceTally, palette: Palette) -> String {
    if tally.properties.is_empty() {
        return String::new();
    }
    format!("\n{}", tally.properties.to_text(palette))
}

/// The flags of a reading that fits, if the one in use does not. Undecided errata need none.
fn fitting_flags(tally: &ConformanceTally) -> Option<String> {
    if tally.mismatches == 0 {
        return None;
    }
    let named = [Reading::DOCUMENTED, Reading::OBSERVED];
    let fitting = named.into_iter().filter_map(|reading| tally.fit.nearest_reading(reading));
    fitting.map(reading_flags).min_by_key(String::len)
}

/// The mismatches by rule and by field.
pub fn breakdown(tally: &ConformanceTally) -> String {
    if tally.mismatches == 0 {
        return String::new();
    }
    by_rule(tally) + &by_field(tally)
}

/// The rules that mismatch most reliably come first.
fn by_rule(tally: &ConformanceTally) -> String {
    let share = |rule: Rule| {
        let calls = tally.rule_counts(rule);
        calls.mismatches as f64 / calls.fired as f64
    };
    let mut rules: Vec<Rule> = tally.mismatching_rules().collect();
    rules.sort_by(|&one, &other| share(other).total_cmp(&share(one)));
    let mut rows = Vec::new();
    for rule in rules {
        let calls = tally.rule_counts(rule);
        rows.push(string_row([
            rule.id(),
            &group_digits(calls.mismatches),
            &group_digits(calls.fired),
        ]));
    }
    top_of_table(string_row(["rule", "mismatches", "of calls"]), rows)
}

fn by_field(tally: &ConformanceTally) -> String {
    let mut fields: Vec<_> = tally.by_field.iter().collect();
    fields.sort_by_key(|&(_, mismatches)| Reverse(mismatches));
    let mut rows = Vec::new();
    for (field, &mismatches) in fields {
        rows.push(string_row([field.name(), &group_digits(mismatches)]));
    }
    top_of_table(string_row(["field", "mismatches"]), rows)
}

fn top_of_table(header: Vec<String>, mut rows: Vec<Vec<String>>) -> String {
    let hidden = rows.len().saturating_sub(ROWS_SHOWN);
    rows.truncate(ROWS_SHOWN);
    rows.insert(0, header);
    let mut text = format_table(&rows);
    if hidden > 0 {
        text += &format!("  and {hidden} more, which --json lists\n");
    }
    text + "\n"
}

/// Where the answer differs, and which laws it breaks.
pub fn faults(wrong: &WrongAnswer) -> String {
    let found = wrong.record.answer();
    let table = OutcomeDiff::new(&wrong.expected, &found, wrong.outputs, ["expected", "found"]);
    if wrong.broken_laws.is_empty() {
        return table.to_string();
    }
    format!("{table}  The answer breaks {}.\n", join_with_and(wrong.broken_laws.iter()))
}

/// How often each law applied, and how many of the rules the calls reached.
pub fn reach(tally: &ConformanceTally) -> String {
    let mut rows = vec![string_row(["law", "applied", "broken"])];
    let mut never_applied = 0;
    for &law in Law::ALL {
        let calls = tally.law_counts(law);
        if calls.applied == 0 {
            never_applied += 1;
            continue;
        }
        let mut cells =
            string_row([law.id(), &group_digits(calls.applied), &group_digits(calls.broken)]);
        if calls.excused > 0 {
            cells.push(format!("and {} allowed", group_digits(calls.excused)));
        }
        rows.push(cells);
    }
    let rules = Rule::ALL.len();
    let laws = Law::ALL.len();
    format!(
        "{}\nThe calls reached {} of the {rules} rules, and {} of the {laws} laws.\n\n",
        format_table(&rows),
        rules - tally.unfired_rules().count(),
        laws - never_applied,
    )
}

pub fn errata(tally: &ConformanceTally) -> String {
    let unexplained = tally.fit.unexplained;
    if unexplained > 0 && tally.readings_vary {
        return String::new();
    }
    let mut rows = vec![string_row(["erratum", "verdict"])];
    for &erratum in Erratum::ALL {
        let verdict = match tally.fit.side(erratum) {
            ErratumSide::Observed => "observed",
            ErratumSide::Documented => "documented",
            ErratumSide::Both => "not decided: calls take both sides",
            ErratumSide::Either => "not decided",
        };
        rows.push(string_row([erratum.id(), verdict]));
    }
    let mut text = format_table(&rows) + "\n";
    if let Some(flags) = fitting_flags(tally) {
        text += &format!("Nothing mismatches with {flags}\n");
    } else if unexplained > 0 {
        let calls = pluralize(unexplained, "call");
        text += &format!("The verdicts leave out {calls} that contradict them.\n");
    }
    text
}
