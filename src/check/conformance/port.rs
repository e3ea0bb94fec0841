//! `followspec conform`: asks a port the test vectors, shrinks the calls that it gets wrong, and
//! reports the smallest.

use followspec_calls::explain::explain_history;
use followspec_calls::generator::history_size;
use followspec_calls::port::{CallContext, Port, PortError};
use followspec_calls::record::{Record, Writer};
use followspec_calls::{Case, History, Implementation, LawSet, Outcome, Step};
use followspec_common::document::Frontend;
use followspec_common::render::{Palette, Report};
use followspec_common::text::{excerpt, join_with_and, pluralize};
use followspec_common::verdict::{Check, Policy, Verdict};
use followspec_spec::{Call, Reading};
use serde::ser::{Serialize, SerializeMap, Serializer};

use super::compare::CompareOptions;
use super::tally::{ConformanceTally, WrongAnswer};
use super::vectors::TestVectors;
use crate::property::{PropertyTallies, Scope, history_records, serialize_history};

/// The result of checking a port.
pub struct CheckedPort {
    pub tally: ConformanceTally,
    /// The smallest call that the port was found to get wrong.
    pub smallest: Option<WrongAnswer>,
}

/// A port stopped answering. The message adds what had been found until then.
#[derive(Debug, thiserror::Error)]
#[error("{error}{}", self.context())]
pub struct ConformError {
    error: PortError,
    mismatches: u64,
    /// The port had answered `follow`, and failed on its first call of another kind.
    may_lack_call: bool,
}

impl ConformError {
    fn context(&self) -> String {
        let mut text = String::new();
        if self.mismatches > 0 {
            let mismatches = pluralize(self.mismatches, "mismatch");
            text += &format!("\nUntil then there had been {mismatches}.");
        }
        if self.may_lack_call {
            text += "\nIf the port has only `follow`, add --call follow.";
        }
        text
    }
}

/// Asks the port the calls of these histories, up to `max_calls`, and calls `progress` after each.
/// Beyond the first call of each, it asks only those that `vectors` accepts.
#[allow(clippy::too_many_arguments, reason = "its callers have nothing to group them by")]
pub fn check_port(
    port: &mut dyn Port,
    histories: impl Iterator<Item = History>,
    max_calls: u64,
    vectors: TestVectors,
    options: CompareOptions,
    properties: PropertyTallies,
    implementation: &mut Implementation,
    progress: impl FnMut(),
) -> Result<CheckedPort, ConformError> {
    let mut tally = ConformanceTally::new(options, properties);
    let mut tester = PortTester { port, implementation, vectors };
    let asked = tester.ask_all(histories, max_calls, &mut tally, progress);
    match asked.and_then(|()| tester.shrink_failures(&mut tally)) {
        Ok(smallest) => Ok(CheckedPort { tally, smallest }),
        Err(error) => {
            let is_new =
                error.last_question.as_ref().is_some_and(|case| tally.call_count(case.call) == 0);
            let may_lack_call = is_new && tally.call_count(Call::Follow) > 0;
            Err(ConformError { error, mismatches: tally.mismatches, may_lack_call })
        }
    }
}

struct PortTester<'a> {
    port: &'a mut dyn Port,
    implementation: &'a mut Implementation,
    vectors: TestVectors<'a>,
}

/// A port's answer, and the expected one.
struct Answer {
    record: Record,
    expected: Outcome,
}

impl Answer {
    fn step(&self) -> Step {
        Step::new(self.record.case, self.record.answer_with_defaults(&self.expected))
    }
}

impl PortTester<'_> {
    /// Asks the calls of a history, with the port's own `after` carried forward. It stops at a later
    /// call that this has made unfit to ask.
    fn ask(&mut self, calls: &[Case]) -> Result<Vec<Answer>, PortError> {
        let mut answers: Vec<Answer> = Vec::new();
        for wanted in calls {
            let case = answers.last().map_or(*wanted, |last| last.step().next_case(wanted));
            let is_fit = || Scope::Ordinary.contains(&case) && self.vectors.accepts(&case);
            if !answers.is_empty() && !is_fit() {
                break;
            }
            let record = self.port.ask(&case, CallContext::default())?;
            answers.push(Answer { record, expected: self.implementation.run(&case) });
        }
        Ok(answers)
    }

    fn ask_all(
        &mut self,
        mut histories: impl Iterator<Item = History>,
        max_calls: u64,
        tally: &mut ConformanceTally,
        mut progress: impl FnMut(),
    ) -> Result<(), PortError> {
        while tally.records < max_calls
            && let Some(History { mut calls, .. }) = histories.next()
        {
            calls.truncate(usize::try_from(max_calls - tally.records).unwrap_or(usize::MAX));
            tally.histories.end(0);
            let answers = self.ask(&calls)?;
            for (index, Answer { record, expected }) in answers.iter().enumerate() {
                let kept = tally.wrong_answers.len();
                tally.add(tally.records + 1, record, expected);
                if let Some(wrong) = tally.wrong_answers.get_mut(kept) {
                    wrong.earlier = answers[..index].iter().map(Answer::step).collect();
                    wrong.law_applied_since = None;
                }
                progress();
            }
        }
        Ok(())
    }

    /// Shrinks the wrong answers and the counterexamples, and returns the smallest wrong answer.
    fn shrink_failures(
        &mut self,
        tally: &mut ConformanceTally,
    ) -> Result<Option<WrongAnswer>, PortError> {
        let options = tally.options;
        let mut shrunk = Vec::new();
        for wrong in tally.wrong_answers.clone() {
            let is_wrong = |answers: &[Answer]| {
                let mut held = LawSet::EMPTY;
                answers.iter().enumerate().find_map(|(index, Answer { record, expected })| {
                    let laws = options.check_laws(record, expected, held);
                    held = laws.held;
                    let mut found = WrongAnswer::detect(
                        wrong.position,
                        record,
                        expected,
                        &options,
                        laws.broken,
                    )?;
                    found.earlier = answers[..index].iter().map(Answer::step).collect();
                    Some((found, index + 1))
                })
            };
            shrunk.push(self.shrink(wrong.history(), is_wrong)?.unwrap_or(wrong));
        }
        for (property, counterexample) in tally.properties.counterexamples_mut() {
            let breaks = |answers: &[Answer]| {
                let steps = Vec::from_iter(answers.iter().map(Answer::step));
                let mut alone = PropertyTallies::new(vec![property.clone()]);
                alone.check_history(&steps, |at| {
                    options.known_parts(&answers[at].record, &answers[at].expected)
                });
                let found = alone.tallies.remove(0).calls.counterexample?;
                let length = found.history.len();
                Some((found, length))
            };
            match self.shrink(counterexample.history.clone(), breaks)? {
                Some(smaller) => *counterexample = smaller,
                None => counterexample.location = None,
            }
        }
        self.port.finish()?;
        Ok(shrunk.into_iter().min_by_key(|wrong| history_size(&wrong.history())))
    }

    /// Shrinks `start` while `find_failure` finds something in the port's answers, within some number
    /// of them. Returns the last thing that it found, or `None` if not even `start` fails again.
    fn shrink<T>(
        &mut self,
        start: Vec<Step>,
        find_failure: impl Fn(&[Answer]) -> Option<(T, usize)>,
    ) -> Result<Option<T>, PortError> {
        let (vectors, mut smallest) = (self.vectors, Ok(None));
        let mut test = |history: &History| {
            if smallest.is_err() || !vectors.accepts(&history.calls[0]) {
                return None;
            }
            let answers = self.ask(&history.calls).map_err(|error| smallest = Err(error)).ok()?;
            let (failure, length) = find_failure(&answers)?;
            smallest = Ok(Some(failure));
            Some(answers[..length].iter().map(Answer::step).collect())
        };
        test(&History::of(&start));
        vectors.search().shrink(start, test);
        smallest
    }
}

impl CheckedPort {
    /// Records for a regression test: the smallest failing call and any that lead to it, with the
    /// model's answers, or else the properties' counterexamples. Empty if nothing failed.
    pub fn failure_records(&self) -> String {
        // Every field is written, as it was sent, so that the port can be given the file.
        let writer = Writer { include_defaults: true, ..Writer::default() };
        let record = |step: &Step| writer.format_record(&step.case, &step.outcome) + "\n";
        let records = |wrong| corrected_history(wrong).iter().map(record).collect();
        self.smallest
            .as_ref()
            .map_or_else(|| self.tally.properties.counterexample_records(), records)
    }
}

/// The report of `followspec conform`.
pub struct ConformReport {
    /// The port's name, for messages.
    pub title: String,
    pub seed: u64,
    /// How many calls were to be asked.
    pub cases: u64,
    /// The text of `--where`, which every call met.
    pub condition: Option<String>,
    pub port: CheckedPort,
}

impl Report for ConformReport {
    fn verdict(&self) -> Verdict {
        let tally = &self.port.tally;
        let unasked = join_with_and(Call::ALL.iter().filter(|&&call| tally.call_count(call) == 0));
        let mut omissions = Vec::new();
        if !unasked.is_empty() {
            omissions.push(format!("{unasked} not asked"));
        }
        if let Some(condition) = &self.condition {
            omissions.push(format!("only where {}", excerpt(condition)));
        }
        let mut verdict = tally.verdict("case", &omissions);
        if tally.records < self.cases {
            let missing = pluralize(self.cases - tally.records, "more case");
            let reason = "the search found no more that meet --where";
            verdict.checks.push(Check::unjudged(missing, reason));
        }
        verdict
    }

    fn reading(&self) -> Option<Reading> {
        Some(self.port.tally.reading)
    }

    fn warnings(&self) -> Vec<String> {
        self.port.tally.warnings(Frontend::Terminal)
    }

    fn details(&self, palette: Palette) -> String {
        let tally = &self.port.tally;
        let mut text = tally.overview(&self.title, "case", Frontend::Terminal).to_text(palette);
        if let Some(smallest) = &self.port.smallest {
            let noun = if smallest.earlier.is_empty() { "call" } else { "history" };
            text += &palette.heading(format!("The smallest failing {noun}, with the right answer"));
            text += &format!("\n{}\n", history_records(&corrected_history(smallest), None));
            if !smallest.earlier.is_empty() {
                text += &format!("{}\n", explain_history(&smallest.history(), 1));
            }
            text += &format!("{}\n", smallest.explanation(Frontend::Terminal));
        }
        text += &tally.coverage().blank().to_text(palette);
        if tally.fit.unexplained == 0 {
            text += &tally.errata(Frontend::Terminal).to_text(palette);
        }
        text + &tally.properties_text(palette)
    }

    fn json_data(&self, _: Policy) -> impl Serialize {
        self
    }
}

impl Serialize for ConformReport {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let CheckedPort { tally, smallest } = &self.port;
        let mut map = serializer.serialize_map(None)?;
        map.serialize_entry("cases", &tally.records)?;
        let history = smallest.as_ref().map(corrected_history);
        serialize_history(&mut map, "smallest", history.as_deref())?;
        map.serialize_entry("seed", &self.seed)?;
        tally.serialize_entries(&mut map)?;
        map.end()
    }
}

/// The failing call and any that lead to it, with the answers that the port should have given.
fn corrected_history(wrong: &WrongAnswer) -> Vec<Step> {
    wrong.history().iter().map(|step| Step::on_model(step.case)).collect()
}
