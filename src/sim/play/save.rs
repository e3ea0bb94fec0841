//! A play as an ordinary scenario: the user's own file, with the play's acts added.

use super::trial::Trial;
use followspec_scenario::{Ability, Act, Condition, Scenario, ScenarioEditor, Time};

/// A replay goes on for so many milliseconds after the frame that matters, at least.
const AFTERMATH: u64 = 200;

/// A scenario that expects the condition where the play came nearest to it, and the acts that it
/// has gained. It ends soon after that, or after the last of its own acts.
pub fn expecting(
    mut draft: ScenarioEditor,
    scenario: &Scenario,
    trial: &Trial,
    condition: &Condition,
) -> (String, Vec<Act>) {
    let at = scenario.fps.shortest_time_at(trial.nearest.frame).min(scenario.duration);
    let last = scenario.setup.acts.iter().map(|act| act.at).fold(at, Time::max);
    let end = (last.milliseconds_rounded_up() + AFTERMATH).next_multiple_of(500);
    let end = Time::from_milliseconds(end).min(scenario.duration);

    let (acts, later) = trial.acts.split_at(trial.nearest.acts);
    let mut acts = acts.to_vec();
    // An ability may not go on for longer than it did in the play.
    if let Some(next) = later.iter().chain(&trial.release).find(|act| act.ability.is_some())
        && next.ability == Some(Ability::None)
        && scenario.fps.frame_at(next.at) <= scenario.fps.frames_in(end)
    {
        acts.push(Act { at: next.at, ability: next.ability, ..Act::default() });
    }
    draft.set_duration(scenario, end);
    draft.add_acts(&acts);
    // An expectation's premises must be met, while those of a condition need not be.
    let text = &condition.text;
    let that = if condition.premises.is_empty() { text } else { &format!("({text}) == true") };
    draft.replace_expectations(that, at);
    (draft.to_toml(), acts)
}

/// The scenario with its own expectations, which the play breaks.
pub fn failing_scenario_text(mut draft: ScenarioEditor, trial: &Trial) -> String {
    draft.add_acts(trial.acts.iter().chain(&trial.release));
    draft.to_toml()
}
