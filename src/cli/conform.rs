use followspec::judge::{self, ConformReport, PortCases};
use followspec::spec::{Call, Reading};

use super::flags::{self, Leniency, PortCommand, Shared};
use super::ids;
use super::terminal::{self, Held};

/// Test a port, and find the smallest call that it gets wrong
///
/// A port is any program that reads a record from each line of its standard input, and answers
/// with a line {"after":{…},"effects":{…}}. It is sent every field, and the reading.
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  followspec conform -- mono Port.exe
  followspec conform --reading observed --call follow -- python3 port.py
  followspec conform --allow fixed.leif -- mono Patched.exe")]
#[command(mut_arg("command", |command| command.required(true)))]
pub struct ConformCommand {
    /// How many calls to ask
    #[arg(long, value_name = "N", default_value_t = 10_000, value_parser = flags::cases)]
    cases: u64,
    /// Ask only this call, of a port that lacks the others
    #[arg(long, value_parser = ids::CALLS)]
    call: Option<Call>,
    #[command(flatten)]
    leniency: Leniency,
    #[command(flatten)]
    port: PortCommand,
}

impl ConformCommand {
    pub fn run(self, shared: &Shared) -> Held {
        let mut port = self.port.start()?;
        let reading = shared.choice().apply(Reading::DOCUMENTED);
        let vectors = PortCases { seed: shared.seed, reading, call: self.call, rule: None };
        let bar = terminal::progress(Some(self.cases), "cases");
        let tested = judge::conform(
            &mut port,
            bar.wrap_iter(vectors.cases().take(usize::try_from(self.cases)?)),
            self.call.is_some(),
            self.leniency.standard(),
            &mut shared.implementation(),
        )?;
        drop(bar);
        let report = ConformReport { title: self.port.shown(), seed: shared.seed, port: tested };
        terminal::show(&report, shared.json)
    }
}
