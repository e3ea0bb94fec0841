//! The `follow` call. The lanes are partitioned by branch first, so that code which several branches
//! share runs only once.

mod default;
mod party;
mod temp;

use fearless_simd::prelude::*;

use super::kernel::{Kernel, Raycast};
use crate::lanes::{Blend, LaneMask, Mask};
use followspec_spec::Rule;

impl<S: Simd, R: Raycast<S>> Kernel<'_, S, R> {
    /// Returns the lanes that fault.
    #[cfg_attr(optimised, inline(always))]
    pub fn follow(&mut self, lanes: Mask) -> Mask {
        let me = &*self.me;
        let world = self.world;
        let disabled = world.scene.overridefollower | me.overridefollow | me.dead | me.iskill;
        let active = lanes & world.has_goal & !disabled;
        let temp = active & me.tempfollower;
        let party = active & !temp & world.has_player & world.goal_in_chain;
        let other = active & !(temp | party);
        self.fire(Rule::FollowSkip, lanes & !active);
        self.fire(Rule::FollowTemp, temp);
        self.fire(Rule::FollowParty, party);
        self.fire(Rule::FollowOther, other);

        let members = self.party(party);
        let with_player = temp & world.has_player;
        let faulted = temp & !world.has_player;
        self.fire(Rule::TempNoPlayer, faulted);
        let guests = self.temp(with_player);

        let shielded = members.shielded | guests.shielded;
        let on_foot = other | members.on_foot | guests.on_foot;
        if self.fire(Rule::DefaultFace, on_foot) | shielded.any() {
            self.face(on_foot | shielded, shielded.select(world.player.position, world.goal));
        }
        if (members.carried | shielded).any() {
            self.stop_horizontal(members.carried | shielded);
        }
        if shielded.any() {
            self.shield(members.shielded, guests.shielded);
        }
        if on_foot.any() {
            self.default_follow(on_foot);
        }
        self.temp_finish(with_player);
        faulted
    }

    /// The rest of the shield rules, for lanes that have already faced the player and stopped.
    #[cfg_attr(optimised, inline(always))]
    fn shield(&mut self, party: Mask, temp: Mask) {
        let lanes = party | temp;
        self.end_force_move(lanes);
        self.stop_animation(lanes, self.me.walkstate);
        let mut offset = self.party_shield_offset();
        if temp.any() {
            offset.set(temp, self.temp_shield_offset());
        }
        self.glide(lanes, self.world.player.position + offset, 0.25);
    }
}

/// The lanes that the party or temporary-follower branch leaves for the shared code to finish.
struct Remaining {
    /// Carried by digging or flight. They have yet to stop.
    carried: Mask,
    shielded: Mask,
    on_foot: Mask,
}
