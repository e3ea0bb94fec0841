//! The places that a scenario can give a value: in its tables, with `set`, and with `vary`.

use followspec_calls::{components, with_component};
use followspec_spec::fields::{Field, Value};
use followspec_spec::{Entity, Player, Vec2, Vec3, World};

/// What `NAME.field` or `NAME.field.x` stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Key {
    pub slot: Slot,
    /// One component of a vector, or else the whole value.
    pub component: Option<usize>,
}

/// A place that holds a value. Followers, boxes and acts are numbered in the file's order, and a
/// field by its place in its struct's `FIELDS`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Slot {
    World { field: usize },
    Camera(CameraSlot),
    Leader(LeaderSlot),
    Follower(usize, FollowerSlot),
    Solid(usize, SolidSlot),
    Act(usize, ActSlot),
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
    Animid,
    Speed,
    AirJumps,
    Switching,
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

const FLAG: Value = Value::Flag(false);
const NUMBER: Value = Value::Number(0.0);
const PAIR: Value = Value::Pair(Vec2::ZERO);
const VECTOR: Value = Value::Vector(Vec3::ZERO);

impl Slot {
    /// A value of the kind that the slot holds.
    pub fn kind(self) -> Value {
        match self {
            Slot::World { field } => (World::FIELDS[field].get)(&World::default()),
            Slot::Camera(_) => NUMBER,
            Slot::Leader(slot) => match slot {
                LeaderSlot::Field(field) => (Player::FIELDS[field].get)(&Player::default()),
                LeaderSlot::Velocity => VECTOR,
                LeaderSlot::Onground | LeaderSlot::AirJumps | LeaderSlot::Switching => FLAG,
                LeaderSlot::Animid => Value::Integer(0),
                LeaderSlot::Speed => NUMBER,
            },
            Slot::Follower(_, slot) => match slot {
                FollowerSlot::Field(field) => (Entity::FIELDS[field].get)(&Entity::default()),
                FollowerSlot::Present => FLAG,
            },
            Slot::Solid(..) => VECTOR,
            Slot::Act(_, slot) => match slot {
                ActSlot::At | ActSlot::LineUpDistance | ActSlot::LineUpOffset => NUMBER,
                ActSlot::Walk => PAIR,
                ActSlot::Warp | ActSlot::LineUpFrom => VECTOR,
                ActSlot::Jump | ActSlot::Switch => FLAG,
            },
        }
    }

    /// Why giving this slot a value does nothing, if it does not.
    pub fn futility(self) -> Option<&'static str> {
        match self {
            Slot::World { field: World::frame } => Some("frames count from 1"),
            Slot::World { field: World::framestep } => Some("it follows from `fps`"),
            Slot::World { field: World::probe_hit } => Some("the simulator casts the ray itself"),
            Slot::Leader(LeaderSlot::Velocity) => Some("it follows from `walk` and `jump`"),
            Slot::Leader(LeaderSlot::Onground) => Some("the simulator senses it"),
            Slot::Leader(LeaderSlot::Switching) => Some("it follows from an act's `switch`"),
            Slot::Leader(LeaderSlot::Field(Player::sprite_right)) => {
                Some("it follows from the camera and `flip`")
            }
            Slot::Leader(LeaderSlot::Field(
                Player::digging
                | Player::startdig
                | Player::flying
                | Player::shield
                | Player::dashing,
            )) => Some("it follows from an act's `ability`"),
            _ => None,
        }
    }
}

impl Key {
    /// A value of the kind that the key holds.
    pub fn kind(self) -> Value {
        if self.component.is_some() { NUMBER } else { self.slot.kind() }
    }
}

impl Assignment {
    /// Carries the assignment out on the field that its key names.
    pub fn apply_to_field<T>(self, owner: &mut T, field: &Field<T>) {
        (field.set)(owner, self.merged_into((field.get)(owner)));
    }

    /// Carries the assignment out on the variable that its key names.
    pub fn apply_to<T>(self, variable: &mut T)
    where
        T: Copy + Into<Value> + TryFrom<Value, Error = Value>,
    {
        let merged = self.merged_into((*variable).into());
        *variable = merged.try_into().expect("a value of the key's kind");
    }

    fn merged_into(self, old: Value) -> Value {
        match self.key.component {
            Some(component) => with_component(old, component, components(&self.value)[0]),
            None => self.value,
        }
    }
}
