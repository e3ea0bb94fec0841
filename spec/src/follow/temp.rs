//! Guests at the end of the chain. The page's "Temp followers".

use super::default;
use crate::moves::{back, shield};
use crate::observer::Context;
use crate::{Entity, Erratum, Fault, Observer, Player, Rule, Vec3, World};

pub fn follow(me: &mut Entity, goal: Vec3, world: &World, call: &mut Context<impl Observer>) {
    let Some(player) = &world.player else {
        call.fire(Rule::TempNoPlayer);
        call.effects.fault = Some(Fault::NoPlayer);
        return;
    };

    if player.shield {
        call.fire(Rule::TempShield);
        let offset = player.sprite_right * 0.75 + back(world, call) * 0.5;
        shield(me, player, offset, world, call);
    } else if player.flying {
        call.fire(Rule::TempFly);
        ride(me, player, world, call);
    } else {
        call.fire(Rule::TempDefault);
        default::follow(me, goal, world, call);
    }

    call.fire(Rule::TempFinish);
    me.gravity = true;
    me.nodigpart = true;
    me.digging = player.digging || player.startdig;
    if me.digging {
        call.fire(Rule::TempDig);
        me.position = player.position + back(world, call) * 0.1;
    }
}

/// In flight the guests are stacked on the last member of the party.
fn ride(me: &mut Entity, player: &Player, world: &World, call: &mut Context<impl Observer>) {
    let carrier = world.last_member;
    me.animstate = me.basestate;
    me.gravity = false; // Undone within the call: quirk.temp-flight-keeps-gravity.
    me.flip = carrier.flip;

    let flip = if call.observed(Erratum::TempFlySide) { carrier.flip } else { player.flip };
    let side = if flip { -0.35 } else { 0.35 };
    let storey = me.tempfollowerid.wrapping_add(1) as f32;
    me.position = carrier.position + Vec3::new(side, 0.75, 0.1) * storey;
}
