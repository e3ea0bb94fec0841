//! An expression as it is written, before its names and types are known.

use std::ops::Range;

use super::formula::{Operator, Relation};
use super::limits::MAX_DEPTH;
use super::mistake::ExprError;
use followspec_spec::Rule;

pub struct Expr {
    pub kind: ExprKind,
    /// Bytes of the text, with any parentheses around it.
    pub span: Range<usize>,
    depth: usize,
}

pub enum ExprKind {
    Atom(Atom),
    Vector(Vec<Expr>),
    Component(Box<Expr>, Axis),
    Call(Function, Vec<Expr>),
    Negative(Box<Expr>),
    Arithmetic(Box<Expr>, Operator, Box<Expr>),
    Comparison(Box<Expr>, Relation, Box<Expr>),
    Not(Box<Expr>),
    And(Vec<Expr>),
    Or(Vec<Expr>),
    Implies(Box<Expr>, Box<Expr>),
}

/// A value that has nothing inside it.
pub enum Atom {
    Flag(bool),
    /// Kept wide, since an integer is compared with it exactly.
    Number(f64),
    Quoted(String),
    Name(String),
    Fired {
        owner: String,
        rule: Rule,
    },
}

#[derive(Clone, Copy)]
pub enum Axis {
    X,
    Y,
    Z,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Function {
    Abs,
    Min,
    Max,
    Length,
    Flat,
    Finite,
    Same,
    Previous,
}

pub const FUNCTIONS: [(&str, Function); 8] = [
    ("abs", Function::Abs),
    ("min", Function::Min),
    ("max", Function::Max),
    ("length", Function::Length),
    ("flat", Function::Flat),
    ("finite", Function::Finite),
    ("same", Function::Same),
    ("previous", Function::Previous),
];

impl Expr {
    pub fn new(syntax: ExprKind, place: Range<usize>) -> Result<Expr, ExprError> {
        let deepest =
            |phrases: &[Expr]| phrases.iter().map(|phrase| phrase.depth).max().unwrap_or(0);
        let depth = match &syntax {
            ExprKind::Atom(_) => 0,
            ExprKind::Component(inner, _) | ExprKind::Negative(inner) | ExprKind::Not(inner) => {
                inner.depth + 1
            }
            ExprKind::Arithmetic(left, _, right)
            | ExprKind::Comparison(left, _, right)
            | ExprKind::Implies(left, right) => left.depth.max(right.depth) + 1,
            ExprKind::Vector(phrases) | ExprKind::And(phrases) | ExprKind::Or(phrases) => {
                deepest(phrases) + 1
            }
            // `min` and `max` take their arguments one after another, as a sum does.
            ExprKind::Call(_, arguments) => deepest(arguments) + arguments.len(),
        };
        if depth > MAX_DEPTH {
            return Err(too_deep_error(place));
        }
        Ok(Expr { kind: syntax, span: place, depth })
    }
}

pub fn too_deep_error(place: Range<usize>) -> ExprError {
    ExprError::new(place, format!("an expression may be at most {MAX_DEPTH} operations deep"))
}

impl Axis {
    pub fn from_name(name: &str) -> Option<Axis> {
        match name {
            "x" => Some(Axis::X),
            "y" => Some(Axis::Y),
            "z" => Some(Axis::Z),
            _ => None,
        }
    }

    /// Its place among a vector's parts. The second of two is a z, in a Vector2 that calls it y.
    pub fn index(self, parts: usize) -> usize {
        (self as usize).min(parts - 1)
    }
}
