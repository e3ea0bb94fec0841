//! Name resolution: from `NAME.field.x` to a [`Key`]. The file's tables, an act's `set`, `--set`,
//! `[[vary]]` and conditions all resolve their keys here.

use std::collections::BTreeMap;

use followspec_calls::port::Parameters;
use followspec_common::text::{describe_unknown, excerpt};
use followspec_spec::fields::Value;
use itertools::Itertools;

use super::definition::{KeyDef, KeyKind, TableDef};
use super::{Key, Slot, table};

/// The symbol table of a scenario.
#[derive(Clone, Debug, Default)]
pub struct NameTable {
    pub followers: Vec<String>,
    pub boxes: Vec<Option<String>>,
    /// The entries of `[port]`, with the values that the table gives them.
    pub(crate) parameters: Parameters,
    /// Every name, including those of acts and the reserved ones.
    owners: BTreeMap<String, Owner>,
    /// The length in bytes of the longest name, which bounds the search in `try_split`.
    max_len: usize,
}

/// What a name refers to: the owner of a table of keys.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Owner {
    World,
    Camera,
    Leader,
    Follower(usize),
    Solid(usize),
    Act(usize),
    /// Only a scenario that has a `[port]` table has the name `port`.
    Port,
}

/// The names that every scenario has.
pub const RESERVED_NAMES: [(&str, Owner); 3] =
    [("world", Owner::World), ("camera", Owner::Camera), ("leader", Owner::Leader)];

impl NameTable {
    pub(crate) fn get(&self, name: &str) -> Option<Owner> {
        self.owners.get(name).copied()
    }

    pub(crate) fn insert(&mut self, name: &str, owner: Owner) {
        self.owners.insert(name.to_owned(), owner);
        self.max_len = self.max_len.max(name.len());
    }

    /// Splits `NAME.path`. A name may contain any character, even dots, so the longest match wins.
    pub(crate) fn try_split<'a>(&self, text: &'a str) -> Option<(Owner, &'a str)> {
        let prefix = &text[..text.floor_char_boundary(self.max_len + 1)];
        let mut dots = prefix.rmatch_indices('.');
        dots.find_map(|(dot, _)| Some((self.get(&text[..dot])?, &text[dot + 1..])))
    }

    /// Like `try_split`, with an error message.
    pub(crate) fn split<'a>(&self, text: &'a str) -> Result<(Owner, &'a str), String> {
        self.try_split(text).ok_or_else(|| self.split_error(text))
    }

    /// Resolves `field` or `field.x` to a value key of the owner. `also_valid` are the other paths
    /// that the caller accepts, which the error for an unknown key may suggest.
    pub(crate) fn resolve_key(
        &self,
        owner: Owner,
        path: &str,
        also_valid: &[&str],
    ) -> Result<Key, String> {
        if owner != Owner::Port {
            return owner.resolve(path, also_valid);
        }
        let names = || self.parameters.iter().map(|(name, _)| name);
        let index = names()
            .position(|name| name == path)
            .ok_or_else(|| describe_unknown("key", path, names()))?;
        let (value_type, def) = (self.parameters[index].1, &table::PORT.keys[0]);
        Ok(Key { slot: Slot::Port(index), component: None, value_type, def })
    }

    fn split_error(&self, text: &str) -> String {
        let word = text.split(['.', ' ', '<', '>', '=', '!']).next().unwrap_or_default();
        if strip_segment(text, word).is_none() {
            return format!("expected NAME.field, found `{}`", excerpt(text));
        }
        if word == "port" {
            return "the scenario has no [port] table, in which a port's keys are declared"
                .to_owned();
        }
        describe_unknown("name", word, self.owners.keys().sorted_by_key(|&name| self.owners[name]))
    }
}

/// The rest of a text that begins with `segment` and a dot.
fn strip_segment<'a>(text: &'a str, segment: &str) -> Option<&'a str> {
    text.strip_prefix(segment)?.strip_prefix('.')
}

impl Owner {
    pub fn table(self) -> &'static TableDef {
        match self {
            Owner::World => &table::WORLD,
            Owner::Camera => &table::CAMERA,
            Owner::Leader => &table::LEADER,
            Owner::Follower(_) => &table::FOLLOWER,
            Owner::Solid(_) => &table::BOX,
            Owner::Act(_) => &table::ACT,
            Owner::Port => &table::PORT,
        }
    }

    /// This owner's key for a row of its table, if that row is a value key.
    pub fn key(self, def: &'static KeyDef) -> Option<Key> {
        let KeyKind::Value { mut slot, value_type } = def.kind else { return None };
        if let Owner::Follower(own) | Owner::Solid(own) | Owner::Act(own) = self
            && let Slot::Follower(index, _) | Slot::Solid(index, _) | Slot::Act(index, _) =
                &mut slot
        {
            *index = own;
        }
        Some(Key { slot, component: None, value_type, def })
    }

    fn resolve(self, path: &str, also_valid: &[&str]) -> Result<Key, String> {
        let keys = || self.table().all_keys().filter_map(|def| self.key(def));
        for key in keys() {
            if path == key.def.path {
                return Ok(key);
            }
            if let Some(axis) = strip_segment(path, key.def.path) {
                let component = Some(key.def.component(axis)?);
                return Ok(Key { component, value_type: Value::Number(0.0), ..key });
            }
        }
        let word = path.split('.').next().unwrap_or_default();
        let known = keys().map(|key| key.def.path).chain(also_valid.iter().copied());
        Err(describe_unknown("key", word, known))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::keys::ActSlot;

    #[test]
    fn the_longest_name_wins() {
        let mut names = NameTable::default();
        names.insert("Dr", Owner::Follower(0));
        names.insert("Dr. H.B.", Owner::Follower(1));
        assert_eq!(names.split("Dr. H.B..speed"), Ok((Owner::Follower(1), "speed")));
        assert_eq!(names.split("Dr.position.x"), Ok((Owner::Follower(0), "position.x")));
    }

    #[test]
    fn a_path_resolves_to_its_owners_slot_and_component() {
        let resolve = |path| Owner::Act(3).resolve(path, &[]).map(|key| (key.slot, key.component));
        assert_eq!(resolve("line_up.from.z"), Ok((Slot::Act(3, ActSlot::LineUpFrom), Some(2))));
        assert_eq!(resolve("walk.z"), Ok((Slot::Act(3, ActSlot::Walk), Some(1))));
        assert_eq!(resolve("jump.x"), Err("`jump` is not a vector, and has no parts".to_owned()));
    }
}
