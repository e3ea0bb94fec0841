//! A verdict says what was judged and what was not, and what all commands share to that end.

use followspec::call::Output;
use serde_json::json;

use crate::shell::{RECORD, Ran, example, read, run};

fn last_line(ran: &Ran) -> &str {
    ran.out.lines().last().unwrap()
}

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
    assert_eq!(report["by_law"], json!({"law.dead-is-still": 1}));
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
    assert!(last_line(&ran).ends_with("shard 1/2 only; nothing was checked"), "{}", ran.out);
    assert!(last_line(&run("verify --cases 1", "").exits(0)).ends_with("never exercised"));
}

#[test]
fn a_log_of_another_reading_leads_with_the_one_that_fits() {
    let ran = run("check in", read("tests/data/observed.jsonl")).exits(1);
    assert_eq!(ran.out.lines().nth(2), Some("Nothing mismatches with --reading observed"));
}

#[test]
fn a_flag_that_does_nothing_gets_a_warning_which_strict_makes_fatal() {
    let scenario = example("dead");
    for (line, flag, input) in [
        ("check in --seed 0", "--seed", RECORD),
        ("--threads 1 check in", "--threads", RECORD),
        ("verify --cases 9 --engine fast", "--engine", ""),
        ("schema record --with dig-stop", "--with", ""),
        ("completions bash --json", "--json", ""),
        ("run in --seed 3", "--seed", &scenario),
        ("run in --timeout 3", "--timeout", &scenario),
        ("find true --engine fast", "--engine", ""),
    ] {
        let ran = run(line, input).exits(0);
        assert!(ran.err.contains(&format!("warning: {flag} does nothing")), "{line}: {}", ran.err);
        assert!(run(&format!("{line} --strict"), input).exits(2).err.contains("under --strict"));
    }
    run("check in --strict --engine fast --without dig-stop", RECORD).exits(0);
    run("check in --strict", DEAD).exits(1);
}
