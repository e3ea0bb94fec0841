//! Generates plays: at random, by extending an archived prefix, or by mutating one.
//!
//! The order of the random draws determines what a seed finds, so changing it changes the output.

use followspec_calls::generator::RandomSource;
use followspec_scenario::Control;

use super::archive::{Archive, ArchiveEntry};
use super::goal::SearchGoal;
use super::input::{Hold, Input, Milliseconds, Play, Stick};

/// The next play to try, with at most `max_inputs` inputs.
pub fn next_play(
    goal: &SearchGoal,
    archive: &mut Archive,
    max_inputs: usize,
    source: &mut impl RandomSource,
) -> Play {
    let inputs = match source.below(8) {
        0 => None,
        1..=3 => archive.select_elite(source).map(|entry| extend(goal, entry, source)),
        4 => archive.select_nearest(source).map(|entry| extend(goal, entry, source)),
        _ => archive.select_nearest(source).map(|entry| mutate(goal, entry, source)),
    };
    let mut play = inputs.map_or_else(|| random_play(goal, source), Play::new);
    // Dropping a random input, rather than the last, lets a play at the limit still be extended.
    while play.inputs.len() > max_inputs {
        play.inputs.remove(source.below(play.inputs.len() as u32) as usize);
    }
    play
}

/// A play that is generated from scratch.
pub fn random_play(goal: &SearchGoal, source: &mut impl RandomSource) -> Play {
    let mut inputs = Vec::new();
    let count = 1 + source.below(8);
    add_random_inputs(goal, &mut inputs, goal.start(), count, source);
    Play::new(inputs)
}

/// Appends one to three random inputs to the prefix.
fn extend(goal: &SearchGoal, entry: &ArchiveEntry, source: &mut impl RandomSource) -> Vec<Input> {
    let mut inputs = entry.inputs.clone();
    // An ability that is still held may be released sooner or later than it was.
    for input in &mut inputs {
        if let Some(hold) = &mut input.hold
            && input.at + hold.length > entry.time
            && source.chance(16)
        {
            hold.length = entry.time - input.at + random_duration(goal, source);
        }
    }
    let count = 1 + source.below(3);
    add_random_inputs(goal, &mut inputs, entry.time.max(goal.start()), count, source);
    inputs
}

/// Inserts, removes, replaces, shifts or adjusts up to three of the prefix's inputs.
fn mutate(goal: &SearchGoal, entry: &ArchiveEntry, source: &mut impl RandomSource) -> Vec<Input> {
    let mut inputs = entry.inputs.clone();
    for _ in 0..source.pick(&[1, 1, 2, 3]) {
        let mutation = if inputs.is_empty() { 0 } else { source.below(8) };
        let index = source.below(inputs.len().max(1) as u32) as usize;
        let shift = random_offset(source, &[20, 100, 500]);
        let shifted = |at: Milliseconds| at.saturating_add_signed(shift).max(goal.start());
        match mutation {
            0 => {
                let at = goal.start() + source.below(entry.time.saturating_sub(goal.start()) + 1);
                inputs.push(random_input(goal, at, source));
            }
            1 => _ = inputs.remove(index),
            2 => inputs[index] = random_input(goal, inputs[index].at, source),
            3 => {
                for input in &mut inputs[index..] {
                    input.at = shifted(input.at);
                }
            }
            4 => inputs[index].at = shifted(inputs[index].at),
            _ => adjust(goal, &mut inputs[index], shift, source),
        }
    }
    inputs
}

/// Changes the length of the input's hold, or its direction, or else its time.
fn adjust(goal: &SearchGoal, input: &mut Input, shift: i32, source: &mut impl RandomSource) {
    if let Some(hold) = &mut input.hold
        && source.chance(16)
    {
        hold.length = hold.length.saturating_add_signed(shift);
    } else if let Some(stick) = input.stick.filter(|&stick| stick != Stick::RELEASED) {
        let sizes = [2, 8, 40];
        input.stick = Some(Stick::toward(
            stick.x + random_offset(source, &sizes),
            stick.z + random_offset(source, &sizes),
        ));
    } else {
        input.at = input.at.saturating_add_signed(shift).max(goal.start());
    }
}

/// A uniform number in `-size..=size`, for one of the sizes.
fn random_offset(source: &mut impl RandomSource, sizes: &[i32]) -> i32 {
    let size = source.pick(sizes);
    source.below(2 * size as u32 + 1) as i32 - size
}

fn add_random_inputs(
    goal: &SearchGoal,
    inputs: &mut Vec<Input>,
    from: Milliseconds,
    count: u32,
    source: &mut impl RandomSource,
) {
    let mut at = if source.chance(12) { from + random_duration(goal, source) } else { from };
    for _ in 0..count {
        inputs.push(random_input(goal, at, source));
        at += random_duration(goal, source);
    }
}

/// A length of time: mostly short, but at times as long as the whole scenario.
fn random_duration(goal: &SearchGoal, source: &mut impl RandomSource) -> Milliseconds {
    let longest = source.pick(&[200, 600, 600, 1500, goal.end()]);
    10 + source.below(longest) / 10 * 10
}

fn random_input(goal: &SearchGoal, at: Milliseconds, source: &mut impl RandomSource) -> Input {
    let controls = &goal.scenario.play.controls;
    let mut input = Input { at, ..Input::default() };
    // Walking is most of any play, and goes well with everything else.
    let can_walk = controls.contains(&Control::Walk);
    match if can_walk && source.chance(10) { Control::Walk } else { source.pick(controls) } {
        Control::Walk => input.stick = Some(random_stick(source)),
        Control::Jump => input.jump = true,
        Control::Switch => input.switch = true,
        Control::Ability(ability) => {
            let length = if source.chance(8) { goal.end() } else { random_duration(goal, source) };
            input.hold = Some(Hold { ability, length });
        }
    }
    if can_walk && source.chance(8) {
        input.stick = Some(random_stick(source));
    }
    input
}

fn random_stick(source: &mut impl RandomSource) -> Stick {
    match source.below(8) {
        0 => Stick::RELEASED,
        1..=4 => Stick::toward(random_offset(source, &[1]), random_offset(source, &[1])),
        _ => Stick::toward(random_offset(source, &[100]), random_offset(source, &[100])),
    }
}
