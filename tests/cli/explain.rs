//! `explain`, of ids and of calls.

use followspec::reference::{Subject, look_up};
use serde_json::json;

use crate::shell::{Folder, RECORD, example, run};

#[test]
fn every_id_has_an_entry() {
    let listed = run("explain", "").exits(0).out;
    for subject in Subject::all() {
        let id = subject.id();
        assert!(listed.contains(&id) && look_up(&id) == Ok(vec![subject]), "{id}");
    }
}

#[test]
fn entries() {
    for id in
        ["jump.wall", "dig-glide", "law.dead-is-still", "followlimit", "closemove()", "CloseMove"]
    {
        // Line numbers are the reference's to keep fresh.
        let is_link = |line: &&str| line.starts_with("- Model") || line.starts_with("- Engine");
        let entry = run(&format!("explain {id}"), "").exits(0).out;
        match id {
            "closemove()" => assert!(entry.starts_with("CloseMove (method)")),
            _ => insta::assert_snapshot!(
                id,
                entry.lines().filter(|line| !is_link(line)).collect::<Vec<_>>().join("\n")
            ),
        }
    }
}

#[test]
fn a_misspelling_gets_the_nearest_id() {
    for (typed, meant) in [
        ("teleprot.far", "teleport.far"),
        ("folowlimit", "followlimit"),
        ("dead-is-stil", "law.dead-is-still"),
    ] {
        assert!(
            run(&format!("explain {typed}"), "").refusal().contains(&format!("`{meant}`")),
            "{typed}"
        );
    }
    assert!(run("explain followerylimit", "").out.starts_with("world.followerylimit"));
}

#[test]
fn calls() {
    let calls = [
        ("teleport", RECORD),
        (
            "a-jump-that-lacked-a-wall",
            r#"{"call":"follow","world":{"probe_hit":false,"following":{"position":[2,1,0]}}}"#,
        ),
        (
            "dead-twice-over",
            r#"{"call":"follow","world":{"following":{}},"before":{"dead":true,"iskill":true}}"#,
        ),
        (
            "failsafe",
            r#"{"call":"late_update","before":{"forcemove":true,"forcetimer":1,"forcetarget":[1,2,3]},"after":{}}"#,
        ),
        ("nothing-to-do", r#"{"call":"fixed_update"}"#),
    ];
    for (name, record) in calls {
        insta::assert_snapshot!(name, run("explain in --line 1", record).exits(0).out, record);
    }
    let rules =
        json!(["follow.other", "default.clamp", "default.face", "teleport.far", "default.walk"]);
    assert_eq!(
        run("explain - --line 3 --json", format!("{{\"call\":1}}\n\n{RECORD}")).json()["rules"],
        rules
    );
}

#[test]
fn a_call_is_chosen_by_line_or_by_name_and_frame() {
    let folder = Folder::with(example("flight"));
    folder.run("run in --trace t").exits(0);
    let rules = |flags| {
        folder.run(&format!("explain t --json --name Leif --frame 3 {flags}")).exits(0).json()["rules"].clone()
    };
    assert_eq!(rules("")[2], "party.fly.moth");
    assert_eq!(rules("--call fixed_update"), json!(["fixed.leif"]));
    let refusals =
        ["", "--frame 3", "--name Lief --frame 3", "--name Leif --frame 999", "--line 0"];
    insta::assert_snapshot!(
        refusals.map(|flags| folder.run(&format!("explain t {flags}")).refusal()).concat()
    );
}

#[test]
fn each_claim_about_another_reading_is_what_that_flag_really_does() {
    let at_a_wall = r#"{"call":"follow","world":{"probe_hit":false,"following":{"position":[1.5,1,0]}},"before":{"hitwall":true}}"#;
    let given = at_a_wall.replace(r#""hitwall""#, r#""followjump":0.3,"hitwall""#);
    for (record, still_jumps) in [(at_a_wall, false), (&given, true)] {
        let claim = "--with followjump-default  jump.wall would not fire";
        assert_eq!(run("explain in", record).out.contains(claim), !still_jumps);
        let rules =
            run("explain in --json --with followjump-default", record).json()["rules"].clone();
        assert_eq!(rules.as_array().unwrap().contains(&json!("jump.wall")), still_jumps);
    }
}
