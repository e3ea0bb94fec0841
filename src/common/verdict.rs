//! The one verdict of a command: what it was asked to judge, and what came of each.
//!
//! The exit status, the last line of the text, the JSON and the HTML page are all rendered from a
//! [`Verdict`], so they cannot disagree. Whatever was asked and not judged fails, unless the user's
//! [`Policy`] allows it.

use serde::Serialize;

use crate::text::{group_digits, pluralize};

/// How many unjudged checks the last line names. The JSON has them all.
const MOST_NAMED: usize = 10;

#[derive(Clone, Debug, Default)]
pub struct Verdict {
    /// The figures that open the last line, such as "2 expectations".
    pub counts: Vec<String>,
    /// What the user should know besides, such as an output that was ignored.
    pub notes: Vec<String>,
    /// One for each thing that was to be judged.
    pub checks: Vec<Check>,
    /// The user stopped the command before it was done.
    pub is_interrupted: bool,
    pub policy: Policy,
}

/// What the user's flags make of the checks.
#[derive(Clone, Copy, Debug, Default)]
pub struct Policy {
    /// `--allow unjudged`.
    pub allows_unjudged: bool,
    /// How many warnings there were under `--strict`.
    pub fatal_warnings: u64,
}

#[derive(Clone, Debug, Serialize)]
pub struct Check {
    /// What was to be judged, as a noun phrase.
    pub subject: String,
    pub result: CheckResult,
    /// Why it did not hold, as a clause.
    pub reason: Option<String>,
    /// Where a run shows the failure.
    #[serde(flatten)]
    pub position: Option<ReplayPosition>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum CheckResult {
    Held,
    Failed,
    /// Nothing put it to the test.
    Unjudged,
    /// A solver could not settle it.
    Undecided,
    /// It is input that cannot be read.
    Unreadable,
}

/// A place in a replay. Runs and followers count from 0.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct ReplayPosition {
    pub run: usize,
    pub frame: u32,
    pub follower: Option<usize>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Status {
    Ok = 0,
    Failed = 1,
    Error = 2,
    Interrupted = 130,
}

#[derive(Serialize)]
pub struct VerdictJson {
    status: u8,
    summary: String,
    checks: Vec<Check>,
}

impl Check {
    pub fn held(subject: impl Into<String>) -> Check {
        Check { subject: subject.into(), result: CheckResult::Held, reason: None, position: None }
    }

    pub fn new(
        subject: impl Into<String>,
        result: CheckResult,
        reason: impl Into<String>,
    ) -> Check {
        Check { result, reason: Some(reason.into()), ..Check::held(subject) }
    }

    pub fn failed(subject: impl Into<String>, reason: impl Into<String>) -> Check {
        Check::new(subject, CheckResult::Failed, reason)
    }

    pub fn unjudged(subject: impl Into<String>, reason: impl Into<String>) -> Check {
        Check::new(subject, CheckResult::Unjudged, reason)
    }

    /// It has held, unless there is a reason why it failed, or else why it was not judged.
    pub fn from_reasons(
        subject: impl Into<String>,
        failed: Option<String>,
        unjudged: Option<String>,
    ) -> Check {
        match (failed, unjudged) {
            (Some(reason), _) => Check::failed(subject, reason),
            (None, Some(reason)) => Check::unjudged(subject, reason),
            (None, None) => Check::held(subject),
        }
    }

    /// With a place in the first run.
    pub fn at(self, frame: u32, follower: Option<usize>) -> Check {
        Check { position: Some(ReplayPosition { run: 0, frame, follower }), ..self }
    }
}

impl Verdict {
    pub fn new(counts: Vec<String>, checks: Vec<Check>) -> Verdict {
        Verdict { counts, checks, ..Verdict::default() }
    }

    /// Of a search, with the words for its success or for its failure.
    pub fn from_search(result: Result<String, String>) -> Verdict {
        let check = Check::from_reasons("the search", result.clone().err(), None);
        Verdict::new(vec![result.unwrap_or_else(|words| words)], vec![check])
    }

    pub fn status(&self) -> Status {
        let any = |result: CheckResult| self.checks_with(result).next().is_some();
        if any(CheckResult::Unreadable) || self.policy.fatal_warnings > 0 {
            Status::Error
        } else if any(CheckResult::Failed) || self.checks.is_empty() {
            Status::Failed
        } else if self.is_interrupted {
            Status::Interrupted
        } else if any(CheckResult::Unjudged) && !self.policy.allows_unjudged {
            Status::Failed
        } else if any(CheckResult::Undecided) {
            Status::Error
        } else {
            Status::Ok
        }
    }

    pub fn is_ok(&self) -> bool {
        self.status() == Status::Ok
    }

    /// The checks that had this result.
    pub fn checks_with(&self, result: CheckResult) -> impl Iterator<Item = &Check> {
        self.checks.iter().filter(move |check| check.result == result)
    }

    /// The first word of the last line.
    pub fn label(&self) -> &'static str {
        match self.status() {
            Status::Ok => "ok:",
            Status::Failed | Status::Error => "FAILED:",
            Status::Interrupted => "INTERRUPTED:",
        }
    }

    /// The rest of the last line.
    pub fn message(&self) -> String {
        let mut clauses = vec![self.counts.join(", ")];
        clauses.extend(self.notes.iter().cloned());
        let mut unjudged = self.checks_with(CheckResult::Unjudged);
        for Check { subject, reason, .. } in unjudged.by_ref().take(MOST_NAMED) {
            let reason = reason.as_deref().unwrap_or_default();
            clauses.push(format!("not judged: {subject}, since {reason}"));
        }
        if let more @ 1.. = unjudged.count() as u64 {
            clauses.push(format!("{} more not judged", group_digits(more)));
        }
        if self.policy.fatal_warnings > 0 {
            clauses.push(pluralize(self.policy.fatal_warnings, "warning") + " under --strict");
        }
        clauses.join("; ")
    }

    /// What the JSON and the HTML pages are given.
    pub fn to_json(&self) -> VerdictJson {
        VerdictJson {
            status: self.status() as u8,
            summary: format!("{} {}", self.label(), self.message()),
            checks: self.checks.clone(),
        }
    }
}
