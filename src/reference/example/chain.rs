//! Examples of the operations on the whole chain: a party, one operation, and the party that the
//! model makes of them.

use std::fmt::{self, Display};

use followspec_calls::{DisplayValue, Output, OutputSet};
use followspec_common::text::{ShortFloat, format_table, join_with_and};
use followspec_spec::catalogue::ChainOperation;
use followspec_spec::chain::{Direction, Party};
use followspec_spec::{Camera, Effects, Entity, Vec3};
use itertools::Itertools;

/// The `animid` of the guest in these examples.
pub(super) const MAKI: i32 = 46;
/// Bounds a number that a reader of the site types. A switch ends long before this.
const MAX_SWITCH_FRAMES: i32 = 600;

pub struct ChainExample {
    pub before: Party,
    pub step: ChainStep,
}

/// A chain operation with its arguments.
#[derive(Clone)]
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
    /// Starts a switch of leader, and runs it for this many frames.
    RunSwitch {
        frames: i32,
    },
}

impl ChainStep {
    /// Returns the position that Chompy is moved to a frame later, if the step moves her.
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
                for _ in 0..frames.min(MAX_SWITCH_FRAMES) {
                    party.run_switch(1.0);
                }
            }
        }
        None
    }
}

impl Display for ChainStep {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let with = |flag: bool| if flag { "with" } else { "without" };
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

impl ChainExample {
    pub(super) fn after(&self) -> Party {
        let mut party = self.before.clone();
        self.step.apply(&mut party);
        party
    }

    /// The party before, the step, and the party after, each as a heading and its rows.
    pub fn sections(&self) -> [(&'static str, Vec<Vec<String>>); 3] {
        let mut after = self.before.clone();
        let chompy_position = self.step.apply(&mut after);
        let mut result = party_rows(&after);
        if let Some(position) = chompy_position {
            let position = DisplayValue(position.into());
            result.push(vec![format!("a frame later, Chompy is put at {position}")]);
        }
        [
            ("given", party_rows(&self.before)),
            ("does", vec![vec![self.step.to_string()]]),
            ("gives", result),
        ]
    }

    pub fn table(&self) -> String {
        let mut rows = Vec::new();
        for (mut heading, section_rows) in self.sections() {
            for cells in section_rows {
                let line = cells.iter().map(|cell| format!("{cell:6}")).join("  ");
                rows.push(vec![std::mem::take(&mut heading).to_owned(), line]);
            }
        }
        format_table(&rows)
    }
}

/// A row for the leader and for each follower, with the fields that differ from their defaults.
fn party_rows(party: &Party) -> Vec<Vec<String>> {
    let leader = party.leader;
    let position = DisplayValue(leader.position.into());
    let cooldown = ShortFloat(leader.switchcooldown);
    let facts = [
        (true, format!("animid {}", leader.animid)),
        (leader.startdig, "startdig true".to_owned()),
        (leader.digging, "digging true".to_owned()),
        (leader.flying, "flying true".to_owned()),
        (leader.position != Vec3::ZERO, format!("position {position}")),
        (leader.switching, format!("switching true, switchcooldown {cooldown}")),
        (!party.invited.is_empty(), format!("has invited {}", join_with_and(&party.invited))),
    ];
    let facts = facts.into_iter().filter_map(|(applies, fact)| applies.then_some(fact)).join(", ");
    let mut rows = vec![vec!["leader".to_owned(), facts]];
    for (role, followers) in [("member", &party.members), ("guest", &party.guests)] {
        for follower in followers {
            let mut baseline = Entity::default();
            baseline.tempfollower = follower.tempfollower;
            let value = |field: Output| field.format_value(follower, &Effects::default());
            let changed = OutputSet::diff_entities(&baseline, follower, 0.0).iter();
            let facts = changed.map(|field| format!("{field} {}", value(field))).join(", ");
            rows.push(vec![role.to_owned(), facts]);
        }
    }
    rows
}

pub fn for_operation(operation: ChainOperation) -> ChainExample {
    match operation {
        ChainOperation::LineUp => {
            let (direction, from) = (Direction::Center, Vec3::ZERO);
            let step = ChainStep::LineUp { distance: 2.0, offset: 1.0, direction, from };
            ChainExample { before: trio_on_map(&[]), step }
        }
        ChainOperation::AddGuest => maki_joins(trio()),
        ChainOperation::LoadMap => load_map(trio(), &[MAKI]),
        ChainOperation::EndAbility => end_dig(true),
        ChainOperation::SwitchLeader => {
            ChainExample { before: trio(), step: ChainStep::SwitchLeader }
        }
        ChainOperation::RunSwitch => {
            ChainExample { before: trio(), step: ChainStep::RunSwitch { frames: 16 } }
        }
        _ => ChainExample { before: trio_on_map(&[MAKI]), step: ChainStep::Gather { all: false } },
    }
}

/// Vi at the origin, with Kabbu and Leif in a line behind her. Maki is invited.
pub(super) fn trio() -> Party {
    let mut party = Party::default();
    for animid in [1, 2] {
        let member = party.members.push_mut(Entity::default());
        member.animid = animid;
        member.position.x = -3.0 * animid as f32;
        member.followoffset = 0.1 * animid as f32;
    }
    party.invited.push(MAKI);
    party
}

/// The trio on a map with this allow list, with Chompy. The guests continue the line.
pub(super) fn trio_on_map(allowed: &[i32]) -> Party {
    let mut party = trio();
    party.load_map(allowed, true, &Camera::default());
    for (index, guest) in party.guests.iter_mut().enumerate() {
        guest.position = Vec3::new(-9.0 - 3.0 * index as f32, 0.0, 0.0);
        guest.onground = true;
    }
    party
}

pub(super) fn load_map(before: Party, allowed: &[i32]) -> ChainExample {
    let step = ChainStep::LoadMap { allowed: allowed.to_vec(), with_chompy: true };
    ChainExample { before, step }
}

pub(super) fn maki_joins(mut before: Party) -> ChainExample {
    before.invited.clear();
    let step = ChainStep::AddGuest { animid: MAKI, at: Vec3::new(4.0, 0.0, 0.0) };
    ChainExample { before, step }
}

pub(super) fn end_dig(is_underground: bool) -> ChainExample {
    let mut before = trio();
    before.leader.digging = is_underground;
    before.leader.startdig = !is_underground;
    for member in &mut before.members {
        member.kinematic = true;
    }
    ChainExample { before, step: ChainStep::EndAbility }
}
