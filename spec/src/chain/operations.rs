//! The seven operations on the chain.

use super::party::{CHOMPY, Direction, Party};
use crate::unity::normalized;
use crate::{Camera, Entity, Vec3};

impl Party {
    /// `TeleportFollowers`: puts the members, and with `all` the guests too, at the leader.
    ///
    /// Returns where Chompy is to be put one frame later, if she is there.
    pub fn gather(&mut self, all: bool, camera: &Camera) -> Option<Vec3> {
        for member in &mut self.members {
            member.position = self.leader.position + camera.level_forward * 0.025;
            member.velocity = Vec3::ZERO;
        }
        if all {
            for guest in &mut self.guests {
                guest.position = self.leader.position;
            }
        }
        let chompy = self.guests.get_mut(self.chompy?)?;
        chompy.forcemove = false;
        Some(self.leader.position + camera.level_forward * 0.3)
    }

    /// `TeleportFollowers`, with a direction: brings in each member, and Chompy, who is further
    /// than `distance` from the one ahead. Only [`Direction::Away`] looks at `from`.
    pub fn line_up(
        &mut self,
        distance: f32,
        offset: f32,
        direction: Direction,
        from: Vec3,
        camera: &Camera,
    ) {
        let mut ahead = self.leader.position;
        for (index, member) in self.members.iter_mut().enumerate() {
            let side = match direction {
                Direction::Right => camera.right,
                Direction::Left => -camera.right,
                Direction::Up => camera.level_forward,
                Direction::Down => -camera.level_forward,
                Direction::Away => -normalized(from - ahead) + camera.forward * 0.1,
                Direction::Center => camera.level_forward * 0.1 * (index + 2) as f32,
            };
            if member.position.distance(ahead) > distance {
                member.position = ahead + side * offset;
                member.velocity = Vec3::ZERO;
            }
            ahead = member.position;
        }
        for (index, guest) in self.guests.iter_mut().enumerate() {
            if self.chompy == Some(index) && guest.position.distance(ahead) > distance {
                guest.position = ahead + camera.level_forward * 0.1;
            }
            ahead = guest.position;
        }
    }

    /// `AddFollower`: a guest joins the end of the chain. One who already stands in the map, `at`
    /// some place, is invited too. Returns the new guest.
    pub fn add_guest(&mut self, animid: i32, at: Option<Vec3>, camera: &Camera) -> &mut Entity {
        let followers_ahead = self.members.len() + self.guests.len();
        let behind = camera.level_forward * (self.members.len() + 1) as f32 * 0.05;
        if at.is_some() {
            self.invited.push(animid);
        }
        self.guests.push_mut(Entity {
            animid,
            position: at.unwrap_or(self.leader.position + behind),
            tempfollower: true,
            followoffset: 0.1 * followers_ahead.max(1) as f32,
            ..Entity::default()
        })
    }

    /// A map's first `LateUpdate`: makes the guests afresh. `allowed` is the map's `canfollowID`.
    pub fn load_map(&mut self, allowed: &[i32], with_chompy: bool, camera: &Camera) {
        self.guests.clear();
        self.chompy = None;
        for (place_in_list, &animid) in allowed.iter().enumerate() {
            if self.invited.contains(&animid) {
                let guest = self.add_guest(animid, None, camera);
                guest.tempfollowerid = place_in_list as i32;
                guest.onground = false;
            }
        }
        if with_chompy {
            let place_among_guests = self.guests.len();
            let chompy = self.add_guest(CHOMPY, None, camera);
            chompy.tempfollowerid = place_among_guests as i32;
            chompy.onground = false;
            self.chompy = Some(place_among_guests);
        }
    }

    /// `CancelAction`: ends the leader's ability. The end of a flight or a dig also gathers and
    /// resets the members, and returns what [`Party::gather`] does.
    pub fn end_ability(&mut self, camera: &Camera) -> Option<Vec3> {
        let mut chompy_lands = None;
        if self.leader.flying || self.leader.digging {
            chompy_lands = self.gather(false, camera);
            for member in &mut self.members {
                member.gravity = true;
                member.kinematic = false;
                member.overrideanim = false;
                member.onground = false;
                member.spin = Vec3::ZERO;
                member.animstate = 0;
            }
        }
        self.leader.digging = false;
        self.leader.startdig = false;
        self.leader.flying = false;
        self.leader.shield = false;
        chompy_lands
    }

    /// `SwitchOrder`: begins the spin with which the party changes its leader.
    pub fn switch_leader(&mut self) {
        if !self.members.is_empty() && !self.leader.switching {
            self.leader.switching = true;
            self.leader.switchcooldown = 15.0;
        }
    }

    /// One rendered frame of a switch, if one is under way. At its end the characters move one
    /// place forward, and the bodies stay where they are.
    pub fn run_switch(&mut self, framestep: f32) {
        if !self.leader.switching {
            return;
        }
        if self.leader.switchcooldown > 0.0 {
            self.leader.switchcooldown -= framestep;
            for member in &mut self.members {
                member.spin = Vec3::new(0.0, if member.flip { 20.0 } else { -20.0 }, 0.0);
            }
            return;
        }
        self.leader.switching = false;
        self.leader.switchcooldown = 0.0;
        // From the back, each takes the character that is handed to it, and hands its own forward.
        let mut handed = self.leader.animid;
        for member in self.members.iter_mut().rev() {
            member.spin = Vec3::ZERO;
            member.hitwall = false;
            std::mem::swap(&mut member.animid, &mut handed);
        }
        self.leader.animid = handed;
    }
}
