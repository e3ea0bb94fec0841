//! `--set KEY=VALUE`. An override is written into the file's text, which is then parsed again. So
//! it gets every check that the file gets, and means the same as it would in a saved copy of the
//! file.

use followspec_common::text::{excerpt, sanitize};
use followspec_common::toml::Diagnostic;

use crate::editor::ScenarioEditor;
use crate::keys::table::PORT;
use crate::keys::{Key, KeyDef, NameTable};
use crate::parse::parse_with_fps;
use crate::scenario::Scenario;

pub struct OverriddenScenario {
    /// Its line numbers and warnings refer to the original text.
    pub scenario: Scenario,
    pub text: String,
    /// The value keys that were overridden.
    pub keys: Vec<Key>,
    /// The warnings that the overrides introduced.
    pub warnings: Vec<String>,
}

/// Applies the overrides to `text`, which has been parsed as `original`.
pub fn apply_overrides(
    original: Scenario,
    text: &str,
    overrides: &[String],
) -> Result<OverriddenScenario, String> {
    let (mut text, mut keys) = (text.to_owned(), Vec::new());
    // Only the end result must be valid, since a box's two corners are set one after the other. But
    // each step is parsed, so that a message can name the override that first caused it.
    let mut steps: Vec<(&str, Result<Scenario, Diagnostic>)> = Vec::new();
    for argument in overrides {
        let mut editor = ScenarioEditor::with_variants(&text);
        let key = write_override(&mut editor, argument, &original.names);
        keys.extend(key.map_err(|error| format_message(argument, &error))?);
        text = editor.to_toml();
        steps.push((argument, parse_with_fps(&text, Some(original.fps))));
    }
    let Some((_, result)) = steps.last() else {
        return Ok(OverriddenScenario { scenario: original, text, keys, warnings: Vec::new() });
    };
    let attribute = |diagnostic: &Diagnostic| {
        let first = steps.iter().find(|(_, result)| match result {
            Ok(scenario) => has_message(&scenario.warnings, diagnostic),
            Err(error) => error.message == diagnostic.message,
        });
        format_message(first.expect("the last step has it").0, &diagnostic.message)
    };
    let mut scenario = result.clone().map_err(|error| attribute(&error))?;

    let new = scenario.warnings.iter().filter(|warning| !has_message(&original.warnings, warning));
    let warnings = new.map(attribute).collect();
    let remains = |warning: &&Diagnostic| has_message(&scenario.warnings, warning);
    scenario.warnings = original.warnings.iter().filter(remains).cloned().collect();
    restore_line_numbers(&original, &mut scenario);
    Ok(OverriddenScenario { scenario, text, keys, warnings })
}

fn has_message(warnings: &[Diagnostic], wanted: &Diagnostic) -> bool {
    warnings.iter().any(|warning| warning.message == wanted.message)
}

fn format_message(argument: &str, message: &str) -> String {
    format!("--set {}: {}", excerpt(argument), sanitize(message))
}

/// Writes one override into the text. Returns its key, if that is a value key.
fn write_override(
    editor: &mut ScenarioEditor,
    argument: &str,
    names: &NameTable,
) -> Result<Option<Key>, String> {
    let Some((name, text)) = argument.rsplit_once('=') else {
        return Err("expected KEY=VALUE, as in leader.speed=13".to_owned());
    };
    // With no [port] table, there is no list of keys to check against.
    if let (None, Some(path)) = (names.get("port"), name.trim().strip_prefix("port."))
        && names.try_split(name.trim()).is_none()
    {
        editor.set_parameter(path, parse_value(&PORT.keys[0], text.trim())?);
        return Ok(None);
    }
    let (owner, path) = names.split(name.trim())?;
    let custom: Vec<&KeyDef> = owner.table().all_keys().filter(|def| def.overridable).collect();
    let (def, key) = match custom.iter().find(|def| def.path == path) {
        Some(&def) => (def, None),
        None => {
            let also_valid: Vec<&str> = custom.iter().map(|def| def.path).collect();
            let key = names.resolve_key(owner, path, &also_valid)?;
            (key.def, Some(key))
        }
    };
    editor.set(owner, path, def, key.and_then(|key| key.component), parse_value(def, text.trim())?);
    Ok(key)
}

/// Converts a value from the command line to TOML. The scenario parser checks its type later.
fn parse_value(def: &KeyDef, text: &str) -> Result<toml_edit::Value, String> {
    if def.value_type().is_none() {
        // The shell strips the quotes from a string.
        return Ok(text.parse().unwrap_or_else(|_| text.into()));
    }
    // People type `.5` and `True`, which TOML rejects.
    match text.parse::<f64>() {
        Ok(number) if number.is_finite() => Ok(number.into()),
        _ => text.to_lowercase().parse().map_err(|_| {
            format!("expected a value such as 1.5, true or [1, 0, 2], found `{}`", excerpt(text))
        }),
    }
}

/// An override may add a line, but a report must point into the file that the user has.
fn restore_line_numbers(original: &Scenario, changed: &mut Scenario) {
    for (act, old) in changed.setup.acts.iter_mut().zip(&original.setup.acts) {
        act.line = old.line;
    }
    for (expectation, old) in changed.expectations.iter_mut().zip(&original.expectations) {
        expectation.line = old.line;
    }
    for (axis, old) in changed.sweep_axes.iter_mut().zip(&original.sweep_axes) {
        axis.line = old.line;
    }
}

#[cfg(test)]
mod tests {
    use followspec_spec::fields::Value;

    use super::*;
    use crate::keys::AXES;
    use crate::parse::parse;

    const TEXT: &str = "seconds = 2\n\
        [[follower]]\nname = 'guest'\nkind = 'temp'\n\
        [[box]]\nname = 'box'\nmin = [-9, -9, -9]\nmax = [9, 9, 9]\n\
        [[act]]\nname = 'act'\nat = 0.5\n";

    fn apply(overrides: &[&str]) -> Result<OverriddenScenario, String> {
        let overrides: Vec<String> = overrides.iter().map(|&text| text.to_owned()).collect();
        apply_overrides(parse(TEXT).unwrap(), TEXT, &overrides)
    }

    #[test]
    fn setting_any_value_key_gives_the_same_setup_as_varying_it() {
        let names = parse(TEXT).unwrap().names;
        for name in ["world", "camera", "leader", "guest", "box", "act"] {
            for def in names.get(name).unwrap().table().all_keys() {
                let (suffixes, value) = match def.value_type() {
                    None => continue,
                    Some(Value::Flag(_)) => (vec![String::new()], "true"),
                    Some(Value::Pair(_) | Value::Vector(_)) => {
                        (AXES.map(|axis| format!(".{axis}")).to_vec(), "3")
                    }
                    Some(_) => (vec![String::new()], "3"),
                };
                for suffix in suffixes {
                    let key = format!("{name}.{}{suffix}", def.path);
                    let set = apply(&[&format!("{key}={value}")]).unwrap().scenario.setup;
                    let vary = format!("key = '{key}'\nfrom = {value}\nto = {value}\nsteps = 1");
                    let varied = parse(&format!("{TEXT}[[vary]]\n{vary}")).unwrap();
                    assert_eq!(
                        format!("{set:?}"),
                        format!("{:?}", varied.variant_setup(0)),
                        "{key}"
                    );
                }
            }
        }
    }

    #[test]
    fn only_the_end_result_must_be_valid() {
        assert!(apply(&["box.min.x=20", "box.max.x=30"]).is_ok());
        let error = apply(&["box.min.x=20", "box.max.y=30"]).err().unwrap();
        assert!(error.starts_with("--set box.min.x=20: the box is inverted"), "{error}");
    }

    #[test]
    fn setting_part_of_a_malformed_vector_reports_the_vector() {
        for value in ["3", "[1]", "[]", "true", "'a'"] {
            let first = format!("guest.position={value}");
            let error = apply(&[&first, "guest.position.z=1"]).err().unwrap();
            assert!(error.starts_with(&format!("--set {first}: ")), "{error}");
        }
    }

    #[test]
    fn a_custom_key_gets_the_checks_of_the_file() {
        assert!(apply(&["act.join=guest"]).is_ok());
        let error = apply(&["act.join=guest", "guest.kind=party"]).err().unwrap();
        assert!(error.starts_with("--set guest.kind=party: only a follower of kind"), "{error}");
    }
}
