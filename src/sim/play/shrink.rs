//! Shrinks a successful play until it is easy to read and to repeat: fewer acts, less time, rounder
//! numbers.
//!
//! It alternates two steps. Greedy shrinking, in the manner of delta debugging, tries every small
//! deletion or simplification and keeps the best that still succeeds. At a local minimum, a new
//! search looks for a play with fewer acts.

use std::ops::ControlFlow;

use followspec_common::workers::Workers;
use itertools::Itertools;

use super::goal::SearchGoal;
use super::input::{Input, Milliseconds, Play, Stick};
use super::search::Search;
use super::trial::{Trial, for_each_trial};

/// The budget of a search for a shorter play, in frames times followers.
const SEARCH_BUDGET: u64 = 100_000_000;
const ROUND_TIMES: [Milliseconds; 5] = [1000, 500, 100, 50, 10];
const ROUND_STICKS: [i32; 4] = [100, 50, 10, 5];

/// What shrinking minimises, in lexicographic order.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Size {
    pub acts: usize,
    pub presses: usize,
    half_seconds: Milliseconds,
    /// How far the times and directions are from round numbers.
    digits: usize,
    frame: u32,
}

/// If `should_continue` turns false, this returns the best play so far.
pub fn shrink(
    goal: &SearchGoal,
    found: Trial,
    workers: &impl Workers,
    should_continue: &impl Fn() -> bool,
) -> Trial {
    // The audit is slow, and is needed only if it is what failed.
    let mut goal = goal.clone();
    if found.audit.as_ref().is_none_or(|audit| audit.passed()) {
        goal.audit_properties = None;
    }
    let mut best = shrink_greedily(&goal, found, workers, should_continue);
    // Removing an act often means retuning the others, which takes a search of its own.
    while goal.audit_properties.is_none() && best.acts.len() > 1 && should_continue() {
        let stricter = SearchGoal { max_acts: Some(best.acts.len() - 1), ..goal.clone() };
        let mut search = Search::new(&stricter, best.acts.len() as u64);
        search.hints = deletions(&best.play.inputs);
        search.run(play_budget(&goal, best.acts.len()), workers, |_| {
            if should_continue() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        });
        let Some(shorter) = search.progress.found() else { break };
        best = shrink_greedily(&goal, shorter.clone(), workers, should_continue);
    }
    best
}

/// The more acts a play has, the harder it is to follow, and the more a shorter one is worth.
fn play_budget(goal: &SearchGoal, acts: usize) -> u64 {
    goal.affordable_plays(SEARCH_BUDGET).min(384 * (acts as u64 - 1).pow(3))
}

/// Takes the smallest candidate that still succeeds, and repeats until none is smaller.
fn shrink_greedily(
    goal: &SearchGoal,
    mut best: Trial,
    workers: &impl Workers,
    should_continue: &impl Fn() -> bool,
) -> Trial {
    while should_continue() {
        let inputs = &best.play.inputs;
        let plays = [deletions(inputs), shortenings(goal, inputs), roundings(goal, inputs)];
        let plays = plays.into_iter().flatten().unique().collect_vec();
        let before = size(goal, &best);
        for_each_trial(goal, &plays, workers, |trial| {
            if trial.succeeded() && size(goal, &trial) < size(goal, &best) {
                best = trial;
            }
            should_continue()
        });
        if size(goal, &best) == before {
            break;
        }
    }
    best
}

pub(super) fn size(goal: &SearchGoal, trial: &Trial) -> Size {
    let mut presses = usize::from(trial.release.is_some());
    let mut digits = 0;
    for act in trial.acts.iter().chain(&trial.release) {
        let at = act.at.milliseconds_rounded_up() as Milliseconds;
        digits += ROUND_TIMES.iter().filter(|&&unit| !at.is_multiple_of(unit)).count();
    }
    for input in &trial.play.inputs {
        let parts = [input.stick.is_some(), input.hold.is_some(), input.jump, input.switch];
        presses += parts.into_iter().filter(|&is_pressed| is_pressed).count();
        if let Some(Stick { x, z }) = input.stick {
            digits += ROUND_STICKS.iter().filter(|&&unit| x % unit != 0 || z % unit != 0).count();
        }
    }
    let frame = trial.nearest.frame;
    Size { acts: trial.acts.len(), presses, half_seconds: goal.time_of(frame) / 500, digits, frame }
}

/// One candidate for each input that `change` has an effect on.
pub(super) fn change_each(inputs: &[Input], change: impl Fn(&mut [Input], usize)) -> Vec<Play> {
    let mut plays = Vec::new();
    for index in 0..inputs.len() {
        let mut changed = inputs.to_vec();
        change(&mut changed, index);
        if changed != inputs {
            plays.push(Play::new(changed));
        }
    }
    plays
}

/// Candidates with up to three consecutive inputs deleted, one press removed, or two acts merged.
fn deletions(inputs: &[Input]) -> Vec<Play> {
    let mut plays = Vec::new();
    for first in 0..inputs.len() {
        for end in first + 1..=inputs.len().min(first + 3) {
            plays.push(Play::new([&inputs[..first], &inputs[end..]].concat()));
        }
    }
    plays.extend(change_each(inputs, |inputs, index| inputs[index].stick = None));
    plays.extend(change_each(inputs, |inputs, index| inputs[index].hold = None));
    plays.extend(change_each(inputs, |inputs, index| inputs[index].jump = false));
    plays.extend(change_each(inputs, |inputs, index| inputs[index].switch = false));
    // Two inputs at one time are one act, and a button that is never released saves another.
    plays.extend(change_each(inputs, |inputs, index| {
        inputs[index].at = inputs[index.saturating_sub(1)].at
    }));
    plays.extend(change_each(inputs, |inputs, index| {
        inputs[index.saturating_sub(1)].at = inputs[index].at
    }));
    plays.extend(change_each(inputs, |inputs, index| {
        if let Some(hold) = &mut inputs[index].hold {
            hold.length = Milliseconds::MAX / 2;
        }
    }));
    plays
}

/// Candidates with a wait or a hold shortened.
fn shortenings(goal: &SearchGoal, inputs: &[Input]) -> Vec<Play> {
    let mut plays = Vec::new();
    for cut in [Milliseconds::MAX, 8000, 2000, 1000, 500, 200, 100, 50] {
        plays.extend(change_each(inputs, |inputs, index| {
            let earliest = if index == 0 { goal.start() } else { inputs[index - 1].at };
            let cut = cut.min(inputs[index].at - earliest);
            for input in &mut inputs[index..] {
                input.at -= cut;
            }
        }));
        plays.extend(change_each(inputs, |inputs, index| {
            if let Some(hold) = &mut inputs[index].hold {
                hold.length = hold.length.min(goal.end()).saturating_sub(cut);
            }
        }));
    }
    plays
}

/// Candidates with a time or a direction rounded.
fn roundings(goal: &SearchGoal, inputs: &[Input]) -> Vec<Play> {
    let mut plays = Vec::new();
    for unit in ROUND_TIMES {
        for round_up in [0, unit] {
            let rounded = |time: Milliseconds| (time / unit * unit + round_up).max(goal.start());
            plays.extend(change_each(inputs, |inputs, index| {
                inputs[index].at = rounded(inputs[index].at)
            }));
            plays.extend(change_each(inputs, |inputs, index| {
                let input = &mut inputs[index];
                if let Some(hold) = &mut input.hold {
                    hold.length = rounded(input.at + hold.length).saturating_sub(input.at);
                }
            }));
        }
    }
    for unit in ROUND_STICKS {
        let rounded = |part: i32| (part + unit / 2).div_euclid(unit) * unit;
        plays.extend(change_each(inputs, |inputs, index| {
            if let Some(stick) = &mut inputs[index].stick {
                *stick = Stick { x: rounded(stick.x), z: rounded(stick.z) };
            }
        }));
    }
    plays
}
