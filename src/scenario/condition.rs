//! Conditions: expressions about a run, such as `Kabbu.position.y > 0.9 and Kabbu.teleports == 0`.
//!
//! The expression language is in `followspec_check::expr`. This file defines the variables that a
//! condition can read, and resolves names to them. The simulator supplies their values.

use followspec_check::expr::{Binding, Expression, Formula, NameResolver, Signal};
use followspec_spec::fields::Value;
use followspec_spec::{Rule, World};

use crate::keys::{CameraSlot, FollowerSlot, Key, LeaderSlot, NameTable, Owner, Slot};

pub type Condition = Expression<Quantity>;

/// A clause or a premise of a condition.
pub type ConditionFormula = Formula<Signal<Quantity>>;

/// A scalar that can be read at the end of a frame. A flag reads as 0 or 1. `who` is a follower's index, and
/// `component` is 0 for anything but a vector.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Quantity {
    Leader {
        slot: LeaderSlot,
        component: usize,
    },
    Follower {
        who: usize,
        slot: FollowerSlot,
        component: usize,
    },
    Measured {
        who: usize,
        measure: Measure,
    },
    FiredByAnyone(Rule),
    LeaderWalking,
    World {
        field: usize,
    },
    Camera(CameraSlot),
    /// An entry of `[port]`.
    Parameter(usize),
    Time,
}

impl Quantity {
    /// Whether the follower with this index is present.
    pub fn present(who: usize) -> Quantity {
        Quantity::Follower { who, slot: FollowerSlot::Present, component: 0 }
    }

    /// The formula that holds if this flag is true.
    pub fn as_formula(self) -> ConditionFormula {
        Formula::Flag(Signal::Variable(self))
    }

    /// The rules whose firings it counts.
    pub fn rules(&self) -> &[Rule] {
        match self {
            Quantity::Measured { measure, .. } => measure.rules(),
            Quantity::FiredByAnyone(rule) => std::slice::from_ref(rule),
            _ => &[],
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
            Quantity::Follower { who, .. } | Quantity::Measured { who, .. } => Some(who),
            _ => None,
        }
    }
}

/// The first follower that the condition speaks of.
pub fn first_follower(condition: &Condition) -> Option<usize> {
    condition.variables().iter().find_map(|quantity| quantity.follower())
}

/// A quantity of a follower that the simulator derives, and that is not a key.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Measure {
    Distance,
    MaxDistance,
    Offset {
        component: usize,
    },
    Jumps,
    /// It jumped in this frame.
    Jumped,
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
const MEASURE_NAMES: [&str; 7] =
    ["distance", "max_distance", "offset", "jumps", "jumped", "teleports", "fired(RULE)"];

impl NameResolver for NameTable {
    type Variable = Quantity;

    fn qualifier_len(&self, text: &str) -> Option<usize> {
        let (_, rest) = self.try_split(text)?;
        Some(text.len() - rest.len())
    }

    fn resolve(&self, name: &str) -> Result<Binding<Quantity>, String> {
        match name {
            "time" => return Ok(Binding::Number(Quantity::Time)),
            "frame" => return Ok(Binding::Integer(Quantity::World { field: World::frame })),
            _ if name.starts_with("follower.") && self.try_split(name).is_none() => {
                return Err(format!(
                    "`follower` means nothing outside `all(…)` and `any(…)`; write `all({name} …)`, or a name"
                ));
            }
            _ => {}
        }
        match self.split(name)? {
            (Owner::Leader, "walking") => Ok(Binding::Flag(Quantity::LeaderWalking)),
            (Owner::Leader, "jumped" | "jumps") => Err(
                "only a follower's jumps are counted; ask `leader.onground` or `leader.velocity.y`"
                    .to_owned(),
            ),
            (Owner::Leader, path) => {
                self.resolve_key(Owner::Leader, path, &["walking"]).map(bind_key)
            }
            (owner @ Owner::Follower(who), path) => match bind_measure(who, path) {
                Some(binding) => Ok(binding),
                None => self.resolve_key(owner, path, &MEASURE_NAMES).map(bind_key),
            },
            (Owner::World, "probe_hit") => {
                Err("`world.probe_hit` belongs to one call, and not to a frame".to_owned())
            }
            (owner @ (Owner::World | Owner::Camera | Owner::Port), path) => {
                self.resolve_key(owner, path, &[]).map(bind_key)
            }
            (Owner::Solid(_) | Owner::Act(_), _) => {
                Err("a condition cannot ask about a box or an act".to_owned())
            }
        }
    }

    fn resolve_fired(&self, owner: &str, rule: Rule) -> Result<Binding<Quantity>, String> {
        if owner.is_empty() {
            return Ok(Binding::Integer(Quantity::FiredByAnyone(rule)));
        }
        match self.split(owner)? {
            (Owner::Follower(who), "") => Ok(Binding::Integer(measured(who, Measure::Fired(rule)))),
            _ => Err("only a follower fires rules".to_owned()),
        }
    }

    fn followers(&self) -> Option<Vec<(String, Quantity)>> {
        Some(self.followers.iter().cloned().zip((0..).map(Quantity::present)).collect())
    }
}

fn measured(who: usize, measure: Measure) -> Quantity {
    Quantity::Measured { who, measure }
}

fn bind_measure(who: usize, path: &str) -> Option<Binding<Quantity>> {
    let offset = |component: usize| measured(who, Measure::Offset { component });
    match path {
        "distance" => Some(Binding::Number(measured(who, Measure::Distance))),
        "max_distance" => Some(Binding::Number(measured(who, Measure::MaxDistance))),
        "offset" => Some(Binding::Vector(vec![offset(0), offset(1), offset(2)])),
        "jumps" => Some(Binding::Integer(measured(who, Measure::Jumps))),
        "jumped" => Some(Binding::Flag(measured(who, Measure::Jumped))),
        "teleports" => Some(Binding::Integer(measured(who, Measure::Teleports))),
        _ => None,
    }
}

fn bind_key(key: Key) -> Binding<Quantity> {
    let variable = |component: usize| match key.slot {
        Slot::Leader(slot) => Quantity::Leader { slot, component },
        Slot::Follower(who, slot) => Quantity::Follower { who, slot, component },
        Slot::World { field } => Quantity::World { field },
        Slot::Camera(slot) => Quantity::Camera(slot),
        Slot::Port(index) => Quantity::Parameter(index),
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
