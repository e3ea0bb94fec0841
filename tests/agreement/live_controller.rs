//! `LiveController`: a saved session replays exactly, and holds only what a player can do.

use followspec_calls::generator::{RandomSource, Rng};
use followspec_scenario::{Ability, Act, Fps, ScenarioEditor, Time, parse};
use followspec_sim::Run;
use followspec_sim::play::{Buttons, LiveController, Stick};

use crate::effort;
use crate::plays::{PLAYGROUND, assert_is_playable};

const FLIGHT: &str = include_str!("../../examples/scenarios/flight.toml");
const IDLE: Buttons =
    Buttons { stick: Stick::RELEASED, ability: Ability::None, jump: false, switch: false };

struct Session {
    text: String,
    acts: Vec<Act>,
    /// The state of every character on each frame.
    frames: Vec<String>,
}

fn snapshot(run: &Run) -> String {
    format!("{:?} {:?}", run.leader(), run.followers())
}

/// Takes control after frame `taken_at`, and plays until 8 s. `buttons` is given the time.
fn play(text: &str, fps: f64, taken_at: u32, mut buttons: impl FnMut(f64) -> Buttons) -> Session {
    let mut original = parse(text).unwrap();
    original.fps = Fps::new(fps).unwrap();
    let mut editor = ScenarioEditor::without_variants(text);
    editor.set_fps(original.fps);
    editor.hand_over_to_player(&original, taken_at);
    editor.set_duration(&original, Time::from_seconds(8.0));
    let scenario = parse(&editor.to_toml()).unwrap();
    let mut run = Run::on_model(&scenario);
    let mut controller = LiveController::new(&scenario);
    let mut frames = Vec::new();
    while !run.is_over() {
        if run.frame() >= taken_at
            && let Some(act) = controller.press(buttons(run.seconds()), &run)
        {
            run.queue_act(act);
        }
        run.advance().unwrap();
        frames.push(snapshot(&run));
    }
    editor.add_acts(controller.acts());
    Session { text: editor.to_toml(), acts: controller.acts().to_vec(), frames }
}

fn frames_of(text: &str) -> Vec<String> {
    let scenario = parse(text).unwrap();
    let mut run = Run::on_model(&scenario);
    let mut frames = Vec::new();
    while run.advance().unwrap() {
        frames.push(snapshot(&run));
    }
    frames
}

/// Random button presses.
fn random_buttons(index: u64) -> impl FnMut(f64) -> Buttons {
    let mut rng = Rng::new(effort::seed(), index);
    let mut held = IDLE;
    move |_| {
        if rng.chance(2) {
            held.stick = Stick::toward(rng.pick(&[-1, 0, 1]), rng.pick(&[-1, 0, 1]));
        }
        if rng.chance(1) {
            held.ability = if rng.chance(16) { Ability::None } else { rng.pick(&Ability::ALL) };
        }
        Buttons { jump: rng.chance(2), switch: rng.chance(1), ..held }
    }
}

#[test]
fn a_saved_session_replays_exactly() {
    let scenarios = [
        PLAYGROUND,
        FLIGHT,
        include_str!("../../examples/scenarios/lift.toml"),
        include_str!("../../examples/scenarios/party.toml"),
    ];
    for (text, index) in scenarios.into_iter().zip(0..) {
        for (fps, taken_at) in [(60.0, 0), (29.97, 20), (144.0, 200)] {
            let played = play(text, fps, taken_at, random_buttons(index));
            assert!(played.acts.len() > 10);
            assert!(played.frames == frames_of(&played.text), "{}", played.text);
        }
    }
}

#[test]
fn live_input_does_only_what_a_player_can() {
    for index in 0..8 {
        assert_is_playable(&play(PLAYGROUND, 60.0, 0, random_buttons(index)).text);
    }
}

#[test]
fn a_flight_ends_by_itself_and_needs_a_new_press() {
    let played = play(PLAYGROUND, 60.0, 0, |_| Buttons { ability: Ability::Fly, ..IDLE });
    let abilities: Vec<_> = played.acts.iter().map(|act| (act.at.seconds(), act.ability)).collect();
    assert_eq!(abilities, [(0.0, Some(Ability::Fly)), (4.0, Some(Ability::None))]);
}

#[test]
fn an_ability_that_is_pressed_in_the_air_waits_for_the_ground() {
    let played = play(PLAYGROUND, 60.0, 0, |seconds| match seconds {
        0.0 => Buttons { jump: true, ..IDLE },
        _ => Buttons { ability: Ability::Dig, ..IDLE },
    });
    let [jump, dig] = &played.acts[..] else { panic!("{}", played.text) };
    assert!(jump.jump && dig.ability == Some(Ability::Dig) && dig.at.seconds() > 0.3);
}

#[test]
fn taking_over_keeps_the_past_and_the_flight_and_lets_go_of_the_stick() {
    let played = play(FLIGHT, 60.0, 90, |_| IDLE);
    assert!(played.frames[..90] == frames_of(FLIGHT)[..90]);
    assert!(played.frames[89..200].iter().all(|frame| frame.contains("flying: true")));
    assert!(played.frames.last().unwrap().contains("flying: false"));
    assert_eq!(played.acts[0].walk, Some(Stick::RELEASED.direction()));
    assert!(parse(&played.text).unwrap().expectations.is_empty());
}

#[test]
fn a_flight_that_was_taken_over_ends_as_its_button_is_released_or_another_is_pressed() {
    for (ability, last_flying_frame) in [(Ability::Fly, 150), (Ability::Shield, 120)] {
        let played = play(FLIGHT, 60.0, 90, |seconds| match seconds {
            2.0..2.5 => Buttons { ability, ..IDLE },
            _ => IDLE,
        });
        let last = played.frames.iter().rposition(|frame| frame.contains("flying: true"));
        assert_eq!(last, Some(last_flying_frame - 1), "{}", played.text);
        assert!(played.frames == frames_of(&played.text), "{}", played.text);
    }
}

#[test]
fn later_acts_keep_what_happens_to_the_party() {
    let text =
        "seconds = 3\nact = [{ at = 1, walk = [1, 0] }, { at = 2, jump = true, warp = [5, 0, 0] }]";
    let acts = parse(&play(text, 60.0, 0, |_| IDLE).text).unwrap().setup.acts;
    let [warp] = &acts[..] else { panic!("{acts:?}") };
    assert!(warp.warp.is_some() && !warp.jump);
}

#[test]
fn a_second_play_continues_the_first() {
    let jump = Act { jump: true, ..Act::default() };
    let mut editor = ScenarioEditor::without_variants("seconds = 1");
    editor.add_acts([&jump]);
    editor.add_acts([&jump]);
    let text = editor.to_toml();
    let comments: Vec<&str> = text.lines().filter(|line| line.starts_with('#')).collect();
    assert_eq!(comments, ["# The play begins here.", "# The play goes on here."]);
}
