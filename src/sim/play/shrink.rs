//! Makes a play that has succeeded easy to read and to repeat: fewer acts, less time, rounder numbers.

use std::ops::ControlFlow;

use super::input::{Input, Milliseconds, Play, Stick};
use super::quest::SearchGoal;
use super::search::Search;
use super::trial::Trial;
use super::tryout::try_plays;
use followspec_common::parallel::Workers;
use followspec_engine::lanes::LANES;

/// The most that a search for a shorter play may take, in frames times followers.
const MOST_EFFORT: u64 = 100_000_000;
const ROUND_TIMES: [Milliseconds; 5] = [1000, 500, 100, 50, 10];
const ROUND_STICKS: [i32; 4] = [100, 50, 10, 5];

/// The lesser play is the better. The fields count in this order.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Size {
    acts: usize,
    presses: usize,
    half_seconds: Milliseconds,
    digits: usize,
    frame: u32,
}

/// Shrinking can be cut short by `may_go_on`, and then gives the best so far.
pub fn shrink(
    quest: &SearchGoal,
    found: Trial,
    workers: &impl Workers,
    may_go_on: &impl Fn() -> bool,
) -> Trial {
    // The audit is slow, and is needed only if it is what failed.
    let mut quest = quest.clone();
    if found.audit.as_ref().is_none_or(|audit| audit.passed()) {
        quest.audit_properties = None;
    }
    let mut best = simplified(&quest, found, workers, may_go_on);
    // Leaving an act out often takes retuning the rest, which is a search of its own.
    while quest.audit_properties.is_none() && !best.acts.is_empty() && may_go_on() {
        let stricter = SearchGoal { max_acts: Some(best.acts.len() - 1), ..quest.clone() };
        let mut search = Search::new(&stricter, best.acts.len() as u64);
        search.hints = with_less(&best.play.inputs);
        search.run(plays_worth_trying(&quest, best.acts.len()), workers, |_| {
            if may_go_on() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        });
        let Some(shorter) = search.progress.found() else { break };
        best = simplified(&quest, shorter.clone(), workers, may_go_on);
    }
    best
}

/// The more acts a play has, the harder it is to follow, and the more a shorter one is worth.
fn plays_worth_trying(quest: &SearchGoal, acts: usize) -> u64 {
    let followers = quest.scenario.setup.followers.len().max(1) as u64;
    let affordable = MOST_EFFORT / (u64::from(quest.scenario.frame_count()) * followers);
    affordable.min(128 * (acts as u64).pow(3))
}

/// Takes the best of all small changes, for as long as one of them still succeeds.
fn simplified(
    quest: &SearchGoal,
    mut best: Trial,
    workers: &impl Workers,
    may_go_on: &impl Fn() -> bool,
) -> Trial {
    while may_go_on() {
        let inputs = &best.play.inputs;
        let plays = [with_less(inputs), sooner(quest, inputs), rounder(quest, inputs)].concat();
        let blocks: Vec<&[Play]> = plays.chunks(LANES).collect();
        let before = size(quest, &best);
        let work = |block: u64| try_plays(quest, blocks[block as usize]);
        let _ = workers.map_ordered(0..blocks.len() as u64, work, |trials| {
            for trial in trials {
                if trial.succeeded() && size(quest, &trial) < size(quest, &best) {
                    best = trial;
                }
            }
            if may_go_on() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        });
        if size(quest, &best) == before {
            break;
        }
    }
    best
}

fn size(quest: &SearchGoal, trial: &Trial) -> Size {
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
    Size {
        acts: trial.acts.len(),
        presses,
        half_seconds: quest.time_of(frame) / 500,
        digits,
        frame,
    }
}

/// The play with each input in turn changed in one way.
fn each_changed(inputs: &[Input], change: impl Fn(&mut [Input], usize)) -> Vec<Play> {
    let mut plays = Vec::new();
    for place in 0..inputs.len() {
        let mut changed = inputs.to_vec();
        change(&mut changed, place);
        if changed != inputs {
            plays.push(Play::new(changed));
        }
    }
    plays
}

fn with_less(inputs: &[Input]) -> Vec<Play> {
    let mut plays = Vec::new();
    for first in 0..inputs.len() {
        for end in first + 1..=inputs.len().min(first + 3) {
            plays.push(Play::new([&inputs[..first], &inputs[end..]].concat()));
        }
    }
    plays.extend(each_changed(inputs, |inputs, place| inputs[place].stick = None));
    plays.extend(each_changed(inputs, |inputs, place| inputs[place].hold = None));
    plays.extend(each_changed(inputs, |inputs, place| inputs[place].jump = false));
    plays.extend(each_changed(inputs, |inputs, place| inputs[place].switch = false));
    // Two inputs at one time are one act, and a button that is never let go saves another.
    plays.extend(each_changed(inputs, |inputs, place| {
        inputs[place].at = inputs[place.saturating_sub(1)].at
    }));
    plays.extend(each_changed(inputs, |inputs, place| {
        inputs[place.saturating_sub(1)].at = inputs[place].at
    }));
    plays.extend(each_changed(inputs, |inputs, place| {
        if let Some(hold) = &mut inputs[place].hold {
            hold.length = Milliseconds::MAX / 2;
        }
    }));
    plays
}

/// The play with some waiting cut out.
fn sooner(quest: &SearchGoal, inputs: &[Input]) -> Vec<Play> {
    let mut plays = Vec::new();
    for cut in [Milliseconds::MAX, 8000, 2000, 1000, 500, 200, 100, 50] {
        plays.extend(each_changed(inputs, |inputs, place| {
            let earliest = if place == 0 { quest.start() } else { inputs[place - 1].at };
            let cut = cut.min(inputs[place].at - earliest);
            for input in &mut inputs[place..] {
                input.at -= cut;
            }
        }));
        plays.extend(each_changed(inputs, |inputs, place| {
            if let Some(hold) = &mut inputs[place].hold {
                hold.length = hold.length.min(quest.end()).saturating_sub(cut);
            }
        }));
    }
    plays
}

fn rounder(quest: &SearchGoal, inputs: &[Input]) -> Vec<Play> {
    let mut plays = Vec::new();
    for unit in ROUND_TIMES {
        for round_up in [0, unit] {
            let rounded = |time: Milliseconds| (time / unit * unit + round_up).max(quest.start());
            plays.extend(each_changed(inputs, |inputs, place| {
                inputs[place].at = rounded(inputs[place].at)
            }));
            plays.extend(each_changed(inputs, |inputs, place| {
                let input = &mut inputs[place];
                if let Some(hold) = &mut input.hold {
                    hold.length = rounded(input.at + hold.length).saturating_sub(input.at);
                }
            }));
        }
    }
    for unit in ROUND_STICKS {
        let rounded = |part: i32| (part + unit / 2).div_euclid(unit) * unit;
        plays.extend(each_changed(inputs, |inputs, place| {
            if let Some(stick) = &mut inputs[place].stick {
                *stick = Stick { x: rounded(stick.x), z: rounded(stick.z) };
            }
        }));
    }
    plays
}
