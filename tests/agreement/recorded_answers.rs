//! Replays recorded calls: the game's observed answers, and the regression files.

use std::fs::File;
use std::path::Path;

use followspec_calls::record::{Reader, Record};
use followspec_calls::{DEFAULT_TOLERANCE, Implementation};
use followspec_check::conformance::{CompareOptions, MatchResult};
use followspec_spec::Reading;

#[test]
fn both_implementations_give_every_observed_answer() {
    let file = File::open(Path::new(crate::ROOT).join("tests/data/observed.jsonl")).unwrap();
    let records: Vec<(_, Record)> = Reader::new(file).collect::<Result<_, _>>().unwrap();
    assert_eq!(records.len(), 1200);
    for mut implementation in [Implementation::Model, Implementation::engine()] {
        for (lines, mut record) in records.clone() {
            record.set_reading(Reading::OBSERVED);
            let verdict = CompareOptions::with_tolerance(DEFAULT_TOLERANCE)
                .compare(&record, &implementation.run(&record.case));
            assert_eq!(verdict, MatchResult::Matches, "line {}", lines.start());
        }
    }
}

/// Every file that is dropped into `tests/regressions` is replayed: see the README there.
#[test]
fn past_failures_stay_fixed() {
    let folder = Path::new(crate::ROOT).join("tests/regressions");
    let files: Vec<_> = folder.read_dir().unwrap().map(|entry| entry.unwrap().path()).collect();
    assert!(files.len() > 1);
    for path in files.iter().filter(|path| !path.ends_with("README.md")) {
        let extension = path.extension().unwrap_or_default().to_string_lossy();
        if let Err(failure) = followspec_fuzzing::replay(&extension, &std::fs::read(path).unwrap())
        {
            panic!("{} fails:\n{failure}", path.display());
        }
    }
}
