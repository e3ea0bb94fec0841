use followspec::explain::{explain_call, explain_difference};
use followspec::judge::{self, PortCases, Tally};
use followspec::record::Writer;
use followspec::spec::{Call, Reading};
use serde_json::{Value, json};

use super::flags::{self, Leniency, PortCommand, Shared};
use super::terminal::{self, bold};
use super::{Held, tally};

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
#[command(mut_arg("command", |it| it.required(true)))]
pub struct ConformCommand {
    /// How many calls to ask
    #[arg(long, value_name = "N", default_value_t = 10_000, value_parser = flags::cases)]
    cases: u64,
    /// Ask only this call, of a port that lacks the others
    #[arg(long, value_parser = flags::CALLS)]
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
        let mut tally = Tally::new(self.leniency.standard());
        let smallest = {
            let bar = terminal::progress(Some(self.cases), "cases");
            let cases = (0..self.cases).zip(vectors.cases()).map(|(_, case)| case);
            let mut last_call = Call::Follow;
            let cases = bar.wrap_iter(cases).inspect(|case| last_call = case.call);
            let keep_call = self.call.is_some();
            let result = judge::conform(
                &mut port,
                cases,
                keep_call,
                &mut shared.implementation(),
                &mut tally,
            );
            result.map_err(|error| match (self.call, last_call) {
                (Some(_), _) | (_, Call::Follow) => anyhow::anyhow!("{error}"),
                _ => anyhow::anyhow!("{error}\nIf the port has only `follow`, add --call follow."),
            })?
        };
        let record =
            smallest.as_ref().map(|it| Writer::default().record(&it.record.case, &it.expected));

        if shared.json {
            let record: Option<Value> = record.as_deref().map(serde_json::from_str).transpose()?;
            let own = json!({"cases": tally.records, "smallest": record, "seed": shared.seed});
            terminal::print(tally::json(&tally, own))?;
            return Ok(tally.mismatches == 0);
        }
        let mut text = tally::heading(&self.port.shown(), &tally) + &tally::counts(&tally);
        if let Some((it, record)) = smallest.zip(record) {
            text += &format!(
                "{}\n{record}\n\n",
                bold("The smallest failing call, with the right answer")
            );
            text += &explain_difference(
                &it.expected,
                &it.record.answer(),
                it.outputs,
                ["expected", "found"],
            );
            text += &format!("\n{}\n", explain_call(&it.record.case));
        }
        if tally.fit.unexplained == 0 {
            text += &tally::errata(&tally);
        } else {
            text += "No reading fits the port.\n";
        }
        terminal::print(text + &tally::closing(&tally, "case", None))?;
        Ok(tally.mismatches == 0)
    }
}
