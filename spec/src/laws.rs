//! What holds of every call, in every reading. The catalogue states each law in words.
//!
//! A law sees a call's input and output only. It is never told which rules fired, and calls
//! nothing of the model: a wrong branch must not be able to excuse itself.

use crate::fields::Identical;
use crate::{Call, Effects, Entity, Erratum, Fault, Law, Player, Reading, Tag, Vec3, World};

/// A call's input and output, from any implementation.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Transition<'a> {
    /// Which call was made.
    pub call: Call,
    /// The reading that it was made under.
    pub reading: Reading,
    /// What it read besides the entity.
    pub world: &'a World,
    /// The entity before the call.
    pub before: &'a Entity,
    /// The entity after the call.
    pub after: &'a Entity,
    /// What else the call did.
    pub effects: Effects,
}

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
    /// Judges one call.
    pub fn judge(self, call: &Transition) -> Verdict {
        let Transition { world, before, after, effects, .. } = *call;
        let follow = call.call == Call::Follow;
        match self {
            Law::DeadIsStill => given(follow && (before.dead || before.iskill), || call.is_still()),
            Law::DiggingIsKinematic => given(call.party_leader().is_some_and(digs), || {
                after.kinematic && !after.gravity && !after.collider && stands(after)
            }),
            Law::JumpNeedsGround => {
                given(effects.jumped, || before.onground && before.detect && call.decides())
            }
            Law::JumpLaunches => given(follow && effects.jumped, || {
                after.velocity.y.identical(&before.jumpheight)
                    && after.forcemove
                    && is_physical(after)
            }),
            Law::OverriddenIsStill => given(follow && call.is_overridden(), || call.is_still()),
            Law::PauseIsStill => given(!follow && world.pause, || call.is_still()),
            Law::FaultIsStill => {
                let orphan = call.is_active() && before.tempfollower && world.player.is_none();
                given(follow && (orphan || effects.fault.is_some()), || {
                    orphan && effects.fault == Some(Fault::NoPlayer) && after.identical(before)
                })
            }
            Law::SettingsAreKept => given(true, || settings_are_kept(before, after)),
            Law::RestStartsNothing => given(follow && !call.decides(), || {
                (before.forcemove || !after.forcemove)
                    && after.forcetarget.identical(&before.forcetarget)
                    && effects.probe.is_none()
            }),
            Law::TeleportLandsBeside => given(call.is_too_far() == Some(true), || {
                let level = call.reading.has(Erratum::CameraLevel);
                let back = if level { world.camera.level_forward } else { world.camera.forward };
                after.position.identical(&(call.goal() + back * 0.1)) && stands(after)
            }),
            Law::NearStaysPut => given(call.is_too_far() == Some(false), || {
                after.position.identical(&before.position)
            }),
            Law::ReturnUndoesAbilities => {
                given(call.party_leader().is_some_and(is_on_foot), || {
                    is_physical(after)
                        && after.shadow
                        && !(after.leiffly || after.overrideanim || after.overrridejump)
                })
            }
            Law::SpeedIsLimited => given(
                call.call == Call::LateUpdate && !world.pause && effects.fault.is_none(),
                || {
                    let Vec3 { x, y, z } = after.velocity;
                    !(x.abs() > 10.0 || y < -20.0 || z.abs() > 10.0)
                },
            ),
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

impl<'a> Transition<'a> {
    /// Gathers a call's input and output.
    pub fn new(
        call: Call,
        reading: Reading,
        world: &'a World,
        before: &'a Entity,
        after: &'a Entity,
        effects: Effects,
    ) -> Self {
        Transition { call, reading, world, before, after, effects }
    }

    fn is_still(&self) -> bool {
        self.after.identical(self.before) && self.effects == Effects::default()
    }

    fn is_overridden(&self) -> bool {
        self.world.following.is_none() || self.world.overridefollower || self.before.overridefollow
    }

    fn is_active(&self) -> bool {
        self.call == Call::Follow
            && !(self.is_overridden() || self.before.dead || self.before.iskill)
    }

    fn decides(&self) -> bool {
        (self.world.frame % 2 != 0) == self.reading.has(Erratum::FrameParity)
    }

    fn goal(&self) -> Vec3 {
        self.world.following.unwrap_or_default().position
    }

    /// The player, if this is `follow` on an active party follower.
    fn party_leader(&self) -> Option<Player> {
        let in_chain = matches!(self.world.following?.tag, Tag::Player | Tag::PFollower);
        self.world.player.filter(|_| self.is_active() && in_chain && !self.before.tempfollower)
    }

    /// Whether a teleport is due, if this is `follow` on an active follower that no ability
    /// carries.
    fn is_too_far(&self) -> Option<bool> {
        let Transition { world, before, .. } = *self;
        let walks = if before.tempfollower {
            world.player.is_some_and(is_on_foot)
        } else {
            self.party_leader().is_none_or(is_on_foot)
        };
        let Vec3 { x, y, z } = self.goal() - before.position;
        let far = x * x + z * z > before.followlimit;
        let high = !world.minipause && y.abs() > world.followerylimit;
        (self.is_active() && walks).then_some(self.decides() && (far || high))
    }
}

fn digs(player: Player) -> bool {
    player.digging || player.startdig
}

fn is_on_foot(player: Player) -> bool {
    !(digs(player) || player.flying || player.shield)
}

fn stands(entity: &Entity) -> bool {
    entity.velocity.x == 0.0 && entity.velocity.z == 0.0
}

fn is_physical(entity: &Entity) -> bool {
    !entity.kinematic && entity.gravity && entity.collider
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
