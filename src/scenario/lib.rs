//! The scenario file format: a TOML file that describes a party, some boxes, what the leader does
//! (its acts), and what should come of it (its expectations).
//!
//! [`parse`] turns the text into a [`Scenario`], which the simulator runs. [`ScenarioEditor`]
//! changes the text, and [`apply_overrides`] uses it for `--set`. Every key of the format is
//! declared once, in `keys/table.rs`.
//!
//! Invariant: this crate simulates nothing and opens no file. Every `Scenario` comes from `parse`,
//! so a value from `--set` is validated exactly like one from the file.

mod act;
mod condition;
mod editor;
mod expectation;
mod follower;
mod keys;
mod overrides;
mod parse;
mod scenario;
mod setup;
mod sweep;
mod time;
mod warnings;

pub use act::{Ability, Act, Control, GatherScope, LineUp};
pub use condition::{Condition, ConditionFormula, Measure, Quantity, first_follower};
pub use editor::ScenarioEditor;
pub use expectation::Expectation;
pub use follower::{Character, FollowSetting, FollowerConfig, FollowerKind};
pub use keys::{
    Assignment, CameraSlot, FollowerSlot, Key, LeaderSlot, MovementSlot, NameTable, Slot,
    json_schema,
};
pub use overrides::{OverriddenScenario, apply_overrides};
pub use parse::{looks_like_records, parse, parse_with_fps, read_toml_text};
pub use scenario::{MAX_SECONDS, PlayConfig, Scenario};
pub use setup::{CameraAngles, MovementConfig, Setup, Solid, WALKING_SPEED};
pub use sweep::SweepAxis;
pub use time::{Fps, Time};
