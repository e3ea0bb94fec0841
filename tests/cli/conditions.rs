//! Conditions in a scenario: the expression language, `eventually`, and `--set`.

use crate::harness::{Folder, example, run};

const WALK: &str = "seconds = 1
reading = 'observed'
[[follower]]
name = 'Kabbu'
[[follower]]
name = 'Leif'
animid = 2
[[act]]
at = 0
walk = [1, 0]
";

/// Whether the expectation holds, on which `run` and both sweeps must agree.
#[track_caller]
fn holds(that: &str, when: &str) -> bool {
    let folder = Folder::with(format!("{WALK}[[expect]]\nthat = '{that}'\n{when}"));
    let failed = folder.run("run in --json").json()["failed"].clone();
    for engine in ["spec", "fast"] {
        assert_eq!(
            folder.run(&format!("sweep in --json --engine {engine}")).json()["failed"],
            failed
        );
    }
    failed == 0
}

#[test]
fn previous_is_a_frame_earlier_and_on_the_first_frame_now() {
    let moves = "leader.position.x > previous(leader.position.x)";
    assert!(holds(moves, "at = 0.5"));
    assert!(holds("leader.position == previous(previous(leader.position))", "at = 0"));
    // One frame in six has no physics step.
    assert!(!holds(moves, "from = 0.1"));
    assert!(holds("leader.position.x > previous(previous(leader.position.x))", "from = 0.1"));
}

#[test]
fn eventually_needs_one_frame_of_its_time() {
    let passes = "leader.position.x > 3 and leader.position.x < 3.2";
    assert!(holds(passes, "eventually = true"));
    assert!(!holds(passes, "from = 0"));
    assert!(!holds(passes, "eventually = true\nuntil = 0.4"));
    assert!(!holds(passes, "eventually = true\nfrom = 0.6"));
    let text = format!("{WALK}[[expect]]\nthat = '{passes}'\neventually = true\nfrom = 0.6");
    assert!(
        run("run in", text).exits(1).out.contains("never holds, and comes nearest at frame 36")
    );
}

#[test]
fn vectors_and_counts_work_as_they_do_of_a_call() {
    assert!(holds("Kabbu.offset == Kabbu.position - leader.position", "from = 0"));
    assert!(holds(
        "abs(length(flat(Leif.position - Kabbu.position)) - Leif.distance) < 0.001",
        "from = 0"
    ));
    assert!(holds("fired(fixed.move) == Kabbu.fired(fixed.move) + Leif.fired(fixed.move)", ""));
    assert!(!holds("Leif.forcemove implies fired(fixed.move) == Kabbu.fired(fixed.move)", ""));
}

#[test]
fn a_mistake_is_shown_at_its_line_and_under_its_place() {
    let message =
        run("run in", format!("{WALK}[[expect]]\nthat = 'true or Leif.jump > 1'")).error_message();
    assert!(message.contains("line 12: unknown key `jump`; the nearest is `jumps`"), "{message}");
    assert!(message.ends_with("  true or Leif.jump > 1\n          ^^^^^^^^^\n"), "{message}");
}

#[test]
fn set_gives_the_run_that_a_sweep_has_for_that_variant() {
    let folder = Folder::with(example("ledge"));
    let variants = folder.run("sweep in --json").exits(1).json_lines();
    for variant in [&variants[0], &variants[variants.len() / 2], variants.last().unwrap()] {
        let mut line = "run in --json".to_owned();
        for (key, value) in variant["values"].as_object().unwrap() {
            line += &format!(" --set {key}={value}");
        }
        assert_eq!(folder.run(&line).json()["followers"], variant["followers"], "{line}");
    }
}

#[test]
fn set_names_what_is_wrong_with_it() {
    let refusal = |set: &str| run(&format!("run in --set {set}"), WALK).error_message();
    assert!(refusal("Leif.speed").contains("expected KEY=VALUE"));
    assert!(refusal("Leif.sped=1").contains("the nearest is `speed`"));
    assert!(refusal("Leif.speed=1,5").contains("found `1,5`"));
    assert!(refusal("Leif.speed=nan").contains("finite"));
    assert!(refusal("Leif.dead=2").contains("true or false"));
    assert!(run("run in --set world.frame=3", WALK).exits(0).err.contains("cannot take effect"));
    let moved = run("run in --set `Leif.position=[0, 0, 9]` --set Leif.dead=True --json", WALK);
    assert_eq!(moved.json()["followers"]["Leif"]["position"][2], 9);
}
