//! The operations on the whole party: the game's recorded answers, and the laws.

mod laws;
mod recorded;
mod step;
