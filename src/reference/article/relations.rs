//! Which laws constrain a rule or a method, and which quirks it causes. The catalogue lists the rules
//! of each law and quirk, and this module inverts those lists. The tests check them against the model.

use followspec_spec::catalogue::{Method, Stage};
use followspec_spec::{Law, Quirk, Rule};

use super::subject::Subject;

/// Whether the law holds of every call, and so says nothing of one rule in particular.
pub fn is_universal(law: Law) -> bool {
    law.entry().rules == Rule::ALL
}

/// The universal ones come last.
pub fn laws_of(subject: Subject) -> Vec<Law> {
    let steps = steps_of(subject);
    let constrains = |law: &Law| {
        let mut rules = law.entry().rules.iter().chain(law.entry().forbids);
        rules.any(|&rule| steps.contains(&Subject::Rule(rule)))
    };
    let mut laws: Vec<Law> = Law::ALL.iter().copied().filter(constrains).collect();
    laws.sort_by_key(|&law| is_universal(law));
    laws
}

/// Whether some rule of the subject must keep the law. Any other law of it only forbids one.
pub fn is_kept_by(law: Law, subject: Subject) -> bool {
    let steps = steps_of(subject);
    law.entry().rules.iter().any(|&rule| steps.contains(&Subject::Rule(rule)))
}

pub fn quirks_of(subject: Subject) -> Vec<Quirk> {
    let steps = steps_of(subject);
    let is_caused = |&quirk: &Quirk| causes_of(quirk).iter().any(|cause| steps.contains(cause));
    Quirk::ALL.iter().copied().filter(is_caused).collect()
}

/// The rules and the operations on the whole party that bring the quirk about.
pub fn causes_of(quirk: Quirk) -> Vec<Subject> {
    let is_cause = |step: &Subject| match *step {
        Subject::Rule(rule) => quirk.entry().rules.contains(&rule),
        Subject::Chain(operation) => operation.entry().quirks.contains(&quirk),
        _ => false,
    };
    Subject::steps().filter(is_cause).collect()
}

/// For a method, every rule and operation that a call of it can run. Anything else stands for itself.
fn steps_of(subject: Subject) -> Vec<Subject> {
    let Subject::Method(method) = subject else { return vec![subject] };
    let can_run = |step: &Subject| match (method, *step) {
        (Method::LateUpdate, Subject::Rule(rule)) => rule.entry().stage != Stage::Fixed,
        (Method::Follow, Subject::Rule(rule)) => {
            !matches!(rule.entry().stage, Stage::Fixed | Stage::Late)
        }
        (Method::DoFollow, Subject::Rule(rule)) if rule.entry().stage == Stage::Default => true,
        _ => step.methods().contains(&method),
    };
    Subject::steps().filter(can_run).collect()
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;
    use std::sync::LazyLock;

    use followspec_calls::generator::{Rng, random_history};
    use followspec_calls::{LawResults, LawSet};

    use super::*;

    /// Each rule that has fired in a call of a generated history, with each law that applied there.
    static SEEN_TOGETHER: LazyLock<HashSet<(Law, Rule)>> = LazyLock::new(|| {
        let mut seen = HashSet::new();
        for index in 0..20_000 {
            let mut held = LawSet::EMPTY;
            for step in random_history(&mut Rng::new(0, index)).model() {
                let results = LawResults::evaluate(&step.outcome, &step.case, held);
                held = results.held;
                for law in results.applied.iter() {
                    seen.extend(step.outcome.rules.iter().map(|rule| (law, rule)));
                }
            }
        }
        seen
    });

    /// The rules of which these lists are untrue.
    fn misplaced(law: Law, rules: &[Rule], forbids: &[Rule]) -> Vec<Rule> {
        let is_seen = |rule: &&Rule| SEEN_TOGETHER.contains(&(law, **rule));
        let unseen = rules.iter().filter(|rule| !is_seen(rule));
        unseen.chain(forbids.iter().filter(is_seen)).copied().collect()
    }

    #[test]
    fn a_laws_rules_fire_where_it_applies_and_those_that_it_forbids_never_do() {
        for &law in Law::ALL {
            assert!(!law.entry().rules.is_empty(), "{law} lists no rule");
            assert_eq!(misplaced(law, law.entry().rules, law.entry().forbids), [], "{law}");
        }
    }

    #[test]
    fn a_wrong_rule_in_either_list_is_caught() {
        let found = misplaced(Law::DeadIsStill, &[Rule::PartyDig], &[Rule::FollowSkip]);
        assert_eq!(found, [Rule::PartyDig, Rule::FollowSkip]);
    }

    #[test]
    fn a_quirk_has_a_cause_and_lists_every_rule_that_its_text_blames() {
        for &quirk in Quirk::ALL {
            assert!(!causes_of(quirk).is_empty(), "{quirk} lists no rule");
            for rule in Rule::ALL {
                let is_blamed = quirk.entry().because.contains(&format!("`{rule}`"));
                assert!(!is_blamed || quirk.entry().rules.contains(rule), "{quirk} lacks {rule}");
            }
        }
    }

    #[test]
    fn a_method_has_the_laws_of_the_methods_that_it_calls_and_no_others() {
        let laws = |method| laws_of(Subject::Method(method));
        assert_eq!(
            laws(Method::Follow)[..3],
            [Law::DeadIsStill, Law::DiggingIsKinematic, Law::JumpNeedsGround]
        );
        assert!(!laws(Method::Follow).contains(&Law::ArrivalStands));
        for method in [Method::DoFollow, Method::FixedUpdate, Method::LateUpdate] {
            assert!(laws(method).contains(&Law::DeadIsStill));
        }
        assert!(!laws(Method::DoFollow).contains(&Law::DiggingIsKinematic));
        assert_eq!(quirks_of(Subject::Method(Method::SwitchOrder)), [Quirk::SwitchKeepsBodies]);
    }
}
