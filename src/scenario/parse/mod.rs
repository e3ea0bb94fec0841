//! The scenario parser: from a file's text to a [`Scenario`], or to the first error and its line.

mod acts;
mod followers;
mod sweep;
mod values;

use std::io::Read;
use std::ops::RangeInclusive;

use followspec_calls::ReadingOverride;
use followspec_calls::record::check_format_version;
use followspec_common::text::{describe_unknown, excerpt, group_digits};
use followspec_common::toml::{Diagnostic, Document, Node, Result};
use followspec_spec::{Erratum, Reading};

use crate::act::Control;
use crate::condition::Condition;
use crate::editor::PLAY_BEGINS;
use crate::expectation::Expectation;
use crate::keys::table::{BOX, EXPECT, PLAY, ROOT};
use crate::keys::{NameTable, Owner, RESERVED_NAMES};
use crate::scenario::{
    MAX_BOXES, MAX_BYTES, MAX_FOLLOWERS, MAX_PARAMETERS, MAX_SECONDS, PlayConfig, Scenario,
};
use crate::setup::{Setup, Solid};
use crate::time::{Fps, Time};
use crate::warnings;

/// Reads a TOML file of limited size. `noun` names it in the error, as in "a scenario".
pub fn read_toml_text(input: impl Read, noun: &str) -> std::result::Result<String, String> {
    let mut bytes = Vec::new();
    let read = input.take(MAX_BYTES as u64 + 1).read_to_end(&mut bytes);
    read.map_err(|error| format!("it cannot be read: {error}"))?;
    if bytes.len() > MAX_BYTES {
        return Err(format!("{noun} may be at most 1 MiB long"));
    }
    String::from_utf8(bytes).map_err(|error| {
        let valid = &error.as_bytes()[..error.utf8_error().valid_up_to()];
        let line = valid.split(|&byte| byte == b'\n').count();
        format!("line {line}: this is not UTF-8; save the file as UTF-8")
    })
}

/// Whether a text that failed to parse is probably a log of records, meant for `check`.
pub fn looks_like_records(text: &str) -> bool {
    text.contains("\"call\"")
}

pub fn parse(text: &str) -> Result<Scenario> {
    parse_with_fps(text, None)
}

/// `fps` replaces the file's frame rate, on which the meaning of a `frame` depends.
pub fn parse_with_fps(text: &str, fps: Option<Fps>) -> Result<Scenario> {
    if text.len() > MAX_BYTES {
        return Err(Diagnostic::new(1, "a scenario may be at most 1 MiB long"));
    }
    let document = Document::parse(text)?;
    let root = Node::root(&document);
    // Checked first, because a newer format may have keys that this release does not know.
    if let Some(format) = root.get("format") {
        check_format_version(format.integer()?).map_err(|error| format.diagnostic(error))?;
    }
    ROOT.deny_unknown_keys(root)?;
    let follower_tables = tables(root, "follower", MAX_FOLLOWERS)?;
    let box_tables = tables(root, "box", MAX_BOXES)?;
    let act_tables = tables(root, "act", usize::MAX)?;
    let reading_choice = parse_reading(root)?;

    let mut scenario = Scenario {
        title: root.optional("title", Node::string)?.map(String::from),
        duration: Time::default(),
        fps: fps.or(root.optional("fps", parse_fps)?).unwrap_or(Fps::DEFAULT),
        reading: reading_choice.resolve_for_scenario(ReadingOverride::default()),
        reading_choice,
        floor: root.optional("floor", Node::boolean)?.unwrap_or(true),
        names: parse_names(root.get("port"), &follower_tables, &box_tables, &act_tables)?,
        setup: Setup::default(),
        expectations: Vec::new(),
        sweep_axes: Vec::new(),
        play: PlayConfig::default(),
        is_saved_play: text.contains(PLAY_BEGINS),
        warnings: Vec::new(),
    };
    scenario.setup.parameters = scenario.names.parameters.clone();
    for (name, owner) in RESERVED_NAMES {
        if let Some(table) = root.get(name) {
            values::assign_table(&mut scenario, owner, table)?;
        }
    }
    followers::parse(&mut scenario, &follower_tables)?;
    parse_boxes(&mut scenario, &box_tables)?;
    // After the tables, which give a better error if `seconds` was written inside one of them.
    scenario.duration = parse_duration(root)?;

    acts::parse(&mut scenario, &act_tables)?;
    for table in tables(root, "expect", usize::MAX)? {
        let expectation = parse_expectation(&scenario, table)?;
        scenario.expectations.push(expectation);
    }
    sweep::parse(&mut scenario, &tables(root, "vary", usize::MAX)?)?;
    if let Some(table) = root.get("play") {
        scenario.play = parse_play(table, scenario.duration)?;
    }
    scenario.guard_expectations();
    scenario.warnings.extend(warnings::initial_ids(&scenario, &follower_tables));
    Ok(scenario)
}

/// The tables under `[[key]]`.
fn tables<'a>(root: Node<'a>, key: &str, max: usize) -> Result<Vec<Node<'a>>> {
    let Some(list) = root.get(key) else { return Ok(Vec::new()) };
    let tables = list.elements(&format!("a list of tables, each under [[{key}]]"))?;
    for table in &tables {
        table.entries()?;
    }
    if let Some(extra) = tables.get(max) {
        let max = group_digits(max as u64);
        return Err(extra.diagnostic(format!("a scenario may have at most {max} of [[{key}]]")));
    }
    Ok(tables)
}

fn parse_fps(node: Node) -> Result<Fps> {
    Fps::new(node.number()?).map_err(|error| node.diagnostic(error))
}

fn parse_time(node: Node) -> Result<Time> {
    let seconds = node.number()?;
    if seconds < 0.0 { Err(node.must_be("0 or more")) } else { Ok(Time::from_seconds(seconds)) }
}

fn parse_duration(root: Node) -> Result<Time> {
    let Some(node) = root.get("seconds") else {
        return Err(root.diagnostic("the scenario has no `seconds`, above its first table"));
    };
    let seconds = node.number()?;
    if seconds <= 0.0 || seconds > MAX_SECONDS {
        return Err(node.must_be("above 0, and at most 3,600"));
    }
    Ok(Time::from_seconds(seconds))
}

fn parse_reading(root: Node) -> Result<ReadingOverride> {
    // A `with`, even an empty one, adds to the documented reading.
    let implied = root.get("with").map(|_| Reading::DOCUMENTED);
    let choice = ReadingOverride {
        base: root.optional("reading", parse_reading_name)?.or(implied),
        with: root.optional("with", parse_errata)?.unwrap_or_default(),
        without: root.optional("without", parse_errata)?.unwrap_or_default(),
    };
    if let Some(erratum) = choice.conflict() {
        let message = format!("{erratum} is in both `with` and `without`");
        return Err(root.require("without")?.diagnostic(message));
    }
    Ok(choice)
}

fn parse_reading_name(node: Node) -> Result<Reading> {
    let name = |reading| if reading == Reading::OBSERVED { "observed" } else { "documented" };
    node.choice("reading", &[Reading::DOCUMENTED, Reading::OBSERVED], name)
}

fn parse_errata(list: Node) -> Result<Reading> {
    let elements = list.elements("a list of errata, as in [\"gap-probe\"]")?;
    elements.iter().map(|element| element.choice("erratum", Erratum::ALL, Erratum::id)).collect()
}

/// Collects the names in a first pass, because any table may refer to a later one.
fn parse_names(
    port: Option<Node>,
    followers: &[Node],
    boxes: &[Node],
    acts: &[Node],
) -> Result<NameTable> {
    let mut names = NameTable::default();
    for (name, owner) in RESERVED_NAMES {
        names.insert(name, owner);
    }
    if let Some(table) = port {
        names.insert("port", Owner::Port);
        for entry in table.entries()? {
            if values::OFTEN_MISPLACED.contains(&entry.key) {
                return Err(
                    entry.diagnostic(format!("`{}` belongs above the first table", entry.key))
                );
            }
            names.parameters.push((entry.key.to_owned(), values::parse_parameter(entry)?));
        }
        if names.parameters.len() > MAX_PARAMETERS {
            return Err(table.diagnostic(format!("[port] may have at most {MAX_PARAMETERS} keys")));
        }
    }
    for (index, &table) in followers.iter().enumerate() {
        let name = declare_name(&mut names, table, Owner::Follower(index))?;
        names.followers.push(name.ok_or_else(|| missing_name_error(table))?);
    }
    for (index, &table) in boxes.iter().enumerate() {
        let name = declare_name(&mut names, table, Owner::Solid(index))?;
        names.boxes.push(name);
    }
    for (index, &table) in acts.iter().enumerate() {
        declare_name(&mut names, table, Owner::Act(index))?;
    }
    Ok(names)
}

/// Declares the table's `name`, if it has one.
fn declare_name(names: &mut NameTable, table: Node, owner: Owner) -> Result<Option<String>> {
    let Some(node) = table.get("name") else { return Ok(None) };
    let name = node.string()?;
    if name.trim().is_empty() {
        Err(node.diagnostic("a name cannot be empty"))
    } else if RESERVED_NAMES.iter().any(|&(reserved, _)| reserved == name)
        || names.get(name) == Some(Owner::Port)
    {
        Err(node.diagnostic(format!("the name `{name}` is reserved")))
    } else if names.get(name).is_some() {
        Err(node.diagnostic(format!("the name `{}` is used twice", excerpt(name))))
    } else {
        names.insert(name, owner);
        Ok(Some(name.to_owned()))
    }
}

fn missing_name_error(follower: Node) -> Diagnostic {
    for entry in follower.entries().unwrap_or_default() {
        if strsim::damerau_levenshtein(entry.key, "name") == 1 {
            return entry.diagnostic(describe_unknown("key", entry.key, ["name"]));
        }
    }
    follower.diagnostic("this [[follower]] has no `name`")
}

fn parse_boxes(scenario: &mut Scenario, tables: &[Node]) -> Result<()> {
    for (index, &table) in tables.iter().enumerate() {
        scenario.setup.boxes.push(Solid::default());
        values::assign_whole(scenario, Owner::Solid(index), &BOX, table)?;
        values::check_box(scenario.setup.boxes[index], table.require("max")?)?;
    }
    Ok(())
}

fn parse_expectation(scenario: &Scenario, table: Node) -> Result<Expectation> {
    EXPECT.deny_unknown_keys(table)?;
    let that = table.require("that")?;
    let condition = Condition::from_toml(that, &scenario.names)?;
    let eventually = table.optional("eventually", Node::boolean)?.unwrap_or(false);
    let mut during = parse_interval(table, scenario.duration)?;
    let frame = table.optional("frame", values::parse_frame)?;
    if let Some((frame, node)) = frame.zip(table.get("frame")) {
        let (last, fps) = (scenario.frame_count(), scenario.fps);
        if during.is_some() {
            return Err(node.diagnostic("give either `frame`, or `at`, or `from` and `until`"));
        } else if frame > last {
            return Err(node.diagnostic(format!(
                "this would never be judged: at {fps} frames a second, the last frame is {last}"
            )));
        }
        let at = fps.time_at(frame).min(scenario.duration);
        during = Some(at..=at);
    }
    if eventually {
        during.get_or_insert(Time::START..=scenario.duration);
    }
    Ok(Expectation { line: that.line(), condition, during, frame, eventually, guests: Vec::new() })
}

/// An expectation's `at`, or its `from` and `until`.
fn parse_interval(table: Node, duration: Time) -> Result<Option<RangeInclusive<Time>>> {
    let mut from = table.get("from");
    let mut until = table.get("until");
    if let Some(at) = table.get("at") {
        if let Some(other) = from.or(until) {
            return Err(other.diagnostic("give either `at`, or `from` and `until`"));
        }
        from = Some(at);
        until = Some(at);
    }
    if from.is_none() && until.is_none() {
        return Ok(None);
    }
    let start = from.map_or(Ok(Time::START), parse_time)?;
    let end = until.map_or(Ok(duration), parse_time)?;
    if let Some(from) = from
        && start > duration
    {
        return Err(from.diagnostic("this is after the scenario's end, and would never be judged"));
    }
    if let Some(until) = until
        && end < start
    {
        return Err(until.diagnostic("`until` is before `from`"));
    }
    Ok(Some(start..=end))
}

fn parse_play(table: Node, duration: Time) -> Result<PlayConfig> {
    PLAY.deny_unknown_keys(table)?;
    let mut config = PlayConfig::default();
    if let Some(from) = table.get("from") {
        config.from = parse_time(from)?;
        if config.from > duration {
            return Err(from.diagnostic("this is after the scenario's end, so nobody would play"));
        }
    }
    if let Some(inputs) = table.get("inputs") {
        let mut allowed = Vec::new();
        for input in inputs.elements("a list, as in [\"walk\", \"jump\"]")? {
            allowed.push(input.choice("input", &Control::ALL, Control::name)?);
        }
        if allowed.is_empty() {
            return Err(inputs.must_be("a list of one input or more"));
        }
        config.controls.retain(|control| allowed.contains(control));
    }
    Ok(config)
}
