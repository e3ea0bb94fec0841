use anyhow::{Result, anyhow};
use followspec_check::conformance::{self, CheckReport};
use followspec_common::render::Report;
use followspec_common::verdict::Status;

use super::files::{self, InputPath, quoted, shown};
use super::flags::{Leniency, Shared};
use super::properties::PropertyFlags;
use super::terminal;

/// Replay a log of calls, and compare its answers
///
/// Holds the laws on the log's answers, explains the first that is wrong, and says which side of
/// each erratum the log takes. The log may have a logger's prefixes and other lines in it.
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  followspec check LogOutput.log --reading observed
  followspec check patched.jsonl --allow party.dig --ignore scale
  followspec check patched.jsonl --properties mine.toml
  followspec vectors | followspec check -")]
pub struct CheckCommand {
    /// The log, or - for standard input
    file: InputPath,
    #[command(flatten)]
    leniency: Leniency,
    #[command(flatten)]
    properties: PropertyFlags,
}

impl CheckCommand {
    pub fn run(self, shared: &Shared) -> Result<Status> {
        let title = shown(&self.file);
        let properties = self.properties.ledger()?;
        let bar = terminal::progress(None, "records");
        let log = conformance::check(
            files::open(&self.file)?,
            shared.choice(),
            self.leniency.standard(),
            properties,
            &mut shared.implementation(),
            |records| bar.set_position(records),
        );
        drop(bar);

        let argument = (*self.file != *"-").then(|| quoted(&self.file));
        let report = CheckReport::of(title, argument, log).map_err(|cause| anyhow!(cause))?;
        report.warnings().iter().for_each(terminal::warn);
        terminal::show(&report, shared.policy(&self.leniency.allow), shared.json)
    }
}
