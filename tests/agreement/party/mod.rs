//! Tests of the model's operations on the whole party (`followspec_spec::chain`): against recorded
//! answers, and against their laws on generated sequences.

mod laws;
mod recorded;

use followspec_spec::chain::{Direction, Party};
use followspec_spec::{Camera, Vec3};

/// One operation as data, so that it can be read from a file or generated.
#[derive(Clone, Debug)]
enum Step {
    Gather { all: bool },
    LineUp { distance: f32, offset: f32, direction: Direction, from: Vec3 },
    AddGuest { animid: i32, at: Option<Vec3> },
    LoadMap { allowed: Vec<i32>, chompy: bool },
    EndAbility,
    SwitchLeader,
    RunSwitch { framestep: f32 },
}

/// Applies a step, and returns where Chompy lands. Tests pass in the model, or a buggy variant.
type ApplyStep = fn(&Step, &mut Party, &Camera) -> Option<Vec3>;

fn apply_to_model(step: &Step, party: &mut Party, camera: &Camera) -> Option<Vec3> {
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
