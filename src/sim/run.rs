//! One run of a scenario, watched call by call.

use super::checklist::{ExpectationMonitor, FailedExpectation};
use super::footing::LeaderStatus;
use super::ignored::IgnoredAct;
use super::ledger::{FollowerCall, LawStats};
use super::onlooker::{RemarkDetector, Snapshot};
use super::remark::Remark;
use super::roster::Roster;
use super::simulation::Simulation;
use super::solo::{LANE, ScalarBackend};
use super::tracks::FollowerStats;
use super::umpire::{Caller, CheckedExecutor};
use followspec_calls::port::PortError;
use followspec_check::conformance::LawSet;
use followspec_check::property::{CallLocation, PropertyTallies};
use followspec_scenario::{Act, FollowTarget, Measure, Scenario, Solid, Variable};
use followspec_spec::{Entity, Player};

pub struct Run<'a> {
    simulation: Simulation<'a, ScalarBackend<CheckedExecutor>>,
    checklist: ExpectationMonitor<'a>,
    /// `None` if nobody will read the remarks.
    onlooker: Option<RemarkDetector<'a>>,
    /// The user's properties, to which every call is held.
    pub properties: PropertyTallies,
}

/// What came of a run.
#[derive(Clone, Debug)]
pub struct RunResult {
    pub frames: u32,
    /// One for each follower.
    pub stats: Vec<FollowerStats>,
    pub failures: Vec<FailedExpectation>,
    /// For each expectation, why it was not judged, unless it has held or failed.
    pub unjudged: Vec<Option<String>>,
    pub laws: LawStats,
    pub properties: PropertyTallies,
    /// How many of a port's answers left its effects out.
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
    /// A call that breaks no laws but the `allowed` ones is no violation.
    pub fn new(scenario: &'a Scenario, caller: Caller, allowed: LawSet) -> Run<'a> {
        let followers = scenario.setup.followers.len();
        let umpire = CheckedExecutor::new(caller, &scenario.names.followers, allowed);
        let troupe = ScalarBackend::new(umpire, scenario.reading, followers);
        Run {
            simulation: Simulation::new(scenario, troupe, vec![scenario.setup.clone()], &[]),
            checklist: ExpectationMonitor::new(scenario),
            onlooker: Some(RemarkDetector::new(scenario)),
            properties: PropertyTallies::default(),
        }
    }

    /// The same run, less the time that it takes to make remarks.
    pub fn without_remarks(self) -> Run<'a> {
        Run { onlooker: None, ..self }
    }

    /// The same run, cut short. The expectations of later frames go unjudged.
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

    /// Adds an act, for the next frame.
    pub fn queue_act(&mut self, act: Act) {
        self.simulation.cue(LANE, act);
    }

    pub fn leader_status(&self) -> LeaderStatus {
        self.simulation.footing(LANE)
    }

    /// Runs the next frame, and says whether there was one.
    pub fn advance(&mut self) -> Result<bool, PortError> {
        if self.is_over() {
            return Ok(false);
        }
        self.simulation.scene.backend.executor.calls.clear();
        self.simulation.run_frame()?;
        self.checklist.check(&self.simulation);
        self.judge_properties();
        self.show_the_onlooker();
        if self.is_over()
            && let Caller::Port(port) = &mut self.simulation.scene.backend.executor.caller
        {
            port.finish()?;
        }
        Ok(true)
    }

    fn judge_properties(&mut self) {
        if self.properties.is_empty() {
            return;
        }
        let names = &self.scenario().names.followers;
        for call in &self.simulation.scene.backend.executor.calls {
            let place =
                || Some(CallLocation::Follower { who: call.who, name: names[call.who].clone() });
            self.properties.check_call(&call.case, &call.outcome, call.known, place);
        }
    }

    fn show_the_onlooker(&mut self) {
        let Some(onlooker) = &mut self.onlooker else { return };
        let troupe = &self.simulation.scene.backend;
        onlooker.watch(&Snapshot {
            frame: self.simulation.frame(),
            leader: *troupe.player(),
            followers: &troupe.followers,
            roster: &self.simulation.scripts[LANE].roster,
            calls: &troupe.executor.calls,
        });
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

    pub fn has_port(&self) -> bool {
        matches!(self.umpire().caller, Caller::Port(_))
    }

    /// The calls of the last frame, in order.
    pub fn calls(&self) -> &[FollowerCall] {
        &self.umpire().calls
    }

    /// Those that were made on one follower.
    pub fn calls_on(&self, who: usize) -> impl Iterator<Item = &FollowerCall> {
        self.calls().iter().filter(move |call| call.who == who)
    }

    /// The value of a variable that one of the scenario's expectations has.
    pub fn read(&self, variable: Variable) -> f64 {
        self.simulation.read(variable)
    }

    pub fn leader(&self) -> Player {
        *self.simulation.scene.backend.player()
    }

    pub fn leader_animid(&self) -> i32 {
        self.roster().animid
    }

    pub fn is_present(&self, who: usize) -> bool {
        self.roster().is_present(who)
    }

    pub fn followed_by(&self, who: usize) -> Option<FollowTarget> {
        self.roster().followed_by(who)
    }

    pub fn followers(&self) -> Vec<Entity> {
        self.simulation.scene.backend.followers.clone()
    }

    pub fn boxes(&self) -> Vec<Solid> {
        let terrain = &self.simulation.scene.terrain;
        (0..self.scenario().setup.boxes.len()).map(|index| terrain.solid(index, LANE)).collect()
    }

    /// One for each follower.
    pub fn stats(&self) -> Vec<FollowerStats> {
        let mut scores = self.simulation.scores(LANE);
        for (who, score) in scores.iter_mut().enumerate() {
            if self.umpire().doubt(who, Measure::Teleports.rules()) > 0 {
                score.teleports = None;
            }
        }
        scores
    }

    pub fn result(&self) -> RunResult {
        let CheckedExecutor { ledger, without_effects, .. } = self.umpire();
        RunResult {
            frames: self.frame(),
            stats: self.stats(),
            failures: self.checklist.failures(),
            unjudged: self.checklist.unjudged(),
            laws: ledger.clone(),
            properties: self.properties.clone(),
            without_effects: *without_effects,
            remarks: self
                .onlooker
                .as_ref()
                .map(|onlooker| onlooker.remarks.clone())
                .unwrap_or_default(),
            ignored_acts: self.simulation.scripts[LANE].ignored.clone(),
        }
    }

    fn roster(&self) -> &Roster {
        &self.simulation.scripts[LANE].roster
    }

    fn umpire(&self) -> &CheckedExecutor {
        &self.simulation.scene.backend.executor
    }
}
