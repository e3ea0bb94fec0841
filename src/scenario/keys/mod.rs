//! The keys of a scenario.
//!
//! `table.rs` declares every key, as a [`KeyDef`]. The parser, `--set`, `[[vary]]`, conditions and
//! the JSON Schema all work from those rows. `names.rs` resolves text such as `Kabbu.position.x` to
//! a [`Key`], which this file defines together with the [`Slot`] that stores its value.

mod definition;
mod names;
mod schema;
pub(crate) mod table;

use followspec_calls::{components, with_component};
use followspec_spec::fields::{Field, Value};

pub(crate) use definition::{KeyDef, TableDef};
pub use names::NameTable;
pub(crate) use names::{Owner, RESERVED_NAMES};
pub use schema::json_schema;

/// The names of a vector's components.
pub(crate) const AXES: [&str; 3] = ["x", "y", "z"];

/// A resolved `NAME.field` or `NAME.field.x`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Key {
    pub slot: Slot,
    /// One component of a vector, or `None` for the whole value.
    pub component: Option<usize>,
    /// A value of the type that the key takes. Only its variant matters.
    pub(crate) value_type: Value,
    pub(crate) def: &'static KeyDef,
}

/// Where a key's value is stored. Followers, boxes and acts are indexed in the file's order, and a
/// field of the model by its position in its struct's `FIELDS`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Slot {
    World {
        field: usize,
    },
    Camera(CameraSlot),
    Leader(LeaderSlot),
    Follower(usize, FollowerSlot),
    Solid(usize, SolidSlot),
    Act(usize, ActSlot),
    /// An entry of `[port]`.
    Port(usize),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum CameraSlot {
    Yaw,
    Pitch,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum LeaderSlot {
    Field(usize),
    Velocity,
    Onground,
    Hitwall,
    Animid,
    Movement(MovementSlot),
    Switching,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum MovementSlot {
    Speed,
    AirJumps,
    FlightTime,
    Push,
    Kinematic,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum FollowerSlot {
    Field(usize),
    Present,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum SolidSlot {
    Min,
    Max,
    Velocity,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum ActSlot {
    At,
    Frame,
    Walk,
    Warp,
    Jump,
    Switch,
    LineUpDistance,
    LineUpOffset,
    LineUpFrom,
}

/// A new value for a key.
#[derive(Clone, Copy, Debug)]
pub struct Assignment {
    pub key: Key,
    pub value: Value,
}

impl Assignment {
    /// Stores the value in a field of the model, which must be the one that the key names.
    pub fn apply_to_field<T>(self, owner: &mut T, field: &Field<T>) {
        (field.set)(owner, self.merged_into((field.get)(owner)));
    }

    /// Stores the value in a variable, which must be the one that the key names.
    pub fn apply_to<T>(self, variable: &mut T)
    where
        T: Copy + Into<Value> + TryFrom<Value, Error = Value>,
    {
        let merged = self.merged_into((*variable).into());
        *variable = merged.try_into().expect("a value of the key's type");
    }

    /// The new y, if the key is a whole vector or its y.
    pub fn vertical_part(self) -> Option<f32> {
        match (self.key.component, self.value) {
            (None, Value::Vector(vector)) => Some(vector.y),
            (Some(1), Value::Number(y)) => Some(y),
            _ => None,
        }
    }

    fn merged_into(self, old: Value) -> Value {
        match self.key.component {
            Some(component) => with_component(old, component, components(&self.value)[0]),
            None => self.value,
        }
    }
}
