//! The fuzz target for whole simulations. Its bytes choose a variant of the scenario `plays.toml`,
//! and a player's inputs in it.

use std::sync::LazyLock;

use arbitrary::Unstructured;

use crate::{FuzzFailure, FuzzResult, Reproducer};
use followspec_calls::generator::RandomSource;
use followspec_check::property::PropertyTallies;
use followspec_common::workers::Sequential;
use followspec_engine::lanes::LANES;
use followspec_scenario::{self as scenario, Scenario, ScenarioEditor};
use followspec_sim::play::{self, SearchGoal};
use followspec_spec::Rules;
use followspec_spec::generators::from_bytes;

const PLAYGROUND: &str = include_str!("plays.toml");
/// Frame rates and seconds. Most runs are short, because a fuzzer learns from each run. The long ones
/// are for what takes time, such as the end of a flight or the failsafe of a force move.
const TIMINGS: [(u32, f32); 8] =
    [(30, 1.0), (20, 1.0), (30, 2.0), (20, 2.0), (60, 1.0), (144, 0.5), (20, 10.0), (60, 10.0)];
/// Where the leader starts, so that a short run meets the terrain: in the open, below the stairs, on
/// top of them, across the wall from the party, under the roof, and on the raft.
const STARTS: [[f32; 3]; 6] = [
    [0.0, 0.0, 0.0],
    [2.4, 0.0, 0.0],
    [11.0, 3.0, 1.5],
    [-5.2, 0.0, 0.0],
    [1.0, 0.0, 5.0],
    [-0.5, 0.5, -5.0],
];
/// Each play costs a run of the model, and two are enough for one lane to disturb another.
const PLAY_LIMITS: [usize; 4] = [1, 2, 2, LANES];

/// Each timing with each start, as text and parsed.
static VARIANTS: LazyLock<Vec<(String, Scenario)>> = LazyLock::new(|| {
    let mut variants = Vec::new();
    for (fps, seconds) in TIMINGS {
        for start in STARTS {
            let text = format!(
                "fps = {fps}\nseconds = {seconds}\n{PLAYGROUND}\n[leader]\nposition = {start:?}\n"
            );
            let scenario = scenario::parse(&text).expect("the playground is a scenario");
            variants.push((text, scenario));
        }
    }
    variants
});

/// Runs plays in the engine's lanes. Each must keep the laws, and match the same play run alone on
/// the model.
pub fn check_plays(bytes: &[u8]) -> FuzzResult {
    let bytes = &mut Unstructured::new(bytes);
    let (text, scenario) = &VARIANTS[from_bytes(bytes, |dice| dice.index(VARIANTS.len()))];
    let mut scenario = scenario.clone();
    scenario.reading = bytes.arbitrary().unwrap_or(scenario.reading);
    let no_properties = PropertyTallies::default();
    let goal = SearchGoal::falsify(&scenario, &no_properties);

    let limit = from_bytes(bytes, |dice| dice.pick(&PLAY_LIMITS));
    let mut plays = Vec::new();
    while plays.is_empty() || (!bytes.is_empty() && plays.len() < limit) {
        plays.push(from_bytes(bytes, |dice| play::random_play(&goal, dice)));
    }
    let mut reached = Rules::default();
    for trial in play::try_plays(&goal, &plays) {
        if trial.succeeded() {
            let mut editor = ScenarioEditor::without_variants(text);
            editor.set_reading(scenario.reading);
            let shrunk = play::shrink(&goal, trial, &Sequential, &|| true);
            let saved = play::failing_scenario_text(editor, &shrunk);
            let explanation = format!("A law breaks, or the engine parts from the model:\n{saved}");
            return Err(FuzzFailure { reproducer: Reproducer::Scenario(saved), explanation });
        }
        if let Some(audit) = trial.audit {
            reached = reached.iter().chain(audit.fired.iter()).collect();
        }
    }
    Ok(reached)
}
