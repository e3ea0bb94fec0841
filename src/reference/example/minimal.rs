//! Finds a minimal call that demonstrates a rule, a law or an erratum, as property testing finds a
//! counterexample: it generates random calls, and shrinks those that qualify. The seed is fixed, so
//! the examples are reproducible.

use followspec_calls::generator::{
    CaseGenerator, Rng, ShrinkOptions, random_call, shortest, shrink,
};
use followspec_calls::rounding::is_robust_to_rounding;
use followspec_calls::{Case, Followjump, Outcome, Output, OutputSet, Trace, toggle_erratum};
use followspec_spec::catalogue::RuleKind;
use followspec_spec::{Erratum, Law, Reading, Rule};

use super::{ErratumExample, Example, call_shows_law};
use crate::article::field_access::fields_written;
use crate::article::subject::Subject;

const MAX_CANDIDATES: u64 = 20_000;
/// Shrinking ends at a local minimum, so several calls are shrunk, and the shortest is kept.
const SHRINK_STARTS: usize = 8;

fn find_minimal(predicate: impl Fn(&Case) -> bool) -> Option<Case> {
    let qualifies = |case: &Case| predicate(case) && is_robust_to_rounding(case, &Trace::new(case));
    let candidates = (0..MAX_CANDIDATES).map(|index| {
        let rng = &mut Rng::new(0, index);
        CaseGenerator::realistic(random_call(rng), Reading::DOCUMENTED).generate_untargeted(rng)
    });
    let starts = candidates.filter(qualifies).take(SHRINK_STARTS);
    shortest(starts.map(|case| shrink(&case, ShrinkOptions::default(), qualifies)))
}

/// Prefers a call in which the rule changes a field that no other rule of the call writes.
pub fn for_rule(rule: Rule) -> Option<Example> {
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
    find_minimal(acts_alone).or_else(|| find_minimal(fires)).map(Example::Call)
}

/// Prefers a call that changes something.
pub fn for_law(law: Law) -> Option<Example> {
    let applies = |case: &Case| call_shows_law(law, case);
    let has_effect = |case: &Case| {
        let outcome = case.model();
        let is_idle = outcome.rules.iter().any(|rule| rule.entry().kind == RuleKind::Idle);
        !is_idle && !OutputSet::diff_outcomes(&case.unchanged_outcome(), &outcome).is_empty()
    };
    let with_effect = find_minimal(|case| applies(case) && has_effect(case));
    with_effect.or_else(|| find_minimal(applies)).map(Example::Call)
}

pub fn for_erratum(erratum: Erratum) -> Option<Example> {
    let case = find_minimal(|case| isolate_erratum(case, erratum).is_some())?;
    isolate_erratum(&case, erratum).map(|example| Example::Erratum(Box::new(example)))
}

/// The call under the documented and the observed reading, provided that the erratum changes some
/// outputs and no other erratum affects those.
fn isolate_erratum(case: &Case, erratum: Erratum) -> Option<ErratumExample> {
    let with_erratum_toggled = |case: &Case| {
        case.with_reading(toggle_erratum(case.reading, erratum), Followjump::Omitted).model()
    };
    let differences = |a: &Outcome, b: &Outcome| {
        OutputSet::diff_outcomes(a, b).difference(OutputSet::READING_DEPENDENT)
    };
    let documented = case.with_reading(Reading::DOCUMENTED, Followjump::Omitted);
    let outputs = differences(&documented.model(), &with_erratum_toggled(&documented));
    if outputs.is_empty() {
        return None;
    }
    // The observed reading rests on frames of the other parity, and jumps on the ray's opposite
    // result. Either can hide this erratum, so try flipping each of those inputs.
    for (flip_frame, flip_ray) in [(false, false), (true, false), (false, true), (true, true)] {
        let mut observed = case.with_reading(Reading::OBSERVED, Followjump::Omitted);
        observed.world.frame ^= i32::from(flip_frame);
        observed.world.probe_hit ^= flip_ray;
        let by_other_errata = differences(&observed.model(), &with_erratum_toggled(&documented))
            .union(differences(&with_erratum_toggled(&observed), &documented.model()));
        if outputs.difference(by_other_errata) == outputs {
            return Some(ErratumExample { documented, observed, outputs });
        }
    }
    None
}
