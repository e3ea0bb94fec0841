//! Output files are never lost or overwritten, whether by a closed pipe, a redirection, another
//! path to the same file, or a link.

use std::process::Command;

use crate::harness::{BINARY, Folder, fault_fixture};

const PASSING: &str = "seconds = 20\n[[follower]]\nname = 'K'\n[[expect]]\nthat = 'K.jumps >= 0'\n";

/// What a shell script prints, in a folder with the scenario `in`.
fn run_script(scenario: &str, script: &str) -> String {
    let folder = Folder::with(scenario);
    let mut shell = Command::new("sh");
    shell.arg("-c").arg(format!("exec 2>&1; followspec() {{ '{BINARY}' \"$@\"; }}; {script}"));
    String::from_utf8(shell.current_dir(&folder.0).output().unwrap().stdout).unwrap()
}

#[test]
fn a_closed_pipe_costs_neither_the_verdict_nor_another_output() {
    let failing = PASSING.replace(">=", "<");
    let line = "(followspec run in --csv /dev/stdout --html page; echo $? > status) | true";
    assert_eq!(run_script(&failing, &format!("{line}; cat status; ls page")), "1\npage\n");

    let grid = "seconds = 0.1\n[[follower]]\nname = 'K'\n\
                [[vary]]\nkey = 'K.speed'\nfrom = 1\nto = 9\nsteps = 2000\n";
    let line = "followspec sweep in --json --csv rows | true; grep -c , rows";
    assert_eq!(run_script(grid, line), "2001\n");
}

#[test]
fn what_the_shell_has_opened_is_written_to_as_it_asked() {
    for redirection in ["/dev/stdout >> log", "log >> log", "/dev/fd/3 3>> log > /dev/null"] {
        let line = format!("echo old > log; followspec run in --csv {redirection}; head -c 9 log");
        assert_eq!(run_script(PASSING, &line), "old\nframe", "{redirection}");
    }
    let line =
        "followspec run in --csv /dev/stdout > log; head -c 5 log; tail -n 1 log | head -c 3";
    assert_eq!(run_script(PASSING, line), "frameok:");
}

#[test]
fn an_output_is_refused_if_it_would_destroy_something() {
    for (flags, cause) in [
        ("in --html d/b --csv d/../d/b", "named twice"),
        ("in --html d/b --csv link-to-d/b", "named twice"),
        ("in --html d/b --csv link-to-b", "named twice"),
        ("in --csv d/../in", "named twice"),
        ("- --csv in < in", "named twice"),
        ("in --csv locked", "read-only"),
        ("in --csv d", "a folder"),
        ("in --csv circle", "circle"),
    ] {
        let printed = run_script(
            PASSING,
            &format!(
                "mkdir d; ln -s d link-to-d; ln -s d/b link-to-b; ln -s circle circle; \
                 echo kept > locked; chmod 444 locked; \
                 followspec run {flags}; echo $?; ls -A d; cat locked; head -n 1 in"
            ),
        );
        assert!(
            printed.contains(cause) && printed.ends_with("\n2\nkept\nseconds = 20\n"),
            "{printed}"
        );
    }
}

#[test]
fn a_link_is_followed_even_to_a_file_that_is_yet_to_be_made() {
    let line = "mkdir d; ln -s made d/link; followspec run in --csv d/link > /dev/null; \
                readlink d/link; head -c 5 d/made";
    assert_eq!(run_script(PASSING, line), "made\nframe");
}

#[cfg(target_os = "linux")]
#[test]
fn threads_that_cannot_be_had_are_done_without() {
    let line = "followspec verify --cases 20000 --json --threads 1024";
    let free = run_script("", line);
    assert!(free.starts_with(r#"{"cases":20000"#));
    assert_eq!(run_script("", &format!("ulimit -v 1000000; {line}")), free);
    let no_room_for_a_stack = "ulimit -v 1000000; export RUST_MIN_STACK=2000000000";
    assert_eq!(run_script("", &format!("{no_room_for_a_stack}; {line}")), free);
}

#[test]
fn no_output_of_any_command_replaces_any_of_its_inputs() {
    let properties = fault_fixture("rules.toml");
    let outputs = ["--csv", "--html", "--trace", "--save", "--smt", "--junit"];
    let mut tried = 0;
    for (command, inputs, port) in [
        (
            "run in --properties rules",
            &["in", "rules", "port", "data"][..],
            "-- sh port --data=data",
        ),
        ("compare in", &["in", "port"], "-- sh -c `exec sh 'port'`"),
        ("sweep in", &["in", "port"], "-- sh port"),
        ("conform --properties rules", &["rules", "port"], "-- sh port"),
        ("find true --in in", &["in"], ""),
        ("verify --properties rules", &["rules"], ""),
        ("verify --in in --properties rules", &["in", "rules"], ""),
        ("prove --properties rules", &["rules"], ""),
    ] {
        let folder = Folder::with(PASSING);
        for name in ["rules", "port", "data"] {
            std::fs::write(folder.0.path().join(name), &properties).unwrap();
        }
        let help = folder.run(&format!("{} --help", command.split(' ').next().unwrap())).out;
        let mut flags: Vec<&str> = help
            .lines()
            .filter_map(|line| line.split_once(" <FILE>"))
            .map(|(flag, _)| flag.trim())
            .collect();
        flags.retain(|&flag| {
            flag != "--properties" && (flag != "--html" || command.contains(" in"))
        });
        for flag in flags {
            assert!(outputs.contains(&flag), "is {flag} an input or an output?");
            for input in inputs {
                let before = folder.read(input);
                let message =
                    folder.run(&format!("{command} {flag} ./{input} {port}")).error_message();
                assert!(message.contains("it is an input"), "{command} {flag}: {message}");
                assert_eq!(folder.read(input), before);
                tried += 1;
            }
        }
    }
    assert_eq!(tried, 35);
}

#[test]
fn a_file_that_the_user_did_not_name_is_never_replaced() {
    let folder = Folder::with(PASSING.replace(">=", "<").replace("20", "0.1"));
    let failure =
        |line: &str| folder.run(&format!("{line} --json")).exits(1).json()["failure"].clone();
    assert_eq!(failure("verify --cases 2000 --property before.dead"), "followspec-failure-0.jsonl");
    let first = folder.read("followspec-failure-0.jsonl");
    assert_eq!(
        failure("verify --cases 2000 --property `not before.dead`"),
        "followspec-failure-0-2.jsonl"
    );
    assert_eq!(folder.read("followspec-failure-0.jsonl"), first);

    assert_eq!(failure("verify --in in --plays 1"), "followspec-failure-0.toml");
    let again =
        "verify --in followspec-failure-0.toml --plays 1 --html followspec-failure-0-2.toml";
    assert_eq!(failure(again), "followspec-failure-0-3.toml");

    std::fs::write(folder.0.path().join("trace.jsonl"), "mine").unwrap();
    assert!(folder.run("run in").out.contains("--trace trace-2.jsonl"));
}

#[test]
fn a_failure_that_cannot_be_saved_is_not_taken_for_none() {
    let failing = PASSING.replace(">=", "<").replace("20", "0.1");
    for (line, saved) in
        [("--cases 2000 --property before.dead", r#"{"call":"#), ("--in - --plays 1", "seconds =")]
    {
        // Not even root can write in a folder that has been removed.
        let in_no_folder = |flags: &str| {
            run_script(
                &failing,
                &format!(
                    "exec < in; mkdir d; cd d; rmdir ../d; followspec verify {line} {flags} 2> /dev/null"
                ),
            )
        };
        let report: serde_json::Value = serde_json::from_str(&in_no_folder("--json")).unwrap();
        assert!(report["failure"]["unsaved"].as_str().unwrap().contains("cannot write"));
        assert!(report["failure"]["text"].as_str().unwrap().contains(saved));
        assert!(in_no_folder("").split_once("It is not saved").unwrap().1.contains(saved));
    }
}

#[test]
fn a_closed_pipe_does_not_end_a_sweep_before_its_verdict() {
    let only_the_last_fails = "seconds = 0.1\n[[follower]]\nname = 'K'\n[[expect]]\nthat = 'K.speed < 9'\n\
                               [[vary]]\nkey = 'K.speed'\nfrom = 1\nto = 9\nsteps = 20000\n";
    let line = "(followspec sweep in; echo $? > status) | true; cat status";
    assert_eq!(run_script(only_the_last_fails, line), "1\n");
}

#[test]
fn a_suggested_command_runs_as_it_is_pasted() {
    for name in [r"a\\b", "-x", "--", "a b", "it's", "$HOME", "a\\tb", "-x.y", "~"] {
        let scenario = format!(
            "seconds = 0.1\n[[follower]]\nname = \"{name}\"\n[[expect]]\nthat = \"leader.position.x > 1\""
        );
        let port = format!("sh -c \"exec '{BINARY}' step\"");
        let pasted = format!(
            "mv in ./-i\\\\n; followspec run ./-i\\\\n --set leader.speed=3 -- {port} > report; \
             grep -o 'followspec [re].*' report > advice; . ./advice"
        );
        let printed = run_script(&scenario, &pasted);
        assert!(
            printed.contains("What late_update did") && !printed.contains("error"),
            "{name}: {printed}"
        );
    }
}
