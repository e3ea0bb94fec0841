//! What a run writes after each frame: its `--csv` and its `--trace`.

use super::csv;
use followspec_calls::record::Writer;
use followspec_common::text::ShortFloat;
use followspec_sim::Run;
use followspec_spec::Vec3;

#[rustfmt::skip]
const COLUMNS: &[&str] = &[
    "frame", "seconds", "name", "x", "y", "z", "velocity_x", "velocity_y", "velocity_z", "distance",
    "animstate", "onground", "forcemove", "jumps", "teleports", "leader_x", "leader_y", "leader_z",
    "rules", "present", "animid",
];

pub fn frame_csv_header() -> Vec<u8> {
    csv::row(&COLUMNS.iter().map(|&name| name.to_owned()).collect::<Vec<_>>())
}

/// A row for each follower.
pub fn frame_csv_rows(run: &Run) -> Vec<u8> {
    let scores = run.stats();
    let mut rows = Vec::new();
    for (who, me) in run.followers().iter().enumerate() {
        let score = scores[who];
        let mut rules = Vec::new();
        for call in run.calls_on(who) {
            rules.extend(call.outcome.rules.iter().map(|rule| rule.id()));
        }
        let mut cells = vec![
            run.frame().to_string(),
            format!("{:.6}", run.seconds()),
            csv::text(&run.scenario().names.followers[who]),
        ];
        cells.extend(numbers(me.position));
        cells.extend(numbers(me.velocity));
        cells.push(ShortFloat(score.distance).to_string());
        cells.push(me.animstate.to_string());
        cells.push(me.onground.to_string());
        cells.push(me.forcemove.to_string());
        cells.push(score.jumps.to_string());
        cells.push(score.teleports.map_or(String::new(), |count| count.to_string()));
        cells.extend(numbers(run.leader().position));
        cells.push(rules.join(" "));
        cells.push(score.present.to_string());
        cells.push(me.animid.to_string());
        rows.extend(csv::row(&cells));
    }
    rows
}

fn numbers(vector: Vec3) -> [String; 3] {
    vector.to_array().map(|number| ShortFloat(number).to_string())
}

/// A record for each call.
pub fn frame_trace_records(run: &Run) -> String {
    let mut records = String::new();
    for call in run.calls() {
        let name = Some(run.scenario().names.followers[call.who].as_str());
        // Rules are written where `check` could not take them from the model.
        let rules = call.known.rules && !call.matches_model;
        records += &Writer { name, include_rules: rules, ..Writer::default() }
            .format_record(&call.case, &call.outcome);
        records.push('\n');
    }
    records
}
