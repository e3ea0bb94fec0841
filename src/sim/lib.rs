//! The simulator: a plain stand-in for Unity's physics and the player's controls.
//!
//! It is no part of the specification. It is written once, over `Real`, which is either one
//! number or a number in every lane. A `Troupe` holds the followers and makes their calls:
//! `solo` runs one variant on plain structs, and `ensemble` runs sixteen in the engine's lanes.
//!
//! A `Simulation` only plays frames. A [`Run`] and a [`Sweep`] each drive one, and judge it.

mod backstory;
mod blame;
mod body;
mod checklist;
mod controls;
mod cross_check;
mod drift;
mod ensemble;
mod footing;
mod ignored;
mod leader;
mod ledger;
mod links;
mod memory;
mod mover;
mod obstacle;
mod odometer;
mod onlooker;
mod onset;
mod operations;
mod parting;
mod physics;
pub mod play;
mod readout;
mod remark;
mod roster;
mod run;
mod scene;
mod script;
mod side_by_side;
mod simulation;
mod solo;
mod sweep;
mod terrain;
mod timetable;
mod tracks;
mod troupe;
mod umpire;
mod vacuity;

pub use checklist::FailedExpectation;
pub use cross_check::cross_check;
pub use drift::{Drift, Peak};
pub(crate) use ensemble::Ensemble;
pub use footing::Footing;
pub use ignored::IgnoredAct;
pub use ledger::{FollowerCall, LawLedger, Violation};
pub use mover::Mover;
pub use odometer::DoubleJump;
pub use onset::Onset;
pub use parting::{Cause, Parting, Point, Standpoint};
pub use remark::{Doing, Remark, Sight, is_notable, notable_rules};
pub use run::{Findings, Run};
pub use side_by_side::{Divergence, SideBySide, side_by_side};
pub(crate) use simulation::Simulation;
pub(crate) use solo::{Solo, Unwatched};
pub use sweep::{Summary, Sweep};
pub use tracks::Score;
pub(crate) use troupe::{FlagsOf, Troupe};
pub use umpire::Caller;
pub use vacuity::MetPrerequisites;
pub(crate) use vacuity::VacuityMonitor;
