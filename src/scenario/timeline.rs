//! A scenario's acts, expectations and sweep grid: the tables that refer to the others by name.

use super::parse::refuse_inverted;
use super::source::{Item, Result, line_of};
use super::{Ability, Act, Condition, Expectation, Scenario, Slot, Time, Vary, warnings};
use crate::spec::fields::Value;
use crate::text::excerpt;

const MAX_VARIANTS: u64 = 1_000_000_000;

pub fn acts(scenario: &mut Scenario, tables: &[Item]) -> Result<()> {
    tables.iter().try_for_each(|&table| act(scenario, table))?;
    let mut in_time: Vec<_> = scenario.setup.acts.iter().zip(tables).collect();
    in_time.sort_by_key(|(act, _)| act.at);
    let mut rehearsal = scenario.setup.clone();
    for (act, table) in in_time {
        act.set.iter().for_each(|&(key, value)| rehearsal.set(key, value));
        for (key, _) in &act.set {
            if let Slot::BoxMin(index) | Slot::BoxMax(index) = key.slot {
                refuse_inverted(rehearsal.boxes[index], table.get("set").unwrap_or(*table))?;
            }
        }
    }
    Ok(())
}

fn is_too_late(scenario: &Scenario, time: Time) -> bool {
    scenario.fps.frame_at(time) > scenario.frames()
}

fn act(scenario: &mut Scenario, table: Item) -> Result<()> {
    let [_, at, walk, jump, ability, warp, set] =
        table.only(["name", "at", "walk", "jump", "ability", "warp", "set"])?;
    let at = table.require(at, "at")?;
    let mut act = Act {
        at: at.time()?,
        warp: warp.map(Item::vector).transpose()?,
        set: Vec::new(),
        ability: ability.map(|it| it.choice("ability", &Ability::NAMES)).transpose()?,
        walk: walk.map(Item::pair).transpose()?,
        jump: jump.map_or(Ok(false), Item::flag)?,
    };
    for (path, item) in set.map_or(Ok(Vec::new()), Item::leaves)? {
        let key = scenario.names.key(&path).map_err(|cause| item.remark(cause))?;
        if matches!(
            key.slot,
            Slot::ActAt(_) | Slot::ActWalk(_) | Slot::ActWarp(_) | Slot::ActJump(_)
        ) {
            return Err(item.remark("an act cannot change another act"));
        }
        let value = item.value(key.kind())?;
        if warnings::takes_effect(scenario, key, &path, item) {
            act.set.push((key, value));
        }
    }
    if is_too_late(scenario, act.at) {
        scenario
            .warnings
            .push(at.remark("this act cannot take effect: it comes after the last frame"));
    } else if [walk, jump, ability, warp, set].iter().all(Option::is_none) {
        scenario.warnings.push(table.remark("this act cannot take effect: it does nothing"));
    }
    scenario.setup.acts.push(act);
    Ok(())
}

pub fn expectations(scenario: &mut Scenario, tables: &[Item], text: &str) -> Result<()> {
    // Counted on from the last one, so that many tables take linear time.
    let (mut line, mut counted) = (1, 0);
    for &table in tables {
        let [that, at, from, until] = table.only(["that", "at", "from", "until"])?;
        let that = table.require(that, "that")?;
        let condition =
            Condition::parse(that.text()?, &scenario.names).map_err(|cause| that.remark(cause))?;
        if let Some(item) = at.and(from.or(until)) {
            return Err(item.remark("give either `at`, or `from` and `until`"));
        }
        let (from, until) = (at.or(from), at.or(until));
        let start = from.map_or(Ok(Time(0)), Item::time)?;
        let end = until.map_or(Ok(scenario.length), Item::time)?;
        match (from, until) {
            (Some(item), _) if start > scenario.length => {
                return Err(
                    item.remark("this is after the scenario's end, and would never be judged")
                );
            }
            (_, Some(item)) if end < start => return Err(item.remark("`until` is before `from`")),
            _ => {}
        }
        (line, counted) = (line + line_of(&text[counted..], that.at - counted) - 1, that.at);
        scenario.expectations.push(Expectation {
            line,
            condition,
            during: from.or(until).map(|_| (start, end)),
        });
    }
    Ok(())
}

pub fn grid(scenario: &mut Scenario, tables: &[Item]) -> Result<()> {
    let mut variants: u64 = 1;
    for &table in tables {
        let vary = vary(scenario, table)?;
        variants = variants.saturating_mul(vary.steps);
        if variants > MAX_VARIANTS {
            return Err(table.remark("a sweep may have at most 1,000,000,000 variants"));
        }
        scenario.grid.push(vary);
    }
    // A box is thinnest in the corner of the grid that has its greatest `min` and least `max`.
    let mut thinnest = scenario.setup.clone();
    for vary in &scenario.grid {
        match vary.key.slot {
            Slot::BoxMin(_) => thinnest.set(vary.key, (vary.from.max(vary.to) as f32).into()),
            Slot::BoxMax(_) => thinnest.set(vary.key, (vary.from.min(vary.to) as f32).into()),
            _ => {}
        }
    }
    scenario.grid.iter().zip(tables).try_for_each(|(vary, &table)| match vary.key.slot {
        Slot::BoxMin(index) | Slot::BoxMax(index) => refuse_inverted(thinnest.boxes[index], table),
        _ => Ok(()),
    })
}

fn vary(scenario: &mut Scenario, table: Item) -> Result<Vary> {
    let [name, from, to, steps] = table.only(["key", "from", "to", "steps"])?;
    let (item, steps) = (table.require(name, "key")?, table.require(steps, "steps")?);
    let name = item.text()?.trim();
    let key = scenario.names.key(name).map_err(|cause| item.remark(cause))?;
    if scenario.grid.iter().any(|it| it.key == key) {
        return Err(item.remark(format!("`{}` is varied twice", excerpt(name))));
    }
    warnings::takes_effect(scenario, key, name, item);

    let end = |end: Item| match (key.slot, key.kind()) {
        (Slot::ActAt(_), _) => end.time().and(end.number()),
        (_, Value::Flag(_)) => end.flag().map(f64::from),
        (_, kind @ (Value::Integer(_) | Value::Number(_))) => end.value(kind).and(end.number()),
        _ => Err(item
            .remark(format!("`{0}` is a vector: vary one part, such as `{0}.x`", excerpt(name)))),
    };
    let (from, to) = (end(table.require(from, "from")?)?, end(table.require(to, "to")?)?);
    if matches!(key.slot, Slot::ActAt(_)) && is_too_late(scenario, Time::from_seconds(from.min(to)))
    {
        scenario.warnings.push(
            item.remark(
                "this act cannot take effect in any variant: it comes after the last frame",
            ),
        );
    }
    let count = u64::try_from(steps.integer()?).unwrap_or(0);
    let is_whole = !matches!(key.kind(), Value::Number(_));
    match count {
        0 => Err(steps.remark("`steps` must be 1 or more")),
        1 if from != to => Err(steps.remark("one step cannot include both ends; give 2 or more")),
        2.. if is_whole && ((to - from) / (count - 1) as f64).fract() != 0.0 => {
            let fitting = (to - from).abs() + 1.0;
            Err(steps.remark(format!(
                "these steps fall between the key's values; {fitting} would take each one"
            )))
        }
        _ => Ok(Vary { name: name.to_owned(), key, from, to, steps: count }),
    }
}
