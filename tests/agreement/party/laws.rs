//! Stateful property tests: the laws that the reference states for each party operation are checked
//! after every step of a generated sequence, with both proptest and quickcheck.

use followspec_spec::chain::{CHOMPY, Direction, Party};
use followspec_spec::{Camera, Entity, Vec3};
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed, TestRunner};
use quickcheck::{Gen, QuickCheck};

use super::{ApplyStep, Step, apply_to_model};

/// What both libraries generate and shrink: a choice of step, and small numbers for its arguments.
type Seed = (u8, i8, i8, i8);

const ROUNDING: f32 = 1e-4;

fn position((_, x, y, z): Seed) -> Vec3 {
    Vec3::new(x.into(), y.into(), z.into()) / 8.0
}

fn step(seed: Seed) -> Step {
    let (choice, a, b, c) = seed;
    let guest = |number: i8| 40 + i32::from(number.rem_euclid(4));
    match choice % 7 {
        0 => Step::Gather { all: a > 0 },
        1 => Step::LineUp {
            distance: f32::from(a).abs() / 16.0,
            offset: f32::from(b) / 64.0,
            direction: Direction::ALL[c.rem_euclid(6) as usize],
            from: position(seed),
        },
        2 => Step::AddGuest { animid: guest(a), at: (b > -64).then(|| position(seed)) },
        3 => Step::LoadMap { allowed: vec![guest(a), guest(b)], chompy: c > 0 },
        4 => Step::EndAbility,
        5 => Step::SwitchLeader,
        _ => Step::RunSwitch { framestep: f32::from(a).abs() / 8.0 },
    }
}

/// Simulates play between steps: the leader moves, and may begin an ability.
fn advance_play(party: &mut Party, seed: Seed) {
    party.leader.position += position(seed);
    party.leader.flying |= seed.0 % 5 == 1;
    party.leader.digging |= seed.0 % 5 == 2;
    for follower in party.members.iter_mut().chain(&mut party.guests) {
        follower.velocity = position(seed);
        follower.kinematic |= party.leader.digging;
    }
}

fn characters(party: &Party) -> Vec<i32> {
    let members = party.members.iter().map(|member| member.animid);
    [party.leader.animid].into_iter().chain(members).collect()
}

fn positions(party: &Party) -> Vec<Vec3> {
    let followers = party.members.iter().chain(&party.guests).map(|follower| follower.position);
    [party.leader.position].into_iter().chain(followers).collect()
}

fn ensure(holds: bool, message: &'static str) -> Result<(), &'static str> {
    if holds { Ok(()) } else { Err(message) }
}

fn check_laws(
    step: &Step,
    before: &Party,
    after: &Party,
    apply: ApplyStep,
) -> Result<(), &'static str> {
    let mut again = after.clone();
    apply(step, &mut again, &Camera::default());
    let sorted = |party: &Party| {
        let mut characters = Vec::from_iter(characters(party));
        characters.sort_unstable();
        characters
    };
    ensure(sorted(before) == sorted(after), "no character is lost or doubled")?;
    ensure(
        after.chompy.is_none_or(|index| after.guests[index].animid == CHOMPY),
        "Chompy is Chompy",
    )?;
    match step {
        Step::Gather { .. } => {
            let is_gathered = |member: &Entity| {
                member.position.distance(after.leader.position) <= 0.025 + ROUNDING
                    && member.velocity == Vec3::ZERO
            };
            ensure(
                after.members.iter().all(is_gathered),
                "every member ends at rest by the leader",
            )?;
            ensure(again == *after, "a second gather changes nothing")
        }
        Step::LineUp { distance, offset, .. } => {
            // No direction is longer than 1.1.
            let reach = distance.max(1.1 * offset.abs()) + ROUNDING;
            let chain = &positions(after)[..=after.members.len()];
            ensure(
                chain.windows(2).all(|pair| pair[0].distance(pair[1]) <= reach),
                "each member ends within reach",
            )?;
            let stays = |index: usize| {
                after.chompy == Some(index) || after.guests[index] == before.guests[index]
            };
            ensure((0..after.guests.len()).all(stays), "no guest but Chompy moves")
        }
        Step::AddGuest { .. } => {
            let others = &after.guests[..after.guests.len() - 1];
            ensure(
                after.members == before.members && others == before.guests,
                "nobody else changes",
            )
        }
        Step::LoadMap { allowed, .. } => {
            let is_allowed = |guest: &Entity| {
                guest.animid == CHOMPY
                    || (allowed.contains(&guest.animid) && after.invited.contains(&guest.animid))
            };
            ensure(after.guests.iter().all(is_allowed), "every guest is invited and allowed")?;
            ensure(
                after.members == before.members && after.invited == before.invited,
                "the rest is kept",
            )?;
            ensure(again == *after, "a second load of the same map changes nothing")
        }
        Step::EndAbility => {
            let was_carried = before.leader.flying || before.leader.digging;
            ensure(!after.leader.flying && !after.leader.digging, "the leader ends on foot")?;
            ensure(
                !was_carried || after.members.iter().all(|member| !member.kinematic),
                "no member is kinematic",
            )?;
            ensure(again == *after, "a second end changes nothing")
        }
        Step::SwitchLeader => {
            ensure(
                !before.leader.switching || after == before,
                "asking during a switch changes nothing",
            )?;
            ensure(
                switches_form_a_cycle(after.clone(), apply),
                "a full circle of switches changes nothing",
            )
        }
        Step::RunSwitch { .. } => {
            ensure(positions(after) == positions(before), "a switch moves nobody")
        }
    }
}

fn switches_form_a_cycle(mut party: Party, apply: ApplyStep) -> bool {
    let start = characters(&party);
    for switches in 1..=start.len() {
        apply(&Step::SwitchLeader, &mut party, &Camera::default());
        while party.leader.switching {
            apply(&Step::RunSwitch { framestep: 2.0 }, &mut party, &Camera::default());
        }
        if (characters(&party) == start) != (switches == start.len()) {
            return false;
        }
    }
    true
}

fn run(members: u8, seeds: &[Seed], apply: ApplyStep) -> Result<(), &'static str> {
    let mut party = Party::default();
    for animid in 1..=members % 5 {
        party.members.push_mut(Entity::default()).animid = animid.into();
    }
    for &seed in seeds {
        advance_play(&mut party, seed);
        let before = party.clone();
        apply(&step(seed), &mut party, &Camera::default());
        check_laws(&step(seed), &before, &party, apply)?;
    }
    Ok(())
}

fn with_proptest(apply: ApplyStep) -> Result<(), String> {
    let config =
        Config { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() };
    let sequences = (any::<u8>(), prop::collection::vec(any::<Seed>(), 1..40));
    let result = TestRunner::new(config).run(&sequences, |(members, seeds)| {
        run(members, &seeds, apply).map_err(TestCaseError::fail)
    });
    result.map_err(|failure| failure.to_string())
}

#[test]
fn the_laws_of_the_party_hold_under_proptest() {
    assert_eq!(with_proptest(apply_to_model), Ok(()));
}

#[test]
fn the_laws_of_the_party_hold_under_quickcheck() {
    fn property(members: u8, seeds: Vec<Seed>) -> Result<(), &'static str> {
        run(members, &seeds, apply_to_model)
    }
    let mut quickcheck = QuickCheck::new().rng(Gen::from_size_and_seed(40, 1)).tests(300);
    quickcheck.quickcheck(property as fn(u8, Vec<Seed>) -> Result<(), &'static str>);
}

#[test]
fn planted_bugs_break_the_laws_of_the_party() {
    let keeps_old_guests: ApplyStep = |step, party, camera| {
        let old = party.guests.clone();
        let chompy_lands = apply_to_model(step, party, camera);
        if let Step::LoadMap { .. } = step {
            party.guests.extend(old);
        }
        chompy_lands
    };
    assert!(with_proptest(keeps_old_guests).is_err());

    let leaves_the_last: ApplyStep = |step, party, camera| {
        let last = if let Step::Gather { .. } = step { party.members.pop() } else { None };
        let chompy_lands = apply_to_model(step, party, camera);
        party.members.extend(last);
        chompy_lands
    };
    assert!(with_proptest(leaves_the_last).unwrap_err().contains("at rest by the leader"));
}
