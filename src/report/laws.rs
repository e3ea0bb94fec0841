//! What the laws made of a run.

use followspec_calls::explain::{OutcomeDiff, explain_call};
use followspec_calls::{DEFAULT_TOLERANCE, OutputSet};
use followspec_common::text::{excerpt, group_digits, join_with_and, pluralize, wrap_text};
use followspec_common::verdict::Check;
use followspec_scenario::Scenario;
use followspec_sim::{FollowerCall, LawStats, Violation};

/// How often each law applied.
pub fn applications(ledger: &LawStats) -> String {
    let mut applied = Vec::new();
    for account in ledger.counts.iter().filter(|account| account.applied > 0) {
        applied.push(format!("{}\u{a0}{}", account.law, group_digits(account.applied)));
    }
    let idle = ledger.counts.len() - applied.len();
    let text = if applied.is_empty() {
        "No law applied to any call.".to_owned()
    } else {
        let idle = pluralize(idle as u64, "other");
        format!("Calls that each law applied to: {}; {idle} applied to none.", applied.join(", "))
    };
    // The spaces that must not break a line have done their work.
    wrap_text(&text, "", "  ").replace('\u{a0}', " ") + "\n"
}

/// The laws' part of a verdict.
pub fn check(ledger: &LawStats) -> Check {
    let broken = ledger.counts.iter().filter(|account| account.broken > 0);
    let laws = join_with_and(broken.map(|account| account.law));
    let failure = format!("{laws} broke in {}", pluralize(ledger.violations, "call"));
    Check::from_reasons("the laws", (ledger.violations > 0).then_some(failure), None)
}

/// "Kabbu's late_update breaks law.dead-is-still".
pub fn headline(violation: &Violation, scenario: &Scenario) -> String {
    let name = excerpt(&scenario.names.followers[violation.call.who]);
    format!("{name}'s {} breaks {}", violation.call.case.call, join_with_and(&violation.laws))
}

/// Each broken law, and the whole of the first call that broke one.
pub fn violations(ledger: &LawStats, scenario: &Scenario) -> String {
    let Some(first) = ledger.first_violations.first() else { return String::new() };
    let mut text = String::new();
    for violation in &ledger.first_violations {
        let frame = violation.call.case.world.frame;
        text += &format!("{} at frame {frame}.\n", headline(violation, scenario));
        for law in &violation.laws {
            text += &format!("  {law}: {}\n", law.entry().summary.trim());
        }
        text += &ports_answer(&violation.call);
    }
    let whose =
        if first.call.matches_model { "" } else { "The model, in the first of those calls:\n" };
    format!("{text}\n{whose}{}\n", explain_call(&first.call.case))
}

/// Where the answer differs from the model's, as only a port's can.
pub fn ports_answer(call: &FollowerCall) -> String {
    let model = call.case.model();
    let answer = (&call.outcome.after, Some(&call.outcome.effects));
    let outputs =
        OutputSet::diff_answers((&model.after, &model.effects), answer, DEFAULT_TOLERANCE);
    OutcomeDiff::new(&model, &call.outcome, outputs, ["model", "port"]).to_string()
}
