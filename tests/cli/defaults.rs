//! A scenario's defaults, and the hints that a new user gets.

use followspec::testing::run_scenario;
use followspec_spec::{Erratum, Reading};
use serde_json::{Value, json};

use crate::harness::{Folder, RECORD, fault_fixture, run};

fn errata(reading: Reading) -> Value {
    reading.errata().map(Erratum::id).collect()
}

#[test]
fn a_first_scenario_does_what_the_game_does() {
    for name in ["first.toml", "names.toml"] {
        let ran = run("run in --strict", fault_fixture(name)).exits(0);
        assert!(ran.out.contains("(reading: observed)"));
        run_scenario(&fault_fixture(name)).unwrap();
    }
    run("run in --reading documented", fault_fixture("first.toml")).exits(1);
}

#[test]
fn with_adds_to_the_documented_reading_and_without_takes_from_the_observed() {
    let (documented, observed) = (Reading::DOCUMENTED, Reading::OBSERVED);
    let (stop, glide) = (Erratum::DigStop, Erratum::DigGlide);
    for (file, flags, reading) in [
        ("", "", observed),
        ("with = ['dig-stop']", "", documented.with(stop)),
        ("with = []", "", documented),
        ("", "--with dig-stop", documented.with(stop)),
        ("without = ['dig-stop']", "", observed.without(stop)),
        ("", "--without dig-stop", observed.without(stop)),
        ("with = ['dig-stop']", "--without dig-glide", documented.with(stop)),
        ("without = ['dig-stop']", "--with dig-glide", documented.with(glide)),
        ("reading = 'observed'\nwithout = ['dig-stop']", "--with dig-stop", observed),
        ("reading = 'documented'", "--without dig-stop", documented),
        ("with = ['dig-stop']", "--reading observed", observed),
    ] {
        let folder = Folder::with(format!("{file}\n{}", fault_fixture("first.toml")));
        for line in ["run in", "sweep in", "find true --in in --plays 1 --save out"] {
            let report = folder.run(&format!("{line} --json {flags}")).json();
            assert_eq!(report["reading"], errata(reading), "{line} {flags}, with {file}");
        }
        assert_eq!(folder.run("run out --json").json()["reading"], errata(reading));
    }
}

#[test]
fn single_calls_and_records_stay_documented() {
    assert_eq!(Reading::default(), Reading::DOCUMENTED);
    for line in [
        "check in",
        "explain in",
        "find true",
        "verify --cases 9 --property true",
        "conform --cases 9 --json -- SELF step",
    ] {
        let line = if line.contains("--json") { line.to_owned() } else { format!("{line} --json") };
        assert_eq!(run(&line, RECORD).exits(0).json()["reading"], json!([]), "{line}");
    }
}

#[test]
fn a_characters_name_gives_its_animid_and_its_kind() {
    for (keys, animid, is_a_guest) in [
        ("name = 'Vi'", 0, false),
        ("name = 'kabbu'", 1, false),
        ("name = 'LEIF'", 2, false),
        ("name = 'Chompy'", 169, true),
        ("name = 'Kabbu2'", 0, false),
        ("name = 'Kabbu', animid = 0", 0, false),
        ("name = 'Leif', kind = 'temp'", 2, true),
        ("name = 'Chompy', kind = 'other'", 169, false),
    ] {
        let ending = run_scenario(&format!("seconds = 0.1\nfollower = [{{ {keys} }}]")).unwrap();
        let follower = ending.followers.values().next().unwrap();
        assert_eq!((follower.animid, follower.tempfollower), (animid, is_a_guest), "{keys}");
    }
}

#[test]
fn a_time_that_is_a_frames_but_for_rounding_means_that_frame() {
    let line = "sweep in --where `leader.velocity.y > 0` --json";
    let variants = run(line, fault_fixture("frames.toml")).exits(0).json_lines();
    let frames: Vec<&Value> = variants.iter().map(|variant| &variant["frame"]).collect();
    assert_eq!(frames, [18, 19, 20, 21, 22, 23, 24]);

    for (time, frame) in [
        ("0.316667", 19),
        ("0.300001", 18),
        ("0.3000014", 19),
        ("0.3167", 20),
        ("100.01667", 6001),
        ("100.0167", 6002),
    ] {
        let scenario = format!("seconds = 101\nexpect = [{{ that = 'false', at = {time} }}]");
        assert_eq!(run("run in --json", scenario).json()["failures"][0]["frame"], frame, "{time}");
    }
}

#[test]
fn a_count_is_explained_on_the_frame_where_it_went_wrong() {
    let hopping = "seconds = 10\nreading = 'documented'\nfollower = [{ name = 'Kabbu' }]\nact = [{ at = 0, walk = [1, 0] }]";
    let folder = Folder::with(hopping);
    folder.run("run in --csv rows").exits(0);
    let first_with = |rule: &str, nth: usize| {
        let rows = folder.read("rows");
        let row = rows.lines().filter(|row| row.contains(rule)).nth(nth).unwrap();
        row.split(',').next().unwrap().parse::<u32>().unwrap()
    };
    for (that, since) in [
        ("Kabbu.jumps == 0", Some(first_with("jump.probe", 0))),
        ("Kabbu.jumps == 2", Some(first_with("jump.probe", 2))),
        ("not Kabbu.dead implies not (Kabbu.teleports > 0)", Some(first_with("teleport.far", 0))),
        ("fired(fixed.move) < 1", Some(first_with("fixed.move", 0))),
        ("Kabbu.jumps > 999", None),
    ] {
        let scenario = format!("{hopping}\nexpect = [{{ that = '{that}' }}]");
        let failure = &run("run in --json", &scenario).exits(1).json()["failures"][0];
        assert_eq!(json!([failure["frame"], failure["since"]]), json!([600, since]), "{that}");
        let text = run("run in", &scenario).out;
        assert!(text.contains(&format!("--name Kabbu --frame {}", since.unwrap_or(600))), "{text}");
        assert_eq!(text.contains("--call fixed_update"), that.contains("fixed"));
    }
}

#[test]
fn set_is_the_same_as_editing_the_file() {
    let scenario = "seconds = 1\n[[follower]]\nname = 'K'\n'position.z' = 3\n\
        [[box]]\nname = 'b'\nmin = [5, 0, 0]\nmax = [6, 1, 1]\n\
        [[act]]\nname = 'grow'\nat = 0.2\nset = { 'b.max.x' = 9 }\n\
        [[act]]\nname = 'shift'\nat = 0.4\nset = { 'b.min.x' = 8 }\n\
        [[expect]]\nthat = 'K.position.z == 99'\nat = 0\n";
    for (set, old, new) in [
        ("shift.at=0.1", "at = 0.4", "at = 0.1"),
        ("grow.jump=true", "at = 0.2", "at = 0.2\njump = true"),
        ("K.follows=nobody", "name = 'K'", "name = 'K'\nfollows = 'nobody'"),
        ("grow.ability=fly", "at = 0.2", "at = 0.2\nability = 'fly'"),
        ("K.position=[1,0,2]", "'position.z' = 3", "position = [1, 0, 2]"),
        ("K.position.z=2", "'position.z' = 3", "position.z = 2"),
    ] {
        let by_flag = run(&format!("run in --set {set}"), scenario);
        let by_edit = run("run in", scenario.replace(old, new));
        assert_eq!(by_flag.status, by_edit.status, "{set}: {}", by_flag.err);
        let outcome = |text: &str| {
            text.lines()
                .filter(|line| line.contains("K ") || line.contains("found"))
                .map(String::from)
                .take(2)
                .collect::<Vec<_>>()
        };
        assert_eq!(outcome(&by_flag.out), outcome(&by_edit.out), "{set}");
    }
    let refusal = run("run in --set K.speed=4 --set shift.at=0.1", scenario).error_message();
    assert!(refusal.contains("--set shift.at=0.1: the box is inverted"), "{refusal}");
    // The line is the one in the user's file, although the change adds one above it.
    assert!(run("run in --set K.speed=4", scenario).out.contains("Line 18 fails"));
}

#[test]
fn a_slip_from_another_language_is_told_what_to_write() {
    let typed = fault_fixture("typed.toml");
    for (written, advice) in [
        ("0.5f", "write `0.5`, not `0.5f`"),
        (".5", "write `0.5`, not `.5`"),
        ("-5.", "write `-5`, not `-5.`"),
        ("[1, .5f, 0]", "write `0.5`, not `.5f`"),
        ("True", "write `true`, not `True`"),
        ("0.5 // near", "begin a comment with `#`"),
        ("0.5;", "leave out the semicolon"),
        ("new Vector3(1, 0, 2)", "square brackets"),
    ] {
        let message = run("run in", typed.replace("0.5f", written)).error_message();
        assert!(message.contains("line 7") && message.contains(advice), "{message}");
    }
}

#[test]
fn only_a_near_word_is_suggested() {
    assert!(!run("explain banana", "").error_message().contains("nearest"));
    assert!(!run("find before.banana", "").error_message().contains("nearest"));
    assert!(
        run("find before.onfround", "").error_message().contains("nearest is `before.onground`")
    );
    let swim = run("run in", "seconds = 1\nact = [{ at = 0, ability = 'swim' }]").error_message();
    assert!(swim.contains("expected one of `dig`, `fly`"), "{swim}");
}
