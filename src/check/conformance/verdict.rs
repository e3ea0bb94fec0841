//! The verdict of `check` and `conform`: what was judged, and what was not.

use super::tally::ConformanceTally;
use followspec_calls::DEFAULT_TOLERANCE;
use followspec_common::text::{group_digits, join_with_and, pluralize};
use followspec_common::verdict::{Check, Verdict};

const COARSE: &str = "the vectors have one decimal, as Unity prints them by default, which is too \
    coarse to check: write each component with ToString(\"R\")";

/// Beyond this, the tolerance passes more than any rounding.
const LOOSE_TOLERANCE: f64 = 0.01;

impl ConformanceTally {
    /// `noun` is what the records are called, and `omissions` are the command's own.
    pub fn verdict(&self, noun: &str, omissions: &[String]) -> Verdict {
        let mut counts =
            vec![pluralize(self.records, noun), pluralize(self.mismatches, "mismatch")];
        if self.violations > 0 {
            counts.push(format!("{} of a law", pluralize(self.violations, "violation")));
        }
        if self.borderline > 0 {
            counts.push(format!("{} borderline", group_digits(self.borderline)));
        }
        if self.allowed > 0 {
            let share = percentage(self.allowed, self.records);
            counts.push(format!("{} allowed ({share})", group_digits(self.allowed)));
        }
        counts.extend(self.properties.summary_counts());
        counts.extend_from_slice(omissions);

        let mut notes = Vec::new();
        let mut uncompared = join_with_and(self.uncompared());
        if (1..self.records).contains(&self.without_effects) {
            uncompared += &format!(" (left out of {})", pluralize(self.without_effects, noun));
        }
        if !uncompared.is_empty() {
            notes.push(format!("not compared: {uncompared}"));
        }
        if !self.options.allowed_laws.is_empty() {
            notes.push(format!("not held to {}", join_with_and(self.options.allowed_laws.iter())));
        }
        if self.options.tolerance > DEFAULT_TOLERANCE {
            notes.push(format!("tolerance {}", self.options.tolerance));
        }

        let mismatches = (self.mismatches > 0).then(|| pluralize(self.mismatches, "mismatch"));
        let unjudged = (self.judged == 0).then(|| "nothing was left to judge".to_owned());
        let violations = (self.violations > 0).then(|| pluralize(self.violations, "violation"));
        let mut checks = vec![
            Check::from_reasons(format!("the {noun}s"), mismatches, unjudged),
            Check::from_reasons("the laws", violations, None),
        ];
        checks.extend(self.properties.checks());
        Verdict { notes, ..Verdict::new(counts, checks) }
    }
}

/// What the user probably did not mean.
pub fn warnings(tally: &ConformanceTally) -> Vec<String> {
    let mut warnings = Vec::new();
    if tally.is_coarse {
        warnings.push(COARSE.to_owned());
    }
    let tolerance = tally.options.tolerance;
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
