//! The names in an expression about a run: `Kabbu.position.y > 0.9 and Kabbu.teleports == 0`.

use super::key::{Key, Slot};
use super::names::{NameTable, Owner};
use super::quantity::{Measure, Quantity};
use followspec_calls::components;
use followspec_check::expr::{Binding, Expression, NameResolver};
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
    pub fn current(quantity: Quantity) -> Variable {
        Variable { quantity, frames_ago: 0 }
    }
}

const MEASURES: [&str; 6] =
    ["distance", "max_distance", "offset", "jumps", "teleports", "fired(RULE)"];

impl NameResolver for NameTable {
    type Variable = Variable;

    fn qualifier_len(&self, text: &str) -> Option<usize> {
        let (_, rest) = self.try_split(text)?;
        Some(text.len() - rest.len())
    }

    fn resolve(&self, name: &str) -> Result<Binding<Variable>, String> {
        match self.split(name)? {
            (Owner::Leader, path) => of_key(Owner::Leader.key(path, &[])?),
            (Owner::Follower(who), path) => match of_measure(who, path) {
                Some(meaning) => Ok(meaning),
                None => of_key(Owner::Follower(who).key(path, &MEASURES)?),
            },
            _ => Err(refusal()),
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

fn refusal() -> String {
    "a condition can ask only about the leader and the followers".to_owned()
}

fn measured(who: usize, measure: Measure) -> Variable {
    Variable::current(Quantity::Measured { who, measure })
}

fn of_measure(who: usize, path: &str) -> Option<Binding<Variable>> {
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

fn of_key(key: Key) -> Result<Binding<Variable>, String> {
    let variable = |component: usize| match key.slot {
        Slot::Leader(slot) => Ok(Variable::current(Quantity::Leader { slot, component })),
        Slot::Follower(who, slot) => {
            Ok(Variable::current(Quantity::Follower { who, slot, component }))
        }
        _ => Err(refusal()),
    };
    Ok(match key.kind() {
        Value::Flag(_) => Binding::Flag(variable(0)?),
        Value::Integer(_) | Value::Tag(_) => Binding::Integer(variable(0)?),
        Value::Number(_) => Binding::Number(variable(key.component.unwrap_or(0))?),
        vector @ (Value::Pair(_) | Value::Vector(_)) => {
            let parts = (0..components(&vector).len()).map(variable);
            Binding::Vector(parts.collect::<Result<Vec<Variable>, String>>()?)
        }
    })
}
