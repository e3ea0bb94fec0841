//! Makes a shrunk play easier to perform, by widening the narrowest of its acts' [`Windows`].

use std::collections::HashSet;
use std::ops::Range;

use followspec_common::workers::Workers;
use followspec_scenario::Time;

use super::goal::SearchGoal;
use super::input::{Input, Milliseconds, Play, Stick};
use super::shrink::{Size, change_each, size};
use super::trial::{Trial, for_each_trial};
use super::windows::Windows;

/// In frames times followers.
const BUDGET: u64 = 30_000_000;
/// A window of this length is wide enough for a person.
const FORGIVING_WINDOW: Time = Time::from_milliseconds(200);

/// Hill climbing among plays that are as short. If `should_continue` turns false, this returns the
/// best so far.
pub fn widen(
    goal: &SearchGoal,
    mut best: Trial,
    workers: &impl Workers,
    should_continue: &impl Fn() -> bool,
) -> Trial {
    let enough = goal.scenario.fps.frames_covering(FORGIVING_WINDOW);
    // The width of the narrowest window among these acts, if it is at most `reach`, and its act.
    let narrowest = |trial: &Trial, acts: Range<usize>, reach: u32| {
        let windows =
            Windows::within(goal, &trial.acts, acts.clone(), reach, workers, should_continue);
        let widths = windows.iter().map(|window| window.width()).zip(0..);
        widths.filter(|(width, act)| acts.contains(act) && *width <= reach).min()
    };
    let narrowest_of_all = |trial: &Trial| narrowest(trial, 0..trial.acts.len(), enough - 1);
    let cost = 2 * u64::from(enough) * best.acts.len() as u64;
    let mut evaluations = goal.affordable_plays(BUDGET) / cost.max(1);
    let mut tried = HashSet::new();
    let mut bottleneck = narrowest_of_all(&best);
    while bottleneck.is_some() && evaluations > 0 && should_continue() {
        // Variable neighbourhood descent: the few turnings come first.
        let mut untried = |mut plays: Vec<Play>| {
            plays.retain(|play| tried.insert(play.clone()));
            Some(plays).filter(|plays| !plays.is_empty())
        };
        let inputs = &best.play.inputs;
        let Some(plays) = untried(turnings(inputs)).or_else(|| untried(retimings(goal, inputs)))
        else {
            break;
        };
        let Size { acts, presses, .. } = size(goal, &best);
        let mut candidates = Vec::new();
        for_each_trial(goal, &plays, workers, |trial| {
            if trial.succeeded()
                && trial.acts.len() <= acts
                && size(goal, &trial).presses <= presses
            {
                candidates.push(trial);
            }
            should_continue()
        });
        // Of those that are as forgiving, the first wins.
        candidates.sort_by_cached_key(|trial| size(goal, trial));
        candidates.truncate(evaluations as usize);
        evaluations -= candidates.len() as u64;
        for trial in candidates {
            let Some((width, act)) = bottleneck else { break };
            // Most candidates are no better at the same act, which takes few plays to show.
            if narrowest(&trial, act..act + 1, width).is_none()
                && let own = narrowest_of_all(&trial)
                && own.is_none_or(|(own_width, _)| own_width > width)
            {
                (best, bottleneck) = (trial, own);
            }
        }
    }
    best
}

/// Candidates with one input, or it and all later ones, or the end of a hold, a little earlier or later.
fn retimings(goal: &SearchGoal, inputs: &[Input]) -> Vec<Play> {
    let mut plays = Vec::new();
    for shift in [-200, -100, -50, -20, 20, 50, 100, 200, 500] {
        let shifted = |at: Milliseconds| at.saturating_add_signed(shift).max(goal.start());
        plays.extend(change_each(inputs, |inputs, index| {
            inputs[index].at = shifted(inputs[index].at)
        }));
        plays.extend(change_each(inputs, |inputs, index| {
            inputs[index..].iter_mut().for_each(|input| input.at = shifted(input.at));
        }));
        plays.extend(change_each(inputs, |inputs, index| {
            if let Some(hold) = &mut inputs[index].hold {
                hold.length = hold.length.saturating_add_signed(shift);
            }
        }));
    }
    plays
}

/// Candidates with one direction turned a little.
fn turnings(inputs: &[Input]) -> Vec<Play> {
    let turned = |[x, z]: [i32; 2]| {
        change_each(inputs, |inputs, index| {
            if let Some(stick) =
                inputs[index].stick.as_mut().filter(|stick| **stick != Stick::RELEASED)
            {
                *stick = Stick::toward(stick.x + x, stick.z + z);
            }
        })
    };
    [[-50, 0], [50, 0], [0, -50], [0, 50]].into_iter().flat_map(turned).collect()
}
