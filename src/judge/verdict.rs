//! The last line of `check` and `conform`: what was judged, and what was not.

use super::tally::Tally;
use crate::call::DEFAULT_TOLERANCE;
use crate::render::Palette;
use crate::text::{count, grouped, listed};

const COARSE: &str = "the vectors have one decimal, as Unity prints them by default, which is too \
    coarse to check: write each component with ToString(\"R\")";

/// Beyond this, the tolerance passes more than any rounding.
const LOOSE_TOLERANCE: f64 = 0.01;

/// `noun` is what the records are called, and `omissions` are the command's own.
pub fn verdict(tally: &Tally, noun: &str, omissions: &[String], palette: Palette) -> String {
    let mut phrases = vec![count(tally.records, noun), count(tally.mismatches, "mismatch")];
    if tally.violations > 0 {
        phrases.push(format!("{} of a law", count(tally.violations, "violation")));
    }
    if tally.borderline > 0 {
        phrases.push(format!("{} borderline", grouped(tally.borderline)));
    }
    if tally.allowed > 0 {
        let share = percentage(tally.allowed, tally.records);
        phrases.push(format!("{} allowed ({share})", grouped(tally.allowed)));
    }
    phrases.extend(tally.properties.counts());
    phrases.extend_from_slice(omissions);

    let mut clauses = vec![phrases.join(", ")];
    let mut uncompared = listed(tally.uncompared());
    if (1..tally.records).contains(&tally.without_effects) {
        uncompared += &format!(" (left out of {})", count(tally.without_effects, noun));
    }
    if !uncompared.is_empty() {
        clauses.push(format!("not compared: {uncompared}"));
    }
    if !tally.standard.allowed_laws.is_empty() {
        clauses.push(format!("not held to {}", listed(tally.standard.allowed_laws.iter())));
    }
    if tally.standard.tolerance > DEFAULT_TOLERANCE {
        clauses.push(format!("tolerance {}", tally.standard.tolerance));
    }
    if tally.judged == 0 {
        clauses.push("nothing was left to judge".to_owned());
    }
    palette.verdict(tally.held(), clauses.join("; "))
}

/// Reasons to doubt the verdict.
pub fn warnings(tally: &Tally) -> Vec<String> {
    let mut warnings = tally.properties.warnings();
    if tally.is_coarse {
        warnings.push(COARSE.to_owned());
    }
    let tolerance = tally.standard.tolerance;
    if tolerance > LOOSE_TOLERANCE {
        warnings.push(format!(
            "--tolerance is relative: at {tolerance}, a number near 100 may be wrong by {:.0} and \
             still match",
            100.0 * tolerance
        ));
    }
    if 2 * tally.exempt > tally.records {
        warnings.push(format!(
            "--allow leaves little to judge: an allowed rule fired in {} of the calls, and there \
             only the laws were held",
            percentage(tally.exempt, tally.records)
        ));
    }
    warnings
}

fn percentage(part: u64, whole: u64) -> String {
    match 100 * part / whole {
        0 => "under 1%".to_owned(),
        percent => format!("{percent}%"),
    }
}
