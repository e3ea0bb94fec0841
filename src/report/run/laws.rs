//! The part of a run's report about the laws, the invariants that every call is checked against:
//! how often each applied, and the first call that broke each.

use followspec_calls::LawSet;
use followspec_calls::explain::{OutcomeDiff, explain_call};
use followspec_calls::{DEFAULT_TOLERANCE, OutputSet};
use followspec_check::laws::{LawTallies, LawTally, Violation};
use followspec_common::text::{excerpt, group_digits, join_with_and, pluralize, wrap_text};
use followspec_common::verdict::Check;
use followspec_scenario::Scenario;
use followspec_sim::FollowerCall;

/// A paragraph on how often each law applied.
pub fn coverage_text(tallies: &LawTallies<FollowerCall>) -> String {
    let mut applied = Vec::new();
    for LawTally { law, calls, .. } in tallies.applied() {
        // A no-break space keeps a law and its count on one line while the text is wrapped.
        applied.push(format!("{law}\u{a0}{}", group_digits(calls.applied)));
    }
    let text = if applied.is_empty() {
        "No law applied to any call.".to_owned()
    } else {
        let rest = pluralize((tallies.counts.len() - applied.len()) as u64, "other");
        format!("Calls that each law applied to: {}; {rest} applied to none.", applied.join(", "))
    };
    wrap_text(&text, "", "  ").replace('\u{a0}', " ")
}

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
pub fn violations_text(tallies: &LawTallies<FollowerCall>, scenario: &Scenario) -> String {
    let Some(first) = tallies.first_violations.first() else { return String::new() };
    let mut text = String::new();
    for violation in &tallies.first_violations {
        let frame = violation.call.case.world.frame;
        text += &format!("{} at frame {frame}.\n", violation_summary(violation, scenario));
        for law in &violation.laws {
            text += &format!("  {law}: {}\n", law.entry().summary.trim());
        }
        if let Some(frame) = violation.call.law_applied_since {
            text += &format!("  Its premise has held since frame {frame}.\n");
        }
        text += &diff_from_model(&violation.call);
    }
    let caption =
        if first.call.matches_model { "" } else { "The model, in the first of those calls:\n" };
    format!("{text}\n{caption}{}\n", explain_call(&first.call.case))
}

/// For example, "Kabbu's late_update breaks law.dead-is-still".
pub fn violation_summary(violation: &Violation<FollowerCall>, scenario: &Scenario) -> String {
    let name = excerpt(&scenario.names.followers[violation.call.who]);
    format!("{name}'s {} breaks {}", violation.call.case.call, join_with_and(&violation.laws))
}

/// A table of the outputs in which a port's answer differs from the model's.
pub fn diff_from_model(call: &FollowerCall) -> String {
    let model = call.case.model();
    let answer = (&call.outcome.after, Some(&call.outcome.effects));
    let outputs =
        OutputSet::diff_answers((&model.after, &model.effects), answer, DEFAULT_TOLERANCE);
    OutcomeDiff::new(&model, &call.outcome, outputs, ["model", "port"]).to_string()
}
