//! `followspec conform`: asks a port the test vectors, shrinks the calls that it gets wrong, and
//! reports the smallest.

use followspec_calls::generator::case_size;
use followspec_calls::port::{Port, PortError};
use followspec_calls::record::{Record, RecordJson, Writer};
use followspec_calls::{Case, Implementation, Outcome};
use followspec_common::json::to_json_line;
use followspec_common::render::{Palette, Report};
use followspec_common::text::{excerpt, join_with_and, pluralize};
use followspec_common::verdict::{Check, Policy, Verdict};
use followspec_spec::{self as spec, Call, Reading};
use serde::ser::{Serialize, SerializeMap, Serializer};

use super::compare::CompareOptions;
use super::tally::{ConformanceTally, WrongAnswer};
use super::vectors::TestVectors;
use crate::property::{Counterexample, PropertyTallies};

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

/// Asks the port every case. While shrinking, it asks only calls that `vectors` accepts.
pub fn check_port(
    port: &mut dyn Port,
    cases: impl Iterator<Item = Case>,
    vectors: TestVectors,
    options: CompareOptions,
    properties: PropertyTallies,
    implementation: &mut Implementation,
) -> Result<CheckedPort, ConformError> {
    let mut tally = ConformanceTally::new(options, properties);
    let mut tester = PortTester { port, implementation, vectors };
    match tester.run(cases, &mut tally) {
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

impl PortTester<'_> {
    /// Asks every case, shrinks the failures, and returns the smallest wrong answer.
    fn run(
        &mut self,
        cases: impl Iterator<Item = Case>,
        tally: &mut ConformanceTally,
    ) -> Result<Option<WrongAnswer>, PortError> {
        for case in cases {
            let record = self.port.ask(&case, None)?;
            tally.add(tally.records + 1, &record, &self.implementation.run(&case));
        }
        let mut shrunk = Vec::new();
        for wrong in tally.wrong_answers.clone() {
            let is_wrong = |record: &Record, expected: &Outcome| {
                WrongAnswer::detect(wrong.position, record, expected, &tally.options)
            };
            shrunk.push(self.shrink(&wrong.record.case, is_wrong)?.unwrap_or(wrong));
        }
        self.shrink_counterexamples(tally)?;
        self.port.finish()?;
        Ok(shrunk.into_iter().min_by_key(|wrong| case_size(&wrong.record.case)))
    }

    fn shrink_counterexamples(&mut self, tally: &mut ConformanceTally) -> Result<(), PortError> {
        for (property, counterexample) in tally.properties.counterexamples_mut() {
            let breaks = |record: &Record, expected: &Outcome| {
                let (case, outcome) = (record.case, record.answer_with_defaults(expected));
                let known = tally.options.known_parts(record, expected);
                let verdict = property.evaluate_partial(&case, &outcome, known);
                let is_broken = verdict == Some(spec::Verdict::Broken);
                is_broken.then_some(Counterexample { case, outcome, location: None })
            };
            match self.shrink(&counterexample.case, breaks)? {
                Some(smaller) => *counterexample = smaller,
                None => counterexample.location = None,
            }
        }
        Ok(())
    }

    /// Shrinks `start` while `find_failure` finds something in the port's answer. Returns the last
    /// thing that it found, or `None` if no smaller call fails.
    fn shrink<T>(
        &mut self,
        start: &Case,
        find_failure: impl Fn(&Record, &Outcome) -> Option<T>,
    ) -> Result<Option<T>, PortError> {
        let mut smallest = Ok(None);
        self.vectors.search().shrink(start, |case| {
            if smallest.is_err() || !self.vectors.accepts(case) {
                return false;
            }
            let answer = self.port.ask(case, None);
            match answer.map(|record| find_failure(&record, &self.implementation.run(case))) {
                Ok(None) => return false,
                found => smallest = found,
            }
            smallest.is_ok()
        });
        smallest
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
        self.port.tally.warnings()
    }

    fn details(&self, palette: Palette) -> String {
        let tally = &self.port.tally;
        let mut text = tally.heading(&self.title, palette);
        text += &tally.failures_text("case");
        if let Some(smallest) = &self.port.smallest {
            text += &palette.heading("The smallest failing call, with the right answer");
            text += &format!("\n{}\n\n", to_json_line(&expected_record(smallest)));
            text += &format!("{}\n", smallest.explanation());
        }
        text += &tally.coverage_text();
        if tally.fit.unexplained == 0 {
            text += &tally.errata_text();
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
        map.serialize_entry("smallest", &smallest.as_ref().map(expected_record))?;
        map.serialize_entry("seed", &self.seed)?;
        tally.serialize_entries(&mut map)?;
        map.end()
    }
}

/// The failing call, with the answer that the port should have given.
fn expected_record(wrong: &WrongAnswer) -> RecordJson<'static> {
    Writer::default().to_json(&wrong.record.case, Some(&wrong.expected))
}
