//! `followspec check`: replays a log of calls on the model, and compares the answers.

use anyhow::{Result, anyhow};
use followspec_check::conformance::{self, CheckReport};
use followspec_common::document::Frontend;
use followspec_common::verdict::Status;

use crate::args::{CompareArgs, GlobalArgs, PropertyArgs};
use crate::files::{self, InputPath, display_path, quote_path};
use crate::progress;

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
    pub fn run(self, global: &GlobalArgs) -> Result<Status> {
        let title = display_path(&self.file);
        let properties = self.properties.tallies()?;
        let bar = progress::bar(None, "records");
        let log = conformance::check_log(
            files::open(&self.file)?,
            global.reading_choice(),
            self.compare.options(),
            properties,
            &mut global.implementation(),
            conformance::SHOWN_WRONG_ANSWERS,
            |records| bar.set_position(records),
        );
        drop(bar);

        let argument = (*self.file != *"-").then(|| quote_path(&self.file));
        let report = CheckReport::new(title, argument, log, Frontend::Terminal)
            .map_err(|cause| anyhow!(cause))?;

        global.print_report(&report, &self.compare.allow)
    }
}
