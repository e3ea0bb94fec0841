//! `find --in` and `verify --in`.

use crate::harness::{Folder, read, run, validator};

const PARTY: &str = "reading = 'observed'
[[follower]]
name = 'Kabbu' # a beetle
animid = 1
";

fn scenario(seconds: f64, more: &str) -> String {
    format!("seconds = {seconds}\n{PARTY}{more}\n")
}

#[test]
fn a_play_is_found_shrunk_and_saved_so_that_run_passes() {
    let folder = Folder::with(read("examples/plays/wall.toml"));
    let line = "find `Leif.position.x > 4.6` --in in --plays 2000 --save out --html page --json";
    let found = folder.run(line).exits(0).json();
    assert_eq!(found["scenario"], folder.read("out"));
    assert_eq!(found["acts"], folder.read("out").matches("[[act]]").count());
    assert!(found["acts"].as_u64().unwrap() <= 3);
    assert!(folder.read("page").contains("Leif"));
    assert_eq!(folder.run("run out --strict --json").exits(0).json()["judged"], 1);
    let frame = &folder.run("sweep out --where `Leif.position.x > 4.6` --json").json()["frame"];
    assert_eq!(*frame, found["frame"]);
}

#[test]
fn the_result_does_not_depend_on_the_threads() {
    let text = scenario(1.0, "[play]\ninputs = ['walk']");
    let line = "find `abs(Kabbu.position.z - 2) < 0.0005 and Kabbu.position.x > 1` --in in --plays 1500 --json";
    let alone = run(&format!("{line} --threads 1"), &text);
    assert!(alone.json()["plays"].as_u64().unwrap() > 100);
    assert_eq!(alone.out, run(&format!("{line} --threads 3"), &text).out);
}

#[test]
fn a_search_that_fails_says_how_near_it_came_and_saves_nothing() {
    let folder = Folder::with(scenario(0.5, "[play]\ninputs = ['walk']"));
    let ran = folder.run("find `leader.position.x > 4` --in in --plays 100 --save out").exits(1);
    assert!(ran.out.contains("misses by 0.749") && ran.out.contains("no proof"), "{}", ran.out);
    assert!(!folder.0.path().join("out").exists());
}

#[test]
fn the_saved_play_keeps_the_file_and_needs_none_of_the_flags() {
    let text = scenario(
        1.0,
        "[[act]]\nname = 'go'\nat = 0.9\njump = true\n[[expect]]\nthat = 'false'\n[play]\nfrom = 0.2",
    );
    let folder = Folder::with(text);
    let sets = "--set leader.speed=40 --set Kabbu.position.z=.5 --set go.at=0.1 --set go.walk.z=1";
    let line = format!(
        "find `leader.position.x > 20` --in in --plays 500 --reading documented {sets} --save out"
    );
    folder.run(&line).exits(0);
    let saved = folder.read("out");
    assert!(saved.contains("# a beetle") && !saved.contains("'false'"), "{saved}");
    assert!(validator("scenario")(&toml::from_str(&saved).unwrap()), "{saved}");
    let play: toml::Table = toml::from_str(&saved).unwrap();
    assert!(play["act"][1]["at"].as_float().unwrap() >= 0.2, "{saved}");
    assert_eq!(folder.run("run out --json").exits(0).json()["reading"], serde_json::json!([]));
}

#[test]
fn verify_saves_a_play_that_breaks_an_expectation_so_that_run_fails() {
    for expectation in [
        "that = 'Kabbu.position.y < 0.5'\nfrom = 0",
        "that = 'Kabbu.distance < 1.5 and not leader.flying'\nfrom = 0.5\neventually = true",
    ] {
        let folder = Folder::with(scenario(1.0, &format!("[[expect]]\n{expectation}")));
        folder.run("run in").exits(0);
        let result = folder.run("verify --in in --plays 200 --json").exits(1).json();
        assert_eq!(result["failure"], "followspec-failure-0.toml");
        assert_eq!(folder.run("run followspec-failure-0.toml --json").exits(1).json()["failed"], 1);
    }
}

#[test]
fn verify_holds_every_call_of_every_play_to_the_properties() {
    let folder = Folder::with(scenario(0.5, ""));
    let held = folder.run("verify --in in --plays 40 --json").exits(0).json();
    assert_eq!((&held["plays"], &held["calls"]), (&40.into(), &(40 * (30 + 25)).into()));
    assert!(held["failure"].is_null());

    let property = "--property `after.gravity`";
    folder.run(&format!("verify --in in --plays 200 {property} --save out")).exits(1);
    assert_eq!(folder.read("out").matches("[[act]]").count(), 1);
    let ran = folder.run(&format!("run out {property} --json")).exits(1).json();
    assert_eq!(ran["properties"][0]["counterexample"]["after"]["gravity"], false);

    folder.run("verify --in in --plays 20 --property `before.dead implies after.dead`").exits(1);
    assert!(
        run("verify --in in --plays 20", "seconds = 1")
            .exits(1)
            .out
            .contains("not judged: the plays")
    );
}

#[test]
fn mistakes_are_named() {
    let refusal = |line: &str, more: &str| run(line, scenario(1.0, more)).error_message();
    assert!(refusal("find Kabu.dead --in in", "").contains("the nearest is `Kabbu`"));
    assert!(refusal("run in", "[play]\ninputs = ['sheild']").contains("the nearest is `shield`"));
    assert!(refusal("run in", "[play]\ninputs = []").contains("line 7"));
    assert!(refusal("run in", "[play]\nfrom = 2").contains("after the scenario's end"));
    assert!(refusal("find true --plays 5", "").contains("--in"));
    assert!(refusal("find true --in in --call follow", "").contains("cannot be used with"));
    assert!(refusal("verify --in in --exhaustive", "").contains("cannot be used with"));
    assert!(refusal("find true --in in --save in", "").contains("overwritten"));
}

#[cfg(unix)]
#[test]
fn an_interrupted_search_gives_the_best_so_far() {
    use std::io::{BufRead, BufReader};
    use std::process::{Command, Stdio};

    // The warning about the late act comes once the search listens for interrupts.
    let folder = Folder::with(scenario(0.5, "[[act]]\nat = 9\njump = true"));
    let mut search = Command::new(crate::harness::BINARY)
        .args(["find", "leader.position.x > 400", "--in", "in", "--seconds", "3600", "--json"])
        .current_dir(&folder.0)
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    BufReader::new(search.stderr.as_mut().unwrap()).read_line(&mut String::new()).unwrap();
    Command::new("sh").args(["-c", &format!("kill -INT {}", search.id())]).status().unwrap();
    let output = search.wait_with_output().unwrap();
    let result: serde_json::Value = serde_json::from_slice(&output.stdout).unwrap();
    assert_eq!((output.status.code(), &result["interrupted"]), (Some(1), &true.into()));
    assert!(result["nearest"]["distance"].as_f64().unwrap() <= 400.0);
}

#[test]
fn a_vain_search_of_a_saved_play_says_how_short_that_is() {
    let folder = Folder::with("seconds = 5");
    folder.run("find `leader.position.x > 1` --in in --plays 500 --save short.toml").exits(0);
    let advice = |file| folder.run(&format!("find `time > 9` --in {file} --plays 16")).exits(1).out;
    assert!(advice("short.toml").contains("cut to its 0.5 s") && !advice("in").contains("saved"));
}

#[test]
fn a_play_that_needs_an_exact_start_is_fragile() {
    let find = |condition: &str| {
        let line = format!("find `{condition}` --in in --plays 500 --fps 30 --json");
        run(&line, scenario(1.0, "")).exits(0).json()
    };
    assert_eq!(find("leader.position.x > 1 and leader.position.z == 0")["fragile"], true);
    let sturdy = find("leader.position.x > 1");
    assert_eq!(sturdy["fragile"], false);
    assert!(sturdy["scenario"].as_str().unwrap().contains("fps = 30"));
}

#[test]
fn a_teleport_in_a_fall_is_not_blamed_on_walking() {
    let cliff = "floor = false\nseconds = 8\nfollower = [{ name = 'Kabbu' }, { name = 'Leif' }]\n\
        box = [{ min = [-6, -2, -3], max = [4, 0, 3] }]\nact = [{ at = 0, walk = [-1, 1] }]";
    let out = run("run in", cliff).out;
    assert!(out.contains("teleports") && !out.contains("walking-can-teleport"), "{out}");
}

#[test]
fn a_name_of_a_scenario_in_a_property_is_explained() {
    for line in ["find Kabbu.teleports>0", "run in --property leader.walking"] {
        assert!(run(line, scenario(1.0, "")).error_message().contains("`find --in`"), "{line}");
    }
}
