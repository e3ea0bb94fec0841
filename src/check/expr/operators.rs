//! Which types each operator takes, and what it makes of them.

use super::formula::{Formula, Operator, Relation, Term, Whole};
use super::limits::MAX_COPIES;
use super::mistake::Mistake;
use super::typed::{Operand, Typed};
use followspec_common::text::{excerpt, listed, unknown};

pub fn negative<V: Copy>(operand: Operand<V>) -> Result<Typed<V>, Mistake> {
    let negated = |term: Term<V>| Term::Negative(Box::new(term));
    Ok(match operand.value {
        Typed::Literal(number) => Typed::Literal(-number),
        Typed::Vector(parts) => Typed::Vector(parts.into_iter().map(negated).collect()),
        _ => Typed::Number(negated(operand.into_term()?)),
    })
}

/// `copies` counts towards [`MAX_COPIES`].
pub fn arithmetic<V: Copy>(
    left: Operand<V>,
    operator: Operator,
    right: Operand<V>,
    copies: &mut usize,
) -> Result<Typed<V>, Mistake> {
    let parts: Vec<Term<V>> = match operator {
        Operator::Add | Operator::Subtract if left.is_vector() || right.is_vector() => {
            left.zip(right)?.map(|[left, right]| left.combined(operator, right)).collect()
        }
        Operator::Multiply | Operator::Divide if left.is_vector() => {
            let factor = factor(right, copies)?;
            let parts = left.into_parts()?.into_iter();
            parts.map(|part| part.combined(operator, factor.clone())).collect()
        }
        Operator::Multiply if right.is_vector() => {
            return arithmetic(right, operator, left, copies);
        }
        _ => return Ok(Typed::Number(left.into_term()?.combined(operator, right.into_term()?))),
    };
    Ok(Typed::Vector(parts))
}

fn factor<V: Copy>(operand: Operand<V>, copies: &mut usize) -> Result<Term<V>, Mistake> {
    let place = operand.place.clone();
    let factor = operand.into_term()?;
    factor.visit(&mut |_| *copies += 3);
    if *copies > MAX_COPIES {
        return Err(Mistake::new(place, "the expression scales too many vectors by large factors"));
    }
    Ok(factor)
}

pub fn comparison<V: Copy>(
    left: Operand<V>,
    relation: Relation,
    right: Operand<V>,
) -> Result<Formula<V>, Mistake> {
    match relation {
        Relation::Equal | Relation::Unequal => {
            let numbers = |left, right| Formula::Numbers(left, Relation::Equal, right);
            let equal = equality(left, right, numbers)?;
            Ok(if relation == Relation::Equal { equal } else { equal.negated() })
        }
        _ => {
            match (integers(&left.value, relation, &right.value), &left.value) {
                (Some(exact), _) => Ok(exact),
                (None, Typed::Flag(_) | Typed::Choice(..)) => {
                    Err(left.mistake(": compare it with == or !="))
                }
                (None, Typed::Vector(_)) => Err(left
                    .mistake(&format!(": compare one part, such as `{}.x`", excerpt(left.text)))),
                (None, _) => Ok(Formula::Numbers(left.into_term()?, relation, right.into_term()?)),
            }
        }
    }
}

/// That two values of any one type are equal. `numbers` says what that means of two numbers.
pub fn equality<V: Copy>(
    left: Operand<V>,
    right: Operand<V>,
    numbers: fn(Term<V>, Term<V>) -> Formula<V>,
) -> Result<Formula<V>, Mistake> {
    if let Some(exact) = integers(&left.value, Relation::Equal, &right.value) {
        return Ok(exact);
    }
    Ok(match (&left.value, &right.value) {
        (Typed::Flag(_), Typed::Flag(_)) => {
            Formula::Alike(Box::new(left.into_formula()?), Box::new(right.into_formula()?))
        }
        (Typed::Flag(_), _) => return Err(left.mistake(": compare it with true or false")),
        (Typed::Choice(variable, names), _) => choice(*variable, names, &right)?,
        (_, Typed::Choice(variable, names)) => choice(*variable, names, &left)?,
        (Typed::Vector(_), Typed::Vector(_)) => {
            Formula::All(left.zip(right)?.map(|[left, right]| numbers(left, right)).collect())
        }
        _ => numbers(left.into_term()?, right.into_term()?),
    })
}

/// That a choice is the other value, which should be one of its names.
fn choice<V: Copy>(
    variable: V,
    names: &[&'static str],
    other: &Operand<V>,
) -> Result<Formula<V>, Mistake> {
    let chosen = match &other.value {
        Typed::Choice(other, other_names) if other_names == names => Whole::Variable(*other),
        Typed::Quoted(name) => match names.iter().position(|known| known == name) {
            Some(place) => Whole::Constant(place as i64),
            None => return Err(Mistake::new(other.place.clone(), unknown("name", name, names))),
        },
        _ => {
            let quoted = listed(names.iter().map(|name| format!("\"{name}\"")));
            return Err(other.mistake(&format!(", where one of {quoted} is needed")));
        }
    };
    Ok(Formula::Integers(Whole::Variable(variable), Relation::Equal, chosen))
}

/// The exact comparison, if it is of an integer with another or with a literal.
fn integers<V: Copy>(left: &Typed<V>, relation: Relation, right: &Typed<V>) -> Option<Formula<V>> {
    let (variable, other) = match (left, right) {
        (Typed::Integer(left), Typed::Integer(right)) => (*left, Whole::Variable(*right)),
        (Typed::Integer(variable), Typed::Literal(number)) => {
            let bound = match relation {
                Relation::Less | Relation::AtLeast => number.ceil(),
                Relation::AtMost | Relation::Greater => number.floor(),
                _ if number.fract() == 0.0 => *number,
                _ => return Some(Formula::Constant(relation == Relation::Unequal)),
            };
            // The cast stops at the ends of an i64, which no variable comes near.
            (*variable, Whole::Constant(bound as i64))
        }
        (Typed::Literal(_), Typed::Integer(_)) => {
            return integers(right, relation.mirrored(), left);
        }
        _ => return None,
    };
    Some(Formula::Integers(Whole::Variable(variable), relation, other))
}
