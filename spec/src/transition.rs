//! A call's input and output, and the words in which the laws speak of them.

use crate::fields::Identical;
use crate::{Call, Effects, Entity, Erratum, Player, Reading, Tag, Vec3, World};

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

    /// It is this call, and the game is not paused.
    pub(crate) fn runs(&self, call: Call) -> bool {
        self.call == call && !self.world.pause
    }

    /// It is `follow`, or a `late_update` that calls it.
    pub(crate) fn follows(&self) -> bool {
        self.call == Call::Follow || self.runs(Call::LateUpdate)
    }

    pub(crate) fn decides(&self) -> bool {
        (self.world.frame % 2 != 0) == self.reading.has(Erratum::FrameParity)
    }

    pub(crate) fn goal(&self) -> Vec3 {
        self.world.following.unwrap_or_default().position
    }

    /// A jump shows in the effects, and in a cooldown that has been wound up.
    pub(crate) fn jumps(&self) -> bool {
        let wound_up = self.after.jumpcooldown > self.before.jumpcooldown;
        self.effects.jumped || (wound_up && self.world.framestep >= 0.0)
    }

    pub(crate) fn is_dead(&self) -> bool {
        self.before.dead || self.before.iskill
    }

    pub(crate) fn is_overridden(&self) -> bool {
        self.world.following.is_none() || self.world.overridefollower || self.before.overridefollow
    }

    pub(crate) fn is_active(&self) -> bool {
        !self.is_overridden() && !self.is_dead()
    }

    /// The player, if the entity is an active party follower.
    #[inline]
    pub(crate) fn party_leader(&self) -> Option<Player> {
        let in_chain = matches!(self.world.following?.tag, Tag::Player | Tag::PFollower);
        self.world.player.filter(|_| self.is_active() && in_chain && !self.before.tempfollower)
    }

    /// The call follows, on an active follower that no ability carries and no failsafe can move.
    #[inline]
    pub(crate) fn walks(&self) -> bool {
        let is_on_foot = if self.before.tempfollower {
            self.world.player.is_some_and(is_on_foot)
        } else {
            self.party_leader().is_none_or(is_on_foot)
        };
        self.follows() && self.is_active() && is_on_foot && !self.times_out()
    }

    #[inline]
    pub(crate) fn is_due_to_teleport(&self) -> bool {
        let Vec3 { x, y, z } = self.goal() - self.before.position;
        let far = x * x + z * z > self.before.followlimit;
        let high = !self.world.minipause && y.abs() > self.world.followerylimit;
        self.decides() && (far || high)
    }

    /// The timer of a force move runs out in this call.
    pub(crate) fn times_out(&self) -> bool {
        let left = self.before.forcetimer - self.world.framestep;
        self.call == Call::LateUpdate && self.before.forcemove && left <= 0.0
    }

    pub(crate) fn stays_put(&self) -> bool {
        self.after.position.identical(&self.before.position)
    }

    pub(crate) fn gains_no_speed(&self) -> bool {
        !self.after.velocity.abs().cmpgt(self.before.velocity.abs()).any()
    }

    pub(crate) fn starts_no_force_move(&self) -> bool {
        (self.before.forcemove || !self.after.forcemove)
            && self.after.forcetarget.identical(&self.before.forcetarget)
    }

    pub(crate) fn is_still(&self) -> bool {
        self.after.identical(self.before) && self.effects == Effects::default()
    }

    /// `follow` changed no field. Around it, `late_update` still has its timers and limits.
    pub(crate) fn follow_changed_nothing(&self) -> bool {
        let (before, after) = (self.before, self.after);
        if self.call != Call::LateUpdate {
            return after.identical(before);
        }
        let Entity { position, velocity, animstate, forcetimer, .. } = *before;
        let Entity { springcooldown, jumpcooldown, offgroundframes, .. } = *before;
        let the_rest = Entity { position, velocity, animstate, forcetimer, ..*after };
        Entity { springcooldown, jumpcooldown, offgroundframes, ..the_rest }.identical(before)
            && (self.stays_put()
                || (self.times_out() && after.position.identical(&before.forcetarget)))
            && self.gains_no_speed()
    }
}

pub(crate) fn digs(player: Player) -> bool {
    player.digging || player.startdig
}

pub(crate) fn is_on_foot(player: Player) -> bool {
    !(digs(player) || player.flying || player.shield)
}
