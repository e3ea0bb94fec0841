//! The `[[expect]]` tables.

use std::ops::RangeInclusive;

use crate::clock::Time;
use crate::parsed::{Expectation, Scenario};
use followspec_common::toml::{Node, Result};

pub fn read(scenario: &mut Scenario, tables: &[Node]) -> Result<()> {
    for &table in tables {
        table.deny_unknown_keys(&["that", "at", "from", "until", "eventually"])?;
        let that = table.require("that")?;
        let condition = followspec_check::expr::Expression::from_setting(that, &scenario.names)?;
        let eventually = table.optional("eventually", Node::boolean)?.unwrap_or(false);
        let mut during = during(table, scenario.duration)?;
        if eventually {
            during.get_or_insert(Time::START..=scenario.duration);
        }
        let line = that.line();
        scenario.expectations.push(Expectation {
            line,
            condition,
            during,
            eventually,
            guests: Vec::new(),
        });
    }
    Ok(())
}

fn during(table: Node, length: Time) -> Result<Option<RangeInclusive<Time>>> {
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
    let start = from.map_or(Ok(Time::START), Time::from_setting)?;
    let end = until.map_or(Ok(length), Time::from_setting)?;
    if let Some(from) = from
        && start > length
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
