//! What the leader can do, as a frame begins.

use super::simulation::Simulation;
use super::troupe::Troupe;
use followspec_engine::lanes::Column;

#[derive(Clone, Copy)]
pub struct Footing {
    pub is_standing: bool,
    pub can_jump: bool,
    pub can_switch: bool,
}

impl<T: Troupe> Simulation<'_, T> {
    pub fn footing(&self, lane: usize) -> Footing {
        let body = &self.scene.leader.body;
        // A jump leaves `onground` true until the next physics step.
        let is_standing = body.onground.get(lane) && body.velocity.y.get(lane) <= 0.0;
        let script = &self.scripts[lane];
        Footing {
            is_standing,
            can_jump: is_standing || script.controls.legs.air_jumps,
            can_switch: !script.roster.switching && !script.roster.members.is_empty(),
        }
    }
}
