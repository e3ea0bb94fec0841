//! The `--json` forms.

use std::fmt::Write;

use serde_json::{Value as Json, json};

use crate::record::value_json;
use crate::scenario::Scenario;
use crate::sim::{Run, Score, Summary};
use crate::text::Number;

pub(super) fn score_json(score: &Score, knows_rules: bool) -> Json {
    json!({
        "position": value_json(score.position.into()),
        "jumps": score.jumps,
        "teleports": knows_rules.then_some(score.teleports),
        "max_distance": Number(score.max_distance).json(),
    })
}

pub fn run_json(run: &Run) -> Json {
    let (scenario, summary) = (run.scenario(), run.summary());
    let scores = summary.followers.iter().map(|it| score_json(it, run.knows_rules()));
    let failures = run.failures().iter().map(|it| {
        let expectation = &scenario.expectations[it.expectation];
        json!({"line": expectation.line, "that": expectation.condition.text, "frame": it.frame, "found": it.found})
    });
    json!({
        "frames": run.frame(),
        "fps": Number(scenario.fps.per_second() as f32).json(),
        "reading": Json::from_iter(scenario.reading.errata().map(|it| it.id())),
        "judged": scenario.expectations.len(),
        "failed": summary.failed,
        "failures": Json::from_iter(failures),
        "violations": run.violations().0,
        "followers": Json::from_iter(scenario.names.followers.iter().zip(scores)),
    })
}

/// One line of a sweep. It is written directly: building a tree would cost more than the variant.
pub fn variant_json(scenario: &Scenario, variant: u64, summary: &Summary) -> String {
    let mut line = String::from(r#"{"values":{"#);
    for (index, (vary, step)) in scenario.steps(variant).enumerate() {
        let comma = if index == 0 { "" } else { "," };
        let _ = write!(
            line,
            "{comma}{}:{}",
            Json::from(vary.name.as_str()),
            value_json(vary.value(step))
        );
    }
    let _ = write!(line, r#"}},"failed":{},"followers":{{"#, summary.failed);
    for (index, (name, it)) in scenario.names.followers.iter().zip(&summary.followers).enumerate() {
        let [x, y, z, peak] = [it.position.x, it.position.y, it.position.z, it.max_distance]
            .map(|it| Number(it).quoted());
        let _ = write!(
            line,
            r#"{}{}:{{"position":[{x},{y},{z}],"jumps":{},"teleports":{},"max_distance":{peak}}}"#,
            if index == 0 { "" } else { "," },
            Json::from(name.as_str()),
            it.jumps,
            it.teleports,
        );
    }
    let _ = match summary.first_held {
        Some(frame) => writeln!(line, r#"}},"frame":{frame}}}"#),
        None => writeln!(line, "}}}}"),
    };
    line
}
