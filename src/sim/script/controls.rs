//! The player's controls in one lane: walking, jumping and abilities. They set the inputs of
//! [`crate::physics::Leader`], and the flags of the `Player` that the followers see.

use followspec_engine::lanes::LaneAccess;
use followspec_scenario::{Ability, MovementConfig, Time, WALKING_SPEED};
use followspec_spec::{Vec2, Vec3};

use super::{IgnoreReason, PartyState};
use crate::backend::Backend;
use crate::scene::Scene;

const JUMP_SPEED: f32 = 10.0;
/// How long the leader stands still at the start of a dig.
const DIG_DELAY: Time = Time::from_milliseconds(920);

pub struct Controls {
    lane: usize,
    pub movement: MovementConfig,
    ability: Ability,
    /// The frame at which `startdig` becomes `digging`.
    pub underground_at: Option<u32>,
}

impl Controls {
    pub fn new(scene: &mut Scene<impl Backend>, lane: usize, movement: MovementConfig) -> Controls {
        let controls = Controls { lane, movement, ability: Ability::None, underground_at: None };
        controls.update_speed(scene);
        controls
    }

    pub fn walk(&self, scene: &mut Scene<impl Backend>, direction: Vec2) {
        // In `f64`, the squared length of an `f32` vector can neither overflow nor underflow.
        let [x, z] = direction.to_array().map(f64::from);
        let length = (x * x + z * z).sqrt().max(f64::MIN_POSITIVE);
        let heading = Vec3::new((x / length) as f32, 0.0, (z / length) as f32);
        scene.leader.heading.set_lane(self.lane, heading);
    }

    pub fn jump(&self, scene: &mut Scene<impl Backend>) -> Result<(), IgnoreReason> {
        let body = &mut scene.leader.body;
        if self.underground_at.is_some() {
            Err(IgnoreReason::StartOfADig)
        } else if self.ability == Ability::Fly {
            Err(IgnoreReason::Flight)
        } else if !body.onground.get_lane(self.lane) && !self.movement.air_jumps {
            Err(IgnoreReason::OffTheGround)
        } else {
            body.velocity.y.set_lane(self.lane, JUMP_SPEED);
            Ok(())
        }
    }

    /// Ends the ability in use, and begins this one. Does nothing if they are the same.
    pub fn use_ability(
        &mut self,
        scene: &mut Scene<impl Backend>,
        party: &mut PartyState,
        ability: Ability,
        at: Time,
    ) {
        if ability == self.ability {
            return;
        }
        if self.ability != Ability::None {
            party.end_ability(scene);
        }
        self.ability = ability;
        let underground_at = scene.scenario.fps.frame_at(at + DIG_DELAY);
        self.underground_at = (ability == Ability::Dig).then_some(underground_at);
        scene.edit_player(self.lane, |player| {
            player.startdig = ability == Ability::Dig;
            player.flying = ability == Ability::Fly;
            player.shield = ability == Ability::Shield;
            player.dashing = ability == Ability::Dash;
        });
        self.update_speed(scene);

        let leader = &mut scene.leader;
        leader.body.gravity.set_lane(self.lane, ability != Ability::Fly);
        leader.flight_height.set_lane(self.lane, leader.body.position.y.get_lane(self.lane) + 1.0);
        if ability == Ability::Shield {
            party.gather(scene, false);
        }
    }

    pub fn go_underground_if_due(&mut self, scene: &mut Scene<impl Backend>) {
        if self.underground_at.is_some_and(|due| due <= scene.frame) {
            self.underground_at = None;
            scene.edit_player(self.lane, |player| {
                player.startdig = false;
                player.digging = true;
            });
            self.update_speed(scene);
        }
    }

    /// Sets the leader's speed for the ability in use, scaled by the scenario's walking speed.
    pub fn update_speed(&self, scene: &mut Scene<impl Backend>) {
        let scale = self.movement.speed / WALKING_SPEED;
        let speed = match self.ability {
            Ability::None => self.movement.speed,
            Ability::Dash => 12.5 * scale,
            Ability::Dig if self.underground_at.is_some() => 0.0,
            Ability::Dig | Ability::Shield => 5.2 * scale,
            Ability::Fly => 3.25 * scale,
        };
        scene.leader.speed.set_lane(self.lane, speed);
    }
}
