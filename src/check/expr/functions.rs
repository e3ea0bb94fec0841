//! Which arguments each function takes, and what it makes of them.

use std::ops::Range;

use super::formula::{Formula, Operator, Term};
use super::mistake::ExprError;
use super::operators::check_equality;
use super::syntax::Function;
use super::typed::{Operand, Typed};

pub fn apply_function<V: Copy>(
    function: Function,
    arguments: Vec<Operand<V>>,
    place: Range<usize>,
) -> Result<Typed<V>, ExprError> {
    let miscounted = |wanted: &str| ExprError::new(place.clone(), format!("this takes {wanted}"));
    let only = |arguments: Vec<_>| match <[Operand<V>; 1]>::try_from(arguments) {
        Ok([argument]) => Ok(argument),
        Err(_) => Err(miscounted("one argument")),
    };
    Ok(match function {
        Function::Abs => Typed::Number(Term::Absolute(Box::new(only(arguments)?.into_term()?))),
        Function::Min | Function::Max if arguments.len() < 2 => {
            return Err(miscounted("two arguments or more"));
        }
        Function::Min => Typed::Number(fold_arguments(Operator::Min, arguments)?),
        Function::Max => Typed::Number(fold_arguments(Operator::Max, arguments)?),
        Function::Length => Typed::Number(Term::Length(only(arguments)?.into_components()?)),
        Function::Flat => {
            let mut parts = only(arguments)?.into_components()?;
            if parts.len() == 3 {
                parts.remove(1);
            }
            parts.insert(1, Term::Constant(0.0));
            Typed::Vector(parts)
        }
        Function::Finite => {
            let argument = only(arguments)?;
            Typed::Flag(match argument.value {
                Typed::Vector(parts) => {
                    Formula::And(parts.into_iter().map(Formula::Finite).collect())
                }
                _ => Formula::Finite(argument.into_term()?),
            })
        }
        Function::Same => match <[Operand<V>; 2]>::try_from(arguments) {
            Ok([left, right]) => Typed::Flag(check_equality(left, right, Formula::Same)?),
            Err(_) => return Err(miscounted("two arguments")),
        },
        // The checker has already taken each name inside it a frame back.
        Function::Previous => only(arguments)?.value,
    })
}

fn fold_arguments<V: Copy>(
    operator: Operator,
    mut arguments: Vec<Operand<V>>,
) -> Result<Term<V>, ExprError> {
    let mut result = arguments.remove(0).into_term()?;
    for argument in arguments {
        result = result.binary(operator, argument.into_term()?);
    }
    Ok(result)
}
