//! Temporal operators, quantifiers and the names of time in a scenario's conditions.

use serde_json::{Value, json};

use crate::harness::{Folder, example, last_line, run};

/// The shield is up on frames 60 to 119. Maki joins on frame 150.
const SHIELD: &str = r#"
seconds = 3
follower = [{ name = "Kabbu" }, { name = "Maki", kind = "temp", present = false }]
act = [
  { at = 0.5, walk = [1, 0], set = { "world.stealth" = true, "camera.yaw" = 30 } },
  { at = 1, ability = "shield" },
  { at = 2, ability = "none", walk = [0, 0] },
  { at = 2.5, join = "Maki" },
]
"#;

fn expecting(scenario: &str, condition: &str) -> String {
    format!("{scenario}\n[[expect]]\nfrom = 0\nthat = '{condition}'\n")
}

fn first_failure(scenario: &str, condition: &str) -> Value {
    run("run in --json", expecting(scenario, condition)).exits(1).json()["failures"][0].clone()
}

#[test]
fn each_operator_holds_on_exactly_its_frames() {
    for (condition, first, last) in [
        ("leader.shield", 60, 119),
        ("held(leader.shield, 0.5)", 90, 119),
        ("held(leader.shield, 0)", 60, 119),
        ("held(leader.shield, 0.316667)", 79, 119),
        ("held(leader.shield, 0.317)", 80, 119),
        ("held(true, 1)", 61, 180),
        ("recently(leader.shield, 0.5)", 60, 149),
        ("previous(recently(leader.shield, 0.5))", 61, 150),
        ("once(leader.shield)", 60, 180),
        ("leader.walking since leader.shield", 60, 119),
        ("not leader.shield since frame == 10", 10, 59),
        ("first", 1, 1),
        ("previous(first)", 1, 2),
        ("leader.walking", 30, 119),
        ("world.stealth and camera.yaw == 30", 30, 180),
        ("time >= 0.3 and time < 1", 18, 59),
        ("any(follower.tempfollower)", 150, 180),
        ("all(follower.mainparty)", 1, 149),
    ] {
        let exactly = format!("({condition}) == (frame >= {first} and frame <= {last})");
        let scenario = expecting(SHIELD, &exactly);
        run("run in", &scenario).exits(0);
        let vary = "[[vary]]\nkey = 'Kabbu.speed'\nfrom = 4\nto = 6\nsteps = 3\n";
        run("sweep in", scenario + vary).exits(0);
    }
}

#[test]
fn a_window_is_in_seconds_at_any_frame_rate() {
    let scenario = expecting(SHIELD, "held(leader.shield, 0.5) == (time >= 1.5 and time < 2)");
    run("compare in --fps 30,60,144", scenario).exits(0);
}

#[test]
fn jumped_is_true_on_the_frames_on_which_the_count_rises() {
    let same = "all(follower.jumped == (follower.jumps > previous(follower.jumps)))";
    run("run in", expecting(&example("ledge"), same)).exits(0);
    assert!(first_failure(&example("ledge"), "not Kabbu.jumped")["frame"].as_u64() > Some(1));
}

#[test]
fn a_failure_dates_its_premise_and_its_conclusion_and_names_the_follower() {
    let condition = "held(leader.walking, 0.25) implies all(not follower.forcemove or time < 0.9)";
    let failure = first_failure(SHIELD, condition);
    let dates = [&failure["premise_since"], &failure["conclusion_since"], &failure["frame"]];
    assert_eq!(dates, [&json!(45), &json!(54), &json!(54)]);
    assert!(failure["found"].as_array().unwrap().contains(&json!("Kabbu.forcemove is true")));
    assert!(!failure["found"].to_string().contains("Maki"), "{failure}");
    let text = run("run in", expecting(SHIELD, condition)).out;
    assert!(
        text.contains("began to hold at frame 45 (0.750 s), and the conclusion broke at frame 54"),
        "{text}"
    );
}

#[test]
fn all_of_nobody_and_a_premise_that_no_follower_meets_are_not_judged() {
    let alone = "seconds = 1\nfollower = [{ name = 'Maki', kind = 'temp', present = false }]";
    for (scenario, condition, reason) in [
        (alone, "all(follower.dead)", "`all` had no follower"),
        (alone, "first or all(follower.dead)", "`all` had no follower"),
        ("seconds = 1", "all(follower.dead)", "`all` had no follower"),
        (SHIELD, "all(follower.dead implies false)", "its premise `follower.dead` never held"),
        (SHIELD, "held(leader.shield, 2) implies false", "never held"),
    ] {
        let ran = run("run in", expecting(scenario, condition)).exits(1);
        assert!(last_line(&ran).contains("not judged") && ran.out.contains(reason), "{}", ran.out);
    }
    run("find --in in --plays 20 `all(follower.dead)`", alone).exits(1);
    let joins = format!("{alone}\nact = [{{ at = 0.5, join = 'Maki' }}]");
    for past in [
        "once(all(follower.dead))",
        "recently(all(follower.dead), 9)",
        "true since all(follower.dead)",
    ] {
        run(&format!("find --in in --plays 20 `{past}`"), &joins).exits(1);
        run(&format!("find --in in --plays 20 `{}`", past.replace("all(", "all(not ")), &joins)
            .exits(0);
    }
    run("run in", expecting(SHIELD, "all(follower.tempfollower implies time >= 2.5)")).exits(0);
}

#[test]
fn all_does_not_take_the_guard_from_a_guest_who_is_named() {
    run("run in", expecting(SHIELD, "all(not follower.dead) and Maki.present == (time >= 2.5)"))
        .exits(0);
    run("run in", expecting(SHIELD, "all(not follower.dead) and (Maki.dead or time >= 2.5)"))
        .exits(0);
}

#[test]
fn a_scenarios_own_names_win_over_the_new_words() {
    for name in ["time", "frame", "first", "since", "once", "all", "follower"] {
        let scenario =
            format!("seconds = 1\nfollower = [{{ name = '{name}', speed = 7 }}, {{ name = 'B' }}]");
        let condition = format!("{name}.speed == 7 and time > 0 and frame > 0 and once(first)");
        run("run in", expecting(&scenario, &condition)).exits(0);
    }
}

#[test]
fn the_search_among_plays_is_guided_through_time() {
    let folder = Folder::with("seconds = 6\nfollower = [{ name = 'Kabbu' }]");
    let condition =
        "once(leader.position.x > 9) and held(length(leader.position - [3, 0, -6]) < 1, 1)";
    folder.run(&format!("find --in in --plays 20000 --save found.toml `{condition}`")).exits(0);
    folder.run("run found.toml").exits(0);
}

#[test]
fn a_mistake_says_what_to_write() {
    for (condition, advice) in [
        ("follower.dead", "write `all(follower.dead …)`"),
        ("all(follower.daed)", "the nearest is `dead`"),
        ("held(Kabbu.dead, Kabbu.speed)", "a number of seconds"),
        ("world.probe_hit", "belongs to one call"),
    ] {
        let message = run("run in", expecting(SHIELD, condition)).error_message();
        assert!(message.contains(advice) && message.contains('^'), "{message}");
    }
}
