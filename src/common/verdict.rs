//! A command's pass-or-fail result: the checks that it was asked to make, and how each came out.
//!
//! The exit status, the last line of the text, the JSON and the HTML page are all rendered from a
//! [`Verdict`], so they cannot disagree. A check that was requested but never exercised (it is
//! *unjudged*) fails the command, unless the user's [`Policy`] allows it.

use serde::Serialize;

use crate::text::{group_digits, pluralize};

/// How many unjudged checks the summary line lists. The JSON has them all.
const MAX_LISTED: usize = 10;

#[derive(Clone, Debug, Default)]
pub struct Verdict {
    /// The counts that start the summary line, such as "2 expectations".
    pub counts: Vec<String>,
    /// Further remarks for the summary line, such as an output that was ignored.
    pub notes: Vec<String>,
    /// Every check that was requested. A verdict with none fails.
    pub checks: Vec<Check>,
    /// The user stopped the command before it was done.
    pub is_interrupted: bool,
    pub policy: Policy,
}

/// The command-line flags that change how results map to an exit status.
#[derive(Clone, Copy, Debug, Default)]
pub struct Policy {
    /// `--allow unjudged`.
    pub allows_unjudged: bool,
    /// How many warnings there were under `--strict`.
    pub fatal_warnings: u64,
}

#[derive(Clone, Debug, Serialize)]
pub struct Check {
    /// What was checked, as a noun phrase.
    pub subject: String,
    pub result: CheckResult,
    /// Why it did not hold, as a clause.
    pub reason: Option<String>,
    /// Where the failure can be seen in a replay.
    #[serde(flatten)]
    pub position: Option<ReplayPosition>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum CheckResult {
    Held,
    Failed,
    /// It was never exercised, so it holds only vacuously.
    Unjudged,
    /// A solver could not decide it.
    Undecided,
    /// Its input could not be read.
    Unreadable,
}

/// A position in a replay. Runs and followers are indexed from 0.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct ReplayPosition {
    pub run: usize,
    pub frame: u32,
    pub follower: Option<usize>,
}

/// The process's exit status.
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

    /// Failed if `failed` gives a reason, otherwise unjudged if `unjudged` does, otherwise held.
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

    /// Adds a position in the first run.
    pub fn at(self, frame: u32, follower: Option<usize>) -> Check {
        Check { position: Some(ReplayPosition { run: 0, frame, follower }), ..self }
    }
}

impl Verdict {
    pub fn new(counts: Vec<String>, checks: Vec<Check>) -> Verdict {
        Verdict { counts, checks, ..Verdict::default() }
    }

    /// The verdict of a search, from its success or failure message.
    pub fn from_search(result: Result<String, String>) -> Verdict {
        let check = Check::from_reasons("the search", result.clone().err(), None);
        Verdict::new(vec![result.unwrap_or_else(|message| message)], vec![check])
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

    pub fn checks_with(&self, result: CheckResult) -> impl Iterator<Item = &Check> {
        self.checks.iter().filter(move |check| check.result == result)
    }

    /// The first word of the summary line.
    pub fn label(&self) -> &'static str {
        match self.status() {
            Status::Ok => "ok:",
            Status::Failed | Status::Error => "FAILED:",
            Status::Interrupted => "INTERRUPTED:",
        }
    }

    /// The rest of the summary line.
    pub fn message(&self) -> String {
        let mut clauses = vec![self.counts.join(", ")];
        clauses.extend(self.notes.iter().cloned());
        let mut unjudged = self.checks_with(CheckResult::Unjudged);
        for Check { subject, reason, .. } in unjudged.by_ref().take(MAX_LISTED) {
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

    /// The form used in JSON output and in HTML pages.
    pub fn to_json(&self) -> VerdictJson {
        VerdictJson {
            status: self.status() as u8,
            summary: format!("{} {}", self.label(), self.message()),
            checks: self.checks.clone(),
        }
    }
}
