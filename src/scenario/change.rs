//! `--set KEY=VALUE`. The change is made to the file's text, which is then read again, so that it
//! gets every check that the file gets, and means what a saved copy of it would.

use super::draft::ScenarioEditor;
use super::key::Key;
use super::names::{NameTable, Owner};
use super::parsed::Scenario;
use super::read::parse;
use followspec_common::text::{excerpt, sanitize};
use followspec_common::toml::Diagnostic;

/// A scenario after some changes.
pub struct OverriddenScenario {
    /// Its line numbers and its warnings are those of the file as it was.
    pub scenario: Scenario,
    pub text: String,
    pub keys: Vec<Key>,
    /// The warnings that the changes bring.
    pub warnings: Vec<String>,
}

/// Makes the changes to a text that has been read as `original`.
pub fn apply_overrides(
    original: Scenario,
    text: &str,
    changes: &[String],
) -> Result<OverriddenScenario, String> {
    let (mut text, mut keys) = (text.to_owned(), Vec::new());
    if changes.is_empty() {
        return Ok(OverriddenScenario { scenario: original, text, keys, warnings: Vec::new() });
    }
    // Only the end result counts, since a box's two ends are set one after the other. But each step
    // is read, so that a message can name the change that first brought it.
    let mut steps: Vec<(&str, Result<Scenario, Diagnostic>)> = Vec::new();
    for change in changes {
        let mut draft = ScenarioEditor::with_variants(&text);
        keys.extend(
            edit(&mut draft, change, &original.names).map_err(|cause| about(change, &cause))?,
        );
        text = draft.to_toml();
        steps.push((change, parse(&text)));
    }
    let attributed = |complaint: &Diagnostic| {
        let first = steps.iter().find(|(_, result)| match result {
            Ok(scenario) => has(&scenario.warnings, complaint),
            Err(error) => error.message == complaint.message,
        });
        about(first.expect("the last step has it").0, &complaint.message)
    };
    let mut scenario = steps[steps.len() - 1].1.clone().map_err(|error| attributed(&error))?;

    let new = scenario.warnings.iter().filter(|warning| !has(&original.warnings, warning));
    let warnings = new.map(attributed).collect();
    let mut remaining = original.warnings.clone();
    remaining.retain(|warning| has(&scenario.warnings, warning));
    scenario.warnings = remaining;
    keep_lines(&original, &mut scenario);
    Ok(OverriddenScenario { scenario, text, keys, warnings })
}

fn has(warnings: &[Diagnostic], wanted: &Diagnostic) -> bool {
    warnings.iter().any(|warning| warning.message == wanted.message)
}

fn about(change: &str, cause: &str) -> String {
    format!("--set {}: {}", excerpt(change), sanitize(cause))
}

/// Writes one change into the draft. Returns its key, if that is one that a sweep can vary.
fn edit(
    draft: &mut ScenarioEditor,
    change: &str,
    names: &NameTable,
) -> Result<Option<Key>, String> {
    let Some((name, typed)) = change.rsplit_once('=') else {
        return Err("expected KEY=VALUE, as in leader.speed=13".to_owned());
    };
    let (owner, path) = names.split(name.trim())?;
    let typed = typed.trim();
    let unvaried: &[&str] = match owner {
        Owner::Follower(_) => &["follows", "kind"],
        Owner::Act(_) => &["ability", "gather", "join", "load_map", "line_up.direction"],
        _ => &[],
    };
    if unvaried.contains(&path) {
        // A shell takes the quotes off a word.
        draft.set_path(owner, path, typed.parse().unwrap_or_else(|_| typed.into()));
        return Ok(None);
    }
    let key = owner.key(path, unvaried)?;
    // People type `.5` and `True`, which TOML would refuse.
    let value = match typed.parse::<f64>() {
        Ok(number) if number.is_finite() => Ok(number.into()),
        _ => typed.to_lowercase().parse(),
    };
    let expected = "expected a value such as 1.5, true or [1, 0, 2]";
    draft.set(owner, key, value.map_err(|_| format!("{expected}, found `{}`", excerpt(typed)))?);
    Ok(Some(key))
}

/// A change may add a line, but a report must point into the file that the user has.
fn keep_lines(original: &Scenario, changed: &mut Scenario) {
    for (act, old) in changed.setup.acts.iter_mut().zip(&original.setup.acts) {
        act.line = old.line;
    }
    for (expectation, old) in changed.expectations.iter_mut().zip(&original.expectations) {
        expectation.line = old.line;
    }
    for (vary, old) in changed.sweep_axes.iter_mut().zip(&original.sweep_axes) {
        vary.line = old.line;
    }
}
