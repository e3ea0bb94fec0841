//! A part of an expression, once its type is known.

use std::ops::Range;

use super::formula::{Formula, Term};
use super::mistake::ExprError;
use super::vocabulary::Binding;
use followspec_common::text::excerpt;

pub enum Typed<V> {
    Flag(Formula<V>),
    Number(Term<V>),
    Vector(Vec<Term<V>>),
    /// These two become numbers in arithmetic, but are compared with each other exactly.
    Integer(V),
    Literal(f64),
    /// These two are only ever compared.
    Enum(V, Vec<&'static str>),
    Quoted(String),
}

/// A typed value, with what it takes to complain of it.
pub struct Operand<'a, V> {
    pub value: Typed<V>,
    pub text: &'a str,
    pub span: Range<usize>,
}

impl<V> From<Binding<V>> for Typed<V> {
    fn from(meaning: Binding<V>) -> Typed<V> {
        match meaning {
            Binding::Flag(variable) => Typed::Flag(Formula::Flag(variable)),
            Binding::Integer(variable) => Typed::Integer(variable),
            Binding::Number(variable) => Typed::Number(Term::Number(variable)),
            Binding::Vector(parts) => Typed::Vector(parts.into_iter().map(Term::Number).collect()),
            Binding::Enum(variable, names) => Typed::Enum(variable, names),
        }
    }
}

impl<V: Copy> Operand<'_, V> {
    /// "`before.dead` is a flag", and then the complaint.
    pub fn type_error(&self, complaint: &str) -> ExprError {
        let kind = match &self.value {
            Typed::Flag(_) => "a flag",
            Typed::Number(_) | Typed::Integer(_) | Typed::Literal(_) => "a number",
            Typed::Vector(parts) if parts.len() == 2 => "a vector of two parts",
            Typed::Vector(_) => "a vector",
            Typed::Enum(..) | Typed::Quoted(_) => "a name",
        };
        ExprError::new(self.span.clone(), format!("`{}` is {kind}{complaint}", excerpt(self.text)))
    }

    pub fn is_vector(&self) -> bool {
        matches!(self.value, Typed::Vector(_))
    }

    pub fn into_formula(self) -> Result<Formula<V>, ExprError> {
        match self.value {
            Typed::Flag(formula) => Ok(formula),
            _ => Err(self.type_error(", and not true or false: compare it with something")),
        }
    }

    pub fn into_term(self) -> Result<Term<V>, ExprError> {
        match self.value {
            Typed::Number(term) => Ok(term),
            Typed::Integer(variable) => Ok(Term::Integer(variable)),
            // So that `== 0.1` holds of the float that 0.1 is stored as.
            Typed::Literal(number) => Ok(Term::Constant(number as f32)),
            Typed::Vector(_) => {
                Err(self.type_error(": take one part, such as `.x`, or its `length`"))
            }
            _ => Err(self.type_error(", where a number is needed")),
        }
    }

    pub fn into_components(self) -> Result<Vec<Term<V>>, ExprError> {
        match self.value {
            Typed::Vector(parts) => Ok(parts),
            _ => Err(self.type_error(", where a vector is needed")),
        }
    }

    /// The parts of two vectors of one size, side by side.
    pub fn zip(
        self,
        other: Self,
    ) -> Result<impl Iterator<Item = [Term<V>; 2]> + use<V>, ExprError> {
        if let (Typed::Vector(left), Typed::Vector(right)) = (&self.value, &other.value)
            && left.len() != right.len()
        {
            let pair = if left.len() == 2 { self } else { other };
            return Err(pair.type_error(", and the other has three; `flat` makes it [x, 0, z]"));
        }
        Ok(self.into_components()?.into_iter().zip(other.into_components()?).map(Into::into))
    }
}
