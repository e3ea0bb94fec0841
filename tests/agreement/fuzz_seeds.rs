//! The fuzzers' seed corpus passes, and reaches every rule.
//!
//! A change to the generator changes what the bytes mean. `FOLLOWSPEC_BLESS=1 cargo test` then adds
//! seeds for the rules that are no longer reached.

use std::path::Path;

use followspec_calls::Case;
use followspec_calls::generator::{CaseGenerator, RandomSource, Rng, ShrinkOptions, shrink};
use followspec_calls::record::Writer;
use followspec_fuzzing::{self as fuzzing, FuzzResult};
use followspec_spec::Rule;

fn assert_reaches_every_rule(
    target: &str,
    run: fn(&[u8]) -> FuzzResult,
    candidate: fn(u64) -> Vec<u8>,
) {
    let folder = Path::new(crate::ROOT).join("fuzz/seeds").join(target);
    let unreached = || {
        let mut unreached = Rule::ALL.to_vec();
        for entry in folder.read_dir().unwrap() {
            let reached = run(&std::fs::read(entry.unwrap().path()).unwrap()).unwrap();
            unreached.retain(|&rule| !reached.contains(rule));
        }
        unreached
    };
    let may_add_seeds = std::env::var_os("FOLLOWSPEC_BLESS").is_some();
    // A new seed may replace one that reached other rules, so all are run again after each.
    while may_add_seeds && let Some(wanted) = unreached().pop() {
        let seed = (0..).map(candidate).find(|bytes| run(bytes).unwrap().contains(wanted)).unwrap();
        std::fs::write(folder.join(wanted.id()), seed).unwrap();
    }
    assert_eq!(unreached(), [], "to add seeds: FOLLOWSPEC_BLESS=1 cargo test --test agreement");
}

fn bytes<const LENGTH: usize>(index: u64) -> Vec<u8> {
    let mut random = Rng::new(0, index);
    (0..LENGTH).map(|_| random.bits() as u8).collect()
}

#[test]
fn agreement() {
    assert_reaches_every_rule(
        "agreement",
        |input| fuzzing::check_agreement(input, false),
        bytes::<2000>,
    );
}

#[test]
fn laws() {
    assert_reaches_every_rule("laws", fuzzing::check_laws, bytes::<260>);
}

#[test]
fn sequence() {
    assert_reaches_every_rule("sequence", fuzzing::check_sequence, bytes::<600>);
}

#[test]
fn expressions() {
    let folder = Path::new(crate::ROOT).join("fuzz/seeds/expressions");
    for entry in folder.read_dir().unwrap() {
        let seed = std::fs::read(entry.unwrap().path()).unwrap();
        // Most prefixes of a seed are syntax errors, which must be rendered without a panic.
        for length in 0..=seed.len() {
            fuzzing::check_expressions(&seed[..length]).unwrap();
        }
    }
}

#[test]
fn records() {
    assert_reaches_every_rule("records", fuzzing::check_records, |index| {
        let case = CaseGenerator::for_index(0, index * 64).generate(&mut Rng::new(0, index));
        let fires = |smaller: &Case| smaller.model().rules == case.model().rules;
        let case = shrink(&case, ShrinkOptions::default(), fires);
        Writer::default().format_record(&case, &case.model()).into_bytes()
    });
}
