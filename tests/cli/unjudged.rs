//! A command fails if it could not check something that the user asked it to check.

use serde_json::json;

use crate::harness::{BINARY, Folder, RECORD, fault_fixture, last_line, run};

/// The command fails and names what it left out. With `--allow unjudged` it passes, and still does.
#[track_caller]
fn assert_unjudged(line: &str, input: &str, named: &str) {
    let (command, rest) = line.split_once(' ').unwrap();
    for (allow, status) in [("", 1), ("--allow unjudged", 0)] {
        let ran = run(&format!("{command} {allow} {rest}"), input).exits(status);
        let (_, left_out) = last_line(&ran).split_once("not judged: ").expect(&ran.out);
        assert!(left_out.contains(named), "{line}: {left_out}");
    }
}

/// The scenario with another expectation, on every frame.
fn expecting(scenario: &str, that: &str) -> String {
    let (head, _) = scenario.split_once("[[expect]]").unwrap();
    format!("{head}[[expect]]\nthat = '{that}'\nfrom = 0\n")
}

#[test]
fn every_premise_of_a_property_must_be_met_in_every_command() {
    let walk = fault_fixture("walk.toml");
    for (property, premise) in [
        ("before.dead and not before.dead implies after.flip", "before.dead and not before.dead"),
        ("not before.dead implies (before.dead implies after.flip)", "`before.dead` never"),
        ("(true implies true) and (1 > 2 implies after.flip)", "`1 > 2` never"),
        ("true implies (true and (1 > 2 implies after.flip))", "`1 > 2` never"),
    ] {
        for (line, input) in [
            ("verify --cases 2000 --property PROPERTY", ""),
            ("verify --in in --plays 3 --property PROPERTY", &expecting(&walk, "true")),
            ("run in --property PROPERTY", &walk),
            ("check in --property PROPERTY", RECORD),
            ("conform --cases 20 --property PROPERTY -- SELF step", ""),
        ] {
            assert_unjudged(&line.replace("PROPERTY", &format!("`{property}`")), input, premise);
        }
    }
}

#[test]
fn the_generator_meets_rare_premises_and_looks_outside_them() {
    let rare = "(before.followlimit == 7.25 implies true) and (before.dead implies (world.frame == 77777 implies true))";
    run(&format!("verify --cases 2000 --property `{rare}`"), "").exits(0);
    run(&format!("conform --cases 300 --property `{rare}` -- SELF step"), "").exits(0);

    let broken_elsewhere = "(before.dead implies true) and (before.dead or before.speed != 7.25)";
    let ran = run(&format!("verify --cases 2000 --property `{broken_elsewhere}`"), "").exits(1);
    assert!(last_line(&ran).contains("1 broken"));
    // Under `not` or `or`, an `implies` is only an operator.
    run("verify --cases 100 --property `true or (1 > 2 implies false)`", "").exits(0);
}

#[test]
fn a_failure_is_not_excused() {
    let line = "run in --allow unjudged --property `before.dead implies true` --property false";
    run(line, fault_fixture("walk.toml")).exits(1);
}

#[test]
fn an_expectation_needs_its_premises_and_its_guests() {
    let (absent, walk) = (fault_fixture("absent.toml"), fault_fixture("walk.toml"));
    let no_dig = "\n[play]\ninputs = ['walk']";
    let held_only_vacuously =
        expecting(&walk, "Kabbu.forcemove implies Kabbu.dead") + "eventually = true";
    for (scenario, named) in [
        (fault_fixture("never-applies.toml") + no_dig, "`leader.digging` never held"),
        (absent.clone(), "Maki is absent"),
        (expecting(&absent, "Maki.distance > 3"), "Maki is absent"),
        (expecting(&absent, "Maki.distance < 3") + "eventually = true", "Maki is absent"),
        (expecting(&absent, "Maki.present implies Maki.distance < 3"), "`Maki.present` never held"),
        (held_only_vacuously, "`Kabbu.forcemove` never held"),
    ] {
        for line in [
            "run in",
            "compare in --fps 60,30",
            "sweep in",
            "sweep in --engine spec",
            "verify --in in --plays 20",
        ] {
            assert_unjudged(line, &scenario, named);
        }
        let report = run("run in --json", &scenario).json();
        assert_eq!(
            json!([report["judged"], report["unjudged"], report["failed"]]),
            json!([0, 1, 0])
        );
        assert!(followspec::testing::run_scenario(&scenario).is_err());
    }
    run("run in", expecting(&absent, "not Maki.present and Maki.jumps == 0")).exits(0);
}

#[test]
fn a_guest_who_comes_late_is_judged_and_meets_nothing_while_absent() {
    let joins = |that: &str| expecting(&fault_fixture("absent.toml"), that);
    let act = "\n[[act]]\nat = 1\njoin = 'Maki'";
    for line in ["run in", "sweep in", "verify --in in --plays 1"] {
        run(line, joins("Maki.distance < 9 and Maki.max_distance > 0") + act).exits(0);
        let only_absent = joins("Maki.max_distance == 0") + "eventually = true" + act;
        let kabbu_fails = joins("Maki.distance < 9 and Kabbu.position.x < 1");
        for scenario in [joins("Maki.max_distance == 0") + act, only_absent, kabbu_fails] {
            run(&format!("{line} --allow unjudged"), scenario).exits(1);
        }
    }
    let scenario = joins("true") + act;
    let found = run("find `Maki.distance < 3` --in in --plays 1 --json", &scenario).exits(0).json();
    assert_eq!(found["frame"], 60);
    assert_eq!(run("sweep in --json --where `Maki.distance < 3`", &scenario).json()["frame"], 60);
}

#[test]
fn guests_who_never_meet_are_not_judged() {
    let scenario = "seconds = 1\nfollower = [{ name = 'A', kind = 'temp', animid = 5 }, \
        { name = 'B', kind = 'temp', animid = 6, present = false }]\n\
        act = [{ at = 0.3, load_map = [] }, { at = 0.6, join = 'B' }]\n[[expect]]";
    assert_unjudged(
        "run in",
        &expecting(scenario, "length(A.position - B.position) < 30"),
        "A and B",
    );
    run("run in", expecting(scenario, "A.distance < 30 and B.distance < 30")).exits(0);
}

#[test]
fn once_in_any_variant_or_play_is_enough() {
    let vary = "\n[[vary]]\nkey = 'Maki.present'\nfrom = false\nto = true\nsteps = 2";
    run("sweep in", expecting(&fault_fixture("absent.toml"), "Maki.distance > 0") + vary).exits(0);
    run(
        "sweep in",
        expecting(&fault_fixture("absent.toml"), "Maki.jumps == 0 and Kabbu.position.x < 1") + vary,
    )
    .exits(1);
    let digs = expecting(&fault_fixture("walk.toml"), "leader.digging implies Kabbu.kinematic");
    run("run in", &digs).exits(1);
    run("verify --in in --plays 200", &digs).exits(0);
}

#[test]
fn a_play_that_is_found_passes_whatever_its_condition() {
    let folder = Folder::with(fault_fixture("walk.toml"));
    folder.run("find `leader.digging implies Kabbu.dead` --in in --plays 1 --save out").exits(0);
    folder.run("run out").exits(0);
}

#[test]
#[cfg_attr(windows, ignore = "needs sh")]
fn the_rules_of_an_answer_unlike_the_models_are_unknown_unless_it_lists_them() {
    let early_teleport = |flags: &str| {
        let edit = r#"sed 's/"followlimit":20/"followlimit":2/'"#;
        let each = format!(
            "while read -r line; do printf '%s\\n' \"$line\" | {edit} | '{BINARY}' step {flags}; done"
        );
        format!("--allow law.near-stays-put -- sh -c `{each}`")
    };
    let (unlisted, listed) = (early_teleport(""), early_teleport("--rules"));
    let short = |name: &str| fault_fixture(name).replace("seconds = 2", "seconds = 0.3");
    let (walk, two) = (short("walk.toml"), short("two-expectations.toml"));

    let never_far = "--property `not fired(teleport.far)`";
    assert_unjudged(&format!("run in {never_far} {unlisted}"), &walk, "fired(teleport.far)");
    for line in ["run in", "compare in", "compare in --within 99"] {
        assert_unjudged(&format!("{line} {unlisted}"), &two, "Kabbu.teleports == 0");
    }
    let unfilled = unlisted.replace("; done", r#" | sed 's/}$/,"rules":[]}/'; done"#);
    assert_unjudged(&format!("run in {unfilled}"), &two, "Kabbu.teleports == 0");
    let no_effects = listed.replace("; done", r#" | sed 's/"effects":{[^}]*},//'; done"#);
    assert_unjudged(
        &format!("run in {no_effects}"),
        &expecting(&walk, "Kabbu.jumps == 0"),
        "Kabbu.jumps",
    );
    // Neither of these turns on what is unknown.
    let settled = "--property `fired(teleport.far) implies not before.dead or true`";
    run(&format!("run in --property `not fired(fixed.leif)` {unlisted}"), &walk).exits(0);
    assert_unjudged(&format!("run in {settled} {unlisted}"), &walk, "never held");

    let folder = Folder::with(&two);
    let report =
        folder.run(&format!("run in --json --trace trace {never_far} {listed}")).exits(1).json();
    let teleports = &report["followers"]["Kabbu"]["teleports"];
    assert!(teleports.as_u64().unwrap() > 0 && report["failed"] == 1);
    assert_eq!(&report["properties"][0]["broken"], teleports);
    let checked = folder.run(&format!("check trace --json {never_far}")).json();
    assert_eq!(&checked["properties"][0]["broken"], teleports);
}

#[test]
fn effects_that_are_left_out_are_the_models_only_where_the_answer_is() {
    let without = RECORD.replace(r#","effects":{}"#, "");
    let line = "check in --ignore forcetimer --property `not effects.jumped`";
    run(line, &without).exits(0);
    assert_unjudged(line, &without.replace(":500", ":9"), "not effects.jumped");
}

#[test]
fn a_sweep_fails_by_its_expectations_unless_it_is_a_search() {
    let scenario = fault_fixture("failing-sweep.toml");
    for (flags, status) in [
        ("", 1),
        ("--json", 1),
        ("--shard 1/4", 0),
        ("--shard 4/4", 1),
        ("--where `Kabbu.teleports > 0`", 0),
        ("--where `Kabbu.teleports > 99`", 1),
    ] {
        run(&format!("sweep in {flags}"), &scenario).exits(status);
    }
    assert_unjudged("sweep in --shard 1/9", &scenario, "no variant");
}

#[test]
fn several_empty_records_show_nothing() {
    let log = fault_fixture("empty-objects.jsonl");
    assert_unjudged("check in", &log, "System.Text.Json");
    assert_unjudged("check in", &log.replace("{}", "[]"), "empty");
    run("check in", log.lines().next().unwrap()).exits(0);
    run("check in", format!("{log}{RECORD}")).exits(0);
}
