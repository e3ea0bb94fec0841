//! `KEY=VALUE`, which makes of a scenario what a sweep makes of it in one variant.

use super::document::Document;
use super::setting::{Result, Setting};
use super::{keys, warnings};
use crate::scenario::change::KeyChange;
use crate::scenario::key::{Assignment, Key};
use crate::scenario::parsed::Scenario;
use crate::text::excerpt;

/// Gives the key its value in the scenario's setup.
pub fn change(scenario: &mut Scenario, text: &str) -> std::result::Result<KeyChange, String> {
    let Some((name, typed)) = text.rsplit_once('=') else {
        return Err("expected KEY=VALUE, as in leader.speed=13".to_owned());
    };
    let name = name.trim();
    let (owner, path) = scenario.names.split(name)?;
    let key = owner.key(path, &[])?;
    // People type `.5` and `True`, which TOML would refuse.
    let value = match typed.trim().parse::<f64>() {
        Ok(number) if number.is_finite() => format!("{number:?}"),
        _ => typed.trim().to_lowercase().replace('\n', " "),
    };
    let line = format!("value = {value}");
    let Ok(document) = Document::parse(&line) else {
        let typed = excerpt(typed);
        return Err(format!("expected a value such as 1.5, true or [1, 0, 2], found `{typed}`"));
    };
    let mut setting = Setting::root(&document).get("value").expect("the line gives it");
    setting.key = name;

    let earlier = scenario.warnings.len();
    assign(scenario, key, setting).map_err(|complaint| complaint.message)?;
    let warnings = scenario.warnings.drain(earlier..).map(|warning| warning.message).collect();
    Ok(KeyChange { owner, key, value, warnings })
}

fn assign(scenario: &mut Scenario, key: Key, setting: Setting) -> Result<()> {
    let value = keys::value(scenario, key, setting)?;
    warnings::about_key(scenario, key, setting.key, setting);
    scenario.setup.vary(Assignment { key, value }, setting.number().unwrap_or_default());
    let about_numbers = warnings::about_change(&scenario.setup, &scenario.names, key.slot, setting);
    scenario.warnings.extend(about_numbers);
    Ok(())
}
