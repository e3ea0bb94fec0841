//! `followspec step`: serves the step protocol on standard input and output, as a reference port.

use std::ffi::OsString;
use std::io::{BufRead, BufReader, Read};

use anyhow::Result;
use followspec_calls::record::{MAX_RECORD_BYTES, RECORD_TOO_LONG, Writer, parse_record_line};
use followspec_common::verdict::Status;
use serde_json::json;

use crate::args::GlobalArgs;
use crate::files::{self, OutputFile};

/// The longest record, plus a CRLF.
const MAX_LINE_BYTES: usize = MAX_RECORD_BYTES + 2;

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

impl StepCommand {
    pub fn run(self, global: &GlobalArgs) -> Result<Status> {
        let choice = global.reading_choice();
        let mut implementation = global.implementation();
        let mut input = BufReader::new(files::open(&OsString::from("-").into())?);
        let mut output = OutputFile::stdout()?;
        let writer = Writer { include_rules: self.rules, ..Writer::default() };
        let mut line = Vec::new();
        for number in 1_u64.. {
            line.clear();
            if input.by_ref().take(MAX_LINE_BYTES as u64).read_until(b'\n', &mut line)? == 0 {
                break;
            }
            let record = if line.len() == MAX_LINE_BYTES && !line.ends_with(b"\n") {
                input.skip_until(b'\n')?;
                Err(RECORD_TOO_LONG.to_owned())
            } else if line.trim_ascii().is_empty() {
                continue;
            } else {
                parse_record_line(&line)
            };
            let answer = match record {
                Ok(mut record) => {
                    record.set_reading(choice.apply(record.case.reading));
                    writer.format_answer(&record.case.before, &implementation.run(&record.case))
                }
                Err(cause) => json!({ "error": format!("line {number}: {cause}") }).to_string(),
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
