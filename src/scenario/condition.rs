//! The names in an expression about a run: `Kabbu.position.y > 0.9 and Kabbu.teleports == 0`.

use super::key::{Key, Slot};
use super::names::{Names, Owner};
use super::quantity::{Measure, Quantity};
use followspec_calls::components;
use followspec_check::expr::{Expression, Meaning, Vocabulary};
use followspec_spec::Rule;
use followspec_spec::fields::Value;

pub type Condition = Expression<Variable>;

/// A quantity at the end of a frame.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Variable {
    pub quantity: Quantity,
    pub frames_ago: usize,
}

impl Variable {
    pub fn now(quantity: Quantity) -> Variable {
        Variable { quantity, frames_ago: 0 }
    }
}

const MEASURES: [&str; 6] =
    ["distance", "max_distance", "offset", "jumps", "teleports", "fired(RULE)"];

impl Vocabulary for Names {
    type Variable = Variable;

    fn claim(&self, text: &str) -> Option<usize> {
        let (_, rest) = self.try_split(text)?;
        Some(text.len() - rest.len())
    }

    fn resolve(&self, name: &str) -> Result<Meaning<Variable>, String> {
        match self.split(name)? {
            (Owner::Leader, path) => of_key(Owner::Leader.key(path, &[])?),
            (Owner::Follower(who), path) => match of_measure(who, path) {
                Some(meaning) => Ok(meaning),
                None => of_key(Owner::Follower(who).key(path, &MEASURES)?),
            },
            _ => Err(refusal()),
        }
    }

    fn fired(&self, owner: &str, rule: Rule) -> Result<Meaning<Variable>, String> {
        if owner.is_empty() {
            return Ok(Meaning::Integer(Variable::now(Quantity::FiredByAnyone(rule))));
        }
        match self.split(owner)? {
            (Owner::Follower(who), "") => Ok(Meaning::Integer(measured(who, Measure::Fired(rule)))),
            _ => Err("only a follower fires rules".to_owned()),
        }
    }

    fn previous(&self, variable: Variable) -> Result<Variable, String> {
        Ok(Variable { frames_ago: variable.frames_ago + 1, ..variable })
    }
}

fn refusal() -> String {
    "a condition can ask only about the leader and the followers".to_owned()
}

fn measured(who: usize, measure: Measure) -> Variable {
    Variable::now(Quantity::Measured { who, measure })
}

fn of_measure(who: usize, path: &str) -> Option<Meaning<Variable>> {
    let offset = |component: usize| measured(who, Measure::Offset { component });
    match path {
        "distance" => Some(Meaning::Number(measured(who, Measure::Distance))),
        "max_distance" => Some(Meaning::Number(measured(who, Measure::MaxDistance))),
        "offset" => Some(Meaning::Vector(vec![offset(0), offset(1), offset(2)])),
        "jumps" => Some(Meaning::Integer(measured(who, Measure::Jumps))),
        "teleports" => Some(Meaning::Integer(measured(who, Measure::Teleports))),
        _ => None,
    }
}

fn of_key(key: Key) -> Result<Meaning<Variable>, String> {
    let variable = |component: usize| match key.slot {
        Slot::Leader(slot) => Ok(Variable::now(Quantity::Leader { slot, component })),
        Slot::Follower(who, slot) => Ok(Variable::now(Quantity::Follower { who, slot, component })),
        _ => Err(refusal()),
    };
    Ok(match key.kind() {
        Value::Flag(_) => Meaning::Flag(variable(0)?),
        Value::Integer(_) | Value::Tag(_) => Meaning::Integer(variable(0)?),
        Value::Number(_) => Meaning::Number(variable(key.component.unwrap_or(0))?),
        vector @ (Value::Pair(_) | Value::Vector(_)) => {
            let parts = (0..components(&vector).len()).map(variable);
            Meaning::Vector(parts.collect::<Result<Vec<Variable>, String>>()?)
        }
    })
}
