//! Tries plays, on the implementation that the quest asks for.

use fearless_simd::prelude::*;

use super::audit::audit;
use super::input::Play;
use super::quest::Quest;
use super::table::Table;
use super::trial::{Mark, Trial};
use crate::{Ensemble, Solo, Unwatched};
use followspec_engine::lanes::LANES;
use followspec_engine::with_best_simd;

/// A trial does not depend on the other plays, nor on the implementation.
pub fn try_plays(quest: &Quest, plays: &[Play]) -> Vec<Trial> {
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
    if let Some(properties) = quest.audited {
        for trial in trials.iter_mut().filter(|trial| !trial.is_abandoned) {
            let Some(found) = audit(quest, properties, &trial.acts, trial.frames, trial.checksum)
            else {
                trial.is_abandoned = !trial.succeeded();
                continue;
            };
            if !found.held() && !trial.succeeded() {
                trial.nearest = Mark {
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

fn on_engine<S: Simd>(simd: S, quest: &Quest, plays: &[Play]) -> Vec<Trial> {
    let troupe = Ensemble::new(simd, quest.scenario.reading, quest.scenario.setup.followers.len());
    Table::<_, LANES>::new(quest, troupe, plays).play()
}

fn on_model(quest: &Quest, plays: &[Play]) -> Vec<Trial> {
    let troupe = Solo::new(Unwatched, quest.scenario.reading, quest.scenario.setup.followers.len());
    Table::<_, 1>::new(quest, troupe, plays).play()
}
