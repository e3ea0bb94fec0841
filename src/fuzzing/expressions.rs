//! The fuzz target of the language, and of the search that reads it.

use super::targets::{FuzzFailure, FuzzResult, Reproducer};
use followspec_calls::record::Writer;
use followspec_check::property::{CallVariable, Scope, parse_expression};
use followspec_check::search::{CallSearch, Goal};
use followspec_spec::{Observer, Reading, Rules};

const SEARCH: CallSearch = CallSearch {
    seed: 0,
    reading: Reading::OBSERVED,
    scope: Scope::Extremes,
    call: None,
    realistic: false,
};

/// Nothing panics, the clauses say together what the whole does, and distances agree with truth.
pub fn check_expressions(bytes: &[u8]) -> FuzzResult {
    let text = String::from_utf8_lossy(bytes);
    let mut reached = Rules::default();
    let expression = match parse_expression(&text) {
        Ok(expression) => expression,
        Err(mistake) => {
            mistake.render(&text);
            return Ok(reached);
        }
    };
    for case in SEARCH.episode(&Goal::satisfying(&expression), 0).take(2) {
        let outcome = case.model();
        let read = |aspect: CallVariable| aspect.read(&case, &outcome);
        let (holds, distances) = (expression.holds(&read), expression.distances(&read));
        let clause_holds =
            |text: &str| parse_expression(text).is_ok_and(|alone| alone.holds(&read));
        let is_sound = distances.to(holds) == 0.0
            && (f64::MIN_POSITIVE..f64::INFINITY).contains(&distances.to(!holds))
            && expression.clauses.iter().all(|clause| clause_holds(&clause.text)) == holds;
        let (values, record) =
            (expression.describe_values(&read), Writer::default().format_question(&case));
        if !is_sound {
            let explanation =
                format!("It is {holds}, with {distances:?} and {values:?}, of {record}");
            return Err(FuzzFailure { reproducer: Reproducer::Input, explanation });
        }
        for rule in outcome.rules.iter() {
            reached.fired(rule);
        }
    }
    Ok(reached)
}
