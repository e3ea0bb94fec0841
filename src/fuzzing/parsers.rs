//! The fuzz targets whose bytes are text: expressions, records and scenario files.
//!
//! No input may make a parser panic, and whatever it accepts is checked further.

use crate::{FuzzFailure, FuzzResult, Reproducer};
use followspec_calls::record::{
    Reader, Record, Writer, parse_answer_line, parse_record_line, transcode_to_utf8,
};
use followspec_calls::{Case, Outcome, OutputSet};
use followspec_check::expr::Monitor;
use followspec_check::property::{
    CallExpression, CallObservation, Scope, history_records, parse_expression, truth_values,
};
use followspec_check::search::{CallSearch, Goal};
use followspec_scenario::{self as scenario, Time};
use followspec_sim as sim;
use followspec_spec::fields::Identical;
use followspec_spec::{Call, Reading, Rules};

/// Scenarios are cut short, to keep the fuzzer fast.
const MAX_DURATION: Time = Time::from_milliseconds(200);

const SEARCH: CallSearch = CallSearch {
    seed: 0,
    reading: Reading::OBSERVED,
    scope: Scope::Extremes,
    call: None,
    realistic: false,
};

/// On histories that the search generates for it, an expression equals the conjunction of its clauses,
/// and its branch distances agree with its truth value.
pub fn check_expressions(bytes: &[u8]) -> FuzzResult {
    let text = String::from_utf8_lossy(bytes);
    let mut reached = Rules::default();
    let expression = match parse_expression(&text) {
        Ok(expression) => expression,
        Err(error) => {
            error.render(&text);
            return Ok(reached);
        }
    };
    let alone = |text: &str| parse_expression(text).ok();
    let clauses = Vec::from_iter(expression.clauses.iter().map(|clause| alone(&clause.text)));
    for steps in SEARCH.episode(&Goal::satisfying(&expression), 0).take(2) {
        let mut monitor = Monitor::new(&expression, |_| 0);
        for (index, step) in steps.iter().enumerate() {
            let call = CallObservation::known(step);
            let now = monitor.step(&expression, &call);
            let read = |signal| now.read(signal);
            let (holds, distances) = (expression.holds(&read), expression.robustness(&read));
            let clause_holds = |clause: &Option<CallExpression>| {
                clause.as_ref().and_then(|clause| truth_values(clause, &steps).nth(index))
                    == Some(true)
            };
            let is_sound = distances.distance_to(holds) == 0.0
                && (f64::MIN_POSITIVE..f64::INFINITY).contains(&distances.distance_to(!holds))
                && clauses.iter().all(clause_holds) == holds;
            let values = expression.describe_values(&read);
            if !is_sound {
                let records = history_records(&steps[..=index], None);
                let explanation =
                    format!("It is {holds}, with {distances:?} and {values:?}, of\n{records}");
                return Err(FuzzFailure { reproducer: Reproducer::Input, explanation });
            }
            reached = reached.iter().chain(step.outcome.rules.iter()).collect();
        }
    }
    Ok(reached)
}

/// Reads the bytes as a port's answer and as a log. Each record must round-trip through the writer.
pub fn check_records(bytes: &[u8]) -> FuzzResult {
    let _ = parse_answer_line(bytes, &Case::new(Call::Follow, Reading::DOCUMENTED));
    let mut reached = Rules::default();
    for (_, record) in Reader::new(transcode_to_utf8(bytes)).flatten() {
        let outcome = record.case.model();
        reached = reached.iter().chain(outcome.rules.iter()).collect();
        for include_defaults in [false, true] {
            let writer =
                Writer { include_defaults, name: record.name.as_deref(), ..Writer::default() };
            let line = writer.format_record(&record.case, &outcome);
            if !round_trips(&line, &record, &outcome) {
                let explanation = format!("This does not read back: {line}");
                return Err(FuzzFailure { reproducer: Reproducer::Input, explanation });
            }
        }
    }
    Ok(reached)
}

fn round_trips(line: &str, original: &Record, outcome: &Outcome) -> bool {
    let Ok(read) = parse_record_line(line.as_bytes()) else { return false };
    read.case.identical(&original.case)
        && read.name == original.name
        && OutputSet::diff_outcomes(&read.answer(), outcome).is_empty()
}

/// The start of a valid scenario must run identically on the model and on the engine.
pub fn check_scenarios(bytes: &[u8]) -> FuzzResult {
    check_scenario_for(bytes, MAX_DURATION)
}

pub(crate) fn check_scenario_for(bytes: &[u8], max_duration: Time) -> FuzzResult {
    let text = String::from_utf8_lossy(bytes);
    let mut scenario = match scenario::parse(&text) {
        Ok(scenario) => scenario,
        Err(error) => {
            // Rendering the error must not panic either.
            error.render(&text);
            return Ok(Rules::default());
        }
    };
    scenario.duration = scenario.duration.min(max_duration);
    sim::cross_check(&scenario)
        .map_err(|explanation| FuzzFailure { reproducer: Reproducer::Input, explanation })
}
