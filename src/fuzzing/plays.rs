//! The fuzz target whose bytes are what a player does.

use arbitrary::Unstructured;

use super::targets::{Evidence, FuzzFailure, FuzzResult};
use followspec_calls::generator::Source;
use followspec_check::property::PropertyLedger;
use followspec_common::parallel::OneByOne;
use followspec_engine::lanes::LANES;
use followspec_scenario::{self as scenario, Draft};
use followspec_sim::play::{self, Quest};
use followspec_spec::Rules;
use followspec_spec::generators::from_bytes;

const PLAYGROUND: &str = include_str!("plays.toml");
const FRAME_RATES: [&str; 4] = ["30", "20", "60", "144"];

/// Plays that share the engine's lanes keep the laws, and each goes as it does alone on the model.
pub fn plays(bytes: &[u8]) -> FuzzResult {
    let bytes = &mut Unstructured::new(bytes);
    let text = format!("fps = {}\n{PLAYGROUND}", from_bytes(bytes, |dice| dice.pick(&FRAME_RATES)));
    let mut scenario = scenario::parse(&text).expect("the playground is a scenario");
    scenario.reading = bytes.arbitrary().unwrap_or(scenario.reading);
    let no_properties = PropertyLedger::default();
    let quest = Quest::to_break(&scenario, &no_properties);

    let mut plays = Vec::new();
    while plays.is_empty() || (!bytes.is_empty() && plays.len() < LANES) {
        plays.push(from_bytes(bytes, |dice| play::any_play(&quest, dice)));
    }
    let mut reached = Rules::default();
    for trial in play::try_plays(&quest, &plays) {
        if trial.succeeded() {
            let mut draft = Draft::new(&text);
            draft.set_reading(scenario.reading);
            let saved = play::breaking(draft, &play::shrink(&quest, trial, &OneByOne, &|| true));
            let explanation = format!("A law breaks, or the engine parts from the model:\n{saved}");
            return Err(FuzzFailure { evidence: Evidence::Scenario(saved), explanation });
        }
        if let Some(audit) = trial.audit {
            reached = reached.iter().chain(audit.fired.iter()).collect();
        }
    }
    Ok(reached)
}
