//! The logs, traces, scenarios and properties of each release still load, with nothing ignored.

use serde_json::json;

use super::saved::saved_files;

#[test]
fn a_log_and_a_trace_are_read_whole_and_match_bit_for_bit() {
    let folder = saved_files();
    for file in ["log.jsonl", "trace.jsonl", "history.jsonl"] {
        let report = folder.run(&format!("check {file} --tolerance 0 --json")).exits(0).json();
        assert_eq!(report["records"], folder.read(file).lines().count(), "{file}");
        assert_eq!(report["skipped"], 0, "{file}");
    }
}

#[test]
fn a_call_of_a_trace_is_found_by_name_and_frame() {
    let report = saved_files().run("explain trace.jsonl --name L --frame 3 --json").exits(0).json();
    assert_eq!(report["call"], "late_update");
}

/// Whether the expectations hold is not promised: the stand-in physics may be corrected.
#[test]
fn a_scenario_runs_with_all_its_frames_followers_and_expectations() {
    let folder = saved_files();
    for (file, frames, followers, expectations) in [
        ("every-key.toml", 12, 4, 2),
        ("ledge.toml", 300, 2, 1),
        ("flight.toml", 240, 3, 2),
        ("party.toml", 60, 4, 3),
        ("play.toml", 60, 4, 1),
        ("tuning.toml", 60, 2, 3),
    ] {
        let ran = folder.run(&format!("run {file} --json"));
        assert!(ran.status < 2, "{}", ran.err);
        let report = ran.json();
        let names = report["followers"].as_object().unwrap();
        assert_eq!(
            json!([
                report["frames"],
                names.len(),
                report["judged"].as_u64().unwrap() + report["unjudged"].as_u64().unwrap()
            ]),
            json!([frames, followers, expectations]),
            "{file}"
        );
    }
}

#[test]
fn a_sweep_has_all_its_variants() {
    assert_eq!(saved_files().run("sweep ledge.toml --json").json_lines().len(), 51);
}

#[test]
fn a_file_of_properties_has_them_all() {
    let report = saved_files().run("check log.jsonl --properties properties.toml --json").json();
    assert_eq!(report["properties"].as_array().unwrap().len(), 2);
}
