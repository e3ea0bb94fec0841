//! Conditions on guests who may be absent. An absent guest stands still at a distance of 0, so many a
//! condition would hold of it and show nothing.

use super::condition::{Condition, Variable};
use super::follower::FollowerKind;
use super::key::{FollowerSlot, Slot};
use super::parsed::{Expectation, Scenario};
use super::quantity::Quantity;
use followspec_check::expr::{Binding, Clause, Formula, NameRef};

impl Variable {
    pub fn present(who: usize) -> Variable {
        Variable::current(Quantity::Follower { who, slot: FollowerSlot::Present, component: 0 })
    }
}

impl Scenario {
    /// A condition to search for: it holds only while the guests that it names are present.
    pub fn require_guests_present(&self, mut condition: Condition) -> Condition {
        for who in self.guests_in(&condition) {
            let (name, variable) =
                (format!("{}.present", self.names.followers[who]), Variable::present(who));
            let mentions = vec![NameRef { name: name.clone(), binding: Binding::Flag(variable) }];
            condition.clauses.push(Clause {
                text: name,
                formula: Formula::Flag(variable),
                names: mentions,
            });
        }
        condition
    }

    /// Keeps each expectation to the frames on which its guests are present. One that must always
    /// hold is kept so clause by clause, lest an absent guest excuse what is said of the others.
    pub(super) fn guard_expectations(&mut self) {
        let mut expectations = std::mem::take(&mut self.expectations);
        for Expectation { condition, eventually, guests, .. } in &mut expectations {
            let named = self.guests_in(condition);
            if *eventually {
                *condition = self.require_guests_present(condition.clone());
                *guests = vec![named];
                continue;
            }
            for clause in &mut condition.clauses {
                let mut own = named.clone();
                own.retain(|&who| {
                    clause.variables().any(|one| one.quantity.follower() == Some(who))
                });
                if !own.is_empty() {
                    let present = own.iter().map(|&who| Formula::Flag(Variable::present(who)));
                    let present = Box::new(Formula::And(present.collect()));
                    clause.formula = Formula::Implies(present, Box::new(clause.formula.clone()));
                }
                guests.push(own);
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
                || self.sweep_axes.iter().any(|vary| vary.key.slot == presence))
    }
}
