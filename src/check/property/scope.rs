//! The input domain of a search or a proof: ordinary calls, or every bit pattern.

use std::fmt::{self, Display};

use followspec_calls::{Case, Step};
use followspec_spec::fields::{Bounded, Map, Value};

/// The largest magnitude of a float in an ordinary call. Integers are not limited.
pub const ORDINARY_LIMIT: f32 = 10_000.0;

/// The calls that a user's expression ranges over.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Scope {
    /// Every float is finite, and within [`ORDINARY_LIMIT`].
    Ordinary,
    /// Every bit pattern, including NaN and the infinities.
    Extremes,
}

impl Scope {
    /// The nearest number that is in the scope.
    pub fn clamp_number(self, number: f32) -> f32 {
        match self {
            Scope::Extremes => number,
            Scope::Ordinary if number.is_nan() => 0.0,
            Scope::Ordinary => number.clamp(-ORDINARY_LIMIT, ORDINARY_LIMIT),
        }
    }

    /// Clamps every float of the case.
    pub fn clamp_case(mut self, mut case: Case) -> Case {
        let world = &mut case.world;
        case.before.map_fields(&mut self);
        world.map_fields(&mut self);
        world.camera.map_fields(&mut self);
        world.last_member.map_fields(&mut self);
        if let Some(player) = &mut world.player {
            player.map_fields(&mut self);
        }
        if let Some(following) = &mut world.following {
            following.map_fields(&mut self);
        }
        case
    }

    pub fn contains(self, case: &Case) -> bool {
        self == Scope::Extremes
            || (case.before.is_within(ORDINARY_LIMIT) && case.world.is_within(ORDINARY_LIMIT))
    }

    /// Cuts a history short before its first call that is out of scope.
    pub fn truncate(self, mut steps: Vec<Step>) -> Vec<Step> {
        steps.truncate(steps.iter().take_while(|step| self.contains(&step.case)).count());
        steps
    }

    /// The calls in the scope, or the histories of them, as a noun phrase.
    pub fn describe(self, uses_time: bool) -> String {
        format!("{}{self}", if uses_time { "histories of " } else { "" })
    }
}

impl Map for Scope {
    #[inline(always)]
    fn map(&mut self, value: Value) -> Value {
        match value {
            Value::Number(number) => self.clamp_number(number).into(),
            Value::Pair(pair) => pair.map(|number| self.clamp_number(number)).into(),
            Value::Vector(vector) => vector.map(|number| self.clamp_number(number)).into(),
            Value::Flag(_) | Value::Integer(_) | Value::Tag(_) => value,
        }
    }
}

impl Display for Scope {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match self {
            Scope::Ordinary => "ordinary calls, whose numbers are finite and within ±10,000",
            Scope::Extremes => "all calls, with extremes such as NaN and the infinities",
        })
    }
}
