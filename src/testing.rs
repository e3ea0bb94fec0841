//! Helpers for your own tests: check a port written in Rust, run a scenario, or generate calls and
//! histories for proptest, quickcheck or a fuzzer.
//!
//! | feature | gives |
//! |---|---|
//! | `workbench`, or any of those below | [`test_port`] and [`run_scenario`] |
//! | `proptest`, `quickcheck`, `arbitrary` | that crate's `Arbitrary` for [`Entity`], [`World`], [`Reading`], [`Call`], [`Case`] and [`History`] |
//! | `proptest` | `on_thresholds` and `histories`, strategies for realistic calls and histories under one reading |
//!
//! An arbitrary entity or world has finite numbers within ±10,000, and shrinks toward its defaults.
//! Such values seldom land on a threshold of the model. An arbitrary [`Case`] often does, and may
//! hold any bit pattern, NaN included. So may an arbitrary [`History`], which has up to 64 calls.

use std::collections::BTreeMap;
use std::fmt::{self, Debug, Display};

use crate::spec::{Call, Effects, Entity, Player, Reading, World};
use followspec_calls::port::{CallContext, Port, PortError};
use followspec_calls::record::Record;
use followspec_calls::{DEFAULT_TOLERANCE, Implementation};
use followspec_check::conformance::{CompareOptions, ConformReport, TestVectors, check_port};
use followspec_check::property::PropertyTallies;
use followspec_common::render::{Palette, Report};
use followspec_common::verdict::Policy;
use followspec_report::{RunConfig, ScenarioOrigin};
use followspec_scenario::parse;
use followspec_sim::Run;

pub use followspec_calls::{Case, History, Outcome, Step};

const PORT_CASES: usize = 10_000;

/// Tests a port against the model on 10,000 calls, as `followspec conform` does.
///
/// The port makes one call on the entity, and returns its effects. Numbers may differ by rounding.
/// A failure explains the smallest call that the port gets wrong.
///
/// ```
#[doc = include_str!("../examples/test_a_port.rs")]
/// ```
pub fn test_port(
    reading: Reading,
    port: impl FnMut(Call, &mut Entity, &World) -> Effects,
) -> Result<(), TestFailure> {
    let vectors = TestVectors { seed: 0, reading, call: None, rule: None, condition: None };
    let tested = check_port(
        &mut FnPort(port),
        vectors.cases().map(|case| History::new(vec![case])),
        PORT_CASES as u64,
        vectors,
        CompareOptions::with_tolerance(DEFAULT_TOLERANCE),
        PropertyTallies::default(),
        &mut Implementation::Model,
        || (),
    );
    let port = tested.map_err(|error| TestFailure(error.to_string()))?;
    let (title, seed, cases) = ("The port".to_owned(), vectors.seed, PORT_CASES as u64);
    TestFailure::from_report(&ConformReport { title, seed, cases, condition: None, port })
}

/// Adapts a function to the interface of a port.
struct FnPort<F>(F);

impl<F: FnMut(Call, &mut Entity, &World) -> Effects> Port for FnPort<F> {
    fn ask(&mut self, case: &Case, _: CallContext) -> Result<Record, PortError> {
        let mut entity = case.before;
        let effects = (self.0)(case.call, &mut entity, &case.world);
        Ok(Record::new(*case, entity, Some(effects)))
    }

    fn finish(&mut self) -> Result<(), PortError> {
        Ok(())
    }
}

/// The party at the end of a run.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Ending {
    /// How many frames ran.
    pub frames: u32,
    /// The leader.
    pub leader: Player,
    /// Each follower, by its name.
    pub followers: BTreeMap<String, Entity>,
}

/// Runs the text of a scenario file on the model, as `followspec run` does.
///
/// A text that names no reading runs under the observed one.
///
/// It fails on an error in the text, a broken law, or an expectation that failed or was never
/// judged.
///
/// ```
#[doc = include_str!("../examples/run_a_scenario.rs")]
/// ```
pub fn run_scenario(text: &str) -> Result<Ending, TestFailure> {
    let scenario = parse(text).map_err(|error| TestFailure(error.render(text)))?;
    let config = RunConfig::new(scenario, None, None);
    let mut run = Run::on_model(&config.scenario);
    while run.advance().map_err(|error| TestFailure(error.to_string()))? {}
    let origin = ScenarioOrigin::new("The scenario".to_owned(), "SCENARIO".to_owned());
    TestFailure::from_report(&config.report(&run, &origin))?;
    let followers = config.scenario.names.followers.iter().cloned().zip(run.followers()).collect();
    Ok(Ending { frames: run.frame(), leader: run.leader(), followers })
}

/// A strategy for calls under one reading. They reach every rule, and often sit on or beside a
/// threshold.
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
pub fn on_thresholds(reading: Reading) -> impl proptest::strategy::Strategy<Value = Case> + Clone {
    followspec_calls::generator::arbitrary::on_thresholds(reading)
}

/// A strategy for histories of up to 16 calls under one reading, for stateful property testing.
/// They shrink to fewer calls first, and then to simpler ones.
///
/// They begin with numbers that are finite, and of a size met in play.
///
/// ```
/// use followspec::spec::{Reading, Rule};
/// use followspec::testing::histories;
///
/// proptest::proptest!(|(history in histories(Reading::OBSERVED))| {
///     // `history.run(…)` takes your own implementation in place of the model.
///     for pair in history.model().windows(2) {
///         let has_landed = pair[0].outcome.rules.contains(Rule::PartyReturn);
///         assert!(!(has_landed && pair[1].outcome.rules.contains(Rule::FixedLeif)));
///     }
/// });
/// ```
#[cfg(feature = "proptest")]
pub fn histories(reading: Reading) -> impl proptest::strategy::Strategy<Value = History> + Clone {
    followspec_calls::generator::arbitrary::histories(reading)
}

/// Why a test failed, as the command line would have printed it. `Debug` gives the same text, so
/// that `unwrap` and `?` show it unescaped.
pub struct TestFailure(String);

impl TestFailure {
    fn from_report(report: &impl Report) -> Result<(), TestFailure> {
        if report.verdict().is_ok() {
            return Ok(());
        }
        Err(TestFailure(report.to_text(Policy::default(), Palette::PLAIN)))
    }
}

impl Display for TestFailure {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(self.0.trim_end())
    }
}

impl Debug for TestFailure {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        Display::fmt(self, f)
    }
}

impl std::error::Error for TestFailure {}
