//! `conform`, for a port that is a Rust function.

use super::failure::TestFailure;
use crate::spec::{Call, Effects, Entity, Reading, World};
use followspec_calls::port::{Port, PortError};
use followspec_calls::record::Record;
use followspec_calls::{Case, DEFAULT_TOLERANCE, Implementation};
use followspec_check::conformance::{CompareOptions, ConformReport, TestVectors, check_port};
use followspec_check::property::PropertyTallies;

const CASES: usize = 10_000;

/// Holds a port against the model on 10,000 calls, as `followspec conform` does.
///
/// The port makes one call on the entity, and returns its effects. Numbers may differ by rounding.
/// A failure explains the smallest call that the port gets wrong.
///
/// ```
#[doc = include_str!("../../examples/test_a_port.rs")]
/// ```
pub fn test_port(
    reading: Reading,
    port: impl FnMut(Call, &mut Entity, &World) -> Effects,
) -> Result<(), TestFailure> {
    let vectors = TestVectors { seed: 0, reading, call: None, rule: None, condition: None };
    let tested = check_port(
        &mut InProcess(port),
        vectors.cases().take(CASES),
        vectors,
        CompareOptions::with_tolerance(DEFAULT_TOLERANCE),
        PropertyTallies::default(),
        &mut Implementation::Model,
    );
    let port = tested.map_err(|error| TestFailure(error.to_string()))?;
    let (title, cases) = ("The port".to_owned(), CASES as u64);
    TestFailure::unless_ok(&ConformReport {
        title,
        seed: vectors.seed,
        cases,
        condition: None,
        port,
    })
}

struct InProcess<F>(F);

impl<F: FnMut(Call, &mut Entity, &World) -> Effects> Port for InProcess<F> {
    fn ask(&mut self, case: &Case, _name: Option<&str>) -> Result<Record, PortError> {
        let mut entity = case.before;
        let effects = (self.0)(case.call, &mut entity, &case.world);
        Ok(Record::new(*case, entity, Some(effects)))
    }

    fn finish(&mut self) -> Result<(), PortError> {
        Ok(())
    }
}
