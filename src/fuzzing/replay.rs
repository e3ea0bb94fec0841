//! Replays what a fuzzer once found.

use super::expressions::expressions;
use super::plays::plays;
use super::targets;
use followspec_calls::Case;
use followspec_calls::explain::{Difference, explain_call};
use followspec_calls::record::{Reader, decoded};
use followspec_check::conformance::{Judgement, Standard};
use followspec_check::verify::{Canary, Moment, Oracle, Sequence};
use followspec_scenario::Time;

/// Replays a saved failure. Its file's extension says which kind it is.
pub fn replay(extension: &str, contents: &[u8]) -> Result<(), String> {
    let result = match extension {
        "jsonl" | "json" => return replay_records(contents),
        "log" => targets::records(contents),
        "toml" => targets::scenario(contents, Time::FOREVER),
        "agreement" => targets::agreement(contents, false),
        "expressions" => expressions(contents),
        "laws" => targets::laws(contents),
        "plays" => plays(contents),
        "sequence" => targets::sequence(contents),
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
    let mut oracle = Oracle::default();
    for result in Reader::new(decoded(contents)) {
        let (lines, record) = result.map_err(|error| error.to_string())?;
        let model = record.case.model();
        if record.after.is_some()
            && let Judgement::Mismatch(outputs) = Standard::within(0.0).judge(&record, &model)
        {
            let table = Difference::new(&model, &record.answer(), outputs, ["model", "record"]);
            let story = explain_call(&record.case);
            return Err(format!("Line {}:\n{table}\n{story}", lines.start()));
        }
        oracle.canary = oracle.canary.or(Canary::of(&record));
        cases.push(record.case);
    }

    // The file does not say whether its calls were a batch or a sequence, so they are run as both.
    let first = cases.first().ok_or("the file holds no record")?;
    oracle.check(&cases);
    let moments = cases.iter().map(|case| Moment { call: case.call, world: case.world }).collect();
    oracle.check_sequence(&Sequence { reading: first.reading, start: first.before, moments });
    match oracle.tally.finding {
        Some(finding) => Err(finding.explanation()),
        None => Ok(()),
    }
}
