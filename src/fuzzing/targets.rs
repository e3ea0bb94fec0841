//! The fuzz targets: each makes something of raw bytes, and checks it.

use arbitrary::Unstructured;

use followspec_calls::generator::{Lever, Source};
use followspec_calls::record::{Reader, Record, Writer, decoded, read_answer, read_line};
use followspec_calls::{Case, Outcome, Outputs};
use followspec_check::verify::{Agreement, Canary, Oracle, Sequence};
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
    pub evidence: Evidence,
    pub explanation: String,
}

/// What to keep in `tests/regressions`.
#[derive(Debug)]
pub enum Evidence {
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
pub fn agreement(bytes: &[u8], canary: bool) -> FuzzResult {
    let mut bytes = Unstructured::new(bytes);
    let first = any_case(&mut bytes);
    let mut cases = vec![first];
    while !bytes.is_empty() && cases.len() < LONGEST_BATCH {
        cases.push(Case { call: first.call, reading: first.reading, ..any_case(&mut bytes) });
    }
    let mut oracle = Oracle { canary: canary.then_some(Canary::LongCooldown), ..Oracle::default() };
    oracle.check(&cases);
    result(oracle.tally)
}

/// The laws, on one scene under every call. Any field may then be overwritten with raw bits.
pub fn laws(bytes: &[u8]) -> FuzzResult {
    let mut bytes = Unstructured::new(bytes);
    let mut case = any_case(&mut bytes);
    let levers: Vec<Lever> = Lever::all().collect();
    while !bytes.is_empty() {
        from_bytes(&mut bytes, |dice| {
            dice.pick(&levers).set(&mut case, f32::from_bits(dice.bits()))
        });
    }
    let mut oracle = Oracle::default();
    for &call in Call::ALL {
        oracle.check(&[Case { call, ..case }]);
    }
    result(oracle.tally)
}

/// One follower through many frames.
pub fn sequence(bytes: &[u8]) -> FuzzResult {
    let mut oracle = Oracle::default();
    oracle.check_sequence(&from_bytes(&mut Unstructured::new(bytes), |dice| Sequence::any(dice)));
    result(oracle.tally)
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

fn result(tally: Agreement) -> FuzzResult {
    if let Some(finding) = tally.finding {
        let finding = finding.shrunk();
        let evidence = Evidence::Records(finding.records());
        return Err(FuzzFailure { evidence, explanation: finding.explanation() });
    }
    Ok(Rule::ALL.iter().copied().filter(|&rule| tally.rules[rule as usize] > 0).collect())
}

/// The readers of logs and of a port's answers never panic, and what is written reads back.
pub fn records(bytes: &[u8]) -> FuzzResult {
    let _ = read_answer(bytes, &Case::new(Call::Follow, Reading::DOCUMENTED));
    let mut reached = Rules::default();
    for (_, record) in Reader::new(decoded(bytes)).flatten() {
        let outcome = record.case.model();
        for rule in outcome.rules.iter() {
            reached.fired(rule);
        }
        for full in [false, true] {
            let writer = Writer { full, name: record.name.as_deref(), ..Writer::default() };
            let line = writer.record(&record.case, &outcome);
            if !reads_back(&line, &record, &outcome) {
                let explanation = format!("This does not read back: {line}");
                return Err(FuzzFailure { evidence: Evidence::Input, explanation });
            }
        }
    }
    Ok(reached)
}

fn reads_back(line: &str, original: &Record, outcome: &Outcome) -> bool {
    let Ok(read) = read_line(line.as_bytes()) else { return false };
    read.case.identical(&original.case)
        && read.name == original.name
        && Outputs::of_outcomes(&read.answer(), outcome).is_empty()
}

/// The scenario reader never panics, and the start of what it accepts runs alike everywhere.
pub fn scenarios(bytes: &[u8]) -> FuzzResult {
    scenario(bytes, LONGEST_SCENARIO)
}

pub(super) fn scenario(bytes: &[u8], longest: Time) -> FuzzResult {
    let text = String::from_utf8_lossy(bytes);
    let mut scenario = match scenario::parse(&text) {
        Ok(scenario) => scenario,
        Err(error) => {
            // Showing the mistake must not panic either.
            error.show(&text);
            return Ok(Rules::default());
        }
    };
    scenario.length = scenario.length.min(longest);
    sim::cross_check(&scenario)
        .map_err(|explanation| FuzzFailure { evidence: Evidence::Input, explanation })
}
