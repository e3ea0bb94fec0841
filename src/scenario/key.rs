//! `NAME.field.x`: the one resolver of keys, for tables, `set`, `vary` and conditions.

use crate::call::{components, with_component};
use crate::spec::fields::{Field, Value};
use crate::spec::{Entity, Player, Vec2, Vec3, World};
use crate::text::{excerpt, unknown};

/// The names that a scenario gives.
#[derive(Clone, Debug, Default)]
pub struct Names {
    pub followers: Vec<String>,
    pub boxes: Vec<Option<String>>,
    pub acts: Vec<Option<String>>,
}

/// What a name stands for.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Owner {
    World,
    Camera,
    Leader,
    Follower(usize),
    Box(usize),
    Act(usize),
}

/// A place that holds a value. A field is an index into its struct's `FIELDS`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Slot {
    World(usize),
    Angle(usize),
    Leader(usize),
    LeaderVelocity,
    LeaderOnground,
    Follower(usize, usize),
    BoxMin(usize),
    BoxMax(usize),
    ActAt(usize),
    ActWalk(usize),
    ActWarp(usize),
    ActJump(usize),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Key {
    pub slot: Slot,
    /// One component of a vector, or else the whole value.
    pub axis: Option<usize>,
}

impl Owner {
    pub fn slots(self) -> Vec<(&'static str, Slot)> {
        fn fields<T>(all: &[Field<T>], slot: impl Fn(usize) -> Slot) -> Vec<(&'static str, Slot)> {
            all.iter().enumerate().map(|(index, field)| (field.name, slot(index))).collect()
        }
        match self {
            Owner::World => fields(World::FIELDS, Slot::World),
            Owner::Camera => vec![("yaw", Slot::Angle(0)), ("pitch", Slot::Angle(1))],
            Owner::Leader => {
                let body =
                    vec![("velocity", Slot::LeaderVelocity), ("onground", Slot::LeaderOnground)];
                [fields(Player::FIELDS, Slot::Leader), body].concat()
            }
            Owner::Follower(who) => fields(Entity::FIELDS, |field| Slot::Follower(who, field)),
            Owner::Box(it) => vec![("min", Slot::BoxMin(it)), ("max", Slot::BoxMax(it))],
            Owner::Act(it) => vec![
                ("at", Slot::ActAt(it)),
                ("walk", Slot::ActWalk(it)),
                ("warp", Slot::ActWarp(it)),
                ("jump", Slot::ActJump(it)),
            ],
        }
    }

    /// Resolves `field` or `field.x`. `others` are more words that the place accepts.
    pub fn key(self, path: &str, others: &[&str]) -> Result<Key, String> {
        let (name, axis) =
            path.split_once('.').map_or((path, None), |(name, axis)| (name, Some(axis)));
        let slots = self.slots();
        let Some(&(_, slot)) = slots.iter().find(|it| it.0 == name) else {
            return Err(unknown(
                "key",
                name,
                slots.iter().map(|it| it.0).chain(others.iter().copied()),
            ));
        };
        let whole = Key { slot, axis: None };
        let axis = match (whole.kind(), axis) {
            (_, None) => return Ok(whole),
            (Value::Vector(_) | Value::Pair(_), Some("x")) => 0,
            // The second of a pair is a z, in a Vector2 whose name for it is y.
            (Value::Vector(_), Some("y")) | (Value::Pair(_), Some("y" | "z")) => 1,
            (Value::Vector(_), Some("z")) => 2,
            (Value::Vector(_) | Value::Pair(_), Some(axis)) => {
                return Err(format!(
                    "`{name}` has no part `{}`, only .x, .y and .z",
                    excerpt(axis)
                ));
            }
            _ => return Err(format!("`{name}` is not a vector, and has no parts")),
        };
        Ok(Key { slot, axis: Some(axis) })
    }
}

impl Names {
    pub fn owners(&self) -> impl Iterator<Item = (&str, Owner)> {
        fn named(
            names: &[Option<String>],
            owner: fn(usize) -> Owner,
        ) -> impl Iterator<Item = (&str, Owner)> {
            names
                .iter()
                .enumerate()
                .filter_map(move |(index, name)| Some((name.as_deref()?, owner(index))))
        }
        let fixed = [("world", Owner::World), ("camera", Owner::Camera), ("leader", Owner::Leader)];
        let followers =
            self.followers.iter().enumerate().map(|(who, it)| (it.as_str(), Owner::Follower(who)));
        fixed
            .into_iter()
            .chain(followers)
            .chain(named(&self.boxes, Owner::Box))
            .chain(named(&self.acts, Owner::Act))
    }

    /// Splits `NAME.rest`. A name may hold any character, dots too, so the longest that fits wins.
    pub fn split<'a>(&self, text: &'a str) -> Result<(Owner, &'a str), String> {
        let fits = self
            .owners()
            .filter_map(|(name, it)| Some((it, text.strip_prefix(name)?.strip_prefix('.')?)));
        fits.min_by_key(|(_, rest)| rest.len()).ok_or_else(|| {
            let word = text.split(['.', ' ', '<', '>', '=', '!']).next().unwrap_or_default();
            match text[word.len()..].starts_with('.') {
                true => unknown("name", word, self.owners().map(|it| it.0)),
                false => format!("expected NAME.field, found `{}`", excerpt(text)),
            }
        })
    }

    pub fn key(&self, text: &str) -> Result<Key, String> {
        let (owner, path) = self.split(text)?;
        owner.key(path, &[])
    }
}

impl Key {
    /// A value of the kind that the key holds.
    pub fn kind(self) -> Value {
        match self.slot {
            _ if self.axis.is_some() => Value::Number(0.0),
            Slot::World(field) => (World::FIELDS[field].get)(&World::default()),
            Slot::Leader(field) => (Player::FIELDS[field].get)(&Player::default()),
            Slot::Follower(_, field) => (Entity::FIELDS[field].get)(&Entity::default()),
            Slot::Angle(_) | Slot::ActAt(_) => Value::Number(0.0),
            Slot::LeaderOnground | Slot::ActJump(_) => Value::Flag(false),
            Slot::ActWalk(_) => Vec2::ZERO.into(),
            Slot::LeaderVelocity | Slot::BoxMin(_) | Slot::BoxMax(_) | Slot::ActWarp(_) => {
                Vec3::ZERO.into()
            }
        }
    }

    /// Why giving this key a value does nothing, if it does not.
    pub fn futility(self) -> Option<&'static str> {
        let name = match self.slot {
            Slot::World(field) => World::FIELDS[field].name,
            Slot::Leader(field) => Player::FIELDS[field].name,
            Slot::LeaderVelocity => return Some("it follows from `walk` and `jump`"),
            Slot::LeaderOnground => return Some("the simulator senses it"),
            _ => return None,
        };
        match name {
            "frame" => Some("frames count from 1"),
            "framestep" => Some("it follows from `fps`"),
            "probe_hit" => Some("the simulator casts the ray itself"),
            "digging" | "startdig" | "flying" | "shield" | "dashing" => {
                Some("it follows from an act's `ability`")
            }
            "sprite_right" => Some("it follows from the camera and `flip`"),
            _ => None,
        }
    }

    fn merged(self, old: Value, new: Value) -> Value {
        self.axis.map_or(new, |axis| with_component(old, axis, components(&new)[0]))
    }

    pub fn write<T>(self, owner: &mut T, field: &Field<T>, value: Value) {
        (field.set)(owner, self.merged((field.get)(owner), value));
    }

    pub fn assign<T: Copy + Into<Value> + TryFrom<Value>>(self, place: &mut T, value: Value) {
        *place = self.merged((*place).into(), value).try_into().unwrap_or(*place);
    }
}
