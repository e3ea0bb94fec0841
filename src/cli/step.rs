use std::io::{self, BufRead, BufReader, Read, Write};
use std::path::Path;

use followspec::record::{MAX_RECORD_BYTES, answer_json, read_line};

use super::flags::Shared;
use super::{Held, files};

/// Answer calls over the step protocol, as a port does
///
/// Reads one record a line from standard input, and answers each with a line
/// {"after":{…},"effects":{…}}. A bad line gets {"error":"…"}, and the next is served.
#[derive(clap::Args)]
#[command(after_help = r#"Examples:
  echo '{"call":"follow","world":{"following":{"position":[5,0,0]}}}' | followspec step
  followspec conform -- followspec step --engine fast"#)]
pub struct StepCommand {}

impl StepCommand {
    pub fn run(self, shared: &Shared) -> Held {
        let (choice, mut implementation) = (shared.choice(), shared.implementation());
        let mut input = BufReader::new(files::open(Path::new("-"))?);
        let (mut output, mut line) = (io::stdout().lock(), Vec::new());
        for number in 1_u64.. {
            line.clear();
            // Room for a line ending after a record of the greatest length.
            let limit = MAX_RECORD_BYTES + 2;
            let record = match (&mut input).take(limit as u64).read_until(b'\n', &mut line)? {
                0 => break,
                length if length == limit && !line.ends_with(b"\n") => {
                    input.skip_until(b'\n')?;
                    Err("the record is longer than 1 MiB".to_owned())
                }
                _ if line.trim_ascii().is_empty() => continue,
                _ => read_line(&line),
            };
            let answer = match record {
                Ok(mut record) => {
                    record.set_reading(choice.apply(record.case.reading));
                    answer_json(&record.case.before, &implementation.run(&record.case))
                }
                Err(cause) => {
                    serde_json::json!({"error": format!("line {number}: {cause}")}).to_string()
                }
            };
            output.write_all((answer + "\n").as_bytes())?;
            output.flush()?;
        }
        Ok(true)
    }
}
