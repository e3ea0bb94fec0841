//! What the player does with the leader in one lane: walks, jumps and uses abilities.

use super::ignored::IgnoreReason;
use super::roster::Roster;
use super::scene::Scene;
use super::troupe::Backend;
use followspec_engine::lanes::LaneAccess;
use followspec_scenario::{Ability, MovementConfig, Time, WALKING_SPEED};
use followspec_spec::{Vec2, Vec3};

const JUMP_SPEED: f32 = 10.0;
/// How long the leader stands still at the start of a dig.
const START_OF_A_DIG: Time = Time::from_milliseconds(920);

pub struct Controls {
    lane: usize,
    pub legs: MovementConfig,
    ability: Ability,
    /// The frame at which `startdig` becomes `digging`.
    pub underground_at: Option<u32>,
}

impl Controls {
    pub fn start(scene: &mut Scene<impl Backend>, lane: usize, legs: MovementConfig) -> Controls {
        let controls = Controls { lane, legs, ability: Ability::None, underground_at: None };
        controls.set_speed(scene);
        controls
    }

    pub fn walk(&self, scene: &mut Scene<impl Backend>, direction: Vec2) {
        // In `f64`, no direction is too long or too short to be one.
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
        } else if !body.onground.get_lane(self.lane) && !self.legs.air_jumps {
            Err(IgnoreReason::OffTheGround)
        } else {
            body.velocity.y.set_lane(self.lane, JUMP_SPEED);
            Ok(())
        }
    }

    /// Ends the ability in use, and begins this one, unless they are the same.
    pub fn use_ability(
        &mut self,
        scene: &mut Scene<impl Backend>,
        roster: &mut Roster,
        ability: Ability,
        at: Time,
    ) {
        if ability == self.ability {
            return;
        }
        if self.ability != Ability::None {
            roster.end_ability(scene);
        }
        self.ability = ability;
        let underground_at = scene.scenario.fps.frame_at(at + START_OF_A_DIG);
        self.underground_at = (ability == Ability::Dig).then_some(underground_at);
        scene.edit_player(self.lane, |player| {
            player.startdig = ability == Ability::Dig;
            player.flying = ability == Ability::Fly;
            player.shield = ability == Ability::Shield;
            player.dashing = ability == Ability::Dash;
        });
        self.set_speed(scene);

        let leader = &mut scene.leader;
        leader.body.gravity.set_lane(self.lane, ability != Ability::Fly);
        leader.flight_height.set_lane(self.lane, leader.body.position.y.get_lane(self.lane) + 1.0);
        if ability == Ability::Shield {
            roster.gather(scene, false);
        }
    }

    pub fn go_underground_if_due(&mut self, scene: &mut Scene<impl Backend>) {
        if self.underground_at.is_some_and(|due| due <= scene.frame) {
            self.underground_at = None;
            scene.edit_player(self.lane, |player| {
                player.startdig = false;
                player.digging = true;
            });
            self.set_speed(scene);
        }
    }

    pub fn set_speed(&self, scene: &mut Scene<impl Backend>) {
        let scale = self.legs.speed / WALKING_SPEED;
        let speed = match self.ability {
            Ability::None => self.legs.speed,
            Ability::Dash => 12.5 * scale,
            Ability::Dig if self.underground_at.is_some() => 0.0,
            Ability::Dig | Ability::Shield => 5.2 * scale,
            Ability::Fly => 3.25 * scale,
        };
        scene.leader.speed.set_lane(self.lane, speed);
    }
}
