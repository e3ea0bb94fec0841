//! A scenario's text, being changed. The user's comments and layout stay as they are.

use std::mem;

use toml_edit::{Array, ArrayOfTables, DocumentMut, Item, Table, value};

use super::act::{Ability, Act};
use super::clock::{Fps, Time};
use super::key::Key;
use super::names::Owner;
use super::parsed::Scenario;
use followspec_calls::components;
use followspec_common::text::ShortFloat;
use followspec_spec::Reading;

/// The keys of an act that stand for the controls.
const PLAYERS_KEYS: [&str; 4] = ["walk", "jump", "ability", "switch"];
const AXES: [&str; 3] = ["x", "y", "z"];
const PLAY_BEGINS: &str = "# The play begins here.";
const PLAY_GOES_ON: &str = "# The play goes on here.";

#[derive(Clone)]
pub struct ScenarioEditor {
    document: DocumentMut,
}

/// A number as a person writes it: `2`, and not `2.0`.
fn number(number: f64) -> toml_edit::Value {
    if number.fract() == 0.0 { (number as i64).into() } else { number.into() }
}

/// With the digits of an `f32`, which a plain conversion would widen.
fn single(single: f32) -> toml_edit::Value {
    number(ShortFloat(single).to_string().parse().expect("a number reads back"))
}

/// A comment after the old value stays.
fn replace(place: &mut Item, mut new: toml_edit::Value) {
    if let Some(old) = place.as_value() {
        *new.decor_mut() = old.decor().clone();
    }
    *place = Item::Value(new);
}

fn within<'a>(table: &'a mut Item, path: &str) -> &'a mut Item {
    path.split('.').fold(table, |place, word| &mut place[word])
}

fn remove(table: Option<&mut Item>, key: &str) {
    if let Some(table) = table.and_then(Item::as_table_like_mut) {
        table.remove(key);
    }
}

impl ScenarioEditor {
    /// Of a text that has been read as a scenario, for one run: so it has no `[[vary]]`.
    pub fn without_variants(text: &str) -> ScenarioEditor {
        let mut draft = ScenarioEditor::with_variants(text);
        draft.document.remove("vary");
        draft
    }

    pub fn with_variants(text: &str) -> ScenarioEditor {
        ScenarioEditor { document: text.parse().expect("the scenario is TOML") }
    }

    pub fn to_toml(&self) -> String {
        self.document.to_string()
    }

    pub fn set_reading(&mut self, reading: Reading) {
        self.document.remove("with");
        self.document.remove("without");
        if reading == Reading::OBSERVED {
            replace(&mut self.document["reading"], "observed".into());
            return;
        }
        replace(&mut self.document["reading"], "documented".into());
        if reading != Reading::DOCUMENTED {
            self.document["with"] =
                value(Array::from_iter(reading.errata().map(|erratum| erratum.id())));
        }
    }

    pub fn set_fps(&mut self, fps: Fps) {
        replace(&mut self.document["fps"], number(fps.per_second()));
    }

    fn table_of(&mut self, owner: Owner) -> &mut Item {
        match owner {
            Owner::World => &mut self.document["world"],
            Owner::Camera => &mut self.document["camera"],
            Owner::Leader => &mut self.document["leader"],
            Owner::Follower(who) => &mut self.document["follower"][who],
            Owner::Solid(index) => &mut self.document["box"][index],
            Owner::Act(index) => &mut self.document["act"][index],
        }
    }

    /// Writes a value under a dotted path in the owner's table.
    pub(super) fn set_path(&mut self, owner: Owner, path: &str, new: toml_edit::Value) {
        replace(within(self.table_of(owner), path), new);
    }

    /// Gives a key a value, in its owner's table.
    pub(super) fn set(&mut self, owner: Owner, key: Key, new: toml_edit::Value) {
        let table = self.table_of(owner);
        let (name, _) =
            owner.slots().into_iter().find(|&(_, slot)| slot == key.slot).expect("its own");
        // A part of a vector has several spellings, and none may be left to override the new value.
        for letter in AXES {
            let path = format!("{name}.{letter}");
            let Ok(part) = owner.key(&path, &[]) else { continue };
            if key.component.is_none() || part == key {
                remove(Some(table), &path);
                remove(table.as_table_like_mut().and_then(|table| table.get_mut(name)), letter);
            }
        }
        let place = within(table, name);
        let Some(component) = key.component else { return replace(place, new) };
        // The vectors of boxes and acts are given whole, and are zero where they are left out.
        if place.is_none() && matches!(owner, Owner::Solid(_) | Owner::Act(_)) {
            *place = value(Array::from_iter(components(&key.slot.kind()).iter().map(|_| 0)));
        }
        match place {
            Item::Value(toml_edit::Value::Array(vector)) => _ = vector.replace(component, new),
            _ => replace(&mut place[AXES[component]], new),
        }
    }

    pub fn set_duration(&mut self, scenario: &Scenario, length: Time) {
        replace(&mut self.document["seconds"], number(length.seconds()));
        if scenario.play.from > length {
            replace(&mut self.document["play"]["from"], number(length.seconds()));
        }
    }

    /// Leaves the leader to a player after this frame. Later acts keep only what happens to the
    /// party, and the expectations go, since they are of another play.
    pub fn hand_over_to_player(&mut self, scenario: &Scenario, frame: u32) {
        self.document.remove("expect");
        let mut in_use = Ability::None;
        let mut ability_since = 0;
        let mut acts = scenario.setup.acts.iter();
        let mut kept = ArrayOfTables::new();
        for mut table in mem::take(self.tables("act")) {
            let act = acts.next().expect("each table has been read as an act");
            let due = scenario.fps.frame_at(act.at);
            if due > frame {
                table.retain(|key, _| !PLAYERS_KEYS.contains(&key));
            } else if let Some(ability) = act.ability
                && due >= ability_since
            {
                (in_use, ability_since) = (ability, due);
            }
            if table.iter().any(|(key, _)| key != "at" && key != "name") {
                kept.push(table);
            }
        }
        *self.tables("act") = kept;
        if in_use != Ability::None {
            let mut release = Table::new();
            release["at"] = value(number(scenario.fps.shortest_time_at(frame + 1).seconds()));
            release["ability"] = value(Ability::None.name());
            self.append("act", release);
        }
    }

    /// Adds acts of the kinds that a play has.
    pub fn add_acts<'a>(&mut self, acts: impl IntoIterator<Item = &'a Act>) {
        let has_a_play = self.to_toml().contains(PLAY_BEGINS);
        let heading = if has_a_play { PLAY_GOES_ON } else { PLAY_BEGINS };
        for (index, act) in acts.into_iter().enumerate() {
            let mut table = Table::new();
            if index == 0 {
                table.decor_mut().set_prefix(format!("\n{heading}\n"));
            }
            table["at"] = value(number(act.at.seconds()));
            if let Some(ability) = act.ability {
                table["ability"] = value(ability.name());
            }
            if let Some(walk) = act.walk {
                table["walk"] = value(Array::from_iter(walk.to_array().map(single)));
            }
            for (key, is_pressed) in [("jump", act.jump), ("switch", act.switch)] {
                if is_pressed {
                    table[key] = value(true);
                }
            }
            self.append("act", table);
        }
    }

    /// Replaces the expectations with this one.
    pub fn replace_expectations(&mut self, that: &str, at: Time) {
        self.document.remove("expect");
        let mut table = Table::new();
        table["that"] = value(that);
        table["at"] = value(number(at.seconds()));
        self.append("expect", table);
    }

    /// Adds a table at the end of the file.
    fn append(&mut self, key: &str, mut table: Table) {
        table.set_position(Some(isize::MAX));
        self.tables(key).push(table);
    }

    /// The tables under `[[key]]`. A list that was written on one line is spread out.
    fn tables(&mut self, key: &str) -> &mut ArrayOfTables {
        if !self.document.contains_array_of_tables(key) {
            let written = self.document.remove(key).unwrap_or_default();
            let tables = written.into_array_of_tables().unwrap_or_default();
            self.document[key] = Item::ArrayOfTables(tables);
        }
        self.document[key].as_array_of_tables_mut().expect("it has just been made one")
    }
}
