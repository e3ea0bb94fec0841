//! What the laws made of a run.

use followspec_calls::explain::{Difference, explain_call};
use followspec_calls::{DEFAULT_TOLERANCE, Outputs};
use followspec_common::text::{count, excerpt, grouped, listed, wrapped};
use followspec_common::verdict::Check;
use followspec_scenario::Scenario;
use followspec_sim::{FollowerCall, LawLedger, Violation};

/// How often each law applied.
pub fn applications(ledger: &LawLedger) -> String {
    let mut applied = Vec::new();
    for account in ledger.accounts.iter().filter(|account| account.applied > 0) {
        applied.push(format!("{}\u{a0}{}", account.law, grouped(account.applied)));
    }
    let idle = ledger.accounts.len() - applied.len();
    let text = if applied.is_empty() {
        "No law applied to any call.".to_owned()
    } else {
        let idle = count(idle as u64, "other");
        format!("Calls that each law applied to: {}; {idle} applied to none.", applied.join(", "))
    };
    // The spaces that must not break a line have done their work.
    wrapped(&text, "", "  ").replace('\u{a0}', " ") + "\n"
}

/// The laws' part of a verdict.
pub fn check(ledger: &LawLedger) -> Check {
    let broken = ledger.accounts.iter().filter(|account| account.broken > 0);
    let laws = listed(broken.map(|account| account.law));
    let failure = format!("{laws} broke in {}", count(ledger.violations, "call"));
    Check::of("the laws", (ledger.violations > 0).then_some(failure), None)
}

/// "Kabbu's late_update breaks law.dead-is-still".
pub fn headline(violation: &Violation, scenario: &Scenario) -> String {
    let name = excerpt(&scenario.names.followers[violation.call.who]);
    format!("{name}'s {} breaks {}", violation.call.case.call, listed(&violation.laws))
}

/// Each broken law, and the whole of the first call that broke one.
pub fn violations(ledger: &LawLedger, scenario: &Scenario) -> String {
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
        if first.call.matches_the_model { "" } else { "The model, in the first of those calls:\n" };
    format!("{text}\n{whose}{}\n", explain_call(&first.call.case))
}

/// Where the answer differs from the model's, as only a port's can.
pub fn ports_answer(call: &FollowerCall) -> String {
    let model = call.case.model();
    let answer = (&call.outcome.after, Some(&call.outcome.effects));
    let outputs = Outputs::of_answers((&model.after, &model.effects), answer, DEFAULT_TOLERANCE);
    Difference::new(&model, &call.outcome, outputs, ["model", "port"]).to_string()
}
