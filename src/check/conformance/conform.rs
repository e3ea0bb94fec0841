//! Puts a port through the vectors, and shrinks what it gets wrong.

use std::fmt::{self, Display};

use super::standard::CompareOptions;
use super::tally::{ConformanceTally, WrongAnswer};
use super::vectors::TestVectors;
use crate::property::{Counterexample, PropertyTallies, PropertyTally};
use followspec_calls::port::{Port, PortError};
use followspec_calls::record::{Record, Writer};
use followspec_calls::{Case, Implementation, Outcome};
use followspec_common::text::pluralize;
use followspec_spec::{Call, Verdict};

pub struct CheckedPort {
    pub tally: ConformanceTally,
    /// The smallest call that the port was found to get wrong.
    pub smallest: Option<WrongAnswer>,
}

/// A port that gave out, and what had been found before it did.
#[derive(Debug)]
pub struct ConformError {
    pub error: PortError,
    pub mismatches: u64,
    /// It has answered `follow`, and gave out when it first met another call.
    pub may_lack_the_call: bool,
}

/// Asks the port every case. While shrinking, it asks only calls that `vectors` admits.
pub fn check_port(
    port: &mut dyn Port,
    cases: impl Iterator<Item = Case>,
    vectors: TestVectors,
    standard: CompareOptions,
    properties: PropertyTallies,
    implementation: &mut Implementation,
) -> Result<CheckedPort, ConformError> {
    let tally = ConformanceTally::new(standard, properties);
    let mut examiner = Examiner { port, implementation, vectors, tally };
    match examiner.examine(cases) {
        Ok(smallest) => Ok(CheckedPort { tally: examiner.tally, smallest }),
        Err(error) => {
            let tally = examiner.tally;
            let is_new =
                error.last_question.as_ref().is_some_and(|case| tally.call_count(case.call) == 0);
            let may_lack_the_call = is_new && tally.call_count(Call::Follow) > 0;
            Err(ConformError { error, mismatches: tally.mismatches, may_lack_the_call })
        }
    }
}

struct Examiner<'a> {
    port: &'a mut dyn Port,
    implementation: &'a mut Implementation,
    vectors: TestVectors<'a>,
    tally: ConformanceTally,
}

impl Examiner<'_> {
    /// Returns the smallest wrong answer.
    fn examine(
        &mut self,
        cases: impl Iterator<Item = Case>,
    ) -> Result<Option<WrongAnswer>, PortError> {
        for case in cases {
            let record = self.port.ask(&case, None)?;
            self.tally.add(self.tally.records + 1, &record, &self.implementation.run(&case));
        }
        let standard = self.tally.options;
        let mut shrunk = Vec::new();
        for wrong in self.tally.wrong_answers.clone() {
            let is_wrong = |record: &Record, expected: &Outcome| {
                WrongAnswer::detect(wrong.position, record, expected, &standard)
            };
            shrunk.push(self.shrink(&wrong.record.case, is_wrong)?.unwrap_or(wrong));
        }
        self.shrink_counterexamples()?;
        self.port.finish()?;
        let length =
            |wrong: &WrongAnswer| Writer::default().format_question(&wrong.record.case).len();
        Ok(shrunk.into_iter().min_by_key(length))
    }

    fn shrink_counterexamples(&mut self) -> Result<(), PortError> {
        let (mut properties, standard) = (self.tally.properties.clone(), self.tally.options);
        for PropertyTally { property, counterexample, .. } in &mut properties.tallies {
            let Some(first) = counterexample.take() else { continue };
            let breaks = |record: &Record, expected: &Outcome| {
                let (case, outcome) = (record.case, record.answer_with_defaults(expected));
                let known = standard.known_parts(record, expected);
                let is_broken =
                    property.evaluate_partial(&case, &outcome, known) == Some(Verdict::Broken);
                is_broken.then_some(Counterexample { case, outcome, location: None })
            };
            let smaller = self.shrink(&first.case, breaks)?;
            *counterexample = smaller.or(Some(Counterexample { location: None, ..first }));
        }
        self.tally.properties = properties;
        Ok(())
    }

    /// What `fault` finds in the port's answer to the smallest call that has one, if there is any
    /// smaller than the start.
    fn shrink<T>(
        &mut self,
        start: &Case,
        fault: impl Fn(&Record, &Outcome) -> Option<T>,
    ) -> Result<Option<T>, PortError> {
        let mut smallest = Ok(None);
        self.vectors.search().shrink(start, |case| {
            if smallest.is_err() || !self.vectors.accepts(case) {
                return false;
            }
            match self
                .port
                .ask(case, None)
                .map(|record| fault(&record, &self.implementation.run(case)))
            {
                Ok(None) => return false,
                found => smallest = found,
            }
            smallest.is_ok()
        });
        smallest
    }
}

impl Display for ConformError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}", self.error)?;
        if self.mismatches > 0 {
            write!(f, "\nUntil then there had been {}.", pluralize(self.mismatches, "mismatch"))?;
        }
        if self.may_lack_the_call {
            write!(f, "\nIf the port has only `follow`, add --call follow.")?;
        }
        Ok(())
    }
}

impl std::error::Error for ConformError {}
