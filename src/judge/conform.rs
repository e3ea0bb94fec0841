//! Puts a port through the vectors, and shrinks what it gets wrong.

use std::fmt::{self, Display};

use super::standard::Standard;
use super::tally::{Tally, WrongAnswer};
use crate::call::{Case, Implementation, Trace};
use crate::cases::{Keep, is_fit_for_ports, shrink};
use crate::port::{Port, PortError};
use crate::record::Writer;
use crate::spec::Call;
use crate::text::count;

pub struct TestedPort {
    pub tally: Tally,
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

/// Asks the port every case. With `keep_call`, shrinking asks only the calls that the cases do.
pub fn conform(
    port: &mut dyn Port,
    cases: impl Iterator<Item = Case>,
    keep_call: bool,
    standard: Standard,
    implementation: &mut Implementation,
) -> Result<TestedPort, ConformError> {
    let mut examiner = Examiner { port, implementation, tally: Tally::new(standard) };
    match examiner.examine(cases, Keep { call: keep_call, reading: true }) {
        Ok(smallest) => Ok(TestedPort { tally: examiner.tally, smallest }),
        Err(error) => {
            let tally = examiner.tally;
            let is_new =
                error.last_question.as_ref().is_some_and(|case| tally.of_call(case.call) == 0);
            let may_lack_the_call = is_new && tally.of_call(Call::Follow) > 0;
            Err(ConformError { error, mismatches: tally.mismatches, may_lack_the_call })
        }
    }
}

struct Examiner<'a> {
    port: &'a mut dyn Port,
    implementation: &'a mut Implementation,
    tally: Tally,
}

impl Examiner<'_> {
    /// Returns the smallest wrong answer.
    fn examine(
        &mut self,
        cases: impl Iterator<Item = Case>,
        keep: Keep,
    ) -> Result<Option<WrongAnswer>, PortError> {
        for case in cases {
            let record = self.port.ask(&case)?;
            self.tally.add(self.tally.records + 1, &record, &self.implementation.run(&case));
        }
        let mut shrunk = Vec::new();
        for wrong in self.tally.first.clone() {
            shrunk.push(self.shrink(wrong, keep)?);
        }
        self.port.finish()?;
        let length = |wrong: &WrongAnswer| Writer::default().question(&wrong.record.case).len();
        Ok(shrunk.into_iter().min_by_key(length))
    }

    fn shrink(&mut self, start: WrongAnswer, keep: Keep) -> Result<WrongAnswer, PortError> {
        let mut smallest = Ok(start.clone());
        shrink(&start.record.case, keep, |case| {
            if smallest.is_err() || !is_fit_for_ports(case, &Trace::of(case)) {
                return false;
            }
            match self.ask(case, start.place) {
                Ok(Some(wrong)) => smallest = Ok(wrong),
                Ok(None) => return false,
                Err(error) => smallest = Err(error),
            }
            smallest.is_ok()
        });
        smallest
    }

    fn ask(&mut self, case: &Case, place: u64) -> Result<Option<WrongAnswer>, PortError> {
        let record = self.port.ask(case)?;
        Ok(WrongAnswer::of(place, &record, &self.implementation.run(case), &self.tally.standard))
    }
}

impl Display for ConformError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}", self.error)?;
        if self.mismatches > 0 {
            write!(f, "\nUntil then there had been {}.", count(self.mismatches, "mismatch"))?;
        }
        if self.may_lack_the_call {
            write!(f, "\nIf the port has only `follow`, add --call follow.")?;
        }
        Ok(())
    }
}

impl std::error::Error for ConformError {}
