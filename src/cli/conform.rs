use anyhow::Result;
use followspec_check::conformance::{self, ConformReport, TestVectors};
use followspec_common::render::Report;
use followspec_common::verdict::Status;
use followspec_spec::{Call, Reading};

use super::flags::{self, CompareArgs, GlobalArgs, PortArgs};
use super::ids;
use super::properties::{PropertyArgs, parse_call_expression};
use super::terminal;

/// Test a port, and find the smallest call that it gets wrong
///
/// A port is any program that reads a record from each line of its standard input, and answers
/// with a line {"after":{…},"effects":{…}}. It is sent every field, and the reading.
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  followspec conform -- mono Port.exe
  followspec conform --reading observed --call follow -- python3 port.py
  followspec conform --allow fixed.leif -- mono Patched.exe
  followspec conform --where 'world.framestep == 1' -- mono Patched.exe")]
#[command(mut_arg("command", |command| command.required(true)))]
pub struct ConformCommand {
    /// How many calls to ask
    #[arg(long, value_name = "N", default_value_t = 10_000, value_parser = flags::parse_count)]
    cases: u64,
    /// Ask only this call, of a port that lacks the others
    #[arg(long, value_parser = ids::CALLS)]
    call: Option<Call>,
    /// Ask only calls that meet this condition, such as 'world.framestep == 1'
    #[arg(long = "where", value_name = "CONDITION", allow_hyphen_values = true)]
    condition: Option<String>,
    #[command(flatten)]
    compare: CompareArgs,
    #[command(flatten)]
    properties: PropertyArgs,
    #[command(flatten)]
    port: PortArgs,
}

impl ConformCommand {
    pub fn run(self, shared: &GlobalArgs) -> Result<Status> {
        let condition = self
            .condition
            .as_deref()
            .map(|text| parse_call_expression("--where", text))
            .transpose()?;
        let properties = self.properties.tallies()?;
        let mut port = self.port.spawn()?;
        let vectors = TestVectors {
            seed: shared.seed,
            reading: shared.reading_choice().apply(Reading::DOCUMENTED),
            call: self.call,
            rule: None,
            condition: condition.as_ref(),
        };
        let mut cases = conformance::conformance_cases(vectors, &properties).peekable();
        anyhow::ensure!(
            cases.peek().is_some(),
            "--where: no call was found that meets the condition, and that rounding could not \
             decide; `followspec find` looks for any"
        );
        let bar = terminal::progress_bar(Some(self.cases), "cases");
        let tested = conformance::check_port(
            &mut port,
            bar.wrap_iter(cases.take(usize::try_from(self.cases)?)),
            vectors,
            self.compare.options(),
            properties,
            &mut shared.implementation(),
        )?;
        drop(bar);
        let report = ConformReport {
            title: self.port.command_line().unwrap_or_default(),
            seed: shared.seed,
            cases: self.cases,
            condition: self.condition,
            port: tested,
        };
        report.warnings().iter().for_each(terminal::warn);
        terminal::print_report(&report, shared.policy(&self.compare.allow), shared.json)
    }
}
