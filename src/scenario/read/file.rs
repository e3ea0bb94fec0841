//! The file as a whole: its settings, and the order in which its tables are read.

use super::{acts, boxes, expectations, followers, grid, keys, naming, play, warnings};
use crate::clock::{Fps, Time};
use crate::freedom::PlayConfig;
use crate::limits::{MAX_BOXES, MAX_BYTES, MAX_FOLLOWERS, MAX_SECONDS};
use crate::names::RESERVED;
use crate::parsed::Scenario;
use crate::setup::Setup;
use followspec_calls::ReadingOverride;
use followspec_calls::record::check_format_version;
use followspec_common::text::group_digits;
use followspec_common::toml::Diagnostic;
use followspec_common::toml::Document;
use followspec_common::toml::{Node, Result};
use followspec_spec::{Erratum, Reading};

#[rustfmt::skip]
const KEYS: [&str; 17] = [
    "format", "title", "seconds", "fps", "reading", "with", "without", "floor",
    "world", "camera", "leader", "follower", "box", "act", "expect", "vary", "play",
];
const ANY_NUMBER: usize = usize::MAX;

pub fn parse(text: &str) -> Result<Scenario> {
    if text.len() > MAX_BYTES {
        return Err(Diagnostic::new(1, "a scenario may be at most 1 MiB long"));
    }
    let document = Document::parse(text)?;
    let root = Node::root(&document);
    // Before anything else: a newer format may have keys that this release does not know.
    if let Some(format) = root.get("format") {
        check_format_version(format.integer()?).map_err(|cause| format.diagnostic(cause))?;
    }
    root.deny_unknown_keys(&KEYS)?;
    let follower_tables = tables(root, "follower", MAX_FOLLOWERS)?;
    let box_tables = tables(root, "box", MAX_BOXES)?;
    let act_tables = tables(root, "act", ANY_NUMBER)?;
    let reading_choice = reading_choice(root)?;

    let mut scenario = Scenario {
        title: root.optional("title", Node::string)?.map(String::from),
        duration: Time::default(),
        fps: root.optional("fps", fps)?.unwrap_or(Fps::DEFAULT),
        reading: reading_choice.resolve_for_scenario(ReadingOverride::default()),
        reading_choice,
        floor: root.optional("floor", Node::boolean)?.unwrap_or(true),
        names: naming::read(&follower_tables, &box_tables, &act_tables)?,
        setup: Setup::default(),
        expectations: Vec::new(),
        sweep_axes: Vec::new(),
        play: PlayConfig::default(),
        warnings: Vec::new(),
    };
    for (name, owner) in RESERVED {
        if let Some(table) = root.get(name) {
            keys::assign_all(&mut scenario, owner, table, &[])?;
        }
    }
    followers::read(&mut scenario, &follower_tables)?;
    boxes::read(&mut scenario, &box_tables)?;
    // After the tables, whose errors say more if `seconds` has strayed into one of them.
    scenario.duration = length(root)?;

    acts::read(&mut scenario, &act_tables)?;
    expectations::read(&mut scenario, &tables(root, "expect", ANY_NUMBER)?)?;
    grid::read(&mut scenario, &tables(root, "vary", ANY_NUMBER)?)?;
    if let Some(table) = root.get("play") {
        scenario.play = play::read(table, scenario.duration)?;
    }
    scenario.guard_expectations();
    scenario.warnings.extend(warnings::about_followers(&scenario, &follower_tables));
    Ok(scenario)
}

/// The tables under `[[key]]`.
fn tables<'a>(root: Node<'a>, key: &str, most: usize) -> Result<Vec<Node<'a>>> {
    let Some(list) = root.get(key) else { return Ok(Vec::new()) };
    let tables = list.elements(&format!("a list of tables, each under [[{key}]]"))?;
    for table in &tables {
        table.entries()?;
    }
    if let Some(extra) = tables.get(most) {
        let most = group_digits(most as u64);
        return Err(extra.diagnostic(format!("a scenario may have at most {most} of [[{key}]]")));
    }
    Ok(tables)
}

fn fps(setting: Node) -> Result<Fps> {
    Fps::new(setting.number()?).map_err(|cause| setting.diagnostic(cause))
}

fn length(root: Node) -> Result<Time> {
    let Some(setting) = root.get("seconds") else {
        return Err(root.diagnostic("the scenario has no `seconds`, above its first table"));
    };
    let seconds = setting.number()?;
    if seconds <= 0.0 || seconds > MAX_SECONDS {
        return Err(setting.must_be("above 0, and at most 3,600"));
    }
    Ok(Time::from_seconds(seconds))
}

fn reading_choice(root: Node) -> Result<ReadingOverride> {
    // Even an empty `with` counts from the documented reading.
    let implied = root.get("with").map(|_| Reading::DOCUMENTED);
    let choice = ReadingOverride {
        base: root.optional("reading", named_reading)?.or(implied),
        with: root.optional("with", errata)?.unwrap_or_default(),
        without: root.optional("without", errata)?.unwrap_or_default(),
    };
    if let Some(erratum) = choice.conflict() {
        let message = format!("{erratum} is in both `with` and `without`");
        return Err(root.require("without")?.diagnostic(message));
    }
    Ok(choice)
}

fn named_reading(setting: Node) -> Result<Reading> {
    let name = |reading| if reading == Reading::OBSERVED { "observed" } else { "documented" };
    setting.choice("reading", &[Reading::DOCUMENTED, Reading::OBSERVED], name)
}

fn errata(list: Node) -> Result<Reading> {
    let mut errata = Reading::DOCUMENTED;
    for element in list.elements("a list of errata, as in [\"gap-probe\"]")? {
        errata = errata.with(element.choice("erratum", Erratum::ALL, Erratum::id)?);
    }
    Ok(errata)
}
