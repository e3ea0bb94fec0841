//! The three calls, as a game makes them.

use crate::catalogue::entries::ids;
use crate::observer::Context;
use crate::{Entity, Observer, Reading, Vec3, World};

/// Decides how the entity follows: the game's `Follow`.
pub fn follow(entity: &mut Entity, world: &World, reading: Reading) -> Effects {
    Call::Follow.run(entity, world, reading, &mut ())
}

/// Carries out a force move and Leif's flight: one 0.02 s step of the game's `FixedUpdate`.
pub fn fixed_update(entity: &mut Entity, world: &World, reading: Reading) -> Effects {
    Call::FixedUpdate.run(entity, world, reading, &mut ())
}

/// Runs [`follow`] and the timers around it: one frame of the game's `LateUpdate`.
pub fn late_update(entity: &mut Entity, world: &World, reading: Reading) -> Effects {
    Call::LateUpdate.run(entity, world, reading, &mut ())
}

ids! {
    /// One of the three calls.
    Call {
        /// Decides how the entity follows.
        Follow = "follow",
        /// Carries the decision out.
        FixedUpdate = "fixed_update",
        /// Runs `follow` and the timers around it.
        LateUpdate = "late_update",
    }
}

impl Call {
    /// Makes the call, and tells the observer of each rule and comparison on the way.
    pub fn run(
        self,
        entity: &mut Entity,
        world: &World,
        reading: Reading,
        observer: &mut impl Observer,
    ) -> Effects {
        let mut call = Context { reading, observer, effects: Effects::default() };
        match self {
            Call::Follow => crate::follow::follow(entity, world, &mut call),
            Call::FixedUpdate => crate::fixed_update::fixed_update(entity, world, &mut call),
            Call::LateUpdate => crate::late_update::late_update(entity, world, &mut call),
        }
        call.effects
    }
}

/// What a call does besides changing the entity.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Effects {
    /// The entity jumped.
    pub jumped: bool,
    /// The origin of the ray, if one was cast. [`World::probe_hit`] is its answer.
    pub probe: Option<Vec3>,
    /// The game would have thrown an exception.
    pub fault: Option<Fault>,
}

ids! {
    /// Why the game would have thrown an exception.
    Fault {
        /// A temp follower asked what the player is doing, and there is none.
        NoPlayer = "no_player",
    }
}
