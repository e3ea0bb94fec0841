//! The fuzz targets: each makes something of raw bytes, and checks it.

use arbitrary::Unstructured;

use followspec_calls::generator::{FloatInput, RandomSource};
use followspec_calls::record::{
    Reader, Record, Writer, parse_answer_line, parse_record_line, transcode_to_utf8,
};
use followspec_calls::{Case, Outcome, OutputSet};
use followspec_check::verify::{Canary, DifferentialTester, Sequence, VerifyStats};
use followspec_scenario::{self as scenario, Time};
use followspec_sim as sim;
use followspec_spec::fields::Identical;
use followspec_spec::generators::from_bytes;
use followspec_spec::{Call, Observer, Reading, Rule, Rules};

/// A little over the four blocks of sixteen lanes.
const LONGEST_BATCH: usize = 70;
const LONGEST_SCENARIO: Time = Time::from_milliseconds(200);

#[derive(Debug)]
pub struct FuzzFailure {
    pub reproducer: Reproducer,
    pub explanation: String,
}

/// What to keep in `tests/regressions`.
#[derive(Debug)]
pub enum Reproducer {
    /// The failing calls, shrunk.
    Records(String),
    /// The failing play, shrunk.
    Scenario(String),
    /// The fuzzer's own input, once the fuzzer has minimised it.
    Input,
}

/// If all is well, the rules that the input reached.
pub type FuzzResult = Result<Rules, FuzzFailure>;

/// The model against the engine, on a whole batch.
pub fn check_agreement(bytes: &[u8], canary: bool) -> FuzzResult {
    let mut bytes = Unstructured::new(bytes);
    let first = any_case(&mut bytes);
    let mut cases = vec![first];
    while !bytes.is_empty() && cases.len() < LONGEST_BATCH {
        cases.push(Case { call: first.call, reading: first.reading, ..any_case(&mut bytes) });
    }
    let mut oracle = DifferentialTester {
        canary: canary.then_some(Canary::LongCooldown),
        ..DifferentialTester::default()
    };
    oracle.check(&cases);
    result(oracle.stats)
}

/// The laws, on one scene under every call. Any field may then be overwritten with raw bits.
pub fn check_laws(bytes: &[u8]) -> FuzzResult {
    let mut bytes = Unstructured::new(bytes);
    let mut case = any_case(&mut bytes);
    let levers: Vec<FloatInput> = FloatInput::all().collect();
    while !bytes.is_empty() {
        from_bytes(&mut bytes, |dice| {
            dice.pick(&levers).set(&mut case, f32::from_bits(dice.bits()))
        });
    }
    let mut oracle = DifferentialTester::default();
    for &call in Call::ALL {
        oracle.check(&[Case { call, ..case }]);
    }
    result(oracle.stats)
}

/// One follower through many frames.
pub fn check_sequence(bytes: &[u8]) -> FuzzResult {
    let mut oracle = DifferentialTester::default();
    oracle
        .check_sequence(&from_bytes(&mut Unstructured::new(bytes), |dice| Sequence::random(dice)));
    result(oracle.stats)
}

/// Mostly a call that sits on thresholds, and otherwise one whose inputs are drawn apart.
fn any_case(bytes: &mut Unstructured) -> Case {
    let case = match bytes.arbitrary::<u8>() {
        Ok(192..) => bytes.arbitrary().map(|(call, reading, world, before)| Case {
            call,
            reading,
            world,
            before,
        }),
        _ => bytes.arbitrary(),
    };
    case.expect("any bytes make a call")
}

fn result(tally: VerifyStats) -> FuzzResult {
    if let Some(finding) = tally.failure {
        let finding = finding.shrink();
        let evidence = Reproducer::Records(finding.records());
        return Err(FuzzFailure { reproducer: evidence, explanation: finding.explanation() });
    }
    Ok(Rule::ALL.iter().copied().filter(|&rule| tally.rules[rule as usize] > 0).collect())
}

/// The readers of logs and of a port's answers never panic, and what is written reads back.
pub fn check_records(bytes: &[u8]) -> FuzzResult {
    let _ = parse_answer_line(bytes, &Case::new(Call::Follow, Reading::DOCUMENTED));
    let mut reached = Rules::default();
    for (_, record) in Reader::new(transcode_to_utf8(bytes)).flatten() {
        let outcome = record.case.model();
        for rule in outcome.rules.iter() {
            reached.fired(rule);
        }
        for full in [false, true] {
            let writer = Writer {
                include_defaults: full,
                name: record.name.as_deref(),
                ..Writer::default()
            };
            let line = writer.format_record(&record.case, &outcome);
            if !reads_back(&line, &record, &outcome) {
                let explanation = format!("This does not read back: {line}");
                return Err(FuzzFailure { reproducer: Reproducer::Input, explanation });
            }
        }
    }
    Ok(reached)
}

fn reads_back(line: &str, original: &Record, outcome: &Outcome) -> bool {
    let Ok(read) = parse_record_line(line.as_bytes()) else { return false };
    read.case.identical(&original.case)
        && read.name == original.name
        && OutputSet::diff_outcomes(&read.answer(), outcome).is_empty()
}

/// The scenario reader never panics, and the start of what it accepts runs alike everywhere.
pub fn check_scenarios(bytes: &[u8]) -> FuzzResult {
    scenario(bytes, LONGEST_SCENARIO)
}

pub(super) fn scenario(bytes: &[u8], longest: Time) -> FuzzResult {
    let text = String::from_utf8_lossy(bytes);
    let mut scenario = match scenario::parse(&text) {
        Ok(scenario) => scenario,
        Err(error) => {
            // Showing the mistake must not panic either.
            error.render(&text);
            return Ok(Rules::default());
        }
    };
    scenario.duration = scenario.duration.min(longest);
    sim::cross_check(&scenario)
        .map_err(|explanation| FuzzFailure { reproducer: Reproducer::Input, explanation })
}
