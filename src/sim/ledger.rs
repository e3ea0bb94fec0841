//! How often each law has applied in a run, and where it broke.

use followspec_calls::{Case, Outcome};
use followspec_check::conformance::{LawResults, LawSet};
use followspec_check::property::KnownParts;
use followspec_spec::Law;

/// A call that was made on one of the followers.
#[derive(Clone, Debug)]
pub struct FollowerCall {
    pub who: usize,
    pub case: Case,
    pub outcome: Outcome,
    /// It is so unless a port made it, and answered otherwise.
    pub matches_model: bool,
    /// Where its rules are not known, the outcome has none. Its effects are then inferred.
    pub known: KnownParts,
}

#[derive(Clone, Debug)]
pub struct LawStats {
    /// In the order of `Law::ALL`.
    pub counts: Vec<LawCount>,
    pub allowed_laws: LawSet,
    /// How many calls broke a law.
    pub violations: u64,
    /// How many broke only laws that the user allows them to.
    pub excused: u64,
    /// The first call to break each law, in order of time.
    pub first_violations: Vec<Violation>,
}

#[derive(Clone, Copy, Debug)]
pub struct LawCount {
    pub law: Law,
    pub applied: u64,
    pub broken: u64,
}

#[derive(Clone, Debug)]
pub struct Violation {
    /// The laws that this call was the first to break.
    pub laws: Vec<Law>,
    pub call: FollowerCall,
}

impl LawStats {
    pub(super) fn allowing(allowed_laws: LawSet) -> LawStats {
        LawStats {
            counts: Law::ALL.iter().map(|&law| LawCount { law, applied: 0, broken: 0 }).collect(),
            allowed_laws,
            violations: 0,
            excused: 0,
            first_violations: Vec::new(),
        }
    }

    /// Takes in what the laws said of a call.
    pub(super) fn enter(&mut self, call: &FollowerCall, lawfulness: LawResults) {
        for (account, &law) in self.counts.iter_mut().zip(Law::ALL) {
            account.applied += u64::from(lawfulness.applied.contains(law));
        }
        if !lawfulness.broken.is_empty() {
            self.enter_violation(call, lawfulness.broken);
        } else if !lawfulness.excused.is_empty() {
            self.excused += 1;
        }
    }

    fn enter_violation(&mut self, call: &FollowerCall, broken: LawSet) {
        self.violations += 1;
        let mut newly_broken = Vec::new();
        for account in &mut self.counts {
            if broken.contains(account.law) {
                account.broken += 1;
                if account.broken == 1 {
                    newly_broken.push(account.law);
                }
            }
        }
        if !newly_broken.is_empty() {
            self.first_violations.push(Violation { laws: newly_broken, call: call.clone() });
        }
    }

    /// Whether any law that may not be broken has applied.
    pub fn any_applied(&self) -> bool {
        self.counts
            .iter()
            .any(|account| account.applied > 0 && !self.allowed_laws.contains(account.law))
    }
}
