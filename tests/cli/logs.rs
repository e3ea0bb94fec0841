//! Logs as people write them, and as they damage them.

use followspec::record::{Reader, Writer, decoded};
use followspec::spec::fields::Identical;
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use serde_json::{Value, json};

use crate::shell::{RECORD, run};

/// One way of writing a log.
#[derive(Clone, Copy, Debug)]
struct Dialect {
    upper_keys: bool,
    csharp_flags: bool,
    quoted: bool,
    /// As an array, an object, or in Unity's notation.
    vectors: u8,
    /// Lines, prefixed lines, pretty records, a pretty array, or an array on one line.
    layout: u8,
    crlf: bool,
    /// UTF-8, with a mark, or UTF-16 in either order.
    encoding: u8,
}

impl Dialect {
    fn spell(self, json: &Value, newline: &str) -> String {
        let quote = if self.quoted { "\"" } else { "" };
        let bare = |it: &Value| it.to_string().replace('"', "").to_uppercase();
        match json {
            Value::Bool(flag) if self.csharp_flags => {
                format!("{quote}{}{quote}", if *flag { "True" } else { "False" })
            }
            Value::Bool(_) | Value::Number(_) => format!("{quote}{json}{quote}"),
            Value::Array(items) if items.iter().any(Value::is_number) && self.vectors == 1 => self
                .spell(&Value::from_iter(["x", "y", "z"].into_iter().zip(items.clone())), newline),
            Value::Array(items) if items.iter().any(Value::is_number) && self.vectors == 2 => {
                format!("\"({})\"", items.iter().map(bare).collect::<Vec<_>>().join(", "))
            }
            Value::Object(members) => {
                let member = |(key, value): (&String, &Value)| {
                    let key = if self.upper_keys { key.to_uppercase() } else { key.clone() };
                    format!("{newline}\"{key}\": {}", self.spell(value, newline))
                };
                format!("{{{}{newline}}}", members.iter().map(member).collect::<Vec<_>>().join(","))
            }
            _ => json.to_string(),
        }
    }

    fn write(self, records: &[Value]) -> Vec<u8> {
        let newline = if matches!(self.layout, 2 | 3) { "\n  " } else { "" };
        let records: Vec<String> = records.iter().map(|it| self.spell(it, newline)).collect();
        let text = match self.layout {
            0 | 2 => records.join("\n"),
            1 => records
                .iter()
                .map(|it| format!("Loading {{a \"b\n\n[Info {{1}} :Log] {it}\n"))
                .collect(),
            _ => format!("[{newline}{}{newline}]\n", records.join(",")),
        };
        let text = if self.crlf { text.replace('\n', "\r\n") } else { text };
        let marked = format!("\u{feff}{text}");
        match self.encoding {
            0 => text.into_bytes(),
            1 => marked.into_bytes(),
            2 => marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
            _ => marked.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        }
    }
}

proptest! {
    #![proptest_config(Config { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    #[test]
    fn every_dialect_reads_as_the_clean_file(
        [upper_keys, csharp_flags, quoted, crlf] in any::<[bool; 4]>(),
        (vectors, layout, encoding) in (0..3_u8, 0..5_u8, 0..4_u8),
        indices in prop::collection::vec(0..1_000_000_u64, 1..4),
    ) {
        let dialect = Dialect { upper_keys, csharp_flags, quoted, vectors, layout, crlf, encoding };
        let cases: Vec<_> = indices.iter().map(|&it| followspec::verify::case(0, it)).collect();
        let clean = cases.iter().map(|it| serde_json::from_str(&Writer::default().record(it, &it.model())).unwrap());
        let bytes = dialect.write(&clean.collect::<Vec<_>>());
        let mut reader = Reader::new(decoded(&bytes[..]));
        for case in &cases {
            let (_, record) = reader.next().unwrap().unwrap();
            prop_assert!(record.case.identical(case) && record.after.identical(&Some(case.model().after)));
        }
        prop_assert!(reader.next().is_none());
        prop_assert_eq!(reader.skipped, if layout == 1 { cases.len() as u64 } else { 0 });
    }
}

#[test]
fn a_record_that_is_cut_anywhere_is_never_dropped_in_silence() {
    let has_key = |text: &str| {
        ["call", "world", "before", "after"].iter().any(|it| text.contains(&format!("\"{it}\":")))
    };
    for cut in 1..RECORD.len() {
        let (head, tail) = RECORD.split_at(cut);
        let mut logs = vec![format!("{RECORD}\n{head}"), format!("{RECORD}\n{head}\n")];
        logs.extend(
            [head, tail]
                .into_iter()
                .filter(|it| has_key(it))
                .map(|it| format!("{RECORD}\n{it}\n{RECORD}\n")),
        );
        for log in logs {
            let error = Reader::new(log.as_bytes()).find_map(Result::err);
            assert_eq!(error.map(|it| it.line), Some(2), "{log}");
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
        ("UTF-16 appended", RECORD.chars().flat_map(|it| [it, '\0']).collect()),
        ("no record", "frame,x,y\n1,2,3".to_owned()),
    ];
    let message = |(what, log): (&str, String)| {
        format!("{what}\n{}", run("check in", format!("banner\n{log}\n")).refusal())
    };
    insta::assert_snapshot!(logs.map(message).join("\n"));
}
