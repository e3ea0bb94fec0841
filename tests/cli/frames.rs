//! `frame` in place of `at`, `values` in place of a range, and what a sweep over one key says.

use serde_json::{Value, json};

use crate::harness::{Folder, run, validator};

const DIES: &str = "seconds = 1\nfollower = [{ name = 'Kabbu' }]\n\
    [[act]]\nname = 'kill'\nframe = 19\nset = { 'Kabbu.dead' = true }\n";

fn first_dead_frames(more: &str, flags: &str) -> Vec<Value> {
    let ran = run(&format!("sweep in --json --where Kabbu.dead {flags}"), format!("{DIES}{more}"))
        .exits(0);
    ran.json_lines().iter().map(|line| line["frame"].clone()).collect()
}

#[test]
fn a_frame_is_that_frame_at_any_rate() {
    let text = format!(
        "{DIES}[[expect]]\nframe = 19\nthat = 'frame == 19 and Kabbu.dead and not previous(Kabbu.dead)'"
    );
    assert!(validator("scenario")(&toml::from_str(&text).unwrap()));
    for fps in ["30", "59.94", "144", "1000"] {
        run(&format!("run in --strict --fps {fps} --set leader.speed=1"), &text).exits(0);
        assert_eq!(first_dead_frames("", &format!("--fps {fps}")), [19]);
    }
    assert!(
        run("run in --fps 10", &text)
            .error_message()
            .contains("line 8: this would never be judged")
    );
    assert!(
        run("compare in --fps 30,60", &text).error_message().contains("line 5: this has a `frame`")
    );
    run("compare in --fps 30 --readings documented,observed", &text).exits(0);
}

#[test]
fn either_unit_can_be_set_or_varied_in_place_of_the_other() {
    assert_eq!(first_dead_frames("", "--set kill.at=0.5"), [30]);
    assert_eq!(first_dead_frames("", "--set kill.at=0.5 --set kill.frame=7"), [7]);
    assert_eq!(
        first_dead_frames("[[vary]]\nkey = 'kill.frame'\nvalues = [9, 2, 30]", "--fps 144"),
        [9, 2, 30]
    );
    assert_eq!(first_dead_frames("[[vary]]\nkey = 'kill.at'\nvalues = [0.5, 0.1]", ""), [30, 6]);
}

#[test]
fn a_mistake_is_shown_at_its_line() {
    for (more, message) in [
        ("at = 1", "line 5: give either `at`, or `frame`"),
        ("[[act]]\nframe = 0", "frames count from 1"),
        ("[[act]]\nframe = 1.5", "a whole number"),
        ("[[expect]]\nthat = 'true'\nframe = 3\nfrom = 0", "line 9: give either `frame`"),
        ("[[vary]]\nkey = 'kill.frame'\nvalues = [0]", "frames count from 1"),
        ("[[vary]]\nkey = 'leader.speed'\nvalues = []", "one value or more"),
        ("[[vary]]\nkey = 'leader.speed'\nvalues = [1, 1.0]", "twice"),
        ("[[vary]]\nkey = 'leader.speed'\nvalues = [1, true]", "a number"),
        (
            "[[vary]]\nkey = 'leader.speed'\nvalues = [1]\nsteps = 1",
            "give either `from`, `to` and `steps`, or `values`",
        ),
        (
            "[[vary]]\nkey = 'kill.at'\nvalues = [1]\n[[vary]]\nkey = 'kill.frame'\nvalues = [1]",
            "varied twice",
        ),
        ("[[vary]]\nkey = 'port.gain'\nvalues = [1]", "no [port] table"),
        ("[port]\ngain = 'high'", "a finite number, true or false"),
        ("[port]\ngain = 1\n[[vary]]\nkey = 'port.gian'\nvalues = [1]", "gain"),
        ("[port]\nfps = 30", "above the first table"),
    ] {
        let error = run("sweep in", format!("{DIES}{more}")).error_message();
        assert!(error.contains(message), "{more}: {error}");
    }
}

#[test]
fn a_sweep_over_one_key_says_where_the_expectations_hold() {
    let holds = "[[expect]]\nthat = 'leader.speed != 3 and leader.speed < 6 and leader.speed != 5'\n[[vary]]\nkey = 'leader.speed'\n";
    for (values, sentence) in [
        ("from = 0\nto = 7\nsteps = 8", "hold for leader.speed from 0 to 2 and at 4.\n"),
        ("values = [0, 4, 3]", "hold for leader.speed at 0 and at 4.\n"),
        ("values = [3, 9]", "hold for no value of leader.speed"),
    ] {
        let ran = run("sweep in", format!("{DIES}{holds}{values}")).exits(1);
        assert!(ran.out.contains(sentence), "{}", ran.out);
    }
    let folder = Folder::with(format!("{DIES}{holds}values = [4, 0.1, 3]"));
    let lines = folder.run("sweep in --json").json_lines();
    let rows = Value::from_iter(
        lines.iter().map(|line| json!([line["values"]["leader.speed"], line["failed"]])),
    );
    assert_eq!(rows, json!([[4, 0], [0.1, 0], [3, 1]]));
}

#[test]
fn a_value_at_which_a_premise_is_never_met_is_not_said_to_hold() {
    let expect = "[[expect]]\nthat = 'leader.speed > 5 implies leader.speed < 9'\n";
    let vary = "[[vary]]\nkey = 'leader.speed'\nvalues = [1, 2, 8, 9]";
    let out = run("sweep in", format!("seconds = 1\n{expect}{vary}")).exits(1).out;
    assert!(out.contains("hold for leader.speed at 8.\nAt 2 other values none fails"), "{out}");
}
