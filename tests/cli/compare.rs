//! `compare`: drift, its causes, and a port at several frame rates.

use serde_json::{Value, json};

use crate::harness::{BINARY, Folder, example, run};

const SHIELD: &str = "
seconds = 2
follower = [{ name = 'Kabbu', animid = 1 }]
act = [{ at = 0, ability = 'shield' }, { at = 1, walk = [1, 0] }]";

/// A port that is `step`, with its questions and then its answers edited by `sed`.
fn edited_port(questions: &str, answers: &str) -> String {
    format!("-- sh -c `sed -u '{questions}' | '{BINARY}' step | sed -u '{answers}'`")
}

fn causes(report: &Value, run: usize) -> Vec<&str> {
    let causes = report["causes"][run].as_array().unwrap();
    causes.iter().map(|cause| cause["cause"].as_str().unwrap()).collect()
}

#[track_caller]
fn assert_near(found: &Value, expected: f64) {
    assert!((found.as_f64().unwrap() - expected).abs() < 0.02, "{found} is not {expected}");
}

#[test]
fn the_report_leads_with_the_drift_and_its_causes() {
    let ran = run("compare in --fps 60,240 --within 0.5", example("tour")).exits(1);
    insta::assert_snapshot!(ran.out);
}

#[test]
fn leifs_trail_is_put_down_to_his_rule_and_so_is_his_riders() {
    let report = run("compare in --fps 60,30,144 --json", example("flight")).exits(1).json();
    assert_eq!(report["drift"][1]["Kabbu"], 0);
    assert_near(&report["drift"][1]["Leif"], 1.78);
    assert_near(&report["drift"][1]["Chompy"], 1.78);
    assert_near(&report["causes"][1][0]["drift"], 1.78);
    assert_eq!([causes(&report, 0), causes(&report, 1)], [["fixed.leif"]; 2]);
    // At 30 frames a second, two physics steps in five are not followed by a frame.
    assert_eq!(report["compared"], json!([159, 576]));
}

#[test]
fn each_way_of_moving_is_named_for_its_own_drift() {
    for (scenario, reading, cause) in [
        (example("dig"), "observed", "party.dig"),
        (SHIELD.to_owned(), "observed", "party.shield"),
        (example("wall"), "observed", "default.walk"),
        (example("walk"), "observed", "default.stop"),
        (example("walk"), "documented", "teleport.far"),
    ] {
        let line = format!("compare in --fps 60,240 --reading {reading} --json");
        let report = run(&line, scenario).json();
        assert_eq!(causes(&report, 0)[0], cause, "{report}");
    }
}

#[test]
fn a_double_jump_is_named() {
    let report = run("compare in --fps 60,100,240 --json", example("ledge")).json();
    assert_eq!(report["double_jumps"][0], json!([]));
    assert_eq!(report["double_jumps"][1], json!([]));
    // In the table of that run, these are the jumps with no physics step since the last.
    let folder = Folder::with(example("ledge"));
    folder.run("run in --fps 240 --csv rows");
    let rows = folder.read("rows");
    let rows: Vec<Vec<&str>> = rows.lines().map(|row| row.split(',').collect()).collect();
    let jumps = rows[0].iter().position(|&column| column == "jumps").unwrap();
    let double_jumps = report["double_jumps"][2].as_array().unwrap();
    assert_eq!(double_jumps.len(), 2);
    for jump in double_jumps {
        let own: Vec<_> = rows.iter().filter(|row| jump["follower"] == row[2]).collect();
        let step_of = |row: &[&str]| row[0].parse::<u32>().unwrap() * 50 / 240;
        let jumping = own.windows(2).filter(|pair| pair[0][jumps] != pair[1][jumps]);
        let steps: Vec<u32> = jumping.map(|pair| step_of(pair[1])).collect();
        assert_eq!(jump["cause"], "jump.wall");
        assert_eq!(jump["times"], steps.windows(2).filter(|pair| pair[0] == pair[1]).count());
    }
}

#[test]
fn a_physics_step_or_an_act_between_two_frames_is_no_drift() {
    // Kabbu is carried, so he is where the leader is at any frame rate.
    let carried = "
        seconds = 2
        follower = [{ name = 'Kabbu', animid = 1 }]
        act = [{ at = 0, ability = 'fly' }, { at = 0.1, walk = [0, 1] }]";
    let warped = carried.replace("walk = [0, 1]", "warp = [9, 1, 0]").replace("0.1", "0.27");
    for (scenario, rates) in [(carried, "60,59.94,75,144,1000"), (&warped, "60,144")] {
        let ran = run(&format!("compare in --fps {rates} --json"), scenario).exits(0);
        for drift in ran.json()["drift"].as_array().unwrap() {
            assert!(drift["Kabbu"].as_f64().unwrap() < 0.06, "{}", ran.out);
        }
    }
    run("compare in --fps 60,75,144,1000 --within 0", carried).exits(0);
}

#[test]
fn an_act_that_moves_the_leader_otherwise_is_not_blamed_on_a_rule() {
    let scenario = "
        seconds = 1
        follower = [{ name = 'Kabbu', animid = 1 }]
        act = [{ at = 0, ability = 'fly' }, { at = 0.33, walk = [0, 1] }]";
    let report = run("compare in --fps 60,240 --json", scenario).exits(0).json();
    assert_near(&report["drift"][0]["Kabbu"], 3.25 * 0.02);
    assert_eq!(causes(&report, 0), ["acts"]);
}

#[test]
fn within_fails_a_drift_beyond_it_and_no_other() {
    let drift = &run("compare in --fps 60,240 --json", SHIELD).exits(0).json()["drift"][0]["Kabbu"];
    run(&format!("compare in --fps 60,240 --within {drift}"), SHIELD).exits(0);
    let less = drift.as_f64().unwrap() * 0.999;
    let ran = run(&format!("compare in --fps 60,240 --within {less}"), SHIELD).exits(1);
    assert!(ran.out.contains("1 with a drift beyond"), "{}", ran.out);
    for limit in ["-1", "NaN", "inf", "0,5"] {
        let refusal =
            run(&format!("compare in --fps 60,240 --within {limit}"), SHIELD).error_message();
        assert!(refusal.contains("expected a distance"), "{refusal}");
    }
}

#[test]
#[cfg_attr(windows, ignore = "needs sh")]
fn a_port_runs_at_each_rate_against_the_model_at_the_first() {
    let flight = example("flight");
    let line = "compare in --fps 60,240 --within 0.01 --json";
    let faithful = run(&format!("{line} -- SELF step"), &flight).exits(1).json();
    assert_eq!(faithful["labels"], json!(["model at 60 fps", "port at 60 fps", "port at 240 fps"]));
    assert_eq!(faithful["drift"][0], json!({"Kabbu": 0, "Leif": 0, "Chompy": 0}));
    assert_eq!(causes(&faithful, 1), ["fixed.leif"]);

    let mended = edited_port(r#"/fixed_update/s/"framestep":[0-9.]*/"framestep":1/"#, "");
    run(&format!("{line} {mended}"), &flight).exits(0);
}

#[test]
#[cfg_attr(windows, ignore = "needs sh")]
fn a_ports_slip_is_put_down_to_the_rule_that_it_is_in() {
    for (port, scenario, cause) in [
        (edited_port(r#"s/"speed":5/"speed":4.9/"#, ""), "walk", "fixed.move"),
        (edited_port(r#"s/"jumpheight":10/"jumpheight":12/"#, ""), "gap", "jump.probe"),
    ] {
        let report = run(&format!("compare in --json {port}"), example(scenario)).json();
        assert_eq!(causes(&report, 0)[0], cause, "{report}");
    }
}

#[test]
#[cfg_attr(windows, ignore = "needs sh")]
fn a_follower_that_is_nowhere_is_not_within_any_distance() {
    let port = edited_port("", r#"30,31s/"position":[[][^,]*/"position":["NaN"/"#);
    let allowed = "--allow law.outputs-are-finite";
    let ran = run(&format!("compare in --within 1e30 {allowed} --json {port}"), SHIELD).exits(1);
    assert_eq!(ran.json()["drift"], json!([{"Kabbu": "NaN"}]));
    assert_eq!(ran.json()["causes"][0][0]["drift"], "NaN");
    assert_eq!(ran.json()["runs"][1]["violations"], 0);
}

#[test]
fn nothing_compared_is_not_ok() {
    let nobody = "seconds = 1\nexpect = [{ that = 'leader.position.x == 0' }]";
    let no_common_step = "seconds = 0.1\nfollower = [{ name = 'Kabbu' }]";
    for (scenario, rates) in [(nobody, "60,144"), (no_common_step, "10,11")] {
        let ran = run(&format!("compare in --fps {rates} --within 1"), scenario).exits(1);
        assert!(ran.out.contains("since there is nothing to compare"), "{}", ran.out);
    }
}

#[test]
#[cfg_attr(windows, ignore = "needs sh")]
fn a_port_is_sent_the_followers_name() {
    let folder = Folder::with(example("flight").replace("\"Chompy\"", "'Chompy_2'"));
    for command in ["run", "compare"] {
        folder.run(&format!("{command} in -- sh -c `tee asked | '{BINARY}' step`")).exits(0);
        let mut names = Vec::new();
        for line in folder.read("asked").lines().take(3) {
            names.push(serde_json::from_str::<Value>(line).unwrap()["name"].clone());
        }
        assert_eq!(names, ["Kabbu", "Leif", "Chompy_2"]);
    }
}
