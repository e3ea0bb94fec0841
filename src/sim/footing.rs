//! What the leader can do, as a frame begins.

use super::simulation::Simulation;
use super::troupe::Backend;
use followspec_engine::lanes::LaneAccess;

#[derive(Clone, Copy)]
pub struct LeaderStatus {
    pub is_standing: bool,
    pub can_jump: bool,
    pub can_switch: bool,
}

impl<T: Backend> Simulation<'_, T> {
    pub fn footing(&self, lane: usize) -> LeaderStatus {
        let body = &self.scene.leader.body;
        // A jump leaves `onground` true until the next physics step.
        let is_standing = body.onground.get_lane(lane) && body.velocity.y.get_lane(lane) <= 0.0;
        let script = &self.scripts[lane];
        LeaderStatus {
            is_standing,
            can_jump: is_standing || script.controls.legs.air_jumps,
            can_switch: !script.roster.switching && !script.roster.members.is_empty(),
        }
    }
}
