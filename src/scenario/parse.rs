//! A scenario's settings, and the things in its world. `timeline` reads the rest.

use std::collections::HashSet;

use super::key::Owner;
use super::source::{Item, Remark, Result, document};
use super::{Block, Follower, Fps, Kind, Names, Scenario, Setup, Time, timeline, warnings};
use crate::call::ReadingChoice;
use crate::record::check_format;
use crate::spec::{Entity, Erratum, Reading, Vec2};
use crate::text::{excerpt, grouped, unknown};

pub const MAX_BYTES: usize = 1 << 20;
pub(super) const MAX_FOLLOWERS: usize = 64;
pub(super) const MAX_BOXES: usize = 4096;
pub(super) const MAX_SECONDS: f64 = 3600.0;

pub fn parse(text: &str) -> Result<Scenario> {
    if text.len() > MAX_BYTES {
        return Err(Remark { at: 0, message: "a scenario may be at most 1 MiB long".to_owned() });
    }
    let document = document(text)?;
    let root = Item::root(&document);
    // Before anything else: a newer format may have keys that this release does not know.
    if let Some(format) = root.get("format") {
        check_format(format.integer()?).map_err(|cause| format.remark(cause))?;
    }
    #[rustfmt::skip]
    let [_, title, seconds, fps, reading, with, without, floor, world, camera, leader, followers, boxes, acts, expect, vary] =
        root.only([
            "format", "title", "seconds", "fps", "reading", "with", "without", "floor",
            "world", "camera", "leader", "follower", "box", "act", "expect", "vary",
        ])?;
    let (followers, boxes) = (tables(followers, MAX_FOLLOWERS)?, tables(boxes, MAX_BOXES)?);
    let acts = tables(acts, usize::MAX)?;

    let mut scenario = Scenario {
        title: title.map(|it| it.text().map(String::from)).transpose()?,
        length: Time::default(),
        fps: fps.map_or(Ok(Fps::DEFAULT), |it| {
            Fps::new(it.number()?).map_err(|cause| it.remark(cause))
        })?,
        reading: self::reading(reading, with, without)?,
        floor: floor.map_or(Ok(true), Item::flag)?,
        names: names(&followers, &boxes, &acts)?,
        setup: Setup { angles: Vec2::new(0.0, 10.0), ..Setup::default() },
        expectations: Vec::new(),
        grid: Vec::new(),
        warnings: Vec::new(),
    };
    for (owner, table) in [(Owner::World, world), (Owner::Camera, camera), (Owner::Leader, leader)]
    {
        table.map(|table| assign(&mut scenario, owner, table, &[])).transpose()?;
    }
    followers.iter().try_for_each(|&table| follower(&mut scenario, table))?;
    refuse_loops(&scenario, &followers)?;
    scenario.setup.boxes = boxes.into_iter().map(block).collect::<Result<_>>()?;
    // After the tables, whose errors say more if `seconds` has strayed into one of them.
    scenario.length = length(seconds)?;

    timeline::acts(&mut scenario, &acts)?;
    timeline::expectations(&mut scenario, &tables(expect, usize::MAX)?, text)?;
    timeline::grid(&mut scenario, &tables(vary, usize::MAX)?)?;
    scenario.warnings.extend(warnings::about_followers(&scenario, &followers));
    scenario.warnings.sort_by_key(|it| it.at);
    Ok(scenario)
}

fn tables(item: Option<Item<'_>>, most: usize) -> Result<Vec<Item<'_>>> {
    let Some(item) = item else { return Ok(Vec::new()) };
    let tables = item.elements(&format!("a list of tables, each under [[{}]]", item.key))?;
    tables.iter().try_for_each(|table| table.entries().map(drop))?;
    match tables.get(most) {
        Some(it) => Err(it.remark(format!(
            "a scenario may have at most {} of [[{}]]",
            grouped(most as u64),
            it.key
        ))),
        None => Ok(tables),
    }
}

fn length(seconds: Option<Item>) -> Result<Time> {
    let missing = || Remark {
        at: 0,
        message: "the scenario has no `seconds`, above its first table".to_owned(),
    };
    let seconds = seconds.ok_or_else(missing)?;
    match seconds.number()? {
        it if it > 0.0 && it <= MAX_SECONDS => Ok(Time::from_seconds(it)),
        _ => Err(seconds.remark("`seconds` must be above 0, and at most 3,600")),
    }
}

fn reading(name: Option<Item>, with: Option<Item>, without: Option<Item>) -> Result<Reading> {
    let ids: Vec<_> = Erratum::ALL.iter().map(|&it| (it.id(), it)).collect();
    let errata = |item: Option<Item>| -> Result<Reading> {
        let elements = item
            .map_or(Ok(Vec::new()), |it| it.elements("a list of errata, as in [\"gap-probe\"]"))?;
        elements.into_iter().map(|it| it.choice("erratum", &ids)).collect()
    };
    let names = [("documented", Reading::DOCUMENTED), ("observed", Reading::OBSERVED)];
    let instead = name.map(|it| it.choice("reading", &names)).transpose()?;
    let choice = ReadingChoice { instead, with: errata(with)?, without: errata(without)? };
    match choice.with.errata().find(|&it| choice.without.has(it)).zip(without) {
        Some((erratum, item)) => {
            Err(item.remark(format!("{erratum} is in both `with` and `without`")))
        }
        None => Ok(choice.apply(Reading::DOCUMENTED)),
    }
}

fn names(followers: &[Item], boxes: &[Item], acts: &[Item]) -> Result<Names> {
    let mut taken: HashSet<String> = HashSet::new();
    let mut name = |table: &Item| -> Result<Option<String>> {
        let Some(item) = table.get("name") else { return Ok(None) };
        match item.text()? {
            name if name.trim().is_empty() => Err(item.remark("a name cannot be empty")),
            name @ ("world" | "camera" | "leader") => {
                Err(item.remark(format!("the name `{name}` is reserved")))
            }
            name if !taken.insert(name.to_owned()) => {
                Err(item.remark(format!("the name `{}` is used twice", excerpt(name))))
            }
            name => Ok(Some(name.to_owned())),
        }
    };
    let mut required = |table: &Item| {
        let misspelt = || {
            table
                .entries()
                .ok()?
                .into_iter()
                .find(|it| strsim::damerau_levenshtein(it.key, "name") == 1)
        };
        name(table)?.ok_or_else(|| match misspelt() {
            Some(item) => item.remark(unknown("key", item.key, ["name"])),
            None => table.remark("this [[follower]] has no `name`"),
        })
    };
    Ok(Names {
        followers: followers.iter().map(&mut required).collect::<Result<_>>()?,
        boxes: boxes.iter().map(&mut name).collect::<Result<_>>()?,
        acts: acts.iter().map(&mut name).collect::<Result<_>>()?,
    })
}

/// Sets the owner's fields from a table. `others` are keys that the caller has read.
fn assign(scenario: &mut Scenario, owner: Owner, table: Item, others: &[&str]) -> Result<()> {
    for (path, item) in table.leaves()?.into_iter().filter(|it| !others.contains(&it.0.as_str())) {
        let key = owner.key(&path, others).map_err(|cause| match path.as_str() {
            "title" | "seconds" | "fps" | "reading" | "floor" => {
                item.remark(format!("unknown key `{path}` here; it belongs above the first table"))
            }
            _ => item.remark(cause),
        })?;
        let value = item.value(key.kind())?;
        if warnings::takes_effect(scenario, key, &path, item) {
            scenario.setup.set(key, value);
        }
    }
    Ok(())
}

fn follower(scenario: &mut Scenario, table: Item) -> Result<()> {
    let (who, names) = (scenario.setup.followers.len(), &scenario.names.followers);
    let kind = table.get("kind").map_or(Ok(Kind::Party), |it| it.choice("kind", &Kind::NAMES))?;
    let follows = match table.get("follows") {
        None => who.checked_sub(1),
        Some(item) if item.text()? == "leader" => None,
        Some(item) => {
            let (name, known) = (item.text()?, names.iter().map(String::as_str).chain(["leader"]));
            Some(
                names
                    .iter()
                    .position(|it| it == name)
                    .ok_or_else(|| item.remark(unknown("name", name, known)))?,
            )
        }
    };
    let mut entity = Entity::default();
    entity.followoffset = (who + 1) as f32 / 10.0;
    (entity.mainparty, entity.tempfollower) = (kind == Kind::Party, kind == Kind::Temp);
    entity.playerentity = kind != Kind::Other;
    if kind == Kind::Temp {
        entity.tempfollowerid =
            scenario.setup.followers.iter().filter(|it| it.kind == kind).count() as i32;
    }
    scenario.setup.followers.push(Follower {
        kind,
        follows,
        entity,
        is_placed: [false; 3],
        has_followjump: false,
    });
    assign(scenario, Owner::Follower(who), table, &["name", "kind", "follows"])
}

fn refuse_loops(scenario: &Scenario, tables: &[Item]) -> Result<()> {
    let followers = &scenario.setup.followers;
    for (who, table) in tables.iter().enumerate() {
        let ahead = std::iter::successors(followers[who].follows, |&it| followers[it].follows);
        let chain: Vec<usize> = ahead.take(followers.len()).collect();
        if let (Some(end), Some(item)) =
            (chain.iter().position(|&it| it == who), table.get("follows"))
        {
            let names = std::iter::once(&who)
                .chain(&chain[..=end])
                .map(|&it| excerpt(&scenario.names.followers[it]));
            return Err(item.remark(format!(
                "the chain loops: {}",
                names.collect::<Vec<_>>().join(" follows ")
            )));
        }
    }
    Ok(())
}

fn block(table: Item) -> Result<Block> {
    let [_, min, max] = table.only(["name", "min", "max"])?;
    let (min, max) = (table.require(min, "min")?, table.require(max, "max")?);
    let block = Block { min: min.vector()?, max: max.vector()? };
    refuse_inverted(block, max).map(|()| block)
}

pub(super) fn refuse_inverted(block: Block, item: Item) -> Result<()> {
    match (0..3).find(|&axis| block.min[axis] > block.max[axis]) {
        Some(axis) => Err(item.remark(format!(
            "the box is inverted: its `min` is above its `max` in {}",
            ["x", "y", "z"][axis]
        ))),
        None => Ok(()),
    }
}
