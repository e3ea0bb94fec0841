//! Tests of your own: of a port in Rust, of a scenario, and with proptest, quickcheck or a fuzzer.
//!
//! | feature | gives |
//! |---|---|
//! | `workbench`, or any of those below | [`test_port`] and [`run_scenario`] |
//! | `proptest`, `quickcheck`, `arbitrary` | that crate's `Arbitrary` for [`Entity`], [`World`], [`Reading`], [`Call`] and [`Case`] |
//! | `proptest` | `on_thresholds`, a strategy for whole calls under one reading |
//!
//! An arbitrary entity or world has finite numbers within ±10,000, and shrinks toward its defaults.
//! Such values seldom meet a threshold of the model. An arbitrary [`Case`] is made to, and may hold
//! any bit pattern, NaN included.
//!
//! [`Entity`]: crate::spec::Entity
//! [`World`]: crate::spec::World
//! [`Reading`]: crate::spec::Reading
//! [`Call`]: crate::spec::Call

mod failure;
mod port;
mod scenario;

pub use failure::TestFailure;
pub use port::test_port;
pub use scenario::{Ending, run_scenario};

pub use followspec_calls::{Case, Outcome};

/// Calls under one reading that reach every rule, and often sit on or beside its thresholds.
///
/// Their numbers are finite, and of a size met in play.
///
/// ```
/// use followspec::spec::Reading;
/// use followspec::testing::on_thresholds;
///
/// proptest::proptest!(|(case in on_thresholds(Reading::OBSERVED))| {
///     let outcome = case.model();
///     assert!(!outcome.effects.jumped || case.before.onground);
/// });
/// ```
#[cfg(feature = "proptest")]
pub fn on_thresholds(
    reading: crate::spec::Reading,
) -> impl proptest::strategy::Strategy<Value = Case> + Clone {
    followspec_calls::generator::arbitrary::on_thresholds(reading)
}
