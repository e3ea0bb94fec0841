//! The portfolio of solvers, with shell scripts in place of them.

use std::os::unix::fs::PermissionsExt;

use serde_json::Value;

use crate::harness::{CommandOutput, Folder};
use crate::prove::prove_with_only_folder_on_path;

const PROPERTY: &str = "finite(after.position)";
const HANGS: &str = "exec /bin/sleep 600";
const PROVES: &str = "echo unsat";

fn prove(scripts: &[(&str, &str)], arguments: &[&str]) -> CommandOutput {
    let folder = Folder::with("");
    for (name, body) in scripts {
        let path = folder.0.path().join(name);
        std::fs::write(&path, format!("#!/bin/sh\n{body}\n")).unwrap();
        std::fs::set_permissions(path, PermissionsExt::from_mode(0o755)).unwrap();
    }
    prove_with_only_folder_on_path(
        &folder,
        &[&["--json", "--property", PROPERTY], arguments].concat(),
    )
}

fn solver(ran: CommandOutput) -> Value {
    ran.exits(0).json()["theorems"][0]["solver"].clone()
}

#[test]
fn the_first_answer_wins_and_is_credited() {
    assert_eq!(solver(prove(&[("z3", HANGS), ("bitwuzla", PROVES)], &[])), "bitwuzla");
    assert_eq!(solver(prove(&[("z3", PROVES), ("cvc5", HANGS)], &[])), "z3");
    assert_eq!(solver(prove(&[("cvc5", PROVES)], &[])), "cvc5");
}

#[test]
fn a_command_may_have_arguments_or_be_a_path_with_spaces() {
    let scripts = [("z3", HANGS), ("my solver", r#"echo "${1:-unsat}""#)];
    for command in ["./my solver", "my solver", "'my solver' unsat"] {
        assert_eq!(solver(prove(&scripts, &["--solver", command])), command);
    }
    let message = prove(&scripts, &["--solver", "absent --flag"]).error_message();
    assert!(message.contains("`absent --flag` cannot be run"), "{message}");
}

#[test]
fn a_solver_that_errs_or_lies_about_a_model_is_dropped() {
    let late = "/bin/sleep 0.3; echo unsat";
    for bad in [
        "echo '(error \"no\")'; echo unsat",
        "echo unsat; echo '(error \"no\")'",
        "echo sat",
        "echo unsat; exit 3",
    ] {
        assert_eq!(
            solver(prove(&[("z3", late), ("bad", bad)], &["--solver", "bad"])),
            "z3",
            "{bad}"
        );
        let alone = prove(&[("z3", "echo unknown"), ("bad", bad)], &["--solver", "bad"]).exits(2);
        assert!(alone.err.contains("`bad` was dropped"), "{}", alone.err);
    }
}

#[test]
#[ignore = "needs z3 and cvc5; .ci/run runs it"]
fn a_real_solver_other_than_z3_proves_and_refutes() {
    let folder = Folder::with("");
    let cvc5 = std::env::split_paths(&std::env::var_os("PATH").unwrap())
        .map(|one| one.join("cvc5"))
        .find(|one| one.exists());
    std::os::unix::fs::symlink(cvc5.expect("cvc5 is on the PATH"), folder.0.path().join("cvc5"))
        .unwrap();
    for (property, verdict) in [
        ("before.speed > 1 implies after.speed * 2 > 2", "proved"),
        (
            "not (before.speed + before.jumpheight == 777.25 and before.speed - before.jumpheight == 123.75 and before.followjump + before.speed == 1000)",
            "refuted",
        ),
    ] {
        let report = prove_with_only_folder_on_path(
            &folder,
            &["--json", "--timeout", "600", "--property", property],
        )
        .json();
        assert_eq!(
            [&report["theorems"][0]["verdict"], &report["theorems"][0]["solver"]],
            [verdict, "cvc5"]
        );
    }
}
