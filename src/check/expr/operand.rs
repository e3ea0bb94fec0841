//! Typed operands, and the typing rules of the operators and functions that look at one step.
//!
//! Each rule lowers its operation too, expanding a vector operation into one for each component.

use std::ops::Range;

use super::ast::Function;
use super::error::{ExprError, Result};
use super::formula::{Formula, IntTerm, Operator, Relation, Term};
use super::limits::MAX_COPIES;
use super::resolver::Binding;
use followspec_common::text::{describe_unknown, excerpt, join_with_and};

/// A lowered subexpression, tagged with its type.
pub enum Typed<V> {
    Flag(Formula<V>),
    Number(Term<V>),
    Vector(Vec<Term<V>>),
    /// It is converted to `f32` in arithmetic, but compares exactly with an integer or a literal.
    Integer(V),
    /// A numeric literal, not yet rounded to `f32`.
    Literal(f64),
    /// Enums and strings support only equality.
    Enum(V, Vec<&'static str>),
    String(String),
}

/// A typed value with its source text, for error messages.
pub struct Operand<'a, V> {
    pub value: Typed<V>,
    pub text: &'a str,
    pub span: Range<usize>,
}

impl<V> From<Binding<V>> for Typed<V> {
    fn from(binding: Binding<V>) -> Typed<V> {
        match binding {
            Binding::Flag(variable) => Typed::Flag(Formula::Flag(variable)),
            Binding::Integer(variable) => Typed::Integer(variable),
            Binding::Number(variable) => Typed::Number(Term::Number(variable)),
            Binding::Vector(components) => {
                Typed::Vector(components.into_iter().map(Term::Number).collect())
            }
            Binding::Enum(variable, names) => Typed::Enum(variable, names),
        }
    }
}

impl<V: Copy> Operand<'_, V> {
    /// An error such as "`before.dead` is a flag", followed by the detail.
    pub fn type_error(&self, detail: &str) -> ExprError {
        let kind = match &self.value {
            Typed::Flag(_) => "a flag",
            Typed::Number(_) | Typed::Integer(_) | Typed::Literal(_) => "a number",
            Typed::Vector(components) if components.len() == 2 => "a vector of two parts",
            Typed::Vector(_) => "a vector",
            Typed::Enum(..) | Typed::String(_) => "a name",
        };
        ExprError::new(self.span.clone(), format!("`{}` is {kind}{detail}", excerpt(self.text)))
    }

    fn is_vector(&self) -> bool {
        matches!(self.value, Typed::Vector(_))
    }

    pub fn into_formula(self) -> Result<Formula<V>> {
        match self.value {
            Typed::Flag(formula) => Ok(formula),
            _ => Err(self.type_error(", and not true or false: compare it with something")),
        }
    }

    pub fn into_term(self) -> Result<Term<V>> {
        match self.value {
            Typed::Number(term) => Ok(term),
            Typed::Integer(variable) => Ok(Term::Integer(variable)),
            // Rounded, so that `== 0.1` holds for the `f32` nearest to 0.1.
            Typed::Literal(number) => Ok(Term::Constant(number as f32)),
            Typed::Vector(_) => {
                Err(self.type_error(": take one part, such as `.x`, or its `length`"))
            }
            _ => Err(self.type_error(", where a number is needed")),
        }
    }

    fn into_components(self) -> Result<Vec<Term<V>>> {
        match self.value {
            Typed::Vector(components) => Ok(components),
            _ => Err(self.type_error(", where a vector is needed")),
        }
    }

    /// Pairs the components of two vectors, which must have the same size.
    fn zip(self, other: Self) -> Result<impl Iterator<Item = [Term<V>; 2]> + use<V>> {
        if let (Typed::Vector(left), Typed::Vector(right)) = (&self.value, &other.value)
            && left.len() != right.len()
        {
            let pair = if left.len() == 2 { self } else { other };
            return Err(pair.type_error(", and the other has three; `flat` makes it [x, 0, z]"));
        }
        Ok(self.into_components()?.into_iter().zip(other.into_components()?).map(Into::into))
    }
}

pub fn check_negation<V: Copy>(operand: Operand<V>) -> Result<Typed<V>> {
    let negated = |term: Term<V>| Term::Negative(Box::new(term));
    Ok(match operand.value {
        Typed::Literal(number) => Typed::Literal(-number),
        Typed::Vector(components) => Typed::Vector(components.into_iter().map(negated).collect()),
        _ => Typed::Number(negated(operand.into_term()?)),
    })
}

/// `copies` counts towards [`MAX_COPIES`].
pub fn check_arithmetic<V: Copy>(
    left: Operand<V>,
    operator: Operator,
    right: Operand<V>,
    copies: &mut usize,
) -> Result<Typed<V>> {
    let components: Vec<Term<V>> = match operator {
        Operator::Add | Operator::Subtract if left.is_vector() || right.is_vector() => {
            left.zip(right)?.map(|[left, right]| left.binary(operator, right)).collect()
        }
        Operator::Multiply | Operator::Divide if left.is_vector() => {
            let factor = check_scale_factor(right, copies)?;
            let components = left.into_components()?.into_iter();
            components.map(|component| component.binary(operator, factor.clone())).collect()
        }
        Operator::Multiply if right.is_vector() => {
            return check_arithmetic(right, operator, left, copies);
        }
        _ => return Ok(Typed::Number(left.into_term()?.binary(operator, right.into_term()?))),
    };
    Ok(Typed::Vector(components))
}

fn check_scale_factor<V: Copy>(operand: Operand<V>, copies: &mut usize) -> Result<Term<V>> {
    let span = operand.span.clone();
    let factor = operand.into_term()?;
    factor.visit(&mut |_| *copies += 3);
    if *copies > MAX_COPIES {
        let message = "the expression scales too many vectors by large factors";
        return Err(ExprError::new(span, message));
    }
    Ok(factor)
}

pub fn check_comparison<V: Copy>(
    left: Operand<V>,
    relation: Relation,
    right: Operand<V>,
) -> Result<Formula<V>> {
    if matches!(relation, Relation::Equal | Relation::Unequal) {
        let scalar_equality = |left, right| Formula::CompareFloats(left, Relation::Equal, right);
        let equal = check_equality(left, right, scalar_equality)?;
        return Ok(if relation == Relation::Equal { equal } else { equal.negated() });
    }
    if let Some(exact) = compare_integers(&left.value, relation, &right.value) {
        return Ok(exact);
    }
    match left.value {
        Typed::Flag(_) | Typed::Enum(..) => Err(left.type_error(": compare it with == or !=")),
        Typed::Vector(_) => {
            Err(left.type_error(&format!(": compare one part, such as `{}.x`", excerpt(left.text))))
        }
        _ => Ok(Formula::CompareFloats(left.into_term()?, relation, right.into_term()?)),
    }
}

/// Lowers equality of two values of the same type. `scalar_equality` builds it for two floats,
/// where `==` and `same` differ.
fn check_equality<V: Copy>(
    left: Operand<V>,
    right: Operand<V>,
    scalar_equality: fn(Term<V>, Term<V>) -> Formula<V>,
) -> Result<Formula<V>> {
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
        (Typed::Vector(_), Typed::Vector(_)) => Formula::And(
            left.zip(right)?.map(|[left, right]| scalar_equality(left, right)).collect(),
        ),
        _ => scalar_equality(left.into_term()?, right.into_term()?),
    })
}

/// Lowers equality of an enum with one of its strings, or with another enum of the same type.
fn check_enum_equality<V: Copy>(
    variable: V,
    names: &[&'static str],
    other: &Operand<V>,
) -> Result<Formula<V>> {
    let other_index = match &other.value {
        Typed::Enum(other, other_names) if other_names == names => IntTerm::Variable(*other),
        Typed::String(name) => {
            let unknown =
                || ExprError::new(other.span.clone(), describe_unknown("name", name, names));
            let index = names.iter().position(|known| known == name).ok_or_else(unknown)?;
            IntTerm::Constant(index as i64)
        }
        _ => {
            let quoted = join_with_and(names.iter().map(|name| format!("\"{name}\"")));
            return Err(other.type_error(&format!(", where one of {quoted} is needed")));
        }
    };
    Ok(Formula::CompareInts(IntTerm::Variable(variable), Relation::Equal, other_index))
}

/// Lowers a comparison of an integer with an integer or a literal to an exact one. Returns `None`
/// for any other types.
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
            // The cast saturates, which is harmless: no variable comes near the limits of an i64.
            (*variable, IntTerm::Constant(bound as i64))
        }
        (Typed::Literal(_), Typed::Integer(_)) => {
            return compare_integers(right, relation.swapped(), left);
        }
        _ => return None,
    };
    Some(Formula::CompareInts(IntTerm::Variable(variable), relation, other))
}

pub fn check_function<V: Copy>(
    function: Function,
    arguments: Vec<Operand<V>>,
    span: Range<usize>,
) -> Result<Typed<V>> {
    let single = |arguments| exactly::<1, _>(arguments, &span).map(|[argument]| argument);
    Ok(match function {
        Function::Abs => Typed::Number(Term::Absolute(Box::new(single(arguments)?.into_term()?))),
        Function::Min | Function::Max if arguments.len() < 2 => {
            return Err(ExprError::new(span, "this takes two arguments or more"));
        }
        Function::Min => Typed::Number(fold_arguments(Operator::Min, arguments)?),
        Function::Max => Typed::Number(fold_arguments(Operator::Max, arguments)?),
        Function::Length => Typed::Number(Term::Length(single(arguments)?.into_components()?)),
        Function::Flat => {
            let mut components = single(arguments)?.into_components()?;
            if components.len() == 3 {
                components.remove(1);
            }
            components.insert(1, Term::Constant(0.0));
            Typed::Vector(components)
        }
        Function::Finite => {
            let argument = single(arguments)?;
            Typed::Flag(match argument.value {
                Typed::Vector(components) => {
                    Formula::And(components.into_iter().map(Formula::Finite).collect())
                }
                _ => Formula::Finite(argument.into_term()?),
            })
        }
        Function::Dot => {
            let [left, right] = exactly(arguments, &span)?;
            let products = left.zip(right)?.map(|[a, b]| a.binary(Operator::Multiply, b));
            let sum = products.reduce(|sum, product| sum.binary(Operator::Add, product));
            Typed::Number(sum.expect("a vector has parts"))
        }
        Function::Same => {
            let [left, right] = exactly(arguments, &span)?;
            Typed::Flag(check_equality(left, right, Formula::Same)?)
        }
        _ => unreachable!("the type checker lowers the temporal functions and the quantifiers"),
    })
}

/// The arguments of a function that takes N, which is 1 or 2.
pub fn exactly<const N: usize, T>(arguments: Vec<T>, span: &Range<usize>) -> Result<[T; N]> {
    let expected = if N == 1 { "one argument" } else { "two arguments" };
    arguments.try_into().map_err(|_| ExprError::new(span.clone(), format!("this takes {expected}")))
}

fn fold_arguments<V: Copy>(operator: Operator, mut arguments: Vec<Operand<V>>) -> Result<Term<V>> {
    let mut result = arguments.remove(0).into_term()?;
    for argument in arguments {
        result = result.binary(operator, argument.into_term()?);
    }
    Ok(result)
}

#[cfg(test)]
mod tests {
    use crate::expr::test_support::assert_all_hold;

    #[test]
    fn integers_compare_exactly_with_any_literal() {
        assert_all_hold(&[
            "Kabbu.frame == 16777217 and Kabbu.frame != 16777216 and 16777216 < Kabbu.frame",
            "Kabbu.frame != Leif.frame and not same(Kabbu.frame, 16777216)",
            "Kabbu.jumps < 2.00000001 and Kabbu.jumps > 1.99999999 and Kabbu.jumps != 2.00000001",
            "not Kabbu.jumps >= 2.5 and not Kabbu.jumps <= 1.5 and not Kabbu.jumps == 2.5",
            "2.5 >= Kabbu.jumps and 1.5 <= Kabbu.jumps and 2.5 > Kabbu.jumps",
            "Kabbu.jumps < 1e300 and Kabbu.jumps > -1e300",
        ]);
    }

    #[test]
    fn vectors_add_scale_and_compare() {
        assert_all_hold(&[
            "Kabbu.position == [3, 0.5, 4] and Kabbu.position != [3, 0.5, 5]",
            "Leif.position - Kabbu.position == [100, 100, 100]",
            "2 * Kabbu.position + -Kabbu.position / 2 == Kabbu.position * 1.5",
            "length(flat(Kabbu.position)) == 5 and (Kabbu.position * 2).y == 1 and [1, 2, 3].z == 3",
            "Kabbu.deltavelocity.y == 8 and Kabbu.deltavelocity.z == 8",
            "Kabbu.deltavelocity == [6, 8] and length(Kabbu.deltavelocity) == 10",
            "flat(Kabbu.deltavelocity) == flat(Kabbu.position) * 2",
            "dot(Kabbu.position, [1, 2, -3]) == -8 and dot(Kabbu.deltavelocity, [1, 1]) == 14",
            "same(Kabbu.position, Kabbu.position) and not same([0, 0, 0], [0, -0, 0])",
        ]);
    }

    #[test]
    fn flags_and_enums_compare() {
        assert_all_hold(&[
            "Kabbu.onground and Kabbu.dead == false and Kabbu.dead != Kabbu.onground",
            "(1 < 2) == Kabbu.onground and same(Kabbu.dead, false)",
            "Kabbu.tag == \"Player\" and 'Untagged' != Kabbu.tag and Kabbu.tag == Leif.tag",
        ]);
    }
}
