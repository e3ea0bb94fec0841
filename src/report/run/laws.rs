//! The part of a run's report about the laws, which every call is checked against: their check, and
//! the first call that broke each.

use followspec_calls::LawSet;
use followspec_calls::explain::{Explanation, OutcomeDiff};
use followspec_calls::{DEFAULT_TOLERANCE, OutputSet};
use followspec_check::laws::{LawTallies, Violation};
use followspec_common::document::{Document, Frontend};
use followspec_common::text::{excerpt, join_with_and, pluralize};
use followspec_common::verdict::Check;
use followspec_scenario::Scenario;
use followspec_sim::FollowerCall;

/// The one check that covers all the laws.
pub fn check(tallies: &LawTallies<FollowerCall>) -> Check {
    let laws = join_with_and(tallies.broken().map(|tally| tally.law));
    let failure = format!("{laws} broke in {}", pluralize(tallies.violations, "call"));
    Check::from_reasons("the laws", (tallies.violations > 0).then_some(failure), None)
}

/// The verdict's note on the laws that `--allow` named, if any.
pub fn allowed_note(allowed: LawSet, excused_calls: u64) -> Option<String> {
    let laws = join_with_and(allowed.iter());
    let calls = pluralize(excused_calls, "call");
    (!allowed.is_empty()).then(|| format!("not held to {laws}, which excused {calls}"))
}

/// The first violation of each law, then an explanation of the earliest violating call.
pub fn violations(
    tallies: &LawTallies<FollowerCall>,
    scenario: &Scenario,
    frontend: Frontend,
) -> Document {
    let mut document = Document::default();
    let Some(first) = tallies.first_violations.first() else { return document };
    for violation in &tallies.first_violations {
        let frame = violation.call.case.world.frame;
        document
            .subheading(format!("{} at frame {frame}.", violation_summary(violation, scenario)));
        for law in &violation.laws {
            document.line(format!("  {law}: {}", law.entry().summary.trim()));
        }
        if let Some(frame) = violation.call.law_applied_since {
            document.line(format!("  Its premise has held since frame {frame}."));
        }
        document.append(diff_from_model(&violation.call));
    }
    document.blank();
    if !first.call.matches_model {
        document.line("The model, in the first of those calls:");
    }
    document.append(Explanation::new(&first.call.case).document(frontend)).blank();
    document
}

/// For example, "Kabbu's late_update breaks law.dead-is-still".
pub fn violation_summary(violation: &Violation<FollowerCall>, scenario: &Scenario) -> String {
    let name = excerpt(&scenario.names.followers[violation.call.who]);
    format!("{name}'s {} breaks {}", violation.call.case.call, join_with_and(&violation.laws))
}

/// A table of the outputs in which a port's answer differs from the model's.
pub fn diff_from_model(call: &FollowerCall) -> Document {
    let model = call.case.model();
    let answer = (&call.outcome.after, Some(&call.outcome.effects));
    let outputs =
        OutputSet::diff_answers((&model.after, &model.effects), answer, DEFAULT_TOLERANCE);
    OutcomeDiff::new(&model, &call.outcome, outputs, ["model", "port"]).document()
}
