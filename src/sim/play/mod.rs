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
pub use hunt::hunt;
pub use input::{Play, Stick};
pub use invent::any_play;
pub use pilot::{Buttons, Pilot};
pub use quest::Quest;
pub use report::{FailingPlay, FindPlayReport, Searched, VerifyPlaysReport};
pub use save::breaking;
pub use search::{Progress, Search};
pub use shrink::shrink;
pub use telling::deeds;
pub use trial::Trial;
pub use tryout::try_plays;
