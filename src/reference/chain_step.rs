//! An operation on the whole party, with its arguments.

use std::fmt::{self, Display};

use followspec_calls::DisplayValue;
use followspec_common::text::{ShortFloat, join_with_and};
use followspec_spec::chain::{Direction, Party};
use followspec_spec::{Camera, Vec3};

/// A switch is over long before.
const MOST_FRAMES: i32 = 600;

#[derive(Clone, Debug)]
pub enum ChainStep {
    Gather {
        all: bool,
    },
    LineUp {
        distance: f32,
        offset: f32,
        direction: Direction,
        from: Vec3,
    },
    AddGuest {
        animid: i32,
        at: Vec3,
    },
    LoadMap {
        allowed: Vec<i32>,
        with_chompy: bool,
    },
    EndAbility,
    SwitchLeader,
    /// A switch from its start.
    RunSwitch {
        frames: i32,
    },
}

impl ChainStep {
    /// Returns where Chompy is put a frame later, if she is.
    pub fn apply(&self, party: &mut Party) -> Option<Vec3> {
        let camera = &Camera::default();
        match *self {
            ChainStep::Gather { all } => return party.gather(all, camera),
            ChainStep::EndAbility => return party.end_ability(camera),
            ChainStep::LineUp { distance, offset, direction, from } => {
                party.line_up(distance, offset, direction, from, camera)
            }
            ChainStep::AddGuest { animid, at } => _ = party.add_guest(animid, Some(at), camera),
            ChainStep::LoadMap { ref allowed, with_chompy } => {
                party.load_map(allowed, with_chompy, camera)
            }
            ChainStep::SwitchLeader => party.switch_leader(),
            ChainStep::RunSwitch { frames } => {
                party.switch_leader();
                for _ in 0..frames.min(MOST_FRAMES) {
                    party.run_switch(1.0);
                }
            }
        }
        None
    }
}

impl Display for ChainStep {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let with = |is_so: bool| if is_so { "with" } else { "without" };
        match *self {
            ChainStep::Gather { all } => write!(f, "chain.gather, {} all", with(all)),
            ChainStep::LineUp { distance, offset, direction, .. } => write!(
                f,
                "chain.line-up, with distance {}, offset {} and direction {direction}",
                ShortFloat(distance),
                ShortFloat(offset)
            ),
            ChainStep::AddGuest { animid, at } => {
                write!(f, "chain.add-guest, with animid {animid}, at {}", DisplayValue(at.into()))
            }
            ChainStep::LoadMap { ref allowed, with_chompy } => {
                let allowed =
                    if allowed.is_empty() { "nobody".to_owned() } else { join_with_and(allowed) };
                write!(f, "chain.load-map, allowing {allowed}, {} Chompy", with(with_chompy))
            }
            ChainStep::EndAbility => f.write_str("chain.end-ability"),
            ChainStep::SwitchLeader => f.write_str("chain.switch-leader"),
            ChainStep::RunSwitch { frames } => write!(
                f,
                "chain.switch-leader, and then chain.run-switch for {frames} frames at 60 a second"
            ),
        }
    }
}
