//! The operations on the chain, against numbers worked out from their entries, and their quirks.

use followspec_spec::chain::{CHOMPY, Direction, Party};

use crate::scene::*;

const MAKI: i32 = 46;
const LEADER: Vec3 = v(10.0, 1.0, 20.0);

/// It looks along +x and a little down, so its right is −z.
fn camera() -> Camera {
    let mut camera = Camera::default();
    camera.forward = v(0.8, -0.6, 0.0);
    camera.level_forward = Vec3::X;
    camera.right = Vec3::NEG_Z;
    camera
}

/// Vi at the lead, with Kabbu and Leif far away and on the move.
fn trio() -> Party {
    let mut party = Party::default();
    party.leader.position = LEADER;
    for animid in [1, 2] {
        let mut member = Entity::default();
        member.animid = animid;
        member.followoffset = 0.1 * animid as f32;
        member.velocity = Vec3::ONE;
        party.members.push(member);
    }
    party
}

/// The trio, and behind them Maki and Chompy, at the origin and on the move.
fn with_guests() -> Party {
    let mut party = trio();
    party.invited.push(MAKI);
    party.load_map(&[MAKI], true, &camera());
    for guest in &mut party.guests {
        guest.position = Vec3::ZERO;
        guest.velocity = Vec3::ONE;
        guest.forcemove = true;
    }
    party
}

fn guest_ids(party: &Party) -> Vec<(i32, i32)> {
    party.guests.iter().map(|guest| (guest.animid, guest.tempfollowerid)).collect()
}

fn characters(party: &Party) -> [i32; 3] {
    [party.leader.animid, party.members[0].animid, party.members[1].animid]
}

#[test]
fn gathering_takes_the_members_and_then_chompy() {
    let mut party = with_guests();
    near(party.gather(false, &camera()).unwrap(), v(10.3, 1.0, 20.0));
    for member in &party.members {
        near(member.position, v(10.025, 1.0, 20.0));
        assert_eq!(member.velocity, Vec3::ZERO);
    }
    assert_eq!(party.guests[0], with_guests().guests[0], "{}", Quirk::GatherLeavesGuests);
    assert!(!party.guests[1].forcemove && party.guests[1].position == Vec3::ZERO);

    party.gather(true, &camera());
    assert_eq!([party.guests[0].position, party.guests[0].velocity], [LEADER, Vec3::ONE]);
    assert_eq!(trio().gather(true, &camera()), None);
}

#[test]
fn a_line_up_has_six_directions() {
    for (direction, first, second) in [
        (Direction::Right, v(0.0, 0.0, -2.0), v(0.0, 0.0, -4.0)),
        (Direction::Left, v(0.0, 0.0, 2.0), v(0.0, 0.0, 4.0)),
        (Direction::Up, v(2.0, 0.0, 0.0), v(4.0, 0.0, 0.0)),
        (Direction::Down, v(-2.0, 0.0, 0.0), v(-4.0, 0.0, 0.0)),
        (Direction::Center, v(0.4, 0.0, 0.0), v(1.0, 0.0, 0.0)),
        (Direction::Away, v(0.16, -0.12, -2.0), v(0.32, -0.24, -4.0)),
    ] {
        let mut party = trio();
        party.line_up(5.0, 2.0, direction, v(10.0, 1.0, 1e7), &camera());
        near(party.members[0].position, LEADER + first);
        near(party.members[1].position, LEADER + second);
        assert_eq!(party.members[1].velocity, Vec3::ZERO);
    }
}

#[test]
fn away_is_from_the_point_toward_whoever_is_ahead() {
    let mut party = trio();
    party.line_up(5.0, 2.0, Direction::Away, LEADER + v(3.0, 0.0, 4.0), &camera());
    near(party.members[0].position, LEADER + v(-1.2, 0.0, -1.6) + v(0.16, -0.12, 0.0));
}

#[test]
fn a_line_up_moves_only_those_beyond_the_distance() {
    let mut party = with_guests();
    party.members[0].position = LEADER + v(3.0, 4.0, 0.0);
    party.guests[0].position = v(0.0, 5.0, 0.0);
    let before = party.clone();
    party.line_up(5.0, 1.0, Direction::Up, Vec3::ZERO, &camera());
    assert_eq!((party.members[0], &party.guests), (before.members[0], &before.guests));

    party.line_up(4.9, 1.0, Direction::Up, Vec3::ZERO, &camera());
    assert_eq!(party.guests[0], before.guests[0]);
    near(party.guests[1].position, v(0.1, 5.0, 0.0));
    assert_eq!(party.guests[1].velocity, Vec3::ONE);
}

#[test]
fn a_guest_joins_behind_the_leader_or_where_it_stands() {
    let mut party = trio();
    let guest = *party.add_guest(MAKI, None, &camera());
    near(guest.position, v(10.15, 1.0, 20.0));
    assert!(guest.tempfollower && party.invited.is_empty());
    assert_eq!(guest.followoffset, party.members[1].followoffset, "{}", Quirk::GuestSharesOffset);

    let guest = *party.add_guest(5, Some(Vec3::ONE), &camera());
    assert_eq!((guest.position, guest.followoffset, party.invited), (Vec3::ONE, 0.3, vec![5]));
    assert_eq!(Party::default().add_guest(5, None, &camera()).followoffset, 0.1);
}

#[test]
fn a_joiner_is_last_and_unnumbered_until_the_next_map() {
    let mut party = trio();
    party.load_map(&[MAKI], true, &camera());
    party.add_guest(MAKI, Some(Vec3::ZERO), &camera());
    assert_eq!(guest_ids(&party), [(CHOMPY, 0), (MAKI, 0)], "{}", Quirk::JoinerHasIdZero);
    party.load_map(&[MAKI], true, &camera());
    assert_eq!(guest_ids(&party), [(MAKI, 0), (CHOMPY, 1)], "{}", Quirk::JoinerChangesPlaces);
    assert!(party.chompy == Some(1) && party.guests.iter().all(|guest| !guest.onground));
}

#[test]
fn a_map_numbers_its_guests_by_its_allow_list() {
    let mut party = with_guests();
    party.load_map(&[5, MAKI], true, &camera());
    assert_eq!(guest_ids(&party), [(MAKI, 1), (CHOMPY, 1)], "{}", Quirk::IdFromAllowList);
}

#[test]
fn a_guest_sits_out_a_map_that_does_not_allow_it() {
    let mut party = with_guests();
    party.load_map(&[5], false, &camera());
    assert_eq!((guest_ids(&party), party.chompy), (vec![], None), "{}", Quirk::GuestVanishes);
    party.load_map(&[MAKI], false, &camera());
    assert_eq!(guest_ids(&party), [(MAKI, 0)]);
}

#[test]
fn only_the_end_of_a_flight_or_a_dig_resets_the_members() {
    let mut dug = with_guests();
    dug.members[0] = member(Vec3::ZERO).player(|player| player.startdig = true).follow().me;
    dug.members[0].overrideanim = true;
    dug.members[0].animstate = 102;
    for is_flight in [false, true] {
        let mut party = dug.clone();
        (party.leader.flying, party.leader.digging) = (is_flight, !is_flight);
        assert!(party.end_ability(&camera()).is_some());
        let kabbu = party.members[0];
        assert!(kabbu.gravity && !(kabbu.kinematic || kabbu.overrideanim || kabbu.onground));
        assert_eq!((kabbu.spin, kabbu.animstate, party.leader), (Vec3::ZERO, 0, dug.leader));
    }
    let mut party = dug.clone();
    (party.leader.startdig, party.leader.shield) = (true, true);
    assert_eq!((party.end_ability(&camera()), party), (None, dug), "{}", Quirk::ShortDigSkipsReset);
}

#[test]
fn a_switch_spins_for_fifteen_frames_and_then_moves_the_characters() {
    let mut party = trio();
    party.run_switch(1.0);
    assert_eq!(party, trio());

    party.members[0].flip = true;
    party.members[0].hitwall = true;
    party.members[0].speed = 9.0;
    party.switch_leader();
    for _ in 0..15 {
        party.run_switch(1.0);
        party.switch_leader();
    }
    assert_eq!([party.members[0].spin.y, party.members[1].spin.y], [20.0, -20.0]);
    assert_eq!(characters(&party), [0, 1, 2]);

    party.run_switch(1.0);
    assert_eq!((characters(&party), party.leader.switching), ([1, 2, 0], false));
    assert_eq!((party.members[0].spin, party.members[0].hitwall), (Vec3::ZERO, false));
    assert_eq!(party.members[0].speed, 9.0, "{}", Quirk::SwitchKeepsBodies);

    let mut alone = Party::default();
    alone.switch_leader();
    assert!(!alone.leader.switching);
}
