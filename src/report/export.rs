//! The files that `run` writes frame by frame, `--csv` and `--trace`, and the CSV encoding that
//! `sweep --csv` shares.

use itertools::Itertools;

use followspec_calls::record::Writer;
use followspec_common::text::{ShortFloat, sanitize};
use followspec_sim::Run;
use followspec_spec::Vec3;

#[rustfmt::skip]
const COLUMNS: &[&str] = &[
    "frame", "seconds", "name", "x", "y", "z", "velocity_x", "velocity_y", "velocity_z", "distance",
    "animstate", "onground", "forcemove", "jumps", "teleports", "leader_x", "leader_y", "leader_z",
    "rules", "present", "animid",
];

pub fn frame_csv_header() -> Vec<u8> {
    csv_row(COLUMNS)
}

/// A row for each follower, at the run's current frame.
pub fn frame_csv_rows(run: &Run) -> Vec<u8> {
    let all_stats = run.stats();
    let mut rows = Vec::new();
    for (who, follower) in run.followers().iter().enumerate() {
        let stats = all_stats[who];
        let rules = run.calls_on(who).flat_map(|call| call.outcome.rules.iter());
        let mut cells = vec![
            run.frame().to_string(),
            format!("{:.6}", run.seconds()),
            csv_text(&run.scenario().names.followers[who]),
        ];
        cells.extend(vector_cells(follower.position));
        cells.extend(vector_cells(follower.velocity));
        cells.push(ShortFloat(stats.distance).to_string());
        cells.push(follower.animstate.to_string());
        cells.push(follower.onground.to_string());
        cells.push(follower.forcemove.to_string());
        cells.push(stats.jumps.to_string());
        cells.push(stats.teleports.map_or(String::new(), |count| count.to_string()));
        cells.extend(vector_cells(run.leader().position));
        cells.push(rules.map(|rule| rule.id()).join(" "));
        cells.push(stats.present.to_string());
        cells.push(follower.animid.to_string());
        rows.extend(csv_row(&cells));
    }
    rows
}

/// A JSON Lines record for each call of the run's current frame.
pub fn frame_trace_records(run: &Run) -> String {
    let mut records = String::new();
    for call in run.calls() {
        let name = Some(run.scenario().names.followers[call.who].as_str());
        // `check` recomputes the rules with the model, so only a port's differing rules are written.
        let include_rules = call.known.rules && !call.matches_model;
        records += &Writer { name, include_rules, ..Writer::default() }
            .format_record(&call.case, &call.outcome);
        records.push('\n');
    }
    records
}

pub(crate) fn csv_row(cells: &[impl AsRef<[u8]>]) -> Vec<u8> {
    let mut writer = csv::WriterBuilder::new().buffer_capacity(512).from_writer(Vec::new());
    writer.write_record(cells).expect("writing to memory cannot fail");
    writer.into_inner().expect("writing to memory cannot fail")
}

/// Escapes user-supplied text against CSV injection, where a spreadsheet runs a cell as a formula.
pub(crate) fn csv_text(cell: &str) -> String {
    let is_formula = cell.trim_start().starts_with(['=', '+', '-', '@']);
    format!("{}{}", if is_formula { "'" } else { "" }, sanitize(cell))
}

fn vector_cells(vector: Vec3) -> [String; 3] {
    vector.to_array().map(|number| ShortFloat(number).to_string())
}
