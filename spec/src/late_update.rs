//! `LateUpdate`: runs `follow` once a rendered frame, between the timers and the speed limits.

use crate::follow::follow;
use crate::observer::{Context, compare};
use crate::state::anim;
use crate::unity::clamp;
use crate::{Entity, Observer, Rule, World};

pub fn late_update(me: &mut Entity, world: &World, call: &mut Context<impl Observer>) {
    if world.pause {
        return call.fire(Rule::LatePaused);
    }

    if me.forcemove {
        me.forcetimer -= world.framestep;
        let exempt = me.digging || (me.playerentity && player_is_free(world));
        if compare!(call, Timeout: me.forcetimer <= 0.0) && !exempt {
            call.fire(Rule::LateFailsafe);
            me.position = me.forcetarget;
        }
    }

    follow(me, world, call);
    if call.effects.fault.is_some() {
        return;
    }

    call.fire(Rule::LateCooldowns);
    cool_down(me, world, call);
    if !me.overrideanim {
        call.fire(Rule::LateAir);
        animate_air(me, call);
    }
    call.fire(Rule::LateLimits);
    limit_speed(me, call);
    call.fire(Rule::LateAirtime);
    count_airtime(me, world, call);
}

fn player_is_free(world: &World) -> bool {
    let Some(player) = &world.player else { return false };
    !(player.digging || player.flying || world.minipause || world.inevent || world.message)
}

fn cool_down(me: &mut Entity, world: &World, call: &mut Context<impl Observer>) {
    if me.springcooldown && (me.onground || compare!(call, Down: me.velocity.y < 0.0)) {
        me.springcooldown = false;
    }
    if compare!(call, Cooling: me.jumpcooldown > 0.0) {
        me.jumpcooldown -= world.framestep;
    }
}

fn animate_air(me: &mut Entity, call: &mut Context<impl Observer>) {
    if me.onground {
        if me.animstate == anim::FALL {
            me.animstate = me.basestate;
        }
    } else if !me.overrridejump && compare!(call, Airborne: me.offgroundframes > 3.0) {
        me.animstate =
            if compare!(call, Up: me.velocity.y > 0.0) { anim::JUMP } else { anim::FALL };
    }
}

fn limit_speed(me: &mut Entity, call: &mut Context<impl Observer>) {
    me.velocity.x = clamp(me.velocity.x, -10.0, 10.0);
    me.velocity.y = clamp(me.velocity.y, -20.0, f32::INFINITY);
    me.velocity.z = clamp(me.velocity.z, -10.0, 10.0);
    if me.onground && compare!(call, Landing: me.velocity.y < -5.0) {
        me.velocity.y = 0.0;
    }
}

fn count_airtime(me: &mut Entity, world: &World, call: &mut Context<impl Observer>) {
    if world.inevent {
        if me.onground && compare!(call, Airtime: me.offgroundframes > 0.0) {
            me.offgroundframes -= world.framestep;
        }
    } else if !me.onground && compare!(call, AirtimeCap: me.offgroundframes < 1000.0) {
        me.offgroundframes += world.framestep;
    } else {
        me.offgroundframes = 0.0;
    }
}
