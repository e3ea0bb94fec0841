//! `--property`, `--properties`, `find` and `conform --where`.

use serde_json::{Value, json};

use crate::harness::{Folder, RECORD, run};

const FALSE: &str = "before.followlimit == 7.25 implies not fired(teleport.far)";
const TRUE: &str = "effects.jumped implies before.onground";

fn counts(property: &Value) -> [u64; 2] {
    ["applied", "broken"].map(|key| property[key].as_u64().unwrap())
}

#[test]
fn verify_shrinks_a_counterexample_and_saves_it_for_check_and_explain() {
    let folder = Folder::with("");
    let properties = format!("--property `{TRUE}` --property `{FALSE}`");
    let report = folder.run(&format!("verify --cases 2000 --json {properties}")).exits(1).json();
    let [kept, broken] = [&report["properties"][0], &report["properties"][1]];
    assert_eq!((&kept["name"], &kept["counterexample"]), (&json!(TRUE), &Value::Null));
    assert!(matches!(counts(kept), [(1..), 0]) && matches!(counts(broken), [(900..), (1..)]));
    assert_eq!(broken["counterexample"]["before"]["followlimit"], 7.25);
    assert!(broken["counterexample"]["before"].as_object().unwrap().len() <= 2);

    let file = report["failure"].as_str().unwrap();
    assert_eq!(
        serde_json::from_str::<Value>(&folder.read(file)).unwrap(),
        broken["counterexample"]
    );
    folder.run(&format!("check {file} --tolerance 0")).exits(0);
    folder.run(&format!("check {file} {properties}")).exits(1);
    assert!(folder.run(&format!("explain {file}")).exits(0).out.contains("teleport.far"));
}

#[test]
fn results_do_not_depend_on_the_threads() {
    for line in [format!("verify --cases 5000 --property `{FALSE}`"), "find effects.jumped".into()]
    {
        let report = |threads: u8| run(&format!("{line} --seed 3 --json --threads {threads}"), "");
        assert_eq!(report(1).json(), report(3).json());
    }
}

#[test]
fn a_property_that_never_applied_fails_verify() {
    let ran = run("verify --cases 500 --property `before.speed > 1e6 implies true`", "").exits(1);
    assert!(ran.out.contains("1 never applied") && ran.out.contains("ordinary"), "{}", ran.out);
    let ran = run("verify --cases 500 --extremes --property `before.speed > 1e6 implies true`", "");
    assert!(ran.exits(0).out.contains("extremes"));
}

#[test]
fn properties_are_judged_under_the_reading_in_use() {
    let line = "verify --cases 2000 --property `fired(jump.probe) implies world.probe_hit`";
    run(line, "").exits(0);
    run(&format!("{line} --with gap-probe"), "").exits(1);
    run(&line.replace("--cases 2000", "--seconds 0.05 --reading observed"), "").exits(1);
}

#[test]
fn a_log_is_judged_on_its_own_answers_and_rules() {
    let wrong = RECORD.replace("\"forcetimer\":500", "\"forcetimer\":9");
    let log = format!("{RECORD}\n{}", wrong.replacen('{', r#"{"rules":["default.walk"],"#, 1));
    let line = "check in --ignore forcetimer --property `fired(default.walk) implies after.forcetimer > 10`";
    let report = run(&format!("{line} --json"), &log).exits(1).json();
    assert_eq!((&report["mismatches"], counts(&report["properties"][0])), (&json!(0), [2, 1]));
    assert_eq!(report["properties"][0]["counterexample"]["after"]["forcetimer"], 9);
    let text = run(line, &log).out;
    assert!(text.contains("Broken at line 2") && text.contains("after.forcetimer is 9"), "{text}");

    let unlisted = run(line, format!("{RECORD}\n{wrong}")).exits(1);
    assert!(unlisted.out.contains("0 broken") && unlisted.out.contains("not judged"));
}

#[test]
fn a_port_is_asked_calls_that_meet_a_property_and_its_counterexample_is_shrunk() {
    let property =
        "before.speed == 61.5 and effects.jumped implies before.hitwall or world.probe_hit";
    let line = format!("conform --cases 1000 --json --property `{property}` --ignore effects");
    let report = run(&format!("{line} -- SELF step"), "").exits(0).json();
    assert!(matches!(counts(&report["properties"][0]), [(50..), 0]) && report["cases"] == 1000);

    let report = run(&format!("{line} -- SELF step --with gap-probe"), "").exits(1).json();
    let counterexample = &report["properties"][0]["counterexample"];
    assert_eq!(counterexample["effects"]["jumped"], true);
    assert!(counterexample["before"].as_object().unwrap().len() <= 3, "{counterexample}");
}

#[test]
fn conform_asks_only_calls_that_meet_its_condition() {
    let conform = |condition: &str| {
        run(
            &format!(
                "conform --cases 300 --json --where `{condition}` -- SELF step --with dig-stop"
            ),
            "",
        )
    };
    let elsewhere = conform("not world.player.digging and not world.player.startdig");
    assert_eq!(elsewhere.exits(0).json()["cases"], 300);
    let within = conform("fired(party.dig) and world.framestep == 0.75").exits(1).json();
    assert_eq!(within["smallest"]["world"]["framestep"], 0.75);
    assert!(conform("before.dead and effects.jumped").error_message().contains("no call"));
}

#[test]
fn find_gives_the_simplest_call_or_says_that_there_is_none() {
    let folder = Folder::with("");
    let found = folder.run("find `before.speed == 7.25` --call fixed_update --save out --json");
    let record = json!({"call": "fixed_update", "reading": [], "world": {},
        "before": {"speed": 7.25}, "after": {}, "effects": {}});
    let found = found.exits(0).json();
    assert_eq!(
        json!([found["found"], found["cases"], found["record"]]),
        json!([true, 1024, record])
    );
    folder.run("check out").exits(0);

    let none = "find `-before.speed > 0 and before.speed > 0` --cases 100 --save out";
    let report = folder.run(&format!("{none} --json")).exits(1).json();
    assert_eq!(
        json!([report["found"], report["cases"], report["record"]]),
        json!([false, 100, null])
    );
    assert!(folder.run(none).out.contains("A search is no proof"));
    let advice = folder.run(r#"find `call == "late_update"` --call follow --cases 100"#).out;
    assert!(
        advice.contains(r#""call == 'follow' implies not (call == 'late_update')""#),
        "{advice}"
    );
    folder.run("check out").exits(0);
}

#[test]
fn a_file_of_properties_reads_the_same_as_windows_saves_it() {
    let text =
        "[[property]]\r\nname = 'é'\r\nthat = '''\r\nbefore.dead\r\nimplies after.dead'''\r\n";
    let utf16 = [0xfeff].into_iter().chain(text.encode_utf16()).flat_map(u16::to_le_bytes);
    let line = "verify --cases 100 --json --properties in";
    let plain = run(line, text.replace('\r', "")).exits(0).json();
    assert_eq!(plain["properties"][0]["name"], "é");
    assert_eq!(run(line, format!("\u{feff}{text}")).json(), plain);
    assert_eq!(run(line, utf16.collect::<Vec<u8>>()).json(), plain);
}

#[test]
fn a_mistake_is_refused_with_its_place() {
    let in_files = [
        "",
        "[property]\nthat = 'true'",
        "[[properties]]\nthat = 'true'",
        "[[property]]\nname = 'a'",
        "[[property]]\nthat = true",
        "[[property]]\nthat = “true”",
        "[[property]]\nthat = 'true'\nnmae = 'a'",
        "[[property]]\nname = 'a'\nthat = 'true'\n[[property]]\nname = 'a'\nthat = 'false'",
        "[[property]]\nthat = 'true'\n\n[[property]]\nthat = 'before.ded implies true'",
    ];
    let mut messages =
        in_files.map(|text| run("verify --properties in", text).error_message()).concat();
    for line in [
        "verify --property player.flying",
        "verify --property followlimit>1",
        "verify --property `call == follow`",
        "check in --property jump.wall",
        "check in --property Kabbu.fired(jump.wall)",
        "conform --where previous(before.dead) -- SELF step",
        "find `fired(jump.wall) > 0`",
        "find `call == 'Follow'`",
        "find `world.player.position.w > 0`",
    ] {
        messages += &run(line, "").error_message();
    }
    insta::assert_snapshot!(messages);
}
