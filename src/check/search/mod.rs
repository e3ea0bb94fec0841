//! Generates calls that meet a user's expression, and sit on its comparisons.
//!
//! Chance alone never gives `followlimit` the value 7.25. So a formula is taken apart into simple
//! demands. Those on inputs are met by setting the inputs. Those on a call's results are met by
//! solving for an input on the real model, and by keeping the random changes that come nearer.

mod climb;
mod demand;
mod find;
mod knob;
mod sample;
mod search;
mod solve;
mod vary;

pub use find::{FindReport, find};
pub use sample::{PropertyRun, test_properties};
pub use search::{CallSearch, Goal};
