//! The start, and the acts. They are rare, so they are done one lane at a time.

use super::real::{Flag, Real, get_point, put_point};
use super::simulation::Simulation;
use super::stage::Stage;
use crate::scenario::{Ability, Act, Key, Kind, Setup, Slot, Time};
use crate::spec::fields::Value;
use crate::spec::{Entity, Player, Vec2, Vec3, World};

const JUMP_SPEED: f32 = 10.0;
/// How long the leader stands still at the start of a dig.
const START_OF_A_DIG: Time = Time(920_000);

/// What is left to happen in one lane, and what the leader is doing there.
pub struct Script {
    /// Each with its frame. The next is last.
    acts: Vec<(u32, Act)>,
    ability: Ability,
    /// The frame at which `startdig` becomes `digging`.
    underground_at: Option<u32>,
    angles: Vec2,
}

impl Script {
    fn next_frame(&self) -> u32 {
        let frames = self.acts.last().map(|it| it.0).into_iter().chain(self.underground_at);
        frames.min().unwrap_or(u32::MAX)
    }
}

impl<S: Stage> Simulation<'_, S> {
    /// Fills the next lane.
    pub(super) fn set_up(&mut self, setup: Setup) {
        let (lane, fps) = (self.scripts.len(), self.scenario.fps);
        for who in 0..setup.followers.len() {
            self.stage.put_entity(who, lane, &setup.starting(who, self.scenario.reading));
        }
        setup
            .boxes
            .iter()
            .enumerate()
            .for_each(|(index, &it)| self.terrain.put_block(index, lane, it));
        put_point(&mut self.leader.body.position, lane, setup.leader.position);
        self.leader.flip.put(lane, setup.leader.flip);

        let mut world = setup.world;
        (world.player, world.framestep) = (Some(setup.leader), fps.framestep());
        self.stage.put_world(lane, &world);
        let mut acts: Vec<_> =
            setup.acts.into_iter().map(|act| (fps.frame_at(act.at), act)).collect();
        acts.sort_by_key(|it| it.0);
        acts.reverse();
        self.scripts.push(Script {
            acts,
            ability: Ability::None,
            underground_at: None,
            angles: setup.angles,
        });
        self.turn_camera(lane);
        self.set_speeds(lane);
    }

    /// Does the acts that are due.
    pub(super) fn act(&mut self) {
        for lane in 0..self.scripts.len() {
            if self.scripts[lane].underground_at.take_if(|frame| *frame <= self.frame).is_some() {
                self.edit_player(lane, |it| (it.startdig, it.digging) = (false, true));
                self.set_speeds(lane);
            }
            while let Some((_, act)) = self.scripts[lane].acts.pop_if(|it| it.0 <= self.frame) {
                self.perform(lane, &act);
            }
        }
        self.next_act = self.scripts.iter().map(Script::next_frame).min().unwrap_or(u32::MAX);
    }

    fn perform(&mut self, lane: usize, act: &Act) {
        if let Some(place) = act.warp {
            put_point(&mut self.leader.body.position, lane, place);
        }
        act.set.iter().for_each(|&(key, value)| self.set(lane, key, value));
        if act.warp.is_some() || !act.set.is_empty() {
            self.terrain.sense(&mut self.leader.body, Flag::from_bits(1 << lane));
        }
        if let Some(ability) = act.ability.filter(|&it| it != self.scripts[lane].ability) {
            self.switch_to(lane, ability, act.at);
        }
        if let Some(walk) = act.walk {
            let [x, z] = walk.to_array().map(f64::from);
            let length = (x * x + z * z).sqrt().max(f64::MIN_POSITIVE);
            self.leader.heading[0].put(lane, (x / length) as f32);
            self.leader.heading[1].put(lane, (z / length) as f32);
        }
        let stands_still = self.scripts[lane].underground_at.is_some();
        if act.jump && self.leader.body.onground.has(lane) && !stands_still {
            self.leader.body.velocity[1].put(lane, JUMP_SPEED);
        }
    }

    fn set(&mut self, lane: usize, key: Key, value: Value) {
        match key.slot {
            Slot::World(field) => {
                self.edit_world(lane, |it| key.write(it, &World::FIELDS[field], value))
            }
            Slot::Angle(axis) => {
                key.assign(&mut self.scripts[lane].angles[axis], value);
                self.turn_camera(lane);
            }
            Slot::Leader(field) => {
                let mut player = self.stage.world(lane).player.unwrap_or_default();
                player.position = get_point(&self.leader.body.position, lane);
                key.write(&mut player, &Player::FIELDS[field], value);
                put_point(&mut self.leader.body.position, lane, player.position);
                self.leader.flip.put(lane, player.flip);
                self.edit_player(lane, |it| *it = player);
            }
            Slot::Follower(who, field) => {
                self.edit_entity(who, lane, |it| key.write(it, &Entity::FIELDS[field], value))
            }
            Slot::BoxMin(index) | Slot::BoxMax(index) => {
                let mut block = self.terrain.block(index, lane);
                key.assign(
                    if key.slot == Slot::BoxMin(index) { &mut block.min } else { &mut block.max },
                    value,
                );
                self.terrain.put_block(index, lane, block);
            }
            // The reader lets none of these into a `set`.
            Slot::LeaderVelocity
            | Slot::LeaderOnground
            | Slot::ActAt(_)
            | Slot::ActWalk(_)
            | Slot::ActWarp(_)
            | Slot::ActJump(_) => {}
        }
    }

    fn switch_to(&mut self, lane: usize, ability: Ability, at: Time) {
        let script = &mut self.scripts[lane];
        let previous = std::mem::replace(&mut script.ability, ability);
        let underground_at = self.scenario.fps.frame_at(Time(at.0 + START_OF_A_DIG.0));
        script.underground_at = (ability == Ability::Dig).then_some(underground_at);
        self.edit_player(lane, |it| {
            (it.startdig, it.digging) = (ability == Ability::Dig, false);
            (it.flying, it.shield, it.dashing) =
                (ability == Ability::Fly, ability == Ability::Shield, ability == Ability::Dash);
        });
        self.set_speeds(lane);

        let position = get_point(&self.leader.body.position, lane);
        self.leader.body.gravity.put(lane, ability != Ability::Fly);
        self.leader.flight_height.put(lane, position.y + 1.0);
        if ability == Ability::Shield || matches!(previous, Ability::Fly | Ability::Dig) {
            let place = position + self.stage.world(lane).camera.level_forward * 0.025;
            let party = self
                .scenario
                .setup
                .followers
                .iter()
                .enumerate()
                .filter(|it| it.1.kind == Kind::Party);
            party.for_each(|(who, _)| {
                self.edit_entity(who, lane, |it| (it.position, it.velocity) = (place, Vec3::ZERO))
            });
        }
    }

    fn set_speeds(&mut self, lane: usize) {
        let script = &self.scripts[lane];
        let [on_the_ground, in_the_air] = match script.ability {
            Ability::None => [7.8, 6.5],
            Ability::Dash => [12.5; 2],
            Ability::Dig if script.underground_at.is_some() => [0.0; 2],
            Ability::Dig | Ability::Shield => [5.2; 2],
            Ability::Fly => [3.25; 2],
        };
        self.leader.ground_speed.put(lane, on_the_ground);
        self.leader.air_speed.put(lane, in_the_air);
    }

    fn turn_camera(&mut self, lane: usize) {
        // libm, so that a scenario gives the same bits on every machine.
        let [(sin_yaw, cos_yaw), (sin_pitch, cos_pitch)] =
            self.scripts[lane].angles.to_array().map(|degrees| {
                let (sin, cos) = libm::sincos(f64::from(degrees).to_radians());
                (sin as f32, cos as f32)
            });
        let (level, right) =
            (Vec3::new(sin_yaw, 0.0, cos_yaw), Vec3::new(cos_yaw, 0.0, 0.0 - sin_yaw));
        put_point(&mut self.leader.camera_offset, lane, Vec3::Y * 2.25 - level * 8.25);
        put_point(&mut self.leader.camera_right, lane, right);
        self.edit_world(lane, |world| {
            (world.camera.level_forward, world.camera.right) = (level, right);
            world.camera.forward = level * cos_pitch - Vec3::Y * sin_pitch;
        });
    }

    fn edit_world(&mut self, lane: usize, edit: impl FnOnce(&mut World)) {
        let mut world = self.stage.world(lane);
        edit(&mut world);
        self.stage.put_world(lane, &world);
    }

    fn edit_player(&mut self, lane: usize, edit: impl FnOnce(&mut Player)) {
        self.edit_world(lane, |world| edit(world.player.get_or_insert_default()));
    }

    fn edit_entity(&mut self, who: usize, lane: usize, edit: impl FnOnce(&mut Entity)) {
        let mut entity = self.stage.entity(who, lane);
        edit(&mut entity);
        self.stage.put_entity(who, lane, &entity);
    }
}
