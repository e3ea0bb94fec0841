//! New plays: from nothing, by going on from a known one, or by changing it a little.

use super::archive::{Archive, ArchiveEntry};
use super::input::{Hold, Input, Milliseconds, Play, Stick};
use super::quest::SearchGoal;
use followspec_calls::generator::RandomSource;
use followspec_scenario::Control;

/// The next play to try. It has at most so many inputs.
pub fn invent(
    quest: &SearchGoal,
    archive: &mut Archive,
    most_inputs: usize,
    source: &mut impl RandomSource,
) -> Play {
    let inputs = match source.below(8) {
        0 => None,
        1..=3 => archive.promising(source).map(|foothold| gone_on(quest, foothold, source)),
        4 => archive.near(source).map(|foothold| gone_on(quest, foothold, source)),
        _ => archive.near(source).map(|foothold| varied(quest, foothold, source)),
    };
    let mut play = inputs.map_or_else(|| random_play(quest, source), Play::new);
    // Dropping any input, and not the last, lets a play that is full go further.
    while play.inputs.len() > most_inputs {
        play.inputs.remove(source.below(play.inputs.len() as u32) as usize);
    }
    play
}

/// A play that owes nothing to any other.
pub fn random_play(quest: &SearchGoal, source: &mut impl RandomSource) -> Play {
    let mut inputs = Vec::new();
    let count = 1 + source.below(8);
    add_inputs(quest, &mut inputs, quest.start(), count, source);
    Play::new(inputs)
}

fn gone_on(
    quest: &SearchGoal,
    foothold: &ArchiveEntry,
    source: &mut impl RandomSource,
) -> Vec<Input> {
    let mut inputs = foothold.inputs.clone();
    // An ability that is still held may be let go sooner or later than it was.
    for input in &mut inputs {
        if let Some(hold) = &mut input.hold
            && input.at + hold.length > foothold.time
            && source.chance(16)
        {
            hold.length = foothold.time - input.at + pause(quest, source);
        }
    }
    let count = 1 + source.below(3);
    add_inputs(quest, &mut inputs, foothold.time.max(quest.start()), count, source);
    inputs
}

fn varied(
    quest: &SearchGoal,
    foothold: &ArchiveEntry,
    source: &mut impl RandomSource,
) -> Vec<Input> {
    let mut inputs = foothold.inputs.clone();
    let moved = |at: Milliseconds, by: i32| at.saturating_add_signed(by).max(quest.start());
    for _ in 0..source.pick(&[1, 1, 2, 3]) {
        let change = if inputs.is_empty() { 0 } else { source.below(8) };
        let place = source.below(inputs.len().max(1) as u32) as usize;
        let shift = nudge(source, &[20, 100, 500]);
        match change {
            0 => {
                let at =
                    quest.start() + source.below(foothold.time.saturating_sub(quest.start()) + 1);
                inputs.push(any_input(quest, at, source));
            }
            1 => _ = inputs.remove(place),
            2 => inputs[place] = any_input(quest, inputs[place].at, source),
            3 => {
                for input in &mut inputs[place..] {
                    input.at = moved(input.at, shift);
                }
            }
            4 => inputs[place].at = moved(inputs[place].at, shift),
            _ => adjust(&mut inputs[place], shift, source, moved),
        }
    }
    inputs
}

/// Changes the length of the input's hold, or its direction, or else its time.
fn adjust(
    input: &mut Input,
    shift: i32,
    source: &mut impl RandomSource,
    moved: impl Fn(Milliseconds, i32) -> Milliseconds,
) {
    if let Some(hold) = &mut input.hold
        && source.chance(16)
    {
        hold.length = hold.length.saturating_add_signed(shift);
    } else if let Some(stick) = input.stick.filter(|&stick| stick != Stick::RELEASED) {
        let sizes = [2, 8, 40];
        input.stick =
            Some(Stick::toward(stick.x + nudge(source, &sizes), stick.z + nudge(source, &sizes)));
    } else {
        input.at = moved(input.at, shift);
    }
}

/// A number within one of the sizes, either way.
fn nudge(source: &mut impl RandomSource, sizes: &[i32]) -> i32 {
    let size = source.pick(sizes);
    source.below(2 * size as u32 + 1) as i32 - size
}

fn add_inputs(
    quest: &SearchGoal,
    inputs: &mut Vec<Input>,
    from: Milliseconds,
    count: u32,
    source: &mut impl RandomSource,
) {
    let mut at = if source.chance(12) { from + pause(quest, source) } else { from };
    for _ in 0..count {
        inputs.push(any_input(quest, at, source));
        at += pause(quest, source);
    }
}

/// A length of time: mostly short, but at times as long as the whole scenario.
fn pause(quest: &SearchGoal, source: &mut impl RandomSource) -> Milliseconds {
    let longest = source.pick(&[200, 600, 600, 1500, quest.end()]);
    10 + source.below(longest) / 10 * 10
}

fn any_input(quest: &SearchGoal, at: Milliseconds, source: &mut impl RandomSource) -> Input {
    let controls = &quest.scenario.play.controls;
    let mut input = Input { at, ..Input::default() };
    // Walking is most of any play, and goes well with everything else.
    let can_walk = controls.contains(&Control::Walk);
    match if can_walk && source.chance(10) { Control::Walk } else { source.pick(controls) } {
        Control::Walk => input.stick = Some(any_stick(source)),
        Control::Jump => input.jump = true,
        Control::Switch => input.switch = true,
        Control::Ability(ability) => {
            let length = if source.chance(8) { quest.end() } else { pause(quest, source) };
            input.hold = Some(Hold { ability, length });
        }
    }
    if can_walk && source.chance(8) {
        input.stick = Some(any_stick(source));
    }
    input
}

fn any_stick(source: &mut impl RandomSource) -> Stick {
    match source.below(8) {
        0 => Stick::RELEASED,
        1..=4 => Stick::toward(nudge(source, &[1]), nudge(source, &[1])),
        _ => Stick::toward(nudge(source, &[100]), nudge(source, &[100])),
    }
}
