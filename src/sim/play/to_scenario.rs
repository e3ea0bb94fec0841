//! Writes a play as an ordinary scenario file: the user's own, with the play's acts added.

use followspec_scenario::{Ability, Act, Condition, Scenario, ScenarioEditor, Time};

use super::trial::Trial;

/// A saved scenario lasts at least this long beyond the frame that matters.
const TAIL_MILLISECONDS: u64 = 200;

/// Returns a scenario that expects the condition on the play's nearest frame, and the acts that
/// were added. It ends soon after that frame, or after the last of its own acts.
pub fn witness_scenario(
    mut editor: ScenarioEditor,
    scenario: &Scenario,
    trial: &Trial,
    condition: &Condition,
) -> (String, Vec<Act>) {
    let at = scenario.fps.shortest_time_at(trial.nearest.frame).min(scenario.duration);
    let last = scenario.setup.acts.iter().map(|act| act.at).fold(at, Time::max);
    let end = (last.milliseconds_rounded_up() + TAIL_MILLISECONDS).next_multiple_of(500);
    let end = Time::from_milliseconds(end).min(scenario.duration);

    let (acts, later) = trial.acts.split_at(trial.nearest.acts);
    let mut acts = acts.to_vec();
    // An ability must not last longer than it did in the play.
    if let Some(next) = later.iter().chain(&trial.release).find(|act| act.ability.is_some())
        && next.ability == Some(Ability::None)
        && scenario.fps.frame_at(next.at) <= scenario.fps.frames_in(end)
    {
        acts.push(Act { at: next.at, ability: next.ability, ..Act::default() });
    }
    editor.set_duration(scenario, end);
    editor.add_acts(&acts);
    // An expectation's premises must be met, while those of a condition need not be.
    let text = &condition.text;
    let that = if condition.premises.is_empty() { text } else { &format!("({text}) == true") };
    editor.replace_expectations(that, at);
    (editor.to_toml(), acts)
}

/// The scenario with its own expectations, which the play breaks.
pub fn failing_scenario_text(mut editor: ScenarioEditor, trial: &Trial) -> String {
    editor.add_acts(trial.acts.iter().chain(&trial.release));
    editor.to_toml()
}
