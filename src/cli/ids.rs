//! Ids of the catalogue as the values of flags. Shells complete them.

use std::ffi::OsStr;

use clap::builder::{PossibleValue, TypedValueParser};
use followspec_check::conformance::Allowance;
use followspec_common::text::parse_id;
use followspec_spec::{Call, Erratum, Rule};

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
        let parse = move |word: &str| parse_id(kind, word, all, id);
        parse.parse_ref(command, argument, value)
    }

    fn possible_values(&self) -> Option<Box<dyn Iterator<Item = PossibleValue> + '_>> {
        Some(Box::new(self.all.iter().copied().map(self.id).map(PossibleValue::new)))
    }
}
