//! The simplest call of which a condition holds.

use std::ops::ControlFlow;

use serde::Serialize;

use super::sample::CASES_IN_A_JOB;
use super::search::{CallSearch, Goal};
use crate::property::{CallExpression, CallVariable, Scope};
use followspec_calls::Case;
use followspec_calls::explain::explain_call;
use followspec_calls::record::{RecordJson, Writer};
use followspec_common::parallel::Workers;
use followspec_common::render::{Palette, Report, shell_quote};
use followspec_common::text::{pluralize, reading_flags, reading_name, sanitize};
use followspec_common::verdict::{Policy, Verdict};
use followspec_spec::Reading;

/// How many finds are shrunk. Shrinking ends in different places from different starts.
const RIVALS: usize = 12;

pub struct FindReport {
    pub condition: CallExpression,
    pub search: CallSearch,
    pub cases: u64,
    pub found: Option<Case>,
}

#[derive(Serialize)]
struct FindJson {
    found: bool,
    cases: u64,
    record: Option<RecordJson<'static>>,
}

/// Tries so many cases at most, until `progress`, which hears how many there have been, breaks.
pub fn find(
    search: CallSearch,
    condition: CallExpression,
    most_cases: u64,
    workers: &impl Workers,
    mut progress: impl FnMut(u64) -> ControlFlow<()>,
) -> FindReport {
    let goal = Goal::satisfying(&condition);
    let holds = |case: &Case| {
        let outcome = case.model();
        condition.holds(&|aspect: CallVariable| aspect.read(case, &outcome))
    };
    let work = |job: u64| {
        let first = job * CASES_IN_A_JOB;
        let end = most_cases.min(first + CASES_IN_A_JOB);
        let mut finds: Vec<Case> = Vec::new();
        for index in (first..end).step_by(CallSearch::EPISODE_LENGTH as usize) {
            let episode = search.episode(&goal, index / CallSearch::EPISODE_LENGTH);
            finds.extend((index..end).zip(episode).map(|(_, case)| case).filter(holds).last());
        }
        (end, finds)
    };
    let mut cases: u64 = 0;
    let mut finds: Vec<Case> = Vec::new();
    let _ = workers.map_ordered(0..most_cases.div_ceil(CASES_IN_A_JOB), work, |result| {
        (cases, finds) = result;
        if finds.is_empty() { progress(cases) } else { ControlFlow::Break(()) }
    });
    let shrunk = finds.iter().take(RIVALS).map(|case| search.shrink(case, holds));
    let found = shrunk.min_by_key(|case| Writer::default().format_question(case).len());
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
        let Some(case) = &self.found else { return text + &self.advice() };
        let outcome = case.model();
        text += &format!("{}\n\n", Writer::default().format_record(case, &outcome));
        for found in
            self.condition.describe_values(&|aspect: CallVariable| aspect.read(case, &outcome))
        {
            text += &format!("  {}\n", sanitize(&found));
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
    fn advice(&self) -> String {
        let CallSearch { reading, scope, call, .. } = self.search;
        // Windows PowerShell drops the double quotes within a word, and the language takes either kind.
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
