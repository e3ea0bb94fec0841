//! A call that breaks a property or meets a condition, with the history that led to it: as text, as
//! records and as JSON.

use followspec_calls::explain::{explain_call, explain_history};
use followspec_calls::record::{RecordJson, Writer};
use followspec_calls::{OutputSet, Step};
use followspec_common::json::to_json_line;
use followspec_common::text::{pluralize, sanitize};
use serde::ser::SerializeMap;

use super::{CallExpression, CallObservation, PropertyMonitor};
use crate::expr::BrokenImplication;

/// How many calls of a log or a run the text shows. A generated history is shown whole.
const MAX_CALLS_SHOWN: usize = 4;

#[derive(Clone, Debug)]
pub struct Counterexample {
    /// It ends with the call itself, which is all that it has unless the expression uses time.
    pub history: Vec<Step>,
    /// How many earlier calls of its history are no longer in memory.
    forgotten: u64,
    pub uses_time: bool,
    /// `None` for a generated call.
    pub location: Option<CallLocation>,
    /// The values of the expression's names.
    values: Vec<String>,
    implication: Option<BrokenImplication>,
}

/// Where a call came from.
#[derive(Clone, Copy, Debug)]
pub enum CallLocation {
    /// A line of a log.
    Line(u64),
    /// A follower in a simulation.
    Follower { who: usize, frame: u32 },
}

impl CallLocation {
    /// The time of a call, as a counterexample tells it: its line, its frame, or else its number.
    pub(super) fn time(location: Option<CallLocation>, number: u64) -> u64 {
        location.map_or(number, CallLocation::line_or_frame)
    }

    pub(crate) fn line_or_frame(self) -> u64 {
        match self {
            CallLocation::Line(line) => line,
            CallLocation::Follower { frame, .. } => frame.into(),
        }
    }

    pub(crate) fn unit(self) -> &'static str {
        match self {
            CallLocation::Line(_) => "line",
            CallLocation::Follower { .. } => "frame",
        }
    }
}

impl Counterexample {
    /// The call that the monitor has last stepped to, which is call `number` of its history.
    /// `history` gives the latest calls of that.
    pub(super) fn new(
        expression: &CallExpression,
        monitor: &PropertyMonitor,
        call: CallObservation,
        number: u64,
        location: Option<CallLocation>,
        history: impl FnOnce() -> Vec<Step>,
    ) -> Counterexample {
        let uses_time = expression.uses_time();
        let history = if uses_time { history() } else { vec![*call.step] };
        Counterexample {
            forgotten: if uses_time { number - history.len() as u64 } else { 0 },
            history,
            uses_time,
            location,
            values: monitor.describe_values(expression, call),
            implication: monitor.broken_implication(expression),
        }
    }

    /// The last call of a generated history.
    pub fn generated(expression: &CallExpression, steps: &[Step]) -> Counterexample {
        let mut monitor = PropertyMonitor::new(expression);
        for (step, number) in steps.iter().zip(1..) {
            monitor.step(expression, CallObservation::known(step), number);
        }
        let last = CallObservation::known(&steps[steps.len() - 1]);
        Counterexample::new(expression, &monitor, last, steps.len() as u64, None, || steps.to_vec())
    }

    pub fn last(&self) -> &Step {
        &self.history[self.history.len() - 1]
    }

    /// JSON Lines, which `check` and `explain` can read. A history is named after `number`, which keeps
    /// it apart from the others in a file.
    pub fn records(&self, number: usize) -> String {
        history_records(&self.history, self.uses_time.then_some(number))
    }

    /// The records, each call in brief, the values of the names, and the model's reasoning.
    pub fn explanation(&self) -> String {
        let count = if self.location.is_some() { MAX_CALLS_SHOWN } else { usize::MAX };
        let (hidden, shown) = self.history.split_at(self.history.len().saturating_sub(count));
        let mut text = history_records(shown, None) + "\n";
        if self.history.len() > 1 {
            let earlier = self.forgotten + hidden.len() as u64;
            if earlier > 0 {
                text += &format!("Its history has {} before these.\n", pluralize(earlier, "call"));
            }
            text += &(explain_history(shown, earlier + 1) + "\n");
        }
        for line in self.findings() {
            text += &format!("  {}\n", sanitize(&line));
        }
        let Step { case, outcome, .. } = self.last();
        if !OutputSet::diff_outcomes(&case.model(), outcome).is_empty() {
            text += "\nThat answer is not exactly the model's, which follows.\n";
        }
        text + "\n" + &explain_call(case)
    }

    /// Lines that give the values of the names, and the dates of a broken implication.
    pub fn findings(&self) -> Vec<String> {
        let Some(implication) = &self.implication else { return self.values.clone() };
        let unit = self.location.map_or("call", CallLocation::unit);
        let dates = implication.describe(|time| format!("{unit} {time}"));
        [&self.values[..], &[format!("The premise {dates}.")]].concat()
    }
}

/// The record lists the rules if they differ from the model's, so that `check` reproduces a failure.
fn record_json<'a>(step: &Step, name: Option<&'a str>) -> RecordJson<'a> {
    let include_rules = step.outcome.rules != step.case.model().rules;
    Writer { include_rules, name, ..Writer::default() }.to_json(&step.case, Some(&step.outcome))
}

/// JSON Lines, under the name `history-NUMBER` if there is a number.
pub fn history_records(steps: &[Step], number: Option<usize>) -> String {
    let name = number.map(|number| format!("history-{number}"));
    steps.iter().map(|step| to_json_line(&record_json(step, name.as_deref())) + "\n").collect()
}

/// Adds the last step as a record under `key`, and all of them under `history`, or else two nulls.
pub fn serialize_history<M: SerializeMap>(
    map: &mut M,
    key: &str,
    steps: Option<&[Step]>,
) -> Result<(), M::Error> {
    let records =
        steps.map(|steps| Vec::from_iter(steps.iter().map(|step| record_json(step, None))));
    map.serialize_entry(key, &records.as_ref().and_then(|records| records.last()))?;
    map.serialize_entry("history", &records)
}
