//! Evaluates plays: simulates them on the backend that the goal asks for, and audits them if it
//! asks for that too. The result for one play is a [`Trial`].

use std::ops::ControlFlow;

use followspec_common::workers::Workers;
use followspec_engine::lanes::LANES;
use followspec_engine::with_best_simd;
use followspec_scenario::{Ability, Act};
use followspec_spec::Vec3;

use super::audit::{Audit, Checksum, audit};
use super::batch::PlayBatch;
use super::goal::SearchGoal;
use super::input::Play;
use crate::MetPrerequisites;
use crate::backend::{ScalarBackend, SimdBackend};

/// The result of one play.
#[derive(Clone, Debug)]
pub struct Trial {
    /// The inputs that took effect.
    pub play: Play,
    pub acts: Vec<Act>,
    /// If it stopped early with an ability in use, the act that would have ended the ability.
    pub release: Option<Act>,
    /// The frame with the least distance.
    pub nearest: Sample,
    /// Taken about ten times a second, for the archive.
    pub samples: Vec<Sample>,
    /// How many frames were played.
    pub frames: u32,
    /// Of the followers in those frames, if the goal asks for audits.
    pub checksum: Checksum,
    pub audit: Option<Audit>,
    pub prerequisites: MetPrerequisites,
    /// The search was cancelled before this play, or its audit, was over.
    pub is_abandoned: bool,
}

/// The state of a play at the end of a frame.
#[derive(Clone, Copy, Debug)]
pub struct Sample {
    pub frame: u32,
    /// The branch distance to the nearest target. At 0 the target is met.
    pub distance: f64,
    /// How many acts led here.
    pub acts: usize,
    pub leader: Vec3,
    pub ability: Ability,
    /// A bit for each follower and notable rule that has fired. Beyond 64, the bits wrap around.
    pub fired: u64,
}

impl Sample {
    /// Further from the goal than any real sample.
    pub(super) const NONE: Sample = Sample {
        frame: 0,
        distance: f64::INFINITY,
        acts: 0,
        leader: Vec3::ZERO,
        ability: Ability::None,
        fired: 0,
    };
}

impl Trial {
    pub fn succeeded(&self) -> bool {
        self.nearest.distance == 0.0
    }

    /// A failed audit is what the search is looking for, so it counts as a success.
    pub(super) fn set_audit(&mut self, audit: Audit) {
        if !audit.passed() && !self.succeeded() {
            self.nearest.frame = self.frames;
            self.nearest.distance = 0.0;
            self.nearest.acts = self.acts.len();
        }
        self.audit = Some(audit);
    }
}

/// Returns a trial for each play. It depends neither on the other plays nor on the backend.
pub fn try_plays(goal: &SearchGoal, plays: &[Play]) -> Vec<Trial> {
    if let Some(port) = goal.port {
        return plays.iter().map(|play| port.try_play(goal, play)).collect();
    }
    let mut trials = Vec::with_capacity(plays.len());
    if goal.on_engine {
        for batch in plays.chunks(LANES) {
            trials.extend(with_best_simd!(simd => {
                PlayBatch::<_, LANES>::new(goal, SimdBackend::new(simd, goal.scenario), batch).run()
            }));
        }
    } else {
        for batch in plays.chunks(1) {
            let backend = ScalarBackend::new(goal.scenario);
            trials.extend(PlayBatch::<_, 1>::new(goal, backend, batch).run());
        }
    }
    if let Some(properties) = goal.audit_properties {
        for trial in trials.iter_mut().filter(|trial| !trial.is_abandoned) {
            match audit(goal, properties, &trial.acts, trial.frames, trial.checksum) {
                None => trial.is_abandoned = !trial.succeeded(),
                Some(audit) => trial.set_audit(audit),
            }
        }
    }
    trials
}

/// Tries the plays in parallel, and passes their trials to `consume` in order, until it returns false.
pub(super) fn for_each_trial(
    goal: &SearchGoal,
    plays: &[Play],
    workers: &impl Workers,
    mut consume: impl FnMut(Trial) -> bool,
) {
    let batches: Vec<&[Play]> = plays.chunks(goal.batch_size()).collect();
    let work = |batch: u64| try_plays(goal, batches[batch as usize]);
    let _ = workers.map_ordered(0..batches.len() as u64, work, |trials| {
        if trials.into_iter().all(&mut consume) {
            ControlFlow::Continue(())
        } else {
            ControlFlow::Break(())
        }
    });
}
