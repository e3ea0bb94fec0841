//! Format-preserving edits to a scenario's text: the user's comments and layout are kept. It is
//! used for `--set`, and to save a generated or recorded play as a scenario.

use std::mem;

use followspec_calls::components;
use followspec_common::text::ShortFloat;
use followspec_spec::Reading;
use followspec_spec::fields::Value;
use toml_edit::{Array, ArrayOfTables, DocumentMut, Item, Table, value};

use crate::act::Act;
use crate::keys::{AXES, KeyDef, Owner};
use crate::scenario::Scenario;
use crate::time::{Fps, Time};

/// The keys of an act that are the player's inputs.
const INPUT_KEYS: [&str; 4] = ["walk", "jump", "ability", "switch"];
pub(crate) const PLAY_BEGINS: &str = "# The play begins here.";
const PLAY_CONTINUES: &str = "# The play goes on here.";

/// The text of a scenario, which must already have been parsed without error.
#[derive(Clone)]
pub struct ScenarioEditor {
    document: DocumentMut,
}

/// A number as a person writes it: `2`, and not `2.0`.
fn number(number: f64) -> toml_edit::Value {
    if number.fract() == 0.0 && number.abs() < 1e15 {
        (number as i64).into()
    } else {
        number.into()
    }
}

/// The shortest digits that identify the `f32`. Widening it to an `f64` would add more.
fn short_float(float: f32) -> toml_edit::Value {
    number(ShortFloat(float).to_string().parse().expect("a formatted number parses"))
}

/// Keeps any comment after the old value.
fn replace(item: &mut Item, mut new: toml_edit::Value) {
    if let Some(old) = item.as_value() {
        *new.decor_mut() = old.decor().clone();
    }
    *item = Item::Value(new);
}

fn remove(table: Option<&mut Item>, key: &str) {
    if let Some(table) = table.and_then(Item::as_table_like_mut) {
        table.remove(key);
    }
}

impl ScenarioEditor {
    /// Drops the `[[vary]]` tables, so that the text describes a single run.
    pub fn without_variants(text: &str) -> ScenarioEditor {
        let mut editor = ScenarioEditor::with_variants(text);
        editor.document.remove("vary");
        editor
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
            Owner::Follower(index) => &mut self.document["follower"][index],
            Owner::Solid(index) => &mut self.document["box"][index],
            Owner::Act(index) => &mut self.document["act"][index],
            Owner::Port => &mut self.document["port"],
        }
    }

    pub(crate) fn set_parameter(&mut self, name: &str, new: toml_edit::Value) {
        replace(&mut self.table_of(Owner::Port)[name], new);
    }

    /// Writes the values of one variant of a sweep.
    pub fn set_variant(&mut self, scenario: &Scenario, variant: u64) {
        for (axis, step) in scenario.axis_steps(variant) {
            let (owner, path) =
                scenario.names.split(&axis.name).expect("the key has been resolved");
            let new = match (axis.time(step), axis.value(step)) {
                (Some(time), _) => number(time.seconds()),
                (_, Value::Flag(flag)) => flag.into(),
                (_, Value::Integer(integer)) => i64::from(integer).into(),
                (_, float) => short_float(components(&float)[0]),
            };
            self.set(owner, path, axis.key.def, axis.key.component, new);
        }
    }

    /// Sets a key, or one component of it, in its owner's table. `path` is as the user wrote it.
    pub(crate) fn set(
        &mut self,
        owner: Owner,
        path: &str,
        def: &KeyDef,
        component: Option<usize>,
        new: toml_edit::Value,
    ) {
        if owner == Owner::Port {
            return self.set_parameter(path, new);
        }
        let table = self.table_of(owner);
        let alternatives = owner.table().alternatives.concat();
        if alternatives.contains(&def.path) {
            alternatives
                .iter()
                .filter(|&&other| other != def.path)
                .for_each(|other| remove(Some(table), other));
        }
        // A component has several spellings, and none may be left to override the new value.
        for axis in AXES {
            if let Ok(index) = def.component(axis)
                && component.is_none_or(|component| component == index)
            {
                remove(Some(table), &format!("{}.{axis}", def.path));
                remove(table.as_table_like_mut().and_then(|table| table.get_mut(def.path)), axis);
            }
        }
        let item = def.path.split('.').fold(table, |item, segment| &mut item[segment]);
        let (Some(component), Some(vector)) = (component, def.value_type()) else {
            return replace(item, new);
        };
        // A vector that must be written whole is zero if it is left out.
        if item.is_none() && owner.table().whole_vectors {
            *item = value(Array::from_iter(components(&vector).iter().map(|_| 0)));
        }
        // An earlier `--set` may have left something that is no vector. The parser reports that.
        if let Some(array) = item.as_array_mut().filter(|array| component < array.len()) {
            array.replace(component, new);
        } else if item.is_none() || item.is_table_like() {
            replace(&mut item[AXES[component]], new);
        }
    }

    pub fn set_duration(&mut self, scenario: &Scenario, duration: Time) {
        replace(&mut self.document["seconds"], number(duration.seconds()));
        if scenario.play.from > duration {
            replace(&mut self.document["play"]["from"], number(duration.seconds()));
        }
    }

    /// Gives a player control of the leader after this frame. Later acts lose their inputs, so an
    /// ability in use goes on. The expectations are removed, since they describe another run.
    pub fn hand_over_to_player(&mut self, scenario: &Scenario, frame: u32) {
        self.document.remove("expect");
        let mut acts = scenario.setup.acts.iter();
        let mut kept = ArrayOfTables::new();
        for mut table in mem::take(self.tables("act")) {
            let act = acts.next().expect("each table has been parsed as an act");
            if scenario.fps.frame_at(act.at) > frame {
                table.retain(|key, _| !INPUT_KEYS.contains(&key));
            }
            if table.iter().any(|(key, _)| !matches!(key, "at" | "frame" | "name")) {
                kept.push(table);
            }
        }
        *self.tables("act") = kept;
    }

    /// Appends the acts of a play. Only their times and the player's inputs are written.
    pub fn add_acts<'a>(&mut self, acts: impl IntoIterator<Item = &'a Act>) {
        let has_play = self.to_toml().contains(PLAY_BEGINS);
        let heading = if has_play { PLAY_CONTINUES } else { PLAY_BEGINS };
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
                table["walk"] = value(Array::from_iter(walk.to_array().map(short_float)));
            }
            for (key, is_pressed) in [("jump", act.jump), ("switch", act.switch)] {
                if is_pressed {
                    table[key] = value(true);
                }
            }
            self.append("act", table);
        }
    }

    /// Replaces the expectations with the one that a play is to meet.
    pub fn replace_expectations(&mut self, that: &str, at: Time) {
        self.document.remove("expect");
        let mut table = Table::new();
        // A play in which the player does nothing has no act to carry this comment.
        if !self.to_toml().contains(PLAY_BEGINS) {
            table.decor_mut().set_prefix(format!("\n{PLAY_BEGINS}\n"));
        }
        table["that"] = value(that);
        let hint =
            " # For another timing or frame rate, write `eventually = true` and raise `seconds`.";
        table["at"] = value(number(at.seconds()).decorated(" ", hint));
        self.append("expect", table);
    }

    /// Adds a table at the end of the file.
    fn append(&mut self, key: &str, mut table: Table) {
        table.set_position(Some(isize::MAX));
        self.tables(key).push(table);
    }

    /// The tables under `[[key]]`. An inline array of tables is converted to that form.
    fn tables(&mut self, key: &str) -> &mut ArrayOfTables {
        if !self.document.contains_array_of_tables(key) {
            let written = self.document.remove(key).unwrap_or_default();
            let tables = written.into_array_of_tables().unwrap_or_default();
            self.document[key] = Item::ArrayOfTables(tables);
        }
        self.document[key].as_array_of_tables_mut().expect("it has just been made one")
    }
}
