//! Each entry's example shows what the entry says, when its printed record is read back and run.

use followspec_calls::record::parse_record_line;
use followspec_calls::{Case, Followjump, OutputSet, toggle_erratum};
use followspec_reference::{Article, ChainExample, ChainStep, Example, Subject, call_shows_quirk};
use followspec_spec::{Call, Erratum, Law, Quirk, Reading, Rule, Verdict};

const MAKI: i32 = 46;

fn examples(subject: Subject) -> Vec<Case> {
    let examples = Article::new(subject).examples();
    assert!(!examples.is_empty(), "no call shows {}", subject.id());
    let records = examples.iter().flat_map(Example::records);
    records.map(|record| parse_record_line(record.as_bytes()).unwrap().case).collect()
}

#[test]
fn a_rules_example_fires_it() {
    for &rule in Rule::ALL {
        for case in examples(Subject::Rule(rule)) {
            assert!(case.model().rules.contains(rule), "{rule}");
        }
    }
}

#[test]
fn a_laws_example_meets_its_precondition() {
    for &law in Law::ALL {
        for case in examples(Subject::Law(law)) {
            assert!(
                case.law_verdicts(&case.model()).any(|found| found == (law, Verdict::Holds)),
                "{law}"
            );
        }
    }
}

#[test]
fn an_erratums_example_tells_its_sides_apart_in_both_whole_readings() {
    for &erratum in Erratum::ALL {
        let pair = examples(Subject::Erratum(erratum));
        assert_eq!([pair[0].reading, pair[1].reading], [Reading::DOCUMENTED, Reading::OBSERVED]);
        for case in pair {
            let other =
                case.under(toggle_erratum(case.reading, erratum), Followjump::LeftOut).model();
            let outputs = OutputSet::diff_outcomes(&case.model(), &other);
            assert!(!outputs.difference(OutputSet::READING_DEPENDENT).is_empty(), "{erratum}");
        }
    }
}

/// A step on the same party as the quirk's own example, in which the quirk is not at work.
fn near_miss(quirk: Quirk, example: &ChainExample) -> ChainExample {
    let mut before = example.before.clone();
    let loading =
        |allowed: &[i32]| ChainStep::LoadMap { allowed: allowed.to_vec(), with_chompy: true };
    let step = match quirk {
        Quirk::IdFromAllowList | Quirk::GuestVanishes => loading(&[MAKI]),
        Quirk::JoinerChangesPlaces => loading(&[]),
        Quirk::GatherLeavesGuests => ChainStep::Gather { all: true },
        Quirk::SwitchKeepsBodies => ChainStep::RunSwitch { frames: 1 },
        Quirk::JoinerHasIdZero => {
            (before.guests, before.chompy) = (Vec::new(), None);
            example.step.clone()
        }
        Quirk::GuestSharesOffset => {
            before.members[1].followoffset = 0.5;
            example.step.clone()
        }
        Quirk::ShortDigSkipsReset => {
            (before.leader.startdig, before.leader.digging) = (false, true);
            example.step.clone()
        }
        _ => panic!("{quirk} needs a near miss"),
    };
    ChainExample { before, step }
}

#[test]
fn a_quirks_example_shows_it_and_a_near_miss_or_an_idle_call_does_not() {
    let idle = Case::new(Call::LateUpdate, Reading::DOCUMENTED);
    let mut of_the_chain = 0;
    for &quirk in Quirk::ALL {
        for case in examples(Subject::Quirk(quirk)) {
            assert!(call_shows_quirk(quirk, &case, &case.model()), "{quirk}");
            assert!(!call_shows_quirk(quirk, &idle, &idle.model()), "{quirk}");
        }
        for example in Article::new(Subject::Quirk(quirk)).examples() {
            if let Example::Chain(chain) = example {
                assert!(
                    chain.shows_quirk(quirk) && !near_miss(quirk, &chain).shows_quirk(quirk),
                    "{quirk}"
                );
                of_the_chain += 1;
            }
        }
    }
    assert_eq!(of_the_chain, 8);
}
