//! A play as the search represents it: a list of timed inputs. It may hold inputs that are
//! impossible at their time. The gamepad drops those when it turns the play into acts.

use followspec_scenario::Ability;
use followspec_spec::Vec2;

/// An integer, so that a play is the same on every machine, and reads well in a file.
pub type Milliseconds = u32;

/// Inputs in the order of their times.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Play {
    pub inputs: Vec<Input>,
}

/// What the player presses at one moment.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Input {
    pub at: Milliseconds,
    pub stick: Option<Stick>,
    pub jump: bool,
    pub switch: bool,
    pub hold: Option<Hold>,
}

/// Which way to walk, in hundredths along x and z.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Stick {
    pub x: i32,
    pub z: i32,
}

/// An ability, and how long its button is held.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Hold {
    pub ability: Ability,
    pub length: Milliseconds,
}

impl Play {
    pub fn new(mut inputs: Vec<Input>) -> Play {
        inputs.retain(|input| !input.is_empty());
        inputs.sort_by_key(|input| input.at);
        Play { inputs }
    }

    /// The inputs up to and including that time.
    pub fn until(&self, time: Milliseconds) -> Vec<Input> {
        self.inputs.iter().copied().take_while(|input| input.at <= time).collect()
    }
}

impl Input {
    pub fn is_empty(&self) -> bool {
        self.stick.is_none() && self.hold.is_none() && !self.jump && !self.switch
    }
}

impl Stick {
    pub const FULL: i32 = 100;
    pub const RELEASED: Stick = Stick { x: 0, z: 0 };

    /// The same direction, scaled so that its larger component is `FULL`.
    pub fn toward(x: i32, z: i32) -> Stick {
        let longer = x.abs().max(z.abs()).max(1);
        Stick { x: x * Stick::FULL / longer, z: z * Stick::FULL / longer }
    }

    pub fn from_direction(direction: Vec2) -> Stick {
        let [x, z] = direction.to_array().map(|part| (part * Stick::FULL as f32).round() as i32);
        Stick { x, z }
    }

    pub fn direction(self) -> Vec2 {
        Vec2::new(self.x as f32, self.z as f32) / Stick::FULL as f32
    }
}
