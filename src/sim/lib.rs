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
pub(crate) use ensemble::SimdBackend;
pub use footing::LeaderStatus;
pub use ignored::IgnoredAct;
pub use ledger::{FollowerCall, LawStats, Violation};
pub use mover::MoveCause;
pub use odometer::DoubleJump;
pub use onset::FailureOnset;
pub use parting::{Divergence, DivergenceCause, DivergencePoint, DivergenceSide};
pub use remark::{Activity, Remark, RemarkKind, is_notable, notable_rules};
pub use run::{Run, RunResult};
pub use side_by_side::{LockstepResult, RunDiff, run_in_lockstep};
pub(crate) use simulation::Simulation;
pub(crate) use solo::{ModelExecutor, ScalarBackend};
pub use sweep::{Sweep, VariantResult};
pub use tracks::FollowerStats;
pub(crate) use troupe::{Backend, FlagsOf};
pub use umpire::Caller;
pub use vacuity::MetPrerequisites;
pub(crate) use vacuity::VacuityMonitor;
