//! A round-trip property test of the record reader. The same calls are written in each dialect that
//! loggers use (spelling, layout and encoding), and must read back identically.

use followspec_calls::Case;
use followspec_calls::record::{Reader, Writer, transcode_to_utf8};
use followspec_check::verify;
use followspec_spec::fields::Identical;
use proptest::prelude::*;
use proptest::sample::select;
use serde_json::Value;

/// One way of writing a log.
#[derive(Clone, Copy, Debug)]
struct Dialect {
    upper_keys: bool,
    csharp_flags: bool,
    quoted: bool,
    crlf: bool,
    notation: VectorNotation,
    layout: Layout,
    encoding: Encoding,
}

#[derive(Clone, Copy, Debug)]
enum VectorNotation {
    Array,
    ByAxis,
    Unity,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Layout {
    Lines,
    PrefixedLines,
    PrettyRecords,
    PrettyArray,
    ArrayOnOneLine,
}

#[derive(Clone, Copy, Debug)]
enum Encoding {
    Utf8,
    Utf8Bom,
    Utf16Le,
    Utf16Be,
}

prop_compose! {
    fn dialect()(
        [upper_keys, csharp_flags, quoted, crlf] in any::<[bool; 4]>(),
        notation in select(vec![VectorNotation::Array, VectorNotation::ByAxis, VectorNotation::Unity]),
        layout in select(vec![
            Layout::Lines, Layout::PrefixedLines, Layout::PrettyRecords, Layout::PrettyArray,
            Layout::ArrayOnOneLine,
        ]),
        encoding in select(vec![
            Encoding::Utf8, Encoding::Utf8Bom, Encoding::Utf16Le, Encoding::Utf16Be,
        ]),
    ) -> Dialect {
        Dialect { upper_keys, csharp_flags, quoted, crlf, notation, layout, encoding }
    }
}

impl Dialect {
    fn newline(self) -> &'static str {
        if matches!(self.layout, Layout::PrettyRecords | Layout::PrettyArray) { "\n  " } else { "" }
    }

    fn format(self, json: &Value) -> String {
        let quote = if self.quoted { "\"" } else { "" };
        match json {
            Value::Bool(true) if self.csharp_flags => format!("{quote}True{quote}"),
            Value::Bool(false) if self.csharp_flags => format!("{quote}False{quote}"),
            Value::Bool(_) | Value::Number(_) => format!("{quote}{json}{quote}"),
            Value::Array(items) if items.iter().any(Value::is_number) => self.vector(items),
            Value::Object(object) => {
                let newline = self.newline();
                let mut members = Vec::new();
                for (key, value) in object {
                    let key = if self.upper_keys { key.to_uppercase() } else { key.clone() };
                    members.push(format!("{newline}\"{key}\": {}", self.format(value)));
                }
                format!("{{{}{newline}}}", members.join(","))
            }
            _ => json.to_string(),
        }
    }

    fn vector(self, components: &[Value]) -> String {
        match self.notation {
            VectorNotation::Array => Value::from(components).to_string(),
            VectorNotation::ByAxis => {
                self.format(&["x", "y", "z"].into_iter().zip(components.to_vec()).collect())
            }
            VectorNotation::Unity => {
                let bare = |number: &Value| number.to_string().replace('"', "").to_uppercase();
                format!("\"({})\"", components.iter().map(bare).collect::<Vec<_>>().join(", "))
            }
        }
    }

    fn write(self, cases: &[Case]) -> Vec<u8> {
        let mut records = Vec::new();
        for case in cases {
            let clean = Writer::default().format_record(case, &case.model());
            records.push(self.format(&serde_json::from_str(&clean).unwrap()));
        }
        let prefixed = |record: &String| format!("Loading {{a \"b\n\n[Info {{1}} :Log] {record}\n");
        let newline = self.newline();
        let text = match self.layout {
            Layout::Lines | Layout::PrettyRecords => records.join("\n"),
            Layout::PrefixedLines => records.iter().map(prefixed).collect(),
            Layout::PrettyArray | Layout::ArrayOnOneLine => {
                format!("[{newline}{}{newline}]\n", records.join(","))
            }
        };
        let text = if self.crlf { text.replace('\n', "\r\n") } else { text };
        let with_bom = format!("\u{feff}{text}");
        match self.encoding {
            Encoding::Utf8 => text.into_bytes(),
            Encoding::Utf8Bom => with_bom.into_bytes(),
            Encoding::Utf16Le => with_bom.encode_utf16().flat_map(u16::to_le_bytes).collect(),
            Encoding::Utf16Be => with_bom.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        }
    }
}

proptest! {
    #![proptest_config(crate::effort::config(256))]

    #[test]
    fn every_dialect_reads_as_the_clean_file(
        dialect in dialect(),
        indices in prop::collection::vec(0..1_000_000_u64, 1..4),
    ) {
        let cases: Vec<Case> = indices.iter().map(|&index| verify::generate_case(0, index)).collect();
        let bytes = dialect.write(&cases);
        let mut reader = Reader::new(transcode_to_utf8(&bytes[..]));
        for case in &cases {
            let (_, record) = reader.next().unwrap().unwrap();
            prop_assert!(record.case.identical(case));
            prop_assert!(record.after.identical(&Some(case.model().after)));
        }
        prop_assert!(reader.next().is_none());
        let other_lines = if dialect.layout == Layout::PrefixedLines { cases.len() } else { 0 };
        prop_assert_eq!(reader.skipped.lines, other_lines as u64);
    }
}
