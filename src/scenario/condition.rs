//! Conditions: expressions about a run, such as `Kabbu.position.y > 0.9 and Kabbu.teleports == 0`.
//!
//! The expression language is in `followspec_check::expr`. This file defines the variables that a
//! condition can read, and resolves names to them. The simulator supplies their values.

use followspec_check::expr::{Binding, Expression, NameResolver};
use followspec_spec::Rule;
use followspec_spec::fields::Value;

use crate::keys::{FollowerSlot, Key, LeaderSlot, NameTable, Owner, Slot};

pub type Condition = Expression<Variable>;

/// A quantity at the end of the current frame, or of an earlier one.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Variable {
    pub quantity: Quantity,
    pub frames_ago: usize,
}

impl Variable {
    pub fn current(quantity: Quantity) -> Variable {
        Variable { quantity, frames_ago: 0 }
    }

    /// Whether the follower with this index is present.
    pub fn present(who: usize) -> Variable {
        Variable::current(Quantity::Follower { who, slot: FollowerSlot::Present, component: 0 })
    }
}

/// A scalar that can be read from a run. A flag reads as 0 or 1. `who` is a follower's index, and
/// `component` is 0 for anything but a vector.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Quantity {
    Leader { slot: LeaderSlot, component: usize },
    Follower { who: usize, slot: FollowerSlot, component: usize },
    Measured { who: usize, measure: Measure },
    FiredByAnyone(Rule),
}

impl Quantity {
    /// The rules whose firings it counts.
    pub fn rules(&self) -> &[Rule] {
        match self {
            Quantity::Measured { measure, .. } => measure.rules(),
            Quantity::FiredByAnyone(rule) => std::slice::from_ref(rule),
            Quantity::Leader { .. } | Quantity::Follower { .. } => &[],
        }
    }

    /// Whether it accumulates over the run: a count or a running maximum.
    pub fn is_cumulative(self) -> bool {
        !self.rules().is_empty()
            || matches!(
                self,
                Quantity::Measured { measure: Measure::Jumps | Measure::MaxDistance, .. }
            )
    }

    /// The follower that it is about, if it is about a single one.
    pub fn follower(self) -> Option<usize> {
        match self {
            Quantity::Leader { .. } | Quantity::FiredByAnyone(_) => None,
            Quantity::Follower { who, .. } | Quantity::Measured { who, .. } => Some(who),
        }
    }
}

/// A quantity of a follower that the simulator derives, and that is not a key.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Measure {
    Distance,
    MaxDistance,
    Offset { component: usize },
    Jumps,
    Teleports,
    Fired(Rule),
}

impl Measure {
    /// The rules whose firings it counts.
    pub fn rules(&self) -> &[Rule] {
        match self {
            Measure::Teleports => &[Rule::TeleportFar, Rule::TeleportHeight],
            Measure::Fired(rule) => std::slice::from_ref(rule),
            _ => &[],
        }
    }
}

/// For the suggestions in an "unknown key" error.
const MEASURE_NAMES: [&str; 6] =
    ["distance", "max_distance", "offset", "jumps", "teleports", "fired(RULE)"];

impl NameResolver for NameTable {
    type Variable = Variable;

    fn qualifier_len(&self, text: &str) -> Option<usize> {
        let (_, rest) = self.try_split(text)?;
        Some(text.len() - rest.len())
    }

    fn resolve(&self, name: &str) -> Result<Binding<Variable>, String> {
        let (owner, path) = self.split(name)?;
        match owner {
            Owner::Leader => owner.resolve(path, &[]).map(bind_key),
            Owner::Follower(who) => match bind_measure(who, path) {
                Some(binding) => Ok(binding),
                None => owner.resolve(path, &MEASURE_NAMES).map(bind_key),
            },
            _ => Err("a condition can ask only about the leader and the followers".to_owned()),
        }
    }

    fn resolve_fired(&self, owner: &str, rule: Rule) -> Result<Binding<Variable>, String> {
        if owner.is_empty() {
            return Ok(Binding::Integer(Variable::current(Quantity::FiredByAnyone(rule))));
        }
        match self.split(owner)? {
            (Owner::Follower(who), "") => Ok(Binding::Integer(measured(who, Measure::Fired(rule)))),
            _ => Err("only a follower fires rules".to_owned()),
        }
    }

    fn previous(&self, variable: Variable) -> Result<Variable, String> {
        Ok(Variable { frames_ago: variable.frames_ago + 1, ..variable })
    }
}

fn measured(who: usize, measure: Measure) -> Variable {
    Variable::current(Quantity::Measured { who, measure })
}

fn bind_measure(who: usize, path: &str) -> Option<Binding<Variable>> {
    let offset = |component: usize| measured(who, Measure::Offset { component });
    match path {
        "distance" => Some(Binding::Number(measured(who, Measure::Distance))),
        "max_distance" => Some(Binding::Number(measured(who, Measure::MaxDistance))),
        "offset" => Some(Binding::Vector(vec![offset(0), offset(1), offset(2)])),
        "jumps" => Some(Binding::Integer(measured(who, Measure::Jumps))),
        "teleports" => Some(Binding::Integer(measured(who, Measure::Teleports))),
        _ => None,
    }
}

fn bind_key(key: Key) -> Binding<Variable> {
    let variable = |component: usize| match key.slot {
        Slot::Leader(slot) => Variable::current(Quantity::Leader { slot, component }),
        Slot::Follower(who, slot) => Variable::current(Quantity::Follower { who, slot, component }),
        _ => unreachable!("`resolve` rejects the other owners"),
    };
    match key.value_type {
        Value::Flag(_) => Binding::Flag(variable(0)),
        Value::Integer(_) | Value::Tag(_) => Binding::Integer(variable(0)),
        Value::Number(_) => Binding::Number(variable(key.component.unwrap_or(0))),
        Value::Pair(_) => Binding::Vector((0..2).map(variable).collect()),
        Value::Vector(_) => Binding::Vector((0..3).map(variable).collect()),
    }
}
