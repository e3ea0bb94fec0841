//! The model's operations on the chain, carried out on one lane's party.

use super::roster::{Landing, Roster};
use super::scene::Scene;
use super::troupe::Backend;
use followspec_scenario::LineUp;
use followspec_spec::chain::Party;
use followspec_spec::{Camera, Vec3};

impl Roster {
    pub fn gather(&mut self, scene: &mut Scene<impl Backend>, all: bool) {
        let place = self.operate(scene, |party, camera| party.gather(all, camera));
        self.land_chompy(scene.frame + 1, place);
    }

    pub fn end_ability(&mut self, scene: &mut Scene<impl Backend>) {
        let place = self.operate(scene, Party::end_ability);
        self.land_chompy(scene.frame + 1, place);
    }

    pub fn line_up(&mut self, scene: &mut Scene<impl Backend>, line_up: LineUp) {
        let LineUp { distance, offset, direction, from } = line_up;
        self.operate(scene, |party, camera| {
            party.line_up(distance, offset, direction, from, camera)
        });
    }

    pub fn switch_leader(&mut self, scene: &mut Scene<impl Backend>) {
        self.operate(scene, |party, _| party.switch_leader());
    }

    /// An absent guest joins: where the scenario has put it, or else beside the leader.
    pub fn join(&mut self, scene: &mut Scene<impl Backend>, who: usize) {
        let mut party = self.party(scene);
        let camera = scene.backend.world(self.lane).camera;
        let mut joiner = self.makings[who].clone();
        let at = joiner.explicit.position.contains(&true).then_some(joiner.entity.position);
        let guest = party.add_guest(joiner.entity.animid, at, &camera);
        joiner.entity.position = guest.position;
        joiner.set_default_numbering(guest.followoffset, guest.tempfollowerid);
        scene.backend.put_entity(who, self.lane, &joiner.entity);
        self.follows[who] = joiner.follows.resolve(self.end_of_the_chain());
        self.invite_and_seat(who);
        self.relink(scene);
    }

    pub fn load_map(&mut self, scene: &mut Scene<impl Backend>, allowed: &[i32]) {
        let chompy = self.chompy();
        let mut party = self.party(scene);
        party.load_map(allowed, chompy.is_some(), &scene.backend.world(self.lane).camera);
        self.drop_guests();
        for (place, guest) in party.guests.iter().enumerate() {
            let is_that_guest = |&who: &usize| {
                !self.is_present(who) && self.makings[who].entity.animid == guest.animid
            };
            let invitee = self.invited.iter().copied().find(is_that_guest);
            let Some(who) = (if party.chompy == Some(place) { chompy } else { invitee }) else {
                continue; // The list names it twice, of which the reader has warned.
            };
            let mut entity = self.makings[who].entity;
            entity.position = guest.position;
            entity.followoffset = guest.followoffset;
            entity.tempfollowerid = guest.tempfollowerid;
            entity.onground = guest.onground;
            scene.backend.put_entity(who, self.lane, &entity);
            self.follows[who] = Some(self.end_of_the_chain());
            self.seat(who);
        }
        self.relink(scene);
    }

    /// What the game's coroutines do in each frame. Says whether they have more to do.
    pub fn carry_on(&mut self, scene: &mut Scene<impl Backend>) -> bool {
        let frame = scene.frame;
        while let Some(landing) = self.landings.pop_front_if(|landing| landing.frame <= frame) {
            scene.edit_entity(self.lane, landing.who, |chompy| chompy.position = landing.place);
        }
        let framestep = scene.scenario.fps.framestep();
        if self.switching {
            self.operate(scene, |party, _| party.run_switch(framestep));
        } else if scene.is_cooling_down(self.lane) {
            // One that the scenario gave runs down too, and switches nobody.
            scene.edit_player(self.lane, |player| {
                player.switchcooldown = (player.switchcooldown - framestep).max(0.0);
            });
        }
        self.switching || scene.is_cooling_down(self.lane) || !self.landings.is_empty()
    }

    /// Takes the party out of the lane, lets the operation change it, and puts it back.
    fn operate<R>(
        &mut self,
        scene: &mut Scene<impl Backend>,
        operation: impl FnOnce(&mut Party, &Camera) -> R,
    ) -> R {
        let mut party = self.party(scene);
        let result = operation(&mut party, &scene.backend.world(self.lane).camera);
        self.animid = party.leader.animid;
        self.switching = party.leader.switching;
        scene.put_leader(self.lane, &party.leader);
        let entities = party.members.iter().chain(&party.guests);
        for (&who, entity) in self.members.iter().chain(&self.guests).zip(entities) {
            scene.backend.put_entity(who, self.lane, entity);
        }
        result
    }

    fn party(&self, scene: &Scene<impl Backend>) -> Party {
        let entity = |&who: &usize| scene.backend.entity(who, self.lane);
        let chompy = self.chompy();
        let mut party = Party::default();
        party.leader = scene.leader_in(self.lane);
        party.leader.animid = self.animid;
        party.leader.switching = self.switching;
        party.members = self.members.iter().map(entity).collect();
        party.guests = self.guests.iter().map(entity).collect();
        party.chompy = self.guests.iter().position(|&who| Some(who) == chompy);
        party.invited = self.invited.iter().map(|&who| self.makings[who].entity.animid).collect();
        party
    }

    fn land_chompy(&mut self, frame: u32, place: Option<Vec3>) {
        if let (Some(who), Some(place)) = (self.chompy(), place) {
            self.landings.push_back(Landing { frame, who, place });
        }
    }
}
