//! The model checker against the search of `verify`, on random temporal properties.

use followspec_calls::Step;
use followspec_calls::generator::{RandomSource, Rng};
use followspec_check::property::{Property, Scope, parse_expression};
use followspec_prove::logic::Circuit;
use followspec_prove::{
    Conjecture, ProofStatus, PropertyConjecture, TemporalConjecture, Translation, VerdictWires,
    prove,
};
use followspec_spec::{Call, Reading, Verdict};

use crate::solver::z3_for;

/// A conjecture that has only the samples that keep it, so that only the solver can refute it.
struct Unrefuted<'a>(&'a PropertyConjecture);

fn breaks(conjecture: &dyn Conjecture, steps: &[Step]) -> bool {
    conjecture.verdicts(steps).contains(&Verdict::Broken)
}

impl Conjecture for Unrefuted<'_> {
    fn name(&self) -> String {
        self.0.name()
    }
    fn reading(&self) -> Option<Reading> {
        self.0.reading()
    }
    fn as_temporal(&self) -> Option<&dyn TemporalConjecture> {
        self.0.as_temporal()
    }
    fn encode(&self, translation: &Translation, call: Call, circuit: &mut Circuit) -> VerdictWires {
        self.0.encode(translation, call, circuit)
    }
    fn verdicts(&self, steps: &[Step]) -> Vec<Verdict> {
        self.0.verdicts(steps)
    }
    fn samples(&self, seed: u64) -> Vec<Vec<Step>> {
        self.0.samples(seed).into_iter().filter(|steps| !breaks(self, steps)).collect()
    }
    fn describe_failure(&self, steps: &[Step]) -> Vec<String> {
        self.0.describe_failure(steps)
    }
}

/// Its atoms are about one ability, so that about a third of the properties are true.
fn random_property(rng: &mut Rng) -> String {
    let atoms: &[&str] = rng.pick(&[
        &[
            "fired(party.fly.moth)",
            "fired(party.return)",
            "fired(fixed.leif)",
            "after.leiffly",
            "before.leiffly",
        ][..],
        &[
            "fired(party.dig)",
            "fired(party.return)",
            "effects.jumped",
            "after.kinematic",
            "before.collider",
        ],
        &[
            "fired(default.walk)",
            "before.dead",
            "fired(fixed.move)",
            "after.forcemove",
            "before.forcemove",
        ],
    ]);
    let mut literal = || format!("{}{}", rng.pick(&["", "not "]), rng.pick(atoms));
    let [a, b, c, d] = [(); 4].map(|()| literal());
    match rng.below(5) {
        0 => format!("{a} since {b} implies {c} or {d}"),
        1 => format!("{a} and {b} since {c} and {a} implies {d}"),
        2 => format!("not first and previous({a}) and {b} implies {c} or {d}"),
        3 => format!("previous(previous({a}) and {b}) and not previous(first) implies {c} or {d}"),
        _ => format!("once(first and {a}) and not once({b}) implies {c} or previous({d})"),
    }
}

#[test]
#[ignore = "needs z3; .ci/long runs it"]
fn nothing_is_both_proved_and_broken_and_a_refutation_is_the_shortest() {
    let translation = Translation::embedded().unwrap();
    let (mut proved, mut strengthened, mut refuted, mut undecided) = (0, 0, 0, 0);
    for seed in 0..60 {
        let text = random_property(&mut Rng::new(seed, 0));
        let property = Property::unnamed(parse_expression(&text).unwrap());
        let conjecture = PropertyConjecture {
            property,
            scope: Scope::Ordinary,
            reading: Some(Reading::OBSERVED),
        };
        let first_broken = |steps: &Vec<Step>| conjecture.property.first_broken(steps);
        let shortest = (1..4)
            .flat_map(|seed| conjecture.samples(seed))
            .filter_map(|steps| first_broken(&steps))
            .min();
        let theorem = prove(&Unrefuted(&conjecture), Ok(&translation), 0, &mut z3_for(5));
        match theorem.status {
            ProofStatus::Proved(_) | ProofStatus::Vacuous(_) => {
                assert_eq!(shortest, None, "{text}");
                proved += 1;
                strengthened += u32::from(!theorem.induction.unwrap().invariants.is_empty());
            }
            ProofStatus::Refuted(found) => {
                assert!(shortest.is_none_or(|last| found.history.len() <= last + 1), "{text}");
                refuted += 1;
            }
            ProofStatus::Undecided(reason) => {
                assert!(
                    shortest.is_none_or(|last| last >= theorem.induction.unwrap().depth),
                    "{text}"
                );
                println!("undecided, since {reason}: {text}");
                undecided += 1;
            }
        }
    }
    println!(
        "{proved} proved or vacuous ({strengthened} with invariants), {refuted} refuted, {undecided} undecided"
    );
    assert!(proved > 5 && strengthened > 0 && refuted > 5);
}
