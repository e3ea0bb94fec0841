//! Every wrong answer of a log, for whoever wants more than the few that a report shows.

use std::io::Read;

use super::check::with_answer;
use super::standard::CompareOptions;
use super::tally::WrongAnswer;
use followspec_calls::ReadingOverride;
use followspec_calls::record::Reader;

/// Passes over the first `skipped` wrong answers, and gives the next `most`.
pub fn find_wrong_answers(
    log: impl Read,
    choice: ReadingOverride,
    standard: &CompareOptions,
    skipped: usize,
    most: usize,
) -> Vec<WrongAnswer> {
    let mut found = Vec::new();
    let mut seen = 0;
    for (line, mut record) in Reader::new(log).flat_map(|result| result.and_then(with_answer)) {
        record.set_reading(choice.apply(record.case.reading));
        if let Some(wrong) = WrongAnswer::detect(line, &record, &record.case.model(), standard) {
            seen += 1;
            if seen > skipped {
                found.push(wrong);
            }
            if found.len() == most {
                break;
            }
        }
    }
    found
}
