//! Replays the files of `tests/regressions`: failures that a fuzzer or `verify` once found.

use crate::differential::{check_agreement, check_laws, check_sequence};
use crate::parsers::{check_expressions, check_records, check_scenario_for};
use crate::plays::check_plays;
use followspec_calls::explain::{OutcomeDiff, explain_call};
use followspec_calls::record::{Reader, transcode_to_utf8};
use followspec_calls::{Case, History};
use followspec_check::conformance::{CompareOptions, MatchResult};
use followspec_check::verify::{Canary, DifferentialTester};
use followspec_scenario::Time;

/// Replays a saved failure. Its file's extension says which kind it is.
pub fn replay(extension: &str, contents: &[u8]) -> Result<(), String> {
    let result = match extension {
        "jsonl" | "json" => return replay_records(contents),
        "log" => check_records(contents),
        "toml" => check_scenario_for(contents, Time::FOREVER),
        "agreement" => check_agreement(contents, false),
        "expressions" => check_expressions(contents),
        "laws" => check_laws(contents),
        "plays" => check_plays(contents),
        "sequence" => check_sequence(contents),
        _ => return Err("no replay is known for a file of this kind".to_owned()),
    };
    result.map(|_reached| ()).map_err(|failure| failure.explanation)
}

/// Both implementations must give each record's answer bit for bit, and break no law.
fn replay_records(contents: &[u8]) -> Result<(), String> {
    let mut cases: Vec<Case> = Vec::new();
    let mut tester = DifferentialTester::default();
    for result in Reader::new(transcode_to_utf8(contents)) {
        let (lines, record) = result.map_err(|error| error.to_string())?;
        let model = record.case.model();
        if record.after.is_some()
            && let MatchResult::Mismatch(outputs) =
                CompareOptions::with_tolerance(0.0).compare(&record, &model)
        {
            let table = OutcomeDiff::new(&model, &record.answer(), outputs, ["model", "record"]);
            let explanation = explain_call(&record.case);
            return Err(format!("Line {}:\n{table}\n{explanation}", lines.start()));
        }
        tester.canary = tester.canary.or(Canary::from_record(&record));
        cases.push(record.case);
    }

    // The file does not say whether its calls were a batch or a history, so they are run as both.
    cases.first().ok_or("the file holds no record")?;
    tester.check(&cases);
    tester.check_history(&History::new(cases));
    match tester.stats.failure {
        Some(failure) => Err(failure.explanation()),
        None => Ok(()),
    }
}
