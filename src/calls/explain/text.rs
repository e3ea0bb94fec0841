//! Formats an [`Explanation`] as a document in English, which the terminal and the site both show.

use std::fmt::{self, Display};

use super::{Explanation, ExplanationStep, Fact, OtherReading};
use crate::{Case, DisplayValue, OutputSet, Part, field};
use followspec_common::document::{Document, Frontend};
use followspec_common::text::{ShortFloat, join_with_and, reading_name};
use followspec_spec::Comparison;
use followspec_spec::catalogue::Operator;
use followspec_spec::fields::Value;

type Rows = Vec<Vec<String>>;

pub fn explain_call(case: &Case) -> String {
    Explanation::new(case).to_string()
}

impl Display for Explanation {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.document(Frontend::Terminal).fmt(f)
    }
}

fn rows_or(rows: Rows, otherwise: &str) -> Rows {
    if rows.is_empty() { vec![vec![otherwise.to_owned()]] } else { rows }
}

/// An indented row under a rule.
fn detail_row(text: String) -> Vec<String> {
    vec![String::new(), format!("  {text}")]
}

impl Explanation {
    pub fn document(&self, frontend: Frontend) -> Document {
        let mut document = Document::default();
        let mut add = |heading: &str, rows: Rows| {
            if !document.is_empty() {
                document.blank();
            }
            document.subheading(heading).list(rows);
        };
        let reading = reading_name(self.case.reading);
        add(
            &format!("What {} did (reading: {reading})", self.case.call),
            rows_or(self.step_rows(), "No rule fired."),
        );
        add("What changed", rows_or(self.change_rows(), "Nothing."));
        if !self.near_misses.is_empty() {
            add("Near misses", self.near_miss_rows());
        }
        if !self.other_readings.is_empty() {
            add(
                "Other readings",
                self.other_readings.iter().map(|other| other.to_row(frontend)).collect(),
            );
        }
        if !self.rounding_sensitive.is_empty() {
            let outputs = join_with_and(self.rounding_sensitive.iter());
            let warning = "Rounding could decide a comparison the other way";
            add(&format!("{warning}, which would change {outputs}."), Rows::new());
        }
        document
    }

    fn step_rows(&self) -> Rows {
        let mut rows = Vec::new();
        for step in &self.steps {
            match step {
                ExplanationStep::Fired { rule, reasons } => {
                    rows.push(vec![rule.to_string(), rule.entry().summary.trim().to_owned()]);
                    if !reasons.is_empty() {
                        rows.push(detail_row(format!("since {}", join_with_and(reasons))));
                    }
                }
                ExplanationStep::Blocked { rule, comparison } => {
                    rows.push(vec![format!("not {rule}"), describe_comparison(comparison)]);
                }
                ExplanationStep::Decided { comparison, outputs } => {
                    let mut text = describe_comparison(comparison);
                    if !outputs.is_empty() {
                        text += &format!(", so {}", self.describe_final_values(*outputs));
                    }
                    rows.push(detail_row(text));
                }
            }
        }
        rows
    }

    /// "flip ends as true and backsprite stays false".
    fn describe_final_values(&self, outputs: OutputSet) -> String {
        join_with_and(outputs.iter().map(|output| {
            let before = output.format_value(&self.case.before, &self.outcome.effects);
            let after = output.format_value(&self.outcome.after, &self.outcome.effects);
            format!("{output} {} {after}", if after == before { "stays" } else { "ends as" })
        }))
    }

    fn change_rows(&self) -> Rows {
        let start = self.case.unchanged_outcome();
        let mut rows = Vec::new();
        for output in OutputSet::diff_outcomes(&start, &self.outcome).iter() {
            let before = output.format_value(&start.after, &start.effects);
            let after = output.format_value(&self.outcome.after, &self.outcome.effects);
            rows.push(vec![output.to_string(), format!("{before} → {after}")]);
        }
        rows
    }

    fn near_miss_rows(&self) -> Rows {
        let mut rows = Vec::new();
        for near_miss in &self.near_misses {
            let needs: Vec<String> = near_miss.needs.iter().map(describe_need).collect();
            let text = format!("lacked only {}", needs.join(", or "));
            rows.push(vec![near_miss.rule.to_string(), text]);
        }
        rows
    }
}

impl OtherReading {
    fn to_row(&self, frontend: Frontend) -> Vec<String> {
        let result = if !self.gained.is_empty() {
            format!("{} would fire", join_with_and(&self.gained))
        } else if !self.lost.is_empty() {
            format!("{} would not fire", join_with_and(&self.lost))
        } else {
            join_with_and(self.outputs.iter().map(|output| {
                let value = output.format_value(&self.outcome.after, &self.outcome.effects);
                format!("{output} would be {value}")
            }))
        };
        let dashes = if frontend == Frontend::Terminal { "--" } else { "" };
        vec![format!("{dashes}{}", self.option), result]
    }
}

/// "hitwall is false", "squared distance 25 > followlimit 20".
impl Display for Fact {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match *self {
            Fact::Field(field, value) => write!(f, "{field} is {}", DisplayValue(value)),
            Fact::Presence { part, is_present } => f.write_str(match (part, is_present) {
                (Part::Player, true) => "there is a player",
                (Part::Player, false) => "there is no player",
                (_, true) => "someone is followed",
                (_, false) => "nobody is followed",
            }),
            Fact::Comparison(comparison) => f.write_str(&describe_comparison(&comparison)),
        }
    }
}

/// What a near miss lacked: "hitwall", "an even frame".
fn describe_need(need: &Fact) -> String {
    match *need {
        Fact::Field(field, Value::Flag(true)) => field.to_string(),
        Fact::Field(field!(world.frame), Value::Integer(frame)) => {
            format!("an {} frame", if frame % 2 == 0 { "even" } else { "odd" })
        }
        Fact::Field(field, value) => format!("{field} = {}", DisplayValue(value)),
        Fact::Presence { part, is_present } => String::from(match (part, is_present) {
            (Part::Player, true) => "a player",
            (Part::Player, false) => "no player",
            (_, true) => "someone to follow",
            (_, false) => "nobody to follow",
        }),
        Fact::Comparison(comparison) => {
            let was_too_small = (comparison.operator == Operator::Above) != comparison.holds;
            let wanted = if was_too_small { "greater" } else { "smaller" };
            let quantity = comparison.threshold.entry().value;
            format!("a {wanted} {quantity} ({})", format_comparison(&comparison))
        }
    }
}

/// "squared distance 25 > followlimit 20".
fn describe_comparison(comparison: &Comparison) -> String {
    format!("{} {}", comparison.threshold.entry().value, format_comparison(comparison))
}

/// "25 > followlimit 20".
fn format_comparison(comparison: &Comparison) -> String {
    let Comparison { threshold, operator, value, limit, holds, .. } = *comparison;
    let has_nan = value.is_nan() || limit.is_nan();
    let symbol = match (operator, holds) {
        (Operator::Above, false) if has_nan => "is not >",
        (_, false) if has_nan => "is not <",
        (Operator::Above, true) | (Operator::AtMost, false) => ">",
        (Operator::Above, false) | (Operator::AtMost, true) => "≤",
        (Operator::Below, true) => "<",
        (Operator::Below, false) => "≥",
        (Operator::Equals, true) => "=",
        (Operator::Equals, false) => "≠",
    };
    match threshold.entry().limit {
        Some(name) => format!("{} {symbol} {name} {}", ShortFloat(value), ShortFloat(limit)),
        None => format!("{} {symbol} {}", ShortFloat(value), ShortFloat(limit)),
    }
}
