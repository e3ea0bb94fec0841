//! The calls that `conform` asks.

use super::vectors::TestVectors;
use crate::property::{Property, PropertyTallies};
use crate::search::Goal;
use followspec_calls::Case;
use followspec_spec::Verdict;

/// The vectors, and after each a call that is steered to break one of the properties in turn.
pub fn conformance_cases<'a>(
    vectors: TestVectors<'a>,
    properties: &PropertyTallies,
) -> impl Iterator<Item = Case> + use<'a> {
    let mut targets = Vec::new();
    for tally in &properties.tallies {
        let mut goal = Goal::violating(&tally.property);
        if let Some(condition) = vectors.condition {
            goal = goal.restricted_to(condition);
        }
        targets.push((goal, tally.property.clone()));
    }
    vectors.cases().enumerate().flat_map(move |(number, case)| {
        let mut cases = vec![case];
        if let Some(round) = number.checked_div(targets.len()) {
            let (goal, property) = &targets[number % targets.len()];
            let episode = vectors.search().episode(goal, number as u64);
            // A port may meet the premise where the model just misses it.
            let second_best = if round % 2 == 0 { Verdict::Holds } else { Verdict::DoesNotApply };
            let admitted = episode.filter(|case| vectors.accepts(case));
            cases.extend(most_telling(admitted, property, second_best));
        }
        cases
    })
}

/// A case in which the model breaks the property, or else one with the second best verdict, or any.
fn most_telling(
    cases: impl Iterator<Item = Case>,
    property: &Property,
    second_best: Verdict,
) -> Option<Case> {
    cases.max_by_key(|case| match property.evaluate(case, &case.model()) {
        Verdict::Broken => 2,
        verdict => u8::from(verdict == second_best),
    })
}
