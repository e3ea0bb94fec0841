//! Logs as people damage them.

use followspec::record::Reader;
use serde_json::{Value, json};

use crate::shell::{RECORD, run};

#[test]
fn a_record_that_is_cut_anywhere_is_never_dropped_in_silence() {
    let has_key = |text: &str| {
        ["call", "world", "before", "after"].iter().any(|key| text.contains(&format!("\"{key}\":")))
    };
    for cut in 1..RECORD.len() {
        let (head, tail) = RECORD.split_at(cut);
        let mut logs = vec![format!("{RECORD}\n{head}"), format!("{RECORD}\n{head}\n")];
        for piece in [head, tail] {
            if has_key(piece) {
                logs.push(format!("{RECORD}\n{piece}\n{RECORD}\n"));
            }
        }
        for log in logs {
            let error = Reader::new(log.as_bytes()).find_map(Result::err);
            assert_eq!(error.map(|error| error.line), Some(2), "{log}");
        }
    }
}

#[test]
fn an_array_on_one_line_may_be_longer_than_a_record() {
    let log = format!(r#"{{"Items":[{}]}}"#, vec![RECORD; 9000].join(","));
    let report = run("check - --json", log).exits(0).json();
    assert_eq!(json!([report["records"], report["skipped"]]), json!([9000, 0]));
}

#[test]
fn bad_input_gets_its_line_and_its_cause() {
    let changed = |right: &str, wrong: &str| RECORD.replacen(right, wrong, 1);
    let pretty = format!("{:#}", serde_json::from_str::<Value>(RECORD).unwrap());
    let logs = [
        ("a misspelt key", changed("detect", "overridejump")),
        ("a misplaced key", changed("detect", "minipause")),
        ("a misspelt key, pretty", pretty.replace("forcetimer", "forcetime")),
        ("a missing comma, pretty", pretty.replace("1.25,", "1.25")),
        ("a repeated key", changed(r#""frame":2"#, r#""frame":2,"Frame":3"#)),
        ("a bare decimal comma", changed("1.25", "1,25")),
        ("a quoted decimal comma", changed("1.25", r#""1,25""#)),
        ("a decimal comma in an array", changed("0.1", "0,1")),
        ("a decimal comma in Unity's notation", changed("[5,0,0.1]", r#""(5,0, 0,0, 0,1)""#)),
        ("a short vector", changed("[5,0,0]", "[5,0]")),
        ("a pair with a z", changed(r#""detect":false"#, r#""deltavelocity":{"x":1,"z":2}"#)),
        ("a fraction for an integer", changed(r#""frame":2"#, r#""frame":2.5"#)),
        ("a huge integer", changed(r#""frame":2"#, r#""frame":3000000000"#)),
        ("a huge number", changed("1.25", "1e39")),
        ("a number for a flag", changed("false", "0")),
        ("an unknown call", changed(r#""follow""#, r#""folow""#)),
        ("an unknown erratum", changed("{", r#"{"reading":["gapprobe"],"#)),
        ("a newer format", changed("{", r#"{"novelty":1,"format":2,"#)),
        ("no after", r#"{"call":"follow"}"#.to_owned()),
        ("no call", r#"{"after":{}}"#.to_owned()),
        ("a cut-off last line", RECORD[..60].to_owned()),
        ("a cut-off line", format!("{}\n{RECORD}", &RECORD[..60])),
        ("a record inside a string", json!({"message": RECORD}).to_string()),
        ("Python's quotes", RECORD.replace('"', "'")),
        ("too long", changed("{", &format!(r#"{{"meta":"{}","#, "x".repeat(1 << 20)))),
        ("too deep", changed(r#""world""#, &format!(r#""meta":{}"#, "[".repeat(100_000)))),
        ("unquoted keys", "{call:\"follow\",after:{}}".to_owned()),
        ("closed too early", changed(r#","effects""#, r#"},"effects""#)),
        ("UTF-16 appended", RECORD.chars().flat_map(|letter| [letter, '\0']).collect()),
        ("no record", "frame,x,y\n1,2,3".to_owned()),
    ];
    let message = |(what, log): (&str, String)| {
        format!("{what}\n{}", run("check in", format!("banner\n{log}\n")).refusal())
    };
    insta::assert_snapshot!(logs.map(message).join("\n"));
}
