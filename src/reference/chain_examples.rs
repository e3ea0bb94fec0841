//! A party before and after some operations on the chain. The model gives the "after".

use super::chain_step::ChainStep;
use followspec_calls::explain::TextSection;
use followspec_calls::{DisplayValue, OutputSet};
use followspec_common::text::{ShortFloat, format_table, join_with_and};
use followspec_spec::catalogue::ChainOperation;
use followspec_spec::chain::{Direction, Party};
use followspec_spec::{Camera, Effects, Entity, Quirk, Vec3};

const MAKI: i32 = 46;

#[derive(Clone, Debug)]
pub struct ChainExample {
    pub before: Party,
    pub step: ChainStep,
}

/// Vi at the origin, with Kabbu and Leif in a line behind her. Maki is invited.
fn trio() -> Party {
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

/// The trio on a map with this allow list, with Chompy. The guests carry the line on.
fn on_a_map(allowed: &[i32]) -> Party {
    let mut party = trio();
    party.load_map(allowed, true, &Camera::default());
    for (index, guest) in party.guests.iter_mut().enumerate() {
        guest.position = Vec3::new(-9.0 - 3.0 * index as f32, 0.0, 0.0);
        guest.onground = true;
    }
    party
}

fn load(before: Party, allowed: &[i32]) -> ChainExample {
    ChainExample {
        before,
        step: ChainStep::LoadMap { allowed: allowed.to_vec(), with_chompy: true },
    }
}

fn maki_joins(mut before: Party) -> ChainExample {
    before.invited.clear();
    ChainExample {
        before,
        step: ChainStep::AddGuest { animid: MAKI, at: Vec3::new(4.0, 0.0, 0.0) },
    }
}

fn end_a_dig(is_underground: bool) -> ChainExample {
    let mut before = trio();
    before.leader.digging = is_underground;
    before.leader.startdig = !is_underground;
    for member in &mut before.members {
        member.kinematic = true;
    }
    ChainExample { before, step: ChainStep::EndAbility }
}

pub fn of_operation(operation: ChainOperation) -> ChainExample {
    match operation {
        ChainOperation::LineUp => {
            let (direction, from) = (Direction::Center, Vec3::ZERO);
            let step = ChainStep::LineUp { distance: 2.0, offset: 1.0, direction, from };
            ChainExample { before: on_a_map(&[]), step }
        }
        ChainOperation::AddGuest => maki_joins(trio()),
        ChainOperation::LoadMap => load(trio(), &[MAKI]),
        ChainOperation::EndAbility => end_a_dig(true),
        ChainOperation::SwitchLeader => {
            ChainExample { before: trio(), step: ChainStep::SwitchLeader }
        }
        ChainOperation::RunSwitch => {
            ChainExample { before: trio(), step: ChainStep::RunSwitch { frames: 16 } }
        }
        _ => ChainExample { before: on_a_map(&[MAKI]), step: ChainStep::Gather { all: false } },
    }
}

/// Unless it is a quirk of a single call.
pub fn of_quirk(quirk: Quirk) -> Option<ChainExample> {
    Some(match quirk {
        Quirk::IdFromAllowList => load(trio(), &[5, MAKI]),
        Quirk::JoinerHasIdZero => maki_joins(on_a_map(&[])),
        Quirk::JoinerChangesPlaces => load(maki_joins(on_a_map(&[])).after(), &[MAKI]),
        Quirk::GuestVanishes => load(on_a_map(&[MAKI]), &[5]),
        Quirk::GatherLeavesGuests => of_operation(ChainOperation::Gather),
        Quirk::GuestSharesOffset => maki_joins(trio()),
        Quirk::ShortDigSkipsReset => end_a_dig(false),
        Quirk::SwitchKeepsBodies => of_operation(ChainOperation::RunSwitch),
        _ => return None,
    })
}

impl ChainExample {
    fn after(&self) -> Party {
        let mut party = self.before.clone();
        self.step.apply(&mut party);
        party
    }

    /// Whether the quirk is at work in this example.
    pub fn shows_quirk(&self, quirk: Quirk) -> bool {
        let (before, after) = (&self.before, &self.after());
        match (quirk, after.guests.as_slice()) {
            (Quirk::IdFromAllowList | Quirk::JoinerHasIdZero, guests) => {
                guests.iter().zip(0..).any(|(guest, place)| guest.tempfollowerid != place)
            }
            (Quirk::JoinerChangesPlaces, _) => before.chompy < after.chompy,
            (Quirk::GuestVanishes, guests) => after
                .invited
                .iter()
                .any(|&animid| guests.iter().all(|guest| guest.animid != animid)),
            (Quirk::GatherLeavesGuests, [guest, ..]) => guest.position != after.leader.position,
            (Quirk::GuestSharesOffset, [guest]) => {
                after.members.last().is_some_and(|last| last.followoffset == guest.followoffset)
            }
            (Quirk::ShortDigSkipsReset, _) => {
                before.leader.startdig && after.members.iter().any(|member| member.kinematic)
            }
            (Quirk::SwitchKeepsBodies, _) => {
                let (was, is) = (before.members[0], after.members[0]);
                is.animid != was.animid && is.followoffset == was.followoffset
            }
            _ => false,
        }
    }

    /// The party before, the step, and the party after.
    pub fn passages(&self) -> Vec<TextSection> {
        let mut after = self.before.clone();
        let chompy_lands = self.step.apply(&mut after);
        let mut result = described(&after);
        if let Some(place) = chompy_lands {
            result.push(vec![format!(
                "a frame later, Chompy is put at {}",
                DisplayValue(place.into())
            )]);
        }
        let passage = |heading: &str, rows| TextSection { heading: heading.to_owned(), rows };
        vec![
            passage("given", described(&self.before)),
            passage("does", vec![vec![self.step.to_string()]]),
            passage("gives", result),
        ]
    }

    pub fn table(&self) -> String {
        let mut rows = Vec::new();
        for TextSection { mut heading, rows: own_rows } in self.passages() {
            for cells in own_rows {
                let cells: Vec<String> = cells.iter().map(|cell| format!("{cell:6}")).collect();
                rows.push(vec![std::mem::take(&mut heading), cells.join("  ")]);
            }
        }
        format_table(&rows)
    }
}

/// A row for each in the chain, with the fields that differ from their defaults.
fn described(party: &Party) -> Vec<Vec<String>> {
    let leader = party.leader;
    let mut facts = vec![format!("animid {}", leader.animid)];
    for (is_so, fact) in [
        (leader.startdig, "startdig true".to_owned()),
        (leader.digging, "digging true".to_owned()),
        (leader.flying, "flying true".to_owned()),
        (
            leader.position != Vec3::ZERO,
            format!("position {}", DisplayValue(leader.position.into())),
        ),
        (
            leader.switching,
            format!("switching true, switchcooldown {}", ShortFloat(leader.switchcooldown)),
        ),
        (!party.invited.is_empty(), format!("has invited {}", join_with_and(&party.invited))),
    ] {
        if is_so {
            facts.push(fact);
        }
    }
    let mut rows = vec![vec!["leader".to_owned(), facts.join(", ")]];
    for (role, followers) in [("member", &party.members), ("guest", &party.guests)] {
        for follower in followers {
            let mut plain = Entity::default();
            plain.tempfollower = follower.tempfollower;
            let unusual = OutputSet::diff_entities(&plain, follower, 0.0).iter();
            let facts: Vec<String> = unusual
                .map(|field| {
                    format!("{field} {}", field.format_value(follower, &Effects::default()))
                })
                .collect();
            rows.push(vec![role.to_owned(), facts.join(", ")]);
        }
    }
    rows
}
