//! When a state is reached, once its function has been called.

use std::collections::BTreeSet;

use followspec_prove::logic::{Circuit, Wire};

/// Each branch that is run gets a number.
pub type Fork = usize;

/// The way taken at one fork or, after a merge, at it and those that followed.
#[derive(Clone, Copy, PartialEq)]
struct Choice {
    fork: Fork,
    condition: Wire,
}

/// A guard forgets a fork once all of its ways have met again, and so what comes after does not
/// seem to depend on it. The guards of two states of one call never hold together.
#[derive(Clone, Default)]
pub struct Guard {
    /// What all of the state's paths have in common, oldest first.
    choices: Vec<Choice>,
    /// The forks that any of its paths has passed.
    passed: BTreeSet<Fork>,
}

impl Guard {
    pub fn condition(&self, circuit: &mut Circuit) -> Wire {
        all(&self.choices, circuit)
    }

    pub fn take(&mut self, fork: Fork, condition: Wire) {
        if condition != Wire::YES {
            self.choices.push(Choice { fork, condition });
            self.passed.insert(fork);
        }
    }

    /// Takes in the other's paths, and gives a condition that tells those from its own.
    pub fn merge(&mut self, other: &Guard, circuit: &mut Circuit) -> Wire {
        // Both come from one start, and have parted at some fork that neither has forgotten.
        let shared = self.choices.iter().zip(&other.choices).take_while(|(a, b)| a == b).count();
        let fork = self.choices[shared].fork;
        assert_eq!(fork, other.choices[shared].fork, "two states part at one fork");

        let own = all(&self.choices[shared..], circuit);
        let others = all(&other.choices[shared..], circuit);
        self.choices.truncate(shared);
        self.choices.push(Choice { fork, condition: circuit.or(own, others) });
        self.passed.extend(&other.passed);
        others
    }

    /// Forgets the first fork that no other state has passed, and all that came after it. Any way
    /// from there has joined this state, or has failed.
    pub fn forget<'a>(&mut self, others: impl Iterator<Item = &'a Guard> + Clone) {
        let is_open = |fork| others.clone().any(|other| other.passed.contains(&fork));
        let open = self.choices.iter().take_while(|choice| is_open(choice.fork)).count();
        self.choices.truncate(open);
    }
}

fn all(choices: &[Choice], circuit: &mut Circuit) -> Wire {
    choices.iter().fold(Wire::YES, |all, choice| circuit.and(all, choice.condition))
}
