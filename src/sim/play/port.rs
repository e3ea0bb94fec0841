//! Evaluates a play with a port making the calls. The laws and the properties are checked in the same
//! pass, since there is no second implementation to compare with.

use std::slice;
use std::sync::OnceLock;

use followspec_calls::port::PortError;
use followspec_scenario::Act;
use followspec_spec::Rules;

use super::audit::Audit;
use super::batch::PlayBatch;
use super::goal::SearchGoal;
use super::input::Play;
use super::trial::Trial;
use crate::backend::ScalarBackend;
use crate::executor::{Caller, Executor, PooledPort};
use crate::monitor::condition_uncertainty;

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
        let (mut calls, mut uncertainties) = (0, vec![None; goal.targets.len()]);
        let batch =
            PlayBatch::<_, 1>::new(goal, ScalarBackend::new(scenario), slice::from_ref(play));
        let mut trials = batch.run_with(|simulation| {
            let Ok(running) = &mut executor else { return false };
            if let Err(error) = running.run_frame(simulation) {
                executor = Err(error);
                return false;
            }
            calls += running.calls.len() as u64;
            for (reason, target) in uncertainties.iter_mut().zip(&goal.targets) {
                if reason.is_none() && simulation.frame() <= *target.frames.end() {
                    *reason = condition_uncertainty(target.condition, running);
                }
            }
            true
        });
        let mut trial = trials.remove(0);
        let reasons = uncertainties.into_iter().enumerate();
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
