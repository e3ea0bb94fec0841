//! A party before and after some operations on the chain. The model gives the "after".

use crate::call::{Outputs, Shown};
use crate::spec::catalogue::ChainOperation;
use crate::spec::chain::{Direction, Party};
use crate::spec::{Camera, Effects, Entity, Quirk, Vec3};
use crate::text::{Number, listed, table};

const MAKI: i32 = 46;

#[derive(Clone, Debug)]
pub struct ChainExample {
    /// The operations, in words.
    pub does: &'static str,
    pub before: Party,
    pub after: Party,
    pub chompy_lands: Option<Vec3>,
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

fn example(
    does: &'static str,
    before: Party,
    operate: impl FnOnce(&mut Party, &Camera) -> Option<Vec3>,
) -> ChainExample {
    let mut after = before.clone();
    let chompy_lands = operate(&mut after, &Camera::default());
    ChainExample { does, before, after, chompy_lands }
}

fn load(does: &'static str, before: Party, allowed: &[i32]) -> ChainExample {
    example(does, before, |party, camera| {
        party.load_map(allowed, true, camera);
        None
    })
}

fn maki_joins(mut before: Party) -> ChainExample {
    before.invited.clear();
    example("chain.add-guest, with animid 46, at (4, 0, 0)", before, |party, camera| {
        party.add_guest(MAKI, Some(Vec3::new(4.0, 0.0, 0.0)), camera);
        None
    })
}

fn end_a_dig(is_underground: bool) -> ChainExample {
    let mut before = trio();
    before.leader.digging = is_underground;
    before.leader.startdig = !is_underground;
    for member in &mut before.members {
        member.kinematic = true;
    }
    example("chain.end-ability", before, Party::end_ability)
}

pub fn of_operation(operation: ChainOperation) -> ChainExample {
    match operation {
        ChainOperation::LineUp => {
            let does = "chain.line-up, with distance 2, offset 1 and direction center";
            example(does, on_a_map(&[]), |party, camera| {
                party.line_up(2.0, 1.0, Direction::Center, Vec3::ZERO, camera);
                None
            })
        }
        ChainOperation::AddGuest => maki_joins(trio()),
        ChainOperation::LoadMap => {
            load("chain.load-map, allowing 46, with Chompy", trio(), &[MAKI])
        }
        ChainOperation::EndAbility => end_a_dig(true),
        ChainOperation::SwitchLeader => example("chain.switch-leader", trio(), |party, _| {
            party.switch_leader();
            None
        }),
        ChainOperation::RunSwitch => {
            let does =
                "chain.switch-leader, and then chain.run-switch for 16 frames at 60 a second";
            example(does, trio(), |party, _| {
                party.switch_leader();
                for _ in 0..16 {
                    party.run_switch(1.0);
                }
                None
            })
        }
        _ => example("chain.gather, without all", on_a_map(&[MAKI]), |party, camera| {
            party.gather(false, camera)
        }),
    }
}

/// Unless it is a quirk of a single call.
pub fn of_quirk(quirk: Quirk) -> Option<ChainExample> {
    Some(match quirk {
        Quirk::IdFromAllowList => {
            load("chain.load-map, allowing 5 and 46, with Chompy", trio(), &[5, MAKI])
        }
        Quirk::JoinerHasIdZero => maki_joins(on_a_map(&[])),
        Quirk::JoinerChangesPlaces => load(
            "chain.load-map, allowing 46, with Chompy",
            maki_joins(on_a_map(&[])).after,
            &[MAKI],
        ),
        Quirk::GuestVanishes => {
            load("chain.load-map, allowing 5, with Chompy", on_a_map(&[MAKI]), &[5])
        }
        Quirk::GatherLeavesGuests => of_operation(ChainOperation::Gather),
        Quirk::GuestSharesOffset => maki_joins(trio()),
        Quirk::ShortDigSkipsReset => end_a_dig(false),
        Quirk::SwitchKeepsBodies => of_operation(ChainOperation::RunSwitch),
        _ => return None,
    })
}

impl ChainExample {
    /// Whether the quirk is at work in this example.
    pub fn shows(&self, quirk: Quirk) -> bool {
        let (before, after) = (&self.before, &self.after);
        match (quirk, after.guests.as_slice()) {
            (Quirk::IdFromAllowList | Quirk::JoinerHasIdZero, [one, other]) => {
                one.tempfollowerid == other.tempfollowerid
            }
            (Quirk::JoinerChangesPlaces, _) => before.chompy < after.chompy,
            (Quirk::GuestVanishes, guests) => {
                guests.len() < before.guests.len() && !after.invited.is_empty()
            }
            (Quirk::GatherLeavesGuests, [guest, ..]) => {
                guest.position.distance(after.leader.position) > 5.0
            }
            (Quirk::GuestSharesOffset, [guest]) => {
                after.members.last().is_some_and(|last| last.followoffset == guest.followoffset)
            }
            (Quirk::ShortDigSkipsReset, _) => {
                !after.leader.startdig && after.members.iter().any(|member| member.kinematic)
            }
            (Quirk::SwitchKeepsBodies, _) => {
                let (was, is) = (before.members[0], after.members[0]);
                is.animid != was.animid && is.followoffset == was.followoffset
            }
            _ => false,
        }
    }

    pub fn table(&self) -> String {
        let mut rows = described("given", &self.before);
        rows.push(vec!["does".to_owned(), self.does.to_owned()]);
        rows.extend(described("gives", &self.after));
        if let Some(place) = self.chompy_lands {
            rows.push(vec![
                String::new(),
                format!("a frame later, Chompy is put at {}", Shown(place.into())),
            ]);
        }
        table(&rows)
    }
}

/// A row for each in the chain, with the fields that differ from their defaults.
fn described(label: &str, party: &Party) -> Vec<Vec<String>> {
    let leader = party.leader;
    let mut facts = vec![format!("animid {}", leader.animid)];
    for (is_so, fact) in [
        (leader.startdig, "startdig true".to_owned()),
        (leader.digging, "digging true".to_owned()),
        (
            leader.switching,
            format!("switching true, switchcooldown {}", Number(leader.switchcooldown)),
        ),
        (!party.invited.is_empty(), format!("has invited {}", listed(&party.invited))),
    ] {
        if is_so {
            facts.push(fact);
        }
    }
    let mut rows = vec![vec![label.to_owned(), format!("leader  {}", facts.join(", "))]];
    for (role, followers) in [("member", &party.members), ("guest", &party.guests)] {
        for follower in followers {
            let mut plain = Entity::default();
            plain.tempfollower = follower.tempfollower;
            let unusual = Outputs::of_entities(&plain, follower, 0.0).iter();
            let facts: Vec<String> = unusual
                .map(|field| format!("{field} {}", field.show(follower, &Effects::default())))
                .collect();
            rows.push(vec![String::new(), format!("{role:6}  {}", facts.join(", "))]);
        }
    }
    rows
}
