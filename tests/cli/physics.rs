//! The simulator's own rules, against numbers worked out from their description.

use crate::harness::run;

/// The scenario's settings and tables, and what must hold at its end.
#[track_caller]
pub fn holds(scenario: &str, that: &str) {
    let text = format!("reading = 'observed'\n{scenario}\n[[expect]]\nthat = '{that}'\n");
    run("run in", &text).exits(0);
    assert_eq!(run("sweep in --json", &text).json()["failed"], 0);
}

/// A follower that only physics moves.
const BODY: &str = "[[follower]]\nname = 'B'\noverridefollow = true\n";

#[test]
fn a_time_is_the_first_frame_at_or_after_it() {
    let scenario = "seconds = 1\nact = [{ at = 0.3, warp = [9, 0, 0] }]";
    let first = |fps| {
        run(&format!("sweep in --json --fps {fps} --where `leader.position.x == 9`"), scenario)
            .json()["frame"]
            .clone()
    };
    assert_eq!([first("60"), first("144"), first("59.94")], [18, 44, 18]);
}

#[test]
fn the_leader_has_a_speed_for_each_ability() {
    for (ability, distance) in
        [("none", 13.0), ("dash", 25.0), ("shield", 10.4), ("fly", 6.5), ("dig", 5.616)]
    {
        let scenario = format!(
            "seconds = 2\nfps = 50\nact = [{{ at = 0, walk = [-30, 0], ability = '{ability}' }}]"
        );
        // A dig starts at frame 1 and goes under at frame 46, before that frame's step.
        let x = if ability == "dig" { -distance - 0.104 } else { -distance };
        holds(
            &scenario,
            &format!("leader.position.x > {} and leader.position.x < {}", x - 0.001, x + 0.001),
        );
    }
}

#[test]
fn gravity_changes_velocity_before_position() {
    // Ten steps fall 0.8·0.02·(1 + … + 10).
    holds(
        &format!("seconds = 0.2\nfloor = false\n{BODY}"),
        "B.position.y < -0.879 and B.position.y > -0.881 and B.onground == false",
    );
    holds(
        &format!("seconds = 0.2\n{BODY}collider = false"),
        "B.position.y < -0.879 and B.onground == false",
    );
    holds(
        &format!("seconds = 0.2\n{BODY}kinematic = true\nvelocity = [1, 1, 1]"),
        "B.position.x == -1 and B.velocity.y == 0",
    );
    holds(
        &format!("seconds = 0.2\nfloor = false\nworld.pause = true\n{BODY}"),
        "B.position.y == 0 and leader.position.y == 0",
    );
}

#[test]
fn a_body_slides_along_a_box_and_never_passes_through() {
    let wall = "box = [{ min = [3, 0, -99], max = [3.001, 9, 99] }]";
    let scenario =
        format!("seconds = 1\n{wall}\n{BODY}velocity = [9, 0, 2]\ndetect_forward = [1, 0, 0]");
    holds(
        &scenario,
        "B.position.x == 2.5 and B.velocity.x == 0 and B.position.z > 1.99 and B.hitwall == true",
    );
    holds(
        &format!("seconds = 0.1\nfps = 10\n{wall}\n{BODY}velocity = [9999, 0, 0]"),
        "B.position.x == 2.5 and B.hitwall == false",
    );
}

#[test]
fn a_body_inside_a_box_is_pushed_out_the_shortest_way() {
    let inside =
        |max: &str| format!("seconds = 0.1\nbox = [{{ min = [-9, 0, -9], max = {max} }}]\n{BODY}");
    holds(&inside("[9, 1, 9]"), "B.position.y == 1 and B.position.x == -1 and B.onground == true");
    holds(&inside("[-0.75, 1, 9]"), "B.position.y == 0 and B.position.x == -0.25");
    holds(&inside("[9, 5, 9]"), "B.position.y == 5");
}

#[test]
fn the_leader_jumps_only_from_the_ground_and_flies_one_above_it() {
    let jumps = "act = [{ at = 0, jump = true }, { at = 0.1, jump = true }]";
    holds(
        &format!("seconds = 0.24\nfps = 50\n{jumps}"),
        "leader.position.y > 1.151 and leader.position.y < 1.153",
    );
    holds(
        "seconds = 4\nact = [{ at = 0, ability = 'fly' }]",
        "leader.position.y > 0.999 and leader.position.y <= 1",
    );
}

#[test]
fn acts_of_one_frame_are_done_in_the_files_order() {
    let after = |acts: &str| format!("seconds = 0.02\nfps = 50\nact = [{acts}]");
    holds(&after("{ at = 0, jump = true }, { at = 0, warp = [0, 9, 0] }"), "leader.velocity.y > 9");
    holds(&after("{ at = 0, warp = [0, 9, 0] }, { at = 0, jump = true }"), "leader.velocity.y < 0");
    holds(&after("{ at = 0, ability = 'dig' }, { at = 0, jump = true }"), "leader.position.y == 0");
}

#[test]
fn the_camera_sets_the_leaders_flip_and_where_the_party_gathers() {
    let acts =
        "act = [{ at = 0, walk = [0, -1] }, { at = 0.5, walk = [0, 0], ability = 'shield' }]";
    holds(
        &format!("seconds = 1\ncamera.yaw = 90\n{acts}\n{BODY}"),
        "leader.flip == true and leader.sprite_right.z == 1 and B.offset.x > 0.0249 and B.offset.x < 0.0251",
    );
}

#[test]
fn followers_start_in_a_line_with_what_their_kind_gives_them() {
    let followers = "follower = [{ name = 'A', follows = 'C' }, { name = 'B', kind = 'temp', follows = 'leader' }, { name = 'C', kind = 'temp' }, { name = 'D', kind = 'other' }]";
    holds(
        &format!("seconds = 0.01\nleader.position = [5, 0, 0]\n{followers}"),
        "A.position.x == 2 and A.mainparty == true and C.tempfollowerid == 1 and C.followoffset == 0.2 and A.followjump == 3 and D.playerentity == false and D.fired(follow.party) == 1",
    );
}
