//! `check`: what it counts, what it tolerates, and the verdict that it reaches.

use followspec_spec::Erratum;
use serde_json::{Value, json};

use crate::harness::{RECORD, read, run};

fn counts(flags: &str, log: &str) -> [u64; 3] {
    let report = run(&format!("check in --json {flags}"), log).json();
    ["mismatches", "borderline", "allowed"].map(|key| report[key].as_u64().unwrap())
}

/// The question, with the answer that `step` gives to another.
fn answered_as(question: &str, other: &str) -> String {
    format!("{},{}", &question[..question.len() - 1], &run("step", other).out[1..])
}

#[test]
fn the_observed_answers_confirm_every_erratum() {
    let log = read("tests/data/observed.jsonl");
    run("check in --reading observed", &log).exits(0);
    let report = run("check - --json", &log).exits(1).json();
    assert_eq!(report["fits"], Value::from_iter(Erratum::ALL.iter().map(|erratum| erratum.id())));
    assert_eq!(json!([report["records"], report["undecided"]]), json!([1200, []]));
    assert_eq!(report["first"], json!({"line": 2, "fields": ["overrridejump"], "laws": []}));
    for erratum in Erratum::ALL {
        run(&format!("check in --reading observed --without {erratum}"), &log).exits(1);
    }
}

#[test]
fn a_report_for_people() {
    let wrong =
        RECORD.replace("1.25", "12").replace(r#""world""#, r#""name":"Le\u001b[2Jif","world""#);
    insta::assert_snapshot!(
        run("check in", format!("banner\n{RECORD}\n{wrong}\n").replace(RECORD, &wrong))
            .exits(1)
            .out
    );
}

#[test]
fn what_a_log_never_exercised_is_undecided() {
    let report =
        run("check in --json --with dig-stop", RECORD.replace("1.25", "12")).exits(1).json();
    assert_eq!(report["fits"], json!(["walk-speed", "dig-stop"]));
    assert_eq!(report["undecided"].as_array().unwrap().len(), 10);
    let contradictory = format!("{RECORD}\n{}", RECORD.replace("1.25", "12"));
    assert_eq!(run("check in --json", &contradictory).json()["fits"], Value::Null);
    assert!(
        run("check in", &contradictory)
            .out
            .contains("walk-speed          not decided: calls take both sides")
    );
}

#[test]
fn the_default_of_followjump_is_judged_only_where_it_is_left_out() {
    let question = r#"{"call":"follow","world":{"probe_hit":false,"following":{"position":[1.5,1,0]}},"before":{"hitwall":true}}"#;
    let explicit = question.replace(r#""hitwall""#, r#""followjump":3,"hitwall""#);
    assert_eq!(
        run("check in --json", answered_as(question, &explicit)).json()["fits"],
        json!(["followjump-default"])
    );

    let ran = run("check in", answered_as(&explicit, &explicit)).exits(0);
    assert!(
        ran.out.contains("followjump-default  not decided") && ran.out.contains("They give 3."),
        "{}",
        ran.out
    );
}

#[test]
fn only_what_rounding_could_decide_is_borderline() {
    let at = |goal: &str, limit: &str| {
        format!(
            r#"{{"call":"follow","world":{{"following":{{"position":{goal}}}}},"before":{{"followlimit":{limit}}}}}"#
        )
    };
    let teleported = |goal| answered_as(&at(goal, "20"), &at(goal, "1"));
    assert_eq!(counts("", &teleported("[4.47213,0,0]")), [0, 1, 0]);
    assert_eq!(counts("--tolerance 0", &teleported("[4.47213,0,0]")), [1, 0, 0]);
    assert_eq!(counts("", &teleported("[4.47213,0,0]").replace(":500", ":400")), [1, 0, 0]);
    assert_eq!(counts("", &teleported("[4.4,0,0]")), [1, 0, 0]);
    assert_eq!(counts("", &teleported("[4,0,2]")), [1, 0, 0], "an exact tie");

    let stored = r#"{"call":"late_update","before":{"velocity":[0,-5.00001,0]},"after":{}}"#;
    assert_eq!(counts("", stored), [1, 0, 0]);
    let ahead = r#"{"call":"follow","world":{"frame":1,"following":{}},"after":{"flip":true}}"#;
    assert_eq!(counts("", ahead), [0, 1, 0], "a tie on the screen");
}

#[test]
fn fields_can_be_ignored_and_rules_allowed() {
    let wrong = RECORD
        .replace("[5,0,0.1]", "[5,0,0.1002]")
        .replace(r#""effects":{}"#, r#""effects":{"jumped":true}"#);
    assert_eq!(counts("--ignore position", &wrong), [1, 0, 0]);
    assert_eq!(counts("--ignore position --ignore jumped", &wrong), [0, 0, 0]);
    assert_eq!(counts("--tolerance 0.001 --ignore effects", &wrong), [0, 0, 0]);
    assert_eq!(counts("--allow teleport.height", &wrong), [1, 0, 0]);
    assert_eq!(counts("--allow teleport.height --allow teleport.far", &wrong), [0, 0, 1]);
}

#[test]
fn effects_that_were_not_recorded_are_not_compared() {
    let fault =
        r#"{"call":"follow","world":{"following":{}},"before":{"tempfollower":true},"after":{}}"#;
    assert_eq!(counts("", fault), [0, 0, 0]);
    assert_eq!(
        counts(
            "",
            &fault.replace("{}}", r#"{},"effects":{}}"#).replacen(r#","effects":{}"#, "", 1)
        ),
        [1, 0, 0]
    );
}

#[test]
fn special_numbers_match_only_themselves() {
    let log = |before: &str, after: &str| {
        format!(
            r#"{{"call":"fixed_update","before":{{"speed":{before}}},"after":{{"speed":{after}}}}}"#
        )
    };
    for (before, after, flags, mismatches) in [
        ("NaN", "\"NaN\"", "", 0),
        ("NaN", "0", "--tolerance 9", 1),
        ("Infinity", "3e38", "--tolerance 9", 1),
        ("0", "-0", "", 0),
        ("0", "-0", "--tolerance 0", 1),
        ("1000", "1000.009", "", 0),
        ("1000", "1000.011", "", 1),
    ] {
        assert_eq!(counts(flags, &log(before, after))[0], mismatches, "{before} {after} {flags}");
    }
}

#[test]
fn vectors_of_one_decimal_are_named_as_the_cause() {
    let coarse = RECORD
        .replace("[5,0,0]", r#""(5.0, 0.0, 0.0)""#)
        .replace("[5,0,-0.4]", r#""(5.0, 0.0, -0.3)""#);
    assert!(run("check in", coarse).exits(1).err.contains(r#"ToString("R")"#));
    assert!(!run("check in", RECORD.replace("-0.4", "-0.3")).exits(1).err.contains("ToString"));
}
