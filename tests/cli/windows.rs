//! The windows of a found play, held against a sweep of each act over every frame.

use serde_json::{Value, json};

use crate::harness::{Folder, read, run};

/// The frames to which the added act can be moved, by a sweep of the saved scenario at its first length.
fn frames_that_work(saved: &str, seconds: i64, act: usize, condition: &str) -> Vec<u64> {
    let mut scenario: toml::Table = saved.parse().unwrap();
    scenario["seconds"] = seconds.into();
    scenario["act"][act].as_table_mut().unwrap().insert("name".into(), "moved".into());
    let frames = seconds * 60;
    let text = format!(
        "{scenario}\n[[vary]]\nkey = 'moved.frame'\nfrom = 1\nto = {frames}\nsteps = {frames}"
    );
    let lines = run(&format!("sweep in --json --where `{condition}`"), text).json_lines();
    lines.iter().map(|line| line["values"]["moved.frame"].as_u64().unwrap()).collect()
}

#[test]
fn a_window_is_the_whole_stretch_of_frames_that_work() {
    let wall = read("examples/plays/wall.toml");
    let open = "seconds = 3\nfollower = [{ name = 'Kabbu' }]";
    for (scenario, condition) in [
        (&*wall, "Leif.position.x > 4.6"),
        (open, "leader.position.x > 5 and time < 2"),
        (open, "once(Kabbu.kinematic) and not Kabbu.kinematic"),
    ] {
        let found = run(&format!("find `{condition}` --in in --plays 20000 --json"), scenario)
            .exits(0)
            .json();
        let windows = found["windows"].as_array().unwrap();
        assert_eq!(
            (json!(windows.len()), &found["windows_complete"]),
            (found["acts"].clone(), &json!(true))
        );
        let seconds = scenario.parse::<toml::Table>().unwrap()["seconds"].as_integer().unwrap();
        for (act, window) in windows.iter().enumerate() {
            let [first, frame, last] =
                ["first", "frame", "last"].map(|key| window[key].as_u64().unwrap());
            let works =
                frames_that_work(found["scenario"].as_str().unwrap(), seconds, act, condition);
            assert!(
                (first..=last).contains(&frame) && (first..=last).all(|one| works.contains(&one)),
                "{found}"
            );
            if scenario == wall || condition.contains("time") {
                assert!(!works.contains(&(first - 1)) && !works.contains(&(last + 1)), "{found}");
            }
        }
    }
}

#[test]
fn an_act_with_one_frame_is_frame_perfect() {
    let folder = Folder::with("seconds = 1");
    let find = "find `frame == 20 and leader.walking and not previous(leader.walking)` --in in --plays 20000";
    assert!(folder.run(find).exits(0).out.contains("It needs 1 frame-perfect act."));
    let windows = folder.run(&format!("{find} --json")).json()["windows"].clone();
    assert_eq!(windows, json!([{"frame": 20, "first": 20, "last": 20}]));
    assert_eq!(folder.run("find false --in in --plays 5 --json").json()["windows"], Value::Null);
}

#[test]
fn of_two_plays_that_are_as_short_the_more_forgiving_wins() {
    // The earlier way is frame-perfect, and is the one that shrinking alone prefers.
    let condition = "leader.walking and not previous(leader.walking) and (frame == 6 or (frame >= 31 and frame <= 50))";
    for seed in 0..4 {
        let found = run(
            &format!("find `{condition}` --in in --plays 20000 --json --seed {seed}"),
            "seconds = 1",
        )
        .json();
        assert_eq!([&found["windows"][0]["first"], &found["windows"][0]["last"]], [31, 50]);
    }
}

#[test]
fn a_dig_works_on_the_frame_that_is_reported() {
    let open = "seconds = 1.5\nfollower = [{ name = 'Kabbu' }]";
    // `at = 0` would be underground on frame 56, which no press on frame 1 is.
    run("find `leader.digging and frame <= 56` --in in --plays 3000", open).exits(1);
    let condition = "leader.digging and frame <= 58";
    let found =
        run(&format!("find `{condition}` --in in --plays 3000 --json"), open).exits(0).json();
    assert_eq!([&found["windows"][0]["first"], &found["windows"][0]["last"]], [1, 2]);
    assert_eq!(frames_that_work(found["scenario"].as_str().unwrap(), 2, 0, condition), [1, 2]);
}
