//! Each entry's example shows what the entry says, when its printed record is read back and run.

use followspec::call::{Case, Followjump, Outputs, toggled};
use followspec::record::read_line;
use followspec::reference::{Article, Example, Subject, shows};
use followspec::spec::{Call, Erratum, Law, Quirk, Reading, Rule, Verdict};

fn examples(subject: Subject) -> Vec<Case> {
    let examples = Article::of(subject).examples();
    assert!(!examples.is_empty(), "no call shows {}", subject.id());
    let records = examples.iter().flat_map(Example::records);
    records.map(|record| read_line(record.as_bytes()).unwrap().case).collect()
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
                case.verdicts(&case.model()).any(|found| found == (law, Verdict::Holds)),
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
            let other = case.under(toggled(case.reading, erratum), Followjump::LeftOut).model();
            let outputs = Outputs::of_outcomes(&case.model(), &other);
            assert!(!outputs.without(Outputs::DEFAULTED).is_empty(), "{erratum}");
        }
    }
}

#[test]
fn a_quirks_example_shows_it_and_an_idle_call_does_not() {
    let idle = Case::new(Call::LateUpdate, Reading::DOCUMENTED);
    for &quirk in Quirk::ALL {
        for case in examples(Subject::Quirk(quirk)) {
            assert!(shows(quirk, &case, &case.model()), "{quirk}");
        }
        for example in Article::of(Subject::Quirk(quirk)).examples() {
            if let Example::Chain(chain) = example {
                assert!(chain.shows(quirk), "{quirk}");
            }
        }
        assert!(!shows(quirk, &idle, &idle.model()), "{quirk}");
    }
}
