//! The `--csv` forms: a row for each follower and frame of a run, or for each variant of a sweep.

use crate::call::Shown;
use crate::scenario::Scenario;
use crate::sim::{Run, Summary};
use crate::text::{Number, printable};

fn row(cells: impl IntoIterator<Item = String>) -> Vec<u8> {
    let mut writer = csv::WriterBuilder::new().buffer_capacity(512).from_writer(Vec::new());
    writer.write_record(cells).expect("memory can be written to");
    writer.into_inner().expect("memory can be written to")
}

/// A user's text, which a spreadsheet must not take for a formula.
fn text(cell: &str) -> String {
    let is_formula = cell.trim_start().starts_with(['=', '+', '-', '@']);
    format!("{}{}", if is_formula { "'" } else { "" }, printable(cell))
}

pub fn frame_header() -> Vec<u8> {
    let names = "frame seconds name x y z velocity_x velocity_y velocity_z distance animstate onground \
        forcemove jumps teleports leader_x leader_y leader_z rules";
    row(names.split_whitespace().map(String::from))
}

pub fn frame_rows(run: &Run) -> Vec<u8> {
    let (scenario, summary) = (run.scenario(), run.summary());
    let numbers = |vector: crate::spec::Vec3| vector.to_array().map(|it| Number(it).to_string());
    let follower = |(who, me): (usize, crate::spec::Entity)| {
        let score = summary.followers[who];
        let calls = run.calls().iter().filter(|call| call.who == who);
        let rules: Vec<&str> =
            calls.flat_map(|call| call.outcome.rules.iter()).map(|it| it.id()).collect();
        let mut cells =
            vec![run.frame().to_string(), format!("{:.6}", scenario.fps.seconds_at(run.frame()))];
        cells.push(text(&scenario.names.followers[who]));
        cells.extend(numbers(me.position).into_iter().chain(numbers(me.velocity)));
        cells.extend([Number(score.distance).to_string(), me.animstate.to_string()]);
        cells.extend([me.onground.to_string(), me.forcemove.to_string(), score.jumps.to_string()]);
        cells.push(if run.knows_rules() { score.teleports.to_string() } else { String::new() });
        cells.extend(numbers(run.leader().position).into_iter().chain([rules.join(" ")]));
        row(cells)
    };
    run.followers().enumerate().flat_map(follower).collect()
}

pub fn variant_header(scenario: &Scenario, has_frame: bool) -> Vec<u8> {
    let measures = ["position.x", "position.y", "position.z", "jumps", "teleports", "max_distance"];
    let followers = scenario
        .names
        .followers
        .iter()
        .flat_map(|name| measures.map(|it| text(&format!("{name}.{it}"))));
    let own = std::iter::once("failed").chain(has_frame.then_some("frame")).map(String::from);
    row(scenario.grid.iter().map(|vary| text(&vary.name)).chain(own).chain(followers))
}

pub fn variant_row(scenario: &Scenario, variant: u64, summary: &Summary) -> Vec<u8> {
    let values = scenario.steps(variant).map(|(vary, step)| Shown(vary.value(step)).to_string());
    let own = std::iter::once(summary.failed.to_string())
        .chain(summary.first_held.map(|it| it.to_string()));
    let followers = summary.followers.iter().flat_map(|it| {
        let [x, y, z, peak] = [it.position.x, it.position.y, it.position.z, it.max_distance]
            .map(|it| Number(it).to_string());
        [x, y, z, it.jumps.to_string(), it.teleports.to_string(), peak]
    });
    row(values.chain(own).chain(followers))
}
