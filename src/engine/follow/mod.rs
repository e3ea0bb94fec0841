//! `follow`. The lanes are sorted first, so that what several branches share runs only once.

mod default;
mod party;
mod temp;

use fearless_simd::prelude::*;

use super::lanes::Mask;
use super::step::{Ray, Step};
use crate::spec::Rule;

impl<S: Simd, R: Ray<S>> Step<'_, S, R> {
    /// Returns the lanes that fault.
    #[inline(always)]
    pub fn follow(&mut self, lanes: Mask) -> Mask {
        let (me, world) = (&*self.me, self.world);
        let off = world.scene.overridefollower | me.overridefollow | me.dead | me.iskill;
        let active = lanes & world.has_goal & !off;
        let temp = active & me.tempfollower;
        let party = active & !temp & world.has_player & world.goal_in_chain;
        let other = active & !(temp | party);
        self.fire(Rule::FollowSkip, lanes & !active);
        self.fire(Rule::FollowTemp, temp);
        self.fire(Rule::FollowParty, party);
        self.fire(Rule::FollowOther, other);

        let party = self.party(party);
        let (guests, faulted) = (temp & world.has_player, temp & !world.has_player);
        self.fire(Rule::TempNoPlayer, faulted);
        let temp = self.temp(guests);

        let shielded = party.shielded | temp.shielded;
        if shielded.any() {
            self.shield(party.shielded, temp.shielded);
        }
        let on_foot = other | party.on_foot | temp.on_foot;
        if on_foot.any() {
            self.default_follow(on_foot);
        }
        self.temp_finish(guests);
        faulted
    }

    #[inline(always)]
    fn shield(&mut self, party: Mask, temp: Mask) {
        let (lanes, player) = (party | temp, &self.world.player);
        self.face(lanes, player.position);
        self.end_force_move(lanes);
        self.stop(lanes, self.me.walkstate);
        let offset = party.pick(self.party_shield_offset(), self.temp_shield_offset());
        self.glide(lanes, player.position + offset, 0.25);
    }
}

/// The lanes that a branch leaves to the shared code.
struct Remaining {
    shielded: Mask,
    on_foot: Mask,
}
