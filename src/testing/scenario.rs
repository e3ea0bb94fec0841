//! `run`, for a scenario that is a string.

use std::collections::BTreeMap;

use super::failure::TestFailure;
use crate::spec::{Entity, Player};
use followspec_calls::Implementation;
use followspec_check::conformance::LawSet;
use followspec_report::{RunConfig, ScenarioOrigin};
use followspec_scenario::parse;
use followspec_sim::{Caller, Run};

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
/// A text that names no reading is played under the observed one.
///
/// It fails on a mistake in the text, a broken law, or an expectation that failed or was never judged.
///
/// ```
#[doc = include_str!("../../examples/run_a_scenario.rs")]
/// ```
pub fn run_scenario(text: &str) -> Result<Ending, TestFailure> {
    let scenario = parse(text).map_err(|complaint| TestFailure(complaint.render(text)))?;
    let way = RunConfig::new(scenario, None, None);
    let mut run =
        Run::new(&way.scenario, Caller::Builtin(Implementation::Model), LawSet::default());
    while run.advance().map_err(|error| TestFailure(error.to_string()))? {}
    let origin = ScenarioOrigin::new("The scenario".to_owned(), "SCENARIO".to_owned());
    TestFailure::unless_ok(&way.report(&run, &origin))?;
    let followers = way.scenario.names.followers.iter().cloned().zip(run.followers()).collect();
    Ok(Ending { frames: run.frame(), leader: run.leader(), followers })
}
