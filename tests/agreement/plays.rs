//! The search over plays: that it keeps to what a player can do, and that its audit can fail.

use std::ops::ControlFlow;

use followspec_calls::Implementation;
use followspec_calls::generator::Rng;
use followspec_check::conformance::LawSet;
use followspec_check::property::PropertyTallies;
use followspec_common::parallel::Sequential;
use followspec_fuzzing as fuzzing;
use followspec_reference::{call_shows_quirk, play_path};
use followspec_scenario::{Ability, Condition, Scenario, ScenarioEditor, parse};
use followspec_sim::play::{self, Play, Search, SearchGoal, Trial};
use followspec_sim::{Caller, Run};
use followspec_spec::{Quirk, Reading};

use crate::effort;
use followspec_common::text::join_with_and;

pub const PLAYGROUND: &str = include_str!("../../examples/plays/playground.toml");

pub fn on_the_model(scenario: &Scenario) -> Run<'_> {
    Run::new(scenario, Caller::Builtin(Implementation::Model), LawSet::default())
}

fn some_plays(quest: &SearchGoal, count: u64) -> Vec<Play> {
    (0..count).map(|index| play::random_play(quest, &mut Rng::new(effort::seed(), index))).collect()
}

/// Runs the scenario, and watches its leader as a referee would.
pub fn assert_a_player_could(text: &str) {
    let scenario = parse(text).unwrap();
    let acts = &scenario.setup.acts;
    assert!(acts.iter().all(|act| act.warp.is_none() && act.set.is_empty()), "{text}");
    let watch = format!("{text}\n[[expect]]\nthat = 'leader.onground'\neventually = true");
    let watched = parse(&watch).unwrap();
    let onground = watched.expectations.last().unwrap().condition.variables()[0];
    let mut run = on_the_model(&watched);
    let mut in_use = Ability::None;
    let mut frames_in_flight = 0;
    while !run.is_over() {
        let due = acts.iter().filter(|act| scenario.fps.frame_at(act.at) == run.frame() + 1);
        if let Some(ability) = due.filter_map(|act| act.ability).next_back() {
            let may_start = in_use == Ability::None && run.read(onground) == 1.0;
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
    let quest = SearchGoal::find(&scenario, &condition);
    let trials = play::try_plays(&quest, &some_plays(&quest, 48));
    for trial in &trials {
        assert_a_player_could(&play::failing_scenario_text(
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
fn the_referee_sees_a_flight_that_is_too_long() {
    assert_a_player_could(&format!("{PLAYGROUND}\n[[act]]\nat = 0\nability = \"fly\""));
}

#[test]
fn a_search_goes_alike_in_lanes_and_on_the_model() {
    let scenario = parse(&PLAYGROUND.replace("seconds = 10", "seconds = 1")).unwrap();
    let text = "Leif.position.z > 40 or previous(Kabbu.position.x) > 40";
    let condition = Condition::parse(text, &scenario.names).unwrap();
    let best = |on_engine: bool| -> Trial {
        let quest = SearchGoal { on_engine, ..SearchGoal::find(&scenario, &condition) };
        let mut search = Search::new(&quest, effort::seed());
        search.run(600, &Sequential, |_| ControlFlow::Continue(()));
        search.progress.best.unwrap()
    };
    let (in_lanes, alone) = (best(true), best(false));
    assert_eq!(in_lanes.play, alone.play);
    assert_eq!(in_lanes.nearest.distance, alone.nearest.distance);
    assert!(in_lanes.nearest.distance < 35.0, "{}", in_lanes.nearest.distance);
}

#[test]
fn the_audit_catches_an_engine_that_goes_its_own_way() {
    let scenario = parse(&PLAYGROUND.replace("seconds = 10", "seconds = 2")).unwrap();
    let none = PropertyTallies::default();
    let quest = SearchGoal::falsify(&scenario, &none);
    let plays = some_plays(&quest, 4);
    for trial in play::try_plays(&quest, &plays) {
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
    // These are told by the play's expectation alone, and not by any one call.
    let of_the_party = [
        Quirk::GatherLeavesGuests,
        Quirk::GuestSharesOffset,
        Quirk::ShortDigSkipsReset,
        Quirk::SwitchKeepsBodies,
    ];
    let mut played = 0;
    for &quirk in Quirk::ALL {
        let Some(text) = &quirk_play(quirk) else { continue };
        assert_a_player_could(text);
        let scenario = parse(text).unwrap();
        let mut run = on_the_model(&scenario);
        let mut is_shown = false;
        while run.advance().unwrap() {
            is_shown |=
                run.calls().iter().any(|call| call_shows_quirk(quirk, &call.case, &call.outcome));
        }
        assert!(is_shown || of_the_party.contains(&quirk), "{quirk}");
        assert!(run.result().unjudged == [None] && !run.result().has_failed(), "{quirk}");
        played += 1;
    }
    assert_eq!(played, 12);
}
