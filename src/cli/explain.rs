use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow, bail};
use followspec::call::DEFAULT_TOLERANCE;
use followspec::call::Trace;
use followspec::explain::{Article, articles, explain_call, explain_difference, look_up};
use followspec::judge::{Judgement, Standard};
use followspec::record::{Reader, Record};
use followspec::spec::Call;
use followspec::text::{count, excerpt, listed, table, unknown};
use serde_json::{Value, json};

use super::Held;
use super::files::{self, shown};
use super::flags::{self, Shared};
use super::terminal::{self, bold};

/// Look up a rule, or ask why a call did what it did
///
/// With an id, prints its entry of the reference: a rule, erratum, law, quirk, field or method of
/// the game. With a file of records, tells the story of one call. With nothing, lists the ids.
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  followspec explain teleport.far
  followspec explain CloseMove
  followspec explain play.log --line 212
  followspec explain trace.jsonl --name Leif --frame 90")]
pub struct ExplainCommand {
    /// An id, or a file of records (- for standard input)
    #[arg(value_name = "ID|FILE")]
    subject: Option<PathBuf>,
    /// The record on this line of the file
    #[arg(long, value_name = "N", requires = "subject", conflicts_with_all = ["name", "frame"])]
    line: Option<u64>,
    /// The record with this name
    #[arg(long, value_name = "WHO", requires_all = ["subject", "frame"])]
    name: Option<String>,
    /// The record of this frame: its last, which is the one that follows
    #[arg(long, value_name = "N", requires = "subject", allow_negative_numbers = true)]
    frame: Option<i32>,
    /// Of the frame's records, take this call
    #[arg(long, value_parser = flags::CALLS, requires = "frame")]
    call: Option<Call>,
}

type Found = (RangeInclusive<u64>, Record);

impl ExplainCommand {
    pub fn run(self, shared: &Shared) -> Held {
        let Some(subject) = &self.subject else {
            terminal::print(if shared.json { index_json().to_string() } else { index() })?;
            return Ok(true);
        };
        if self.line.is_none() && self.frame.is_none() {
            match look_up(&subject.to_string_lossy()) {
                Ok(found) => return print_articles(&found, shared.json),
                Err(cause) if !subject.exists() && subject != "-" => {
                    bail!(
                        "{cause}. No file has that name either; `followspec explain` lists the ids."
                    )
                }
                Err(_) => {}
            }
        }
        let (lines, mut record) = self.find(subject).map_err(|error| match subject.extension() {
            Some(it) if it == "toml" => anyhow!(
                "{error:#}\nFor a scenario, first write a trace: followspec run SCENARIO --trace FILE"
            ),
            _ => error,
        })?;
        record.set_reading(shared.choice().apply(record.case.reading));
        print_call(*lines.start(), &record, shared.json)
    }

    fn find(&self, path: &Path) -> Result<Found> {
        let reader = Reader::new(files::open(path)?);
        let found = match (self.line, self.frame) {
            (Some(line), _) => on_line(reader, line),
            (_, Some(frame)) => self.in_frame(reader, frame),
            _ => only(reader),
        };
        found.map_err(|error| anyhow!("{}: {error}", shown(path)))
    }

    /// The last of the first run of records with the name and the frame.
    fn in_frame(&self, reader: Reader<impl std::io::Read>, frame: i32) -> Result<Found> {
        let (mut found, mut names, mut frames) = (None, Vec::new(), None);
        for item in reader {
            let (lines, record) = match item {
                Err(_) if found.is_some() => break,
                item => item?,
            };
            let now = record.case.world.frame;
            if found.is_some() && now != frame {
                break;
            }
            if let Some(name) =
                record.name.as_ref().filter(|it| names.len() < 64 && !names.contains(*it))
            {
                names.push(name.clone());
            }
            if self.name.is_none() || record.name == self.name {
                frames =
                    Some(frames.map_or((now, now), |(low, high)| (now.min(low), now.max(high))));
                if now == frame && self.call.is_none_or(|call| call == record.case.call) {
                    found = Some((lines, record));
                }
            }
        }
        match (found, frames, &self.name) {
            (Some(_), _, None) if names.len() > 1 => {
                bail!("say whose call with --name: {}", listed(names.iter().map(|it| excerpt(it))))
            }
            (Some(found), ..) => Ok(found),
            (_, Some((low, high)), _) => {
                let call = self.call.map_or("call", Call::id);
                bail!("frame {frame} has no such {call}; the frames run from {low} to {high}")
            }
            (_, _, Some(name)) if !names.is_empty() => bail!(unknown("name", name, names)),
            (_, _, Some(_)) => bail!("no record has a `name`; choose one with --line"),
            _ => bail!("there is no record"),
        }
    }
}

/// Damage on other lines is no reason to withhold this one.
fn on_line(mut reader: Reader<impl std::io::Read>, line: u64) -> Result<Found> {
    let mut nearest = None;
    while let Some(item) = reader.next() {
        let lines = item.as_ref().map_or_else(|error| &error.lines, |found| &found.0).clone();
        if lines.contains(&line) {
            if reader.next().is_some_and(|next| next.is_ok_and(|it| it.0.contains(&line))) {
                terminal::warn(format_args!(
                    "line {line} holds several records; this is the first"
                ));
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

fn only(mut reader: Reader<impl std::io::Read>) -> Result<Found> {
    let found = reader.next().ok_or(anyhow!("there is no record"))??;
    match reader.count() as u64 {
        0 => Ok(found),
        more => bail!(
            "there are {}; choose one with --line N, or with --name WHO --frame N",
            count(more + 1, "record")
        ),
    }
}

fn print_call(line: u64, record: &Record, as_json: bool) -> Held {
    let (case, trace) = (record.case, Trace::of(&record.case));
    let whose = record.name.as_ref().map(|name| format!(", {}", excerpt(name))).unwrap_or_default();
    let heading = format!("Line {line}{whose}, frame {}", case.world.frame);
    let mut text = explain_call(&case);
    let verdict = Standard::within(DEFAULT_TOLERANCE).judge(record, &trace.outcome);
    if let (Judgement::Mismatch(outputs), Some(_)) = (verdict, record.after) {
        text += "\nThe record's own answer differs\n";
        text +=
            &explain_difference(&trace.outcome, &record.answer(), outputs, ["expected", "found"]);
    }
    if as_json {
        let rules = Value::from_iter(trace.rules().map(|rule| rule.id()));
        terminal::print(
            json!({"line": line, "call": case.call.id(), "rules": rules, "text": text}),
        )?;
    } else {
        terminal::print(format_args!("{}\n\n{text}", bold(heading)))?;
    }
    Ok(true)
}

fn print_articles(found: &[Article], as_json: bool) -> Held {
    if as_json {
        let entry = |it: &Article| json!({"id": it.id, "kind": it.kind, "text": it.text()});
        terminal::print(json!({"entries": Value::from_iter(found.iter().map(entry))}))?;
    } else {
        let entry = |it: &Article| format!("{} ({})\n\n{}\n", bold(it.id), it.kind, it.text());
        terminal::print(found.iter().map(entry).collect::<String>())?;
    }
    Ok(true)
}

fn index_json() -> Value {
    let entry = |it: Article| json!({"id": it.id, "kind": it.kind, "summary": it.summary()});
    json!({"entries": Value::from_iter(articles().map(entry))})
}

fn index() -> String {
    let all: Vec<Article> = articles().collect();
    let group = |articles: &[Article]| {
        let body = match articles[0].kind {
            "field" | "method" => {
                let ids: Vec<&str> = articles.iter().map(|it| it.id).collect();
                textwrap::indent(&textwrap::fill(&ids.join(", "), 94), "  ") + "\n"
            }
            _ => table(
                &articles.iter().map(|it| vec![it.id.to_owned(), it.summary()]).collect::<Vec<_>>(),
            ),
        };
        let plural = format!("{}s", articles[0].kind).replace("erratums", "errata");
        format!("{}\n{body}\n", bold(plural))
    };
    all.chunk_by(|a, b| a.kind == b.kind).map(group).collect::<String>()
        + "For an entry: followspec explain ID"
}
