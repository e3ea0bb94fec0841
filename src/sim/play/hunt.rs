//! A whole search, from its first play to its last shrinking.

use std::ops::ControlFlow;

use super::quest::SearchGoal;
use super::search::{Progress, Search};
use super::shrink::shrink;
use super::trial::Trial;
use followspec_common::parallel::Workers;

/// Returns the play that succeeded, shrunk, or else the one that came nearest. `watch` can end the
/// search, and `may_go_on` the shrinking.
pub fn search_and_shrink(
    quest: &SearchGoal,
    seed: u64,
    most_plays: u64,
    workers: &impl Workers,
    mut watch: impl FnMut(&Progress) -> ControlFlow<()>,
    may_go_on: &impl Fn() -> bool,
) -> (Progress, Trial) {
    let mut search = Search::new(quest, seed);
    search.run(most_plays, workers, &mut watch);
    let mut best = search.progress.best.clone().expect("a search tries one play at least");
    if best.succeeded() {
        let _ = watch(&search.progress);
        best = shrink(quest, best, workers, may_go_on);
    }
    (search.progress, best)
}
