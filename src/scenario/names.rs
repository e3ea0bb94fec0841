//! From `NAME.field.x` to a key: the one resolver, for tables, `set`, `vary` and conditions.

use std::collections::BTreeMap;

use super::key::{ActSlot, CameraSlot, FollowerSlot, Key, LeaderSlot, Slot, SolidSlot};
use followspec_common::text::{describe_unknown, excerpt};
use followspec_spec::fields::Value;
use followspec_spec::{Entity, Player, World};

/// The names that a scenario gives.
#[derive(Clone, Debug)]
pub struct NameTable {
    pub followers: Vec<String>,
    pub boxes: Vec<Option<String>>,
    /// Every name, with those of acts and the reserved ones.
    owners: BTreeMap<String, Owner>,
    /// How many bytes the longest has.
    longest: usize,
}

/// What a name stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Owner {
    World,
    Camera,
    Leader,
    Follower(usize),
    Solid(usize),
    Act(usize),
}

/// The names that every scenario has.
pub const RESERVED: [(&str, Owner); 3] =
    [("world", Owner::World), ("camera", Owner::Camera), ("leader", Owner::Leader)];

impl Default for NameTable {
    fn default() -> NameTable {
        let mut names = NameTable {
            followers: Vec::new(),
            boxes: Vec::new(),
            owners: BTreeMap::new(),
            longest: 0,
        };
        for (name, owner) in RESERVED {
            names.give(name, owner);
        }
        names
    }
}

impl NameTable {
    pub(super) fn is_taken(&self, name: &str) -> bool {
        self.owners.contains_key(name)
    }

    pub(super) fn give(&mut self, name: &str, owner: Owner) {
        self.owners.insert(name.to_owned(), owner);
        self.longest = self.longest.max(name.len());
    }

    /// Splits `NAME.rest`. A name may hold any character, dots too, so the longest that fits wins.
    pub(super) fn try_split<'a>(&self, text: &'a str) -> Option<(Owner, &'a str)> {
        let within_reach = &text[..text.floor_char_boundary(self.longest + 1)];
        for (dot, _) in within_reach.rmatch_indices('.') {
            if let Some(&owner) = self.owners.get(&text[..dot]) {
                return Some((owner, &text[dot + 1..]));
            }
        }
        None
    }

    /// The same, or what is wrong with the text.
    pub fn split<'a>(&self, text: &'a str) -> Result<(Owner, &'a str), String> {
        self.try_split(text).ok_or_else(|| self.refusal(text))
    }

    fn refusal(&self, text: &str) -> String {
        let word = text.split(['.', ' ', '<', '>', '=', '!']).next().unwrap_or_default();
        if after_dot(text, word).is_none() {
            return format!("expected NAME.field, found `{}`", excerpt(text));
        }
        let mut known: Vec<&String> = self.owners.keys().collect();
        known.sort_by_key(|&name| self.owners[name]);
        describe_unknown("name", word, known)
    }

    pub fn key(&self, text: &str) -> Result<Key, String> {
        let (owner, path) = self.split(text)?;
        owner.key(path, &[])
    }
}

/// The rest of a text that begins with the word and a dot.
fn after_dot<'a>(text: &'a str, word: &str) -> Option<&'a str> {
    text.strip_prefix(word)?.strip_prefix('.')
}

impl Owner {
    /// Each slot that it has, under its name.
    pub fn slots(self) -> Vec<(&'static str, Slot)> {
        let mut slots = Vec::new();
        match self {
            Owner::World => {
                for (index, field) in World::FIELDS.iter().enumerate() {
                    slots.push((field.name, Slot::World { field: index }));
                }
            }
            Owner::Camera => {
                slots.push(("yaw", Slot::Camera(CameraSlot::Yaw)));
                slots.push(("pitch", Slot::Camera(CameraSlot::Pitch)));
            }
            Owner::Leader => {
                for (index, field) in Player::FIELDS.iter().enumerate() {
                    slots.push((field.name, Slot::Leader(LeaderSlot::Field(index))));
                }
                slots.push(("velocity", Slot::Leader(LeaderSlot::Velocity)));
                slots.push(("onground", Slot::Leader(LeaderSlot::Onground)));
                slots.push(("animid", Slot::Leader(LeaderSlot::Animid)));
                slots.push(("speed", Slot::Leader(LeaderSlot::Speed)));
                slots.push(("air_jumps", Slot::Leader(LeaderSlot::AirJumps)));
                slots.push(("switching", Slot::Leader(LeaderSlot::Switching)));
            }
            Owner::Follower(who) => {
                for (index, field) in Entity::FIELDS.iter().enumerate() {
                    slots.push((field.name, Slot::Follower(who, FollowerSlot::Field(index))));
                }
                slots.push(("present", Slot::Follower(who, FollowerSlot::Present)));
            }
            Owner::Solid(index) => {
                slots.push(("min", Slot::Solid(index, SolidSlot::Min)));
                slots.push(("max", Slot::Solid(index, SolidSlot::Max)));
                slots.push(("velocity", Slot::Solid(index, SolidSlot::Velocity)));
            }
            Owner::Act(index) => {
                slots.push(("at", Slot::Act(index, ActSlot::At)));
                slots.push(("walk", Slot::Act(index, ActSlot::Walk)));
                slots.push(("warp", Slot::Act(index, ActSlot::Warp)));
                slots.push(("jump", Slot::Act(index, ActSlot::Jump)));
                slots.push(("switch", Slot::Act(index, ActSlot::Switch)));
                slots.push(("line_up.distance", Slot::Act(index, ActSlot::LineUpDistance)));
                slots.push(("line_up.offset", Slot::Act(index, ActSlot::LineUpOffset)));
                slots.push(("line_up.from", Slot::Act(index, ActSlot::LineUpFrom)));
            }
        }
        slots
    }

    /// Resolves `field` or `field.x`. `other_words` are what else the place accepts.
    pub fn key(self, path: &str, other_words: &[&str]) -> Result<Key, String> {
        let slots = self.slots();
        for &(name, slot) in &slots {
            if path == name {
                return Ok(Key { slot, component: None });
            }
            if let Some(letter) = after_dot(path, name) {
                return Ok(Key { slot, component: Some(component(name, slot.kind(), letter)?) });
            }
        }
        let word = path.split('.').next().unwrap_or_default();
        Err(describe_unknown("key", word, slots.iter().map(|(name, _)| name).chain(other_words)))
    }
}

fn component(name: &str, kind: Value, letter: &str) -> Result<usize, String> {
    match (kind, letter) {
        (Value::Vector(_) | Value::Pair(_), "x") => Ok(0),
        // The second of a pair is a z, in a Vector2 whose name for it is y.
        (Value::Vector(_), "y") | (Value::Pair(_), "y" | "z") => Ok(1),
        (Value::Vector(_), "z") => Ok(2),
        (Value::Vector(_) | Value::Pair(_), _) => {
            Err(format!("`{name}` has no part `{}`, only .x, .y and .z", excerpt(letter)))
        }
        _ => Err(format!("`{name}` is not a vector, and has no parts")),
    }
}
