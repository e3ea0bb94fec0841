//! `Arbitrary` for [`Entity`](crate::Entity), [`World`](crate::World), [`Reading`](crate::Reading)
//! and [`Call`](crate::Call). None of this is behaviour.
//!
//! Each type says once how it is generated and shrunk, as a `Generate`. A small file for each of the
//! three crates then hands that to it.

#[cfg(feature = "arbitrary")]
mod for_arbitrary;
#[cfg(feature = "proptest")]
mod for_proptest;
#[cfg(feature = "quickcheck")]
mod for_quickcheck;
mod generate;
mod inputs;
mod values;

#[cfg(feature = "arbitrary")]
pub use for_arbitrary::from_bytes;
#[cfg(feature = "proptest")]
pub use for_proptest::Generated;
#[cfg(feature = "quickcheck")]
pub use for_quickcheck::from_gen;
pub use generate::{Dice, Generate};
