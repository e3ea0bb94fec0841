use std::path::PathBuf;

use anyhow::{anyhow, bail};
use followspec::explain::{explain_call, explain_difference};
use followspec::judge::Tally;
use followspec::record::{ReadError, Reader};
use followspec::text::{Number, count, listed};
use serde_json::{Value, json};

use super::files::{self, quoted, shown};
use super::flags::{Leniency, Shared};
use super::terminal::{self, bold};
use super::{Held, tally};

/// Replay a log of calls, and compare its answers
///
/// Counts the mismatches by rule and by field, explains the first, and says which side of each
/// erratum the log takes. The log may have a logger's prefixes and other lines in it.
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  followspec check LogOutput.log --reading observed
  followspec check patched.jsonl --allow party.dig --ignore scale
  followspec vectors | followspec check -")]
pub struct CheckCommand {
    /// The log, or - for standard input
    file: PathBuf,
    #[command(flatten)]
    leniency: Leniency,
}

impl CheckCommand {
    pub fn run(self, shared: &Shared) -> Held {
        let mut tally = Tally::new(self.leniency.standard());
        let skipped = self.read(shared, &mut tally)?;
        if tally.records == 0 {
            let hint = match self.file.extension() {
                Some(it) if it == "toml" => {
                    "This looks like a scenario, which `followspec run` takes."
                }
                _ => "A record is a JSON object with `call`, `world`, `before` and `after`.",
            };
            bail!(
                "{}: line 1: there is no record in {}. {hint}",
                shown(&self.file),
                count(skipped, "line")
            );
        }
        if shared.json {
            if tally.is_coarse {
                terminal::warn(tally::COARSE);
            }
            terminal::print(json(&tally, skipped))?;
        } else {
            terminal::print(self.report(&tally, skipped))?;
        }
        Ok(tally.mismatches == 0)
    }

    /// Returns how many other lines there were.
    fn read(&self, shared: &Shared, tally: &mut Tally) -> anyhow::Result<u64> {
        let (choice, mut implementation) = (shared.choice(), shared.implementation());
        let mut reader = Reader::new(files::open(&self.file)?);
        let bar = terminal::progress(None, "records");
        for item in &mut reader {
            let (lines, mut record) = item.map_err(|error| self.stopped(&error, tally))?;
            if record.after.is_none() {
                let cause =
                    "the record has no `after`; write \"after\":{} if nothing changed".into();
                return Err(self.stopped(&ReadError { line: *lines.start(), cause, lines }, tally));
            }
            record.set_reading(choice.apply(record.case.reading));
            tally.add(*lines.start(), &record, &implementation.run(&record.case));
            if tally.records.is_multiple_of(1024) {
                bar.set_position(tally.records);
            }
        }
        Ok(reader.skipped)
    }

    fn stopped(&self, error: &ReadError, tally: &Tally) -> anyhow::Error {
        let so_far = match tally.records {
            0 => String::new(),
            records => {
                let (records, mismatches) =
                    (count(records, "record"), count(tally.mismatches, "mismatch"));
                format!("\nChecking stopped there, after {records} with {mismatches}.")
            }
        };
        anyhow!("{}: {error}{so_far}", shown(&self.file))
    }

    fn report(&self, tally: &Tally, skipped: u64) -> String {
        let mut text = tally::heading(&shown(&self.file), tally);
        text += &tally::counts(tally);
        for (index, it) in tally.first.iter().enumerate() {
            let whose = it
                .record
                .name
                .as_ref()
                .map(|name| format!(", {}", followspec::text::excerpt(name)));
            let call = it.record.case.call;
            text += &format!(
                "{}\n",
                bold(format!("Line {}: {call}{}", it.place, whose.unwrap_or_default()))
            );
            text += &explain_difference(
                &it.expected,
                &it.record.answer(),
                it.outputs,
                ["expected", "found"],
            );
            text += &match index {
                0 => format!("\n{}\n", explain_call(&it.record.case)),
                _ => format!("  The model fired {}.\n\n", tally::fired(&it.record.case)),
            };
        }
        if let Some(it) = tally.first.last().filter(|_| tally.first.len() > 1 && self.file != *"-")
        {
            let reading = followspec::text::reading_flags(it.record.case.reading);
            let (file, line) = (quoted(&self.file), it.place);
            text +=
                &format!("For the reasons: followspec explain {file} --line {line} {reading}\n\n");
        }
        text += &tally::errata(tally);
        if let (values @ [_, ..], has_others) =
            (tally.followjumps.0.as_slice(), tally.followjumps.1)
        {
            let values = values.iter().map(|&it| Number(it).to_string());
            let values = listed(values.chain(has_others.then(|| "others".to_owned())));
            text += &format!(
                "Records that give followjump say nothing of its default. They give {values}.\n"
            );
        }
        let skipped = (skipped > 0).then(|| format!("{} skipped", count(skipped, "other line")));
        text + &tally::closing(tally, "record", skipped)
    }
}

fn json(tally: &Tally, skipped: u64) -> Value {
    let first = tally.first.first().map(|it| {
        json!({"line": it.place, "fields": Value::from_iter(it.outputs.iter().map(|it| it.name()))})
    });
    let followjumps = tally.followjumps.0.iter().map(|&it| Number(it).json());
    let own = json!({
        "records": tally.records,
        "skipped": skipped,
        "first": first,
        "followjump_values": Value::from_iter(followjumps),
    });
    tally::json(tally, own)
}
