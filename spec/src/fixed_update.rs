//! `FixedUpdate`: carries out, 50 times a second, what `follow` decided.

use crate::moves::{face, stop};
use crate::observer::{Context, compare};
use crate::unity::{clamp, flat, lerp, unit};
use crate::{Entity, Observer, Rule, Vec2, Vec3, World};

pub fn fixed_update(me: &mut Entity, world: &World, call: &mut Context<impl Observer>) {
    if world.pause {
        return call.fire(Rule::FixedPaused);
    }

    if me.forcemove {
        let left = me.forcetarget - me.position;
        let squared_distance_left = if me.ignorey { flat(left) } else { left }.length_squared();
        if compare!(call, Underway: squared_distance_left > 0.3) {
            call.fire(Rule::FixedMove);
            walk(me, left, world, call);
        } else {
            call.fire(Rule::FixedArrive);
            me.forcemove = false;
            me.ignorey = false;
            stop(me, me.forcestop);
        }
    }

    if me.leiffly
        && !world.inevent
        && let Some(player) = &world.player
    {
        call.fire(Rule::FixedLeif);
        let behind = player.position + player.sprite_right * 1.5 + world.camera.level_forward * 0.2;
        me.position = lerp(me.position, behind, world.framestep * 0.05);
    }
}

/// Heads for `forcetarget`, slowing over the last unit.
fn walk(me: &mut Entity, left: Vec3, world: &World, call: &mut Context<impl Observer>) {
    if !me.overrideanim {
        me.animstate = me.forceanim;
    }
    face(me, me.forcetarget, world, call);

    let slowing = clamp(left.length_squared(), 0.0, 1.0);
    let velocity = unit(left, call) * me.speed * me.forcemultiplier * slowing;
    me.velocity.x = velocity.x;
    me.velocity.z = velocity.z;
    me.deltavelocity = Vec2::new(velocity.x, velocity.z);
    if !me.gravity && !me.ignorey {
        me.velocity.y = velocity.y;
    }
}
