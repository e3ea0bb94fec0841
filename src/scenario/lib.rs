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

pub use act::{Ability, Act, Gathering, LineUp};
pub use change::{ChangedScenario, change};
pub use clock::{Fps, Time};
pub use condition::{Condition, Variable};
pub use draft::Draft;
pub use follower::{Followed, Follower, FollowerKind, Follows};
pub use freedom::{Control, Freedom};
pub use key::{Assignment, FollowerSlot, Key, LeaderSlot, Slot};
pub use limits::MAX_SECONDS;
pub use names::Names;
pub use parsed::{Expectation, Scenario};
pub use quantity::{Measure, Quantity};
pub use read::{looks_like_records, parse, toml_text};
pub use schema::schema;
pub use setup::{Angles, Legs, Setup, Solid, WALKING_SPEED};
pub use vary::Vary;
