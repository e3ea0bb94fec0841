//! What holds of every call and history, in every reading. The catalogue states each law in words.
//!
//! A law sees a call's input and output only. It is never told which rules fired, and calls
//! nothing of the model: a wrong branch must not be able to excuse itself.

use crate::fields::{Bounded, Identical};
use crate::transition::{Transition, digs, is_on_foot};
use crate::{Call, Effects, Entity, Erratum, Fault, Law, Vec2, Vec3};

/// What a law says of one call.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    /// The call does not meet the law's precondition.
    DoesNotApply,
    /// The law applies, and holds.
    Holds,
    /// The law applies, and does not hold.
    Broken,
}

impl Law {
    /// Judges one call, alone or as the first of a history.
    #[inline]
    pub fn judge(self, call: &Transition) -> Verdict {
        self.judge_after(Verdict::DoesNotApply, call)
    }

    /// Judges the next call of a history, given this law's verdict on the last one.
    #[inline(always)]
    pub fn judge_after(self, last: Verdict, call: &Transition) -> Verdict {
        let Transition { world, before, after, effects, .. } = *call;
        let steps = call.runs(Call::FixedUpdate);
        let did_not_follow = || call.follow_changed_nothing() && effects == Effects::default();
        // Past-time temporal logic's `kept since start`.
        let since = |kept: bool, start: bool| start || (kept && last == Verdict::Holds);
        match self {
            Law::DeadIsStill => {
                let is_idle = steps && !before.forcemove && !before.leiffly;
                given(call.is_dead() && (call.follows() || is_idle), did_not_follow)
            }
            Law::DiggingIsKinematic => {
                let is_dug_in = steps && is_out_of_physics(before) && !before.forcemove;
                given(
                    call.party_leader().is_some_and(digs) && (call.follows() || is_dug_in),
                    || is_out_of_physics(after),
                )
            }
            Law::JumpNeedsGround => given(call.jumps(), || before.onground && before.detect),
            Law::DeadStaysPut => {
                let comes_to_rest = call.is_dead() && !before.forcemove && !before.leiffly;
                given(since(call.is_dead(), comes_to_rest), || {
                    call.stays_put() && call.gains_no_speed() && effects == Effects::default()
                })
            }
            Law::DiggerStaysKinematic => {
                let digs_in = call.follows() && call.party_leader().is_some_and(digs);
                let is_left_alone = !(call.follows() && call.is_active());
                given(since(world.player.is_some_and(digs) && is_left_alone, digs_in), || {
                    is_intangible(after)
                })
            }
            Law::FrameParity => given(call.follows() && !call.decides(), || {
                let teleports = call.walks() && !call.stays_put();
                call.starts_no_force_move()
                    && effects.probe.is_none()
                    && !call.jumps()
                    && !teleports
            }),
            Law::JumpLaunches => given(call.follows() && effects.jumped, || {
                let is_limited = call.call == Call::LateUpdate && before.jumpheight < -5.0;
                (after.velocity.y.identical(&before.jumpheight) || is_limited)
                    && after.forcemove
                    && is_physical(after)
            }),
            Law::OverriddenIsStill => given(call.follows() && call.is_overridden(), did_not_follow),
            Law::PauseIsStill => {
                given(call.call != Call::Follow && world.pause, || call.is_still())
            }
            Law::FaultIsStill => {
                let orphan = call.is_active() && before.tempfollower && world.player.is_none();
                given(call.follows() && (orphan || effects.fault.is_some()), || {
                    orphan
                        && effects.fault == Some(Fault::NoPlayer)
                        && call.follow_changed_nothing()
                })
            }
            Law::SettingsAreKept => given(true, || settings_are_kept(before, after)),
            Law::RestStartsNothing => given(call.call == Call::Follow && !call.decides(), || {
                call.starts_no_force_move() && effects.probe.is_none()
            }),
            Law::TeleportLandsBeside => given(call.walks() && call.is_due_to_teleport(), || {
                let level = call.reading.has(Erratum::CameraLevel);
                let back = if level { world.camera.level_forward } else { world.camera.forward };
                after.position.identical(&(call.goal() + back * 0.1)) && stands(after)
            }),
            Law::NearStaysPut => {
                given(call.walks() && !call.is_due_to_teleport(), || call.stays_put())
            }
            Law::ReturnUndoesAbilities => {
                given(call.follows() && call.party_leader().is_some_and(is_on_foot), || {
                    is_physical(after)
                        && after.shadow
                        && !(after.leiffly || after.overrideanim || after.overrridejump)
                })
            }
            Law::SpeedIsLimited => {
                given(call.runs(Call::LateUpdate) && effects.fault.is_none(), || {
                    let Vec3 { x, y, z } = after.velocity;
                    !(x.abs() > 10.0 || y < -20.0 || z.abs() > 10.0)
                })
            }
            Law::StepOnlySteers => given(steps, || {
                let floats = before.leiffly && world.player.is_some() && !world.inevent;
                let may_climb = before.forcemove && !before.gravity && !before.ignorey;
                effects == Effects::default()
                    && call.starts_no_force_move()
                    && (floats || call.stays_put())
                    && (before.forcemove || after.velocity.identical(&before.velocity))
                    && (may_climb || after.velocity.y.identical(&before.velocity.y))
            }),
            Law::WalkHeadsForTarget => {
                let is_forward = before.speed >= 0.0 && before.forcemultiplier >= 0.0;
                given(steps && before.forcemove && is_underway(before) && is_forward, || {
                    let (left, Vec3 { x, z, .. }) =
                        (before.forcetarget - before.position, after.velocity);
                    after.forcemove
                        && !is_opposed(x, left.x)
                        && !is_opposed(z, left.z)
                        && after.deltavelocity.identical(&Vec2::new(x, z))
                })
            }
            Law::ArrivalStands => given(steps && before.forcemove && !is_underway(before), || {
                !after.forcemove && stands(after)
            }),
            Law::OutputsAreFinite => given(before.is_within(1e4) && world.is_within(1e4), || {
                after.is_within(f32::MAX) && effects.probe.is_within(f32::MAX)
            }),
        }
    }
}

fn given(precondition: bool, claim: impl FnOnce() -> bool) -> Verdict {
    if !precondition {
        Verdict::DoesNotApply
    } else if claim() {
        Verdict::Holds
    } else {
        Verdict::Broken
    }
}

fn stands(entity: &Entity) -> bool {
    entity.velocity.x == 0.0 && entity.velocity.z == 0.0
}

fn is_physical(entity: &Entity) -> bool {
    !entity.kinematic && entity.gravity && entity.collider
}

fn is_intangible(entity: &Entity) -> bool {
    entity.kinematic && !entity.gravity && !entity.collider
}

fn is_out_of_physics(entity: &Entity) -> bool {
    is_intangible(entity) && stands(entity)
}

/// The target of the force move is not yet near enough.
fn is_underway(entity: &Entity) -> bool {
    let Vec3 { x, y, z } = entity.forcetarget - entity.position;
    if entity.ignorey { x * x + z * z > 0.3 } else { x * x + y * y + z * z > 0.3 }
}

fn is_opposed(a: f32, b: f32) -> bool {
    (a > 0.0 && b < 0.0) || (a < 0.0 && b > 0.0)
}

fn settings_are_kept(before: &Entity, after: &Entity) -> bool {
    macro_rules! kept {
        ($($field:ident)+) => { $(after.$field.identical(&before.$field))&&+ };
    }
    kept! {
        animid basestate walkstate speed jumpheight followlimit followdistance followjump
        followoffset tempfollower tempfollowerid mainparty playerentity dead iskill overridefollow
        talking onground detect hitwall
    }
}
