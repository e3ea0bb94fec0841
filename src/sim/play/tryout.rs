//! Tries plays, on the implementation that the quest asks for.

use fearless_simd::prelude::*;

use super::audit::audit;
use super::input::Play;
use super::quest::SearchGoal;
use super::table::PlayBatch;
use super::trial::{Sample, Trial};
use crate::{ModelExecutor, ScalarBackend, SimdBackend};
use followspec_engine::lanes::LANES;
use followspec_engine::with_best_simd;

/// A trial does not depend on the other plays, nor on the implementation.
pub fn try_plays(quest: &SearchGoal, plays: &[Play]) -> Vec<Trial> {
    let mut trials = Vec::with_capacity(plays.len());
    if quest.on_engine {
        for block in plays.chunks(LANES) {
            trials.extend(with_best_simd!(simd => on_engine(simd, quest, block)));
        }
    } else {
        for one in plays.chunks(1) {
            trials.extend(on_model(quest, one));
        }
    }
    if let Some(properties) = quest.audit_properties {
        for trial in trials.iter_mut().filter(|trial| !trial.is_abandoned) {
            let Some(found) = audit(quest, properties, &trial.acts, trial.frames, trial.checksum)
            else {
                trial.is_abandoned = !trial.succeeded();
                continue;
            };
            if !found.passed() && !trial.succeeded() {
                trial.nearest = Sample {
                    frame: trial.frames,
                    distance: 0.0,
                    acts: trial.acts.len(),
                    ..trial.nearest
                };
            }
            trial.audit = Some(found);
        }
    }
    trials
}

fn on_engine<S: Simd>(simd: S, quest: &SearchGoal, plays: &[Play]) -> Vec<Trial> {
    let troupe =
        SimdBackend::new(simd, quest.scenario.reading, quest.scenario.setup.followers.len());
    PlayBatch::<_, LANES>::new(quest, troupe, plays).play()
}

fn on_model(quest: &SearchGoal, plays: &[Play]) -> Vec<Trial> {
    let troupe = ScalarBackend::new(
        ModelExecutor,
        quest.scenario.reading,
        quest.scenario.setup.followers.len(),
    );
    PlayBatch::<_, 1>::new(quest, troupe, plays).play()
}
