//! Lets the user control the leader in the playground. The page calls `take_over` to start a game,
//! `advance` to run a few frames with the buttons that are held, and `played` to get the game as a
//! scenario.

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

use super::{EditorState, parse};
use crate::response::{JsonResult, js_error};

/// The length of the longest game, which still fits in a replay: ten minutes at 60 fps.
const MAX_FRAMES: u32 = 36_000;

struct Game {
    editor: ScenarioEditor,
    /// One for each selected reading. The state of the first decides what the buttons can do.
    runs: Vec<Run<'static>>,
    controller: LiveController<'static>,
    replay: ReplayPage,
}

thread_local! {
    static GAME: RefCell<Option<Game>> = const { RefCell::new(None) };
}

#[derive(Deserialize)]
struct TakeOverRequest {
    #[serde(flatten)]
    state: EditorState,
    /// The scenario's own acts move the leader until this time.
    seconds: f64,
}

/// Starts a game, and returns the replay so far. A worker hosts one game, and ends with it.
#[wasm_bindgen]
pub fn take_over(request: &str) -> JsonResult {
    let TakeOverRequest { state, seconds } = serde_json::from_str(request)?;
    let (scenario, mut editor) = state.resolve()?;
    let frame = ((seconds * scenario.fps.per_second()).round() as u32).min(scenario.frame_count());
    editor.hand_over_to_player(&scenario, frame);
    let end = scenario.fps.seconds_at(frame + MAX_FRAMES).min(MAX_SECONDS);
    editor.set_duration(&scenario, Time::from_seconds(end));

    // The runs borrow their scenarios for as long as the worker lives.
    let configs: &'static [RunConfig] =
        state.run_configs(parse(&editor.to_toml(), state.fps()?)?)?.leak();
    let mut game = Game {
        editor,
        runs: configs.iter().map(|config| Run::on_model(&config.scenario)).collect(),
        controller: LiveController::new(&configs[0].scenario),
        replay: ReplayPage::streaming(configs.len()),
    };
    game.record()?;
    for _ in 0..frame {
        game.run_frame()?;
    }

    let mut report = CompareReport::default();
    for (config, run) in configs.iter().zip(&game.runs) {
        report.runs.push(config.report(run, &state.origin()));
    }
    let response = to_json_line(&game.replay.data(&report, None));
    game.replay.take_frames();
    GAME.set(Some(game));
    Ok(response)
}

#[derive(Deserialize)]
struct AdvanceRequest {
    frames: u32,
    /// The stick: −1, 0 or 1 along each axis.
    x: i32,
    z: i32,
    ability: String,
    jump: bool,
    switch: bool,
}

#[derive(Serialize)]
struct AdvanceResponse {
    /// The new frames of each run.
    frames: Vec<Vec<Box<RawValue>>>,
    is_over: bool,
}

/// Runs some frames with the buttons held. `jump` and `switch` apply only to the first frame.
#[wasm_bindgen]
pub fn advance(request: &str) -> JsonResult {
    let AdvanceRequest { frames, x, z, ability, jump, switch } = serde_json::from_str(request)?;
    let ability = parse_id("ability", &ability, &Ability::ALL, Ability::name).map_err(js_error)?;
    let mut buttons = Buttons { stick: Stick::toward(x, z), ability, jump, switch };
    with_game(|game| {
        for _ in 0..frames.min(game.frames_left()) {
            game.press(buttons);
            game.run_frame()?;
            buttons = Buttons { jump: false, switch: false, ..buttons };
        }
        let is_over = game.frames_left() == 0;
        Ok(to_json_line(&AdvanceResponse { frames: game.replay.take_frames(), is_over }))
    })
}

/// Returns the game so far, as the text of a scenario.
#[wasm_bindgen]
pub fn played() -> JsonResult {
    with_game(|game| {
        let scenario = game.scenario();
        let now = scenario.fps.milliseconds_at(game.runs[0].frame().max(1));
        let mut editor = game.editor.clone();
        editor.set_duration(scenario, Time::from_milliseconds(now.next_multiple_of(100)));
        editor.add_acts(game.controller.acts());
        Ok(to_json_line(&editor.to_toml()))
    })
}

fn with_game(action: impl FnOnce(&mut Game) -> JsonResult) -> JsonResult {
    GAME.with_borrow_mut(|game| action(game.as_mut().expect("take_over comes first")))
}

impl Game {
    fn scenario(&self) -> &'static Scenario {
        self.runs[0].scenario()
    }

    fn frames_left(&self) -> u32 {
        self.scenario().frame_count() - self.runs[0].frame()
    }

    fn press(&mut self, buttons: Buttons) {
        if let Some(act) = self.controller.press(buttons, &self.runs[0]) {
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
