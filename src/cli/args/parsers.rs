//! clap value parsers for counts, distances and the ids of the catalogue.

use std::ffi::OsStr;

use clap::builder::{PossibleValue, TypedValueParser};
use followspec_check::conformance::Allowance;
use followspec_common::text::parse_id;
use followspec_spec::{Call, Erratum, Rule};

/// Parses a count such as `5000`, `1_000_000` or `1e6`.
pub fn parse_count(text: &str) -> Result<u64, &'static str> {
    match text.replace('_', "").parse::<f64>() {
        Ok(number) if (1.0..=9e15).contains(&number) && number.fract() == 0.0 => Ok(number as u64),
        _ => Err("expected a whole number from 1 to 9e15"),
    }
}

pub fn parse_distance(text: &str) -> Result<f32, &'static str> {
    match text.trim().parse::<f32>() {
        Ok(number) if number.is_finite() && number >= 0.0 => Ok(number),
        _ => Err("expected a distance that is 0 or more, such as 0.5"),
    }
}

pub const RULES: IdParser<Rule> = IdParser { kind: "rule", all: Rule::ALL, id: Rule::id };
pub const UNJUDGED: IdParser<Allowance> =
    IdParser { kind: "value", all: &[Allowance::Unjudged], id: Allowance::id };
pub const CALLS: IdParser<Call> = IdParser { kind: "call", all: Call::ALL, id: Call::id };
pub const ERRATA: IdParser<Erratum> =
    IdParser { kind: "erratum", all: Erratum::ALL, id: Erratum::id };

pub fn rules_and_laws() -> IdParser<Allowance> {
    IdParser { kind: "rule or law", all: Allowance::all(), id: Allowance::id }
}

pub fn laws() -> IdParser<Allowance> {
    IdParser { kind: "law", all: Allowance::for_runs(), id: Allowance::id }
}

/// Parses an id of the catalogue, and lists the valid ids for shell completion.
#[derive(Clone, Copy)]
pub struct IdParser<T: 'static> {
    kind: &'static str,
    all: &'static [T],
    id: fn(T) -> &'static str,
}

impl<T: Copy + Send + Sync> TypedValueParser for IdParser<T> {
    type Value = T;

    fn parse_ref(
        &self,
        command: &clap::Command,
        argument: Option<&clap::Arg>,
        value: &OsStr,
    ) -> Result<T, clap::Error> {
        let IdParser { kind, all, id } = *self;
        let parse = move |word: &str| match parse_id(kind, word, all, id) {
            Err(_) if Rule::from_id(word).is_some() => {
                Err(format!("`{word}` is a rule, and is no {kind}"))
            }
            result => result,
        };
        parse.parse_ref(command, argument, value)
    }

    fn possible_values(&self) -> Option<Box<dyn Iterator<Item = PossibleValue> + '_>> {
        Some(Box::new(self.all.iter().copied().map(self.id).map(PossibleValue::new)))
    }
}
