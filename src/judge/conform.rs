//! Puts a port through the vectors, and shrinks what it gets wrong.

use super::standard::{Judgement, Standard};
use super::tally::{Mismatch, Tally};
use crate::call::{Case, Implementation, Trace};
use crate::cases::{Keep, is_fit_for_ports, shrink};
use crate::port::{Port, PortError};
use crate::record::Writer;

pub struct TestedPort {
    pub tally: Tally,
    /// The smallest call that the port was found to get wrong.
    pub smallest: Option<Mismatch>,
}

/// Asks the port every case. With `keep_call`, shrinking asks only the calls that the cases do.
pub fn conform(
    port: &mut dyn Port,
    cases: impl Iterator<Item = Case>,
    keep_call: bool,
    standard: Standard,
    implementation: &mut Implementation,
) -> Result<TestedPort, PortError> {
    let mut tally = Tally::new(standard);
    for case in cases {
        tally.add(tally.records + 1, &port.ask(&case)?, &implementation.run(&case));
    }

    let keep = Keep { call: keep_call, reading: true };
    let mut examiner = Examiner { port, standard, implementation };
    let mut shrunk = Vec::new();
    for mismatch in &tally.first {
        shrunk.push(examiner.shrink(mismatch, keep)?);
    }
    port.finish()?;
    let length = |mismatch: &Mismatch| Writer::default().question(&mismatch.record.case).len();
    Ok(TestedPort { tally, smallest: shrunk.into_iter().min_by_key(length) })
}

struct Examiner<'a> {
    port: &'a mut dyn Port,
    standard: Standard,
    implementation: &'a mut Implementation,
}

impl Examiner<'_> {
    fn shrink(&mut self, start: &Mismatch, keep: Keep) -> Result<Mismatch, PortError> {
        let mut smallest = Ok(start.clone());
        shrink(&start.record.case, keep, |case| {
            if smallest.is_err() || !is_fit_for_ports(case, &Trace::of(case)) {
                return false;
            }
            match self.mismatch(case, start.place) {
                Ok(Some(mismatch)) => smallest = Ok(mismatch),
                Ok(None) => return false,
                Err(error) => smallest = Err(error),
            }
            smallest.is_ok()
        });
        smallest
    }

    fn mismatch(&mut self, case: &Case, place: u64) -> Result<Option<Mismatch>, PortError> {
        let record = self.port.ask(case)?;
        let expected = self.implementation.run(case);
        match self.standard.judge(&record, &expected) {
            Judgement::Mismatch(outputs) => Ok(Some(Mismatch { place, record, expected, outputs })),
            _ => Ok(None),
        }
    }
}
