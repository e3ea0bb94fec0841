//! Party members join in the player's abilities. The page's "Player and their followers".

use super::default;
use crate::moves::{back, halt, shield, stop};
use crate::observer::{Context, compare};
use crate::state::anim;
use crate::unity::lerp;
use crate::{Entity, Erratum, Observer, Player, Rule, Vec3, World};

pub fn follow(
    me: &mut Entity,
    goal: Vec3,
    player: &Player,
    world: &World,
    call: &mut Context<impl Observer>,
) {
    if player.digging || player.startdig {
        call.fire(Rule::PartyDig);
        dig(me, goal, world, call);
    } else if player.flying {
        call.fire(Rule::PartyFly);
        fly(me, player, world, call);
    } else if player.shield {
        call.fire(Rule::PartyShield);
        let offset = shield_offset(me, player, world, call);
        shield(me, player, offset, world, call);
    } else {
        call.fire(Rule::PartyReturn);
        return_from_action(me, player, call);
        default::follow(me, goal, world, call);
    }
}

/// "Digging": shrinks away, and leaves physics behind.
fn dig(me: &mut Entity, goal: Vec3, world: &World, call: &mut Context<impl Observer>) {
    me.backsprite = false;
    me.spin = Vec3::new(0.0, 30.0, 0.0);
    me.scale = lerp(me.scale, Vec3::ZERO, 0.075);

    let target = goal + world.camera.forward * 0.5;
    if call.observed(Erratum::DigGlide) {
        me.position = lerp(me.position, target, 0.1);
    } else {
        me.position = target;
    }

    me.kinematic = true;
    me.gravity = false;
    me.collider = false;
    me.shadow = false;
    stop(me, anim::NONE);
    if !call.observed(Erratum::DigStop) {
        me.velocity.y = 0.0;
    }
}

/// "Flying": Kabbu is carried, and anyone else is taken for Leif, who floats behind.
fn fly(me: &mut Entity, player: &Player, world: &World, call: &mut Context<impl Observer>) {
    me.backsprite = false;
    if call.observed(Erratum::FlyOverrides) {
        me.overrridejump = true;
        me.overrideanim = true;
    } else {
        me.overrridejump = false;
        me.overrideanim = false;
    }
    halt(me, anim::NONE);
    me.flip = player.flip;

    if me.animid == anim::BEETLE {
        call.fire(Rule::PartyFlyBeetle);
        me.animstate = anim::BEETLE_CARRIED;
        me.position = player.position + back(world, call) * 0.2;
        if call.observed(Erratum::FlyGravity) {
            me.gravity = false;
        }
    } else {
        call.fire(Rule::PartyFlyMoth);
        me.gravity = false;
        me.overrideanim = true;
        me.animstate = anim::MOTH_FLYING;
        me.leiffly = true;
    }
}

/// "Shielding": each character has a place of its own in the bubble.
fn shield_offset(
    me: &Entity,
    player: &Player,
    world: &World,
    call: &mut Context<impl Observer>,
) -> Vec3 {
    if call.observed(Erratum::ShieldOffset) {
        let n = me.animid.wrapping_add(1) as f32;
        player.sprite_right * 0.5 * n
            + world.camera.level_forward * 0.2
            + Vec3::new(0.0, 0.0, 0.1 * n)
    } else {
        let n = me.animid as f32;
        Vec3::new(0.5 * n, 0.0, 0.2 * n)
    }
}

/// "Default": undoes whatever digging and flight did.
fn return_from_action(me: &mut Entity, player: &Player, call: &mut Context<impl Observer>) {
    me.leiffly = false;
    me.kinematic = false;
    me.overrideanim = false;
    me.overrridejump = false;
    me.shadow = true;
    me.collider = true;
    me.gravity = true;
    me.scale = lerp(me.scale, Vec3::ONE, 0.1);
    if compare!(call, Switched: player.switchcooldown <= 0.0) {
        me.spin = Vec3::ZERO;
    }
}
