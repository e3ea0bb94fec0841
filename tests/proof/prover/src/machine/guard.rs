//! When a state is reached, once its function has been called.

use std::collections::BTreeSet;

use followspec_prove::logic::{Circuit, Wire};

/// Each branch that is run gets a number.
pub type BranchId = usize;

/// The way taken at one fork or, after a merge, at it and those that followed.
#[derive(Clone, Copy, PartialEq)]
struct Decision {
    fork: BranchId,
    condition: Wire,
}

/// A guard forgets a fork once all of its ways have met again, and so what comes after does not
/// seem to depend on it. The guards of two states of one call never hold together.
#[derive(Clone, Default)]
pub struct PathCondition {
    /// What all of the state's paths have in common, oldest first.
    decisions: Vec<Decision>,
    /// The forks that any of its paths has passed.
    passed: BTreeSet<BranchId>,
}

impl PathCondition {
    pub fn to_wire(&self, circuit: &mut Circuit) -> Wire {
        all(&self.decisions, circuit)
    }

    pub fn assume(&mut self, fork: BranchId, condition: Wire) {
        if condition != Wire::TRUE {
            self.decisions.push(Decision { fork, condition });
            self.passed.insert(fork);
        }
    }

    /// Takes in the other's paths, and gives a condition that tells those from its own.
    pub fn merge(&mut self, other: &PathCondition, circuit: &mut Circuit) -> Wire {
        // Both come from one start, and have parted at some fork that neither has forgotten.
        let shared =
            self.decisions.iter().zip(&other.decisions).take_while(|(a, b)| a == b).count();
        let fork = self.decisions[shared].fork;
        assert_eq!(fork, other.decisions[shared].fork, "two states part at one fork");

        let own = all(&self.decisions[shared..], circuit);
        let others = all(&other.decisions[shared..], circuit);
        self.decisions.truncate(shared);
        self.decisions.push(Decision { fork, condition: circuit.or(own, others) });
        self.passed.extend(&other.passed);
        others
    }

    /// Forgets the first fork that no other state has passed, and all that came after it. Any way
    /// from there has joined this state, or has failed.
    pub fn drop_joined_branches<'a>(
        &mut self,
        others: impl Iterator<Item = &'a PathCondition> + Clone,
    ) {
        let is_open = |fork| others.clone().any(|other| other.passed.contains(&fork));
        let open = self.decisions.iter().take_while(|choice| is_open(choice.fork)).count();
        self.decisions.truncate(open);
    }
}

fn all(choices: &[Decision], circuit: &mut Circuit) -> Wire {
    choices.iter().fold(Wire::TRUE, |all, choice| circuit.and(all, choice.condition))
}
