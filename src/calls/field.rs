//! Reflection over a call's inputs. A [`Field`] names one input, and reads or writes it in a
//! [`Case`].
//!
//! The fields come from the model's own struct declarations, so records, schemas and generators
//! pick up a new field without being edited.

use std::fmt::{self, Display};

use super::case::Case;
use followspec_common::text::{ShortFloat, matches_id};
use followspec_spec::catalogue::Input;
use followspec_spec::fields::{Identical, Value};
use followspec_spec::{Camera, Entity, Following, Member, Player, Reading, World};

/// One of the structs that a call reads.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Part {
    Entity,
    World,
    Camera,
    LastMember,
    Player,
    Following,
}

/// Evaluates `$body` with `$name` as a type alias for the part's struct.
macro_rules! with_struct {
    ($part:expr, $name:ident => $body:expr) => {
        with_struct!(@ $part, $name, $body, Entity Entity, World World, Camera Camera,
            LastMember Member, Player Player, Following Following)
    };
    (@ $part:expr, $name:ident, $body:expr, $($variant:ident $struct:ty),+) => {
        match $part { $(Part::$variant => { type $name = $struct; $body })+ }
    };
}

impl Part {
    /// The parts that a record nests inside `world`.
    pub const NESTED: [Part; 4] = [Part::Camera, Part::LastMember, Part::Player, Part::Following];

    pub fn all() -> impl Iterator<Item = Part> {
        [Part::Entity, Part::World].into_iter().chain(Part::NESTED)
    }

    /// The part's key in a record.
    pub fn key(self) -> &'static str {
        match self {
            Part::Entity => "before",
            Part::World => "world",
            Part::Camera => "camera",
            Part::LastMember => "last_member",
            Part::Player => "player",
            Part::Following => "following",
        }
    }

    pub fn fields(self) -> impl Iterator<Item = Field> + Clone {
        (0..with_struct!(self, Struct => Struct::FIELDS.len()))
            .map(move |index| Field { part: self, index })
    }

    /// The field with this name, ignoring letter case and underscores.
    pub fn find_field(self, key: &[u8]) -> Option<Field> {
        // Most logs have the exact names, which are far quicker to compare.
        let index = with_struct!(self, Struct => {
            let names = || Struct::FIELDS.iter().map(|field| field.name);
            names()
                .position(|name| name.as_bytes() == key)
                .or_else(|| names().position(|name| matches_id(key, name)))
        })?;
        Some(Field { part: self, index })
    }

    pub fn is_optional(self) -> bool {
        matches!(self, Part::Player | Part::Following)
    }

    pub fn is_present_in(self, case: &Case) -> bool {
        match self {
            Part::Player => case.world.player.is_some(),
            Part::Following => case.world.following.is_some(),
            _ => true,
        }
    }

    /// A copy of the case with an optional part removed if it is present, and otherwise added.
    pub fn toggle_presence(self, case: &Case) -> Case {
        let mut toggled = *case;
        self.set_present(&mut toggled, !self.is_present_in(case));
        toggled
    }

    /// Resets an optional part to its defaults, or removes it. Other parts are left as they are.
    pub fn set_present(self, case: &mut Case, present: bool) {
        match self {
            Part::Player => case.world.player = present.then(Player::default),
            Part::Following => case.world.following = present.then(Following::default),
            _ => {}
        }
    }
}

/// One input of a call.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Field {
    pub part: Part,
    /// An index into the `FIELDS` of the part's struct.
    pub index: usize,
}

/// The field of this name, as a value or a pattern: `field!(speed)`, `field!(player.flip)`.
#[macro_export]
macro_rules! field {
    (world.$name:ident) => {
        $crate::field!(World, World, $name)
    };
    (camera.$name:ident) => {
        $crate::field!(Camera, Camera, $name)
    };
    (last_member.$name:ident) => {
        $crate::field!(LastMember, Member, $name)
    };
    (player.$name:ident) => {
        $crate::field!(Player, Player, $name)
    };
    (following.$name:ident) => {
        $crate::field!(Following, Following, $name)
    };
    ($name:ident) => {
        $crate::field!(Entity, Entity, $name)
    };
    ($part:ident, $struct:ident, $name:ident) => {
        $crate::Field { part: $crate::Part::$part, index: $crate::spec::$struct::$name }
    };
}

impl Field {
    pub fn all() -> impl Iterator<Item = Field> {
        Part::all().flat_map(Part::fields)
    }

    /// The field for an input in the catalogue, or `None` if the input is a part's presence.
    pub fn from_input(input: Input) -> Option<Field> {
        let (part, index) = match input {
            Input::Entity(index) => (Part::Entity, index),
            Input::World(index) => (Part::World, index),
            Input::Camera(index) => (Part::Camera, index),
            Input::LastMember(index) => (Part::LastMember, index),
            Input::Player(index) => (Part::Player, index),
            Input::Following(index) => (Part::Following, index),
            Input::HasPlayer | Input::HasFollowing => return None,
        };
        Some(Field { part, index })
    }

    /// Whether a catalogue entry's list of inputs includes this field.
    pub fn is_listed_in(self, inputs: &[Input]) -> bool {
        inputs.iter().any(|&input| Field::from_input(input) == Some(self))
    }

    /// The inverse of `Display`: `followlimit`, `world.pause`, `player.flip`.
    pub fn from_name(name: &str) -> Option<Field> {
        let (part, key) = match name.split_once('.') {
            Some((part, key)) => (Part::all().find(|known| known.key() == part)?, key),
            None => (Part::Entity, name),
        };
        part.find_field(key.as_bytes())
    }

    /// The field's key in a record, without its part.
    pub fn key(self) -> &'static str {
        with_struct!(self.part, Struct => Struct::FIELDS[self.index].name)
    }

    pub fn description(self) -> &'static str {
        with_struct!(self.part, Struct => Struct::FIELDS[self.index].doc.trim())
    }

    pub fn default_value(self, reading: Reading) -> Value {
        match self.part {
            Part::Entity => (Entity::FIELDS[self.index].get)(&Entity::new(reading)),
            part => {
                with_struct!(part, Struct => (Struct::FIELDS[self.index].get)(&Struct::default()))
            }
        }
    }

    /// Some value of the field's type, for callers that match on the type.
    pub fn example_value(self) -> Value {
        self.default_value(Reading::DOCUMENTED)
    }

    /// The value, unless the field's part is absent.
    #[inline]
    pub fn get(self, case: &Case) -> Option<Value> {
        let (index, world) = (self.index, &case.world);
        Some(match self.part {
            Part::Entity => (Entity::FIELDS[index].get)(&case.before),
            Part::World => (World::FIELDS[index].get)(world),
            Part::Camera => (Camera::FIELDS[index].get)(&world.camera),
            Part::LastMember => (Member::FIELDS[index].get)(&world.last_member),
            Part::Player => (Player::FIELDS[index].get)(world.player.as_ref()?),
            Part::Following => (Following::FIELDS[index].get)(world.following.as_ref()?),
        })
    }

    /// Does nothing if the field's part is absent.
    #[inline]
    pub fn set(self, case: &mut Case, value: Value) {
        let (index, world) = (self.index, &mut case.world);
        match (self.part, &mut world.player, &mut world.following) {
            (Part::Entity, ..) => (Entity::FIELDS[index].set)(&mut case.before, value),
            (Part::World, ..) => (World::FIELDS[index].set)(world, value),
            (Part::Camera, ..) => (Camera::FIELDS[index].set)(&mut world.camera, value),
            (Part::LastMember, ..) => (Member::FIELDS[index].set)(&mut world.last_member, value),
            (Part::Player, Some(player), _) => (Player::FIELDS[index].set)(player, value),
            (Part::Following, _, Some(following)) => {
                (Following::FIELDS[index].set)(following, value)
            }
            (Part::Player | Part::Following, ..) => {}
        }
    }

    /// The value, unless it is absent or the default.
    pub fn non_default_value(self, case: &Case) -> Option<Value> {
        self.get(case).filter(|value| !value.identical(&self.default_value(case.reading)))
    }

    /// A copy of the case with this field changed.
    pub fn with_value(self, case: &Case, value: Value) -> Case {
        let mut changed = *case;
        self.set(&mut changed, value);
        changed
    }
}

impl Display for Field {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self.part {
            Part::Entity => f.write_str(self.key()),
            part => write!(f, "{}.{}", part.key(), self.key()),
        }
    }
}

/// The floats in a value: none in a flag, three in a vector.
#[inline]
pub fn components(value: &Value) -> &[f32] {
    match value {
        Value::Number(number) => std::slice::from_ref(number),
        Value::Pair(pair) => AsRef::<[f32; 2]>::as_ref(pair),
        Value::Vector(vector) => AsRef::<[f32; 3]>::as_ref(vector),
        Value::Flag(_) | Value::Integer(_) | Value::Tag(_) => &[],
    }
}

/// The value with one of its [`components`] replaced.
pub fn with_component(mut value: Value, axis: usize, number: f32) -> Value {
    match &mut value {
        Value::Number(only) => *only = number,
        Value::Pair(pair) => pair[axis] = number,
        Value::Vector(vector) => vector[axis] = number,
        Value::Flag(_) | Value::Integer(_) | Value::Tag(_) => {}
    }
    value
}

/// Displays a value: `true`, `1.25`, `(5, 0, 0.1)`.
pub struct DisplayValue(pub Value);

impl Display for DisplayValue {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self.0 {
            Value::Flag(flag) => write!(f, "{flag}"),
            Value::Integer(integer) => write!(f, "{integer}"),
            Value::Tag(tag) => write!(f, "{tag}"),
            Value::Number(number) => write!(f, "{}", ShortFloat(number)),
            Value::Pair(_) | Value::Vector(_) => {
                let numbers = components(&self.0).iter().map(|&n| ShortFloat(n).to_string());
                write!(f, "({})", numbers.collect::<Vec<_>>().join(", "))
            }
        }
    }
}
