//! `explain`: reference entries, searches, and recorded calls.

use followspec_reference::{Subject, search_entries};
use serde_json::{Value, json};

use crate::harness::{Folder, RECORD, example, run};

#[test]
fn every_id_has_an_entry() {
    let listed = run("explain", "").exits(0).out.replace("\n  ", " ");
    for subject in Subject::all() {
        let id = subject.id();
        assert!([" ", ",", "\n"].iter().any(|end| listed.contains(&format!(" {id}{end}"))), "{id}");
        assert!(search_entries(&id).unwrap().subjects().contains(&subject), "{id}");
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
            run(&format!("explain {typed}"), "").error_message().contains(&format!("`{meant}`")),
            "{typed}"
        );
    }
    assert!(run("explain followerylimit", "").out.starts_with("world.followerylimit"));
}

fn ids(entries: &Value) -> Vec<&str> {
    entries.as_array().unwrap().iter().map(|entry| entry["id"].as_str().unwrap()).collect()
}

#[test]
fn words_are_searched_for_with_or_without_quotes() {
    let unquoted = run("explain stuck on a wall", "").exits(0).out;
    assert_eq!(run("explain `stuck on a wall`", "").exits(0).out, unquoted);
    insta::assert_snapshot!(unquoted);
    assert!(run("explain FPS", "").exits(0).out.starts_with("frame rate (term)"));
    assert!(run("explain stuck xyzzy", "").exits(0).out.contains("no entry has it: `xyzzy`"));
}

#[test]
fn a_program_gets_what_words_find_as_entries_and_what_an_id_finds_apart() {
    let by_words = run("explain fps --json", "").exits(0).json();
    assert_eq!(ids(&by_words["entries"])[..2], ["frame rate", "quirk.frame-rate-matters"]);
    assert!(by_words["entries"][1]["text"].as_str().unwrap().contains("Because"));
    let by_id = run("explain shield --json", "").exits(0).json();
    assert_eq!(ids(&by_id["entries"]), ["shield"]);
    assert!(ids(&by_id["related"]).contains(&"party.shield"));
}

#[test]
fn a_file_comes_before_a_search_and_a_missing_one_is_an_error() {
    assert!(run("explain in", RECORD).exits(0).out.starts_with("Line 1"));
    for name in ["play.log", "logs/wall", "C:\\jump\\trace.jsonl"] {
        let refusal = run(&format!("explain {name}"), "").error_message();
        assert!(refusal.contains(name) && refusal.contains("No file"), "{refusal}");
    }
    assert!(run("explain my play.log --line 1", "").error_message().contains("in quotes"));
    assert!(run("explain in other.log", RECORD).error_message().contains("one file"));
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
        refusals.map(|flags| folder.run(&format!("explain t {flags}")).error_message()).concat()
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

#[test]
fn a_death_as_its_entry_advises_leaves_the_body_where_it_fell() {
    let set = "dead = true, forcemove = false, velocity = [0, 0, 0], deltavelocity = [0, 0]";
    let scenario = format!(
        "seconds = 3\nfollower = [{{ name = 'Leif' }}]\n\
         act = [{{ at = 0, walk = [1, 0] }}, {{ at = 1, set.Leif = {{ {set} }} }}]\n\
         expect = [{{ that = 'Leif.position == previous(Leif.position)', from = 1, until = 3 }}]"
    );
    run("run in --strict", scenario).exits(0);
}

#[test]
fn what_acts_between_two_calls_shows_in_a_log_as_its_entry_says() {
    for (act, begins_a_history) in [
        ("set = { 'Leif.velocity.y' = 30, 'Leif.springcooldown' = true }", Some("springcooldown")),
        ("set = { 'Leif.dead' = true, 'Leif.forcemove' = false }", Some("forcemove")),
        ("warp = [50, 0, 0], gather = 'party'", None),
        ("set = { 'leader.push.z' = 3 }", None),
    ] {
        let acts = format!("act = [{{ at = 0, walk = [1, 0] }}, {{ at = 1, {act} }}]");
        let folder = Folder::with(format!("seconds = 2\nfollower = [{{ name = 'Leif' }}]\n{acts}"));
        folder.run("run in --trace log --strict").exits(0);
        let checked = folder.run("check log --json").exits(0).json();
        let fields = checked["histories_begun_by"].as_object().unwrap();
        assert_eq!(fields.keys().next().map(String::as_str), begins_a_history, "{act}");
    }
}
