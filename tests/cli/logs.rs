//! Damaged and malformed logs: each problem is reported with its line, and none is skipped
//! silently.

use followspec_calls::record::Reader;
use serde_json::{Value, json};

use crate::harness::{RECORD, read, repo_path, run};

#[test]
fn a_record_that_is_cut_anywhere_is_never_dropped_in_silence() {
    let first_key = r#"{"call""#.len();
    let last_key = RECORD.rfind(r#""effects""#).unwrap();
    for cut in 1..RECORD.len() {
        let (head, tail) = RECORD.split_at(cut);
        assert_eq!(severity(&format!("{RECORD}\n{head}")), Severity::Error, "{head}");
        assert_eq!(severity(&format!("{RECORD}\n{head}\n")), Severity::Error, "{head}");
        let wanted = if cut < first_key { Severity::Warning } else { Severity::Error };
        assert_eq!(severity(&format!("{RECORD}\n{head}\n{RECORD}\n")), wanted, "{head}");
        assert_ne!(severity(&format!("{RECORD}\n{head}{RECORD}\n")), Severity::Ignored, "{head}");
        if cut <= last_key {
            assert_ne!(
                severity(&format!("{RECORD}\n{tail}\n{RECORD}\n")),
                Severity::Ignored,
                "{tail}"
            );
        }
    }
}

#[derive(Debug, PartialEq)]
enum Severity {
    Error,
    Warning,
    Ignored,
}

/// How the reader reports the log's second line.
fn severity(log: &str) -> Severity {
    let mut reader = Reader::new(log.as_bytes());
    if reader.find_map(Result::err).is_some_and(|error| error.line == 2) {
        Severity::Error
    } else if reader.skipped.first_suspect == [2] {
        Severity::Warning
    } else {
        Severity::Ignored
    }
}

#[test]
fn a_cut_array_or_record_is_refused_with_its_line() {
    for (log, line) in [
        (read("tests/data/faults/cut-array.json"), 3),
        (read("tests/data/faults/cut-record.jsonl"), 2),
        (format!("[{RECORD}"), 1),
        (format!("[\n{RECORD}\n[Info] restarted\n[\n{RECORD}\n]"), 2),
        (format!(r#"{{"Items":[{},"#, vec![RECORD; 9000].join(",")), 1),
    ] {
        let message = run("check in", log).exits(2).err;
        assert!(
            message.contains(&format!("line {line}:")) && message.contains("cut off"),
            "{message}"
        );
    }
    run("check in --strict", format!("[Info] [{RECORD},\n[Warning] slow\n{RECORD},]\n[{RECORD}]"))
        .exits(0);
}

#[test]
fn a_line_that_may_be_a_damaged_record_gets_a_warning_with_its_number() {
    let log = format!("{RECORD}\n{}\n{RECORD}\n", &RECORD[RECORD.len() - 60..]);
    let ran = run("check in", &log).exits(0);
    assert!(ran.err.contains("warning: in: line 2:"), "{}", ran.err);
    assert!(ran.out.ends_with("1 line perhaps damaged\n"), "{}", ran.out);
    run("check in --strict", &log).exits(2);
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
        format!("{what}\n{}", run("check in", format!("banner\n{log}\n")).exits(2).err)
    };
    insta::assert_snapshot!(logs.map(message).join("\n"));
}

#[test]
fn a_damaged_line_hides_no_wrong_answer_before_or_after_it() {
    let crashed = read("tests/data/faults/crashed.jsonl");
    let lines: Vec<&str> = crashed.lines().collect();
    for (log, wrong, cut) in
        [(crashed.clone(), 2, 3), ([lines[0], lines[2], lines[1]].join("\n"), 3, 2)]
    {
        let ran = run("check in", &log).exits(2);
        assert!(ran.out.contains(&format!("Line {wrong}: follow")), "{}", ran.out);
        assert!(ran.err.contains(&format!("line {cut}: the record is cut off")), "{}", ran.err);
        let report = run("check in --json --allow unjudged", &log).exits(2).json();
        assert_eq!(
            json!([report["records"], report["mismatches"], report["unreadable"]]),
            json!([2, 1, 1])
        );
    }
}

#[test]
fn a_record_in_a_second_encoding_is_refused() {
    let shared = std::fs::read(repo_path("tests/data/faults/two-encodings.log")).unwrap();
    let mut logs = vec![shared];
    for byte_order in [u16::to_le_bytes, u16::to_be_bytes] {
        for prefix in ["", " ", "[Info: Log] "] {
            let mut log: Vec<u8> =
                format!("\u{feff}{RECORD}\r\n").encode_utf16().flat_map(byte_order).collect();
            log.extend(format!("{prefix}{RECORD}\r\n").bytes());
            logs.push(log);
        }
    }
    for log in logs {
        let message = run("check in", log).exits(2).err;
        assert!(message.contains("line 2") && message.contains("one encoding"), "{message}");
    }
    // Each of these characters has the byte of a colon.
    run("check in --strict", format!("场为示 {RECORD}\n场为示")).exits(0);
}

#[test]
fn a_record_that_was_printed_for_people_is_refused() {
    run("check in --strict", read("tests/data/faults/unquoted.log")).exits(2);
    for printed in [
        "{ call: 'follow', world: { frame: 2 }, after: {} }",
        "{ name: 'Kabbu', call: 'late_update', after: {} }",
        "Record { call = FixedUpdate, after = Entity }",
        "{call = \"follow\", after = {}}",
        "Rec { Name = Kabbu, Call = Follow, After = Entity }",
        "{world={frame=2}, call=follow, after={}}",
        r#"{ ["call"] = "follow", ["after"] = {} }"#,
        r#"{"msg":"{\u0022call\u0022:\u0022follow\u0022,\u0022after\u0022:{}}"}"#,
        "{ call: \x1b[32m'follow'\x1b[39m, after: {} }",
        "\x1b[1;39m{\x1b[0m\x1b[34;1m\"call\"\x1b[0m\x1b[1;39m:\x1b[0m\x1b[0;32m\"follow\"",
    ] {
        let message = run("check in", format!("{RECORD}\n{printed}\n")).exits(2).err;
        assert!(message.contains("line 2: this record is not JSON"), "{message}");
    }
    let prose = "[Info] frame 3, call: follow\n{ call: [Function], world: { name: 'x' } }";
    run("check in --strict", format!("{RECORD}\n{prose}")).exits(0);
}

#[test]
fn another_programs_brace_is_no_record() {
    let log = read("tests/data/faults/other-brace.log");
    for log in [log.trim_end(), &log, &log.repeat(2)] {
        let report = run("check in --strict --json", log).exits(0).json();
        assert_eq!(report["records"], log.lines().count() / 2);
    }
    let ran = run("check in", format!("{RECORD}\n[Info :Other] {{\"name\":\"Bob\",")).exits(0);
    assert!(ran.err.contains("line 2: this was skipped"), "{}", ran.err);
}

#[test]
fn logs_from_other_languages_read_as_clean_ones() {
    for (file, records) in [("lua", 2), ("camel-case", 1), ("godot", 1)] {
        let log = read(&format!("tests/data/faults/{file}.jsonl"));
        let report = run("check in --strict --json", log).exits(0).json();
        assert_eq!(json!([report["records"], report["mismatches"]]), json!([records, 0]), "{file}");
    }
    for (clean, written) in [
        (
            r#""world":{"#,
            r#""reading":{},"World":{"LastMember":[],"Camera":{"levelForward":[0,0,1]},"#,
        ),
        ("forcetarget", "force_target"),
        ("[5,0,0]", "Vector3(5, 0, 0)"),
        ("[5,0,0]", r#""<5, 0, 0>""#),
        (r#""detect":false"#, r#""detect":false,"followjump":-1e99999"#),
    ] {
        run("check in --strict", RECORD.replace(clean, written)).exits(0);
    }
}
