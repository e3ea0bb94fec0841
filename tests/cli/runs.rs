//! `run`, `compare` and `sweep` report success only for what they have checked, and lose no output.

use std::process::Command;

use serde_json::json;

use crate::harness::{BINARY, Folder, run};

const WALK: &str = "seconds = 2\nreading = 'observed'\nfollower = [{ name = 'K', animid = 1 }]\n\
    act = [{ name = 'go', at = 0, walk = [1, 0] }]\n";

/// A port that is `step` with its answers edited.
fn edited_port(edit: &str) -> String {
    format!("-- sh -c `'{BINARY}' step | sed -u -E '{edit}'`")
}

fn expecting(that: &str) -> String {
    format!("{WALK}expect = [{{ that = '{that}' }}]")
}

#[test]
#[cfg_attr(windows, ignore = "needs sh")]
fn a_broken_law_is_named_with_the_ports_answer_and_marked_in_the_replay() {
    let solid_digger = edited_port(r#"s/"kinematic":true/"kinematic":false/"#);
    let folder = Folder::with(WALK.replace("walk = [1, 0]", "ability = 'dig'"));
    let ran = folder.run(&format!("run in --html page {solid_digger}")).exits(1);
    assert!(ran.out.contains(
        "K's late_update breaks law.digging-is-kinematic and law.digger-stays-kinematic at frame 1"
    ));
    assert!(ran.out.contains("kinematic  true   false"), "{}", ran.out);
    assert!(folder.read("page").contains(r#""violations":[{"frame":1,"follower":0"#));

    let report = folder.run(&format!("run in --json {solid_digger}")).exits(1).json();
    assert_eq!(
        report["by_law"],
        json!({"law.digging-is-kinematic": 120, "law.digger-stays-kinematic": 120})
    );
    assert_eq!(report["laws"]["law.settings-are-kept"], 120 + 100);
    assert_eq!(report["laws"]["law.dead-is-still"], 0);
    for command in ["run", "compare"] {
        let line = format!("{command} in --allow law.digging-is-kinematic {solid_digger}");
        assert!(folder.run(&line).exits(0).out.contains("not held to law.digging-is-kinematic"));
    }
}

#[test]
#[cfg_attr(windows, ignore = "needs sh")]
fn a_position_that_is_no_number_is_no_small_distance() {
    let nan = edited_port(
        r#"s/"after":\{("position":[^]]*\])?(,?)("?)/"after":{"position":["NaN",0,0],\3/; s/,\}/}/"#,
    );
    let report =
        run(&format!("run in --json {nan}"), expecting("K.max_distance < 5")).exits(1).json();
    assert_eq!(report["failures"][0]["found"], json!(["K.max_distance is NaN"]));
    assert_eq!(report["by_law"]["law.outputs-are-finite"], 1);
}

#[test]
fn what_cannot_be_judged_is_counted_and_nothing_judged_is_not_ok() {
    let ran = run("run in -- SELF step", expecting("K.teleports == 99")).exits(1);
    assert!(ran.out.contains("K.teleports is 0"));

    let patched = "-- SELF step --without walk-speed";
    let ran = run(&format!("run in --json {patched}"), expecting("K.teleports == 0")).exits(1);
    assert!(ran.out.contains("`K.teleports` cannot be counted"));
    assert_eq!([&ran.json()["judged"], &ran.json()["unjudged"]], [0, 1]);

    let partly = expecting("K.teleports == 0 and K.position.x > 5");
    assert!(run(&format!("run in {patched}"), &partly).exits(1).out.contains("not judged"));

    assert!(run("run in", "seconds = 1").exits(1).out.contains("not judged: the run"));
}

#[test]
#[cfg_attr(windows, ignore = "needs sh")]
fn effects_that_a_port_leaves_out_are_said_to_be_uncompared() {
    let silent = edited_port(r#"s/,"effects":\{[^}]*\}//"#);
    assert!(run(&format!("run in {silent}"), WALK).exits(0).out.contains("not compared: effects"));
    assert_eq!(
        run(&format!("run in --json {silent}"), WALK).json()["uncompared"],
        json!(["effects"])
    );
}

#[test]
fn the_failsafe_is_told_and_is_no_teleport() {
    let folder = Folder::with(
        "seconds = 1\nfollower = [{ name = 'K', kind = 'other', dead = true, forcemove = true, \
         forcetimer = 5, forcetarget = [30, 0, 0] }]",
    );
    assert!(folder.run("run in --html page").exits(0).out.contains("moves it 31.00"));
    assert_eq!(folder.read("page").matches(r#""failsafe":true"#).count(), 1);
    let report = folder.run("run in --json").json();
    assert_eq!(report["followers"]["K"]["teleports"], 0);
    assert_eq!(report["remarks"][0]["quirk"], "quirk.dead-still-walks");
}

#[test]
fn what_comes_too_late_at_the_frame_rate_in_use_gets_a_warning() {
    let late = WALK.replace("seconds = 2", "seconds = 1.04").replace("at = 0,", "at = 1.02,");
    assert_eq!(run("run in --strict", &late).exits(0).err, "");
    assert_eq!(run("run in --fps 60", format!("fps = 10\n{late}")).err, "");
    for line in ["run in --fps 10", "compare in --fps 60,10", "sweep in --fps 10"] {
        let ran = run(&format!("{line} --strict"), &late).exits(2);
        assert!(
            ran.err.contains("last frame, which at 10 frames a second is at 1.000 s"),
            "{line}"
        );
    }
    let varied = format!("{WALK}vary = [{{ key = 'go.at', from = 1, to = 3, steps = 3 }}]");
    assert!(run("sweep in", &varied).err.contains("cannot take effect in some variants"));
    assert_eq!(run("run in", &varied).err, "");

    let until = format!("{WALK}expect = [{{ that = 'K.jumps == 0', from = 0, until = 10 }}]");
    assert!(run("run in --strict", until).exits(2).err.contains("only until the scenario's end"));
}

#[test]
fn a_varied_key_that_is_said_to_take_no_effect_takes_none() {
    let vary = "vary = [{ key = 'leader.flying', from = false, to = true, steps = 2 }]";
    let ran = run("sweep in --json", format!("{WALK}{vary}"));
    assert!(ran.err.contains("cannot take effect"));
    assert_eq!(ran.json_lines()[0]["followers"], ran.json_lines()[1]["followers"]);
}

#[test]
fn an_animid_gets_its_warning_wherever_it_is_given() {
    let party =
        "seconds = 1\nfollower = [{ name = 'K', animid = 1 }, { name = 'L', animid = 2 }]\n";
    for (tail, warning) in [
        ("act = [{ at = 0, set.K.animid = 96 }]", "96 throws K"),
        ("act = [{ at = 0, set.K.animid = 2 }]", "both have `animid` 2"),
        ("vary = [{ key = 'K.animid', from = 3, to = 96, steps = 2 }]", "96 throws K"),
        ("vary = [{ key = 'K.animid', from = 0, to = 3, steps = 4 }]", "both have `animid` 2"),
    ] {
        assert!(run("sweep in", format!("{party}{tail}")).err.contains(warning), "{tail}");
    }
    let swap = "act = [{ at = 0, set = { 'K.animid' = 2, 'L.animid' = 1 } }]";
    assert_eq!(run("run in", format!("{party}{swap}")).err, "");
}

#[test]
fn a_page_is_limited_by_its_size_and_holds_only_the_boxes_that_change() {
    let followers: String =
        (0..64).map(|who| format!("[[follower]]\nname = 'F{who}'\nkind = 'other'\n")).collect();
    let vary = "vary = [{ key = 'camera.yaw', from = 0, to = 1, steps = 50000 }]";
    for command in ["run", "compare --fps 30,60", "sweep"] {
        let scenario = format!("seconds = 3600\n{vary}\n{followers}");
        assert!(
            run(&format!("{command} in --html page"), scenario).error_message().contains("100 MB")
        );
    }

    let mut scenario = format!("seconds = 1\n{followers}");
    for index in 0..1000 {
        scenario += &format!("[[box]]\nname = 'b{index}'\nmin = [9, 0, 0]\nmax = [99, 1, 1]\n");
    }
    for tenth in 1..10 {
        scenario += &format!("[[act]]\nat = 0.{tenth}\nset.b7.max.y = 1.{tenth}\n");
    }
    let folder = Folder::with(scenario);
    folder.run("run in --html page").exits(0);
    assert_eq!(folder.read("page").matches(r#"{"index":"#).count(), 1000 + 9);
}

#[test]
#[cfg_attr(windows, ignore = "needs sh")]
fn a_closed_pipe_loses_neither_the_verdict_nor_another_output() {
    let vary = "vary = [{ key = 'camera.yaw', from = 0, to = 1, steps = 2000 }]";
    let failing = expecting("K.jumps > 9").replace("seconds = 2", "seconds = 0.1\nfps = 1000");
    let folder = Folder::with(format!("{failing}\n{vary}"));
    let status_behind_head = |line: &str| {
        let script = format!("{{ '{BINARY}' {line}; echo $? > status; }} | head -1");
        Command::new("sh").args(["-c", &script]).current_dir(&folder.0).output().unwrap();
        folder.read("status")
    };
    assert_eq!(status_behind_head("run in --trace /dev/stdout --html page"), "1\n");
    assert!(folder.read("page").contains("K.jumps is 0"));
    assert_eq!(status_behind_head("sweep in --json --csv rows"), "1\n");
    assert_eq!(folder.read("rows").lines().count(), 1 + 2000);
}
