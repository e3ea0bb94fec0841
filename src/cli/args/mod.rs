//! Groups of arguments that several commands include with `#[command(flatten)]`. The doc comment of
//! each argument is its `--help` text.

mod global;
pub mod parsers;
mod scenario;

use std::ffi::OsString;
use std::path::Path;
use std::time::Duration;

use anyhow::{Result, anyhow};
use clap::Args;
use followspec_calls::{DEFAULT_TOLERANCE, OutputSet};
use followspec_check::conformance::{Allowance, CompareOptions, parse_tolerance};
use followspec_check::property::{
    CallExpression, Property, PropertyTallies, Scope, parse_expression, parse_properties,
};
use followspec_check::search::CallSearch;
use followspec_common::shell::shell_quote;
use followspec_common::text::parse_seconds;
use itertools::Itertools;

use crate::files::{self, InputPath, display_path};
use crate::port::ProcessPort;
use crate::terminal;

pub use global::{Engine, GlobalArgs, GlobalFlag, NamedReading, reject_unused_flags};
pub use scenario::{ScenarioFile, parse_condition};

const DEFAULT_TIMEOUT: Duration = Duration::from_secs(5);

/// How `check` and `conform` compare answers, and which failures they tolerate.
#[derive(Args)]
pub struct CompareArgs {
    /// Numbers match within T·max(1, |a|, |b|); 0 compares bits
    #[arg(long, value_name = "T", default_value_t = DEFAULT_TOLERANCE, value_parser = parse_tolerance, allow_negative_numbers = true)]
    tolerance: f64,
    /// Do not compare a field, an effect, or `effects` (repeatable)
    #[arg(long, value_name = "FIELD", value_parser = OutputSet::from_name, value_delimiter = ',')]
    ignore: Vec<OutputSet>,
    /// Excuse a mismatch where the model fires this rule, a breach of this law, or what is left
    /// unjudged (repeatable)
    #[arg(long, value_name = "RULE|LAW|unjudged", value_parser = parsers::rules_and_laws(), value_delimiter = ',', hide_possible_values = true)]
    pub allow: Vec<Allowance>,
}

impl CompareArgs {
    pub fn options(&self) -> CompareOptions {
        CompareOptions::from_flags(self.tolerance, &self.ignore, &self.allow)
    }
}

/// `--allow`, for a command whose only allowance is `unjudged`.
#[derive(Args)]
pub struct AllowUnjudgedArgs {
    /// Do not fail for what was never put to the test, such as a premise that never held
    #[arg(long, value_name = "unjudged", value_parser = parsers::UNJUDGED, hide_possible_values = true)]
    pub allow: Vec<Allowance>,
}

/// The command line of a port, and its timeout.
#[derive(Args, Default)]
pub struct PortArgs {
    /// Seconds to wait for each of the port's answers; the first gets 10 more [default: 5]
    #[arg(long, value_name = "S", requires = "command", value_parser = parse_seconds)]
    timeout: Option<Duration>,
    /// The port: a program that speaks the step protocol
    #[arg(last = true, value_name = "COMMAND")]
    pub command: Vec<OsString>,
}

impl PortArgs {
    pub fn spawn(&self) -> Result<ProcessPort> {
        ProcessPort::spawn(&self.command, self.timeout.unwrap_or(DEFAULT_TIMEOUT))
    }

    /// The port's command line, quoted for a shell, if one was given.
    pub fn command_line(&self) -> Option<String> {
        let mut words = self.command.iter().map(|word| shell_quote(&word.to_string_lossy()));
        (!self.command.is_empty()).then(|| words.join(" "))
    }
}

/// A flag that is added at the end of a line goes to the port, which may well ignore it. This is no
/// warning, since `--strict` must not fail for a port that has such a flag of its own.
pub fn note_flags_given_to_port(command: &clap::Command, matches: &clap::ArgMatches) {
    let Ok(Some(mut words)) = matches.try_get_raw("command") else { return };
    if words.next().and_then(|program| Path::new(program).file_stem())
        == Some("followspec".as_ref())
    {
        return;
    }
    let names = words.filter_map(|word| word.to_str()?.strip_prefix("--")?.split('=').next());
    let is_ours = |name: &&str| command.get_arguments().any(|flag| flag.get_long() == Some(name));
    for name in names.filter(is_ours).unique() {
        terminal::print_to_stderr(format_args!(
            "note: --{name} comes after `--`, so it goes to the port and not to followspec\n"
        ));
    }
}

#[derive(Args)]
pub struct PropertyArgs {
    /// Something that should hold of every call, such as 'effects.jumped implies before.onground'
    /// (repeatable)
    #[arg(long, value_name = "EXPRESSION", allow_hyphen_values = true)]
    property: Vec<String>,
    /// A TOML file of properties, each a table with `name` and `that` (repeatable)
    #[arg(long, value_name = "FILE")]
    pub properties: Vec<InputPath>,
}

impl PropertyArgs {
    pub fn load(&self) -> Result<Vec<Property>> {
        let mut properties: Vec<Property> = Vec::new();
        for text in &self.property {
            properties.push(Property::unnamed(parse_call_expression("--property", text)?));
        }
        for path in &self.properties {
            let text = files::read_toml(path, "a file of properties")?;
            let parsed = parse_properties(&text)
                .map_err(|error| anyhow!("{}: {}", display_path(path), error.render(&text)))?;
            properties.extend(parsed);
        }
        Ok(properties)
    }

    /// The properties, each with an empty tally.
    pub fn tallies(&self) -> Result<PropertyTallies> {
        Ok(PropertyTallies::new(self.load()?))
    }
}

#[derive(Args)]
pub struct ScopeArgs {
    /// Let your expression range over every bit pattern, and not only over finite numbers within
    /// ±10,000
    #[arg(long)]
    extremes: bool,
}

impl ScopeArgs {
    pub fn scope(&self) -> Scope {
        if self.extremes { Scope::Extremes } else { Scope::Ordinary }
    }

    /// A search among all the calls in this scope.
    pub fn call_search(&self, global: &GlobalArgs) -> CallSearch {
        let (seed, reading) = (global.seed, global.call_reading());
        CallSearch { seed, reading, scope: self.scope(), call: None, realistic: false }
    }
}

/// Parses an expression about one call. `label` names the argument in an error message.
pub fn parse_call_expression(label: &str, text: &str) -> Result<CallExpression> {
    parse_expression(text).map_err(|error| anyhow!("{label}: {}", error.render(text)))
}
