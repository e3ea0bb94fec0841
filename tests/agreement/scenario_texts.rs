//! proptest strategies that generate the text of a scenario file.
//!
//! Every scenario has the followers F0 and Chompy, an absent guest G, the box `lift`, and the acts
//! `go` and `varied`. Its sweep varies some of their keys, so that the SIMD lanes diverge.

use followspec_spec::Reading;
use proptest::prelude::*;
use proptest::sample::select;

/// A point on a grid of half units.
fn point(size: i32) -> impl Strategy<Value = [f32; 3]> {
    [-size..=size, -2..=6, -size..=size].prop_map(|point| point.map(|halves| halves as f32 / 2.0))
}

fn one_of(texts: &'static [&'static str]) -> impl Strategy<Value = String> {
    select(texts).prop_map(String::from)
}

fn follower() -> impl Strategy<Value = String> {
    let kind = one_of(&["party", "temp", "other"]);
    let position = prop_oneof![
        Just(String::new()),
        point(8).prop_map(|point| format!("position = {point:?}")),
    ];
    let extra = one_of(&[
        "",
        "detect = false",
        "dead = true",
        "gravity = false",
        "followlimit = 5",
        "collider = false",
        "follows = 'nobody'",
    ]);
    (kind, 0..3, position, extra).prop_map(|(kind, animid, position, extra)| {
        format!("kind = {kind:?}\nanimid = {animid}\n{position}\n{extra}\n")
    })
}

fn solid() -> impl Strategy<Value = String> {
    let velocity = prop_oneof![Just([0.0; 3]), point(6)];
    (point(10), [1..12, 1..6, 1..12], velocity).prop_map(|(min, size, velocity)| {
        let max = [0, 1, 2].map(|axis| min[axis] + size[axis] as f32 / 2.0);
        format!("\n[[box]]\nmin = {min:?}\nmax = {max:?}\nvelocity = {velocity:?}\n")
    })
}

/// One key of an act, with its value.
fn action() -> impl Strategy<Value = String> {
    let flag = one_of(&[
        "world.pause",
        "world.inevent",
        "world.minipause",
        "leader.parented",
        "leader.air_jumps",
        "leader.kinematic",
        "F0.dead",
        "F0.kinematic",
    ]);
    let direction = one_of(&["right", "left", "up", "down", "away", "center"]);
    prop_oneof![
        [-1..=1, -1..=1].prop_map(|direction| format!("walk = {direction:?}")),
        one_of(&["jump = true", "switch = true"]),
        one_of(&["dig", "fly", "shield", "dash", "none"])
            .prop_map(|name| format!("ability = {name:?}")),
        point(20).prop_map(|point| format!("warp = {point:?}")),
        (flag, any::<bool>()).prop_map(|(key, flag)| format!("set.{key} = {flag}")),
        one_of(&["join = 'G'", "join = 'Chompy'", "gather = 'party'", "gather = 'all'"]),
        prop::collection::vec(select(&[46, 0, 1, 169][..]), 0..4)
            .prop_map(|allowed| format!("load_map = {allowed:?}")),
        (direction, point(8)).prop_map(|(direction, from)| {
            format!("line_up = {{ distance = 1, direction = {direction:?}, from = {from:?} }}")
        }),
        one_of(&[
            "set.F0.follows = 'nobody'",
            "set.Chompy.follows = 'leader'",
            "set.G.follows = 'F0'",
            "set.leader.speed = 9",
            "set.leader.push = [1.5, 0, -1]",
            "set.leader.velocity.y = 15",
            "set.lift.max.y = 0.3",
            "set.leader.switchcooldown = 9",
            "set.lift.velocity = [1, 2, 0]"
        ]),
    ]
}

fn act() -> impl Strategy<Value = String> {
    (0..20, action()).prop_map(|(tenths, action)| {
        format!("\n[[act]]\nat = {}\n{action}\n", f64::from(tenths) / 10.0)
    })
}

fn top_level_keys() -> impl Strategy<Value = String> {
    let fps = select(&[60, 30, 144, 11][..]);
    (fps, any::<Reading>(), prop::bool::weighted(0.8)).prop_map(|(fps, reading, floor)| {
        let with: Vec<&str> = reading.errata().map(|erratum| erratum.id()).collect();
        format!("seconds = 2\nfps = {fps}\nwith = {with:?}\nfloor = {floor}\n")
    })
}

/// What every scenario has after its generated followers.
const FIXTURES: &str = "
[[follower]]
name = 'Chompy'
kind = 'temp'
animid = 169

[[follower]]
name = 'G'
kind = 'temp'
animid = 46
present = false

[[box]]
name = 'lift'
min = [-2, -1, -2]
max = [2, 0, 2]

[[act]]
name = 'go'
at = 0
walk = [1, 0]

[[expect]]
that = 'F0.onground == false and F0.jumps > 0 and leader.animid == 0'
";

fn sweep() -> impl Strategy<Value = String> {
    let key = one_of(&[
        "go.at",
        "go.walk.z",
        "camera.yaw",
        "leader.position.y",
        "leader.speed",
        "leader.flight_time",
        "leader.push.x",
        "leader.velocity.y",
        "F0.followdistance",
        "lift.velocity.y",
    ]);
    (action(), key).prop_map(|(action, key)| {
        format!(
            "\n[[act]]\nname = 'varied'\nat = 1\n{action}\n\
             \n[[vary]]\nkey = {key:?}\nfrom = 0\nto = 2\nsteps = 3\n\
             \n[[vary]]\nkey = 'varied.at'\nfrom = 0\nto = 1.5\nsteps = 3\n\
             \n[[vary]]\nkey = 'G.present'\nfrom = false\nto = true\nsteps = 2\n"
        )
    })
}

pub fn scenario() -> impl Strategy<Value = String> {
    let followers = prop::collection::vec(follower(), 1..4);
    let boxes = prop::collection::vec(solid(), 0..5);
    let acts = prop::collection::vec(act(), 0..10);
    (top_level_keys(), followers, boxes, acts, sweep()).prop_map(
        |(top_level_keys, followers, boxes, acts, sweep)| {
            let mut text = top_level_keys;
            for (index, keys) in followers.iter().enumerate() {
                text += &format!("\n[[follower]]\nname = 'F{index}'\n{keys}");
            }
            text + FIXTURES + &boxes.concat() + &acts.concat() + &sweep
        },
    )
}
