//! `followspec vectors`: prints test vectors, as records.

use anyhow::{Result, bail};
use followspec_calls::record::Writer;
use followspec_check::conformance;
use followspec_common::verdict::Status;
use followspec_spec::{Call, Rule};

use crate::args::{GlobalArgs, parsers};
use crate::files::OutputFile;

/// Print records for another project's test suite
///
/// The first records cover every rule, then both sides of every threshold, then every flag that
/// decides something; the rest are random. None is borderline.
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  followspec vectors --reading observed --full > vectors.jsonl
  followspec vectors --rule jump.wall --cases 20")]
pub struct VectorsCommand {
    /// How many records to print
    #[arg(long, value_name = "N", default_value_t = 1000, value_parser = parsers::parse_count)]
    cases: u64,
    /// Print only calls in which this rule fires
    #[arg(long, value_name = "ID", value_parser = parsers::RULES, hide_possible_values = true)]
    rule: Option<Rule>,
    /// Print only this call
    #[arg(long, value_parser = parsers::CALLS)]
    call: Option<Call>,
    /// Write the fields that have their defaults too
    #[arg(long)]
    full: bool,
}

impl VectorsCommand {
    pub fn run(self, global: &GlobalArgs) -> Result<Status> {
        let reading = global.call_reading();
        let vectors = conformance::TestVectors {
            seed: global.seed,
            reading,
            call: self.call,
            rule: self.rule,
            condition: None,
        };
        let mut cases = vectors.cases().peekable();
        if let Some(rule) = self.rule
            && cases.peek().is_none()
        {
            bail!("{rule} never fires in {}", self.call.map_or("these calls", Call::id));
        }
        let writer = Writer { include_defaults: self.full, ..Writer::default() };
        let mut implementation = global.implementation();
        let mut output = OutputFile::stdout()?;
        for case in cases.take(usize::try_from(self.cases)?) {
            output.write(writer.format_record(&case, &implementation.run(&case)) + "\n")?;
            if output.is_closed() {
                break;
            }
        }
        output.finish()?;
        Ok(Status::Ok)
    }
}
