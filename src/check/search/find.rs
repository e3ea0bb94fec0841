//! The `find` command: searches for a call or a history that satisfies a condition, shrinks it, and reports it.

use std::ops::{ControlFlow, Range};

use serde::ser::{Serialize, SerializeMap, Serializer};

use super::{CallSearch, Goal};
use crate::property::{CallExpression, Counterexample, Scope, serialize_history, truth_values};
use followspec_calls::Step;
use followspec_common::render::{Palette, Report};
use followspec_common::shell::shell_quote;
use followspec_common::text::{pluralize, reading_flags, reading_name};
use followspec_common::verdict::{Policy, Verdict};
use followspec_common::workers::{Workers, chunks};
use followspec_spec::Reading;

/// How many matches are shrunk. Each may end at a different local minimum.
const SHRINK_STARTS: usize = 12;

pub struct FindReport {
    pub condition: CallExpression,
    pub search: CallSearch,
    /// How many cases were tried.
    pub cases: u64,
    pub found: Option<Counterexample>,
}

/// Tries up to `max_cases` cases. `progress` is given the count so far, and can stop the search.
pub fn find(
    search: CallSearch,
    condition: CallExpression,
    max_cases: u64,
    workers: &impl Workers,
    mut progress: impl FnMut(u64) -> ControlFlow<()>,
) -> FindReport {
    let goals = [Goal::satisfying(&condition)];
    let first_match = |steps: &[Step]| truth_values(&condition, steps).position(|holds| holds);
    let up_to_match = |steps: Vec<Step>| first_match(&steps).map(|end| steps[..=end].to_vec());
    let work = |indices: Range<u64>| {
        let last_match = |episode| search.cases(&goals, episode).filter_map(up_to_match).last();
        (indices.end, chunks(indices, CallSearch::EPISODE_LENGTH).filter_map(last_match).collect())
    };
    let mut cases: u64 = 0;
    let mut matches: Vec<Vec<Step>> = Vec::new();
    let _ = workers.map_chunks(0..max_cases, CallSearch::JOB_SIZE, work, |result| {
        (cases, matches) = result;
        if matches.is_empty() { progress(cases) } else { ControlFlow::Break(()) }
    });
    matches.sort_by_key(Vec::len);
    let steps = search.minimise(&goals[0], matches.into_iter().take(SHRINK_STARTS), first_match);
    let found = steps.map(|steps| Counterexample::generated(&condition, &steps));
    FindReport { condition, search, cases, found }
}

impl Report for FindReport {
    fn verdict(&self) -> Verdict {
        let cases = pluralize(self.cases, "case");
        match self.found {
            Some(_) => Verdict::from_search(Ok(format!("found within {cases}, and shrunk"))),
            None => Verdict::from_search(Err(format!("none found in {cases}"))),
        }
    }

    fn reading(&self) -> Option<Reading> {
        Some(self.search.reading)
    }

    fn details(&self, palette: Palette) -> String {
        let CallSearch { seed, reading, scope, .. } = self.search;
        let settings = format!("seed {seed}; reading: {}", reading_name(reading));
        let scope = scope.describe(self.condition.uses_time());
        let heading = palette.heading(format!("A search among {scope} ({settings})"));
        let body = match &self.found {
            Some(found) => found.explanation() + "\n",
            None => self.proof_hint(),
        };
        format!("{heading}\n\n{body}")
    }

    fn json_data(&self, _: Policy) -> impl Serialize {
        self
    }
}

impl Serialize for FindReport {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut map = serializer.serialize_map(None)?;
        map.serialize_entry("found", &self.found.is_some())?;
        map.serialize_entry("cases", &self.cases)?;
        serialize_history(&mut map, "record", self.found.as_ref().map(|found| &found.history[..]))?;
        map.end()
    }
}

impl FindReport {
    /// Suggests the `prove` command that would show that there is no such call.
    fn proof_hint(&self) -> String {
        let CallSearch { reading, scope, call, .. } = self.search;
        // Windows PowerShell drops double quotes inside an argument. The language accepts either
        // kind.
        let text = self.condition.text.replace('"', "'").replace(char::is_whitespace, " ");
        let mut property = format!("not ({text})");
        match call {
            Some(call) if self.condition.uses_time() => {
                property = format!("not once(call != '{call}') implies {property}");
            }
            Some(call) => property = format!("call == '{call}' implies {property}"),
            None => {}
        }
        let extremes = if scope == Scope::Extremes { " --extremes" } else { "" };
        format!(
            "A search is no proof. To prove that there is no such call:\n  \
             followspec prove --property {} {}{extremes}\n\n",
            shell_quote(&property),
            reading_flags(reading)
        )
    }
}
