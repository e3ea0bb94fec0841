//! Holds the model to users' properties, on calls that are steered to break them.

use std::ops::{ControlFlow, Range};

use super::search::{CallSearch, Goal};
use crate::property::{Counterexample, Known, PropertyLedger};
use followspec_calls::Case;
use followspec_common::parallel::Workers;
use followspec_common::render::Palette;
use followspec_common::text::{count, reading_name};
use followspec_spec::Verdict;

/// How many cases a thread takes at a time: a whole number of episodes.
pub const CASES_IN_A_JOB: u64 = 64 * CallSearch::EPISODE;

pub struct Sample {
    pub search: CallSearch,
    pub cases: u64,
    pub ledger: PropertyLedger,
}

impl Sample {
    pub fn text(&self, palette: Palette) -> String {
        let CallSearch { reading, scope, .. } = self.search;
        let heading = format!("Your properties (reading: {})", reading_name(reading));
        let (heading, cases) = (palette.heading(heading), count(self.cases, "case"));
        format!("\n{heading}\n{cases}, from among {scope}.\n\n{}", self.ledger.text(palette))
    }
}

/// Judges those cases of the search, until `progress` breaks, and shrinks each counterexample.
///
/// The properties of the blank ledger take turns to steer, and all are judged on every call.
pub fn sample(
    search: CallSearch,
    blank: &PropertyLedger,
    cases: Range<u64>,
    workers: &impl Workers,
    mut progress: impl FnMut(&Sample) -> ControlFlow<()>,
) -> Sample {
    let goals: Vec<Goal> =
        blank.tallies.iter().map(|tally| Goal::breaking(&tally.property)).collect();
    let work = |job: u64| {
        let mut part = Sample { search, cases: 0, ledger: blank.clone() };
        let first = job * CASES_IN_A_JOB;
        for index in (first..first + CASES_IN_A_JOB).step_by(CallSearch::EPISODE as usize) {
            let number = index / CallSearch::EPISODE;
            let episode = search.episode(&goals[(number % goals.len() as u64) as usize], number);
            for (_, case) in (index..cases.end).zip(episode).filter(|(nth, _)| cases.contains(nth))
            {
                part.ledger.judge(&case, &case.model(), Known::ALL, || None);
                part.cases += 1;
            }
        }
        part
    };
    let mut total = Sample { search, cases: 0, ledger: blank.clone() };
    let jobs = cases.start / CASES_IN_A_JOB..cases.end.div_ceil(CASES_IN_A_JOB);
    let _ = workers.in_order(jobs, work, |part| {
        total.cases += part.cases;
        total.ledger.add(part.ledger);
        progress(&total)
    });
    for tally in &mut total.ledger.tallies {
        if let Some(first) = &tally.counterexample {
            let breaks = |case: &Case| tally.property.judge(case, &case.model()) == Verdict::Broken;
            let case = search.shrink(&first.case, breaks);
            tally.counterexample =
                Some(Counterexample { case, outcome: case.model(), place: None });
        }
    }
    total
}
