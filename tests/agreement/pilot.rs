//! A person at the controls: what is saved goes as it was played, and keeps to what a player can do.

use followspec_calls::generator::{RandomSource, Rng};
use followspec_scenario::{Ability, Act, Fps, ScenarioEditor, Time, parse};
use followspec_sim::Run;
use followspec_sim::play::{Buttons, LiveController, Stick};

use crate::effort;
use crate::plays::{PLAYGROUND, assert_a_player_could, on_the_model};

const IDLE: Buttons =
    Buttons { stick: Stick::RELEASED, ability: Ability::None, jump: false, switch: false };

struct Played {
    text: String,
    acts: Vec<Act>,
    /// How everybody stood on each frame.
    frames: Vec<String>,
}

fn stand(run: &Run) -> String {
    format!("{:?} {:?}", run.leader(), run.followers())
}

/// Takes over after a frame, and plays until 8 s. `buttons` is given the time.
fn play(text: &str, fps: f64, taken_at: u32, mut buttons: impl FnMut(f64) -> Buttons) -> Played {
    let mut own = parse(text).unwrap();
    own.fps = Fps::new(fps).unwrap();
    let mut draft = ScenarioEditor::without_variants(text);
    draft.set_fps(own.fps);
    draft.hand_over_to_player(&own, taken_at);
    draft.set_duration(&own, Time::from_seconds(8.0));
    let scenario = parse(&draft.to_toml()).unwrap();
    let mut run = on_the_model(&scenario);
    let mut pilot = LiveController::new(&scenario);
    let mut frames = Vec::new();
    while !run.is_over() {
        if run.frame() >= taken_at
            && let Some(act) = pilot.press(buttons(run.seconds()), &run)
        {
            run.queue_act(act);
        }
        run.advance().unwrap();
        frames.push(stand(&run));
    }
    draft.add_acts(pilot.acts());
    Played { text: draft.to_toml(), acts: pilot.acts().to_vec(), frames }
}

fn frames_of(text: &str) -> Vec<String> {
    let scenario = parse(text).unwrap();
    let mut run = on_the_model(&scenario);
    let mut frames = Vec::new();
    while run.advance().unwrap() {
        frames.push(stand(&run));
    }
    frames
}

fn mashing(index: u64) -> impl FnMut(f64) -> Buttons {
    let mut random = Rng::new(effort::seed(), index);
    let mut held = IDLE;
    move |_| {
        if random.chance(2) {
            held.stick = Stick::toward(random.pick(&[-1, 0, 1]), random.pick(&[-1, 0, 1]));
        }
        if random.chance(1) {
            held.ability =
                if random.chance(16) { Ability::None } else { random.pick(&Ability::ALL) };
        }
        Buttons { jump: random.chance(2), switch: random.chance(1), ..held }
    }
}

#[test]
fn what_is_saved_goes_as_it_was_played() {
    let scenarios = [
        PLAYGROUND,
        include_str!("../../examples/scenarios/flight.toml"),
        include_str!("../../examples/scenarios/lift.toml"),
        include_str!("../../examples/scenarios/party.toml"),
    ];
    for (text, index) in scenarios.into_iter().zip(0..) {
        for (fps, taken_at) in [(60.0, 0), (29.97, 20), (144.0, 200)] {
            let played = play(text, fps, taken_at, mashing(index));
            assert!(played.acts.len() > 10);
            assert!(played.frames == frames_of(&played.text), "{}", played.text);
        }
    }
}

#[test]
fn a_pilot_does_only_what_a_player_can() {
    for index in 0..8 {
        assert_a_player_could(&play(PLAYGROUND, 60.0, 0, mashing(index)).text);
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
fn taking_over_keeps_the_past_and_lets_go_of_the_controls() {
    let flight = include_str!("../../examples/scenarios/flight.toml");
    let played = play(flight, 60.0, 90, |_| IDLE);
    assert!(played.frames[..90] == frames_of(flight)[..90]);
    assert!(played.frames[89].contains("flying: true"));
    assert!(played.frames[90].contains("flying: false"));
    assert_eq!(played.acts[0].walk, Some(Stick::RELEASED.direction()));
    assert!(parse(&played.text).unwrap().expectations.is_empty());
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
fn a_second_play_goes_on_from_the_first() {
    let jump = Act { jump: true, ..Act::default() };
    let mut draft = ScenarioEditor::without_variants("seconds = 1");
    draft.add_acts([&jump]);
    draft.add_acts([&jump]);
    let text = draft.to_toml();
    let comments: Vec<&str> = text.lines().filter(|line| line.starts_with('#')).collect();
    assert_eq!(comments, ["# The play begins here.", "# The play goes on here."]);
}
