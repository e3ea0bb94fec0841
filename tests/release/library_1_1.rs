//! A program that uses all that release 1.1 added to the public API.

use std::collections::BTreeMap;

use followspec::spec::chain::{CHOMPY, Direction, Leader, Party};
use followspec::spec::{
    Call, Camera, Effects, Entity, Law, Player, Quirk, Reading, Rules, Vec3, World,
};
use followspec::testing::{
    Case, Ending, Outcome, TestFailure, on_thresholds, run_scenario, test_port,
};
use proptest::strategy::{Strategy, ValueTree};
use proptest::test_runner::TestRunner;

use crate::shapes::{fields, ids, is_a_key, is_plain_data, shown};

#[test]
fn every_variant_has_its_id() {
    ids! { Law:
        FrameParity="law.frame-parity" StepOnlySteers="law.step-only-steers"
        WalkHeadsForTarget="law.walk-heads-for-target" ArrivalStands="law.arrival-stands"
        OutputsAreFinite="law.outputs-are-finite"
    }
    ids! { Quirk:
        OffsetNeverRests="quirk.offset-never-rests"
        WalkingCanTeleport="quirk.walking-can-teleport" FliersOverlap="quirk.fliers-overlap"
        GuestsOverlap="quirk.guests-overlap" IdFromAllowList="quirk.id-from-allow-list"
        JoinerHasIdZero="quirk.joiner-has-id-zero"
        JoinerChangesPlaces="quirk.joiner-changes-places" GuestVanishes="quirk.guest-vanishes"
        GatherLeavesGuests="quirk.gather-leaves-guests"
        GuestSharesOffset="quirk.guest-shares-offset"
        ShortDigSkipsReset="quirk.short-dig-skips-reset"
        SwitchKeepsBodies="quirk.switch-keeps-bodies"
    }
    ids! { Direction: Right="right" Left="left" Up="up" Down="down" Away="away" Center="center" }
}

#[test]
fn every_field_has_its_type() {
    fields! { Leader:
        animid:i32, position:Vec3, digging:bool, startdig:bool, flying:bool, shield:bool,
        switchcooldown:f32, switching:bool,
    }
    let Party { leader, members, guests, chompy, invited, .. } = Party::default().clone();
    let parts: (Leader, Vec<Entity>, Vec<Entity>, Option<usize>, Vec<i32>) =
        (leader, members, guests, chompy, invited);
    assert_eq!(parts, Default::default());
}

#[test]
fn a_party_has_its_seven_operations() {
    let camera = Camera::default();
    let mut party = Party::default();
    party.members.push(Entity::default());
    party.members[0].animid = 1;
    let guest: &mut Entity = party.add_guest(46, Some(Vec3::X), &camera);
    assert_eq!(guest.animid, 46);
    party.load_map(&[], true, &camera);
    assert_eq!(party.guests[0].animid, CHOMPY);
    party.line_up(2.0, 1.0, Direction::Left, Vec3::ZERO, &camera);
    let landings: [Option<Vec3>; 2] = [party.gather(false, &camera), party.end_ability(&camera)];
    assert!(landings[0].is_some());
    party.switch_leader();
    while party.leader.switching {
        party.run_switch(1.0);
    }
    assert_eq!(party.leader.animid, 1);
}

#[test]
fn a_port_and_a_scenario_can_be_tested() {
    let idle = |_: Call, _: &mut Entity, _: &World| Effects::default();
    let failure: TestFailure = test_port(Reading::OBSERVED, idle).unwrap_err();
    let error: Box<dyn std::error::Error + Send + Sync> = failure.into();
    assert!(shown(error).contains("mismatch"));

    let Ending { frames, leader, followers, .. } =
        run_scenario("seconds = 1\n[[follower]]\nname = 'K'").unwrap();
    let ending: (u32, Player, BTreeMap<String, Entity>) = (frames, leader, followers);
    assert_eq!((ending.0, ending.2.len()), (60, 1));
}

fn is_arbitrary<T>()
where
    T: proptest::arbitrary::Arbitrary + quickcheck::Arbitrary + for<'a> arbitrary::Arbitrary<'a>,
{
}

#[test]
fn calls_can_be_generated() {
    is_arbitrary::<Entity>();
    is_arbitrary::<World>();
    is_arbitrary::<Reading>();
    is_arbitrary::<Call>();
    is_arbitrary::<Case>();

    let tree = on_thresholds(Reading::OBSERVED).new_tree(&mut TestRunner::deterministic());
    let Case { call, reading, world, before } = tree.unwrap().current();
    let case = Case { world, before, ..Case::new(call, reading) };
    let Outcome { after, effects, rules } = case.model();
    let (mut entity, mut fired) = (before, Rules::default());
    assert_eq!(call.run(&mut entity, &world, reading, &mut fired), effects);
    assert_eq!((entity, fired), (after, rules));
}
