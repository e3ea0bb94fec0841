//! Search-based test generation: finds calls, or histories of calls, that satisfy a user's expression, or violate a
//! property.
//!
//! Random generation alone would never give `followlimit` the value 7.25. So the expression is
//! decomposed into atomic constraints, and a random call is changed by hill climbing until it meets
//! them. The cost function is the branch distance of the unmet constraints.
//!
//! Random calls, root finding and shrinking come from [`followspec_calls::generator`].

mod decompose;
mod episode;
mod falsify;
mod find;
mod goal;
mod hill_climb;

pub use episode::CallSearch;
pub use falsify::{PropertyRun, test_properties};
pub use find::{FindReport, find};
pub use goal::Goal;
