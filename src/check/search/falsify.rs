//! Tests a user's properties against the model, on calls and histories that are generated to violate them.
//! This is the second half of `verify`.

use std::ops::{ControlFlow, Range};

use super::{CallSearch, Goal};
use crate::property::{Counterexample, KnownParts, PropertyTallies};
use followspec_common::render::Palette;
use followspec_common::text::{pluralize, reading_name};
use followspec_common::workers::{Workers, chunks};

/// The results of testing properties on some cases.
pub struct PropertyRun {
    pub search: CallSearch,
    pub cases: u64,
    pub tally: PropertyTallies,
}

impl PropertyRun {
    pub(crate) fn to_text(&self, palette: Palette) -> String {
        let CallSearch { reading, scope, .. } = self.search;
        let heading = format!("Your properties (reading: {})", reading_name(reading));
        let (heading, cases) = (palette.heading(heading), pluralize(self.cases, "case"));
        let scope = scope.describe(self.tally.uses_time());
        format!("\n{heading}\n{cases}, from among {scope}.\n\n{}", self.tally.to_text(&[], palette))
    }
}

/// Tests the search's cases with these indices, until `progress` breaks. Counterexamples are
/// shrunk.
///
/// `properties` must have counted nothing yet. Each episode targets one property, in rotation, but
/// every property is checked on every call.
pub fn test_properties(
    search: CallSearch,
    properties: &PropertyTallies,
    cases: Range<u64>,
    workers: &impl Workers,
    mut progress: impl FnMut(&PropertyRun) -> ControlFlow<()>,
) -> PropertyRun {
    let goals: Vec<Goal> =
        properties.tallies.iter().map(|tally| Goal::violating(&tally.property)).collect();
    let empty_run = || PropertyRun { search, cases: 0, tally: properties.clone() };
    let work = |indices: Range<u64>| {
        let mut part = empty_run();
        for episode in chunks(indices, CallSearch::EPISODE_LENGTH) {
            for steps in search.cases(&goals, episode) {
                part.tally.check_history(&steps, |_| KnownParts::ALL);
                part.cases += 1;
            }
        }
        part
    };
    let mut total = empty_run();
    let _ = workers.map_chunks(cases, CallSearch::JOB_SIZE, work, |part| {
        total.cases += part.cases;
        total.tally.merge(part.tally);
        progress(&total)
    });
    for (property, counterexample) in total.tally.counterexamples_mut() {
        let found = [counterexample.history.clone()].into_iter();
        let steps = search
            .minimise(&Goal::violating(property), found, |steps| property.first_broken(steps));
        *counterexample =
            Counterexample::generated(&property.expression, &steps.expect("one was found"));
    }
    total
}
