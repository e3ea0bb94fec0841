//! Evaluation in Kleene's three-valued logic, where `None` means unknown.
//!
//! It is used when some counts are known only to lie in an interval, and some flags are not known
//! at all. Integer comparisons are decided over the intervals. Float arithmetic on an uncertain
//! count is unknown.

use super::formula::{Formula, IntTerm, Relation, Term};

impl<V: Copy> Formula<V> {
    /// The truth value, or `None` if it is unknown. A variable lies between `read` and `read` plus
    /// `uncertainty`. A flag whose uncertainty is not zero is unknown.
    pub fn eval_three_valued(
        &self,
        read: &impl Fn(V) -> f64,
        uncertainty: &impl Fn(V) -> u32,
    ) -> Option<bool> {
        let eval = |formula: &Formula<V>| formula.eval_three_valued(read, uncertainty);
        let is_known = |term: &Term<V>| {
            let mut is_known = true;
            term.visit(&mut |part| {
                if let Term::Integer(variable) = part {
                    is_known &= uncertainty(*variable) == 0;
                }
            });
            is_known
        };
        match self {
            Formula::Constant(truth) => Some(*truth),
            Formula::Flag(variable) => (uncertainty(*variable) == 0).then(|| self.holds(read)),
            Formula::Not(inner) => eval(inner).map(|holds| !holds),
            Formula::And(parts) => kleene_fold(false, parts.iter().map(eval)),
            Formula::Or(parts) => kleene_fold(true, parts.iter().map(eval)),
            Formula::Implies(premise, conclusion) => {
                kleene_fold(true, [eval(premise).map(|holds| !holds), eval(conclusion)])
            }
            Formula::Iff(left, right) => Some(eval(left)? == eval(right)?),
            Formula::CompareFloats(left, _, right) | Formula::Same(left, right) => {
                (is_known(left) && is_known(right)).then(|| self.holds(read))
            }
            Formula::Finite(term) => is_known(term).then(|| self.holds(read)),
            Formula::CompareInts(left, relation, right) => {
                let slack = |term: &IntTerm<V>| match term {
                    IntTerm::Constant(_) => 0,
                    IntTerm::Variable(variable) => i128::from(uncertainty(*variable)),
                };
                let difference = i128::from(left.eval(read)) - i128::from(right.eval(read));
                let (min, max) = (difference - slack(right), difference + slack(left));
                compare_interval_to_zero(min, max, *relation)
            }
        }
    }
}

/// Kleene's `and` (if `absorbing` is false) or `or` (if it is true). One operand with the absorbing
/// value decides the result, even if others are unknown.
pub fn kleene_fold(absorbing: bool, parts: impl IntoIterator<Item = Option<bool>>) -> Option<bool> {
    let mut result = Some(!absorbing);
    for part in parts {
        match part {
            Some(value) if value == absorbing => return part,
            Some(_) => {}
            None => result = None,
        }
    }
    result
}

/// The result of comparing each integer in `min..=max` with zero, if it is the same for all.
fn compare_interval_to_zero(min: i128, max: i128, relation: Relation) -> Option<bool> {
    let values = [min, 0.clamp(min, max), max].map(|difference| relation.holds(difference, 0));
    values.iter().all(|&value| value == values[0]).then_some(values[0])
}

#[cfg(test)]
mod tests {
    use crate::expr::test_support::{PARTY, read};

    /// Kabbu has jumped from 2 to 4 times. All else is known.
    fn evaluate(text: &str) -> Option<bool> {
        let uncertainty = |signal| if read(signal) == 2.0 { 2 } else { 0 };
        PARTY.parse(text).unwrap().formula().eval_three_valued(&read, &uncertainty)
    }

    /// The value of the text for each of those counts, if they all agree.
    fn brute_force(text: &str) -> Option<bool> {
        let answers = ["2", "3", "4"].map(|count| PARTY.holds(&text.replace("Kabbu.jumps", count)));
        (answers == [answers[0]; 3]).then_some(answers[0])
    }

    #[test]
    fn a_comparison_is_known_if_every_count_agrees() {
        // The last is a count that is known to be 7.
        for limit in ["-1", "1", "2", "3", "4", "5", "fired(jump.wall)"] {
            for relation in ["<", "<=", "==", "!=", ">=", ">"] {
                for text in [
                    format!("Kabbu.jumps {relation} {limit}"),
                    format!("{limit} {relation} Kabbu.jumps"),
                ] {
                    assert_eq!(evaluate(&text), brute_force(&text), "{text}");
                }
            }
        }
    }

    #[test]
    fn an_unknown_operand_propagates_unless_another_absorbs_it() {
        for connective in ["and", "or", "implies", "==", "!="] {
            for part in ["(Kabbu.jumps == 3)", "(not Kabbu.jumps == 3)", "(not Kabbu.jumps > 9)"] {
                for known in ["true", "false", "Kabbu.onground", "Kabbu.dead"] {
                    for text in [
                        format!("{part} {connective} {known}"),
                        format!("{known} {connective} {part}"),
                    ] {
                        assert_eq!(evaluate(&text), brute_force(&text), "{text}");
                    }
                }
            }
        }
    }

    #[test]
    fn arithmetic_on_an_uncertain_count_is_unknown() {
        for (text, if_known) in [
            ("COUNT * 2 > 1", true),
            ("1 > abs(-COUNT) + Leif.jumps", false),
            ("length([0, COUNT, Leif.jumps]) > 1", true),
            ("same(COUNT / 2, 0.5)", false),
            ("finite(1 / COUNT)", true),
        ] {
            assert_eq!(evaluate(&text.replace("COUNT", "Leif.jumps")), Some(if_known), "{text}");
            assert_eq!(evaluate(&text.replace("COUNT", "Kabbu.jumps")), None, "{text}");
        }
    }
}
