//! The fuzz target of the language, and of the search that reads it.

use super::targets::{Evidence, FuzzFailure, FuzzResult};
use followspec_calls::record::Writer;
use followspec_check::property::{Aspect, Scope, parse_expression};
use followspec_check::search::{CallSearch, Goal};
use followspec_spec::{Observer, Reading, Rules};

const SEARCH: CallSearch = CallSearch {
    seed: 0,
    reading: Reading::OBSERVED,
    scope: Scope::Extremes,
    call: None,
    in_play: false,
};

/// Nothing panics, the clauses say together what the whole does, and distances agree with truth.
pub fn expressions(bytes: &[u8]) -> FuzzResult {
    let text = String::from_utf8_lossy(bytes);
    let mut reached = Rules::default();
    let expression = match parse_expression(&text) {
        Ok(expression) => expression,
        Err(mistake) => {
            mistake.show(&text);
            return Ok(reached);
        }
    };
    for case in SEARCH.episode(&Goal::meeting(&expression), 0).take(2) {
        let outcome = case.model();
        let read = |aspect: Aspect| aspect.read(&case, &outcome);
        let (holds, distances) = (expression.holds(&read), expression.distances(&read));
        let clause_holds =
            |text: &str| parse_expression(text).is_ok_and(|alone| alone.holds(&read));
        let is_sound = distances.from(holds) == 0.0
            && (f64::MIN_POSITIVE..f64::INFINITY).contains(&distances.from(!holds))
            && expression.clauses.iter().all(|clause| clause_holds(&clause.text)) == holds;
        let (values, record) = (expression.found(&read), Writer::default().question(&case));
        if !is_sound {
            let explanation =
                format!("It is {holds}, with {distances:?} and {values:?}, of {record}");
            return Err(FuzzFailure { evidence: Evidence::Input, explanation });
        }
        for rule in outcome.rules.iter() {
            reached.fired(rule);
        }
    }
    Ok(reached)
}
