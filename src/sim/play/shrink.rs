//! Shrinks a successful play until it is easy to read and to repeat: fewer acts, less time, rounder
//! numbers.
//!
//! It alternates two steps. Greedy shrinking, in the manner of delta debugging, tries every small
//! deletion or simplification and keeps the best that still succeeds. At a local minimum, a new
//! search looks for a play with fewer acts.

use std::collections::HashSet;
use std::ops::{ControlFlow, Range};

use followspec_common::workers::Workers;
use followspec_scenario::Time;
use itertools::Itertools;

use super::goal::SearchGoal;
use super::input::{Input, Milliseconds, Play, Stick};
use super::search::Search;
use super::trial::{Trial, for_each_trial};
use super::windows::Windows;

/// The budget of a search for a shorter play, in frames times followers.
const SEARCH_BUDGET: u64 = 100_000_000;
/// Likewise, of the search for a more forgiving play.
const RETIMING_BUDGET: u64 = 30_000_000;
/// A window of this length is wide enough for a person.
const FORGIVING_WINDOW: Time = Time::from_milliseconds(200);
const ROUND_TIMES: [Milliseconds; 5] = [1000, 500, 100, 50, 10];
const ROUND_STICKS: [i32; 4] = [100, 50, 10, 5];

/// What shrinking minimises, in lexicographic order.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Size {
    acts: usize,
    presses: usize,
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
    while goal.audit_properties.is_none() && !best.acts.is_empty() && should_continue() {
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
    goal.affordable_plays(SEARCH_BUDGET).min(1 + 384 * (acts as u64 - 1).pow(3))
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

/// Hill climbing among plays that are as short, to widen the narrowest of the acts' [`Windows`].
pub fn most_forgiving(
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
        let widths = windows.list.iter().map(|window| window.width()).zip(0..);
        widths.filter(|(width, act)| acts.contains(act) && *width <= reach).min()
    };
    let narrowest_of_all = |trial: &Trial| narrowest(trial, 0..trial.acts.len(), enough - 1);
    let cost = 2 * u64::from(enough) * best.acts.len() as u64;
    let mut evaluations = goal.affordable_plays(RETIMING_BUDGET) / cost.max(1);
    let mut tried = HashSet::new();
    let mut bottleneck = narrowest_of_all(&best);
    while bottleneck.is_some() && should_continue() {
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

fn size(goal: &SearchGoal, trial: &Trial) -> Size {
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
fn change_each(inputs: &[Input], change: impl Fn(&mut [Input], usize)) -> Vec<Play> {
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
