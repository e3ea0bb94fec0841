//! Evaluates plays: simulates them on the backend that the goal asks for, and audits them if it
//! asks for that too. The result for one play is a [`Trial`].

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
}

/// Returns a trial for each play. It depends neither on the other plays nor on the backend.
pub fn try_plays(goal: &SearchGoal, plays: &[Play]) -> Vec<Trial> {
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
            trial.audit = audit(goal, properties, &trial.acts, trial.frames, trial.checksum);
            match &trial.audit {
                None => trial.is_abandoned = !trial.succeeded(),
                // A failed audit is what the search is looking for, so it counts as a success.
                Some(audit) if !audit.passed() && !trial.succeeded() => {
                    trial.nearest.frame = trial.frames;
                    trial.nearest.distance = 0.0;
                    trial.nearest.acts = trial.acts.len();
                }
                Some(_) => {}
            }
        }
    }
    trials
}
