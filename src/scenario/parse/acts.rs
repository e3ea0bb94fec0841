//! Parses the `[[act]]` tables, and validates the state that each act's `set` leaves behind.

use followspec_common::text::{describe_unknown, excerpt};
use followspec_common::toml::{Diagnostic, Leaf, Node, Result};
use followspec_spec::chain::Direction;
use itertools::Itertools;

use super::{followers, parse_time, values};
use crate::act::{Ability, Act, GatherScope, Redirection};
use crate::follower::{Character, FollowerConfig, FollowerKind};
use crate::keys::table::{ACT, LINE_UP};
use crate::keys::{FollowerSlot, NameTable, Owner, Slot};
use crate::scenario::Scenario;
use crate::setup::Setup;
use crate::warnings;

pub fn parse(scenario: &mut Scenario, tables: &[Node]) -> Result<()> {
    for (index, &table) in tables.iter().enumerate() {
        scenario.setup.acts.push(Act::default());
        parse_act(scenario, index, table)?;
    }
    let warnings = dry_run(scenario, tables)?;
    scenario.warnings.extend(warnings);
    Ok(())
}

fn parse_act(scenario: &mut Scenario, index: usize, table: Node) -> Result<()> {
    values::assign_whole(scenario, Owner::Act(index), &ACT, table)?;
    let Scenario { setup: Setup { acts, followers, .. }, names, warnings, fps, .. } = scenario;
    let act = &mut acts[index];
    if let Some(node) = table.get("frame") {
        act.line = node.line();
        act.set_frame(values::parse_frame(node)?, *fps);
    } else {
        let at = table.require("at")?;
        (act.line, act.at) = (at.line(), parse_time(at)?);
    }
    act.load_map = table.optional("load_map", |node| parse_load_map(node, followers, warnings))?;
    act.join = table.optional("join", |node| parse_join(node, names, followers))?;
    act.ability =
        table.optional("ability", |node| node.choice("ability", &Ability::ALL, Ability::name))?;
    act.gather = table.optional("gather", parse_gather)?;
    if let Some(line_up) = table.get("line_up") {
        parse_line_up(scenario, index, line_up)?;
    }
    for leaf in table.optional("set", Node::leaves)?.unwrap_or_default() {
        parse_set_entry(scenario, index, leaf)?;
    }
    if table.entries()?.iter().all(|entry| matches!(entry.key, "name" | "at" | "frame")) {
        scenario.warnings.push(table.diagnostic("this act cannot take effect: it does nothing"));
    }
    Ok(())
}

fn parse_gather(node: Node) -> Result<GatherScope> {
    match node.string() {
        Ok(_) => node.choice("gathering", &GatherScope::ALL, GatherScope::name),
        Err(_) => Err(node.must_be("\"party\" or \"all\"")),
    }
}

/// The index of the guest that `join` names.
fn parse_join(node: Node, names: &NameTable, followers: &[FollowerConfig]) -> Result<usize> {
    let name = node.string()?;
    let Some(Owner::Follower(index)) = names.get(name) else {
        return Err(node.diagnostic(describe_unknown("follower", name, &names.followers)));
    };
    if followers[index].kind != FollowerKind::Temp {
        let name = excerpt(name);
        let message = format!("only a follower of kind \"temp\" can join, and {name} is none");
        return Err(node.diagnostic(message));
    }
    Ok(index)
}

/// The new map's allow list: the `animid`s of the guests who may follow there.
fn parse_load_map(
    node: Node,
    followers: &[FollowerConfig],
    warnings: &mut Vec<Diagnostic>,
) -> Result<Vec<i32>> {
    let expected = "a list of `animid`s, as in [46, 5]";
    let mut allowed = Vec::new();
    for element in node.elements(expected)? {
        allowed.push(element.int32().map_err(|_| element.must_be(expected))?);
    }
    let guests = || followers.iter().filter(|follower| follower.kind == FollowerKind::Temp);
    for guest in guests() {
        let animid = guest.entity.animid;
        let listed = allowed.iter().filter(|&&other| other == animid).count();
        let declared = guests().filter(|other| other.entity.animid == animid).count();
        if listed > declared {
            warnings.push(node.diagnostic(format!(
                "the game would make {listed} guests with `animid` {animid}, but the scenario has \
                 only {declared}"
            )));
        }
    }
    Ok(allowed)
}

fn parse_line_up(scenario: &mut Scenario, index: usize, table: Node) -> Result<()> {
    if table.entries().is_err() {
        return Err(table.must_be("a table, as in { distance = 2, direction = \"center\" }"));
    }
    values::assign_whole(scenario, Owner::Act(index), &LINE_UP, table)?;
    let line_up = scenario.setup.acts[index].line_up_mut();
    if let Some(node) = table.get("direction") {
        line_up.direction = node.choice("direction", Direction::ALL, Direction::id)?;
    }
    if line_up.direction == Direction::Away && table.get("from").is_none() {
        let message = "`away` has no `from`, so it is away from [0, 0, 0]";
        scenario.warnings.push(table.diagnostic(message));
    }
    Ok(())
}

/// Adds one entry of `set` to the act. It takes value keys, and a follower's `follows`.
fn parse_set_entry(scenario: &mut Scenario, index: usize, leaf: Leaf) -> Result<()> {
    let node = leaf.node;
    let (owner, path) = scenario.names.split(&leaf.path).map_err(|error| node.diagnostic(error))?;
    let also_valid: &[&str] = match owner {
        Owner::Follower(who) if path == "follows" => {
            let follows = followers::parse_follows(node, &scenario.names)?;
            scenario.setup.acts[index].redirections.push(Redirection { who, follows });
            return Ok(());
        }
        Owner::Follower(_) => &["follows"],
        _ => &[],
    };
    let key = scenario
        .names
        .resolve_key(owner, path, also_valid)
        .map_err(|error| node.diagnostic(error))?;
    match key.slot {
        Slot::Act(..) => Err(node.diagnostic("an act cannot change another act")),
        Slot::Follower(_, FollowerSlot::Present) => {
            Err(node.diagnostic("a guest comes with `join`, and goes with `load_map`"))
        }
        _ => {
            let assignment = values::parse_assignment(scenario, key, &leaf.path, node)?;
            scenario.setup.acts[index].set.extend(assignment);
            Ok(())
        }
    }
}

/// Applies each act's `set` to a copy of the setup, in time order. Rejects an inverted box or a
/// cycle in the chain, and returns the warnings.
fn dry_run(scenario: &Scenario, tables: &[Node]) -> Result<Vec<Diagnostic>> {
    let mut setup = scenario.setup.clone();
    let mut chain = setup.initial_chain();
    let mut warnings = Vec::new();
    for (act, table) in scenario.setup.acts.iter().zip(tables).sorted_by_key(|(act, _)| act.at) {
        let location = table.get("set").unwrap_or(*table);
        for &assignment in &act.set {
            setup.assign(assignment);
        }
        for assignment in &act.set {
            let slot = assignment.key.slot;
            if let Slot::Solid(index, _) = slot {
                values::check_box(setup.boxes[index], location)?;
            }
            warnings.extend(warnings::changed_id(&setup, &scenario.names, slot, location));
        }

        for redirection in &act.redirections {
            chain[redirection.who] = redirection.follows.resolve(Character::Leader);
        }
        for redirection in &act.redirections {
            followers::check_no_cycle(&chain, redirection.who, &scenario.names, location)?;
        }
        if act.load_map.is_some() {
            // Whom each guest follows from here on is known only at run time.
            for (target, follower) in chain.iter_mut().zip(&setup.followers) {
                if follower.kind == FollowerKind::Temp {
                    *target = None;
                }
            }
        }
    }
    Ok(warnings)
}
