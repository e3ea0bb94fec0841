//! The search over plays: it does only what a player can, its audit can fail, and the plays that
//! demonstrate quirks still do.

use std::ops::ControlFlow;

use followspec_calls::generator::Rng;
use followspec_check::expr::Observation;
use followspec_check::property::PropertyTallies;
use followspec_common::text::join_with_and;
use followspec_common::workers::Sequential;
use followspec_fuzzing as fuzzing;
use followspec_reference::{call_shows_quirk, play_path};
use followspec_scenario::{Ability, Condition, Scenario, ScenarioEditor, parse};
use followspec_sim::Run;
use followspec_sim::play::{self, Play, Search, SearchGoal, Trial};
use followspec_spec::{Quirk, Reading};

use crate::effort;

pub const PLAYGROUND: &str = include_str!("../../examples/plays/playground.toml");

fn random_plays(goal: &SearchGoal, count: u64) -> Vec<Play> {
    (0..count).map(|index| play::random_play(goal, &mut Rng::new(effort::seed(), index))).collect()
}

/// Runs the scenario, and checks that a player could have made its acts. This shares no code with
/// the gamepad, which enforces the same rules.
pub fn assert_is_playable(text: &str) {
    let scenario = parse(text).unwrap();
    let acts = &scenario.setup.acts;
    assert!(acts.iter().all(|act| act.warp.is_none() && act.set.is_empty()), "{text}");
    let watch = format!("{text}\n[[expect]]\nthat = 'leader.onground'\neventually = true");
    let watched = parse(&watch).unwrap();
    let onground = watched.expectations.last().unwrap().condition.variables()[0];
    let mut run = Run::on_model(&watched);
    let mut in_use = Ability::None;
    let mut frames_in_flight = 0;
    while !run.is_over() {
        let due = acts.iter().filter(|act| scenario.fps.frame_at(act.at) == run.frame() + 1);
        if let Some(ability) = due.filter_map(|act| act.ability).next_back() {
            let may_start = in_use == Ability::None && run.snapshot().read(onground) == 1.0;
            assert!(ability == Ability::None || may_start, "frame {}:\n{text}", run.frame());
            in_use = ability;
        }
        run.advance().unwrap();
        frames_in_flight = if run.leader().flying { frames_in_flight + 1 } else { 0 };
        assert!(
            scenario.fps.seconds_at(frames_in_flight) <= 4.0,
            "the flight is too long:\n{text}"
        );
    }
    assert_eq!(run.result().ignored_acts, [], "{text}");
}

#[test]
fn a_play_does_only_what_a_player_can() {
    let scenario = parse(PLAYGROUND).unwrap();
    // This ends most plays early, and some with an ability in use.
    let condition = Condition::parse("leader.position.y > 0.8", &scenario.names).unwrap();
    let goal = SearchGoal::find(&scenario, &condition);
    let trials = play::try_plays(&goal, &random_plays(&goal, 48));
    for trial in &trials {
        assert_is_playable(&play::failing_scenario_text(
            ScenarioEditor::without_variants(PLAYGROUND),
            trial,
        ));
    }
    let used = |ability| {
        trials.iter().flat_map(|trial| &trial.acts).any(|act| act.ability == Some(ability))
    };
    assert!(Ability::ALL.into_iter().all(used));
    assert!(trials.iter().any(|trial| trial.release.is_some()));
}

#[test]
#[should_panic(expected = "the flight is too long")]
fn a_flight_that_is_too_long_is_not_playable() {
    let fly = "[leader]\nflight_time = 5\n[[act]]\nat = 0\nability = 'fly'";
    assert_is_playable(&format!("{PLAYGROUND}\n{fly}"));
}

#[test]
fn a_play_flies_for_as_long_as_the_scenario_allows() {
    let flies_for = |flight_time: f32| {
        let text = format!(
            "seconds = 8\nleader.flight_time = {flight_time}\nplay.inputs = ['walk', 'fly']"
        );
        let scenario = parse(&text).unwrap();
        let condition = Condition::parse("leader.position.y > 9", &scenario.names).unwrap();
        let goal = SearchGoal::find(&scenario, &condition);
        let trials = play::try_plays(&goal, &random_plays(&goal, 200));
        let inputs = trials.iter().flat_map(|trial| &trial.play.inputs);
        inputs.filter_map(|input| Some(input.hold?.length)).max().unwrap()
    };
    assert_eq!(flies_for(0.5), 500);
    assert!(flies_for(7.0) > 4000);
}

#[test]
fn a_search_gives_the_same_result_on_both_backends() {
    let scenario = parse(&PLAYGROUND.replace("seconds = 10", "seconds = 1")).unwrap();
    let text = "Leif.position.z > 40 or previous(Kabbu.position.x) > 40";
    let condition = Condition::parse(text, &scenario.names).unwrap();
    let best = |on_engine: bool| -> Trial {
        let goal = SearchGoal { on_engine, ..SearchGoal::find(&scenario, &condition) };
        let mut search = Search::new(&goal, effort::seed());
        search.run(600, &Sequential, |_| ControlFlow::Continue(()));
        search.progress.best.unwrap()
    };
    let (simd, scalar) = (best(true), best(false));
    assert_eq!(simd.play, scalar.play);
    assert_eq!(simd.nearest.distance, scalar.nearest.distance);
    assert!(simd.nearest.distance < 35.0, "{}", simd.nearest.distance);
}

#[test]
fn the_audit_catches_an_engine_that_differs_from_the_model() {
    let scenario = parse(&PLAYGROUND.replace("seconds = 10", "seconds = 2")).unwrap();
    let none = PropertyTallies::default();
    let goal = SearchGoal::falsify(&scenario, &none);
    let plays = random_plays(&goal, 4);
    for trial in play::try_plays(&goal, &plays) {
        assert!(trial.audit.unwrap().passed());
        // The planted bug: the engine was given another reading.
        let other = Scenario { reading: Reading::DOCUMENTED, ..scenario.clone() };
        let audit = play::audit(
            &SearchGoal::falsify(&other, &none),
            &none,
            &trial.acts,
            trial.frames,
            trial.checksum,
        )
        .unwrap();
        assert!(audit.is_lawful && !audit.engine_agrees);
    }
}

#[test]
fn the_fuzzers_seeds_pass() {
    let folder = format!("{}/fuzz/seeds/plays", crate::ROOT);
    let mut most_rules = 0;
    for entry in std::fs::read_dir(folder).unwrap() {
        let reached = fuzzing::check_plays(&std::fs::read(entry.unwrap().path()).unwrap()).unwrap();
        most_rules = most_rules.max(reached.iter().count());
    }
    assert!(most_rules >= 20, "{most_rules}");
}

fn quirk_play(quirk: Quirk) -> Option<String> {
    std::fs::read_to_string(format!("{}/{}", crate::ROOT, play_path(quirk))).ok()
}

#[test]
fn the_reference_has_a_fresh_summary_of_each_quirks_play() {
    let mut summaries = String::new();
    for &quirk in Quirk::ALL {
        let Some(text) = quirk_play(quirk) else { continue };
        let scenario = parse(&text).unwrap();
        let mut steps = Vec::new();
        for act in &scenario.setup.acts {
            steps.push(format!(
                "{} at {} s",
                play::describe_act(act).replace('[', "\\["),
                act.at.seconds()
            ));
        }
        let steps = if steps.is_empty() { "does nothing".to_owned() } else { join_with_and(steps) };
        let frame = *scenario.expectation_frames(&scenario.expectations[0]).start();
        let seconds = scenario.fps.seconds_at(frame);
        summaries +=
            &format!("{} The player {steps}, and it shows at {seconds:.2} s\n", quirk.id());
    }
    let path = format!("{}/src/reference/quirk_plays.txt", crate::ROOT);
    if std::env::var_os("FOLLOWSPEC_BLESS").is_some() {
        std::fs::write(&path, &summaries).unwrap();
    }
    let saved = std::fs::read_to_string(&path).unwrap();
    assert_eq!(saved, summaries, "to write it again: FOLLOWSPEC_BLESS=1 cargo test");
}

#[test]
fn each_quirks_play_has_a_frame_rate_that_the_game_offers() {
    for &quirk in Quirk::ALL {
        let Some(text) = &quirk_play(quirk) else { continue };
        let fps = parse(text).unwrap().fps.per_second();
        assert!(fps == 30.0 || (60.0..120.0).contains(&fps), "{quirk}");
    }
    let text = quirk_play(Quirk::FrameRateMatters).unwrap();
    assert!(followspec::testing::run_scenario(&text.replace("fps = 72", "fps = 60")).is_err());
}

#[test]
fn each_quirks_play_is_a_players_and_shows_the_quirk() {
    // These are shown by the play's expectation alone, and not by any one call.
    let party_quirks = [
        Quirk::GatherLeavesGuests,
        Quirk::GuestSharesOffset,
        Quirk::ShortDigSkipsReset,
        Quirk::SwitchKeepsBodies,
    ];
    let mut played = 0;
    for &quirk in Quirk::ALL {
        let Some(text) = &quirk_play(quirk) else { continue };
        assert_is_playable(text);
        let scenario = parse(text).unwrap();
        let mut run = Run::on_model(&scenario);
        let mut is_shown = false;
        while run.advance().unwrap() {
            is_shown |=
                run.calls().iter().any(|call| call_shows_quirk(quirk, &call.case, &call.outcome));
        }
        assert!(is_shown || party_quirks.contains(&quirk), "{quirk}");
        assert!(run.result().unjudged == [None] && !run.result().has_failed(), "{quirk}");
        played += 1;
    }
    assert_eq!(played, 13);
}
