//! The global flags, which may come before or after the command's name. Each command declares the
//! ones that it accepts, in `commands::all`.

use anyhow::{Result, ensure};
use clap::parser::ValueSource;
use clap::{ArgMatches, Args, ValueEnum, value_parser};
use followspec_calls::{Implementation, ReadingOverride};
use followspec_check::conformance::Allowance;
use followspec_common::render::{Render, Report};
use followspec_common::verdict::{CheckResult, Policy, Status, Verdict};
use followspec_os::threads::Threads;
use followspec_scenario::Scenario;
use followspec_spec::{Erratum, Reading};

use super::parsers::ERRATA;
use crate::files::FileGuard;
use crate::terminal::{self, PALETTE};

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
    /// Set after parsing.
    #[arg(skip)]
    pub file_guard: FileGuard,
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
    pub fn reading_choice(&self) -> ReadingOverride {
        ReadingOverride {
            base: self.reading.map(Reading::from),
            with: self.with.iter().copied().collect(),
            without: self.without.iter().copied().collect(),
        }
    }

    pub fn has_reading_flags(&self) -> bool {
        self.reading_choice() != ReadingOverride::default()
    }

    /// The reading for generated calls: the documented one, unless the flags change it.
    pub fn call_reading(&self) -> Reading {
        self.reading_choice().apply(Reading::DOCUMENTED)
    }

    /// The scenario's reading, if the flags helped to determine it.
    pub fn reading_from_flags(&self, scenario: &Scenario) -> Option<Reading> {
        self.has_reading_flags().then_some(scenario.reading)
    }

    /// The effect of `--allow` and `--strict` on a verdict. Call it after the last warning.
    pub fn policy(&self, allowed: &[Allowance]) -> Policy {
        Policy {
            allows_unjudged: allowed.contains(&Allowance::Unjudged),
            fatal_warnings: if self.strict { terminal::warning_count() } else { 0 },
        }
    }

    /// Prints a report, with its warnings and errors, and returns the exit status of its verdict.
    pub fn print_report(&self, report: &impl Report, allowed: &[Allowance]) -> Result<Status> {
        report.warnings().iter().for_each(terminal::warn);
        let policy = self.policy(allowed);
        let text =
            if self.json { report.to_json_line(policy) } else { report.to_text(policy, PALETTE) };
        terminal::print(text)?;
        report.errors().iter().for_each(terminal::error);
        Ok(report.verdict_with_policy(policy).status())
    }

    /// Ends a report whose rows have been streamed. With `--json`, standard output holds only those,
    /// so a verdict that needs attention goes to standard error.
    pub fn print_streamed_verdict(&self, closing_text: &str, verdict: &Verdict) -> Result<Status> {
        let last_line = PALETTE.verdict_line(verdict);
        if !self.json {
            terminal::print(format_args!("{closing_text}{last_line}"))?;
        } else if !verdict.is_ok() || verdict.checks_with(CheckResult::Unjudged).next().is_some() {
            terminal::print_to_stderr(last_line);
        }
        Ok(verdict.status())
    }

    /// Prints a result that has no verdict.
    pub fn print_info(&self, result: &impl Render) -> Result<Status> {
        terminal::print(if self.json { result.to_json_line() } else { result.to_text(PALETTE) })?;
        Ok(Status::Ok)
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

/// A global flag, for a command to declare that it accepts it.
#[derive(Clone, Copy, PartialEq)]
pub enum GlobalFlag {
    /// `--reading`, `--with` and `--without`.
    Reading,
    Engine,
    Threads,
    Seed,
    Json,
    /// The command always prints JSON, so `--json` is accepted but not shown in its help.
    AlwaysJson,
    Strict,
}

impl GlobalFlag {
    /// By the name of its field in [`GlobalArgs`].
    const BY_ID: &[(&str, GlobalFlag)] = &[
        ("reading", GlobalFlag::Reading),
        ("with", GlobalFlag::Reading),
        ("without", GlobalFlag::Reading),
        ("engine", GlobalFlag::Engine),
        ("threads", GlobalFlag::Threads),
        ("seed", GlobalFlag::Seed),
        ("json", GlobalFlag::Json),
        ("strict", GlobalFlag::Strict),
    ];

    /// The ids of the flags that are not among `accepted`.
    pub fn unused(accepted: &[GlobalFlag]) -> impl Iterator<Item = &'static str> {
        GlobalFlag::BY_ID.iter().filter(|(_, flag)| !accepted.contains(flag)).map(|&(id, _)| id)
    }
}

/// Fails if the user gave a global flag that would have no effect on the command.
pub fn reject_unused_flags(
    matches: &ArgMatches,
    command: &str,
    accepted: &[GlobalFlag],
) -> Result<()> {
    for id in GlobalFlag::unused(accepted) {
        // A command that gives no warnings is strict already.
        let is_implied =
            id == "strict" || (id == "json" && accepted.contains(&GlobalFlag::AlwaysJson));
        let is_given = matches.value_source(id) == Some(ValueSource::CommandLine);
        ensure!(!is_given || is_implied, "--{id} does nothing for `{command}`");
    }
    Ok(())
}
