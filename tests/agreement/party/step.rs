//! One operation as data, so that it can be read from a file or generated.

use followspec_spec::chain::{Direction, Party};
use followspec_spec::{Camera, Vec3};

#[derive(Clone, Debug)]
pub enum Step {
    Gather { all: bool },
    LineUp { distance: f32, offset: f32, direction: Direction, from: Vec3 },
    AddGuest { animid: i32, at: Option<Vec3> },
    LoadMap { allowed: Vec<i32>, chompy: bool },
    EndAbility,
    SwitchLeader,
    RunSwitch { framestep: f32 },
}

/// Carries a step out, and returns where Chompy lands.
pub type Operations = fn(&Step, &mut Party, &Camera) -> Option<Vec3>;

pub fn by_the_model(step: &Step, party: &mut Party, camera: &Camera) -> Option<Vec3> {
    match *step {
        Step::Gather { all } => return party.gather(all, camera),
        Step::EndAbility => return party.end_ability(camera),
        Step::LineUp { distance, offset, direction, from } => {
            party.line_up(distance, offset, direction, from, camera);
        }
        Step::AddGuest { animid, at } => _ = party.add_guest(animid, at, camera),
        Step::LoadMap { ref allowed, chompy } => party.load_map(allowed, chompy, camera),
        Step::SwitchLeader => party.switch_leader(),
        Step::RunSwitch { framestep } => party.run_switch(framestep),
    }
    None
}
