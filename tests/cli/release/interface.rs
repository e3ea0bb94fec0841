//! The flags, JSON keys and ids of each release are all still there.

use std::collections::BTreeMap;

use serde_json::Value;

use super::saved::{saved_files, saved_lists};
use crate::harness::run;

/// A flag that is known either leads on to the help, or lacks its value.
fn is_accepted(command: &str, flag: &str) -> bool {
    // The condition of `find` may begin with a hyphen, and would swallow a flag.
    let command = if command == "find" { "find true" } else { command };
    let lacks_its_value = format!("a value is required for '{flag} ");
    run(&format!("{command} {flag} --help"), "").out.contains("Usage:")
        || run(&format!("{command} {flag}"), "").err.contains(&lacks_its_value)
}

#[test]
fn every_command_has_its_flags() {
    for line in saved_lists("flags.txt").concat().lines() {
        let (command, flags) = line.split_once(' ').unwrap();
        assert!(!is_accepted(command, "--no-such-flag"), "{command}");
        for flag in flags.split(' ') {
            assert!(is_accepted(command, flag), "{command} has lost {flag}");
        }
    }
}

/// For each command line, `keys.json` has a JSON pointer to every key, and the type of its value.
#[test]
fn every_json_key_is_there_with_its_type() {
    let folder = saved_files();
    let lines = saved_lists("keys.json").into_iter().flat_map(|text| {
        serde_json::from_str::<BTreeMap<String, BTreeMap<String, String>>>(&text).unwrap()
    });
    for (line, keys) in lines {
        let ran = folder.run(&line);
        let mut objects = serde_json::Deserializer::from_str(&ran.out).into_iter::<Value>();
        let Some(Ok(first)) = objects.next() else { panic!("{line}: {}", ran.err) };
        for (pointer, promised_type) in keys {
            let found_type = first.pointer(&pointer).map(type_of);
            assert_eq!(found_type, Some(promised_type.as_str()), "{line}: {pointer}");
        }
    }
}

fn type_of(value: &Value) -> &'static str {
    match value {
        Value::Null => "null",
        Value::Bool(_) => "flag",
        Value::Number(_) => "number",
        Value::String(_) => "text",
        Value::Array(_) => "list",
        Value::Object(_) => "object",
    }
}

#[test]
fn every_id_is_still_of_its_kind() {
    let index = run("explain --json", "").exits(0).json();
    let entries = index["entries"].as_array().unwrap();
    for line in saved_lists("ids.txt").concat().lines() {
        let (kind, id) = line.rsplit_once(' ').unwrap();
        assert!(entries.iter().any(|entry| entry["id"] == id && entry["kind"] == kind), "{line}");
    }
}
