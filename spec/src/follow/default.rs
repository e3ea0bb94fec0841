//! How anyone follows most of the time. The page's "DoFollow".

use crate::moves::{back, face};
use crate::observer::{Context, compare};
use crate::state::anim;
use crate::unity::{clamp, flat, unit};
use crate::{Entity, Erratum, Observer, Rule, Vec2, Vec3, World};

pub fn follow(me: &mut Entity, goal: Vec3, world: &World, call: &mut Context<impl Observer>) {
    if !is_launched(me, call) {
        call.fire(Rule::DefaultClamp);
        me.velocity.y = clamp(me.velocity.y, -20.0, me.jumpheight);
    }

    call.fire(Rule::DefaultFace);
    face(me, goal, world, call);

    let even = world.frame % 2 == 0;
    let decides = if call.observed(Erratum::FrameParity) { !even } else { even };
    if !decides {
        return call.fire(Rule::DefaultRest);
    }

    // Measured once: a teleport does not refresh it (quirk.stale-gap).
    let squared_distance = flat(goal - me.position).length_squared();
    let close = close_move(me, world, call);
    let share = if close { 0.5 } else { 1.0 };

    if is_too_far(me, goal, squared_distance, world, call) {
        me.position = goal + back(world, call) * 0.1;
        me.velocity = Vec3::ZERO;
    }

    if compare!(call, Walk: squared_distance > me.followdistance * share) {
        call.fire(Rule::DefaultWalk);
        let target = goal + world.camera.forward * me.followoffset * share;
        let multiplier = walk_multiplier(squared_distance, close, call);
        move_towards(me, target, multiplier, world, call);
        if me.detect {
            call.fire(Rule::DefaultProbe);
            probe(me, goal, call);
            if me.onground && should_jump(me, goal, world, call) {
                jump(me, call);
            }
        }
    } else {
        call.fire(Rule::DefaultStop);
        brake(me, call);
    }
}

/// A launched entity may rise faster than it can jump.
fn is_launched(me: &Entity, call: &mut Context<impl Observer>) -> bool {
    if call.observed(Erratum::ClampGuard) {
        me.springcooldown || compare!(call, Launched: me.jumpcooldown > 15.0)
    } else {
        me.springcooldown && compare!(call, Launched: me.jumpcooldown > 15.0)
    }
}

/// `CloseMove`, under "Decide whether to move".
fn close_move(me: &Entity, world: &World, call: &mut Context<impl Observer>) -> bool {
    let Some(player) = &world.player else { return false };
    if player.dashing {
        return false;
    }
    if player.forceclosemove {
        call.fire(Rule::CloseForced);
    } else if me.mainparty && world.stealth && world.closemove {
        call.fire(Rule::CloseStealth);
    } else if me.mainparty && player.parented {
        call.fire(Rule::CloseParented);
    } else {
        return false;
    }
    true
}

/// "Too far handling".
fn is_too_far(
    me: &Entity,
    goal: Vec3,
    squared_distance: f32,
    world: &World,
    call: &mut Context<impl Observer>,
) -> bool {
    let distance_in_y = (goal.y - me.position.y).abs();
    if compare!(call, Far: squared_distance > me.followlimit) {
        call.fire(Rule::TeleportFar);
    } else if !world.minipause && compare!(call, High: distance_in_y > world.followerylimit) {
        call.fire(Rule::TeleportHeight);
    } else {
        return false;
    }
    true
}

/// "Follow movement": the pace is either steady, or grows with the distance.
fn walk_multiplier(squared_distance: f32, close: bool, call: &mut Context<impl Observer>) -> f32 {
    let steady = if call.observed(Erratum::WalkSpeed) { close } else { !close };
    if steady { 1.25 } else { (squared_distance - 1.0) / 2.0 }
}

/// `MoveTowards`: starts a force move, aimed a little past the target.
fn move_towards(
    me: &mut Entity,
    target: Vec3,
    multiplier: f32,
    world: &World,
    call: &mut Context<impl Observer>,
) {
    me.forcetarget = target + unit(target - me.position, call) * 0.4;
    me.forcemultiplier = multiplier;
    me.forcemove = true;
    me.ignorey = true;
    me.forceanim = me.walkstate;
    me.forcestop = me.basestate;
    me.forcetimer = if !me.playerentity {
        500.0
    } else if world.inevent {
        375.0
    } else {
        250.0
    };
}

/// `DetectDirection`, and a ray cast 2.5 down from one step ahead. `world.probe_hit` answers it.
fn probe(me: &mut Entity, goal: Vec3, call: &mut Context<impl Observer>) {
    let ahead = unit(flat(goal - me.position), call);
    if ahead != Vec3::ZERO {
        me.detect_forward = ahead;
    }
    call.effects.probe = Some(me.position + me.detect_forward + Vec3::new(0.0, 0.3, 0.0));
}

/// The two reasons to jump, under "Follow movement".
fn should_jump(me: &Entity, goal: Vec3, world: &World, call: &mut Context<impl Observer>) -> bool {
    let ray_says_jump =
        if call.observed(Erratum::GapProbe) { !world.probe_hit } else { world.probe_hit };
    let distance_in_y = (goal.y - me.position.y).abs();
    let squared_distance = flat(goal - me.position).length_squared();
    if ray_says_jump {
        call.fire(Rule::JumpProbe);
    } else if me.hitwall
        && compare!(call, Ledge: distance_in_y > 0.5)
        && compare!(call, RunUp: squared_distance > me.followjump)
    {
        call.fire(Rule::JumpWall);
    } else {
        return false;
    }
    true
}

/// `Jump`.
fn jump(me: &mut Entity, call: &mut Context<impl Observer>) {
    me.velocity.y = me.jumpheight;
    me.offgroundframes = 20.0;
    me.jumpcooldown = 30.0;
    me.kinematic = false;
    me.gravity = true;
    me.collider = true;
    call.effects.jumped = true;
}

/// "Follow stop movement": `StopForceMove`, with smoothing.
fn brake(me: &mut Entity, call: &mut Context<impl Observer>) {
    me.forcemove = false;
    me.forcemoving = false;
    me.velocity.x *= 0.5;
    me.velocity.z *= 0.5;
    let flat_speed = flat(me.velocity).length();
    if me.basestate > anim::NONE && !me.overrideanim && compare!(call, Slow: flat_speed <= 0.1) {
        me.animstate = me.basestate;
    }
    if me.animstate != anim::WALK {
        me.deltavelocity = Vec2::ZERO;
    }
}
