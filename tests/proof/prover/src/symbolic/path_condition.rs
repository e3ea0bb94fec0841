//! The path condition of a state, relative to the entry of its function.

use std::collections::BTreeSet;

use followspec_prove::logic::{Circuit, Wire};

/// Identifies one execution of a branch instruction.
pub type BranchId = usize;

/// The direction taken at one branch or, after a merge, at it and the branches that followed.
#[derive(Clone, Copy, PartialEq)]
struct Decision {
    branch: BranchId,
    condition: Wire,
}

/// A branch is dropped once all its paths have joined again, so that later code does not appear to
/// depend on it. The path conditions of two states of one call are mutually exclusive.
#[derive(Clone, Default)]
pub struct PathCondition {
    /// What all of the state's paths have in common, oldest first.
    decisions: Vec<Decision>,
    /// The branches that any of its paths has passed.
    passed: BTreeSet<BranchId>,
}

impl PathCondition {
    pub fn to_wire(&self, circuit: &mut Circuit) -> Wire {
        all(&self.decisions, circuit)
    }

    pub fn assume(&mut self, branch: BranchId, condition: Wire) {
        if condition != Wire::TRUE {
            self.decisions.push(Decision { branch, condition });
            self.passed.insert(branch);
        }
    }

    /// Merges in the other's paths, and returns a condition that is true on those and false on its
    /// own.
    pub fn merge(&mut self, other: &PathCondition, circuit: &mut Circuit) -> Wire {
        // Both have the same start, and diverged at a branch that neither has dropped.
        let shared =
            self.decisions.iter().zip(&other.decisions).take_while(|(a, b)| a == b).count();
        let branch = self.decisions[shared].branch;
        assert_eq!(branch, other.decisions[shared].branch, "two states diverge at the same branch");

        let own = all(&self.decisions[shared..], circuit);
        let others = all(&other.decisions[shared..], circuit);
        self.decisions.truncate(shared);
        self.decisions.push(Decision { branch, condition: circuit.or(own, others) });
        self.passed.extend(&other.passed);
        others
    }

    /// Drops the first branch that no other state has passed, and all later ones. Every path from
    /// there has joined this state, or has failed.
    pub fn drop_joined_branches<'a>(
        &mut self,
        others: impl Iterator<Item = &'a PathCondition> + Clone,
    ) {
        let is_open = |branch| others.clone().any(|other| other.passed.contains(&branch));
        let open = self.decisions.iter().take_while(|decision| is_open(decision.branch)).count();
        self.decisions.truncate(open);
    }
}

fn all(decisions: &[Decision], circuit: &mut Circuit) -> Wire {
    decisions.iter().fold(Wire::TRUE, |all, decision| circuit.and(all, decision.condition))
}
