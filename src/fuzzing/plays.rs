//! The fuzz target for whole simulations. Its bytes are a player's inputs in the scenario
//! `plays.toml`.

use arbitrary::Unstructured;

use crate::{FuzzFailure, FuzzResult, Reproducer};
use followspec_calls::generator::RandomSource;
use followspec_check::property::PropertyTallies;
use followspec_common::workers::Sequential;
use followspec_engine::lanes::LANES;
use followspec_scenario::{self as scenario, ScenarioEditor};
use followspec_sim::play::{self, SearchGoal};
use followspec_spec::Rules;
use followspec_spec::generators::from_bytes;

const PLAYGROUND: &str = include_str!("plays.toml");
const FRAME_RATES: [&str; 4] = ["30", "20", "60", "144"];

/// Runs a batch of plays in the engine's lanes. Each must keep the laws, and match the same play
/// run alone on the model.
pub fn check_plays(bytes: &[u8]) -> FuzzResult {
    let bytes = &mut Unstructured::new(bytes);
    let text = format!("fps = {}\n{PLAYGROUND}", from_bytes(bytes, |dice| dice.pick(&FRAME_RATES)));
    let mut scenario = scenario::parse(&text).expect("the playground is a scenario");
    scenario.reading = bytes.arbitrary().unwrap_or(scenario.reading);
    let no_properties = PropertyTallies::default();
    let goal = SearchGoal::falsify(&scenario, &no_properties);

    let mut plays = Vec::new();
    while plays.is_empty() || (!bytes.is_empty() && plays.len() < LANES) {
        plays.push(from_bytes(bytes, |dice| play::random_play(&goal, dice)));
    }
    let mut reached = Rules::default();
    for trial in play::try_plays(&goal, &plays) {
        if trial.succeeded() {
            let mut editor = ScenarioEditor::without_variants(&text);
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
