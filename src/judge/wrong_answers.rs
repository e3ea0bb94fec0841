//! Every wrong answer of a log, for whoever wants more than the few that a report shows.

use std::io::Read;

use super::standard::Standard;
use super::tally::WrongAnswer;
use crate::call::ReadingChoice;
use crate::record::{ReadError, Reader};

/// Passes over the first `skipped` wrong answers, and gives the next `most`.
pub fn wrong_answers(
    log: impl Read,
    choice: ReadingChoice,
    standard: &Standard,
    skipped: usize,
    most: usize,
) -> Result<Vec<WrongAnswer>, ReadError> {
    let mut found = Vec::new();
    let mut seen = 0;
    for result in Reader::new(log) {
        let (lines, mut record) = result?;
        record.set_reading(choice.apply(record.case.reading));
        if let Some(wrong) =
            WrongAnswer::of(*lines.start(), &record, &record.case.model(), standard)
        {
            seen += 1;
            if seen > skipped {
                found.push(wrong);
            }
            if found.len() == most {
                break;
            }
        }
    }
    Ok(found)
}
