//! Finds the reasons for a call's course, by changing one thing at a time and asking the model.

use crate::call::Trace;
use crate::call::{Case, Field, Part, Shown};
use crate::cases::alternatives;
use crate::spec::fields::Value;
use crate::spec::{Comparison, Rule};
use crate::text::Number;

/// The call with one thing otherwise.
pub struct WhatIf {
    pub change: Change,
    /// The rules that no longer fire, and those that fire now, in order.
    pub lost: Vec<Rule>,
    pub gained: Vec<Rule>,
    pub trace: Trace,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Change {
    Field(Field, Value),
    Presence(Part),
    /// The nth comparison is decided the other way.
    Comparison(usize),
}

impl WhatIf {
    pub fn all(case: &Case, trace: &Trace) -> Vec<WhatIf> {
        let comparisons = (0..trace.comparisons.len())
            .map(|nth| (Change::Comparison(nth), Trace::overruled(case, 1 << nth)));
        let presences = [Part::Following, Part::Player]
            .map(|part| (Change::Presence(part), Trace::of(&part.toggled(case))));
        let fields = alternatives(case).filter_map(|(field, other)| {
            Some((Change::Field(field, field.get(&other)?), Trace::of(&other)))
        });
        let what_if = |(change, other): (Change, Trace)| {
            let (lost, gained) = (only_in(trace, &other), only_in(&other, trace));
            WhatIf { change, lost, gained, trace: other }
        };
        comparisons.chain(presences).chain(fields).map(what_if).collect()
    }
}

/// The rules that fire in one trace and not in the other.
pub fn only_in(one: &Trace, other: &Trace) -> Vec<Rule> {
    one.rules().filter(|&rule| !other.outcome.rules.contains(rule)).collect()
}

impl Change {
    /// How things really stand: "hitwall is false".
    pub fn fact(self, case: &Case, trace: &Trace) -> String {
        match self {
            Change::Field(field, _) => fact(field, case),
            Change::Presence(part) => presence(part, part.is_in(case)).to_owned(),
            Change::Comparison(nth) => compared(&trace.comparisons[nth]),
        }
    }

    /// What was missing: "hitwall".
    pub fn need(self, case: &Case, trace: &Trace) -> String {
        match self {
            Change::Field(field, Value::Flag(true)) => field.to_string(),
            Change::Field(field, Value::Integer(frame)) if field.key() == "frame" => {
                format!("an {} frame", if frame % 2 == 0 { "even" } else { "odd" })
            }
            Change::Field(field, value) => format!("{field} = {}", Shown(value)),
            Change::Presence(Part::Player) if Part::Player.is_in(case) => "no player".to_owned(),
            Change::Presence(Part::Player) => "a player".to_owned(),
            Change::Presence(part) if part.is_in(case) => "nobody to follow".to_owned(),
            Change::Presence(_) => "someone to follow".to_owned(),
            Change::Comparison(nth) => {
                let comparison = &trace.comparisons[nth];
                let greater = comparison.source[1].starts_with('>') != comparison.holds;
                let wanted = if greater { "greater" } else { "smaller" };
                let name = words(comparison.source[0]);
                format!("a {wanted} {name} ({})", compared(comparison)[name.len()..].trim())
            }
        }
    }
}

pub fn fact(field: Field, case: &Case) -> String {
    field.get(case).map_or_else(String::new, |value| format!("{field} is {}", Shown(value)))
}

pub fn presence(part: Part, present: bool) -> &'static str {
    match (part, present) {
        (Part::Player, true) => "there is a player",
        (Part::Player, false) => "there is no player",
        (_, true) => "someone is followed",
        (_, false) => "nobody is followed",
    }
}

/// "squared distance 25 > followlimit 20".
pub fn compared(comparison: &Comparison) -> String {
    let Comparison { source: [left, operator, right], value, limit, holds, .. } = *comparison;
    let operator = match (*operator, holds) {
        (">", false) if value.is_nan() || limit.is_nan() => "is not >",
        (_, false) if value.is_nan() || limit.is_nan() => "is not <",
        (">", true) | ("<=", false) => ">",
        (">", false) | ("<=", true) => "≤",
        ("<", true) => "<",
        ("<", false) => "≥",
        (_, true) => "=",
        (_, false) => "≠",
    };
    let is_named = right.starts_with(|c: char| c.is_ascii_lowercase());
    let name = if is_named { words(right) + " " } else { String::new() };
    format!("{} {} {operator} {name}{}", words(left), Number(value), Number(limit))
}

/// An expression of the model's source, as prose.
fn words(source: &str) -> String {
    let source = source.replace(' ', "");
    let bare = source.trim_start_matches("me.").trim_start_matches("world.");
    bare.replace('_', " ").replace('*', "·")
}
