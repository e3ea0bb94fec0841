//! Applies a scenario's acts when they fall due. Acts are rare, so each lane has a scalar
//! [`Script`] of its own, even on the SIMD backend.
//!
//! An act goes to the leader's [`controls`], to the [`party`], or straight to a field of the scene.

mod controls;
mod party;

use std::collections::VecDeque;

use followspec_common::toml::Diagnostic;
use followspec_engine::lanes::LaneAccess;
use followspec_scenario::{
    Act, Assignment, CameraAngles, FollowerSlot, GatherScope, LeaderSlot, Setup, Slot,
};
use followspec_spec::{Entity, Player, World};
use itertools::Itertools;

use crate::backend::Backend;
use crate::scene::Scene;
use controls::Controls;
pub use controls::underground_frame;
pub use party::PartyState;

/// One lane's pending acts, and the state that its earlier acts have left.
pub struct Script {
    lane: usize,
    /// In order of frame.
    pending: VecDeque<ScheduledAct>,
    /// There is nothing to do before this frame.
    pub next_frame: u32,
    pub camera: CameraAngles,
    pub controls: Controls,
    pub party: PartyState,
    pub ignored: Vec<IgnoredAct>,
}

struct ScheduledAct {
    frame: u32,
    act: Act,
}

impl Script {
    /// Also initialises the scene's lane from the setup.
    pub fn new(scene: &mut Scene<impl Backend>, lane: usize, setup: Setup) -> Script {
        scene.init_lane(lane, &setup);
        let controls = Controls::new(scene, lane, setup.movement);
        let party = PartyState::new(scene, lane, &setup);
        let fps = scene.scenario.fps;
        let acts =
            setup.acts.into_iter().map(|act| ScheduledAct { frame: fps.frame_at(act.at), act });
        Script {
            lane,
            pending: acts.sorted_by_key(|scheduled| scheduled.frame).collect(),
            next_frame: 0,
            camera: setup.camera,
            controls,
            party,
            ignored: Vec::new(),
        }
    }

    /// Adds an act, after any others that are due by the same frame.
    pub fn schedule(&mut self, frame: u32, act: Act) {
        let index = self.pending.partition_point(|scheduled| scheduled.frame <= frame);
        self.pending.insert(index, ScheduledAct { frame, act });
        self.next_frame = self.next_frame.min(frame);
    }

    /// Applies the acts that are due. This comes before the frame's physics.
    pub fn run_acts(&mut self, scene: &mut Scene<impl Backend>) {
        self.controls.run_timers(scene, &mut self.party);
        let frame = scene.frame;
        while let Some(due) = self.pending.pop_front_if(|scheduled| scheduled.frame <= frame) {
            self.apply(scene, &due.act);
        }
    }

    /// Continues what earlier acts began, and updates `next_frame`. This comes after the physics.
    pub fn run_coroutines(&mut self, scene: &mut Scene<impl Backend>) {
        self.next_frame = if self.party.run_coroutines(scene) {
            scene.frame + 1
        } else {
            let next_act = self.pending.front().map_or(u32::MAX, |scheduled| scheduled.frame);
            next_act.min(self.controls.next_timer().unwrap_or(u32::MAX))
        };
    }

    /// The order of an act's keys is documented in docs/simulator.md.
    fn apply(&mut self, scene: &mut Scene<impl Backend>, act: &Act) {
        self.apply_warp_and_set(scene, act);
        if let Some(allowed) = &act.load_map {
            self.party.load_map(scene, allowed);
        }
        if let Some(who) = act.join {
            let result = self.party.join(scene, who);
            self.record_if_ignored(act, result);
        }
        if let Some(ability) = act.ability {
            self.controls.use_ability(scene, &mut self.party, ability, act.at);
        }
        if act.switch {
            let result = self.party.switch_leader(scene);
            self.record_if_ignored(act, result);
        }
        if let Some(scope) = act.gather {
            self.party.gather(scene, scope == GatherScope::All);
        }
        if let Some(line_up) = act.line_up {
            self.party.line_up(scene, line_up);
        }
        if let Some(direction) = act.walk {
            self.controls.walk(scene, direction);
        }
        if act.jump {
            let result = self.controls.jump(scene);
            self.record_if_ignored(act, result);
        }
        if act.set.iter().any(|set| set.key.slot == Slot::Leader(LeaderSlot::Velocity)) {
            self.record_if_ignored(act, self.controls.check_spring());
        }
    }

    fn record_if_ignored(&mut self, act: &Act, result: Result<(), IgnoreReason>) {
        if let Err(reason) = result {
            self.ignored.push(IgnoredAct { line: act.line, reason });
        }
    }

    fn apply_warp_and_set(&mut self, scene: &mut Scene<impl Backend>, act: &Act) {
        if let Some(position) = act.warp {
            scene.leader.body.position.set_lane(self.lane, position);
        }
        for &assignment in &act.set {
            self.assign(scene, assignment);
        }
        for redirection in &act.redirections {
            self.party.redirect(scene, redirection.who, redirection.follows);
        }
    }

    fn assign(&mut self, scene: &mut Scene<impl Backend>, assignment: Assignment) {
        let lane = self.lane;
        match assignment.key.slot {
            Slot::World { field } => {
                let field = &World::FIELDS[field];
                scene.edit_world(lane, |world| assignment.apply_to_field(world, field));
            }
            Slot::Camera(slot) => {
                self.camera.assign(slot, assignment);
                scene.set_camera(lane, self.camera);
            }
            Slot::Leader(LeaderSlot::Field(field)) => {
                let field = &Player::FIELDS[field];
                scene.edit_player(lane, |player| assignment.apply_to_field(player, field));
            }
            Slot::Leader(LeaderSlot::Animid) => assignment.apply_to(&mut self.party.leader_animid),
            Slot::Leader(LeaderSlot::Movement(slot)) => {
                self.controls.movement.assign(slot, assignment);
                self.controls.sync_movement(scene);
            }
            Slot::Leader(LeaderSlot::Velocity) => {
                if let Some(speed) = assignment.vertical_part() {
                    scene.leader.body.velocity.y.set_lane(lane, speed);
                }
            }
            Slot::Follower(who, FollowerSlot::Field(field)) => {
                self.party.update_config(who, field, assignment);
                let field = &Entity::FIELDS[field];
                scene.edit_entity(lane, who, |entity| assignment.apply_to_field(entity, field));
            }
            Slot::Solid(index, slot) => {
                let mut solid = scene.terrain.solid(index, lane);
                solid.assign(slot, assignment);
                scene.terrain.set_solid(index, lane, solid);
            }
            Slot::Port(index) => scene.parameters[lane][index].1 = assignment.value,
            // The parser rejects these in a `set`.
            Slot::Leader(LeaderSlot::Onground | LeaderSlot::Hitwall | LeaderSlot::Switching)
            | Slot::Follower(_, FollowerSlot::Present)
            | Slot::Act(..) => {}
        }
    }
}

/// An act that had no effect, because it came at a moment when it was impossible.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct IgnoredAct {
    pub line: usize,
    pub reason: IgnoreReason,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum IgnoreReason {
    OffTheGround,
    JumpCooldown,
    Kinematic,
    StartOfADig,
    Flight,
    VelocityInFlight,
    VelocityWhileKinematic,
    NoMember,
    SwitchUnderWay,
    AlreadyPresent,
}

impl IgnoredAct {
    /// `when` is inserted after "takes no effect", as in " in 3 variants".
    pub fn warning(self, when: &str) -> Diagnostic {
        let (key, why) = match self.reason {
            IgnoreReason::OffTheGround => {
                ("jump", "the leader is off the ground, and has no `air_jumps`")
            }
            IgnoreReason::JumpCooldown => ("jump", "the last one was less than 1/6 s ago"),
            IgnoreReason::Kinematic => ("jump", "the leader is `kinematic`"),
            IgnoreReason::StartOfADig => ("jump", "the leader is starting to dig"),
            IgnoreReason::Flight => ("jump", "the leader is flying"),
            IgnoreReason::VelocityInFlight => ("velocity", "the leader is flying"),
            IgnoreReason::VelocityWhileKinematic => ("velocity", "the leader is `kinematic`"),
            IgnoreReason::NoMember => ("switch", "there is no follower of kind \"party\""),
            IgnoreReason::SwitchUnderWay => ("switch", "the last one has not ended"),
            IgnoreReason::AlreadyPresent => ("join", "the guest is already present"),
        };
        Diagnostic::new(self.line, format!("this {key} takes no effect{when}: {why}"))
    }
}
