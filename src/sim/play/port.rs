//! Evaluates a play with a port making the calls. The laws and the properties are checked in the same
//! pass, since there is no second implementation to compare with.

use std::slice;
use std::sync::OnceLock;

use followspec_calls::port::PortError;
use followspec_check::expr::Monitor;
use followspec_scenario::{Act, Fps};
use followspec_spec::Rules;

use super::audit::Audit;
use super::batch::PlayBatch;
use super::goal::{Objective, SearchGoal, Target};
use super::input::Play;
use super::trial::Trial;
use crate::backend::ScalarBackend;
use crate::executor::{Caller, Executor, PooledPort};
use crate::monitor::condition::frame_monitor;
use crate::monitor::{Snapshot, condition_uncertainty};

pub struct SearchedPort<'a> {
    pub port: PooledPort<'a>,
    /// Set when the port crashes or hangs, which ends the search.
    pub failure: OnceLock<PortFailure>,
}

pub struct PortFailure {
    pub error: PortError,
    /// The play until then.
    pub acts: Vec<Act>,
}

impl<'a> SearchedPort<'a> {
    pub fn new(port: PooledPort<'a>) -> SearchedPort<'a> {
        SearchedPort { port, failure: OnceLock::new() }
    }

    pub(super) fn try_play(&self, goal: &SearchGoal, play: &Play) -> Trial {
        let (scenario, PooledPort { pool, allowed_laws }) = (goal.scenario, self.port);
        let mut executor = pool.lease().map(|port| {
            let mut executor =
                Executor::new(Caller::Port(port), scenario.setup.followers.len(), allowed_laws);
            executor.properties = goal.audit_properties.cloned().unwrap_or_default();
            executor
        });
        let monitor = |target| TargetMonitor::new(target, scenario.fps);
        let mut monitors: Vec<TargetMonitor> = goal.targets.iter().map(monitor).collect();
        let mut calls = 0;
        let batch =
            PlayBatch::<_, 1>::new(goal, ScalarBackend::new(scenario), slice::from_ref(play));
        let mut trials = batch.run_with(|simulation, undecided| {
            let Ok(running) = &mut executor else { return false };
            if let Err(error) = running.run_frame(simulation) {
                executor = Err(error);
                return false;
            }
            calls += running.calls.len() as u64;
            let now = Snapshot { simulation, executor: running };
            for (monitor, is_undecided) in monitors.iter_mut().zip(undecided) {
                *is_undecided = monitor.step(&now);
            }
            true
        });
        let mut trial = trials.remove(0);
        let reasons = monitors.into_iter().map(TargetMonitor::unjudged_reason).enumerate();
        trial.prerequisites.uncertain =
            reasons.filter_map(|(target, reason)| Some((target, reason?))).collect();
        match executor {
            Ok(Executor { laws, properties, .. }) if goal.audit_properties.is_some() => {
                let is_lawful = laws.violations == 0 && properties.broken_count() == 0;
                let fired = Rules::default();
                trial.set_audit(Audit { calls, fired, properties, is_lawful, engine_agrees: true });
            }
            Ok(_) => {}
            Err(error) => _ = self.failure.set(PortFailure { error, acts: trial.acts.clone() }),
        }
        trial
    }
}

/// Evaluates a target in three-valued logic, since a port's answers may leave its counts unknown.
struct TargetMonitor<'a> {
    target: &'a Target<'a>,
    monitor: Monitor,
    /// Why the condition's names have been uncertain, if they have.
    reason: Option<String>,
    /// Whether the condition was unknown, and whether it held, on any of the target's frames.
    was_unknown: bool,
    has_held: bool,
}

impl<'a> TargetMonitor<'a> {
    fn new(target: &'a Target<'a>, fps: Fps) -> Self {
        let monitor = frame_monitor(target.condition, fps);
        TargetMonitor { target, monitor, reason: None, was_unknown: false, has_held: false }
    }

    /// Returns whether it is unknown if this frame meets the target.
    fn step(&mut self, now: &Snapshot) -> bool {
        let Target { condition, frames, objective, .. } = self.target;
        let holds = self.monitor.step(condition, now).evaluate(&condition.formula());
        if self.reason.is_none() {
            self.reason = condition_uncertainty(condition, now.executor);
        }
        if frames.contains(&now.simulation.frame()) {
            self.was_unknown |= holds.is_none();
            self.has_held |= holds == Some(true);
        }
        if *objective == Objective::NeverHolds { self.was_unknown } else { holds.is_none() }
    }

    fn unjudged_reason(self) -> Option<String> {
        let is_settled = self.has_held && self.target.objective != Objective::FailsOnce;
        self.reason.filter(|_| self.was_unknown && !is_settled)
    }
}
