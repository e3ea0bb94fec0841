use anyhow::{Result, anyhow};
use followspec_check::conformance::{self, CheckReport};
use followspec_common::render::Report;
use followspec_common::verdict::Status;

use super::files::{self, InputPath, display_path, quote_path};
use super::flags::{CompareArgs, GlobalArgs};
use super::properties::PropertyArgs;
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
    compare: CompareArgs,
    #[command(flatten)]
    properties: PropertyArgs,
}

impl CheckCommand {
    pub fn run(self, shared: &GlobalArgs) -> Result<Status> {
        let title = display_path(&self.file);
        let properties = self.properties.tallies()?;
        let bar = terminal::progress_bar(None, "records");
        let log = conformance::check_log(
            files::open(&self.file)?,
            shared.reading_choice(),
            self.compare.options(),
            properties,
            &mut shared.implementation(),
            |records| bar.set_position(records),
        );
        drop(bar);

        let argument = (*self.file != *"-").then(|| quote_path(&self.file));
        let report = CheckReport::new(title, argument, log).map_err(|cause| anyhow!(cause))?;
        report.warnings().iter().for_each(terminal::warn);
        terminal::print_report(&report, shared.policy(&self.compare.allow), shared.json)
    }
}
