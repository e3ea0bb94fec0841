//! Records as Json.NET and Unity's JsonUtility write them, and logs that hold unrelated JSON too.

use serde_json::{Value, json};

use crate::harness::{RECORD, read, run};

/// A log that passes without a warning.
fn report(log: &str, flags: &str) -> Value {
    run(&format!("check in --json --strict {flags}"), log).exits(0).json()
}

#[test]
fn the_logs_of_both_serialisers_match() {
    for file in ["newtonsoft.log", "jsonutility.log"] {
        let report = report(&read(&format!("tests/data/faults/{file}")), "--reading observed");
        assert_eq!(json!([report["records"], report["uncompared"]]), json!([2, []]), "{file}");
    }
}

#[test]
fn their_notes_nulls_and_blanks_mean_nothing() {
    const ZERO: &str = r#"{"x":0.0,"y":0.0,"z":0.0}"#;
    let no_player = format!(
        r#""frame":2,"player":{{"position":{ZERO},"flip":false,"sprite_right":{ZERO},"switchcooldown":0.0}}"#
    );
    let logs = [
        RECORD.replace(r#"{""#, r#"{"$id":"1","$type":"Log.Part, Log",""#),
        RECORD
            .replace(r#""world""#, r#""reading":{"$type":"List","$values":["dig-stop"]},"world""#),
        RECORD.replace(r#""world""#, r#""name":"","reading":"","meta":"","world""#),
        RECORD.replace(r#""flip":true"#, r#""flip":true,"dead":null,"speed":null,"spin":null"#),
        RECORD.replace(
            r#""effects":{}"#,
            r#""effects":{"jumped":false,"probe":null,"fault":"None"}"#,
        ),
        RECORD.replace(r#""frame":2"#, &no_player),
    ];
    for log in logs {
        assert_eq!(report(&log, "")["records"], 1, "{log}");
    }

    let skips = |following: &str| {
        let log =
            format!(r#"{{"call":"follow","world":{{"following":{following}}},"after":{{}}}}"#);
        let rules = &run("explain in --json", log).exits(0).json()["rules"];
        rules[0] == "follow.skip"
    };
    assert!(skips(&format!(r#"{{"position":{ZERO},"tag":""}}"#)));
    assert!(!skips(&format!(r#"{{"position":{ZERO},"tag":"Untagged"}}"#)));
}

#[test]
fn a_probe_of_zeros_is_none_unless_the_ray_starts_there() {
    let question = |position: &str| {
        format!(
            r#"{{"call":"follow","world":{{"following":{{"position":[3,0,0]}}}},"before":{{"position":{position}}}}}"#
        )
    };
    let status = |position: &str| {
        let mut record: Value = serde_json::from_str(&question(position)).unwrap();
        record["after"] = run("step", question(position)).json()["after"].clone();
        record["effects"] = json!({"jumped": true, "probe": {"x": 0, "y": 0, "z": 0}, "fault": ""});
        run("check in", record.to_string()).status
    };
    let from_the_origin = run("step", question("[0,0,0]")).json()["effects"]["probe"].clone();
    let opposite = from_the_origin.as_array().unwrap().iter().map(|axis| -axis.as_f64().unwrap());
    assert_eq!(status(&Value::from_iter(opposite).to_string()), 0);
    assert_eq!(status("[0,0,0]"), 1);
}

#[test]
fn what_would_take_a_guess_is_refused_with_the_cure() {
    for (right, wrong, cure) in [
        (r#""follow""#, "0", "StringEnumConverter"),
        ("[5,0,0]", r#"[5,0,0],"tag":1"#, "StringEnumConverter"),
        (r#""effects":{}"#, r#""effects":{"fault":0}"#, "StringEnumConverter"),
        ("[5,0,0.1]", r#"{"$ref":"2"}"#, "PreserveReferencesHandling"),
        // JavaScript writes NaN so.
        (r#""flip":true"#, r#""flip":true,"speed":null"#, "expected a number"),
    ] {
        let message = run("check in", RECORD.replace(right, wrong)).error_message();
        assert!(message.contains(cure) && message.contains("line 1"), "{wrong}: {message}");
    }
}

#[test]
fn other_programs_json_is_passed_over() {
    assert_eq!(report(&read("tests/data/faults/other-mod.log"), "")["records"], 1);
    for other in [
        r#"{"call":"save","ms":3}"#,
        r#"{"before":1,"after":2}"#,
        r#"{"event":"hit","before":{"hp":3},"after":{"hp":2}}"#,
        r#"{"world":{"name":"Bugaria","before":[1]},"speed":3}"#,
        "{\n  \"level\": \"info\",\n  \"world\": \"Bugaria\",\n  \"position\": 3\n}",
        "Saved {'world': 'Bugaria'} and {world: Bugaria} [slot 1",
        r#"{"message":"{\"world\":\"Bugaria\"}"}"#,
        "{}",
    ] {
        let report = report(
            &format!("{other}\n{RECORD} {}\n{RECORD}\n{other}", other.replace('\n', "")),
            "",
        );
        assert_eq!(report["records"], 2, "{other}");
        assert_eq!(report["skipped"], 2 * other.lines().count(), "{other}");
    }
}
