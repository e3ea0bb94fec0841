//! A person at the controls, whose buttons become acts frame by frame.

use super::gamepad::Gamepad;
use super::input::{Hold, Input, Milliseconds, Play, Stick};
use crate::Run;
use followspec_scenario::{Ability, Act, Scenario};

/// Nobody knows beforehand how long a button will be held, and no scenario lasts longer than this.
const UNTIL_LET_GO: Milliseconds = 3_600_000;

static NOTHING_PLANNED: Play = Play { inputs: Vec::new() };

/// What is held as a frame begins, and what has been tapped since the last.
#[derive(Clone, Copy, Debug)]
pub struct Buttons {
    pub stick: Stick,
    pub ability: Ability,
    pub jump: bool,
    pub switch: bool,
}

pub struct LiveController<'a> {
    gamepad: Gamepad<'a>,
    /// It is not known while the leader may still be walking for the scenario's own acts.
    stick: Option<Stick>,
    ability: Ability,
    /// The ability's button is down, and it waits for the ground or for free hands.
    is_waiting: bool,
}

impl<'a> LiveController<'a> {
    pub fn new(scenario: &'a Scenario) -> LiveController<'a> {
        let has_walked = scenario.setup.acts.iter().any(|act| act.walk.is_some());
        LiveController {
            gamepad: Gamepad::new(scenario, &NOTHING_PLANNED),
            stick: if has_walked { None } else { Some(Stick::RELEASED) },
            ability: Ability::None,
            is_waiting: false,
        }
    }

    /// What the buttons do in the run's next frame, of all that a player can do.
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
            self.is_waiting = buttons.ability != Ability::None;
            self.gamepad.let_go(at);
        }
        if self.is_waiting {
            input.hold = Some(Hold { ability: self.ability, length: UNTIL_LET_GO });
        }
        let act = self.gamepad.take(input, frame, run.leader_status())?;
        self.is_waiting &= act.ability != Some(self.ability);
        Some(act)
    }

    /// All that has been played.
    pub fn acts(&self) -> &[Act] {
        &self.gamepad.acts
    }
}
