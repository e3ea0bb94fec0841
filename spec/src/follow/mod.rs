//! `Follow`: chooses one of three ways to follow. The page's "Follow logic".

mod default;
mod party;
mod temp;

use crate::observer::Context;
use crate::{Entity, Observer, Rule, Tag, World};

pub fn follow(me: &mut Entity, world: &World, call: &mut Context<impl Observer>) {
    let Some(following) = world.following else {
        return call.fire(Rule::FollowSkip);
    };
    if world.overridefollower || me.overridefollow || me.dead || me.iskill {
        return call.fire(Rule::FollowSkip);
    }

    let goal = following.position;
    if me.tempfollower {
        call.fire(Rule::FollowTemp);
        temp::follow(me, goal, world, call);
    } else if let Some(player) = &world.player
        && (following.tag == Tag::Player || following.tag == Tag::PFollower)
    {
        call.fire(Rule::FollowParty);
        party::follow(me, goal, player, world, call);
    } else {
        call.fire(Rule::FollowOther);
        default::follow(me, goal, world, call);
    }
}
