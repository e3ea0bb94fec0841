//! A scenario that the user plays, a few frames at a time.

use std::cell::RefCell;

use followspec_common::json::to_json_line;
use followspec_common::text::parse_id;
use followspec_report::{CompareReport, ReplayPage, RunConfig};
use followspec_scenario::{Ability, MAX_SECONDS, Scenario, ScenarioEditor, Time};
use followspec_sim::Run;
use followspec_sim::play::{Buttons, LiveController, Stick};
use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;
use wasm_bindgen::prelude::*;

use crate::answer::{Answer, refusal};
use crate::scenario::{Edited, parse, start};

/// A play goes on for so many frames at most, which a replay has room for: ten minutes at 60.
const MOST_FRAMES: u32 = 36_000;

struct Game {
    draft: ScenarioEditor,
    /// The first of them decides what the buttons can do.
    runs: Vec<Run<'static>>,
    pilot: LiveController<'static>,
    replay: ReplayPage,
}

thread_local! {
    static GAME: RefCell<Option<Game>> = const { RefCell::new(None) };
}

#[derive(Deserialize)]
struct TakeOver {
    #[serde(flatten)]
    edited: Edited,
    /// The scenario's own acts move the leader until this time.
    seconds: f64,
}

/// Gives the replay up to that time. A worker has one game, and ends with it.
#[wasm_bindgen]
pub fn take_over(request: &str) -> Answer {
    let TakeOver { edited, seconds } = serde_json::from_str(request)?;
    let (own, mut draft) = edited.settled()?;
    let frame = ((seconds * own.fps.per_second()).round() as u32).min(own.frame_count());
    draft.hand_over_to_player(&own, frame);
    let end = own.fps.seconds_at(frame + MOST_FRAMES).min(MAX_SECONDS);
    draft.set_duration(&own, Time::from_seconds(end));

    // The runs borrow their scenarios for as long as the worker lives.
    let ways: &'static [RunConfig] = edited.ways(parse(&draft.to_toml())?)?.leak();
    let mut game = Game {
        draft,
        runs: start(ways),
        pilot: LiveController::new(&ways[0].scenario),
        replay: ReplayPage::streaming(ways.len()),
    };
    game.record()?;
    for _ in 0..frame {
        game.run_frame()?;
    }

    let mut report = CompareReport::default();
    for (way, run) in ways.iter().zip(&game.runs) {
        report.runs.push(way.report(run, &edited.origin()));
    }
    let answer = to_json_line(&game.replay.data(&report, None));
    game.replay.take_frames();
    GAME.set(Some(game));
    Ok(answer)
}

#[derive(Deserialize)]
struct Advance {
    frames: u32,
    /// −1, 0 or 1 along each.
    x: i32,
    z: i32,
    ability: String,
    jump: bool,
    switch: bool,
}

#[derive(Serialize)]
struct Advanced {
    /// For each run.
    frames: Vec<Vec<Box<RawValue>>>,
    is_over: bool,
}

/// Plays some frames with the buttons held. The taps count in the first.
#[wasm_bindgen]
pub fn advance(request: &str) -> Answer {
    let Advance { frames, x, z, ability, jump, switch } = serde_json::from_str(request)?;
    let ability = parse_id("ability", &ability, &Ability::ALL, Ability::name).map_err(refusal)?;
    let mut buttons = Buttons { stick: Stick::toward(x, z), ability, jump, switch };
    with_game(|game| {
        for _ in 0..frames.min(game.frames_left()) {
            game.press(buttons);
            game.run_frame()?;
            buttons = Buttons { jump: false, switch: false, ..buttons };
        }
        let is_over = game.frames_left() == 0;
        Ok(to_json_line(&Advanced { frames: game.replay.take_frames(), is_over }))
    })
}

/// What has been played, as the text of a scenario.
#[wasm_bindgen]
pub fn played() -> Answer {
    with_game(|game| {
        let scenario = game.scenario();
        let now = scenario.fps.milliseconds_at(game.runs[0].frame().max(1));
        let mut draft = game.draft.clone();
        draft.set_duration(scenario, Time::from_milliseconds(now.next_multiple_of(100)));
        draft.add_acts(game.pilot.acts());
        Ok(to_json_line(&draft.to_toml()))
    })
}

fn with_game(job: impl FnOnce(&mut Game) -> Answer) -> Answer {
    GAME.with_borrow_mut(|game| job(game.as_mut().expect("take_over comes first")))
}

impl Game {
    fn scenario(&self) -> &'static Scenario {
        self.runs[0].scenario()
    }

    fn frames_left(&self) -> u32 {
        self.scenario().frame_count() - self.runs[0].frame()
    }

    fn press(&mut self, buttons: Buttons) {
        if let Some(act) = self.pilot.press(buttons, &self.runs[0]) {
            for run in &mut self.runs {
                run.queue_act(act.clone());
            }
        }
    }

    fn run_frame(&mut self) -> Result<(), JsError> {
        for run in &mut self.runs {
            run.advance()?;
        }
        self.record()
    }

    fn record(&mut self) -> Result<(), JsError> {
        for (index, run) in self.runs.iter().enumerate() {
            self.replay.add_frame(index, run)?;
        }
        Ok(())
    }
}
