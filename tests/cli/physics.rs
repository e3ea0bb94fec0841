//! The simulator's own rules, against numbers worked out from their description.

use crate::harness::{Folder, example, run};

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
        // A dig starts at frame 1 and goes under at frame 46, before that frame's step. The
        // leader was at rest until then, so friction takes 0.48 from its speed in that step.
        let x = if ability == "dig" { -distance - 0.104 + 0.48 * 0.02 } else { -distance };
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
    // A body without a collider still senses the floor that it falls through.
    holds(&format!("seconds = 0.2\n{BODY}collider = false"), "B.position.y < -0.5 and B.onground");
    holds(
        &format!("seconds = 0.2\n{BODY}kinematic = true\nvelocity = [1, 1, 1]"),
        "B.position.x == -1 and B.velocity.y == 0",
    );
    holds(
        &format!("seconds = 0.2\nfloor = false\nworld.pause = true\n{BODY}"),
        "B.position.y == 0 and leader.position.y == 0",
    );
}

/// A condition that the quantity is within 0.001 of the value.
fn near(quantity: &str, value: f32) -> String {
    format!("abs({quantity} - {value}) < 0.001")
}

const WALL: &str = "box = [{ min = [3, 0, -99], max = [3.001, 9, 99] }]";
/// Keeps a follower from being at rest, and so from having friction.
const SLIPPERY: &str = "jumpcooldown = 999\n";

#[test]
fn a_body_sinks_into_a_wall_for_a_step_and_slides_along_it() {
    let after = |steps: u32, speed: u32| {
        let body =
            format!("{BODY}{SLIPPERY}velocity = [{speed}, 0, 2]\ndetect_forward = [1, 0, 0]");
        format!("seconds = {}\nfps = 50\n{WALL}\n{body}", f64::from(steps) / 50.0)
    };
    // The capsule touches at 2.5. It covers 0.2 in a step, and a step undoes 0.8 of an overlap.
    holds(&after(18, 10), &near("B.position.x", 2.6));
    holds(&after(19, 10), &(near("B.position.x", 2.52) + " and B.velocity.x == 0"));
    holds(&after(50, 10), &(near("B.position.z", 2.0) + " and B.position.x == 2.5 and B.hitwall"));
    // With no contact at the start of the step, nothing stops a body that is fast enough.
    holds(&after(1, 250), &near("B.position.x", 4.0));
}

#[test]
fn a_capsule_rides_over_a_low_step_and_round_a_corner() {
    let walk = |max: &str| {
        let solid = format!("box = [{{ min = [3, 0, -9], max = {max} }}]");
        format!("seconds = 1.5\n{solid}\nact = [{{ at = 0, walk = [1, 0] }}]")
    };
    holds(&walk("[99, 0.3, 9]"), "leader.position.x > 8 and leader.position.y == 0.3");
    holds(&walk("[99, 0.6, 9]"), "leader.position.x < 2.6 and leader.position.y == 0");
    holds(&walk("[99, 9, -0.4]"), "leader.position.x > 8 and leader.position.z > 0.09");
}

#[test]
fn a_body_inside_a_box_is_pushed_out_the_shortest_way() {
    let inside = |max: &str| {
        format!("seconds = 0.5\nbox = [{{ min = [-9, 0, -9], max = {max} }}]\n{BODY}{SLIPPERY}")
    };
    holds(&inside("[9, 1, 9]"), "B.position.y == 1 and B.position.x == -1 and B.onground");
    holds(&inside("[-0.75, 1, 9]"), &(near("B.position.x", -0.25) + " and B.position.y == 0"));
}

#[test]
fn only_a_body_at_rest_has_friction() {
    // It is chosen at the end of a frame, and then takes 0.6·0.8 from the speed in each step.
    let slide = format!("seconds = 0.06\nfps = 50\n{BODY}velocity = [3, 0, 4]\n");
    holds(&slide, &near("length(B.velocity)", 5.0 - 2.0 * 0.48));
    holds(&format!("{slide}{SLIPPERY}"), "B.velocity.x == 3");
    holds(&format!("{slide}deltavelocity = [0.2, 0.1]"), "B.velocity.x == 3");
    holds(&slide.replace("0.06", "1"), "B.velocity.x == 0 and B.velocity.z == 0");
}

#[test]
fn sensors_are_a_step_old() {
    let jump =
        |seconds: &str| format!("seconds = {seconds}\nfps = 50\nact = [{{ at = 0, jump = true }}]");
    holds(&jump("0.02"), "leader.position.y > 0.18 and leader.onground");
    holds(&jump("0.04"), "not leader.onground");
    // The first frame has no step at this rate.
    holds(&format!("seconds = 0.01\nfps = 100\n{BODY}position.y = 1"), "not B.onground");
}

#[test]
fn the_ground_sensor_is_a_disc() {
    let at = |position: &str| {
        let solid = "box = [{ min = [-9, 4, -9], max = [0, 5, 0] }]";
        format!("seconds = 0.1\n{solid}\n{BODY}kinematic = true\nposition = {position}")
    };
    holds(&at("[0.37, 5.04, -1]"), "B.onground");
    holds(&at("[0.3, 5, 0.3]"), "not B.onground");
    holds(&at("[-1, 5.06, -1]"), "not B.onground");
}

#[test]
fn the_wall_detector_is_turned() {
    let post = |x: f32, z: f32| {
        let solid =
            format!("box = [{{ min = [{x}, 0, {z}], max = [{}, 9, {}] }}]", x + 0.01, z + 0.01);
        let body = "kinematic = true\nposition = [0, 0, 0]\ndetect_forward = [3, 0, 3]";
        format!("seconds = 0.1\n{solid}\n{BODY}{body}")
    };
    holds(&post(0.5, 0.5), "B.hitwall");
    holds(&post(0.7, 0.25), "B.hitwall");
    // This one is in the upright box around the detector.
    holds(&post(0.75, 0.75), "not B.hitwall");
    holds(&(post(0.5, 0.5) + "\ndetect = false"), "not B.hitwall");
}

#[test]
fn the_leader_stops_at_a_wall_unless_it_faces_plus_x_or_z() {
    let walk = |start: u32, x: i32| {
        let act = format!("act = [{{ at = 0, walk = [{x}, 1] }}]");
        format!("seconds = 2\nleader.position.x = {start}\n{WALL}\n{act}")
    };
    holds(&walk(0, 1), "leader.hitwall and leader.position.z < 2.7 and leader.velocity.z == 0");
    holds(&walk(6, -1), "leader.hitwall and leader.position.z > 9");
}

/// The warnings of a run.
fn warnings(scenario: &str) -> String {
    run("run in --allow unjudged", scenario).exits(0).err
}

#[test]
fn a_jump_works_for_three_sixtieths_after_an_edge_and_not_within_ten_of_the_last() {
    let jump_on = |frame: u32, before: &str| {
        let jump = format!("{{ at = {}, jump = true }}", f64::from(frame) / 60.0);
        warnings(&format!("seconds = 1\nact = [{before}, {jump}]"))
    };
    // The warp comes before frame 9, whose step senses it.
    let edge = "{ at = 0.15, warp = [0, 9, 0] }";
    assert_eq!(jump_on(11, edge), "");
    assert!(jump_on(12, edge).contains("off the ground"));

    let hop =
        "{ at = 0.1, jump = true }, { at = 0.15, warp = [0, 0, 0], set.leader.velocity.y = 0 }";
    assert!(jump_on(15, hop).contains("less than 1/6 s ago"));
    assert_eq!(jump_on(16, hop), "");
    assert_eq!(jump_on(7, "{ at = 0.1, jump = true, set.leader.air_jumps = true }"), "");
}

#[test]
fn a_flight_ends_by_itself_and_never_keeps_a_jumps_speed() {
    let fly = "act = [{ at = 0, jump = true }, { at = 0.1, ability = 'fly' }]";
    let ends = "previous(leader.flying) and not leader.flying";
    holds(&format!("seconds = 4.1\n{fly}"), ends);
    holds(&format!("seconds = 0.6\nleader.flight_time = 0.5\n{fly}"), ends);
    holds(&format!("seconds = 9\nleader.flight_time = 10\n{fly}"), "leader.flying");
    // Four steps of the jump rise 0.02·(9.2 + 8.4 + 7.6 + 6.8).
    holds(
        &format!("seconds = 4\n{fly}"),
        &(near("leader.position.y", 1.64) + " and leader.velocity.y == 0"),
    );
}

#[test]
fn a_push_or_a_spring_moves_the_leader_unless_it_is_kinematic() {
    let pushed = "seconds = 1\nleader.push = [2, 0, -1]\nact = [{ at = 0, walk = [0, 1] }]";
    let moved = [near("leader.position.x", 2.0), near("leader.position.z", 5.5)].join(" and ");
    holds(pushed, &format!("{moved} and not leader.parented and leader.velocity.x == 0"));
    holds("seconds = 0.02\nfps = 50\nleader.velocity.y = 20", &near("leader.position.y", 0.384));
    let spring = "act = [{ at = 0.02, set.leader.velocity = [0, 20, 0] }]";
    holds(&format!("seconds = 0.02\nfps = 50\n{spring}"), &near("leader.position.y", 0.384));

    let raft = "box = [{ min = [-9, -1, -9], max = [9, 0, 9], velocity = [1, -1, 0] }]";
    let held = format!("{pushed}\nleader.kinematic = true\nfloor = false\n{raft}");
    holds(&held, "length(leader.position) == 0");
}

#[test]
fn what_physics_would_overwrite_gets_a_warning() {
    for (keys, warning) in [
        ("leader.velocity.x = 1", "it follows from `walk`"),
        ("leader.velocity = [1, 2, 0]", "only the y of"),
        ("follower = [{ name = 'B', onground = false }]", "sensed before the first frame"),
        ("leader.kinematic = true\nact = [{ at = 0, jump = true }]", "is `kinematic`"),
        ("act = [{ at = 0, ability = 'fly', set.leader.velocity.y = 9 }]", "is flying"),
        ("act = [{ at = 0, set.leader = { kinematic = true, velocity.y = 9 } }]", "is `kinematic`"),
    ] {
        assert!(warnings(&format!("seconds = 1\n{keys}")).contains(warning), "{keys}");
    }
    assert_eq!(warnings("seconds = 1\nleader.velocity = [0, 2, 0]"), "");
}

#[test]
fn a_box_that_comes_from_afar_is_met() {
    let far = "min = [-9, 0, 500], max = [9, 1, 518]";
    let moved = "set = { 'b.min.z' = -9, 'b.max.z' = 9 }";
    holds(
        &format!("seconds = 1\nbox = [{{ name = 'b', {far} }}]\nact = [{{ at = 0.5, {moved} }}]"),
        "leader.position.y == 1",
    );
    let bulldozer = "box = [{ min = [-9, 0, 50], max = [9, 9, 99], velocity = [0, 0, -5] }]";
    holds(&format!("seconds = 12\n{bulldozer}"), "leader.position.z < -10");
}

#[test]
fn a_guest_who_returns_is_not_carried_by_the_box_that_it_left() {
    let scenario = "seconds = 0.5\nfps = 50
        box = [{ min = [-9, 0, -9], max = [9, 1, 9], velocity = [0, 0, 1] }]
        follower = [{ name = 'G', kind = 'temp', animid = 46, position = [0, 1, 0], overridefollow = true }]
        act = [{ at = 0.1, load_map = [] }, { at = 0.2, set.G.position = [50, 0, 0] }, { at = 0.3, join = 'G' }]";
    holds(scenario, "G.position.x == 50 and G.position.z == 0");
}

#[test]
fn far_boxes_change_no_bit() {
    let far = |nth: u32| format!("\n[[box]]\nmin = [{nth}, 0, 40]\nmax = [{nth}.5, 1, 41]");
    let trace = |scenario: String| {
        let folder = Folder::with(scenario);
        folder.run("run in --trace out").exits(0);
        folder.read("out")
    };
    let crowded = example("gap") + &(0..500).map(far).collect::<String>();
    assert!(trace(example("gap")) == trace(crowded));
}

/// The only measurement from the running game. See docs/reference/sources.md.
#[test]
fn the_belt_supports_walk_speed() {
    run("run in", example("belt")).exits(0);
    run("run in --reading documented", example("belt")).exits(1);
    run("run in --without walk-speed", example("belt")).exits(1);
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
    let spring = "{ at = 0, set.leader.velocity.y = 20 }";
    holds(&after(&format!("{{ at = 0, jump = true }}, {spring}")), "leader.velocity.y > 19");
    holds(&after(&format!("{spring}, {{ at = 0, jump = true }}")), "leader.velocity.y < 10");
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
