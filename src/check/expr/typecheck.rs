//! The type checker. In one pass over the syntax tree, it resolves names, checks the types of
//! operands and arguments, and lowers the tree to a [`Formula`].
//!
//! Lowering expands each vector operation into one scalar operation per component, and replaces
//! `previous(…)` with the variables of an earlier frame.

use std::ops::Range;

use super::ast::{Atom, Expr, ExprKind, Function};
use super::error::{ExprError, Result};
use super::formula::{Formula, IntTerm, Operator, Relation, Term};
use super::limits::MAX_COPIES;
use super::resolver::{Binding, NameRef, NameResolver};
use followspec_common::text::{describe_unknown, excerpt, join_with_and};

pub struct TypeChecker<'a, R: NameResolver> {
    text: &'a str,
    resolver: &'a R,
    /// The names that have been resolved so far, in source order.
    pub names: Vec<NameRef<R::Variable>>,
    /// How many `previous(…)` calls enclose the node being checked.
    frames_ago: usize,
    /// The running total for [`MAX_COPIES`].
    copies: usize,
}

impl<'a, R: NameResolver> TypeChecker<'a, R> {
    pub fn new(text: &'a str, resolver: &'a R) -> TypeChecker<'a, R> {
        TypeChecker { text, resolver, names: Vec::new(), frames_ago: 0, copies: 0 }
    }

    /// Checks that the node is a boolean, and lowers it.
    pub fn check_formula(&mut self, expr: &Expr) -> Result<Formula<R::Variable>> {
        self.check_operand(expr)?.into_formula()
    }

    fn check_formulas(&mut self, exprs: &[Expr]) -> Result<Vec<Formula<R::Variable>>> {
        exprs.iter().map(|expr| self.check_formula(expr)).collect()
    }

    fn check_operand(&mut self, expr: &Expr) -> Result<Operand<'a, R::Variable>> {
        let value = match &expr.kind {
            ExprKind::Atom(atom) => self.check_atom(atom, expr)?,
            ExprKind::Vector(components) => self.check_vector(components, expr)?,
            ExprKind::Component(vector, axis) => self.check_component(vector, *axis, expr)?,
            ExprKind::Call(function, arguments) => self.check_call(*function, arguments, expr)?,
            ExprKind::Negative(inner) => check_negation(self.check_operand(inner)?)?,
            ExprKind::Arithmetic(left, operator, right) => {
                let (left, right) = (self.check_operand(left)?, self.check_operand(right)?);
                check_arithmetic(left, *operator, right, &mut self.copies)?
            }
            ExprKind::Comparison(left, relation, right) => {
                let (left, right) = (self.check_operand(left)?, self.check_operand(right)?);
                Typed::Flag(check_comparison(left, *relation, right)?)
            }
            ExprKind::Not(inner) => Typed::Flag(self.check_formula(inner)?.negated()),
            ExprKind::And(exprs) => Typed::Flag(Formula::And(self.check_formulas(exprs)?)),
            ExprKind::Or(exprs) => Typed::Flag(Formula::Or(self.check_formulas(exprs)?)),
            ExprKind::Implies(premise, conclusion) => {
                let (premise, conclusion) =
                    (self.check_formula(premise)?, self.check_formula(conclusion)?);
                Typed::Flag(Formula::Implies(Box::new(premise), Box::new(conclusion)))
            }
        };
        Ok(Operand { value, text: &self.text[expr.span.clone()], span: expr.span.clone() })
    }

    fn check_atom(&mut self, atom: &Atom, expr: &Expr) -> Result<Typed<R::Variable>> {
        let binding = match atom {
            Atom::Flag(flag) => return Ok(Typed::Flag(Formula::Constant(*flag))),
            Atom::Number(number) => return Ok(Typed::Literal(*number)),
            Atom::String(name) => return Ok(Typed::String(name.clone())),
            Atom::Name(name) => self.resolver.resolve(name),
            Atom::Fired { qualifier, rule } => self.resolver.resolve_fired(qualifier, *rule),
        };
        let at_name = |message: String| ExprError::new(expr.span.clone(), message);
        let mut binding = binding.map_err(at_name)?;
        for _ in 0..self.frames_ago {
            for variable in binding.variables_mut() {
                *variable = self.resolver.previous(*variable).map_err(at_name)?;
            }
        }
        self.record_name(expr, binding.clone());
        Ok(binding.into())
    }

    fn record_name(&mut self, expr: &Expr, binding: Binding<R::Variable>) {
        let (opening, closing) = ("previous(".repeat(self.frames_ago), ")".repeat(self.frames_ago));
        let name = format!("{opening}{}{closing}", &self.text[expr.span.clone()]);
        self.names.push(NameRef { name, binding });
    }

    fn check_vector(&mut self, components: &[Expr], expr: &Expr) -> Result<Typed<R::Variable>> {
        if !(2..=3).contains(&components.len()) {
            return Err(ExprError::new(expr.span.clone(), "a vector has three parts, or two"));
        }
        let terms = components.iter().map(|component| self.check_operand(component)?.into_term());
        Ok(Typed::Vector(terms.collect::<Result<_>>()?))
    }

    fn check_component(
        &mut self,
        vector: &Expr,
        axis: usize,
        expr: &Expr,
    ) -> Result<Typed<R::Variable>> {
        let operand = self.check_operand(vector)?;
        let Typed::Vector(mut components) = operand.value else {
            return Err(operand.type_error(", and has no parts"));
        };
        // The second of a `Vector2` is both `.y` and `.z`, because the game stores a z in it.
        let index = axis.min(components.len() - 1);
        // For `Kabbu.position.y`, record that component in place of the whole vector.
        if matches!(vector.kind, ExprKind::Atom(_))
            && let Some(whole) = self.names.pop()
        {
            self.record_name(expr, Binding::Number(whole.binding.variables()[index]));
        }
        Ok(Typed::Number(components.swap_remove(index)))
    }

    fn check_call(
        &mut self,
        function: Function,
        arguments: &[Expr],
        expr: &Expr,
    ) -> Result<Typed<R::Variable>> {
        let frames = usize::from(function == Function::Previous);
        self.frames_ago += frames;
        let operands = arguments.iter().map(|argument| self.check_operand(argument));
        let operands = operands.collect::<Result<Vec<_>>>()?;
        self.frames_ago -= frames;
        check_function(function, operands, expr.span.clone())
    }
}

/// A lowered subexpression, tagged with its type.
enum Typed<V> {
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
struct Operand<'a, V> {
    value: Typed<V>,
    text: &'a str,
    span: Range<usize>,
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
    fn type_error(&self, detail: &str) -> ExprError {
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

    fn into_formula(self) -> Result<Formula<V>> {
        match self.value {
            Typed::Flag(formula) => Ok(formula),
            _ => Err(self.type_error(", and not true or false: compare it with something")),
        }
    }

    fn into_term(self) -> Result<Term<V>> {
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

fn check_negation<V: Copy>(operand: Operand<V>) -> Result<Typed<V>> {
    let negated = |term: Term<V>| Term::Negative(Box::new(term));
    Ok(match operand.value {
        Typed::Literal(number) => Typed::Literal(-number),
        Typed::Vector(components) => Typed::Vector(components.into_iter().map(negated).collect()),
        _ => Typed::Number(negated(operand.into_term()?)),
    })
}

/// `copies` counts towards [`MAX_COPIES`].
fn check_arithmetic<V: Copy>(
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

fn check_comparison<V: Copy>(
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

fn check_function<V: Copy>(
    function: Function,
    arguments: Vec<Operand<V>>,
    span: Range<usize>,
) -> Result<Typed<V>> {
    let arity_error =
        |expected: &str| ExprError::new(span.clone(), format!("this takes {expected}"));
    let single = |arguments: Vec<_>| match <[Operand<V>; 1]>::try_from(arguments) {
        Ok([argument]) => Ok(argument),
        Err(_) => Err(arity_error("one argument")),
    };
    Ok(match function {
        Function::Abs => Typed::Number(Term::Absolute(Box::new(single(arguments)?.into_term()?))),
        Function::Min | Function::Max if arguments.len() < 2 => {
            return Err(arity_error("two arguments or more"));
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
        Function::Same => match <[Operand<V>; 2]>::try_from(arguments) {
            Ok([left, right]) => Typed::Flag(check_equality(left, right, Formula::Same)?),
            Err(_) => return Err(arity_error("two arguments")),
        },
        // `check_atom` has already moved each name in the argument one frame back.
        Function::Previous => single(arguments)?.value,
    })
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
            "Kabbu.frame != previous(Kabbu.frame) and not same(Kabbu.frame, 16777216)",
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

    #[test]
    fn previous_takes_any_expression() {
        assert_all_hold(&[
            "previous(Kabbu.jumps) == 1 and previous(previous(Kabbu.jumps)) == 0",
            "previous(Kabbu.position.x + Kabbu.jumps) + Kabbu.jumps == 5",
            "previous(Kabbu.position).z == 3 and previous(Kabbu.jumps < 2) and previous(1) == 1",
        ]);
    }
}
