//! `prove`. The tests that need z3 are ignored unless asked for.

use std::process::Command;

use followspec_spec::Law;
use serde_json::{Value, json};

use crate::harness::{BINARY, CommandOutput, Folder, run};

/// Runs `prove` with nothing on the PATH but the folder.
pub fn prove_with_only_folder_on_path(folder: &Folder, arguments: &[&str]) -> CommandOutput {
    let mut command = Command::new(BINARY);
    command.arg("prove").args(arguments).current_dir(&folder.0).env("PATH", folder.0.path());
    let output = command.output().unwrap();
    let [out, err] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    CommandOutput { status: output.status.code().unwrap(), out, err }
}

#[test]
fn without_z3_it_says_how_to_get_it_and_still_writes_the_question() {
    let folder = Folder::with("");
    let refusal = prove_with_only_folder_on_path(
        &folder,
        &["--property", "after.speed > 0", "--smt", "q.smt2"],
    )
    .error_message();
    assert!(refusal.contains("apt install z3"), "{refusal}");
    let question = folder.read("q.smt2");
    assert!(question.contains(";   after.speed > 0") && question.ends_with("(check-sat)\n"));
}

#[test]
fn a_mistake_in_a_property_comes_before_the_lack_of_z3() {
    let refusal =
        prove_with_only_folder_on_path(&Folder::with(""), &["--property", "after.sped > 0"])
            .error_message();
    assert!(refusal.contains("after.speed"), "{refusal}");
}

fn verdict(property: &str, flags: &str) -> Value {
    let ran = run(&format!("prove --json --timeout 600 --property `{property}` {flags}"), "");
    let theorem = ran.json()["theorems"][0].clone();
    ran.exits(if theorem["verdict"] == "proved" { 0 } else { 1 });
    theorem
}

#[test]
#[ignore = "needs z3; .ci/run runs it"]
fn every_law_is_proved_and_applies() {
    let report = run("prove --json --timeout 600", "").exits(0).json();
    let theorems = report["theorems"].as_array().unwrap();
    assert_eq!(theorems.len(), Law::ALL.len());
    for (theorem, law) in theorems.iter().zip(Law::ALL) {
        let found = [&theorem["name"], &theorem["verdict"], &theorem["applies"]];
        assert_eq!(found, [&json!(law.id()), &json!("proved"), &json!(true)]);
    }
}

#[test]
#[ignore = "needs z3; .ci/run runs it"]
fn a_verdict_is_of_the_scope_and_the_reading() {
    let finite = "finite(after.position)";
    assert_eq!(verdict(finite, "")["verdict"], "proved");
    assert_eq!(verdict(finite, "--extremes")["verdict"], "refuted");

    let parity = "effects.jumped implies world.frame != 3";
    assert_eq!(verdict(parity, "")["verdict"], "proved");
    assert_eq!(verdict(parity, "--with frame-parity")["verdict"], "refuted");
}

#[test]
#[ignore = "needs z3; .ci/run runs it"]
fn real_arithmetic_is_reasoned_about() {
    let pace = "fired(default.walk) and not fired(teleport.far) and not world.player \
        implies after.forcemultiplier <= (before.followlimit - 1) / 2";
    assert_eq!(verdict(pace, "--reading observed")["verdict"], "proved");
    assert_eq!(verdict(pace, "")["verdict"], "refuted");
}

#[test]
#[ignore = "needs z3; .ci/run runs it"]
fn a_counterexample_is_a_record_that_check_reads() {
    let folder = Folder::with("");
    let property = "--property `not (effects.jumped and before.followlimit * 3 == 8123.25)`";
    let ran = folder.run(&format!("prove {property} --save found.jsonl")).exits(1);
    assert!(ran.out.contains(r#""followlimit":2707.75"#), "{}", ran.out);
    folder.run("check found.jsonl --tolerance 0").exits(0);
}

#[test]
#[ignore = "needs z3; .ci/run runs it"]
fn the_question_that_is_written_gets_the_same_answer() {
    for (property, status, answer) in
        [("after.speed == before.speed", 0, "unsat"), ("after.speed > 0", 1, "sat")]
    {
        let folder = Folder::with("");
        folder.run(&format!("prove --property `{property}` --smt q.smt2")).exits(status);
        let output = Command::new("z3").arg("q.smt2").current_dir(&folder.0).output().unwrap();
        let output = String::from_utf8(output.stdout).unwrap();
        assert!(!output.is_empty() && output.lines().all(|line| line == answer), "{output}");
    }
}

#[test]
#[ignore = "needs z3; .ci/run runs it"]
fn what_takes_too_long_is_undecided() {
    let ran = run("prove --timeout 0.000001 --property `finite(after.position)`", "").exits(2);
    assert!(ran.out.contains("the time ran out"), "{}", ran.out);
}
