//! Conditions on guests who may be absent. An absent guest stands still at a distance of 0, so many a
//! condition would hold of it and show nothing.

use super::condition::{Condition, Variable};
use super::follower::FollowerKind;
use super::key::{FollowerSlot, Slot};
use super::parsed::Scenario;
use super::quantity::Quantity;
use crate::language::{Clause, Formula, Meaning, Mention};

impl Variable {
    pub fn present(who: usize) -> Variable {
        Variable::now(Quantity::Follower { who, slot: FollowerSlot::Present, component: 0 })
    }
}

impl Scenario {
    /// A condition to search for: it holds only while the guests that it names are present.
    pub fn while_present(&self, mut condition: Condition) -> Condition {
        for who in self.guests_in(&condition) {
            let (name, variable) =
                (format!("{}.present", self.names.followers[who]), Variable::present(who));
            let mentions = vec![Mention { name: name.clone(), meaning: Meaning::Flag(variable) }];
            condition.clauses.push(Clause {
                text: name,
                formula: Formula::Flag(variable),
                mentions,
            });
        }
        condition
    }

    /// Tells each expectation whose presence it needs, once the whole scenario has been read.
    pub(super) fn note_guests(&mut self) {
        let mut expectations = std::mem::take(&mut self.expectations);
        for expectation in &mut expectations {
            expectation.guests = self.guests_in(&expectation.condition);
            if expectation.eventually {
                expectation.condition = self.while_present(expectation.condition.clone());
            }
        }
        self.expectations = expectations;
    }

    /// Those that it names, who may be absent, and of whom it does not ask whether they are.
    fn guests_in(&self, condition: &Condition) -> Vec<usize> {
        let quantities: Vec<Quantity> =
            condition.variables().iter().map(|variable| variable.quantity).collect();
        let is_needed = |&who: &usize| {
            quantities.iter().any(|quantity| quantity.follower() == Some(who))
                && !quantities.contains(&Variable::present(who).quantity)
                && self.may_be_absent(who)
        };
        (0..self.setup.followers.len()).filter(is_needed).collect()
    }

    fn may_be_absent(&self, who: usize) -> bool {
        let follower = &self.setup.followers[who];
        let presence = Slot::Follower(who, FollowerSlot::Present);
        follower.kind == FollowerKind::Temp
            && (!follower.present
                || self.setup.acts.iter().any(|act| act.load_map.is_some())
                || self.grid.iter().any(|vary| vary.key.slot == presence))
    }
}
