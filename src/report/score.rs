//! A follower's score, in each form that a report gives it.

use serde::Serialize;

use followspec_common::json::{FieldValue, OrderedMap};
use followspec_common::text::ShortFloat;
use followspec_scenario::Scenario;
use followspec_sim::FollowerStats;
use followspec_spec::Vec3;

#[derive(Serialize)]
pub struct ScoreJson {
    position: FieldValue,
    jumps: u32,
    teleports: Option<u32>,
    max_distance: ShortFloat,
    present: bool,
}

impl From<&FollowerStats> for ScoreJson {
    fn from(score: &FollowerStats) -> ScoreJson {
        ScoreJson {
            position: FieldValue(score.position.into()),
            jumps: score.jumps,
            teleports: score.teleports,
            max_distance: ShortFloat(score.max_distance),
            present: score.present,
        }
    }
}

/// Each follower's score, under its name.
pub fn by_name<'a>(
    scenario: &'a Scenario,
    scores: &[FollowerStats],
) -> OrderedMap<&'a String, ScoreJson> {
    scenario.names.followers.iter().zip(scores.iter().map(ScoreJson::from)).collect()
}

pub const TABLE_COLUMNS: [&str; 5] = ["position", "distance", "max distance", "jumps", "teleports"];

pub fn table_cells(score: &FollowerStats) -> [String; 5] {
    let Vec3 { x, y, z } = score.position;
    [
        if score.present { format!("({x:.2}, {y:.2}, {z:.2})") } else { "absent".to_owned() },
        format!("{:.2}", score.distance),
        format!("{:.2}", score.max_distance),
        score.jumps.to_string(),
        teleports(score),
    ]
}

pub const CSV_COLUMNS: [&str; 6] =
    ["position.x", "position.y", "position.z", "jumps", "teleports", "max_distance"];

pub fn csv_cells(score: &FollowerStats) -> [String; 6] {
    [
        ShortFloat(score.position.x).to_string(),
        ShortFloat(score.position.y).to_string(),
        ShortFloat(score.position.z).to_string(),
        score.jumps.to_string(),
        teleports(score),
        ShortFloat(score.max_distance).to_string(),
    ]
}

pub fn teleports(score: &FollowerStats) -> String {
    score.teleports.map_or("-".to_owned(), |count| count.to_string())
}
