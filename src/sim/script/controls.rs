//! The player's controls in one lane: walking, jumping and abilities. They set the inputs of
//! [`crate::physics::Leader`], and the flags of the `Player` that the followers see.

use followspec_engine::lanes::LaneAccess;
use followspec_scenario::{Ability, Fps, MovementConfig, Time, WALKING_SPEED};
use followspec_spec::{Vec2, Vec3};

use super::{IgnoreReason, PartyState};
use crate::backend::Backend;
use crate::scene::Scene;

const JUMP_SPEED: f32 = 10.0;
/// How long after leaving the ground the leader can still jump, in sixtieths of a second.
const COYOTE_TIME: f64 = 3.0;
/// The least time between two jumps, in sixtieths of a second.
const JUMP_COOLDOWN: f64 = 10.0;
/// How long the leader stands still at the start of a dig.
const DIG_DELAY: Time = Time::from_milliseconds(920);

/// The frame on which a dig that starts at this time goes underground.
pub fn underground_frame(fps: Fps, start: Time) -> u32 {
    fps.frame_at(start + DIG_DELAY)
}

pub struct Controls {
    lane: usize,
    pub movement: MovementConfig,
    pub ability: Ability,
    /// The frame at which `startdig` becomes `digging`.
    underground_at: Option<u32>,
    /// The frame at which a flight ends by itself.
    lands_at: Option<u32>,
    jumped_at: Option<u32>,
}

impl Controls {
    pub fn new(scene: &mut Scene<impl Backend>, lane: usize, movement: MovementConfig) -> Controls {
        let controls = Controls {
            lane,
            movement,
            ability: Ability::None,
            underground_at: None,
            lands_at: None,
            jumped_at: None,
        };
        controls.sync_movement(scene);
        controls
    }

    pub fn walk(&self, scene: &mut Scene<impl Backend>, direction: Vec2) {
        // In `f64`, the squared length of an `f32` vector can neither overflow nor underflow.
        let [x, z] = direction.to_array().map(f64::from);
        let length = (x * x + z * z).sqrt().max(f64::MIN_POSITIVE);
        let heading = Vec3::new((x / length) as f32, 0.0, (z / length) as f32);
        scene.leader.heading.set_lane(self.lane, heading);
    }

    pub fn jump(&mut self, scene: &mut Scene<impl Backend>) -> Result<(), IgnoreReason> {
        self.check_jump(scene, scene.frame)?;
        scene.leader.body.velocity.y.set_lane(self.lane, JUMP_SPEED);
        self.jumped_at = Some(scene.frame);
        Ok(())
    }

    /// Whether a jump would work at the start of that frame.
    pub fn check_jump(&self, scene: &Scene<impl Backend>, frame: u32) -> Result<(), IgnoreReason> {
        let fps = scene.scenario.fps.per_second();
        let sixtieths_since = |earlier: f64| (f64::from(frame) - earlier) * 60.0 / fps;
        let is_grounded = scene.leader.body.onground.get_lane(self.lane)
            || sixtieths_since(scene.leader.grounded_at.get_lane(self.lane).into()) <= COYOTE_TIME;
        if self.movement.kinematic {
            Err(IgnoreReason::Kinematic)
        } else if self.underground_at.is_some() {
            Err(IgnoreReason::StartOfADig)
        } else if self.ability == Ability::Fly {
            Err(IgnoreReason::Flight)
        } else if self.movement.air_jumps {
            Ok(())
        } else if !is_grounded {
            Err(IgnoreReason::OffTheGround)
        } else if self.jumped_at.is_some_and(|last| sixtieths_since(last.into()) < JUMP_COOLDOWN) {
            Err(IgnoreReason::JumpCooldown)
        } else {
            Ok(())
        }
    }

    /// Whether a vertical velocity that has just been set will survive the next step.
    pub fn check_spring(&self) -> Result<(), IgnoreReason> {
        if self.movement.kinematic {
            Err(IgnoreReason::VelocityWhileKinematic)
        } else if self.ability == Ability::Fly {
            Err(IgnoreReason::VelocityInFlight)
        } else {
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
        let fps = scene.scenario.fps;
        self.underground_at = (ability == Ability::Dig).then(|| underground_frame(fps, at));
        self.lands_at = (ability == Ability::Fly)
            .then(|| scene.frame + fps.frames_in(self.movement.flight_duration()));
        scene.edit_player(self.lane, |player| {
            player.startdig = ability == Ability::Dig;
            player.flying = ability == Ability::Fly;
            player.shield = ability == Ability::Shield;
            player.dashing = ability == Ability::Dash;
        });
        self.sync_movement(scene);

        let leader = &mut scene.leader;
        leader.body.gravity.set_lane(self.lane, ability != Ability::Fly);
        leader.flight_height.set_lane(self.lane, leader.body.position.y.get_lane(self.lane) + 1.0);
        if ability == Ability::Shield {
            party.gather(scene, false);
        }
    }

    /// The next frame on which an ability goes on to its next phase by itself.
    pub fn next_timer(&self) -> Option<u32> {
        self.underground_at.or(self.lands_at)
    }

    /// Takes a dig underground, or ends a flight, if its time has come.
    pub fn run_timers(&mut self, scene: &mut Scene<impl Backend>, party: &mut PartyState) {
        if self.lands_at.is_some_and(|due| due <= scene.frame) {
            self.use_ability(scene, party, Ability::None, Time::START);
        }
        if self.underground_at.is_some_and(|due| due <= scene.frame) {
            self.underground_at = None;
            scene.edit_player(self.lane, |player| {
                player.startdig = false;
                player.digging = true;
            });
            self.sync_movement(scene);
        }
    }

    /// Copies `movement` into the leader's lane. The abilities' speeds scale with its `speed`.
    pub fn sync_movement(&self, scene: &mut Scene<impl Backend>) {
        let scale = self.movement.speed / WALKING_SPEED;
        let speed = match self.ability {
            Ability::None => self.movement.speed,
            Ability::Dash => 12.5 * scale,
            Ability::Dig if self.underground_at.is_some() => 0.0,
            Ability::Dig | Ability::Shield => 5.2 * scale,
            Ability::Fly => 3.25 * scale,
        };
        scene.leader.speed.set_lane(self.lane, speed);
        scene.leader.push.set_lane(self.lane, self.movement.push);
        scene.leader.body.kinematic.set_lane(self.lane, self.movement.kinematic);
    }
}
