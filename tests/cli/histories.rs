//! Properties and laws over histories of calls, in `verify`, `find`, `check`, `run` and `conform`.

use followspec_reference::quirk_histories;
use followspec_spec::Quirk;
use serde_json::{Value, json};

use crate::harness::{Folder, example, run};

pub const TRUE: [&str; 2] = [
    "(before.dead or before.iskill) since ((before.dead or before.iskill) and not before.forcemove \
     and not before.leiffly) implies same(after.position, before.position) and not effects.jumped",
    "(not fired(party.fly.moth)) since fired(party.return) implies not fired(fixed.leif)",
];

/// The shortest history that breaks each has two calls.
pub const FALSE: [&str; 2] = [
    "not first and previous(effects.jumped) implies not effects.jumped",
    "world.player.digging since fired(party.dig) implies after.kinematic",
];

pub fn flags(properties: &[&str]) -> String {
    properties.iter().map(|text| format!(" --property `{text}`")).collect()
}

/// The length of the history, which must end with the record under `key`.
#[track_caller]
pub fn history_length(object: &Value, key: &str) -> usize {
    let history = object["history"].as_array().unwrap_or_else(|| panic!("{object}"));
    assert_eq!(history.last(), Some(&object[key]));
    history.len()
}

#[test]
fn verify_keeps_the_true_and_saves_the_shortest_history_of_each_false() {
    let folder = Folder::with("");
    let line =
        format!("verify --cases 8000 --json --save f.jsonl {}{}", flags(&TRUE), flags(&FALSE));
    let report = folder.run(&line).exits(1).json();
    let properties = report["properties"].as_array().unwrap();
    for kept in &properties[..2] {
        assert!(kept["applied"].as_u64() > Some(500) && kept["history"].is_null(), "{kept}");
    }
    for (broken, text) in properties[2..].iter().zip(FALSE) {
        assert_eq!(history_length(broken, "counterexample"), 2);
        let checked =
            folder.run(&format!("check f.jsonl --json {}", flags(&[text]))).exits(1).json();
        assert_eq!(checked["properties"][0]["history"], broken["history"]);
    }
    assert_eq!(folder.run("check f.jsonl --tolerance 0 --json").exits(0).json()["histories"], 2);
    assert!(report["histories"].as_u64() > Some(0));
}

#[test]
fn a_history_is_explained_call_by_call() {
    let ran = run(&format!("verify --cases 4000 {}", flags(&FALSE[1..])), "").exits(1);
    for words in [
        "Call 1: ",
        "Call 2: ",
        "meanwhile",
        "began to hold at call 1, and the conclusion broke at call 2",
    ] {
        assert!(ran.out.contains(words), "{}", ran.out);
    }
}

#[test]
fn find_gives_a_history_or_else_one_call() {
    for (condition, length) in
        [("effects.jumped", 1), ("not first and previous(effects.jumped)", 2)]
    {
        let found = run(&format!("find --json `{condition}`"), "").exits(0).json();
        assert_eq!(history_length(&found, "record"), length);
    }
    let never = "fired(fixed.leif) and previous(fired(party.return))";
    assert!(
        run(&format!("find --json --cases 2000 `{never}`"), "").exits(1).json()["history"]
            .is_null()
    );
}

#[test]
fn find_reaches_each_quirk_in_as_many_calls_as_the_reference() {
    for example in Quirk::ALL.iter().flat_map(|&quirk| quirk_histories(quirk)) {
        let found = run(&format!("find --json `{}`", example.full_condition()), "").exits(0).json();
        assert_eq!(
            history_length(&found, "record"),
            example.history.calls.len(),
            "{}",
            example.condition
        );
    }
}

/// A record in which nothing happens.
fn idle(name: &str, before: Value) -> String {
    json!({"call": "follow", "name": name, "before": before, "after": {}}).to_string() + "\n"
}

#[test]
fn a_log_has_a_history_for_each_name_until_something_else_changes() {
    let log = [
        idle("A", json!({"dead": true})),
        idle("B", json!({})),
        idle("A", json!({"position": [1, 2, 3], "speed": 9})),
        idle("B", json!({"flip": true})),
        idle("B", json!({"flip": true, "kinematic": true})),
        idle("B", json!({"flip": true, "kinematic": true, "position": [1, 0, 0]})),
        idle("B", json!({"flip": true, "kinematic": true, "position": [2, 0, 0]})),
    ]
    .concat();
    let report = run("check in --json --property `once(before.dead) implies before.dead`", &log)
        .exits(1)
        .json();
    let property = &report["properties"][0];
    assert_eq!((&property["applied"], &property["broken"]), (&json!(2), &json!(1)));
    assert_eq!(history_length(property, "counterexample"), 2);
    assert_eq!(report["histories"], 6);
    assert_eq!(report["histories_begun_by"], json!({"flip": 1, "kinematic": 1, "position": 2}));
    assert!(
        run("check in", &log)
            .exits(0)
            .out
            .contains("6 histories. Most often, a change of `position`")
    );
}

#[test]
fn a_failure_that_a_new_history_would_hide_is_not_judged() {
    let calls = [json!({"dead": true}), json!({"flip": true}), json!({"talking": true})];
    let log: String = calls.map(|before| idle("A", before)).concat();
    let check = "check in --property `once(before.dead) implies not before.talking`";
    let ran = run(check, &log).exits(1);
    assert!(ran.out.contains("breaks at line 3 if the past is kept"), "{}", ran.out);
    run(&format!("{check} --allow unjudged"), &log).exits(0);
    run("check in --property `once(before.dead) implies not before.iskill`", &log).exits(0);

    let flies_then_digs = "--property `once(fired(party.fly)) implies not fired(party.dig)`";
    let ran = run(&format!("run in {flies_then_digs}"), crate::harness::example("tour")).exits(1);
    assert!(ran.out.contains("not judged: the property"), "{}", ran.out);
}

#[test]
fn a_history_outlasts_the_calls_that_are_kept_and_many_other_names() {
    let mut log = idle("A", json!({"dead": true}));
    for index in 0..11_000 {
        log += &(idle("A", json!({})) + &idle(&format!("N{index}"), json!({})));
    }
    log += &idle("A", json!({"talking": true}));
    let ran =
        run("check in --property `once(before.dead) implies not before.talking`", log).exits(1);
    assert!(
        ran.out.contains("began to hold at line 1, and the conclusion broke at line 22002"),
        "{}",
        ran.out
    );
    assert!(ran.out.contains("Call 11002: "), "{}", ran.out);
}

#[test]
fn a_law_over_time_catches_what_no_law_of_one_call_does() {
    let world = json!({"player": {"digging": true}, "following": {"tag": "Player"}});
    let dig = json!({"call": "follow", "world": world, "before": {"forcemove": true}});
    let dug = run("step", dig.to_string()).exits(0).json()["after"].clone();
    let mut first = dig.clone();
    first["after"] = dug.clone();
    let mut second = json!({"call": "fixed_update", "world": world, "before": dug});
    second["before"]["forcemove"] = json!(true);
    second["after"] = run("step", second.to_string()).exits(0).json()["after"].clone();
    second["after"]["kinematic"] = json!(false);

    let line = "check in --json --allow fixed.arrive --allow fixed.move";
    let together = run(line, format!("{first}\n{second}\n")).exits(1).json();
    assert_eq!(together["by_law"], json!({"law.digger-stays-kinematic": 1}));
    let text = run(&line.replace("--json", ""), format!("{first}\n{second}\n")).out;
    assert!(text.contains("whose premise has held since line 1."), "{text}");
    second["name"] = json!("another");
    run(line, format!("{first}\n{second}\n")).exits(0);
}

#[test]
fn allowing_a_law_of_one_call_excuses_the_law_that_extends_it() {
    let solid = r#"{"call":"follow","world":{"player":{"digging":true},"following":{"tag":"Player"}},"before":{},"after":{}}
{"call":"fixed_update","world":{"player":{"digging":true}},"before":{},"after":{}}"#;
    let by_law = run("check in --json --allow party.dig", solid).exits(1).json()["by_law"].clone();
    assert_eq!(by_law, json!({"law.digging-is-kinematic": 1, "law.digger-stays-kinematic": 1}));
    run("check in --allow party.dig --allow law.digging-is-kinematic", solid).exits(0);
}

#[test]
fn a_run_and_its_trace_have_the_same_histories_and_verdicts() {
    let folder = Folder::with(example("dig"));
    let property = flags(&["once(fired(party.dig)) implies after.scale.x > 0.01", TRUE[1]]);
    let ran = folder.run(&format!("run in --json --trace t.jsonl {property}")).exits(1).json();
    let checked = folder.run(&format!("check t.jsonl --json {property}")).exits(1).json();
    for key in ["histories", "histories_begun_by", "properties", "laws"] {
        assert_eq!(ran[key], checked[key], "{key}");
    }
    assert!(history_length(&ran["properties"][0], "counterexample") > 50);
    assert!(ran["laws"]["law.digger-stays-kinematic"].as_u64() > Some(50));
}

#[test]
fn conform_asks_histories_and_shrinks_them() {
    let line =
        format!("conform --cases 3000 --json {}{} -- SELF step", flags(&TRUE), flags(&FALSE));
    let report = run(&line, "").exits(1).json();
    assert_eq!((&report["cases"], &report["mismatches"]), (&json!(3000), &json!(0)));
    let properties = report["properties"].as_array().unwrap();
    assert!(
        properties[..2]
            .iter()
            .all(|kept| kept["broken"] == 0 && kept["applied"].as_u64() > Some(50))
    );
    assert!(properties[2..].iter().all(|broken| history_length(broken, "counterexample") == 2));
}

#[test]
fn a_log_that_is_all_fragments_gets_a_warning_if_a_property_uses_time() {
    let folder = Folder::with(example("dig"));
    folder.run("run in --trace t.jsonl").exits(0);
    let unnamed = folder.read("t.jsonl").replace("\"name\":", "\"meta\":");
    let line = "check in --strict --property `once(first)`";
    run(line, folder.read("t.jsonl")).exits(0);
    assert!(run(line, &unnamed).exits(2).err.contains("Give each follower a `name`"));
}

#[test]
fn a_mistake_says_what_to_write() {
    for (line, advice) in [
        ("verify --property `held(before.dead, 1)`", "write `P since Q`"),
        ("find `recently(before.dead, 1)`", "write `once(P)`"),
        ("prove --property `all(follower.dead)`", "write `before.FIELD`"),
        ("find `time > 1`", "use `world.frame`"),
        ("find `first since first since first`", "write `(a since b) since c`"),
        ("conform --where `once(before.dead)` -- SELF step", "the premise of a --property"),
    ] {
        let message = run(line, "").error_message();
        assert!(message.contains(advice) && message.contains('^'), "{message}");
    }
}
