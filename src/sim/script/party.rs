//! Who is in one lane's party, and who follows whom.
//!
//! The rules for changing the chain belong to the model (`followspec_spec::chain`). To apply one,
//! this module copies the lane into a `chain::Party`, runs the operation, and copies it back.

use std::collections::VecDeque;

use followspec_engine::lanes::{LANES, LaneAccess};
use followspec_scenario::{
    Assignment, Character, FollowSetting, FollowerConfig, FollowerKind, FollowerSlot, LineUp, Setup,
};
use followspec_spec::chain::{CHOMPY, Party};
use followspec_spec::{Camera, Entity, Player, Vec3};

use super::IgnoreReason;
use crate::backend::Backend;
use crate::scene::Scene;

pub struct PartyState {
    lane: usize,
    pub leader_animid: i32,
    pub switching: bool,
    /// For each follower, the config that it would respawn from, and whether it is present.
    configs: Vec<FollowerConfig>,
    follows: Vec<Option<Character>>,
    /// Indices of followers. The first two lists are in the chain's order.
    pub members: Vec<usize>,
    guests: Vec<usize>,
    invited: Vec<usize>,
    delayed_moves: VecDeque<DelayedMove>,
}

/// When the party is gathered, Chompy is moved one frame after the others.
struct DelayedMove {
    frame: u32,
    who: usize,
    position: Vec3,
}

impl PartyState {
    /// Also spawns the setup's followers in the lane.
    pub fn new(scene: &mut Scene<impl Backend>, lane: usize, setup: &Setup) -> PartyState {
        let mut state = PartyState {
            lane,
            leader_animid: setup.leader_animid,
            switching: false,
            configs: setup.followers.clone(),
            follows: setup.initial_chain(),
            members: Vec::new(),
            guests: Vec::new(),
            invited: Vec::new(),
            delayed_moves: VecDeque::new(),
        };
        for (who, follower) in setup.followers.iter().enumerate() {
            let entity = setup.initial_entity(who, scene.scenario.reading);
            state.configs[who].entity = entity;
            scene.backend.set_entity(who, lane, &entity);
            match follower.kind {
                FollowerKind::Party => state.members.push(who),
                FollowerKind::Temp if follower.present => state.add_and_invite_guest(who),
                FollowerKind::Temp | FollowerKind::Other => {}
            }
        }
        state.relink(scene);
        state
    }

    pub fn is_present(&self, who: usize) -> bool {
        self.configs[who].present
    }

    /// Whom the follower follows, if both are present.
    pub fn target_of(&self, who: usize) -> Option<Character> {
        match self.follows[who] {
            Some(Character::Follower(ahead)) if !self.is_present(ahead) => None,
            target => target.filter(|_| self.is_present(who)),
        }
    }

    /// Records a `set` that must survive a respawn: any field of an absent follower, or `animid`.
    pub fn update_config(&mut self, who: usize, field: usize, assignment: Assignment) {
        if !self.is_present(who) || field == Entity::animid {
            self.configs[who].assign(FollowerSlot::Field(field), assignment);
        }
    }

    pub fn redirect(
        &mut self,
        scene: &mut Scene<impl Backend>,
        who: usize,
        follows: FollowSetting,
    ) {
        self.configs[who].follows = follows;
        self.follows[who] = follows.resolve(Character::Leader);
        self.relink(scene);
    }

    pub fn gather(&mut self, scene: &mut Scene<impl Backend>, all: bool) {
        let position = self.apply(scene, |party, camera| party.gather(all, camera));
        self.schedule_chompy_move(scene.frame + 1, position);
    }

    pub fn end_ability(&mut self, scene: &mut Scene<impl Backend>) {
        let position = self.apply(scene, Party::end_ability);
        self.schedule_chompy_move(scene.frame + 1, position);
    }

    pub fn line_up(&mut self, scene: &mut Scene<impl Backend>, line_up: LineUp) {
        let LineUp { distance, offset, direction, from } = line_up;
        self.apply(scene, |party, camera| party.line_up(distance, offset, direction, from, camera));
    }

    pub fn switch_leader(&mut self, scene: &mut Scene<impl Backend>) -> Result<(), IgnoreReason> {
        let was_switching = self.switching;
        self.apply(scene, |party, _| party.switch_leader());
        if was_switching {
            Err(IgnoreReason::SwitchUnderWay)
        } else if !self.switching {
            Err(IgnoreReason::NoMember)
        } else {
            Ok(())
        }
    }

    /// Spawns an absent guest where the scenario has put it, or else beside the leader.
    pub fn join(
        &mut self,
        scene: &mut Scene<impl Backend>,
        who: usize,
    ) -> Result<(), IgnoreReason> {
        if self.is_present(who) {
            return Err(IgnoreReason::AlreadyPresent);
        }
        let mut party = self.to_model(scene);
        let camera = scene.backend.world(self.lane).camera;
        let mut config = self.configs[who].clone();
        let at = config.explicit.position.contains(&true).then_some(config.entity.position);
        let guest = party.add_guest(config.entity.animid, at, &camera);
        config.entity.position = guest.position;
        config.set_default_numbering(guest.followoffset, guest.tempfollowerid);
        scene.backend.set_entity(who, self.lane, &config.entity);
        self.follows[who] = config.follows.resolve(self.end_of_chain());
        self.add_and_invite_guest(who);
        self.relink(scene);
        Ok(())
    }

    /// Removes every guest, and respawns those that the new map allows.
    pub fn load_map(&mut self, scene: &mut Scene<impl Backend>, allowed: &[i32]) {
        let chompy = self.chompy();
        let mut party = self.to_model(scene);
        party.load_map(allowed, chompy.is_some(), &scene.backend.world(self.lane).camera);
        self.remove_guests();
        for (index, guest) in party.guests.iter().enumerate() {
            let is_that_guest = |&who: &usize| {
                !self.is_present(who) && self.configs[who].entity.animid == guest.animid
            };
            let invitee = self.invited.iter().copied().find(is_that_guest);
            let Some(who) = (if party.chompy == Some(index) { chompy } else { invitee }) else {
                continue; // The list names it twice, which the parser has warned about.
            };
            let mut entity = self.configs[who].entity;
            entity.position = guest.position;
            entity.followoffset = guest.followoffset;
            entity.tempfollowerid = guest.tempfollowerid;
            entity.onground = guest.onground;
            scene.backend.set_entity(who, self.lane, &entity);
            self.follows[who] = Some(self.end_of_chain());
            self.add_guest(who);
        }
        self.relink(scene);
    }

    /// Does one frame's work of the game's coroutines. Returns whether they have more to do.
    pub fn run_coroutines(&mut self, scene: &mut Scene<impl Backend>) -> bool {
        let frame = scene.frame;
        while let Some(due) = self.delayed_moves.pop_front_if(|delayed| delayed.frame <= frame) {
            scene.edit_entity(self.lane, due.who, |chompy| chompy.position = due.position);
        }
        let framestep = scene.scenario.fps.framestep();
        if self.switching {
            self.apply(scene, |party, _| party.run_switch(framestep));
        } else if self.is_cooling_down(scene) {
            // A cooldown that the scenario set runs down too, and switches nobody.
            scene.edit_player(self.lane, |player| {
                player.switchcooldown = (player.switchcooldown - framestep).max(0.0);
            });
        }
        self.switching || self.is_cooling_down(scene) || !self.delayed_moves.is_empty()
    }

    /// Runs one of the model's operations on this lane.
    fn apply<T>(
        &mut self,
        scene: &mut Scene<impl Backend>,
        operation: impl FnOnce(&mut Party, &Camera) -> T,
    ) -> T {
        let mut party = self.to_model(scene);
        let result = operation(&mut party, &scene.backend.world(self.lane).camera);
        self.leader_animid = party.leader.animid;
        self.switching = party.leader.switching;
        scene.edit_player(self.lane, |player| {
            player.digging = party.leader.digging;
            player.startdig = party.leader.startdig;
            player.flying = party.leader.flying;
            player.shield = party.leader.shield;
            player.switchcooldown = party.leader.switchcooldown;
        });
        let entities = party.members.iter().chain(&party.guests);
        for (&who, entity) in self.members.iter().chain(&self.guests).zip(entities) {
            scene.backend.set_entity(who, self.lane, entity);
        }
        result
    }

    fn to_model(&self, scene: &Scene<impl Backend>) -> Party {
        let entity = |&who: &usize| scene.backend.entity(who, self.lane);
        let player = scene.backend.world(self.lane).player.unwrap_or_default();
        let chompy = self.chompy();
        let mut party = Party::default();
        party.leader.position = scene.leader.body.position.get_lane(self.lane);
        party.leader.animid = self.leader_animid;
        party.leader.switching = self.switching;
        party.leader.digging = player.digging;
        party.leader.startdig = player.startdig;
        party.leader.flying = player.flying;
        party.leader.shield = player.shield;
        party.leader.switchcooldown = player.switchcooldown;
        party.members = self.members.iter().map(entity).collect();
        party.guests = self.guests.iter().map(entity).collect();
        party.chompy = self.guests.iter().position(|&who| Some(who) == chompy);
        party.invited = self.invited.iter().map(|&who| self.configs[who].entity.animid).collect();
        party
    }

    fn is_cooling_down(&self, scene: &Scene<impl Backend>) -> bool {
        scene.backend.read_player::<LANES>(Player::switchcooldown, 0)[self.lane] > 0.0
    }

    fn chompy(&self) -> Option<usize> {
        self.guests.iter().copied().find(|&who| self.configs[who].entity.animid == CHOMPY)
    }

    fn schedule_chompy_move(&mut self, frame: u32, position: Option<Vec3>) {
        if let (Some(who), Some(position)) = (self.chompy(), position) {
            self.delayed_moves.push_back(DelayedMove { frame, who, position });
        }
    }

    fn end_of_chain(&self) -> Character {
        let last = self.guests.last().or(self.members.last());
        last.map_or(Character::Leader, |&who| Character::Follower(who))
    }

    fn add_guest(&mut self, who: usize) {
        self.configs[who].present = true;
        self.guests.push(who);
    }

    fn add_and_invite_guest(&mut self, who: usize) {
        self.add_guest(who);
        // Chompy needs no invitation. If she had one, a map that allows her would spawn two.
        if self.chompy() != Some(who) && !self.invited.contains(&who) {
            self.invited.push(who);
        }
    }

    fn remove_guests(&mut self) {
        self.delayed_moves.clear();
        for guest in std::mem::take(&mut self.guests) {
            self.configs[guest].present = false;
            // The position that the scenario gave belongs to the old map.
            self.configs[guest].explicit.position = [false; 3];
            // The chain closes over the gap. A follower outside it waits for the guest to return.
            let ahead = self.follows[guest];
            for (target, config) in self.follows.iter_mut().zip(&self.configs) {
                let is_in_chain = config.kind != FollowerKind::Other;
                if is_in_chain && *target == Some(Character::Follower(guest)) {
                    *target = ahead;
                }
            }
        }
    }

    /// Copies who is present, and who follows whom, into the scene.
    fn relink(&self, scene: &mut Scene<impl Backend>) {
        for who in 0..self.configs.len() {
            scene.link(self.lane, who, self.is_present(who), self.target_of(who));
        }
    }
}
