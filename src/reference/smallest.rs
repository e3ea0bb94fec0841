//! The smallest call that shows a rule, a law or an erratum, found by search.

use super::access::fields_written;
use super::example::{ErratumExample, Example};
use super::subject::Subject;
use followspec_calls::generator::{
    CaseGenerator, Rng, ShrinkOptions, is_robust_to_rounding, random_call, shrink,
};
use followspec_calls::record::Writer;
use followspec_calls::{Case, Followjump, Outcome, Output, OutputSet, Trace, toggle_erratum};
use followspec_spec::catalogue::RuleKind;
use followspec_spec::{Erratum, Law, Reading, Rule, Verdict};

const CANDIDATES: u64 = 20_000;
/// Shrinking ends at a local minimum, so a few calls are shrunk, and the least is kept.
const STARTS: usize = 8;

fn smallest(shows: impl Fn(&Case) -> bool) -> Option<Case> {
    let shows = |case: &Case| shows(case) && is_robust_to_rounding(case, &Trace::new(case));
    let candidates = (0..CANDIDATES).map(|index| {
        let source = &mut Rng::new(0, index);
        CaseGenerator::realistic(random_call(source), Reading::DOCUMENTED)
            .generate_untargeted(source)
    });
    let starts = candidates.filter(shows).take(STARTS);
    let shrunk = starts.map(|case| shrink(&case, ShrinkOptions::default(), shows));
    shrunk.min_by_key(|case| Writer::default().format_question(case).len())
}

/// If it can be, the rule is seen to change a field that no other rule of the call writes.
pub fn of_rule(rule: Rule) -> Option<Example> {
    let written: Vec<Vec<Subject>> =
        Rule::ALL.iter().map(|&rule| fields_written(Subject::Rule(rule))).collect();
    let acts_alone = |case: &Case| {
        let outcome = case.model();
        let changed = OutputSet::diff_entities(&case.before, &outcome.after, 0.0);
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

/// If it can be, the call is one that does something.
pub fn of_law(law: Law) -> Option<Example> {
    let applies =
        |case: &Case| case.law_verdicts(&case.model()).any(|found| found == (law, Verdict::Holds));
    let is_eventful = |case: &Case| {
        let outcome = case.model();
        let is_idle = outcome.rules.iter().any(|rule| rule.entry().kind == RuleKind::Idle);
        !is_idle && !OutputSet::diff_outcomes(&case.unchanged_outcome(), &outcome).is_empty()
    };
    let eventful = smallest(|case| applies(case) && is_eventful(case));
    eventful.or_else(|| smallest(applies)).map(Example::Call)
}

pub fn of_erratum(erratum: Erratum) -> Option<Example> {
    let case = smallest(|case| sides(case, erratum).is_some())?;
    sides(&case, erratum).map(|sides| Example::Erratum(Box::new(sides)))
}

/// The call under both whole readings, if the erratum has the same say in each.
fn sides(case: &Case, erratum: Erratum) -> Option<ErratumExample> {
    let other_side = |case: &Case| {
        case.under(toggle_erratum(case.reading, erratum), Followjump::LeftOut).model()
    };
    let differences = |a: &Outcome, b: &Outcome| {
        OutputSet::diff_outcomes(a, b).difference(OutputSet::READING_DEPENDENT)
    };
    let documented = case.under(Reading::DOCUMENTED, Followjump::LeftOut);
    let outputs = differences(&documented.model(), &other_side(&documented));
    if outputs.is_empty() {
        return None;
    }
    // The observed reading rests on other frames, and jumps at the ray's other answer.
    for (other_frame, other_ray) in [(false, false), (true, false), (false, true), (true, true)] {
        let mut observed = case.under(Reading::OBSERVED, Followjump::LeftOut);
        observed.world.frame ^= i32::from(other_frame);
        observed.world.probe_hit ^= other_ray;
        let by_other_errata = differences(&observed.model(), &other_side(&documented))
            .union(differences(&other_side(&observed), &documented.model()));
        if outputs.difference(by_other_errata) == outputs {
            return Some(ErratumExample { documented, observed, outputs });
        }
    }
    None
}
