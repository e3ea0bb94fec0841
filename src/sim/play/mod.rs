//! Search-based testing over *plays*. A play is a sequence of timed player inputs, added to a
//! scenario. `find --in` looks for one that makes a condition hold, and `verify --in` for one that
//! breaks an expectation, a law or a property.
//!
//! The search is evolutionary. Its fitness is the branch distance to the [`SearchGoal`], which is 0
//! where the goal is met.
//!
//! 1. `generator` makes plays, at random or by mutating entries of the `archive` (MAP-Elites).
//! 2. `batch` simulates sixteen at a time. A `gamepad` turns the inputs of each into legal acts.
//! 3. For `verify`, `audit` replays each play on the model, to check the laws and the engine.
//! 4. `search` repeats those steps, `shrink` minimises the play that it finds, and `widen` makes its
//!    timing easier.
//! 5. `to_scenario` writes that play as a scenario file, `windows` measures how exact it must be, and
//!    `report` presents it.
//!
//! With a `port`, steps 2 and 3 are one pass, a play at a time.

mod archive;
mod audit;
mod batch;
mod gamepad;
mod generator;
mod goal;
mod input;
mod port;
mod report;
mod search;
mod shrink;
mod to_scenario;
mod trial;
mod widen;
mod windows;

pub use audit::audit;
pub use gamepad::{Buttons, LiveController};
pub use generator::random_play;
pub use goal::SearchGoal;
pub use input::{Play, Stick};
pub use port::{PortFailure, SearchedPort};
pub use report::{
    FailingPlay, FindPlayReport, SearchSummary, VerifyPlaysReport, acts_document, describe_act,
};
pub use search::{Progress, Search, search_and_shrink};
pub use shrink::shrink;
pub use to_scenario::failing_scenario_text;
pub use trial::{Trial, try_plays};
pub use windows::Windows;
