//! Plays: what a player does with the controls, searched for in the engine's lanes.
//!
//! A `Quest` says what is wanted. `search` invents plays, a `table` plays sixteen at a time through
//! the `gamepad`, and the `archive` keeps those that came nearer or reached somewhere new, to
//! invent more from. What is found is shrunk, confirmed on the model, and saved as a scenario.

mod archive;
mod audit;
mod gamepad;
mod hunt;
mod input;
mod invent;
mod pilot;
mod quest;
mod report;
mod save;
mod search;
mod shrink;
mod table;
mod telling;
mod trial;
mod tryout;

pub use audit::audit;
pub use hunt::search_and_shrink;
pub use input::{Play, Stick};
pub use invent::random_play;
pub use pilot::{Buttons, LiveController};
pub use quest::SearchGoal;
pub use report::{FailingPlay, FindPlayReport, SearchSummary, VerifyPlaysReport};
pub use save::failing_scenario_text;
pub use search::{Progress, Search};
pub use shrink::shrink;
pub use telling::describe_act;
pub use trial::Trial;
pub use tryout::try_plays;
