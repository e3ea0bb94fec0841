//! The `find` command: searches for a call that satisfies a condition, shrinks it, and reports it.

use std::ops::{ControlFlow, Range};

use serde::Serialize;

use super::{CallSearch, Goal};
use crate::property::{CallExpression, CallVariable, Scope};
use followspec_calls::Case;
use followspec_calls::explain::explain_call;
use followspec_calls::generator::shortest;
use followspec_calls::record::{RecordJson, Writer};
use followspec_common::parallel::{Workers, chunks};
use followspec_common::render::{Palette, Report};
use followspec_common::shell::shell_quote;
use followspec_common::text::{pluralize, reading_flags, reading_name, sanitize};
use followspec_common::verdict::{Policy, Verdict};
use followspec_spec::Reading;

/// How many matches are shrunk. Each may end at a different local minimum.
const SHRINK_STARTS: usize = 12;

pub struct FindReport {
    pub condition: CallExpression,
    pub search: CallSearch,
    /// How many cases were tried.
    pub cases: u64,
    pub found: Option<Case>,
}

#[derive(Serialize)]
struct FindJson {
    found: bool,
    cases: u64,
    record: Option<RecordJson<'static>>,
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
    let holds = |case: &Case| {
        let outcome = case.model();
        condition.holds(&|variable: CallVariable| variable.read(case, &outcome))
    };
    let work = |indices: Range<u64>| {
        let last_match = |episode: Range<u64>| search.cases(&goals, episode).filter(holds).last();
        (indices.end, chunks(indices, CallSearch::EPISODE_LENGTH).filter_map(last_match).collect())
    };
    let mut cases: u64 = 0;
    let mut matches: Vec<Case> = Vec::new();
    let _ = workers.map_chunks(0..max_cases, CallSearch::JOB_SIZE, work, |result| {
        (cases, matches) = result;
        if matches.is_empty() { progress(cases) } else { ControlFlow::Break(()) }
    });
    let found = shortest(matches.iter().take(SHRINK_STARTS).map(|case| search.shrink(case, holds)));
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
        let mut text = palette.heading(format!("A search among {scope} ({settings})")) + "\n\n";
        let Some(case) = &self.found else { return text + &self.proof_hint() };
        let outcome = case.model();
        text += &format!("{}\n\n", Writer::default().format_record(case, &outcome));
        let env = |variable: CallVariable| variable.read(case, &outcome);
        for value in self.condition.describe_values(&env) {
            text += &format!("  {}\n", sanitize(&value));
        }
        text + &format!("\n{}\n", explain_call(case))
    }

    fn json_data(&self, _: Policy) -> impl Serialize {
        let record = |case: &Case| Writer::default().to_json(case, Some(&case.model()));
        FindJson {
            found: self.found.is_some(),
            cases: self.cases,
            record: self.found.as_ref().map(record),
        }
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
        if let Some(call) = call {
            property = format!("call == '{call}' implies {property}");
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
