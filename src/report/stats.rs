//! Formats a follower's statistics for the tables, CSV and JSON of `run`, `compare` and `sweep`.

use followspec_common::json::OrderedMap;
use followspec_common::text::ShortFloat;
use followspec_scenario::Scenario;
use followspec_sim::FollowerStats;
use followspec_spec::Vec3;

/// The JSON object that maps each follower's name to its statistics.
pub fn by_name<'a>(
    scenario: &'a Scenario,
    stats: &'a [FollowerStats],
) -> OrderedMap<&'a String, &'a FollowerStats> {
    scenario.names.followers.iter().zip(stats).collect()
}

pub const TABLE_COLUMNS: [&str; 5] = ["position", "distance", "max distance", "jumps", "teleports"];

pub fn table_cells(stats: &FollowerStats) -> [String; 5] {
    let Vec3 { x, y, z } = stats.position;
    [
        if stats.present { format!("({x:.2}, {y:.2}, {z:.2})") } else { "absent".to_owned() },
        format!("{:.2}", stats.distance),
        format!("{:.2}", stats.max_distance),
        stats.jumps.to_string(),
        teleports_cell(stats),
    ]
}

pub const CSV_COLUMNS: [&str; 6] =
    ["position.x", "position.y", "position.z", "jumps", "teleports", "max_distance"];

pub fn csv_cells(stats: &FollowerStats) -> [String; 6] {
    [
        ShortFloat(stats.position.x).to_string(),
        ShortFloat(stats.position.y).to_string(),
        ShortFloat(stats.position.z).to_string(),
        stats.jumps.to_string(),
        teleports_cell(stats),
        ShortFloat(stats.max_distance).to_string(),
    ]
}

/// A dash if the count is unknown, because a port did not list its rules.
pub fn teleports_cell(stats: &FollowerStats) -> String {
    stats.teleports.map_or("-".to_owned(), |count| count.to_string())
}
