//! Circuits of flags and 32-bit words, and the search for an input that makes a flag true. Nothing
//! here knows of followers.

mod circuit;
mod climb;
mod compose;
mod detail;
mod gate;
mod lemmas;
mod question;
pub mod random;
mod reasons;
mod script;
mod search;
mod simplify;
mod solver;

pub use circuit::{Circuit, Origin, Wire};
pub use detail::Detail;
pub use gate::{Arithmetic, Bitwise, Gate, SIGN};
pub use lemmas::{Lemma, lemmas};
pub use question::Question;
pub use script::script;
pub use search::{Resolution, search};
pub use solver::{NO_MODEL, Reply, Solver};
