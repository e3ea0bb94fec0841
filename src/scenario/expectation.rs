//! Expectations: the conditions that a run must meet, and the frames on which it must meet them.
//!
//! A guest may be absent for part of a run. It then stands still at a distance of 0, so many
//! conditions would hold of it vacuously. This file guards such conditions with `NAME.present`.

use std::ops::RangeInclusive;

use followspec_check::expr::{Binding, Clause, Formula, NameRef, Signal};
use followspec_common::text::excerpt;

use crate::condition::{Condition, Quantity};
use crate::follower::FollowerKind;
use crate::keys::{FollowerSlot, Slot};
use crate::scenario::Scenario;
use crate::time::Time;

/// An `[[expect]]` table.
#[derive(Clone, Debug)]
pub struct Expectation {
    pub line: usize,
    pub condition: Condition,
    /// The interval in which it must hold on every frame. `None` means the last frame.
    pub during: Option<RangeInclusive<Time>>,
    /// If it is given as a frame. `during` is then that frame's time.
    pub frame: Option<u32>,
    /// It is enough that it holds on one of those frames.
    pub eventually: bool,
    /// Sets of guests who must be present together on one of those frames, or else the expectation
    /// is vacuous. There is a set for each clause, or a single set if it is `eventually`.
    pub guests: Vec<Vec<usize>>,
}

impl Expectation {
    /// How a verdict refers to it.
    pub fn label(&self) -> String {
        format!("the expectation `{}` on line {}", excerpt(&self.condition.text), self.line)
    }
}

impl Scenario {
    /// The frames on which the expectation is checked.
    pub fn expectation_frames(&self, expectation: &Expectation) -> RangeInclusive<u32> {
        let last = self.frame_count();
        let Some(during) = &expectation.during else { return last..=last };
        let frame_at = |time: Time| self.fps.frame_at(time).min(last);
        frame_at(*during.start())..=frame_at(*during.end())
    }

    /// Adds `and NAME.present` for each guest that the condition names and who may be absent. If it
    /// uses `all`, some follower must be present too.
    pub fn require_guests_present(&self, mut condition: Condition) -> Condition {
        for guest in self.unguarded_guests(&condition) {
            let text = format!("{}.present", self.names.followers[guest]);
            let present = Quantity::present(guest);
            let binding = Binding::Flag(Signal::Variable(present));
            let names = vec![NameRef { name: text.clone(), binding, witness: None }];
            condition.clauses.push(Clause { text, formula: present.as_formula(), names });
        }
        if let Some(anybody) = condition.premises.iter().find(|premise| premise.text.is_none()) {
            let (text, formula) = ("any(true)".to_owned(), anybody.formula.clone());
            condition.clauses.push(Clause { text, formula, names: Vec::new() });
        }
        condition
    }

    /// Restricts each expectation to the frames on which its guests are present. One that must
    /// always hold is guarded clause by clause, as `NAME.present implies CLAUSE`, so that an absent
    /// guest does not switch off the clauses about other followers.
    pub(crate) fn guard_expectations(&mut self) {
        let mut expectations = std::mem::take(&mut self.expectations);
        for Expectation { condition, eventually, guests, .. } in &mut expectations {
            let unguarded = self.unguarded_guests(condition);
            if *eventually {
                *condition = self.require_guests_present(condition.clone());
                *guests = vec![unguarded];
                continue;
            }
            for index in 0..condition.clauses.len() {
                let named = named_quantities(condition, &condition.clauses[index..=index]);
                let mut in_clause = unguarded.clone();
                in_clause.retain(|&guest| named.iter().any(|one| one.follower() == Some(guest)));
                if !in_clause.is_empty() {
                    let flags =
                        in_clause.iter().map(|&guest| Quantity::present(guest).as_formula());
                    let formula = &mut condition.clauses[index].formula;
                    *formula = Formula::And(flags.collect()).implies(formula.clone());
                }
                guests.push(in_clause);
            }
        }
        self.expectations = expectations;
    }

    /// The guests who may be absent, and whom the condition names without testing their `present`.
    fn unguarded_guests(&self, condition: &Condition) -> Vec<usize> {
        let quantities = named_quantities(condition, &condition.clauses);
        let is_unguarded = |&index: &usize| {
            quantities.iter().any(|quantity| quantity.follower() == Some(index))
                && !quantities.contains(&Quantity::present(index))
                && self.may_be_absent(index)
        };
        (0..self.setup.followers.len()).filter(is_unguarded).collect()
    }

    fn may_be_absent(&self, index: usize) -> bool {
        let follower = &self.setup.followers[index];
        let present = Slot::Follower(index, FollowerSlot::Present);
        follower.kind == FollowerKind::Temp
            && (!follower.present
                || self.setup.acts.iter().any(|act| act.load_map.is_some())
                || self.sweep_axes.iter().any(|axis| axis.key.slot == present))
    }
}

/// The quantities that the clauses name. Those of `follower` are left out, since `all` and `any` skip
/// the absent.
fn named_quantities(condition: &Condition, clauses: &[Clause<Quantity>]) -> Vec<Quantity> {
    let names =
        clauses.iter().flat_map(|clause| &clause.names).filter(|name| name.witness.is_none());
    names.flat_map(|name| condition.variables_of(name)).collect()
}
