//! Each entry's example shows what the entry says, when its printed record is read back and run.

use followspec::call::{Case, Followjump, Outputs};
use followspec::record::read_line;
use followspec::reference::{Article, Subject, shows};
use followspec::spec::{Call, Erratum, Law, Quirk, Reading, Rule, Verdict};

fn examples(subject: Subject) -> Vec<Case> {
    let examples = Article::of(subject).examples;
    assert!(!examples.is_empty(), "no call shows {}", subject.id());
    examples.iter().map(|example| read_line(example.record().as_bytes()).unwrap().case).collect()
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
fn an_erratums_example_tells_its_sides_apart() {
    for &erratum in Erratum::ALL {
        for case in examples(Subject::Erratum(erratum)) {
            let observed = case.under(case.reading.with(erratum), Followjump::LeftOut).model();
            let outputs = Outputs::of_outcomes(&case.model(), &observed);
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
        assert!(!shows(quirk, &idle, &idle.model()), "{quirk}");
    }
}
