//! The simulator. It plays a scenario frame by frame, with PhysX's physics and the player's
//! controls around the follower calls.
//!
//! There are four ways to drive it:
//!
//! - [`Run`] plays one scenario, records every call, and checks it with the `monitor`s.
//! - [`Sweep`] plays every variant of a scenario, sixteen at a time.
//! - [`run_in_lockstep`] compares runs that differ in reading, frame rate or port.
//! - [`play`] searches for player inputs that reach a goal.
//!
//! All four use a `Simulation`, which is the frame loop. In each frame it applies the scenario's
//! acts (`script`), steps the `physics`, and has a `backend` make the follower calls. A *lane* is
//! one independent copy of the scene: the scalar backend has one, and the SIMD backend sixteen.
//! `who` is always a follower's index in the scenario.
//!
//! Invariant: the simulator is no part of the specification, and has no follower rules of its own.
//! It does no I/O, and gives the same bits on both backends and on every machine.

mod backend;
mod compare;
mod counters;
mod cross_check;
mod executor;
mod monitor;
mod physics;
pub mod play;
mod run;
mod scene;
mod script;
mod simulation;
mod sweep;
mod variables;

pub use compare::divergence::{Divergence, DivergenceCause, DivergencePoint, DivergenceSide};
pub use compare::drift::{Drift, Peak};
pub use compare::moves::{DoubleJump, MoveCause};
pub use compare::{LockstepResult, RunDiff, run_in_lockstep};
pub use counters::{FollowerStats, is_notable};
pub use cross_check::cross_check;
pub use executor::{Caller, FollowerCall, PooledPort};
pub use monitor::expectations::FailedExpectation;
pub use monitor::onset::FailureOnset;
pub use monitor::remarks::{Activity, Remark, RemarkKind};
pub use monitor::vacuity::MetPrerequisites;
pub use run::{Run, RunResult};
pub use script::IgnoredAct;
pub use sweep::{Sweep, VariantResult};
