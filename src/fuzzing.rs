//! What each fuzz target checks, and the replay of what it finds. It knows nothing of libFuzzer.

use std::path::Path;

use arbitrary::Unstructured;

use crate::call::{Case, Outcome, Outputs};
use crate::cases::{Recipe, Source};
use crate::explain::{explain_call, explain_difference};
use crate::record::{Reader, Record, Writer, decoded, read_answer, read_line};
use crate::scenario::{self, Time};
use crate::sim;
use crate::spec::fields::Identical;
use crate::spec::{Call, Reading, Rule, Rules};
use crate::verify::{Agreement, Oracle, Sequence};

/// What went wrong, as a file for `tests/regressions`.
#[derive(Debug)]
pub struct FuzzFailure {
    pub extension: &'static str,
    pub contents: Vec<u8>,
    pub explanation: String,
}

/// If all is well, the rules that the input reached.
pub type FuzzResult = Result<Rules, FuzzFailure>;

/// The bytes as one batch of calls.
fn batch(bytes: &[u8]) -> Vec<Case> {
    let source = &mut Unstructured::new(bytes);
    let run = Recipe::any(source);
    let mut cases = vec![run.case(source)];
    while !source.is_empty() && cases.len() < 70 {
        cases.push(run.case(source));
    }
    cases
}

/// The model against the engine, on a whole batch.
pub fn agreement(bytes: &[u8], canary: bool) -> FuzzResult {
    let mut oracle = Oracle { canary, ..Oracle::default() };
    oracle.check(&batch(bytes));
    verdict(oracle.tally)
}

/// The laws, on one scene under every call. Any field may then be overwritten with raw bits.
pub fn laws(bytes: &[u8]) -> FuzzResult {
    let source = &mut Unstructured::new(bytes);
    let mut case = Recipe::any(source).case(source);
    let levers: Vec<_> = crate::cases::Lever::all().collect();
    while !source.is_empty() {
        source.pick(&levers).set(&mut case, f32::from_bits(source.bits()));
    }
    let mut oracle = Oracle::default();
    oracle.check(&Call::ALL.iter().map(|&call| Case { call, ..case }).collect::<Vec<_>>());
    verdict(oracle.tally)
}

/// One follower through many frames.
pub fn sequence(bytes: &[u8]) -> FuzzResult {
    let mut oracle = Oracle::default();
    oracle.check_sequence(&Sequence::any(&mut Unstructured::new(bytes)));
    verdict(oracle.tally)
}

fn verdict(tally: Agreement) -> FuzzResult {
    let reached =
        Rule::ALL.iter().copied().filter(|&rule| tally.rules[rule as usize] > 0).collect();
    let Some(finding) = tally.finding.map(|it| it.shrunk()) else { return Ok(reached) };
    let (contents, explanation) = (finding.records().into_bytes(), finding.explanation());
    Err(FuzzFailure { extension: "jsonl", contents, explanation })
}

/// The readers of logs and of a port's answers never panic, and what is written reads back.
pub fn records(bytes: &[u8]) -> FuzzResult {
    let _ = read_answer(bytes, &Case::new(Call::Follow, Reading::DOCUMENTED));
    let mut reached = Rules::default();
    for (_, record) in Reader::new(decoded(bytes)).flatten() {
        let (case, outcome) = (record.case, record.case.model());
        reached = reached.iter().chain(outcome.rules.iter()).collect();
        for full in [false, true] {
            let line =
                Writer { full, name: record.name.as_deref(), meta: None }.record(&case, &outcome);
            let reads_back = read_line(line.as_bytes()).is_ok_and(|back| {
                back.case.identical(&case)
                    && back.name == record.name
                    && differences(&back, &outcome).is_empty()
            });
            if !reads_back {
                let explanation = format!("This does not read back: {line}");
                return Err(FuzzFailure {
                    extension: "log",
                    contents: bytes.to_vec(),
                    explanation,
                });
            }
        }
    }
    Ok(reached)
}

fn differences(record: &Record, outcome: &Outcome) -> Outputs {
    let recorded = (record.after.as_ref().unwrap_or(&outcome.after), record.effects.as_ref());
    Outputs::of_answers((&outcome.after, &outcome.effects), recorded, 0.0)
}

/// The scenario reader never panics, and the start of what it accepts runs alike everywhere.
pub fn scenarios(bytes: &[u8]) -> FuzzResult {
    scenario(bytes, Time(200_000))
}

fn scenario(bytes: &[u8], longest: Time) -> FuzzResult {
    let text = String::from_utf8_lossy(bytes);
    let Ok(mut scenario) = scenario::parse(&text).map_err(|error| error.show(&text)) else {
        return Ok(Rules::default());
    };
    scenario.length = scenario.length.min(longest);
    sim::cross_check(&scenario).map_err(|explanation| FuzzFailure {
        extension: "toml",
        contents: bytes.to_vec(),
        explanation,
    })
}

/// Replays a saved failure. Its extension says which kind it is.
pub fn replay(path: &Path, contents: &[u8]) -> Result<(), String> {
    let verdict = match path.extension().and_then(|it| it.to_str()).unwrap_or_default() {
        "jsonl" | "json" => return replay_records(contents),
        "log" => records(contents),
        "toml" => scenario(contents, Time(u64::MAX)),
        "agreement" => agreement(contents, false),
        "laws" => laws(contents),
        "sequence" => sequence(contents),
        _ => return Err("no replay is known for a file of this kind".to_owned()),
    };
    verdict.map(drop).map_err(|failure| failure.explanation)
}

/// Both implementations must give each record's answer bit for bit, and break no law.
fn replay_records(contents: &[u8]) -> Result<(), String> {
    let records: Vec<_> =
        Reader::new(decoded(contents)).collect::<Result<_, _>>().map_err(|it| it.to_string())?;
    let cases: Vec<Case> = records.iter().map(|(_, record)| record.case).collect();
    let first = cases.first().ok_or("the file holds no record")?;

    let canary = String::from_utf8_lossy(contents).contains(r#""meta":{"canary":true}"#);
    let mut oracle = Oracle { canary, ..Oracle::default() };
    oracle.check(&cases);
    let steps = cases.iter().map(|case| (case.call, case.world)).collect();
    oracle.check_sequence(&Sequence { reading: first.reading, start: first.before, steps });
    if let Some(finding) = oracle.tally.finding {
        return Err(finding.explanation());
    }

    for (lines, record) in &records {
        let model = record.case.model();
        let outputs = differences(record, &model);
        if !outputs.is_empty() {
            let table = explain_difference(&model, &record.answer(), outputs, ["model", "record"]);
            return Err(format!(
                "Line {}:\n{table}\n{}",
                lines.start(),
                explain_call(&record.case)
            ));
        }
    }
    Ok(())
}
