//! Whole scenarios, shipped and generated, through both implementations and the laws.

use std::path::{Path, PathBuf};

use followspec::call::Implementation;
use followspec::judge::Laws;
use followspec::scenario::parse;
use followspec::sim::{Caller, Run, cross_check};
use followspec::spec::{Reading, Rule};
use followspec::text::table;
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::{TestError, TestRunner};

use crate::effort::config;

/// The rules that say what a follower is doing, the most telling first.
const DOINGS: &[Rule] = &[
    Rule::TeleportFar,
    Rule::TeleportHeight,
    Rule::JumpProbe,
    Rule::JumpWall,
    Rule::FollowSkip,
    Rule::PartyDig,
    Rule::TempDig,
    Rule::PartyFlyBeetle,
    Rule::PartyFlyMoth,
    Rule::TempFly,
    Rule::PartyShield,
    Rule::TempShield,
    Rule::DefaultWalk,
    Rule::DefaultStop,
];

/// For each follower, the frames at which what it does changes.
fn timeline(run: &mut Run) -> String {
    let names = &run.scenario().names.followers;
    let mut rows = Vec::new();
    let mut doing = vec![None; names.len()];
    while run.advance().unwrap() {
        for call in run.calls() {
            let now = DOINGS.iter().find(|&&rule| call.outcome.rules.contains(rule));
            if let Some(rule) = now
                && doing[call.who] != now
            {
                doing[call.who] = now;
                let frame = format!("frame {}", run.frame());
                let place = format!("{:.2}", call.outcome.after.position);
                rows.push(vec![frame, names[call.who].clone(), rule.to_string(), place]);
            }
        }
    }
    table(&rows)
}

#[test]
fn the_examples_hold_on_both_implementations() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("examples/scenarios");
    let paths: Vec<PathBuf> =
        folder.read_dir().unwrap().map(|entry| entry.unwrap().path()).collect();
    assert!(paths.len() >= 9);
    for path in paths {
        let scenario = parse(&std::fs::read_to_string(&path).unwrap()).unwrap();
        assert!(scenario.warnings.is_empty(), "{:?}", scenario.warnings);
        cross_check(&scenario).unwrap();
        let mut run = Run::new(&scenario, Caller::Own(Implementation::Model), Laws::default());
        insta::assert_snapshot!(
            path.file_stem().unwrap().to_str(),
            timeline(&mut run),
            &scenario.title.clone().unwrap()
        );
        assert_eq!(run.findings().failures, [], "{}", path.display());
    }
}

fn point(size: i32) -> impl Strategy<Value = [f32; 3]> {
    [-size..=size, -2..=6, -size..=size].prop_map(|point| point.map(|halves| halves as f32 / 2.0))
}

fn follower() -> impl Strategy<Value = String> {
    let extras = [
        "",
        "detect = false",
        "dead = true",
        "gravity = false",
        "followlimit = 5",
        "collider = false",
    ];
    (
        select(&["party", "temp", "other"][..]),
        0..3,
        prop::option::of(point(8)),
        select(extras.to_vec()),
    )
        .prop_map(|(kind, animid, position, extra)| {
            let position =
                position.map(|point| format!("position = {point:?}\n")).unwrap_or_default();
            format!("kind = {kind:?}\nanimid = {animid}\n{position}{extra}\n")
        })
}

fn act() -> impl Strategy<Value = String> {
    let keys = [
        "world.pause",
        "world.inevent",
        "world.minipause",
        "leader.parented",
        "F0.dead",
        "F0.kinematic",
    ];
    let deed = prop_oneof![
        [-1..=1, -1..=1].prop_map(|way| format!("walk = {way:?}")),
        Just("jump = true".to_owned()),
        select(&["dig", "fly", "shield", "dash", "none"][..])
            .prop_map(|name| format!("ability = {name:?}")),
        point(20).prop_map(|point| format!("warp = {point:?}")),
        (select(keys.to_vec()), any::<bool>())
            .prop_map(|(key, flag)| format!("set = {{ {key:?} = {flag} }}")),
    ];
    (0..20, deed).prop_map(|(tenths, deed)| {
        format!("\n[[act]]\nat = {}\n{deed}\n", f64::from(tenths) / 10.0)
    })
}

fn scenario() -> impl Strategy<Value = String> {
    let block = (point(10), [1..12, 1..6, 1..12]).prop_map(|(min, size)| {
        let max = [0, 1, 2].map(|axis| min[axis] + size[axis] as f32 / 2.0);
        format!("\n[[box]]\nmin = {min:?}\nmax = {max:?}\n")
    });
    let vary =
        select(&["go.at", "go.walk.z", "camera.yaw", "leader.position.y", "F0.followdistance"][..]);
    let settings =
        (select(&[60, 30, 144, 11][..]), any::<Reading>(), prop::bool::weighted(0.8), vary);
    let lists = (
        prop::collection::vec(follower(), 1..4),
        prop::collection::vec(block, 0..5),
        prop::collection::vec(act(), 0..8),
    );
    (settings, lists).prop_map(|((fps, reading, floor, key), (followers, boxes, acts))| {
        let with: Vec<&str> = reading.errata().map(|erratum| erratum.id()).collect();
        let followers = followers.iter().enumerate().map(|(who, keys)| format!("\n[[follower]]\nname = \"F{who}\"\n{keys}"));
        format!(
            "seconds = 2\nfps = {fps}\nwith = {with:?}\nfloor = {floor}\n{}{}\n[[act]]\nname = \"go\"\nat = 0\nwalk = [1, 0]\n{}\n\
             [[expect]]\nthat = \"F0.onground == false and F0.jumps > 0\"\n\n[[vary]]\nkey = {key:?}\nfrom = 0\nto = 2\nsteps = 7\n",
            followers.collect::<String>(),
            boxes.concat(),
            acts.concat(),
        )
    })
}

/// Returns the file in which the smallest failing scenario is saved, and why it fails.
fn smallest_failure(
    name: &str,
    property: impl Fn(&str) -> Result<(), String>,
) -> Option<(PathBuf, String)> {
    let result = TestRunner::new(config(100))
        .run(&scenario(), |text| property(&text).map_err(TestCaseError::fail));
    let Err(TestError::Fail(reason, text)) = result else { return result.map(|()| None).unwrap() };
    let path = Path::new(env!("CARGO_TARGET_TMPDIR")).join(name);
    std::fs::write(&path, text).unwrap();
    Some((path, reason.to_string()))
}

#[test]
fn generated_scenarios_run_alike_and_break_no_law() {
    if let Some((path, reason)) =
        smallest_failure("failure.toml", |text| cross_check(&parse(text).unwrap()).map(drop))
    {
        panic!("{reason}\nThe scenario is saved as {}, for tests/regressions.", path.display());
    }
}

#[test]
fn a_failing_scenario_is_shrunk_and_saved() {
    let nobody_digs =
        |text: &str| if text.contains("\"dig\"") { Err("dug".to_owned()) } else { Ok(()) };
    let (path, _) = smallest_failure("canary.toml", nobody_digs).unwrap();
    let setup = parse(&std::fs::read_to_string(path).unwrap()).unwrap().setup;
    assert_eq!((setup.followers.len(), setup.boxes.len(), setup.acts.len()), (1, 0, 2));
}
