//! A simple stand-in for Unity's physics: upright boxes that fall, and slide along other boxes.
//! docs/simulator.md lists what it leaves out.
//!
//! This file has the constants and the order of a step. [`body`] moves one body, [`terrain`] has
//! the boxes and the sensors, and [`leader`] turns the controls into a velocity. The speeds of
//! jumps and abilities are in `script::controls`.
//!
//! The code is generic over `Real`, so a change here applies to both backends. Branch only on
//! `mask.any()`, to skip work, and assign with `set(mask, value)`: a lane's result must not depend
//! on the other lanes. Every function on this path is inlined, for the reason given in
//! [`followspec_engine::lanes`].

mod body;
mod leader;
mod terrain;

use crate::backend::{Backend, MaskOf};
use crate::scene::Scene;
pub use body::Body;
pub use leader::{Leader, Pose};
pub use terrain::{Terrain, WallDetector};

/// The length of a physics step, in seconds.
const TIME_STEP: f32 = 0.02;
const GRAVITY: f32 = -40.0;
const BODY_HALF_WIDTH: f32 = 0.5;
const BODY_HEIGHT: f32 = 2.0;

impl<B: Backend> Scene<'_, B> {
    /// Moves the boxes, the leader and the followers by one step, in the lanes that are not paused.
    #[cfg_attr(optimised, inline(always))]
    pub fn step_physics(&mut self) {
        let lanes = !self.backend.paused();
        if self.terrain.has_moving_boxes() {
            self.move_boxes(lanes);
        }
        self.leader.step(&mut self.terrain, lanes);
        self.sync_leader();
        for (who, link) in self.links.iter().enumerate() {
            let lanes = lanes & link.present;
            let mut body = self.backend.body(who);
            body::step(&mut body, &mut self.terrain, lanes);
            let hitwall = self.terrain.detects_wall(&body, &self.backend.wall_detector(who));
            self.backend.set_body(who, &body);
            self.backend.set_hitwall(who, lanes, hitwall);
        }
    }

    /// Moves the boxes, along with the bodies that stand on them.
    #[cfg_attr(optimised, inline(always))]
    fn move_boxes(&mut self, lanes: MaskOf<B>) {
        self.terrain.carry(&mut self.leader.body, lanes);
        for (who, link) in self.links.iter().enumerate() {
            let mut body = self.backend.body(who);
            self.terrain.carry(&mut body, lanes & link.present);
            self.backend.set_body(who, &body);
        }
        self.terrain.move_boxes(lanes);
    }
}
