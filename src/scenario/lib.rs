//! Scenario files: a party, some boxes, what the leader does, and what should come of it.

mod act;
mod change;
mod clock;
mod condition;
mod draft;
mod follower;
mod freedom;
mod key;
mod limits;
mod names;
mod parsed;
mod presence;
mod quantity;
mod read;
mod schema;
mod setup;
mod timing;
mod vary;

pub use act::{Ability, Act, GatherScope, LineUp};
pub use change::{OverriddenScenario, apply_overrides};
pub use clock::{Fps, Time};
pub use condition::{Condition, Variable};
pub use draft::ScenarioEditor;
pub use follower::{FollowSetting, FollowTarget, FollowerConfig, FollowerKind};
pub use freedom::{Control, PlayConfig};
pub use key::{Assignment, FollowerSlot, Key, LeaderSlot, Slot};
pub use limits::MAX_SECONDS;
pub use names::NameTable;
pub use parsed::{Expectation, Scenario};
pub use quantity::{Measure, Quantity};
pub use read::{looks_like_records, parse, read_toml_text};
pub use schema::json_schema;
pub use setup::{CameraAngles, MovementConfig, Setup, Solid, WALKING_SPEED};
pub use vary::SweepAxis;
