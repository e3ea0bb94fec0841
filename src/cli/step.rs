use std::ffi::OsString;
use std::io::{BufRead, BufReader, Read};

use anyhow::Result;
use followspec_calls::record::{MAX_RECORD_BYTES, TOO_LONG, Writer, read_line};
use followspec_common::json::to_line;
use followspec_common::verdict::Status;
use serde::Serialize;

use super::files::{self, OutputFile};
use super::flags::Shared;

/// Room for a line ending after a record of the greatest length.
const LONGEST_LINE: usize = MAX_RECORD_BYTES + 2;

/// Answer calls over the step protocol, as a port does
///
/// Reads one record a line from standard input, and answers each with a line
/// {"after":{…},"effects":{…}}. A bad line gets {"error":"…"}, and the next is served.
#[derive(clap::Args)]
#[command(after_help = r#"Examples:
  echo '{"call":"follow","world":{"following":{"position":[5,0,0]}}}' | followspec step
  followspec conform -- followspec step --engine fast"#)]
pub struct StepCommand {
    /// List the rules that fired in each answer, under `rules`
    #[arg(long)]
    rules: bool,
}

#[derive(Serialize)]
struct ErrorJson {
    error: String,
}

impl StepCommand {
    pub fn run(self, shared: &Shared) -> Result<Status> {
        let choice = shared.choice();
        let mut implementation = shared.implementation();
        let mut input = BufReader::new(files::open(&OsString::from("-").into())?);
        let mut output = OutputFile::stdout()?;
        let writer = Writer { rules: self.rules, ..Writer::default() };
        let mut line = Vec::new();
        for number in 1_u64.. {
            line.clear();
            if input.by_ref().take(LONGEST_LINE as u64).read_until(b'\n', &mut line)? == 0 {
                break;
            }
            let record = if line.len() == LONGEST_LINE && !line.ends_with(b"\n") {
                input.skip_until(b'\n')?;
                Err(TOO_LONG.to_owned())
            } else if line.trim_ascii().is_empty() {
                continue;
            } else {
                read_line(&line)
            };
            let answer = match record {
                Ok(mut record) => {
                    record.set_reading(choice.apply(record.case.reading));
                    writer.answer(&record.case.before, &implementation.run(&record.case))
                }
                Err(cause) => to_line(&ErrorJson { error: format!("line {number}: {cause}") }),
            };
            output.write(answer + "\n")?;
            output.flush()?;
            if output.is_closed() {
                break;
            }
        }
        Ok(Status::Ok)
    }
}
