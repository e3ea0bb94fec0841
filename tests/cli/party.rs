//! The acts and keys that change the party, against numbers worked out from their description.

use serde_json::{Value, json};

use crate::harness::{Folder, run};
use crate::physics::holds;

/// Nobody moves of their own accord, so each position is what an operation made it.
const STILL: &str = "world.overridefollower = true";
const KABBU: &str = "{ name = 'K', animid = 1 }";
const LEIF: &str = "{ name = 'L', animid = 2 }";
const CHOMPY: &str = "{ name = 'C', kind = 'temp', animid = 169 }";
const MAKI: &str = "{ name = 'M', kind = 'temp', animid = 46 }";
const ABSENT_MAKI: &str = "{ name = 'M', kind = 'temp', animid = 46, present = false, speed = 7 }";

fn scenario(seconds: f64, followers: &[&str], acts: &str) -> String {
    format!("seconds = {seconds}\nfollower = [{}]\nact = [{acts}]\n", followers.join(", "))
}

fn still(seconds: f64, followers: &[&str], acts: &str) -> String {
    scenario(seconds, followers, acts) + STILL
}

#[test]
fn a_switch_spins_for_fifteen_frames_and_moves_the_characters() {
    let switch = |seconds| scenario(seconds, &[KABBU, LEIF, CHOMPY], "{ at = 0, switch = true }");
    holds(&switch(0.23), "leader.switchcooldown == 1 and K.spin.y == 20 and leader.animid == 0");
    holds(&switch(0.25), "leader.switching == true and K.animid == 1");
    holds(
        &switch(0.27),
        "leader.switching == false and leader.animid == 1 and K.animid == 2 and L.animid == 0 and C.animid == 169 and K.position.x == -1",
    );
}

#[test]
fn a_switchcooldown_that_is_given_runs_down_and_switches_nobody() {
    let given = |seconds| scenario(seconds, &[KABBU], "") + "leader.switchcooldown = 10";
    holds(&given(0.1), "leader.switchcooldown == 4");
    holds(&given(1.0), "leader.switchcooldown == 0 and K.animid == 1");
}

#[test]
fn a_gathering_brings_chompy_a_frame_later_and_other_guests_only_if_asked() {
    let gather = |seconds, who: &str| {
        still(seconds, &[KABBU, MAKI, CHOMPY], &format!("{{ at = 0, gather = '{who}' }}"))
    };
    holds(
        &gather(0.017, "party"),
        "K.position.z == 0.025 and K.position.x == 0 and C.position.x == -3",
    );
    holds(
        &gather(0.033, "party"),
        "C.position.x == 0 and C.position.z == 0.3 and M.position.x == -2",
    );
    holds(&gather(0.033, "all"), "C.position.z == 0.3 and M.position.x == 0");
}

#[test]
fn the_end_of_a_flight_or_a_dig_gathers_chompy_but_not_that_of_a_dig_barely_begun() {
    let ended = |ability: &str, at: f64| {
        let acts =
            format!("{{ at = 0, ability = '{ability}' }}, {{ at = {at}, ability = 'none' }}");
        still(2.0, &[KABBU, CHOMPY], &acts)
    };
    holds(&ended("fly", 1.0), "C.position.x == 0 and C.position.z == 0.3");
    holds(&ended("dig", 1.0), "C.position.x == 0 and K.position.x == 0");
    holds(&ended("dig", 0.5), "C.position.x == -2 and K.position.x == -1");
}

#[test]
fn a_line_up_moves_only_those_who_are_too_far() {
    let act = "{ at = 0, line_up = { distance = 2, offset = 3, direction = 'right' } }";
    let near = "{ name = 'K', position = [-1.5, 0, 0] }";
    let far = "{ name = 'L', animid = 2, position = [-9, 0, 0] }";
    holds(&still(0.1, &[near, far], act), "K.position.x == -1.5 and L.position.x == 1.5");
}

#[test]
fn a_guest_joins_the_end_of_the_chain_and_makes_no_call_before() {
    let party = |seconds| still(seconds, &[KABBU, ABSENT_MAKI, CHOMPY], "{ at = 1, join = 'M' }");
    holds(
        &party(0.9),
        "M.present == false and M.fired(follow.skip) == 0 and C.position.x == -2 and C.followoffset == 0.1 and C.tempfollowerid == 0",
    );
    holds(
        &party(1.0),
        "M.present == true and M.position.z == 0.1 and M.followoffset == 0.2 and M.tempfollowerid == 0 and M.speed == 7 and M.distance > 2",
    );
    let placed = ABSENT_MAKI.replace("speed = 7", "position = [5, 0, 5]");
    holds(&still(1.0, &[&placed], "{ at = 0.5, join = 'M' }"), "M.position.x == 5");
}

#[test]
fn a_map_keeps_the_invited_guests_that_it_allows_and_puts_chompy_last() {
    let loads = "{ at = 0.5, load_map = [5] }, { at = 1, load_map = [5, 7, 46] }";
    let party = |seconds, maki| still(seconds, &[KABBU, LEIF, CHOMPY, maki], loads);
    holds(&party(0.9, MAKI), "M.present == false and C.present == true and C.tempfollowerid == 0");
    holds(
        &party(1.0, MAKI),
        "M.tempfollowerid == 2 and M.followoffset == 0.2 and C.tempfollowerid == 1 and C.distance == 0 and M.position.z > 0.149 and L.position.x == -2",
    );
    holds(&party(1.0, ABSENT_MAKI), "M.present == false");
    // A member who stood behind a guest closes up, lest the two follow each other.
    holds(&still(0.5, &[CHOMPY, KABBU], loads), "K.distance == 2");
}

#[test]
fn whom_one_follows_can_change() {
    let walk = |whom: &str| {
        let acts = format!("{{ at = 0, walk = [1, 0], set = {{ 'L.follows' = '{whom}' }} }}");
        scenario(2.0, &[KABBU, ABSENT_MAKI, LEIF], &acts)
    };
    holds(&walk("K"), "L.offset.x < -3");
    holds(&walk("leader"), "L.offset.x > -3");
    holds(&walk("nobody"), "L.position.x == -2 and L.max_distance == 0");
    holds(&walk("M"), "L.position.x == -2");
}

#[test]
fn the_leaders_speed_scales_its_abilities_and_air_jumps_need_no_ground() {
    let walk = |ability: &str| {
        scenario(1.0, &[], &format!("{{ at = 0, walk = [1, 0], ability = '{ability}' }}"))
            + "leader.speed = 13"
    };
    holds(&walk("none"), "leader.velocity.x == 13");
    holds(&walk("dash"), "leader.velocity.x == 25");
    let twice = scenario(0.32, &[], "{ at = 0, jump = true }, { at = 0.3, jump = true }");
    holds(&format!("{twice}leader.air_jumps = true"), "leader.velocity.y > 8");
    holds(&twice, "leader.velocity.y < 0");
}

#[test]
fn a_moving_box_carries_what_stands_on_it() {
    let riding = |velocity: &str, acts: &str| {
        let lift = format!(
            "{{ name = 'lift', min = [-1, -1, -1], max = [1, 0, 1], velocity = {velocity} }}"
        );
        format!("{}\nfloor = false\nbox = [{lift}]", still(1.0, &[KABBU, LEIF], acts))
    };
    holds(
        &riding("[2, 1, 0]", ""),
        "leader.parented == true and leader.position.x > 1.99 and K.position.y > 0.99 and K.onground == true and L.position.y < 0",
    );
    holds(
        &riding("[0, -5, 0]", ""),
        "K.onground == true and K.position.y < -4.99 and K.position.y > -5.01",
    );
    holds(
        &riding("[0, 1, 0]", "{ at = 0.51, set = { 'lift.velocity.y' = 0 } }"),
        "leader.parented == false and K.position.y > 0.499 and K.position.y < 0.501",
    );
    holds(&riding("[0, 1, 0]", "{ at = 0, set.world.pause = true }"), "K.position.y == 0");
}

#[test]
fn an_act_that_comes_when_it_can_do_nothing_gets_a_warning() {
    for (followers, acts, warning) in [
        (MAKI, "{ at = 0, jump = true }, { at = 0.1, jump = true }", "off the ground"),
        (MAKI, "{ at = 0, switch = true }", "no follower of kind \"party\""),
        (KABBU, "{ at = 0, switch = true }, { at = 0.1, switch = true }", "has not ended"),
        (MAKI, "{ at = 0, join = 'M' }", "already present"),
        (MAKI, "{ at = 0, load_map = [46, 46] }", "would make 2 guests"),
    ] {
        for command in ["run", "sweep"] {
            let ran = run(&format!("{command} in"), scenario(1.0, &[followers], acts)).exits(0);
            assert!(ran.err.contains(warning), "{acts}: {}", ran.err);
        }
    }
    let acts = "{ at = 0, jump = true }, { name = 'again', at = 0, jump = true }";
    let vary = "vary = [{ key = 'again.at', from = 0.3, to = 0.9, steps = 3 }]";
    assert!(run("sweep in", scenario(1.0, &[], acts) + vary).err.contains("in 1 of 3 variants"));
}

#[test]
fn a_party_that_cannot_be_is_refused() {
    for (followers, acts, cause) in [
        ("{ name = 'K', present = false }", "", "can be absent"),
        (KABBU, "{ at = 0, join = 'K' }", "can join"),
        (MAKI, "{ at = 0, join = 'N' }", "expected one of `M`"),
        (MAKI, "{ at = 0, set.M.present = false }", "goes with `load_map`"),
        (MAKI, "{ at = 0, set.M.follows = 'M' }", "the chain loops"),
        (MAKI, "{ at = 0, set.leader.speed = -1 }", "0 or more"),
        (MAKI, "{ at = 0, gather = true }", "\"party\" or \"all\""),
        (MAKI, "{ at = 0, load_map = ['M'] }", "a list of `animid`s"),
        (MAKI, "{ at = 0, line_up.direction = 'centre' }", "the nearest is `center`"),
    ] {
        let refusal = run("run in", scenario(1.0, &[followers], acts)).error_message();
        assert!(refusal.contains(cause), "{refusal}");
    }
}

/// The kind, followers and quirk of each remark.
fn remarks(seconds: f64, followers: &[&str], acts: &str) -> Value {
    let text = scenario(seconds, followers, &format!("{{ at = 0, walk = [1, 0] }}, {acts}"));
    let report = run("run in --json --reading observed", text).exits(0).json();
    let remarks = report["remarks"].as_array().unwrap().iter();
    remarks.map(|remark| json!([remark["kind"], remark["followers"], remark["quirk"]])).collect()
}

#[test]
fn what_a_player_would_notice_is_remarked_on_with_its_quirk() {
    let fly = "{ at = 1, ability = 'fly' }";
    let shield = "{ at = 1, ability = 'shield' }";
    assert_eq!(
        remarks(4.0, &[KABBU, LEIF, "{ name = 'Z', animid = 3 }"], fly),
        json!([["overlap", ["L", "Z"], "quirk.fliers-overlap"]])
    );
    assert_eq!(
        remarks(2.0, &[KABBU, MAKI, CHOMPY], shield),
        json!([["overlap", ["M", "C"], "quirk.guests-overlap"]])
    );
    assert_eq!(
        remarks(2.0, &["{ name = 'Z', animid = 20 }"], shield),
        json!([["outside-shield", ["Z"], "quirk.shield-grows-with-animid"]])
    );
    assert_eq!(
        remarks(2.0, &[KABBU, CHOMPY, ABSENT_MAKI], &format!("{{ at = 0.5, join = 'M' }}, {fly}")),
        json!([["overlap", ["C", "M"], "quirk.joiner-has-id-zero"]])
    );
    assert_eq!(
        remarks(2.0, &[KABBU, MAKI, CHOMPY], &format!("{{ at = 0.5, load_map = [5, 46] }}, {fly}")),
        json!([["overlap", ["M", "C"], "quirk.id-from-allow-list"]])
    );
    assert_eq!(
        remarks(2.0, &[MAKI], &format!("{{ at = 0.5, load_map = [1, 2, 3, 46] }}, {fly}")),
        json!([["aloft", ["M"], "quirk.id-from-allow-list"]])
    );
    assert_eq!(
        remarks(2.0, &[MAKI], "{ at = 1, load_map = [] }"),
        json!([["vanishing", ["M"], "quirk.guest-vanishes"]])
    );
    assert_eq!(
        remarks(3.0, &[KABBU], "{ at = 0, set.leader.speed = 80 }"),
        json!([["teleport", ["K"], "quirk.walking-can-teleport"]])
    );
    assert_eq!(
        remarks(2.0, &[KABBU, LEIF, MAKI], "{ at = 1.5, gather = 'party' }"),
        json!([["teleport", ["M"], "quirk.gather-leaves-guests"]])
    );
}

#[test]
fn the_games_own_party_and_a_scripted_warp_get_no_remark() {
    let acts = "{ at = 1, ability = 'fly' }, { at = 4, ability = 'shield' }, \
        { at = 6, ability = 'dig' }, { at = 8, ability = 'none' }, { at = 9, switch = true }, \
        { at = 10, warp = [0, 0, 50] }, { at = 11, load_map = [] }";
    assert_eq!(remarks(12.0, &[KABBU, LEIF, CHOMPY], acts), json!([]));
}

#[test]
fn an_absent_guest_shows_as_such_in_every_output() {
    let folder = Folder::with(scenario(0.05, &[KABBU, ABSENT_MAKI], ""));
    assert!(folder.run("run in --csv rows --trace calls --html page").out.contains("absent"));
    assert!(
        folder.read("rows").ends_with(",false,46\n") && !folder.read("calls").contains("\"M\"")
    );
    assert!(folder.read("page").contains(r#""chain":{"present":false,"follows":null}"#));
    assert_eq!(folder.run("sweep in --json").json()["followers"]["M"]["present"], false);
}
