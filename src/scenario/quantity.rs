//! What can be asked about a run, at the end of a frame.

use super::key::{FollowerSlot, Key, LeaderSlot, Slot};
use super::names::Owner;
use crate::spec::Rule;
use crate::spec::fields::Value;
use crate::text::unknown;

/// One number. A flag is 0 or 1.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Quantity {
    Leader { slot: LeaderSlot, component: Option<usize> },
    Follower { who: usize, slot: FollowerSlot, component: Option<usize> },
    Measured { who: usize, measure: Measure },
}

/// What the simulator works out about a follower.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Measure {
    Distance,
    MaxDistance,
    Offset { component: usize },
    Jumps,
    Teleports,
    Fired(Rule),
}

/// What a misspelling may have meant.
const MEASURES: [&str; 6] =
    ["distance", "max_distance", "offset.x", "jumps", "teleports", "fired(RULE)"];

impl Quantity {
    pub(super) fn parse(owner: Owner, path: &str) -> Result<Quantity, String> {
        let refusal = || "a condition can ask only about the leader and the followers".to_owned();
        let key = match owner {
            Owner::Leader => owner.key(path, &[])?,
            Owner::Follower(who) => match Measure::parse(path)? {
                Some(measure) => return Ok(Quantity::Measured { who, measure }),
                None => owner.key(path, &MEASURES)?,
            },
            _ => return Err(refusal()),
        };
        let component = key.component;
        match key.slot {
            Slot::Leader(slot) => Ok(Quantity::Leader { slot, component }),
            Slot::Follower(who, slot) => Ok(Quantity::Follower { who, slot, component }),
            _ => Err(refusal()),
        }
    }

    /// A value of the quantity's kind.
    pub fn kind(self) -> Value {
        match self {
            Quantity::Leader { slot, component } => {
                Key { slot: Slot::Leader(slot), component }.kind()
            }
            Quantity::Follower { who, slot, component } => {
                Key { slot: Slot::Follower(who, slot), component }.kind()
            }
            Quantity::Measured { measure, .. } => match measure {
                Measure::Distance | Measure::MaxDistance | Measure::Offset { .. } => {
                    Value::Number(0.0)
                }
                Measure::Jumps | Measure::Teleports | Measure::Fired(_) => Value::Integer(0),
            },
        }
    }

    /// The rules whose firings it counts.
    pub fn rules(&self) -> &[Rule] {
        match self {
            Quantity::Measured { measure, .. } => measure.rules(),
            _ => &[],
        }
    }

    /// The follower that it is about.
    pub fn follower(self) -> Option<usize> {
        match self {
            Quantity::Leader { .. } => None,
            Quantity::Follower { who, .. } | Quantity::Measured { who, .. } => Some(who),
        }
    }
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

    fn parse(path: &str) -> Result<Option<Measure>, String> {
        if let Some(rest) = path.strip_prefix("fired(")
            && let Some(id) = rest.strip_suffix(')')
        {
            let id = id.trim_matches([' ', '"', '\'']);
            return match Rule::from_id(id) {
                Some(rule) => Ok(Some(Measure::Fired(rule))),
                None => Err(unknown("rule", id, Rule::ALL.iter().map(|rule| rule.id()))),
            };
        }
        Ok(match path {
            "distance" => Some(Measure::Distance),
            "max_distance" => Some(Measure::MaxDistance),
            "offset.x" => Some(Measure::Offset { component: 0 }),
            "offset.y" => Some(Measure::Offset { component: 1 }),
            "offset.z" => Some(Measure::Offset { component: 2 }),
            "jumps" => Some(Measure::Jumps),
            "teleports" => Some(Measure::Teleports),
            _ => None,
        })
    }
}
