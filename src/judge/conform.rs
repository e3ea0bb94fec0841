//! Puts a port through the vectors, and shrinks what it gets wrong.

use super::{Judgement, Mismatch, Tally};
use crate::call::Trace;
use crate::call::{Case, Implementation};
use crate::cases::{Keep, is_fit_for_ports, shrink};
use crate::port::{Port, PortError};
use crate::record::Writer;

/// Asks the port every case, and returns the smallest call that it is found to get wrong.
pub fn conform(
    port: &mut dyn Port,
    cases: impl Iterator<Item = Case>,
    keep_call: bool,
    implementation: &mut Implementation,
    tally: &mut Tally,
) -> Result<Option<Mismatch>, PortError> {
    for (number, case) in (1..).zip(cases) {
        tally.add(number, &port.ask(&case)?, &implementation.run(&case));
    }

    let mut smallest = Vec::new();
    for start in &tally.first {
        let (mut best, mut failure) = (start.clone(), None);
        shrink(&start.record.case, Keep { call: keep_call, reading: true }, |case| {
            if failure.is_some() || !is_fit_for_ports(case, &Trace::of(case)) {
                return false;
            }
            let Ok(record) = port.ask(case).map_err(|error| failure = Some(error)) else {
                return false;
            };
            let expected = implementation.run(case);
            let Judgement::Mismatch(outputs) = tally.standard.judge(&record, &expected) else {
                return false;
            };
            best = Mismatch { place: start.place, record, expected, outputs };
            true
        });
        smallest.push(failure.map_or(Ok(best), Err)?);
    }
    port.finish()?;
    Ok(smallest.into_iter().min_by_key(|it| Writer::default().question(&it.record.case).len()))
}
