//! `followspec explain`: looks up the reference, or finds one record in a file and explains its
//! call.

use std::io::Read;
use std::ops::RangeInclusive;
use std::path::Path;

use anyhow::{Context, Result, anyhow, bail, ensure};
use followspec_calls::DEFAULT_TOLERANCE;
use followspec_calls::explain::{ExplainReport, Explanation, OutcomeDiff};
use followspec_calls::record::{Reader, Record};
use followspec_check::conformance::{CompareOptions, MatchResult};
use followspec_common::render::Render;
use followspec_common::text::{describe_unknown, excerpt, join_with_and, pluralize, sanitize};
use followspec_common::verdict::Status;
use followspec_reference::{IdListing, find_by_id, search_entries};
use followspec_spec::Call;
use itertools::Itertools;

use crate::args::{GlobalArgs, parsers};
use crate::files::{self, InputPath, display_path};
use crate::terminal;

/// How many names a message may suggest.
const MAX_SUGGESTED_NAMES: usize = 64;

/// Look up a rule, or ask why a call did what it did
///
/// With an id, prints its entry of the reference: a rule, erratum, law, quirk, field, method of the
/// game or term of the glossary. With other words, searches the reference. With a file of records,
/// tells the story of one call. With nothing, lists the ids.
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  followspec explain teleport.far
  followspec explain CloseMove
  followspec explain stuck on a wall
  followspec explain play.log --line 212
  followspec explain trace.jsonl --name Leif --frame 90")]
pub struct ExplainCommand {
    /// An id, words to search for, or a file of records (- for standard input)
    #[arg(value_name = "ID|WORDS|FILE")]
    subject: Vec<InputPath>,
    /// The record on this line of the file
    #[arg(long, value_name = "N", requires = "subject", conflicts_with_all = ["name", "frame"])]
    line: Option<u64>,
    /// The record with this name
    #[arg(long, value_name = "WHO", allow_hyphen_values = true, requires_all = ["subject", "frame"])]
    name: Option<String>,
    /// The record of this frame: its last, which is the one that follows
    #[arg(long, value_name = "N", requires = "subject", allow_negative_numbers = true)]
    frame: Option<i32>,
    /// Of the frame's records, take this call
    #[arg(long, value_parser = parsers::CALLS, requires = "frame")]
    call: Option<Call>,
}

/// A record and its lines in the file, as a [`Reader`] yields them.
type LocatedRecord = (RangeInclusive<u64>, Record);

fn print_reference(entries: &impl Render, global: &GlobalArgs) -> Result<Status> {
    ensure!(
        !global.has_reading_flags(),
        "a reading does nothing here: an entry of the reference tells of both"
    );
    global.print_info(entries)
}

impl ExplainCommand {
    pub fn run(self, global: &GlobalArgs) -> Result<Status> {
        let words = self.subject.iter().map(|word| word.to_string_lossy()).join(" ");
        let selects_record = self.line.is_some() || self.frame.is_some();
        let is_file = |path: &InputPath| **path == *"-" || (path.exists() && !path.is_dir());
        match &self.subject[..] {
            [] => print_reference(&IdListing, global),
            [path] if selects_record || (is_file(path) && find_by_id(&words).is_empty()) => {
                self.explain_record(path, global)
            }
            paths if paths.len() > 1 && (selects_record || is_file(&paths[0])) => {
                let words = excerpt(&words);
                bail!("`{words}` is not one file; put words, or a name with spaces, in quotes")
            }
            _ => match search_entries(&words) {
                Ok(report) => print_reference(&report, global),
                // A directory gets the same error as in any other command.
                Err(_) if self.subject.len() == 1 && Path::new(&words).exists() => {
                    self.explain_record(&self.subject[0], global)
                }
                Err(cause) => bail!(
                    "{cause}. No file has that name either; `followspec explain` lists the ids."
                ),
            },
        }
    }

    fn explain_record(&self, path: &InputPath, global: &GlobalArgs) -> Result<Status> {
        let (lines, mut record) = match self.find_record(path) {
            Err(error) if path.extension().is_some_and(|extension| extension == "toml") => {
                bail!(
                    "{error:#}\nFor a scenario, first write a trace: followspec run SCENARIO --trace FILE"
                )
            }
            found => found?,
        };
        record.set_reading(global.reading_choice().apply(record.case.reading));
        global.print_info(&build_report(*lines.start(), record))
    }

    fn find_record(&self, path: &InputPath) -> Result<LocatedRecord> {
        let reader = Reader::new(files::open(path)?);
        let found = match (self.line, self.frame) {
            (Some(line), _) => find_by_line(reader, line),
            (_, Some(frame)) => self.find_by_frame(reader, frame),
            _ => find_only_record(reader),
        };
        found.map_err(|error| anyhow!("{}: {error}", display_path(path)))
    }

    /// Takes the last matching record of the first consecutive run of records with this frame.
    fn find_by_frame(&self, reader: Reader<impl Read>, frame: i32) -> Result<LocatedRecord> {
        let mut found = None;
        let mut names: Vec<String> = Vec::new();
        let (mut lowest, mut highest) = (i32::MAX, i32::MIN);
        for item in reader {
            let (lines, record) = match item {
                Err(_) if found.is_some() => break,
                item => item?,
            };
            let record_frame = record.case.world.frame;
            if found.is_some() && record_frame != frame {
                break;
            }
            if let Some(name) = &record.name
                && names.len() < MAX_SUGGESTED_NAMES
                && !names.contains(name)
            {
                names.push(name.clone());
            }
            // Suggested commands escape the control characters in a name, so accept that form too.
            let shown_name = record.name.as_deref().map(sanitize);
            if self.name.is_none() || record.name == self.name || shown_name == self.name {
                lowest = lowest.min(record_frame);
                highest = highest.max(record_frame);
                if record_frame == frame && self.call.is_none_or(|call| call == record.case.call) {
                    found = Some((lines, record));
                }
            }
        }
        match (found, &self.name) {
            (Some(_), None) if names.len() > 1 => {
                let names = join_with_and(names.iter().map(|name| excerpt(name)));
                bail!("say whose call with --name: {names}")
            }
            (Some(found), _) => Ok(found),
            _ if lowest <= highest => {
                let call = self.call.map_or("call", Call::id);
                bail!("frame {frame} has no such {call}; the frames run from {lowest} to {highest}")
            }
            (_, Some(name)) if !names.is_empty() => bail!(describe_unknown("name", name, names)),
            (_, Some(_)) => bail!("no record has a `name`; choose one with --line"),
            (_, None) => bail!("there is no record"),
        }
    }
}

/// Parse errors on other lines are ignored.
fn find_by_line(mut reader: Reader<impl Read>, line: u64) -> Result<LocatedRecord> {
    let mut nearest = None;
    while let Some(item) = reader.next() {
        let lines = match &item {
            Ok((lines, _)) => lines.clone(),
            Err(error) => error.lines.clone(),
        };
        if lines.contains(&line) {
            if let Some(Ok((next_lines, _))) = reader.next()
                && next_lines.contains(&line)
            {
                terminal::warn(format!("line {line} holds several records; this is the first"));
            }
            return Ok(item?);
        }
        nearest = Some(*lines.start());
        if *lines.start() > line {
            break;
        }
    }
    match nearest {
        Some(nearest) => bail!("line {line} holds no record; there is one on line {nearest}"),
        None => bail!("line {line} holds no record, and neither does any other"),
    }
}

fn find_only_record(mut reader: Reader<impl Read>) -> Result<LocatedRecord> {
    let first = reader.next().context("there is no record")??;
    match reader.count() as u64 {
        0 => Ok(first),
        more => bail!(
            "there are {}; choose one with --line N, or with --name WHO --frame N",
            pluralize(more + 1, "record")
        ),
    }
}

fn build_report(line: u64, record: Record) -> ExplainReport {
    let explanation = Explanation::for_record(&record.case, record.followjump);
    let expected = &explanation.outcome;
    let mut mismatch = None;
    if record.after.is_some()
        && let MatchResult::Mismatch(outputs) =
            CompareOptions::with_tolerance(DEFAULT_TOLERANCE).compare(&record, expected)
    {
        mismatch =
            Some(OutcomeDiff::new(expected, &record.answer(), outputs, ["expected", "found"]));
    }
    ExplainReport { line, name: record.name, explanation, mismatch }
}
