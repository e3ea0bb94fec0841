//! Child processes and signals: a misbehaving solver, interrupts, and searches that must stop. The
//! solvers are shell scripts.

use std::io::{BufRead, BufReader};
use std::os::unix::fs::PermissionsExt;
use std::process::{Child, Command, Stdio};

use followspec_common::shell::shell_quote;

use crate::harness::{BINARY, CommandOutput, Folder, last_line};

/// No sample breaks it, so the solver is asked.
const PROPERTY: &str = "fired(teleport.far) implies after.velocity.x == 0";

/// It would outlast any test.
const SLEEPS: &str = "sleep 100000 & echo $! > pid; echo > started; wait";

/// Starts `prove` with the script for z3.
fn prove(folder: &Folder, script: &str, arguments: &[&str]) -> Child {
    let path = folder.0.path().join("z3");
    // A file that this process has had open for writing may be too busy to run.
    let system_path = shell_quote(&std::env::var("PATH").unwrap());
    let text = format!("#!/bin/sh\n[ $1 = --version ] && exit\nPATH={system_path}\n{script}\n");
    Command::new("sh")
        .args(["-c", "printf %s \"$0\" > \"$1\"", &text])
        .arg(&path)
        .status()
        .unwrap();
    std::fs::set_permissions(&path, std::fs::Permissions::from_mode(0o755)).unwrap();
    let mut command = Command::new(BINARY);
    // No real solver may be found.
    command.arg("prove").args(arguments).env("PATH", folder.0.path());
    spawn(folder, &mut command)
}

fn spawn(folder: &Folder, command: &mut Command) -> Child {
    command.current_dir(&folder.0).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap()
}

fn finish(child: Child) -> CommandOutput {
    let output = child.wait_with_output().unwrap();
    let [out, err] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    CommandOutput { status: output.status.code().unwrap(), out, err }
}

fn terminate(child: &Child) {
    Command::new("sh").args(["-c", &format!("kill -TERM {}", child.id())]).status().unwrap();
}

/// Waits for the end of the process that the file `pid` names, for as long as any machine could
/// need.
fn has_ended(folder: &Folder) -> bool {
    (0..600).any(|_| {
        std::thread::sleep(std::time::Duration::from_millis(50));
        let state = Command::new("ps")
            .args(["-o", "stat=", "-p", folder.read("pid").trim()])
            .output()
            .unwrap();
        state.stderr.is_empty() && matches!(state.stdout.trim_ascii(), [] | [b'Z', ..])
    })
}

#[test]
fn a_solver_that_errs_proves_nothing_and_is_quoted() {
    let folder = Folder::with("");
    finish(prove(&folder, "echo unsat", &["--property", PROPERTY])).exits(0);
    for (script, quoted) in [
        ("echo '(error \"no such sort\")'; echo unsat", "no such sort"),
        ("echo '(error \"no such sort\")' >&2; echo unsat", "no such sort"),
        ("echo unsat; echo '(error \"no such sort\")'", "no such sort"),
        ("echo unsat; exit 7", "7)"),
        ("echo 'libz3.so: not found' >&2; exit 127", "libz3.so"),
    ] {
        let ran = finish(prove(&folder, script, &["--property", PROPERTY])).exits(2);
        assert!(ran.err.contains(quoted) && last_line(&ran).contains("1 undecided"), "{ran:?}");
        assert!(!ran.out.contains("--timeout"), "{}", ran.out);
    }
}

#[test]
fn a_solver_that_ignores_its_timeout_is_stopped() {
    let folder = Folder::with("");
    let ran = finish(prove(&folder, SLEEPS, &["--property", PROPERTY, "--timeout", "3"])).exits(2);
    assert!(ran.out.contains("a longer --timeout"), "{}", ran.out);
    // On a busy machine the time may run out before the solver starts.
    assert!(!folder.0.path().join("started").exists() || has_ended(&folder));
}

#[test]
fn a_theorem_is_shown_at_once_and_a_signal_stops_the_solver() {
    let folder = Folder::with("");
    let arguments =
        ["--property", "not effects.jumped", "--property", PROPERTY, "--timeout", "1e5"];
    let mut child = prove(&folder, SLEEPS, &arguments);
    let mut rows = BufReader::new(child.stdout.as_mut().unwrap()).lines();
    assert!(rows.any(|row| row.unwrap().contains("refuted")));
    while !folder.0.path().join("started").exists() {
        assert!(child.try_wait().unwrap().is_none(), "it never asked the solver");
        std::thread::sleep(std::time::Duration::from_millis(10));
    }
    terminate(&child);
    finish(child).exits(130);
    assert!(has_ended(&folder));
}

/// One play of it takes minutes. The warning about its act comes once the search listens for
/// signals.
fn longest_scenario() -> Folder {
    let followers: String =
        (0..64).map(|who| format!("{{ name = 'f{who}', kind = 'other' }},")).collect();
    Folder::with(format!(
        "seconds = 3600\nfps = 1000\nfollower = [{followers}]\nact = [{{ at = 4000, jump = true }}]"
    ))
}

#[test]
fn an_early_failure_is_reported_without_the_rest_of_its_scenario() {
    let scenario = longest_scenario().read("in") + "\nexpect = [{ that = 'false', at = 0.001 }]";
    let scenario = scenario.replace("fps = 1000", "fps = 100");
    let folder = Folder::with(scenario);
    // A page of the whole run would be refused as too large.
    folder.run("verify --in in --plays 1 --html page").exits(1);
    assert!(folder.read("page").contains("a failure within 1 play"));
}

#[test]
fn a_search_stops_within_a_play() {
    let folder = longest_scenario();
    let ran = folder.run("verify --in in --seconds 0.2").exits(1);
    assert!(last_line(&ran).contains("none was played to its end"), "{}", ran.out);

    let mut child =
        spawn(&folder, Command::new(BINARY).args(["verify", "--in", "in", "--seconds", "1e5"]));
    BufReader::new(child.stderr.as_mut().unwrap()).read_line(&mut String::new()).unwrap();
    terminate(&child);
    assert!(last_line(&finish(child).exits(130)).starts_with("INTERRUPTED: 0 plays"));
}
