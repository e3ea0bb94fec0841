//! `followspec schema`: prints the JSON Schema of a file format.

use anyhow::Result;
use followspec_common::verdict::Status;

use crate::args::GlobalArgs;
use crate::terminal;

/// Print the JSON Schema of a record or a scenario
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  followspec schema record > record.schema.json")]
pub struct SchemaCommand {
    format: Format,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Format {
    Record,
    Scenario,
}

impl SchemaCommand {
    pub fn run(self, _: &GlobalArgs) -> Result<Status> {
        let schema = match self.format {
            Format::Record => followspec_calls::record::schema(),
            Format::Scenario => followspec_scenario::json_schema(),
        };
        terminal::print(format_args!("{schema:#}"))?;
        Ok(Status::Ok)
    }
}
