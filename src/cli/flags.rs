//! The flags that several commands take.

use std::ffi::OsString;
use std::time::Duration;

use clap::{Args, ValueEnum, value_parser};
use followspec_calls::{DEFAULT_TOLERANCE, Implementation, OutputSet, ReadingOverride};
use followspec_check::conformance::{Allowance, CompareOptions, parse_tolerance};
use followspec_common::render::shell_quote;
use followspec_common::text::parse_seconds;
use followspec_common::verdict::Policy;
use followspec_scenario::Scenario;
use followspec_spec::{Erratum, Reading};

use super::guard::FileGuard;
use super::ids::{ERRATA, UNJUDGED, rules_and_laws};
use super::subprocess::ProcessPort;
use super::terminal;
use followspec_os::threads::Threads;

const DEFAULT_TIMEOUT: Duration = Duration::from_secs(5);

#[derive(Args)]
#[command(next_help_heading = "Shared options")]
pub struct GlobalArgs {
    /// Whose word to take, instead of a file's own reading [default: observed for a scenario,
    /// and otherwise documented]
    #[arg(long, global = true, ignore_case = true)]
    reading: Option<NamedReading>,
    /// Take the observed side of an erratum (repeatable; `explain` lists them)
    #[arg(long, global = true, value_name = "ERRATUM", value_parser = ERRATA, value_delimiter = ',', hide_possible_values = true)]
    with: Vec<Erratum>,
    /// Take the documented side of an erratum (repeatable)
    #[arg(long, global = true, value_name = "ERRATUM", value_parser = ERRATA, value_delimiter = ',', hide_possible_values = true)]
    without: Vec<Erratum>,
    /// Which implementation makes the calls [default: spec, but fast for a sweep or a search]
    #[arg(long, global = true)]
    pub engine: Option<Engine>,
    /// The most threads to use [default: one for each core]
    #[arg(long, global = true, value_name = "N", value_parser = value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
    /// Which cases to generate
    #[arg(long, global = true, value_name = "N", default_value_t = 0)]
    pub seed: u64,
    /// Print JSON, and nothing else
    #[arg(long, global = true)]
    pub json: bool,
    /// Exit with status 2 if there was any warning
    #[arg(long, global = true)]
    pub strict: bool,
    #[arg(skip)]
    pub files: FileGuard,
}

#[derive(Clone, Copy, ValueEnum)]
pub enum NamedReading {
    Documented,
    Observed,
}

impl From<NamedReading> for Reading {
    fn from(name: NamedReading) -> Reading {
        match name {
            NamedReading::Documented => Reading::DOCUMENTED,
            NamedReading::Observed => Reading::OBSERVED,
        }
    }
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum Engine {
    Spec,
    Fast,
}

impl GlobalArgs {
    pub fn validate(&self) -> anyhow::Result<()> {
        self.reading_choice().validate().map_err(anyhow::Error::msg)?;
        Ok(())
    }

    pub fn reading_choice(&self) -> ReadingOverride {
        ReadingOverride {
            base: self.reading.map(Reading::from),
            with: self.with.iter().copied().collect(),
            without: self.without.iter().copied().collect(),
        }
    }

    /// The scenario's reading, if the flags had a say in it.
    pub fn reading_override(&self, scenario: &Scenario) -> Option<Reading> {
        (self.reading_choice() != ReadingOverride::default()).then_some(scenario.reading)
    }

    /// What `--allow` and `--strict` make of a verdict. Ask once every warning has been given.
    pub fn policy(&self, allowed: &[Allowance]) -> Policy {
        Policy {
            allows_unjudged: allowed.contains(&Allowance::Unjudged),
            fatal_warnings: if self.strict { terminal::warning_count() } else { 0 },
        }
    }

    pub fn implementation(&self) -> Implementation {
        match self.engine {
            Some(Engine::Fast) => Implementation::engine(),
            Some(Engine::Spec) | None => Implementation::Model,
        }
    }

    pub fn threads(&self) -> Threads {
        Threads::at_most(self.threads.map(usize::from))
    }
}

/// What `check` and `conform` let pass.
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
    #[arg(long, value_name = "RULE|LAW|unjudged", value_parser = rules_and_laws(), value_delimiter = ',', hide_possible_values = true)]
    pub allow: Vec<Allowance>,
}

impl CompareArgs {
    pub fn options(&self) -> CompareOptions {
        CompareOptions::from_flags(self.tolerance, &self.ignore, &self.allow)
    }
}

/// `--allow`, of a command that has nothing else to excuse.
#[derive(Args)]
pub struct AllowUnjudgedArgs {
    /// Do not fail for what was never put to the test, such as a premise that never held
    #[arg(long, value_name = "unjudged", value_parser = UNJUDGED, hide_possible_values = true)]
    pub allow: Vec<Allowance>,
}

/// A port, and how long to wait for it.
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
    pub fn spawn(&self) -> anyhow::Result<ProcessPort> {
        ProcessPort::spawn(&self.command, self.timeout.unwrap_or(DEFAULT_TIMEOUT))
    }

    /// The command as a report shows it, and as a shell takes it, if one was given.
    pub fn command_line(&self) -> Option<String> {
        let words: Vec<String> =
            self.command.iter().map(|word| shell_quote(&word.to_string_lossy())).collect();
        (!self.command.is_empty()).then(|| words.join(" "))
    }
}

/// A count of cases, as people type one: `5000`, `1_000_000`, `1e6`.
pub fn parse_count(text: &str) -> Result<u64, &'static str> {
    match text.replace('_', "").parse::<f64>() {
        Ok(number) if (1.0..=9e15).contains(&number) && number.fract() == 0.0 => Ok(number as u64),
        _ => Err("expected a whole number from 1 to 9e15"),
    }
}
