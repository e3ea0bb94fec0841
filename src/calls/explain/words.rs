//! An explanation, as a person would tell it.

use std::fmt::{self, Display};

use serde::Serialize;

use super::explanation::{Explanation, Fact, Happening, OtherReading, ReadingChange};
use crate::{Outputs, Part, Shown, field};
use followspec_common::text::{Number, listed, reading_name, table};
use followspec_spec::Comparison;
use followspec_spec::catalogue::Operator;
use followspec_spec::fields::Value;

type Rows = Vec<Vec<String>>;

/// A part of an explanation: a heading, and perhaps a table of one or two columns.
#[derive(Serialize)]
pub struct Passage {
    pub heading: String,
    pub rows: Rows,
}

impl Display for Explanation {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let mut passages = Vec::new();
        for Passage { heading, rows } in self.passages() {
            passages.push(format!("{heading}\n{}", table(&rows)));
        }
        f.write_str(&passages.join("\n"))
    }
}

fn rows_or(rows: Rows, otherwise: &str) -> Rows {
    if rows.is_empty() { vec![vec![otherwise.to_owned()]] } else { rows }
}

/// A row that belongs to the rule above it.
fn aside(text: String) -> Vec<String> {
    vec![String::new(), format!("  {text}")]
}

impl Explanation {
    pub fn passages(&self) -> Vec<Passage> {
        let mut passages = Vec::new();
        let mut add = |heading: &str, rows: Rows| {
            passages.push(Passage { heading: heading.to_owned(), rows });
        };
        let reading = reading_name(self.case.reading);
        add(
            &format!("What {} did (reading: {reading})", self.case.call),
            rows_or(self.course_rows(), "No rule fired."),
        );
        add("What changed", rows_or(self.change_rows(), "Nothing."));
        if !self.near_misses.is_empty() {
            add("Near misses", self.near_miss_rows());
        }
        if !self.other_readings.is_empty() {
            add("Other readings", self.other_readings.iter().map(OtherReading::row).collect());
        }
        if !self.doubtful.is_empty() {
            let outputs = listed(self.doubtful.iter());
            let doubt = "Rounding could decide a comparison the other way";
            add(&format!("{doubt}, which would change {outputs}."), Rows::new());
        }
        passages
    }

    fn course_rows(&self) -> Rows {
        let mut rows = Vec::new();
        for happening in &self.course {
            match happening {
                Happening::Fired { rule, reasons } => {
                    rows.push(vec![rule.to_string(), rule.entry().summary.trim().to_owned()]);
                    if !reasons.is_empty() {
                        rows.push(aside(format!("since {}", listed(reasons))));
                    }
                }
                Happening::Withheld { rule, comparison } => {
                    rows.push(vec![
                        format!("not {rule}"),
                        Fact::Comparison(*comparison).to_string(),
                    ]);
                }
                Happening::Settled { comparison, outputs } => {
                    let mut text = Fact::Comparison(*comparison).to_string();
                    if !outputs.is_empty() {
                        text += &format!(", so {}", self.endings(*outputs));
                    }
                    rows.push(aside(text));
                }
            }
        }
        rows
    }

    /// "flip ends as true and backsprite stays false".
    fn endings(&self, outputs: Outputs) -> String {
        listed(outputs.iter().map(|output| {
            let was = output.show(&self.case.before, &self.outcome.effects);
            let now = output.show(&self.outcome.after, &self.outcome.effects);
            format!("{output} {} {now}", if now == was { "stays" } else { "ends as" })
        }))
    }

    fn change_rows(&self) -> Rows {
        let start = self.case.unchanged();
        let mut rows = Vec::new();
        for output in Outputs::of_outcomes(&start, &self.outcome).iter() {
            let was = output.show(&start.after, &start.effects);
            let now = output.show(&self.outcome.after, &self.outcome.effects);
            rows.push(vec![output.to_string(), format!("{was} → {now}")]);
        }
        rows
    }

    fn near_miss_rows(&self) -> Rows {
        let mut rows = Vec::new();
        for near_miss in &self.near_misses {
            let needs: Vec<String> = near_miss.needs.iter().map(as_a_need).collect();
            rows.push(vec![
                near_miss.rule.to_string(),
                format!("lacked only {}", needs.join(", or ")),
            ]);
        }
        rows
    }
}

impl OtherReading {
    fn row(&self) -> Vec<String> {
        let flag = match self.change {
            ReadingChange::Whole(reading) => format!("--reading {}", reading_name(reading)),
            ReadingChange::With(erratum) => format!("--with {erratum}"),
            ReadingChange::Without(erratum) => format!("--without {erratum}"),
        };
        let result = if !self.gained.is_empty() {
            format!("{} would fire", listed(&self.gained))
        } else if !self.lost.is_empty() {
            format!("{} would not fire", listed(&self.lost))
        } else {
            listed(self.outputs.iter().map(|output| {
                format!(
                    "{output} would be {}",
                    output.show(&self.outcome.after, &self.outcome.effects)
                )
            }))
        };
        vec![flag, result]
    }
}

/// "hitwall is false", "squared distance 25 > followlimit 20".
impl Display for Fact {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match *self {
            Fact::Field(field, value) => write!(f, "{field} is {}", Shown(value)),
            Fact::Presence { part, is_there } => f.write_str(match (part, is_there) {
                (Part::Player, true) => "there is a player",
                (Part::Player, false) => "there is no player",
                (_, true) => "someone is followed",
                (_, false) => "nobody is followed",
            }),
            Fact::Comparison(comparison) => {
                write!(f, "{} {}", comparison.threshold.entry().value, numbers(&comparison))
            }
        }
    }
}

/// What was missing: "hitwall", "an even frame".
fn as_a_need(need: &Fact) -> String {
    match *need {
        Fact::Field(field, Value::Flag(true)) => field.to_string(),
        Fact::Field(field!(world.frame), Value::Integer(frame)) => {
            format!("an {} frame", if frame % 2 == 0 { "even" } else { "odd" })
        }
        Fact::Field(field, value) => format!("{field} = {}", Shown(value)),
        Fact::Presence { part, is_there } => String::from(match (part, is_there) {
            (Part::Player, true) => "a player",
            (Part::Player, false) => "no player",
            (_, true) => "someone to follow",
            (_, false) => "nobody to follow",
        }),
        Fact::Comparison(comparison) => {
            let was_too_small = (comparison.operator == Operator::Above) != comparison.holds;
            let wanted = if was_too_small { "greater" } else { "smaller" };
            format!("a {wanted} {} ({})", comparison.threshold.entry().value, numbers(&comparison))
        }
    }
}

/// "25 > followlimit 20".
fn numbers(comparison: &Comparison) -> String {
    let Comparison { threshold, operator, value, limit, holds, .. } = *comparison;
    let has_nan = value.is_nan() || limit.is_nan();
    let sign = match (operator, holds) {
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
        Some(name) => format!("{} {sign} {name} {}", Number(value), Number(limit)),
        None => format!("{} {sign} {}", Number(value), Number(limit)),
    }
}
