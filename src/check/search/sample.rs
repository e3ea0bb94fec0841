//! Holds the model to users' properties, on calls that are steered to break them.

use std::ops::{ControlFlow, Range};

use super::search::{CallSearch, Goal};
use crate::property::{Counterexample, KnownParts, PropertyTallies};
use followspec_calls::Case;
use followspec_common::parallel::Workers;
use followspec_common::render::Palette;
use followspec_common::text::{pluralize, reading_name};
use followspec_spec::Verdict;

/// How many cases a thread takes at a time: a whole number of episodes.
pub const CASES_IN_A_JOB: u64 = 64 * CallSearch::EPISODE_LENGTH;

pub struct PropertyRun {
    pub search: CallSearch,
    pub cases: u64,
    pub tally: PropertyTallies,
}

impl PropertyRun {
    pub fn text(&self, palette: Palette) -> String {
        let CallSearch { reading, scope, .. } = self.search;
        let heading = format!("Your properties (reading: {})", reading_name(reading));
        let (heading, cases) = (palette.heading(heading), pluralize(self.cases, "case"));
        format!("\n{heading}\n{cases}, from among {scope}.\n\n{}", self.tally.to_text(palette))
    }
}

/// Judges those cases of the search, until `progress` breaks, and shrinks each counterexample.
///
/// The properties of the blank ledger take turns to steer, and all are judged on every call.
pub fn test_properties(
    search: CallSearch,
    blank: &PropertyTallies,
    cases: Range<u64>,
    workers: &impl Workers,
    mut progress: impl FnMut(&PropertyRun) -> ControlFlow<()>,
) -> PropertyRun {
    let goals: Vec<Goal> =
        blank.tallies.iter().map(|tally| Goal::violating(&tally.property)).collect();
    let work = |job: u64| {
        let mut part = PropertyRun { search, cases: 0, tally: blank.clone() };
        let first = job * CASES_IN_A_JOB;
        for index in (first..first + CASES_IN_A_JOB).step_by(CallSearch::EPISODE_LENGTH as usize) {
            let number = index / CallSearch::EPISODE_LENGTH;
            let episode = search.episode(&goals[(number % goals.len() as u64) as usize], number);
            for (_, case) in (index..cases.end).zip(episode).filter(|(nth, _)| cases.contains(nth))
            {
                part.tally.check_call(&case, &case.model(), KnownParts::ALL, || None);
                part.cases += 1;
            }
        }
        part
    };
    let mut total = PropertyRun { search, cases: 0, tally: blank.clone() };
    let jobs = cases.start / CASES_IN_A_JOB..cases.end.div_ceil(CASES_IN_A_JOB);
    let _ = workers.map_ordered(jobs, work, |part| {
        total.cases += part.cases;
        total.tally.merge(part.tally);
        progress(&total)
    });
    for tally in &mut total.tally.tallies {
        if let Some(first) = &tally.counterexample {
            let breaks =
                |case: &Case| tally.property.evaluate(case, &case.model()) == Verdict::Broken;
            let case = search.shrink(&first.case, breaks);
            tally.counterexample =
                Some(Counterexample { case, outcome: case.model(), location: None });
        }
    }
    total
}
