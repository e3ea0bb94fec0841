//! How exact a play must be: for each act, the frames to which it alone can be moved with the goal
//! still met, and whether it survives a small change of its start.
//!
//! Success is not monotonic in time, so bisection could step over a hole. Every frame is tried, from
//! the act's own outward, until one fails.

use std::ops::Range;

use followspec_common::workers::Workers;
use followspec_scenario::{Ability, Act};
use followspec_spec::Vec3;
use serde::Serialize;

use super::goal::SearchGoal;
use super::input::{Hold, Input, Milliseconds, Play, Stick};
use super::trial::{for_each_trial, try_plays};

/// For all the windows of a play, as [`SearchGoal::affordable_plays`] counts.
const BUDGET: u64 = 30_000_000;
/// Each act gets this many plays even where they cost more, as on a port.
const MIN_PLAYS_PER_ACT: u64 = 64;
/// Far less than a player can control, and far more than a rounding error.
pub const NUDGE: f32 = 0.001;

#[derive(Default)]
pub struct Windows {
    /// One for each act.
    pub list: Vec<Window>,
    /// The play fails if the leader starts a very little way off.
    pub is_fragile: bool,
}

#[derive(Clone, Copy, Serialize)]
pub struct Window {
    pub frame: u32,
    pub first: u32,
    pub last: u32,
    /// Whether the frames before `first`, and those after `last`, have yet to be tried.
    #[serde(skip)]
    pub is_open: [bool; 2],
}

impl Window {
    pub fn width(&self) -> u32 {
        self.last - self.first + 1
    }

    pub fn is_complete(&self) -> bool {
        self.is_open == [false; 2]
    }

    pub fn is_frame_perfect(&self) -> bool {
        self.is_complete() && self.width() == 1
    }
}

impl Windows {
    /// The windows of acts that meet the goal, as far as the budget and `should_continue` allow.
    pub fn measure(
        goal: &SearchGoal,
        acts: &[Act],
        workers: &impl Workers,
        should_continue: &impl Fn() -> bool,
    ) -> Windows {
        let is_fragile = is_fragile(goal, acts);
        let list = Windows::within(goal, acts, 0..acts.len(), u32::MAX, workers, should_continue);
        Windows { list, is_fragile }
    }

    /// The windows alone. It moves only the acts in `moved`, and none further than `reach` frames.
    pub(super) fn within(
        goal: &SearchGoal,
        acts: &[Act],
        moved: Range<usize>,
        reach: u32,
        workers: &impl Workers,
        should_continue: &impl Fn() -> bool,
    ) -> Vec<Window> {
        let scenario = goal.scenario;
        let playable = scenario.fps.frame_at(scenario.play.from)..=scenario.frame_count();
        let frames = Vec::from_iter(acts.iter().map(|act| scenario.fps.frame_at(act.at)));
        let unmeasured = |(index, &frame)| Window {
            frame,
            first: frame,
            last: frame,
            is_open: [moved.contains(&index); 2],
        };
        let mut list = Vec::from_iter(frames.iter().enumerate().map(unmeasured));
        // A play ends when it meets the goal, so it is charged only for the frames that it ran.
        let mut frames_left =
            goal.affordable_plays(BUDGET).max(MIN_PLAYS_PER_ACT * acts.len() as u64)
                * u64::from(scenario.frame_count());

        // Each round moves every open end a little further, so a budget that runs out is spread evenly.
        let step = goal.batch_size() as u32;
        for nearest in (1..=reach).step_by(step as usize) {
            let (mut moves, mut plays) = (Vec::new(), Vec::new());
            for (index, window) in list.iter_mut().enumerate() {
                for (end, direction) in [-1, 1].into_iter().enumerate() {
                    let distances = nearest..=reach.min(nearest + step - 1);
                    let targets = distances.map_while(|distance| {
                        window.frame.checked_add_signed(direction * distance as i32)
                    });
                    let count = moves.len();
                    for frame in
                        targets.take_while(|frame| window.is_open[end] && playable.contains(frame))
                    {
                        let mut frames = frames.clone();
                        frames[index] = frame;
                        plays.push(play_of(goal, acts, &frames));
                        moves.push((index, end, frame));
                    }
                    window.is_open[end] = moves.len() > count;
                }
            }
            if moves.is_empty() || frames_left == 0 || !should_continue() {
                break;
            }
            let mut moves = moves.into_iter();
            for_each_trial(goal, &plays, workers, |trial| {
                let (index, end, frame) = moves.next().expect("there is a move for each play");
                let window = &mut list[index];
                frames_left = if trial.is_abandoned {
                    0
                } else {
                    frames_left.saturating_sub(trial.frames.into())
                };
                if trial.is_abandoned || !window.is_open[end] {
                    return !trial.is_abandoned;
                }
                window.is_open[end] = trial.succeeded();
                if trial.succeeded() && end == 0 {
                    window.first = frame;
                } else if trial.succeeded() && trial.nearest.frame < frame {
                    // The goal is met before the act, so it may come at any later time.
                    (window.last, window.is_open[end]) = (*playable.end(), false);
                } else if trial.succeeded() {
                    window.last = frame;
                }
                true
            });
            if moves.next().is_some() {
                break;
            }
        }
        list
    }
}

fn is_fragile(goal: &SearchGoal, acts: &[Act]) -> bool {
    let frames = Vec::from_iter(acts.iter().map(|act| goal.scenario.fps.frame_at(act.at)));
    let plays = [play_of(goal, acts, &frames)];
    [Vec3::X, Vec3::NEG_X, Vec3::Z, Vec3::NEG_Z].into_iter().any(|direction| {
        let mut scenario = goal.scenario.clone();
        scenario.setup.leader.position += direction * NUDGE;
        let trial =
            try_plays(&SearchGoal { scenario: &scenario, ..goal.clone() }, &plays).remove(0);
        !trial.succeeded() && !trial.is_abandoned
    })
}

/// The inputs that give these acts on these frames. The gamepad still drops what is impossible there.
fn play_of(goal: &SearchGoal, acts: &[Act], frames: &[u32]) -> Play {
    let input = |(index, act): (usize, &Act)| {
        let at = goal.time_of(frames[index]);
        let release = (index + 1..acts.len()).find(|&later| acts[later].ability.is_some());
        let length = release
            .map_or(Milliseconds::MAX / 2, |later| goal.time_of(frames[later]).saturating_sub(at));
        let hold = act
            .ability
            .filter(|&ability| ability != Ability::None)
            .map(|ability| Hold { ability, length });
        Input {
            at,
            stick: act.walk.map(Stick::from_direction),
            jump: act.jump,
            switch: act.switch,
            hold,
        }
    };
    Play::new(acts.iter().enumerate().map(input).collect())
}
