//! One run of a scenario, frame by frame. It records every call, and checks the laws, the user's
//! properties and the scenario's expectations. This is the slow and detailed way to simulate.

use followspec_calls::port::PortError;
use followspec_calls::{Implementation, LawSet};
use followspec_check::histories::HistoryCounts;
use followspec_check::laws::LawTallies;
use followspec_check::property::PropertyTallies;
use followspec_scenario::{Act, Character, Measure, Quantity, Scenario, Setup, Solid};
use followspec_spec::{Entity, Player};

use crate::backend::{LANE, ScalarBackend};
use crate::counters::FollowerStats;
use crate::executor::{Caller, Executor, FollowerCall};
use crate::monitor::Snapshot;
use crate::monitor::expectations::{ExpectationMonitor, FailedExpectation};
use crate::monitor::remarks::{Remark, RemarkMonitor};
use crate::monitor::vacuity::MetPrerequisites;
use crate::script::{IgnoredAct, PartyState};
use crate::simulation::{LeaderStatus, Simulation};

pub struct Run<'a> {
    simulation: Simulation<'a, ScalarBackend>,
    executor: Executor,
    expectations: ExpectationMonitor<'a>,
    /// `None` if the remarks are not wanted.
    pub(crate) remarks: Option<RemarkMonitor<'a>>,
}

#[derive(Clone, Debug)]
pub struct RunResult {
    pub frames: u32,
    /// One for each follower.
    pub stats: Vec<FollowerStats>,
    pub failures: Vec<FailedExpectation>,
    /// For each expectation, why it was not judged, unless it has held or failed.
    pub unjudged: Vec<Option<String>>,
    pub laws: LawTallies<FollowerCall>,
    pub properties: PropertyTallies,
    pub histories: HistoryCounts,
    /// How many of a port's answers left their effects out.
    pub without_effects: u64,
    pub remarks: Vec<Remark>,
    pub ignored_acts: Vec<IgnoredAct>,
}

impl RunResult {
    pub fn has_failed(&self) -> bool {
        !self.failures.is_empty() || self.laws.violations > 0 || self.properties.broken_count() > 0
    }
}

impl<'a> Run<'a> {
    /// A call that breaks only `allowed` laws is not a violation.
    pub fn new(scenario: &'a Scenario, caller: Caller, allowed: LawSet) -> Run<'a> {
        Run::with_setup(scenario, scenario.setup.clone(), &[], caller, allowed)
    }

    /// A run of one variant. The counts in `watched` can be read from its snapshots.
    pub(crate) fn with_setup(
        scenario: &'a Scenario,
        setup: Setup,
        watched: &[Quantity],
        caller: Caller,
        allowed: LawSet,
    ) -> Run<'a> {
        let backend = ScalarBackend::new(scenario);
        Run {
            simulation: Simulation::new(scenario, backend, vec![setup], watched),
            executor: Executor::new(caller, scenario.setup.followers.len(), allowed),
            expectations: ExpectationMonitor::new(scenario),
            remarks: Some(RemarkMonitor::new(scenario)),
        }
    }

    /// A run on the model, in which every law must hold.
    pub fn on_model(scenario: &'a Scenario) -> Run<'a> {
        Run::new(scenario, Caller::Builtin(Implementation::Model), LawSet::default())
    }

    /// Checks the user's properties on every call.
    pub fn with_properties(mut self, properties: PropertyTallies) -> Run<'a> {
        self.executor.properties = properties;
        self
    }

    /// Cuts the run short. The expectations of later frames are not judged.
    pub fn until(mut self, last_frame: u32) -> Run<'a> {
        self.simulation.last_frame = self.simulation.last_frame.min(last_frame);
        self
    }

    pub fn last_frame(&self) -> u32 {
        self.simulation.last_frame
    }

    pub fn is_over(&self) -> bool {
        self.simulation.is_over()
    }

    /// Adds an act for the next frame.
    pub fn queue_act(&mut self, act: Act) {
        self.simulation.queue_act(LANE, act);
    }

    pub(crate) fn leader_status(&self) -> LeaderStatus {
        self.simulation.leader_status(LANE)
    }

    /// Runs the next frame, and returns whether there was one.
    pub fn advance(&mut self) -> Result<bool, PortError> {
        if self.is_over() {
            return Ok(false);
        }
        self.executor.run_frame(&mut self.simulation)?;
        let now = Snapshot { simulation: &self.simulation, executor: &self.executor };
        self.expectations.observe(&now);
        if let Some(remarks) = &mut self.remarks {
            remarks.observe(&now);
        }
        if self.is_over()
            && let Caller::Port(port) = &mut self.executor.caller
        {
            port.finish()?;
        }
        Ok(true)
    }

    pub fn scenario(&self) -> &'a Scenario {
        self.simulation.scene.scenario
    }

    /// The last frame that has run.
    pub fn frame(&self) -> u32 {
        self.simulation.frame()
    }

    pub fn seconds(&self) -> f64 {
        self.scenario().fps.seconds_at(self.frame())
    }

    pub(crate) fn has_port(&self) -> bool {
        matches!(self.executor.caller, Caller::Port(_))
    }

    /// The calls of the last frame, in order.
    pub fn calls(&self) -> &[FollowerCall] {
        &self.executor.calls
    }

    /// The calls of the last frame on one follower.
    pub fn calls_on(&self, who: usize) -> impl Iterator<Item = &FollowerCall> {
        self.calls().iter().filter(move |call| call.who == who)
    }

    /// The end of the last frame. A count of a rule can be read from it only if that occurs in one of
    /// the scenario's expectations.
    pub fn snapshot(&self) -> Snapshot<'_> {
        Snapshot { simulation: &self.simulation, executor: &self.executor }
    }

    pub fn leader(&self) -> Player {
        *self.simulation.scene.backend.player()
    }

    pub fn leader_animid(&self) -> i32 {
        self.party().leader_animid
    }

    pub fn is_present(&self, who: usize) -> bool {
        self.party().is_present(who)
    }

    /// Whom the follower follows, if both are present.
    pub fn target_of(&self, who: usize) -> Option<Character> {
        self.party().target_of(who)
    }

    pub fn followers(&self) -> Vec<Entity> {
        self.simulation.scene.backend.followers.clone()
    }

    /// One of the scenario's boxes, as it is now.
    pub fn solid(&self, index: usize) -> Solid {
        self.simulation.scene.terrain.solid(index, LANE)
    }

    /// One for each follower.
    pub fn stats(&self) -> Vec<FollowerStats> {
        let mut stats = self.simulation.stats(LANE);
        for (who, stats) in stats.iter_mut().enumerate() {
            let teleports = Quantity::Measured { who, measure: Measure::Teleports };
            if self.executor.uncertainty(teleports) > 0 {
                stats.teleports = None;
            }
        }
        stats
    }

    /// The result so far.
    pub fn result(&self) -> RunResult {
        RunResult {
            frames: self.frame(),
            stats: self.stats(),
            failures: self.expectations.failures(),
            unjudged: self.expectations.unjudged(),
            laws: self.executor.laws.clone(),
            properties: self.executor.properties.clone(),
            histories: self.executor.histories.counts.clone(),
            without_effects: self.executor.without_effects,
            remarks: self.remarks.as_ref().map_or_else(Vec::new, |monitor| monitor.remarks.clone()),
            ignored_acts: self.simulation.scripts[LANE].ignored.clone(),
        }
    }

    pub(crate) fn prerequisites(&self) -> MetPrerequisites {
        self.expectations.prerequisites()
    }

    fn party(&self) -> &PartyState {
        &self.simulation.scripts[LANE].party
    }
}
