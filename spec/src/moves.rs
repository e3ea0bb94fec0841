//! The small operations that several rules share.

use crate::observer::{Context, compare};
use crate::state::anim;
use crate::unity::lerp;
use crate::{Camera, Entity, Erratum, Observer, Player, Vec2, Vec3, World};

/// The direction that puts one sprite behind another.
pub fn back(world: &World, call: &mut Context<impl Observer>) -> Vec3 {
    if call.observed(Erratum::CameraLevel) {
        world.camera.level_forward
    } else {
        world.camera.forward
    }
}

/// `FaceTowards`: turns the sprite toward a point, as the camera sees the two.
pub fn face(me: &mut Entity, point: Vec3, world: &World, call: &mut Context<impl Observer>) {
    let (own_screen_x, own_depth) = on_screen(me.position, &world.camera, call);
    let (target_screen_x, target_depth) = on_screen(point, &world.camera, call);
    me.flip = compare!(call, Right: own_screen_x < target_screen_x);
    if !me.talking && !world.message {
        let target_depth_less_margin = target_depth - 0.5;
        me.backsprite = compare!(call, Behind: target_depth_less_margin > own_depth);
    }
}

/// How far to the right a point appears, and how deep in the picture it lies.
fn on_screen(point: Vec3, camera: &Camera, call: &mut Context<impl Observer>) -> (f32, f32) {
    let seen = point - camera.position;
    let depth = seen.dot(camera.forward);
    let x = if compare!(call, Level: depth == 0.0) { 0.0 } else { seen.dot(camera.right) / depth };
    (x, depth)
}

/// `StopMoving`: stands still, but goes on rising or falling.
pub fn stop(me: &mut Entity, state: i32) {
    me.velocity.x = 0.0;
    me.velocity.z = 0.0;
    me.deltavelocity = Vec2::ZERO;
    if me.overrideanim {
        return;
    }
    if state > anim::NONE {
        me.animstate = state.min(anim::HIGHEST);
    } else if me.animstate == me.walkstate {
        me.animstate = me.basestate;
    }
}

/// `StopForceMove`, without smoothing: ends any force move, and stops.
pub fn halt(me: &mut Entity, state: i32) {
    me.forcemove = false;
    me.forcemoving = false;
    stop(me, state);
}

/// `ShieldMove`: huddles toward a place beside the player.
pub fn shield(
    me: &mut Entity,
    player: &Player,
    offset: Vec3,
    world: &World,
    call: &mut Context<impl Observer>,
) {
    face(me, player.position, world, call);
    halt(me, me.walkstate);
    me.position = lerp(me.position, player.position + offset, world.framestep * 0.25);
}
