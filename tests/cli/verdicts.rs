//! Verdicts: every command says in the same way what it checked and what it could not.

use followspec_calls::Output;
use serde_json::{Value, json};

use crate::harness::{Folder, RECORD, example, fault_fixture, last_line, read, run};

const DEAD: &str = r#"{"call":"follow","world":{"following":{}},"before":{"dead":true},"after":{"position":[1,0,0]},"effects":{}}"#;

#[test]
fn rounding_explains_no_nan_and_no_other_side_of_zero() {
    let report = run("check in --json", read("tests/data/faults/nan.jsonl")).exits(1).json();
    assert_eq!(json!([report["mismatches"], report["borderline"]]), json!([1, 0]));

    // The goal is level with the camera, so its place on the screen is 0, and not +∞.
    let level = r#"{"call":"follow","world":{"frame":1,"camera":{"position":[0.3,0,0.7]},"following":{"position":[1.3,0,0.7]}},"before":{"position":[1.1,0,1.9]},"after":{}}"#;
    run("check in", level).exits(0);
    run("check in", level.replace(r#""after":{}"#, r#""after":{"flip":true}"#)).exits(1);
}

#[test]
fn coarse_vectors_get_no_advice_that_would_hide_an_error() {
    let log = read("tests/data/faults/coarse.jsonl");
    let ran = run("check in", &log).exits(1);
    assert!(ran.err.contains("ToString") && !(ran.out + &ran.err).contains("--tolerance"));
    let loose = run("check in --tolerance 0.1", &log);
    assert!(
        loose.err.contains("may be wrong by 10") && last_line(&loose).ends_with("tolerance 0.1")
    );
}

#[test]
fn a_broken_law_is_named_and_counted_even_in_an_allowed_call() {
    let log = format!("{RECORD}\n{DEAD}");
    let ran = run("check in --allow follow.skip", &log).exits(1);
    assert!(
        ran.out.contains("law.dead-is-still is broken in 1 call, first at line 2."),
        "{}",
        ran.out
    );
    assert_eq!(
        last_line(&ran),
        "FAILED: 2 records, 0 mismatches, 1 violation of a law, 1 allowed (50%)"
    );

    let report = run("check in --json", &log).exits(1).json();
    assert_eq!(report["by_law"], json!({"law.dead-is-still": 1, "law.dead-stays-put": 1}));
    assert_eq!(
        json!([report["violations"], report["laws"]["law.settings-are-kept"]]),
        json!([1, 2])
    );

    let ran = run("check in --allow follow.skip,law.dead-is-still", &log).exits(0);
    assert!(last_line(&ran).ends_with("; not held to law.dead-is-still"));
}

#[test]
fn what_was_not_compared_is_in_the_verdict() {
    let log = format!("{RECORD}\n{}", RECORD.replace(r#","effects":{}"#, ""));
    assert_eq!(
        last_line(&run("check in --ignore scale", &log).exits(0)),
        "ok: 2 records, 0 mismatches; not compared: scale and effects (left out of 1 record)"
    );
    let uncompared = |flags: &str, log: &str| {
        run(&format!("check in --json {flags}"), log).json()["uncompared"].clone()
    };
    assert_eq!(uncompared("", &log), json!(["effects"]));
    assert_eq!(uncompared("--ignore probe", RECORD), json!(["effects.probe"]));
    assert_eq!(uncompared("", RECORD), json!([]));
}

#[test]
fn nothing_judged_is_never_ok() {
    let everything: Vec<&str> = Output::all().map(Output::name).collect();
    let ignored = run(&format!("check in --ignore {}", everything.join(",")), RECORD).exits(1);
    let allowed = run("check in --allow default.walk", RECORD.replace("1.25", "2")).exits(1);
    for ran in [&ignored, &allowed] {
        assert!(last_line(ran).ends_with("nothing was left to judge"), "{}", ran.out);
    }
    assert!(allowed.err.contains("fired in 100% of the calls"));

    let ran = run("verify --cases 1 --shard 1/2", "").exits(1);
    assert!(last_line(&ran).ends_with("nothing was checked"), "{}", ran.out);
    assert!(last_line(&run("verify --cases 1", "").exits(0)).ends_with("never exercised"));
}

#[test]
fn a_log_of_another_reading_leads_with_the_one_that_fits() {
    let ran = run("check in", read("tests/data/observed.jsonl")).exits(1);
    assert_eq!(ran.out.lines().nth(2), Some("Nothing mismatches with --reading observed"));
}

#[test]
fn a_flag_that_does_nothing_is_refused() {
    let scenario = example("dead");
    for (line, flag, input) in [
        ("check in --seed 0", "--seed", RECORD),
        ("--threads 1 check in", "--threads", RECORD),
        ("verify --cases 9 --engine fast", "--engine", ""),
        ("schema record --with dig-stop", "--with", ""),
        ("completions bash --json", "--json", ""),
        ("run in --seed 3", "--seed", &scenario),
        ("verify --cases 9 --extremes", "--extremes", ""),
        ("explain teleport.far --reading observed", "a reading", ""),
        ("find true --engine fast", "--engine", ""),
    ] {
        let message = run(line, input).error_message();
        assert!(message.contains(&format!("{flag} does nothing")), "{line}: {message}");
    }
    assert!(run("run in --timeout 3", &scenario).error_message().contains("<COMMAND>"));
    run("check in --strict --engine fast --without dig-stop", RECORD).exits(0);
    run("check in --strict", DEAD).exits(1);
}

#[test]
fn a_wrong_position_far_from_the_origin_is_a_mismatch() {
    let log = read("tests/data/faults/far.jsonl");
    assert_eq!(run("check in --json", &log).exits(1).json()["mismatches"], 1);
    run("check in", log.replace("5005.4", "5005.0005")).exits(0);
}

#[test]
fn a_log_that_is_printed_to_seven_digits_passes() {
    fn rounded(json: &Value) -> Value {
        match json {
            Value::Number(number) if number.is_f64() => {
                format!("{:.6e}", number.as_f64().unwrap()).parse::<f64>().unwrap().into()
            }
            Value::Array(items) => items.iter().map(rounded).collect(),
            Value::Object(members) => {
                members.iter().map(|(key, value)| (key.clone(), rounded(value))).collect()
            }
            other => other.clone(),
        }
    }
    let trace = |scenario: String| {
        let folder = Folder::with(scenario);
        folder.run("run in --trace trace").exits(0);
        folder.read("trace")
    };
    let far_walk = "seconds = 20\nleader.position = [300, 0, -200]\nact = [{ at = 0, walk = [3, 1] }]\n\
                    follower = [{ name = 'Kabbu' }, { name = 'Leif' }]";
    for exact in [trace(example("tour")), trace(far_walk.to_owned()), run("vectors", "").out] {
        let lines = exact
            .lines()
            .map(|line| rounded(&serde_json::from_str(line).unwrap()).to_string() + "\n");
        let log: String = lines.collect();
        run("check in", &log).exits(0);
        run("check in --tolerance 0", &log).exits(1);
    }
}

#[test]
fn rounded_inputs_excuse_only_what_they_can_move() {
    let question = r#"{"call":"follow","reading":"observed","world":{"frame":1,"following":{"position":[302.1234,0,0]}},"before":{"position":[300.1234,0,0],"detect":false},"#;
    let answer = run("step", format!("{question}}}")).json()["after"].clone();
    let with = |field: &str, error: f64| {
        let mut after = answer.clone();
        after[field] = (after[field].as_f64().unwrap() + error).into();
        format!(r#"{question}"after":{after}}}"#)
    };
    // The gap is 2 ± 0.0001, and the pace is (gap² − 1) / 2.
    run("check in", with("forcemultiplier", 0.0002)).exits(0);
    run("check in", with("forcemultiplier", 0.0004)).exits(1);
    run("check in --tolerance 0.000009", with("forcemultiplier", 0.0002)).exits(1);
    run("check in", with("forcetimer", 0.01)).exits(1);
}

#[test]
fn the_status_the_last_line_the_json_and_the_page_are_one_verdict() {
    let late_act = fault_fixture("walk.toml") + "[[act]]\nat = 9\njump = true";
    let ledge = example("ledge");
    for (line, scenario, status, failure) in [
        ("run in", &fault_fixture("walk.toml"), 0, None),
        ("run in --strict", &late_act, 2, None),
        (
            "run in --property `not after.forcemove`",
            &fault_fixture("walk.toml"),
            1,
            Some("not after.forcemove"),
        ),
        ("run in", &fault_fixture("absent.toml"), 1, None),
        ("verify --in in --plays 1", &fault_fixture("absent.toml"), 1, None),
        ("verify --in in --plays 1", &fault_fixture("walk.toml"), 0, None),
        ("run in --allow unjudged", &fault_fixture("absent.toml"), 0, None),
        (
            "compare in --fps 60,144 --within 0.01",
            &fault_fixture("walk.toml"),
            1,
            Some("the drift of 144 fps"),
        ),
        (
            "verify --in in --plays 1 --save out --property `not effects.jumped`",
            &ledge,
            1,
            Some("not effects.jumped"),
        ),
        (
            "find `leader.position.y > 9` --in in --plays 9",
            &fault_fixture("walk.toml"),
            1,
            Some("the search"),
        ),
    ] {
        let folder = Folder::with(scenario);
        let ran = folder.run(&format!("{line} --html page")).exits(status);
        let verdict = &folder.run(&format!("{line} --json")).exits(status).json()["verdict"];
        assert_eq!(
            json!([verdict["status"], verdict["summary"]]),
            json!([status, last_line(&ran)])
        );
        assert_eq!(last_line(&ran).starts_with("ok:"), status == 0, "{line}");
        assert!(
            folder.read("page").contains(&verdict.to_string().replace('<', "\\u003c")),
            "{line}"
        );

        let checks = verdict["checks"].as_array().unwrap();
        let marked =
            checks.iter().find(|check| check["result"] == "failed" && check["frame"].is_u64());
        let is_the_failure =
            marked.map(|check| check["subject"].as_str().unwrap().contains(failure.unwrap()));
        assert_eq!(is_the_failure, failure.map(|_| true), "{line}");
    }
}

#[test]
fn two_runs_drift_alike_whichever_is_first() {
    let drift = |rates: String| {
        let report =
            run(&format!("compare in --within 2 --json --fps {rates}"), example("tour")).json();
        json!([report["drift"], report["compared"], report["verdict"]["status"]])
    };
    for (one, other) in [("30", "144"), ("60", "59.94"), ("45", "1000")] {
        assert_eq!(drift(format!("{one},{other}")), drift(format!("{other},{one}")));
    }
    // Chompy lands a frame after a gathering, which only the frames of the faster run show.
    assert_eq!(drift("30,144".to_owned())[2], 1);
}

#[test]
fn a_teleport_that_is_not_yet_due_is_no_drift() {
    let report = run("compare in --fps 60,144,240 --json", example("wall")).exits(0).json();
    assert_eq!(report["runs"][0]["followers"]["Kabbu"]["teleports"], 1);
    assert!(
        [0, 1].iter().all(|&run| report["drift"][run]["Kabbu"].as_f64().unwrap() < 0.2),
        "{report}"
    );
}
