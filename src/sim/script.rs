//! The acts of one lane. They are rare, so they are done one lane at a time.

use std::collections::VecDeque;

use super::controls::Controls;
use super::ignored::{IgnoreReason, IgnoredAct};
use super::roster::Roster;
use super::scene::Scene;
use super::troupe::Backend;
use followspec_engine::lanes::{LaneAccess, LaneMask};
use followspec_scenario::{
    Act, Assignment, CameraAngles, FollowerSlot, GatherScope, LeaderSlot, Setup, Slot,
};
use followspec_spec::{Entity, Player, World};

/// What is left to happen in one lane, and what has come of the rest.
pub struct Script {
    lane: usize,
    cues: VecDeque<Cue>,
    /// There is nothing to do before this frame.
    pub wakes_at: u32,
    camera: CameraAngles,
    pub controls: Controls,
    pub roster: Roster,
    pub ignored: Vec<IgnoredAct>,
}

/// An act, and the frame on which it is due.
struct Cue {
    frame: u32,
    act: Act,
}

impl Script {
    /// Sets the lane up.
    pub fn start(scene: &mut Scene<impl Backend>, lane: usize, setup: Setup) -> Script {
        scene.set_up(lane, &setup);
        let controls = Controls::start(scene, lane, setup.movement);
        let roster = Roster::start(scene, lane, &setup);
        let mut cues = Vec::with_capacity(setup.acts.len());
        for act in setup.acts {
            cues.push(Cue { frame: scene.scenario.fps.frame_at(act.at), act });
        }
        cues.sort_by_key(|cue| cue.frame);
        let camera = setup.camera;
        Script {
            lane,
            cues: cues.into(),
            wakes_at: 0,
            camera,
            controls,
            roster,
            ignored: Vec::new(),
        }
    }

    /// Adds an act, after those that are due by the same frame.
    pub fn cue(&mut self, frame: u32, act: Act) {
        let place = self.cues.partition_point(|cue| cue.frame <= frame);
        self.cues.insert(place, Cue { frame, act });
        self.wakes_at = self.wakes_at.min(frame);
    }

    /// Does the acts that are due, before the frame's physics.
    pub fn play(&mut self, scene: &mut Scene<impl Backend>) {
        self.controls.go_underground_if_due(scene);
        let frame = scene.frame;
        while let Some(cue) = self.cues.pop_front_if(|cue| cue.frame <= frame) {
            self.perform(scene, &cue.act);
        }
    }

    /// Goes on with what acts have begun, after the frame's physics, and sleeps until more is due.
    pub fn carry_on(&mut self, scene: &mut Scene<impl Backend>) {
        self.wakes_at = if self.roster.carry_on(scene) {
            scene.frame + 1
        } else {
            let next_act = self.cues.front().map_or(u32::MAX, |cue| cue.frame);
            next_act.min(self.controls.underground_at.unwrap_or(u32::MAX))
        };
    }

    fn perform(&mut self, scene: &mut Scene<impl Backend>, act: &Act) {
        self.rearrange(scene, act);
        if let Some(allowed) = &act.load_map {
            self.roster.load_map(scene, allowed);
        }
        match act.join {
            Some(who) if self.roster.is_present(who) => {
                self.ignore(act, IgnoreReason::AlreadyPresent)
            }
            Some(who) => self.roster.join(scene, who),
            None => {}
        }
        if let Some(ability) = act.ability {
            self.controls.use_ability(scene, &mut self.roster, ability, act.at);
        }
        if act.switch {
            self.switch(scene, act);
        }
        if let Some(gathering) = act.gather {
            self.roster.gather(scene, gathering == GatherScope::All);
        }
        if let Some(line_up) = act.line_up {
            self.roster.line_up(scene, line_up);
        }
        if let Some(direction) = act.walk {
            self.controls.walk(scene, direction);
        }
        if act.jump
            && let Err(hindrance) = self.controls.jump(scene)
        {
            self.ignore(act, hindrance);
        }
    }

    /// The act's `warp` and `set`.
    fn rearrange(&mut self, scene: &mut Scene<impl Backend>, act: &Act) {
        if let Some(place) = act.warp {
            scene.leader.body.position.set_lane(self.lane, place);
        }
        for &assignment in &act.set {
            self.assign(scene, assignment);
        }
        for redirection in &act.redirections {
            self.roster.redirect(scene, redirection.who, redirection.follows);
        }
        if act.warp.is_some() || !act.set.is_empty() {
            scene.leader.sense_ground(&mut scene.terrain, LaneMask::only(self.lane));
        }
    }

    fn switch(&mut self, scene: &mut Scene<impl Backend>, act: &Act) {
        let was_switching = self.roster.switching;
        self.roster.switch_leader(scene);
        if was_switching {
            self.ignore(act, IgnoreReason::SwitchUnderWay);
        } else if !self.roster.switching {
            self.ignore(act, IgnoreReason::NoMember);
        }
    }

    fn ignore(&mut self, act: &Act, hindrance: IgnoreReason) {
        self.ignored.push(IgnoredAct { line: act.line, reason: hindrance });
    }

    fn assign(&mut self, scene: &mut Scene<impl Backend>, assignment: Assignment) {
        let lane = self.lane;
        match assignment.key.slot {
            Slot::World { field } => {
                scene.edit_world(lane, |world| {
                    assignment.apply_to_field(world, &World::FIELDS[field])
                });
            }
            Slot::Camera(slot) => {
                self.camera.assign(slot, assignment);
                scene.turn_camera(lane, self.camera);
            }
            Slot::Leader(LeaderSlot::Field(field)) => {
                let field = &Player::FIELDS[field];
                scene.edit_player(lane, |player| assignment.apply_to_field(player, field));
            }
            Slot::Leader(LeaderSlot::Animid) => assignment.apply_to(&mut self.roster.animid),
            Slot::Leader(LeaderSlot::AirJumps) => {
                assignment.apply_to(&mut self.controls.legs.air_jumps)
            }
            Slot::Leader(LeaderSlot::Speed) => {
                assignment.apply_to(&mut self.controls.legs.speed);
                self.controls.set_speed(scene);
            }
            Slot::Follower(who, FollowerSlot::Field(field)) => {
                self.roster.note(who, field, assignment);
                let field = &Entity::FIELDS[field];
                scene.edit_entity(lane, who, |entity| assignment.apply_to_field(entity, field));
            }
            Slot::Solid(index, slot) => {
                let mut solid = scene.terrain.solid(index, lane);
                solid.assign(slot, assignment);
                scene.terrain.put_solid(index, lane, solid);
            }
            // The reader lets none of these into a `set`.
            Slot::Leader(LeaderSlot::Velocity | LeaderSlot::Onground | LeaderSlot::Switching)
            | Slot::Follower(_, FollowerSlot::Present)
            | Slot::Act(..) => {}
        }
    }
}
