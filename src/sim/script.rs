//! The acts of one lane. They are rare, so they are done one lane at a time.

use std::collections::VecDeque;

use super::scene::Scene;
use super::troupe::Troupe;
use crate::lanes::{Column, Flags};
use crate::scenario::{
    Ability, Act, Angles, Assignment, FollowerKind, FollowerSlot, LeaderSlot, Setup, Slot, Time,
};
use crate::spec::{Entity, Player, Vec2, Vec3, World};

const JUMP_SPEED: f32 = 10.0;
/// How long the leader stands still at the start of a dig.
const START_OF_A_DIG: Time = Time::from_milliseconds(920);

/// What is left to happen in one lane, and what the leader is doing there.
pub struct Script {
    lane: usize,
    cues: VecDeque<Cue>,
    ability: Ability,
    /// The frame at which `startdig` becomes `digging`.
    underground_at: Option<u32>,
    camera: Angles,
}

/// An act, and the frame on which it is due.
struct Cue {
    frame: u32,
    act: Act,
}

impl Script {
    /// Sets the lane up.
    pub fn start(scene: &mut Scene<impl Troupe>, lane: usize, setup: Setup) -> Script {
        scene.set_up(lane, &setup);
        let mut cues = Vec::new();
        for act in setup.acts {
            cues.push(Cue { frame: scene.scenario.fps.frame_at(act.at), act });
        }
        cues.sort_by_key(|cue| cue.frame);
        let script = Script {
            lane,
            cues: cues.into(),
            ability: Ability::None,
            underground_at: None,
            camera: setup.camera,
        };
        script.set_speeds(scene);
        script
    }

    /// Nothing is due before this frame.
    pub fn next_frame(&self) -> u32 {
        let next_act = self.cues.front().map_or(u32::MAX, |cue| cue.frame);
        next_act.min(self.underground_at.unwrap_or(u32::MAX))
    }

    /// Does what is due by the frame.
    pub fn play(&mut self, scene: &mut Scene<impl Troupe>, frame: u32) {
        if self.underground_at.is_some_and(|due| due <= frame) {
            self.underground_at = None;
            scene.edit_player(self.lane, |player| {
                player.startdig = false;
                player.digging = true;
            });
            self.set_speeds(scene);
        }
        while let Some(cue) = self.cues.pop_front_if(|cue| cue.frame <= frame) {
            self.perform(scene, &cue.act);
        }
    }

    fn perform(&mut self, scene: &mut Scene<impl Troupe>, act: &Act) {
        let lane = self.lane;
        if let Some(place) = act.warp {
            scene.leader.body.position.put(lane, place);
        }
        for &assignment in &act.set {
            self.assign(scene, assignment);
        }
        if act.warp.is_some() || !act.set.is_empty() {
            scene.leader.sense_ground(&mut scene.terrain, Flags::only(lane));
        }
        if let Some(ability) = act.ability
            && ability != self.ability
        {
            self.use_ability(scene, ability, act.at);
        }
        if let Some(walk) = act.walk {
            scene.leader.heading.put(lane, heading(walk));
        }
        if act.jump && scene.leader.body.onground.get(lane) && self.underground_at.is_none() {
            scene.leader.body.velocity.y.put(lane, JUMP_SPEED);
        }
    }

    fn assign(&mut self, scene: &mut Scene<impl Troupe>, assignment: Assignment) {
        let lane = self.lane;
        match assignment.key.slot {
            Slot::World { field } => {
                scene
                    .edit_world(lane, |world| assignment.write_field(world, &World::FIELDS[field]));
            }
            Slot::Camera(slot) => {
                self.camera.assign(slot, assignment);
                scene.turn_camera(lane, self.camera);
            }
            Slot::Leader(LeaderSlot::Field(field)) => {
                let field = &Player::FIELDS[field];
                scene.edit_player(lane, |player| assignment.write_field(player, field));
            }
            Slot::Follower(who, FollowerSlot::Field(field)) => {
                let field = &Entity::FIELDS[field];
                scene.edit_entity(lane, who, |entity| assignment.write_field(entity, field));
            }
            Slot::Solid(index, slot) => {
                let mut solid = scene.terrain.solid(index, lane);
                solid.assign(slot, assignment);
                scene.terrain.put_solid(index, lane, solid);
            }
            // The reader lets none of these into a `set`.
            Slot::Leader(LeaderSlot::Velocity | LeaderSlot::Onground) | Slot::Act(..) => {}
        }
    }

    fn use_ability(&mut self, scene: &mut Scene<impl Troupe>, ability: Ability, at: Time) {
        let lane = self.lane;
        let previous = std::mem::replace(&mut self.ability, ability);
        let underground_at = scene.scenario.fps.frame_at(at + START_OF_A_DIG);
        self.underground_at = (ability == Ability::Dig).then_some(underground_at);
        scene.edit_player(lane, |player| {
            player.startdig = ability == Ability::Dig;
            player.digging = false;
            player.flying = ability == Ability::Fly;
            player.shield = ability == Ability::Shield;
            player.dashing = ability == Ability::Dash;
        });
        self.set_speeds(scene);

        let position = scene.leader.body.position.get(lane);
        scene.leader.body.gravity.put(lane, ability != Ability::Fly);
        scene.leader.flight_height.put(lane, position.y + 1.0);
        if ability == Ability::Shield || matches!(previous, Ability::Fly | Ability::Dig) {
            let place = position + scene.troupe.world(lane).camera.level_forward * 0.025;
            for (who, follower) in scene.scenario.setup.followers.iter().enumerate() {
                if follower.kind == FollowerKind::Party {
                    scene.edit_entity(lane, who, |member| {
                        member.position = place;
                        member.velocity = Vec3::ZERO;
                    });
                }
            }
        }
    }

    fn set_speeds(&self, scene: &mut Scene<impl Troupe>) {
        let [on_the_ground, in_the_air] = match self.ability {
            Ability::None => [7.8, 6.5],
            Ability::Dash => [12.5; 2],
            Ability::Dig if self.underground_at.is_some() => [0.0; 2],
            Ability::Dig | Ability::Shield => [5.2; 2],
            Ability::Fly => [3.25; 2],
        };
        scene.leader.ground_speed.put(self.lane, on_the_ground);
        scene.leader.air_speed.put(self.lane, in_the_air);
    }
}

/// The walk's direction. In `f64`, no walk is too long or too short to have one.
fn heading(walk: Vec2) -> Vec3 {
    let [x, z] = walk.to_array().map(f64::from);
    let length = (x * x + z * z).sqrt().max(f64::MIN_POSITIVE);
    Vec3::new((x / length) as f32, 0.0, (z / length) as f32)
}
