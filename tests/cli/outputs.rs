//! No output is lost: to a closed pipe, a redirection, another name of a file, or a link.

use std::process::Command;

use crate::shell::{BINARY, Folder};

const PASSING: &str = "seconds = 20\n[[follower]]\nname = 'K'\n[[expect]]\nthat = 'K.jumps >= 0'\n";

/// What a shell script prints, in a folder with the scenario `in`.
fn script(scenario: &str, script: &str) -> String {
    let folder = Folder::with(scenario);
    let mut shell = Command::new("sh");
    shell.arg("-c").arg(format!("exec 2>&1; followspec() {{ '{BINARY}' \"$@\"; }}; {script}"));
    String::from_utf8(shell.current_dir(&folder.0).output().unwrap().stdout).unwrap()
}

#[test]
fn a_closed_pipe_costs_neither_the_verdict_nor_another_output() {
    let failing = PASSING.replace(">=", "<");
    let line = "(followspec run in --csv /dev/stdout --html page; echo $? > status) | true";
    assert_eq!(script(&failing, &format!("{line}; cat status; ls page")), "1\npage\n");

    let grid = "seconds = 0.1\n[[follower]]\nname = 'K'\n\
                [[vary]]\nkey = 'K.speed'\nfrom = 1\nto = 9\nsteps = 2000\n";
    let line = "followspec sweep in --json --csv rows | true; grep -c , rows";
    assert_eq!(script(grid, line), "2001\n");
}

#[test]
fn what_the_shell_has_opened_is_written_to_as_it_asked() {
    for redirection in ["/dev/stdout >> log", "log >> log", "/dev/fd/3 3>> log > /dev/null"] {
        let line = format!("echo old > log; followspec run in --csv {redirection}; head -c 9 log");
        assert_eq!(script(PASSING, &line), "old\nframe", "{redirection}");
    }
    let line =
        "followspec run in --csv /dev/stdout > log; head -c 5 log; tail -n 1 log | head -c 3";
    assert_eq!(script(PASSING, line), "frameok:");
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
        let printed = script(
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
    assert_eq!(script(PASSING, line), "made\nframe");
}

#[cfg(target_os = "linux")]
#[test]
fn threads_that_cannot_be_had_are_done_without() {
    let line = "followspec verify --cases 20000 --json --threads 1024";
    let free = script("", line);
    assert!(free.starts_with(r#"{"cases":20000"#));
    assert_eq!(script("", &format!("ulimit -v 1000000; {line}")), free);
    let no_room_for_a_stack = "ulimit -v 1000000; export RUST_MIN_STACK=2000000000";
    assert_eq!(script("", &format!("{no_room_for_a_stack}; {line}")), free);
}
