//! The two pages. Each is one file: the template, with its style, script and data inside it.

use serde_json::{Value as Json, json};

use super::json::score_json;
use super::note_on;
use crate::record::value_json;
use crate::scenario::Scenario;
use crate::sim::{Parting, Summary};
use crate::spec::Rule;
use crate::spec::fields::Value;
use crate::text::reading_name;

const REPLAY: &str = concat!(
    include_str!("web/common.js"),
    include_str!("web/replay-data.js"),
    include_str!("web/replay-scene.js"),
    include_str!("web/replay-timeline.js"),
    include_str!("web/replay.js"),
);
const SWEEP: &str = concat!(
    include_str!("web/common.js"),
    include_str!("web/sweep-chart.js"),
    include_str!("web/sweep.js")
);

/// Users' text reaches the page only as data, and the data last, so that no marker in it is filled.
fn page(script: &str, data: &str) -> String {
    let template =
        include_str!("web/page.html").replacen("/*STYLE*/", include_str!("web/style.css"), 1);
    template.replacen("/*SCRIPT*/", script, 1).replacen(
        "/*DATA*/",
        &data.replace('<', "\\u003c"),
        1,
    )
}

/// The object with one more key, whose list of items is already JSON.
pub(super) fn with_list(object: &Json, key: &str, items: &str) -> String {
    let object = object.to_string();
    format!("{},\"{key}\":[{items}]}}", &object[..object.len() - 1])
}

/// `runs` are finished recordings.
pub fn replay_page(title: &str, runs: &[String], partings: &[Option<Parting>]) -> String {
    let rules =
        Rule::ALL.iter().map(|it| json!({"id": it.id(), "summary": it.entry().summary.trim()}));
    let partings = || partings.iter().flatten();
    let parting = partings().map(|it| it.seconds).min_by(f64::total_cmp).map(|seconds| {
        json!({"seconds": seconds, "text": partings().map(|it| it.text.as_str()).collect::<Vec<_>>().join("\n")})
    });
    let head = json!({"title": title, "rules": Json::from_iter(rules), "parting": parting});
    page(REPLAY, &with_list(&head, "runs", &runs.join(",")))
}

pub fn sweep_page(
    title: &str,
    scenario: &Scenario,
    watched: Option<&str>,
    variants: &[(u64, Summary)],
) -> String {
    let variant = |(index, summary): &(u64, Summary)| {
        let values = scenario.steps(*index).map(|(vary, step)| match vary.value(step) {
            Value::Flag(flag) => u8::from(flag).into(),
            value => value_json(value),
        });
        let followers = summary.followers.iter().map(|it| score_json(it, true));
        let mut variant = json!({
            "values": Json::from_iter(values),
            "failed": summary.failed,
            "followers": Json::from_iter(followers),
        });
        if let Some(frame) = summary.first_held {
            variant["frame"] = frame.into();
        }
        variant.to_string()
    };
    let keys = scenario
        .grid
        .iter()
        .map(|it| json!({"key": it.name, "from": it.from, "to": it.to, "steps": it.steps}));
    let head = json!({
        "title": title,
        "reading": reading_name(scenario.reading),
        "note": note_on(scenario.reading),
        "where": watched,
        "expectations": scenario.expectations.len(),
        "keys": Json::from_iter(keys),
        "followers": scenario.names.followers,
    });
    page(
        SWEEP,
        &with_list(&head, "variants", &variants.iter().map(variant).collect::<Vec<_>>().join(",")),
    )
}
