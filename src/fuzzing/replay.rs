//! Replays what a fuzzer once found.

use super::expressions::check_expressions;
use super::plays::check_plays;
use super::targets;
use followspec_calls::Case;
use followspec_calls::explain::{OutcomeDiff, explain_call};
use followspec_calls::record::{Reader, transcode_to_utf8};
use followspec_check::conformance::{CompareOptions, MatchResult};
use followspec_check::verify::{Canary, DifferentialTester, Sequence, SequenceStep};
use followspec_scenario::Time;

/// Replays a saved failure. Its file's extension says which kind it is.
pub fn replay(extension: &str, contents: &[u8]) -> Result<(), String> {
    let result = match extension {
        "jsonl" | "json" => return replay_records(contents),
        "log" => targets::check_records(contents),
        "toml" => targets::scenario(contents, Time::FOREVER),
        "agreement" => targets::check_agreement(contents, false),
        "expressions" => check_expressions(contents),
        "laws" => targets::check_laws(contents),
        "plays" => check_plays(contents),
        "sequence" => targets::check_sequence(contents),
        _ => return Err("no replay is known for a file of this kind".to_owned()),
    };
    match result {
        Ok(_) => Ok(()),
        Err(failure) => Err(failure.explanation),
    }
}

/// Both implementations must give each record's answer bit for bit, and break no law.
fn replay_records(contents: &[u8]) -> Result<(), String> {
    let mut cases: Vec<Case> = Vec::new();
    let mut oracle = DifferentialTester::default();
    for result in Reader::new(transcode_to_utf8(contents)) {
        let (lines, record) = result.map_err(|error| error.to_string())?;
        let model = record.case.model();
        if record.after.is_some()
            && let MatchResult::Mismatch(outputs) =
                CompareOptions::with_tolerance(0.0).compare(&record, &model)
        {
            let table = OutcomeDiff::new(&model, &record.answer(), outputs, ["model", "record"]);
            let story = explain_call(&record.case);
            return Err(format!("Line {}:\n{table}\n{story}", lines.start()));
        }
        oracle.canary = oracle.canary.or(Canary::from_record(&record));
        cases.push(record.case);
    }

    // The file does not say whether its calls were a batch or a sequence, so they are run as both.
    let first = cases.first().ok_or("the file holds no record")?;
    oracle.check(&cases);
    let moments =
        cases.iter().map(|case| SequenceStep { call: case.call, world: case.world }).collect();
    oracle.check_sequence(&Sequence {
        reading: first.reading,
        start: first.before,
        steps: moments,
    });
    match oracle.stats.failure {
        Some(finding) => Err(finding.explanation()),
        None => Ok(()),
    }
}
