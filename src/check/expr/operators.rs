//! Which types each operator takes, and what it makes of them.

use super::formula::{Formula, IntTerm, Operator, Relation, Term};
use super::limits::MAX_COPIES;
use super::mistake::ExprError;
use super::typed::{Operand, Typed};
use followspec_common::text::{describe_unknown, excerpt, join_with_and};

pub fn check_negation<V: Copy>(operand: Operand<V>) -> Result<Typed<V>, ExprError> {
    let negated = |term: Term<V>| Term::Negative(Box::new(term));
    Ok(match operand.value {
        Typed::Literal(number) => Typed::Literal(-number),
        Typed::Vector(parts) => Typed::Vector(parts.into_iter().map(negated).collect()),
        _ => Typed::Number(negated(operand.into_term()?)),
    })
}

/// `copies` counts towards [`MAX_COPIES`].
pub fn check_arithmetic<V: Copy>(
    left: Operand<V>,
    operator: Operator,
    right: Operand<V>,
    copies: &mut usize,
) -> Result<Typed<V>, ExprError> {
    let parts: Vec<Term<V>> = match operator {
        Operator::Add | Operator::Subtract if left.is_vector() || right.is_vector() => {
            left.zip(right)?.map(|[left, right]| left.binary(operator, right)).collect()
        }
        Operator::Multiply | Operator::Divide if left.is_vector() => {
            let factor = check_scale_factor(right, copies)?;
            let parts = left.into_components()?.into_iter();
            parts.map(|part| part.binary(operator, factor.clone())).collect()
        }
        Operator::Multiply if right.is_vector() => {
            return check_arithmetic(right, operator, left, copies);
        }
        _ => return Ok(Typed::Number(left.into_term()?.binary(operator, right.into_term()?))),
    };
    Ok(Typed::Vector(parts))
}

fn check_scale_factor<V: Copy>(
    operand: Operand<V>,
    copies: &mut usize,
) -> Result<Term<V>, ExprError> {
    let place = operand.span.clone();
    let factor = operand.into_term()?;
    factor.visit(&mut |_| *copies += 3);
    if *copies > MAX_COPIES {
        return Err(ExprError::new(
            place,
            "the expression scales too many vectors by large factors",
        ));
    }
    Ok(factor)
}

pub fn check_comparison<V: Copy>(
    left: Operand<V>,
    relation: Relation,
    right: Operand<V>,
) -> Result<Formula<V>, ExprError> {
    match relation {
        Relation::Equal | Relation::Unequal => {
            let numbers = |left, right| Formula::CompareFloats(left, Relation::Equal, right);
            let equal = check_equality(left, right, numbers)?;
            Ok(if relation == Relation::Equal { equal } else { equal.negated() })
        }
        _ => match (compare_integers(&left.value, relation, &right.value), &left.value) {
            (Some(exact), _) => Ok(exact),
            (None, Typed::Flag(_) | Typed::Enum(..)) => {
                Err(left.type_error(": compare it with == or !="))
            }
            (None, Typed::Vector(_)) => {
                Err(left
                    .type_error(&format!(": compare one part, such as `{}.x`", excerpt(left.text))))
            }
            (None, _) => {
                Ok(Formula::CompareFloats(left.into_term()?, relation, right.into_term()?))
            }
        },
    }
}

/// That two values of any one type are equal. `numbers` says what that means of two numbers.
pub fn check_equality<V: Copy>(
    left: Operand<V>,
    right: Operand<V>,
    numbers: fn(Term<V>, Term<V>) -> Formula<V>,
) -> Result<Formula<V>, ExprError> {
    if let Some(exact) = compare_integers(&left.value, Relation::Equal, &right.value) {
        return Ok(exact);
    }
    Ok(match (&left.value, &right.value) {
        (Typed::Flag(_), Typed::Flag(_)) => {
            Formula::Iff(Box::new(left.into_formula()?), Box::new(right.into_formula()?))
        }
        (Typed::Flag(_), _) => return Err(left.type_error(": compare it with true or false")),
        (Typed::Enum(variable, names), _) => check_enum_equality(*variable, names, &right)?,
        (_, Typed::Enum(variable, names)) => check_enum_equality(*variable, names, &left)?,
        (Typed::Vector(_), Typed::Vector(_)) => {
            Formula::And(left.zip(right)?.map(|[left, right]| numbers(left, right)).collect())
        }
        _ => numbers(left.into_term()?, right.into_term()?),
    })
}

/// That a choice is the other value, which should be one of its names.
fn check_enum_equality<V: Copy>(
    variable: V,
    names: &[&'static str],
    other: &Operand<V>,
) -> Result<Formula<V>, ExprError> {
    let chosen = match &other.value {
        Typed::Enum(other, other_names) if other_names == names => IntTerm::Variable(*other),
        Typed::Quoted(name) => match names.iter().position(|known| known == name) {
            Some(place) => IntTerm::Constant(place as i64),
            None => {
                return Err(ExprError::new(
                    other.span.clone(),
                    describe_unknown("name", name, names),
                ));
            }
        },
        _ => {
            let quoted = join_with_and(names.iter().map(|name| format!("\"{name}\"")));
            return Err(other.type_error(&format!(", where one of {quoted} is needed")));
        }
    };
    Ok(Formula::CompareInts(IntTerm::Variable(variable), Relation::Equal, chosen))
}

/// The exact comparison, if it is of an integer with another or with a literal.
fn compare_integers<V: Copy>(
    left: &Typed<V>,
    relation: Relation,
    right: &Typed<V>,
) -> Option<Formula<V>> {
    let (variable, other) = match (left, right) {
        (Typed::Integer(left), Typed::Integer(right)) => (*left, IntTerm::Variable(*right)),
        (Typed::Integer(variable), Typed::Literal(number)) => {
            let bound = match relation {
                Relation::Less | Relation::AtLeast => number.ceil(),
                Relation::AtMost | Relation::Greater => number.floor(),
                _ if number.fract() == 0.0 => *number,
                _ => return Some(Formula::Constant(relation == Relation::Unequal)),
            };
            // The cast stops at the ends of an i64, which no variable comes near.
            (*variable, IntTerm::Constant(bound as i64))
        }
        (Typed::Literal(_), Typed::Integer(_)) => {
            return compare_integers(right, relation.swapped(), left);
        }
        _ => return None,
    };
    Some(Formula::CompareInts(IntTerm::Variable(variable), relation, other))
}
