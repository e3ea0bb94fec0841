//! Turns a play's inputs into acts, and lets through only what a player can do.
//!
//! An ability starts on the ground, and ends before the next begins. A flight lasts 4 s at most. A
//! jump needs the ground too, and neither a digger nor a flier has one. A switch needs free hands.

use super::input::{Hold, Input, Milliseconds, Play};
use crate::LeaderStatus;
use followspec_scenario::{Ability, Act, Scenario, Time};

const LONGEST_FLIGHT: Milliseconds = 4000;

/// The controls of one lane.
pub struct Gamepad<'a> {
    scenario: &'a Scenario,
    waiting: &'a [Input],
    held: Option<Grip>,
    /// The inputs that took effect, as far as they did.
    pub played: Vec<Input>,
    pub acts: Vec<Act>,
    /// Nothing is due before this frame.
    pub next_frame: u32,
}

#[derive(Clone, Copy)]
struct Grip {
    ability: Ability,
    until: Milliseconds,
}

fn time(milliseconds: Milliseconds) -> Time {
    Time::from_milliseconds(milliseconds.into())
}

impl<'a> Gamepad<'a> {
    pub fn new(scenario: &'a Scenario, play: &'a Play) -> Gamepad<'a> {
        let mut gamepad = Gamepad {
            scenario,
            waiting: &play.inputs,
            held: None,
            played: Vec::new(),
            acts: Vec::new(),
            next_frame: 0,
        };
        gamepad.look_ahead();
        gamepad
    }

    /// The ability that the player holds.
    pub fn ability(&self) -> Ability {
        self.held.map_or(Ability::None, |held| held.ability)
    }

    /// All that is due in the frame, as one act. It must be `next_frame`.
    pub fn press(&mut self, frame: u32, footing: LeaderStatus) -> Option<Act> {
        let mut input = Input { at: self.next_time()?, ..Input::default() };
        while let [next, later @ ..] = self.waiting
            && self.frame_at(next.at) <= frame
        {
            input.stick = next.stick.or(input.stick);
            input.hold = next.hold.or(input.hold);
            input.jump |= next.jump;
            input.switch |= next.switch;
            self.waiting = later;
        }
        self.take(input, frame, footing)
    }

    /// Ends the hold at this time, however long it was meant to be.
    pub fn let_go(&mut self, at: Milliseconds) {
        if let Some(held) = &mut self.held {
            held.until = at;
        }
    }

    /// The act that comes of all the frame's input.
    pub fn take(&mut self, mut input: Input, frame: u32, footing: LeaderStatus) -> Option<Act> {
        self.refuse_the_impossible(&mut input, frame, footing);

        let mut act =
            Act { at: time(input.at), jump: input.jump, switch: input.switch, ..Act::default() };
        act.walk = input.stick.map(|stick| stick.direction());
        if let Some(hold) = input.hold {
            act.ability = Some(hold.ability);
            self.held = Some(Grip { ability: hold.ability, until: input.at + hold.length });
        } else if self.held.is_some_and(|held| self.frame_at(held.until) <= frame) {
            act.ability = Some(Ability::None);
            self.held = None;
        }
        self.look_ahead();

        if !input.is_empty() {
            self.played.push(input);
        } else if act.ability.is_none() {
            return None;
        }
        self.acts.push(act.clone());
        Some(act)
    }

    /// The act that is yet to end the ability in use, unless the scenario ends first.
    pub fn release_to_come(&self) -> Option<Act> {
        let until = self.held?.until;
        let act = Act { at: time(until), ability: Some(Ability::None), ..Act::default() };
        (self.frame_at(until) <= self.scenario.frame_count()).then_some(act)
    }

    fn refuse_the_impossible(&self, input: &mut Input, frame: u32, footing: LeaderStatus) {
        let script = self.script_at(frame);
        let in_use = self.held.map_or(script.ability, |held| held.ability);
        let is_free = in_use == Ability::None && !script.interferes;
        input.hold = match input.hold {
            Some(hold) if is_free && footing.is_standing => {
                self.shortened(hold, input.at, script.next_ability)
            }
            _ => None,
        };
        let in_use = input.hold.map_or(in_use, |hold| hold.ability);
        input.jump &= footing.can_jump
            && !script.interferes
            && !matches!(in_use, Ability::Dig | Ability::Fly);
        input.switch &= footing.can_switch && is_free && input.hold.is_none();
    }

    /// The hold, cut so that it ends in time; or none, if that leaves it no frame.
    fn shortened(
        &self,
        mut hold: Hold,
        at: Milliseconds,
        next_ability: Option<u32>,
    ) -> Option<Hold> {
        if hold.ability == Ability::Fly {
            hold.length = hold.length.min(LONGEST_FLIGHT);
        }
        if let Some(frame) = next_ability {
            let latest = self.scenario.fps.milliseconds_at(frame - 1) as Milliseconds;
            hold.length = hold.length.min(latest.saturating_sub(at));
        }
        (self.frame_at(at + hold.length) > self.frame_at(at)).then_some(hold)
    }

    fn script_at(&self, frame: u32) -> OwnActs {
        let mut script = OwnActs { ability: Ability::None, next_ability: None, interferes: false };
        let mut ability_since = 0;
        for act in &self.scenario.setup.acts {
            let due = self.scenario.fps.frame_at(act.at);
            script.interferes |= due == frame && does_more_than_walk(act);
            let Some(ability) = act.ability else { continue };
            if due > frame {
                script.next_ability = Some(script.next_ability.map_or(due, |next| next.min(due)));
            } else if due >= ability_since {
                script.ability = ability;
                ability_since = due;
            }
        }
        script
    }

    fn next_time(&self) -> Option<Milliseconds> {
        let input = self.waiting.first().map(|input| input.at);
        let release = self.held.map(|held| held.until);
        input.into_iter().chain(release).min()
    }

    fn look_ahead(&mut self) {
        self.next_frame = self.next_time().map_or(u32::MAX, |at| self.frame_at(at));
    }

    fn frame_at(&self, at: Milliseconds) -> u32 {
        self.scenario.fps.frame_at(time(at))
    }
}

fn does_more_than_walk(act: &Act) -> bool {
    let moves_the_leader = act.warp.is_some() || act.line_up.is_some() || !act.set.is_empty();
    moves_the_leader || act.ability.is_some() || act.jump || act.switch
}

/// What the scenario's own acts do around a frame. A play leaves their abilities alone.
struct OwnActs {
    ability: Ability,
    /// The next frame on which one of them sets the ability.
    next_ability: Option<u32>,
    /// One of them acts first in this very frame, and may take the ground away.
    interferes: bool,
}
