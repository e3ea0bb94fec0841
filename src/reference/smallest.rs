//! The smallest call that shows a rule, a law or an erratum, found by search.

use super::access::writes;
use super::example::{Example, sides};
use super::subject::Subject;
use crate::call::{Case, Followjump, Output, Outputs, Trace};
use crate::cases::{Keep, Random, Recipe, any_call, is_fit_for_ports, shrink};
use crate::record::Writer;
use crate::spec::{Erratum, Law, Reading, Rule, Verdict};

const CANDIDATES: u64 = 20_000;
/// Shrinking ends at a local minimum, so a few calls are shrunk, and the least is kept.
const STARTS: usize = 8;

fn smallest(shows: impl Fn(&Case) -> bool) -> Option<Case> {
    let shows = |case: &Case| shows(case) && is_fit_for_ports(case, &Trace::of(case));
    let candidates = (0..CANDIDATES).map(|index| {
        let source = &mut Random::new(0, index);
        Recipe::in_play(any_call(source), Reading::DOCUMENTED).unaimed(source)
    });
    let starts = candidates.filter(shows).take(STARTS);
    let shrunk = starts.map(|case| shrink(&case, Keep::default(), shows));
    shrunk.min_by_key(|case| Writer::default().question(case).len())
}

/// If it can be, the rule is seen to change a field that no other rule of the call writes.
pub fn of_rule(rule: Rule) -> Option<Example> {
    let written: Vec<Vec<Subject>> =
        Rule::ALL.iter().map(|&rule| writes(Subject::Rule(rule))).collect();
    let acts_alone = |case: &Case| {
        let outcome = case.model();
        let changed = Outputs::of_entities(&case.before, &outcome.after, 0.0);
        outcome.rules.contains(rule)
            && changed.iter().filter_map(Output::field).any(|field| {
                let writes_field =
                    |fired: &Rule| written[*fired as usize].contains(&Subject::Field(field));
                outcome.rules.iter().filter(writes_field).eq([rule])
            })
    };
    let fires = |case: &Case| case.model().rules.contains(rule);
    smallest(acts_alone).or_else(|| smallest(fires)).map(Example::Call)
}

pub fn of_law(law: Law) -> Option<Example> {
    let applies =
        |case: &Case| case.verdicts(&case.model()).any(|found| found == (law, Verdict::Holds));
    smallest(applies).map(Example::Call)
}

pub fn of_erratum(erratum: Erratum) -> Option<Example> {
    let case = smallest(|case| !sides(case, erratum).outputs.is_empty())?;
    Some(Example::Sides(case.under(Reading::DOCUMENTED, Followjump::LeftOut), erratum))
}
