//! Warnings about scenarios that are valid but probably not what was meant: keys that have no
//! effect, followers whose ids misplace them, and acts or expectations that come too late.
//!
//! A follower's *id* is the field by which the abilities position it: a member's `animid`, or a
//! guest's `tempfollowerid`. Each `location` is the TOML value at which a warning is reported.

use followspec_calls::DisplayValue;
use followspec_common::text::excerpt;
use followspec_common::toml::{Diagnostic, Node};
use followspec_spec::fields::Value;
use followspec_spec::{Entity, Quirk};

use crate::follower::{FollowerConfig, FollowerKind};
use crate::keys::{ActSlot, Assignment, FollowerSlot, Key, LeaderSlot, NameTable, Slot};
use crate::scenario::Scenario;
use crate::setup::Setup;
use crate::sweep::SweepAxis;
use crate::time::Time;

/// Above this, a member's place in the shield is more than 2 units from the player.
const MAX_ANIMID_IN_SHIELD: u32 = 4;

/// Warns if giving the key a value does nothing. `path` is the key as it is written.
pub fn no_effect(setup: &Setup, key: Key, path: &str, location: Node) -> Option<Diagnostic> {
    let reason = match key.slot {
        Slot::Follower(index, FollowerSlot::Field(Entity::tempfollowerid))
            if !setup.followers[index].entity.tempfollower =>
        {
            "only a follower of kind \"temp\" uses it"
        }
        Slot::Leader(LeaderSlot::Velocity) if matches!(key.component, Some(0 | 2)) => {
            "it follows from `walk`"
        }
        _ => key.def.no_effect?,
    };
    Some(location.diagnostic(format!("`{}` cannot take effect: {reason}", excerpt(path))))
}

/// Warns if a whole `leader.velocity` has a horizontal part, which the leader's walk replaces.
pub fn horizontal_velocity(
    key: Key,
    value: Value,
    path: &str,
    location: Node,
) -> Option<Diagnostic> {
    let (Slot::Leader(LeaderSlot::Velocity), Value::Vector(velocity)) = (key.slot, value) else {
        return None;
    };
    (velocity.x != 0.0 || velocity.z != 0.0).then(|| {
        let path = excerpt(path);
        location.diagnostic(format!("only the y of `{path}` can take effect: use `walk` or `push`"))
    })
}

/// Warns of a starting value for a sensor, which the simulator replaces.
pub fn initial_sensors(follower: &FollowerConfig, table: Node) -> Vec<Diagnostic> {
    let warn = |name: &str| {
        let message = format!("`{name}` cannot take effect: it is sensed before the first frame");
        Some(table.get(name).filter(|_| follower.present)?.diagnostic(message))
    };
    ["onground", "hitwall"].into_iter().filter_map(warn).collect()
}

/// Checks the ids that the followers start with.
pub fn initial_ids(scenario: &Scenario, tables: &[Node]) -> Vec<Diagnostic> {
    let followers = &scenario.setup.followers;
    let mut warnings = Vec::new();
    for (index, &table) in tables.iter().enumerate() {
        if let Some(field) = id_field(&followers[index]) {
            let location = table.get(Entity::FIELDS[field].name).unwrap_or(table);
            // Only earlier followers are compared, so a clash is reported once.
            warnings.extend(check_id(&followers[..=index], index, &scenario.names, location));
        }
    }
    warnings
}

/// Checks a follower's id, if that is the slot that has just been assigned in the setup.
pub fn changed_id(setup: &Setup, names: &NameTable, slot: Slot, location: Node) -> Vec<Diagnostic> {
    match slot {
        Slot::Follower(index, FollowerSlot::Field(field))
            if id_field(&setup.followers[index]) == Some(field) =>
        {
            check_id(&setup.followers, index, names, location)
        }
        _ => Vec::new(),
    }
}

/// Checks the ids that a sweep gives a follower: the largest, and any that another follower has.
pub fn swept_id(scenario: &Scenario, axis: &SweepAxis, location: Node) -> Vec<Diagnostic> {
    let Slot::Follower(_, FollowerSlot::Field(field)) = axis.key.slot else { return Vec::new() };
    let largest = if axis.from.abs() > axis.to.abs() { axis.from } else { axis.to };
    let mut values = vec![axis.value_of(largest)];
    for other in &scenario.setup.followers {
        let value = (Entity::FIELDS[field].get)(&other.entity);
        if let Value::Integer(number) = value
            && axis.includes(number.into())
            && !values.contains(&value)
        {
            values.push(value);
        }
    }
    let mut warnings = Vec::new();
    let mut setup = Setup { followers: scenario.setup.followers.clone(), ..Setup::default() };
    for value in values {
        setup.assign(Assignment { key: axis.key, value });
        warnings.extend(changed_id(&setup, &scenario.names, axis.key.slot, location));
    }
    warnings
}

fn id_field(follower: &FollowerConfig) -> Option<usize> {
    match follower.kind {
        FollowerKind::Party => Some(Entity::animid),
        FollowerKind::Temp if follower.present => Some(Entity::tempfollowerid),
        FollowerKind::Temp | FollowerKind::Other => None,
    }
}

/// Warns if another follower has the same id, or if the id is too large for the shield.
fn check_id(
    followers: &[FollowerConfig],
    index: usize,
    names: &NameTable,
    location: Node,
) -> Vec<Diagnostic> {
    let follower = &followers[index];
    let Some(field) = id_field(follower) else { return Vec::new() };
    let field = &Entity::FIELDS[field];
    let id = (field.get)(&follower.entity);
    let name = excerpt(&names.followers[index]);
    let is_member = follower.kind == FollowerKind::Party;
    let mut warnings = Vec::new();

    let has_same_id = |other: &FollowerConfig| {
        id_field(other) == id_field(follower) && (field.get)(&other.entity) == id
    };
    let clash =
        (0..followers.len()).find(|&other| other != index && has_same_id(&followers[other]));
    if let Some(other) = clash {
        warnings.push(location.diagnostic(format!(
            "{} and {name} both have `{}` {}: they overlap {}",
            excerpt(&names.followers[other]),
            field.name,
            DisplayValue(id),
            if is_member { "in the shield and in flight" } else { "in flight" },
        )));
    }
    let animid = follower.entity.animid;
    if is_member && animid.unsigned_abs() > MAX_ANIMID_IN_SHIELD {
        warnings.push(location.diagnostic(format!(
            "`animid` {animid} throws {name} about {} units out of the shield ({})",
            animid.unsigned_abs() / 2,
            Quirk::ShieldGrowsWithAnimid,
        )));
    }
    warnings
}

// The parser cannot give these warnings: they depend on the frame rate, which a flag can change.
impl Scenario {
    /// Warns of acts and expectations that fall after the last frame of a run.
    pub fn run_timing_warnings(&self) -> Vec<Diagnostic> {
        let mut warnings = self.late_expectations();
        for act in &self.setup.acts {
            warnings.extend(self.late_act(act.line, act.at, ""));
        }
        warnings
    }

    /// Like `run_timing_warnings`, for a sweep, which may vary an act's time.
    pub fn sweep_timing_warnings(&self) -> Vec<Diagnostic> {
        let mut warnings = self.late_expectations();
        for (index, act) in self.setup.acts.iter().enumerate() {
            let [at, frame] = [ActSlot::At, ActSlot::Frame].map(|slot| Slot::Act(index, slot));
            let Some(axis) =
                self.sweep_axes.iter().find(|axis| [at, frame].contains(&axis.key.slot))
            else {
                warnings.extend(self.late_act(act.line, act.at, ""));
                continue;
            };
            let time = |number: f64| {
                if axis.key.slot == at {
                    Time::from_seconds(number)
                } else {
                    self.fps.time_at(number as u32)
                }
            };
            let (earliest, latest) = (time(axis.from.min(axis.to)), time(axis.from.max(axis.to)));
            let in_all = self.late_act(axis.line, earliest, " in any variant");
            warnings
                .extend(in_all.or_else(|| self.late_act(axis.line, latest, " in some variants")));
        }
        warnings
    }

    fn late_act(&self, line: usize, at: Time, which_variants: &str) -> Option<Diagnostic> {
        if !self.is_after_last_frame(at) {
            return None;
        }
        let mut message =
            format!("this act cannot take effect{which_variants}: it comes after the last frame");
        if at <= self.duration {
            message += &self.last_frame_note();
        }
        Some(Diagnostic::new(line, message))
    }

    fn late_expectations(&self) -> Vec<Diagnostic> {
        let mut warnings = Vec::new();
        for expectation in &self.expectations {
            let Some(during) = &expectation.during else { continue };
            let message = if *during.end() > self.duration {
                let end = self.duration.seconds();
                let until = during.end().seconds();
                format!(
                    "this is judged only until the scenario's end at {end} s, not until {until} s"
                )
            } else if *during.start() < self.duration && self.is_after_last_frame(*during.start()) {
                format!(
                    "this is judged before its time, on the last frame{}",
                    self.last_frame_note()
                )
            } else {
                continue;
            };
            warnings.push(Diagnostic::new(expectation.line, message));
        }
        warnings
    }

    fn is_after_last_frame(&self, time: Time) -> bool {
        self.fps.frame_at(time) > self.frame_count()
    }

    fn last_frame_note(&self) -> String {
        let seconds = self.fps.seconds_at(self.frame_count());
        format!(", which at {} frames a second is at {seconds:.3} s", self.fps)
    }
}
