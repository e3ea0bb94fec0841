//! Turns inputs into acts, and lets through only what a player could do. The inputs come from a
//! play, or through a [`LiveController`] from a person at the keyboard.
//!
//! An ability starts on the ground, and ends before the next begins. A flight is held no longer
//! than it can last. A jump is impossible while digging or flying, and a switch during any ability.

use followspec_scenario::{Ability, Act, Scenario, Time};

use super::input::{Hold, Input, Milliseconds, Stick};
use crate::Run;
use crate::script::underground_frame;
use crate::simulation::LeaderStatus;

/// The length of a live hold, whose end is not known in advance. No scenario lasts longer.
const UNTIL_RELEASED: Milliseconds = 3_600_000;

/// The controls of one lane.
pub struct Gamepad<'a> {
    scenario: &'a Scenario,
    pending: &'a [Input],
    held: Option<HeldAbility>,
    /// The inputs so far, without the parts that were impossible.
    pub played: Vec<Input>,
    pub acts: Vec<Act>,
    /// Nothing is due before this frame.
    pub next_frame: u32,
}

#[derive(Clone, Copy)]
struct HeldAbility {
    ability: Ability,
    until: Milliseconds,
}

fn time(milliseconds: Milliseconds) -> Time {
    Time::from_milliseconds(milliseconds.into())
}

impl<'a> Gamepad<'a> {
    pub fn new(scenario: &'a Scenario, inputs: &'a [Input]) -> Gamepad<'a> {
        let mut gamepad = Gamepad {
            scenario,
            pending: inputs,
            held: None,
            played: Vec::new(),
            acts: Vec::new(),
            next_frame: 0,
        };
        gamepad.update_next_frame();
        gamepad
    }

    /// The ability that the player holds.
    pub fn ability(&self) -> Ability {
        self.held.map_or(Ability::None, |held| held.ability)
    }

    /// Merges the inputs that are due into one act. `frame` must be `next_frame`.
    pub fn press(&mut self, frame: u32, status: LeaderStatus) -> Option<Act> {
        let mut input = Input { at: self.next_time()?, ..Input::default() };
        while let [next, later @ ..] = self.pending
            && self.frame_at(next.at) <= frame
        {
            input.stick = next.stick.or(input.stick);
            input.hold = next.hold.or(input.hold);
            input.jump |= next.jump;
            input.switch |= next.switch;
            self.pending = later;
        }
        self.apply(input, frame, status)
    }

    /// Converts a frame's input into an act, and records both.
    fn apply(&mut self, mut input: Input, frame: u32, status: LeaderStatus) -> Option<Act> {
        self.drop_impossible(&mut input, frame, status);

        let mut act =
            Act { at: time(input.at), jump: input.jump, switch: input.switch, ..Act::default() };
        act.walk = input.stick.map(|stick| stick.direction());
        if let Some(hold) = input.hold {
            act.ability = Some(hold.ability);
            if hold.ability == Ability::Dig {
                act.at = self.time_of_dig(act.at, frame);
            }
            self.held = Some(HeldAbility { ability: hold.ability, until: input.at + hold.length });
        } else if self.held.is_some_and(|held| self.frame_at(held.until) <= frame) {
            act.ability = Some(Ability::None);
            self.held = None;
        }
        self.update_next_frame();

        if !input.is_empty() {
            self.played.push(input);
        } else if act.ability.is_none() {
            return None;
        }
        self.acts.push(act.clone());
        Some(act)
    }

    /// A dig's delay counts from its exact time, but a player can choose only the frame. So the time
    /// is moved within its frame, if it would go underground sooner than an act with that `frame`.
    fn time_of_dig(&self, at: Time, frame: u32) -> Time {
        let fps = self.scenario.fps;
        let exact = fps.time_at(frame);
        let rounder = [at, Time::from_milliseconds(fps.milliseconds_at(frame))];
        let is_alike = |time: &Time| underground_frame(fps, *time) == underground_frame(fps, exact);
        rounder.into_iter().find(is_alike).unwrap_or(exact)
    }

    /// The act that will end the ability in use, unless the scenario ends first.
    pub fn pending_release(&self) -> Option<Act> {
        let until = self.held?.until;
        let act = Act { at: time(until), ability: Some(Ability::None), ..Act::default() };
        (self.frame_at(until) <= self.scenario.frame_count()).then_some(act)
    }

    fn drop_impossible(&self, input: &mut Input, frame: u32, status: LeaderStatus) {
        let scripted = self.scripted_acts_at(frame);
        let in_use = self.held.map_or(status.ability, |held| held.ability);
        let is_free = in_use == Ability::None && !scripted.interferes;
        input.hold = match input.hold {
            Some(hold) if is_free && status.is_standing => {
                self.shorten(hold, input.at, status.flight_time, scripted.next_ability)
            }
            _ => None,
        };
        let in_use = input.hold.map_or(in_use, |hold| hold.ability);
        input.jump &= status.can_jump
            && !scripted.interferes
            && !matches!(in_use, Ability::Dig | Ability::Fly);
        input.switch &= status.can_switch && is_free && input.hold.is_none();
    }

    /// Shortens the hold so that it ends in time. Returns `None` if less than a frame is left.
    fn shorten(
        &self,
        mut hold: Hold,
        at: Milliseconds,
        flight_time: Time,
        next_ability: Option<u32>,
    ) -> Option<Hold> {
        if hold.ability == Ability::Fly {
            hold.length = hold.length.min(flight_time.milliseconds_rounded_up() as Milliseconds);
        }
        if let Some(frame) = next_ability {
            let latest = self.scenario.fps.milliseconds_at(frame - 1) as Milliseconds;
            hold.length = hold.length.min(latest.saturating_sub(at));
        }
        (self.frame_at(at + hold.length) > self.frame_at(at)).then_some(hold)
    }

    fn scripted_acts_at(&self, frame: u32) -> ScriptedActs {
        let mut scripted = ScriptedActs { next_ability: None, interferes: false };
        for act in &self.scenario.setup.acts {
            let due = self.scenario.fps.frame_at(act.at);
            scripted.interferes |= due == frame && does_more_than_walk(act);
            if act.ability.is_some() && due > frame {
                scripted.next_ability =
                    Some(scripted.next_ability.map_or(due, |next| next.min(due)));
            }
        }
        scripted
    }

    fn next_time(&self) -> Option<Milliseconds> {
        let input = self.pending.first().map(|input| input.at);
        let release = self.held.map(|held| held.until);
        input.into_iter().chain(release).min()
    }

    fn update_next_frame(&mut self) {
        self.next_frame = self.next_time().map_or(u32::MAX, |at| self.frame_at(at));
    }

    fn frame_at(&self, at: Milliseconds) -> u32 {
        self.scenario.fps.frame_at(time(at))
    }
}

fn does_more_than_walk(act: &Act) -> bool {
    let moves_leader = act.warp.is_some() || act.line_up.is_some() || !act.set.is_empty();
    moves_leader || act.ability.is_some() || act.jump || act.switch
}

/// What the scenario's own acts do around a frame. A play leaves their abilities alone.
struct ScriptedActs {
    /// The next frame on which one of them sets the ability.
    next_ability: Option<u32>,
    /// One of them comes first in this frame, and may leave the leader off the ground.
    interferes: bool,
}

/// What is held as a frame begins, and what has been tapped since the last.
#[derive(Clone, Copy, Debug)]
pub struct Buttons {
    pub stick: Stick,
    pub ability: Ability,
    pub jump: bool,
    pub switch: bool,
}

/// Turns a person's buttons into acts, frame by frame.
pub struct LiveController<'a> {
    gamepad: Gamepad<'a>,
    /// Unknown while the leader may still be walking because of the scenario's own acts.
    stick: Option<Stick>,
    ability: Ability,
    /// The ability's button is down, and the ability has not been able to start yet.
    is_waiting: bool,
}

impl<'a> LiveController<'a> {
    pub fn new(scenario: &'a Scenario) -> LiveController<'a> {
        let has_walked = scenario.setup.acts.iter().any(|act| act.walk.is_some());
        LiveController {
            gamepad: Gamepad::new(scenario, &[]),
            stick: if has_walked { None } else { Some(Stick::RELEASED) },
            ability: Ability::None,
            is_waiting: false,
        }
    }

    /// The act that the buttons cause in the run's next frame, if any.
    pub fn press(&mut self, buttons: Buttons, run: &Run) -> Option<Act> {
        let frame = run.frame() + 1;
        let at = run.scenario().fps.shortest_time_at(frame).milliseconds_rounded_up();
        let at = at as Milliseconds;
        let mut input =
            Input { at, jump: buttons.jump, switch: buttons.switch, ..Input::default() };
        if self.stick != Some(buttons.stick) {
            self.stick = Some(buttons.stick);
            input.stick = self.stick;
        }
        if self.ability != buttons.ability {
            self.ability = buttons.ability;
            // An ability that the scenario began goes on until the player presses one. If that is
            // the same, the player takes it over.
            let in_use = run.leader_status().ability;
            let is_inherited = self.gamepad.held.is_none() && in_use != Ability::None;
            let takes_over = is_inherited && in_use == buttons.ability;
            if is_inherited {
                self.gamepad.held =
                    Some(HeldAbility { ability: in_use, until: at + UNTIL_RELEASED });
            }
            self.is_waiting = buttons.ability != Ability::None && !takes_over;
            if let Some(held) = self.gamepad.held.as_mut().filter(|_| !takes_over) {
                held.until = at;
            }
        }
        if self.is_waiting {
            input.hold = Some(Hold { ability: self.ability, length: UNTIL_RELEASED });
        }
        let act = self.gamepad.apply(input, frame, run.leader_status())?;
        self.is_waiting &= act.ability != Some(self.ability);
        Some(act)
    }

    pub fn acts(&self) -> &[Act] {
        &self.gamepad.acts
    }
}
