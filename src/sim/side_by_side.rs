//! Several runs of a scenario, kept level in time.

use super::parting::{self, History, Parting};
use super::run::Run;
use crate::port::PortError;

/// Takes every run to its end. After each frame, `watch` is given that run and its index.
///
/// Returns, for each run after the first, where it parts from the first.
pub fn side_by_side<E: From<PortError>>(
    runs: &mut [Run],
    mut watch: impl FnMut(usize, &Run) -> Result<(), E>,
) -> Result<Vec<Option<Parting>>, E> {
    let mut partings = vec![None; runs.len() - 1];
    let mut histories = vec![History::default(); runs.len()];
    while let Some(next) = furthest_behind(runs) {
        runs[next].advance()?;
        watch(next, &runs[next])?;
        if partings.iter().all(Option::is_some) {
            continue;
        }
        histories[next].note(&runs[next]);
        for (other, parting) in (1..).zip(&mut partings) {
            if parting.is_none() && (next == 0 || next == other) {
                *parting = if runs[0].scenario().fps == runs[other].scenario().fps {
                    parting::in_call(&runs[0], &runs[other])
                } else {
                    parting::in_position(&histories[0], &histories[other])
                };
            }
        }
    }
    for (other, parting) in runs[1..].iter().zip(&mut partings) {
        if parting.is_none() {
            *parting = parting::at_the_end(&runs[0], other);
        }
    }
    Ok(partings)
}

/// The unfinished run whose next frame comes soonest.
fn furthest_behind(runs: &[Run]) -> Option<usize> {
    let due = |index: usize| runs[index].scenario().fps.seconds_at(runs[index].frame() + 1);
    let unfinished = (0..runs.len()).filter(|&index| !runs[index].is_over());
    unfinished.min_by(|&one, &other| due(one).total_cmp(&due(other)))
}
