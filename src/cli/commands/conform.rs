//! `followspec conform`: differential testing of a port against the model.

use std::iter;

use anyhow::{Result, bail, ensure};
use followspec_calls::History;
use followspec_check::conformance::{self, ConformReport, TestVectors};
use followspec_check::expr::ExprError;
use followspec_check::property::PropertyTallies;
use followspec_common::verdict::Status;
use followspec_spec::Call;

use crate::args::{
    CompareArgs, GlobalArgs, PortArgs, PropertyArgs, parse_call_expression, parsers,
};
use crate::files::{OutputFile, OutputPath};
use crate::{progress, terminal};

/// Test a port, and find the smallest call that it gets wrong
///
/// A port is any program that reads a record from each line of its standard input, and answers
/// with a line {"after":{…},"effects":{…}}. It is sent every field, and the reading.
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  followspec conform --save failure.jsonl -- mono Port.exe
  followspec conform --reading observed --call follow -- python3 port.py
  followspec conform --allow fixed.leif -- mono Patched.exe
  followspec conform --where 'world.framestep == 1' -- mono Patched.exe")]
#[command(mut_arg("command", |command| command.required(true)))]
pub struct ConformCommand {
    /// How many calls to ask
    #[arg(long, value_name = "N", default_value_t = 10_000, value_parser = parsers::parse_count)]
    cases: u64,
    /// Ask only this call, of a port that lacks the others
    #[arg(long, value_parser = parsers::CALLS)]
    call: Option<Call>,
    /// Ask only calls that meet this condition, such as 'world.framestep == 1'
    #[arg(long = "where", value_name = "CONDITION", allow_hyphen_values = true)]
    condition: Option<String>,
    /// Write the smallest failing call with the model's answer, as a regression test
    #[arg(long, value_name = "FILE")]
    save: Option<OutputPath>,
    #[command(flatten)]
    compare: CompareArgs,
    #[command(flatten)]
    properties: PropertyArgs,
    #[command(flatten)]
    port: PortArgs,
}

impl ConformCommand {
    pub fn run(self, global: &GlobalArgs) -> Result<Status> {
        let parse = |text| parse_call_expression("--where", text);
        let condition = self.condition.as_deref().map(parse).transpose()?;
        if let Some((text, span)) = self
            .condition
            .as_ref()
            .zip(condition.as_ref().and_then(|one| one.temporal_span.clone()))
        {
            let message = "this chooses single calls, and cannot use time; make it the premise of a --property";
            bail!("--where: {}", ExprError::new(span, message).render(text));
        }
        let properties = self.properties.tallies()?;
        let save = OutputFile::create(&self.save)?;
        let mut port = self.port.spawn()?;
        let vectors = TestVectors {
            seed: global.seed,
            reading: global.call_reading(),
            call: self.call,
            rule: None,
            condition: condition.as_ref(),
        };
        let mut cases = conformance::conformance_cases(vectors, &properties).peekable();
        ensure!(
            cases.peek().is_some(),
            "--where: no call was found that meets the condition, and that rounding could not \
             decide; `followspec find` looks for any"
        );
        let bar = progress::bar(Some(self.cases), "cases");
        let result = conformance::check_port(
            &mut port,
            cases,
            self.cases,
            vectors,
            self.compare.options(),
            properties,
            &mut global.implementation(),
            || bar.inc(1),
        )?;
        drop(bar);
        if let Some(smallest) = &result.smallest
            && self.passes_alone(History::of(&smallest.history()), vectors, global)
        {
            terminal::warn(
                "a new process of the port answers the smallest failing call correctly, so its answers \
                 depend on earlier calls. Look for state that it keeps between them",
            );
        }
        let records = result.failure_records();
        if let Some(save) = save.filter(|_| !records.is_empty()) {
            save.write_and_finish(records)?;
        }
        let report = ConformReport {
            title: self.port.command_line().unwrap_or_default(),
            seed: global.seed,
            cases: self.cases,
            condition: self.condition,
            port: result,
        };

        global.print_report(&report, &self.compare.allow)
    }

    /// Whether a new process of the port gets these calls right.
    fn passes_alone(&self, history: History, vectors: TestVectors, global: &GlobalArgs) -> bool {
        self.port.spawn().is_ok_and(|mut port| {
            conformance::check_port(
                &mut port,
                iter::once(history),
                u64::MAX,
                vectors,
                self.compare.options(),
                PropertyTallies::default(),
                &mut global.implementation(),
                || (),
            )
            .is_ok_and(|result| result.smallest.is_none())
        })
    }
}
