//! What `check` says of a log.

use serde::Serialize;

use super::check::CheckedLog;
use super::sections;
use super::tally::WrongAnswer;
use super::tally_json::TallyJson;
use super::verdict;
use followspec_calls::explain::explain_call;
use followspec_calls::record::{EMPTY_OBJECT_HINT, SkippedLines};
use followspec_calls::{Output, Trace};
use followspec_common::render::{Palette, Report};
use followspec_common::text::{ShortFloat, excerpt, join_with_and, pluralize, reading_flags};
use followspec_common::verdict::{Check, CheckResult, Policy, Verdict};
use followspec_spec::{Law, Reading};

pub struct CheckReport {
    /// The log, as a message names it.
    pub title: String,
    /// The log as a word of a command, if it can be read again.
    pub path_argument: Option<String>,
    pub log: CheckedLog,
}

#[derive(Serialize)]
struct CheckJson {
    records: u64,
    skipped: u64,
    damaged: u64,
    unreadable: u64,
    first: Option<WrongAnswerJson>,
    followjump_values: Vec<ShortFloat>,
    #[serde(flatten)]
    tally: TallyJson,
}

#[derive(Serialize)]
struct WrongAnswerJson {
    line: u64,
    fields: Vec<&'static str>,
    laws: Vec<&'static str>,
}

impl Report for CheckReport {
    fn verdict(&self) -> Verdict {
        let CheckedLog { tally, skipped, unreadable, errors, stopped_at, .. } = &self.log;
        let mut omissions = Vec::new();
        if skipped.lines > 0 {
            omissions.push(format!("{} skipped", pluralize(skipped.lines, "other line")));
        }
        if skipped.suspect > 0 {
            omissions.push(format!("{} perhaps damaged", pluralize(skipped.suspect, "line")));
        }
        let mut verdict = tally.verdict("record", &omissions);
        if self.shows_nothing() {
            let reason = format!("they are all empty ({EMPTY_OBJECT_HINT})");
            verdict.checks.push(Check::unjudged("the records", reason));
        }
        if let Some(first) = errors.first() {
            let lines = pluralize(*unreadable, "line");
            verdict.notes.push(format!("{lines} could not be read, first line {}", first.line));
        }
        verdict.notes.extend(stopped_at.map(|line| format!("checking stopped at line {line}")));
        for error in errors {
            let line = format!("line {}", error.line);
            verdict.checks.push(Check::new(line, CheckResult::Unreadable, &error.message));
        }
        verdict
    }

    fn reading(&self) -> Option<Reading> {
        (!self.log.tally.readings_vary).then_some(self.log.tally.reading)
    }

    fn warnings(&self) -> Vec<String> {
        let SkippedLines { suspect: doubtful, ref first_suspect, .. } = self.log.skipped;
        let mut warnings = verdict::warnings(&self.log.tally);
        for line in first_suspect {
            let title = &self.title;
            warnings.push(format!(
                "{title}: line {line}: this was skipped, but may be a damaged record"
            ));
        }
        let others = doubtful - first_suspect.len() as u64;
        if others > 0 {
            warnings.push(format!("{}: so may {}", self.title, pluralize(others, "later line")));
        }
        warnings
    }

    fn errors(&self) -> Vec<String> {
        self.log.errors.iter().map(|error| format!("{}: {error}", self.title)).collect()
    }

    fn details(&self, palette: Palette) -> String {
        let tally = &self.log.tally;
        let mut text = sections::heading(&self.title, tally, palette);
        if self.shows_nothing() {
            text +=
                &format!("Every `world`, `before` and `after` is empty.\n{EMPTY_OBJECT_HINT}.\n\n");
        }
        text += &sections::conclusion(tally, "line");
        text += &sections::breakdown(tally);
        text += &self.wrong_answers(palette);
        text += &sections::reach(tally);
        text += &sections::errata(tally);
        text += &self.followjumps();
        text + &sections::properties(tally, palette)
    }

    fn json_data(&self, _: Policy) -> impl Serialize {
        let tally = &self.log.tally;
        CheckJson {
            records: tally.records,
            skipped: self.log.skipped.lines,
            damaged: self.log.skipped.suspect,
            unreadable: self.log.unreadable,
            first: tally.wrong_answers.first().map(|wrong| WrongAnswerJson {
                line: wrong.position,
                fields: wrong.outputs.iter().map(Output::name).collect(),
                laws: wrong.broken_laws.iter().map(Law::id).collect(),
            }),
            followjump_values: self.log.followjumps.iter().copied().map(ShortFloat).collect(),
            tally: TallyJson::of(tally),
        }
    }
}

impl CheckReport {
    /// A file without a record is no log.
    pub fn new(title: String, argument: Option<String>, log: CheckedLog) -> Result<Self, String> {
        if log.tally.records > 0 {
            return Ok(CheckReport { title, path_argument: argument, log });
        }
        if !log.errors.is_empty() {
            return Err(CheckReport { title, path_argument: argument, log }.errors().join("\n"));
        }
        let hint = if title.ends_with(".toml") {
            "This looks like a scenario, which `followspec run` takes."
        } else {
            "A record is a JSON object with `call`, `world`, `before` and `after`."
        };
        let lines = pluralize(log.skipped.lines, "line");
        Err(format!("{title}: line 1: there is no record in {lines}. {hint}"))
    }

    /// The first wrong answer is explained in full, and the next few in brief.
    fn wrong_answers(&self, palette: Palette) -> String {
        let Some((first, others)) = self.log.tally.wrong_answers.split_first() else {
            return String::new();
        };
        let mut text = format!("{}\n{}\n", palette.heading(first.heading()), first.explanation());
        for wrong in others {
            let rules = join_with_and(Trace::new(&wrong.record.case).rules());
            let rules = if rules.is_empty() { "no rule" } else { &rules };
            text += &format!("{}\n{}", palette.heading(wrong.heading()), sections::faults(wrong));
            text += &format!("  The model fired {rules}.\n\n");
        }
        if let Some(last) = others.last()
            && let Some(file) = &self.path_argument
        {
            let reading = reading_flags(last.record.case.reading);
            let command = format!("followspec explain {file} --line {} {reading}", last.position);
            text += &format!("For the reasons: {command}\n\n");
        }
        text
    }

    /// One record may well have only defaults. Several are a fault of their logger.
    fn shows_nothing(&self) -> bool {
        self.log.tally.records > 1 && !self.log.has_a_field
    }

    fn followjumps(&self) -> String {
        if self.log.followjumps.is_empty() {
            return String::new();
        }
        let mut values: Vec<String> =
            self.log.followjumps.iter().map(|&value| ShortFloat(value).to_string()).collect();
        if self.log.has_more_followjumps {
            values.push("others".to_owned());
        }
        let values = join_with_and(values);
        format!("Records that give followjump say nothing of its default. They give {values}.\n")
    }
}

impl WrongAnswer {
    /// Where it is in its log, and whose call.
    pub fn heading(&self) -> String {
        let mut heading = format!("Line {}: {}", self.position, self.record.case.call);
        if let Some(name) = &self.record.name {
            heading += &format!(", {}", excerpt(name));
        }
        heading
    }

    /// What is wrong with it, and why the model answers as it does.
    pub fn explanation(&self) -> String {
        format!("{}\n{}", sections::faults(self), explain_call(&self.record.case))
    }
}
