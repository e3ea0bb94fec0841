//! The abstract syntax tree: an expression as the parser reads it, before names and types are
//! known.

use std::ops::Range;

use super::error::{ExprError, Result};
use super::formula::{Operator, Relation};
use super::limits::MAX_DEPTH;
use followspec_spec::Rule;

pub struct Expr {
    pub kind: ExprKind,
    /// A byte range of the text, including any enclosing parentheses.
    pub span: Range<usize>,
    /// The nesting depth, as [`MAX_DEPTH`] counts it.
    depth: usize,
    /// Whether an `all(…)` occurs in it.
    pub uses_all: bool,
}

pub enum ExprKind {
    Atom(Atom),
    Vector(Vec<Expr>),
    /// `.x`, `.y` or `.z`, as the axis 0, 1 or 2.
    Component(Box<Expr>, usize),
    Call(Function, Vec<Expr>),
    Negative(Box<Expr>),
    Arithmetic(Box<Expr>, Operator, Box<Expr>),
    Comparison(Box<Expr>, Relation, Box<Expr>),
    Not(Box<Expr>),
    And(Vec<Expr>),
    Or(Vec<Expr>),
    Since(Box<Expr>, Box<Expr>),
    Implies(Box<Expr>, Box<Expr>),
}

/// A leaf of the tree.
pub enum Atom {
    Flag(bool),
    /// An `f64`, because a comparison with an integer must be exact.
    Number(f64),
    String(String),
    Name(String),
    First,
    /// `fired(RULE)`, after a qualifier such as `Kabbu.`, which may be empty.
    Fired {
        qualifier: String,
        rule: Rule,
    },
}

#[derive(Clone, Copy, PartialEq)]
pub enum Function {
    Abs,
    Min,
    Max,
    Length,
    Flat,
    Dot,
    Finite,
    Same,
    Previous,
    Once,
    Held,
    Recently,
    All,
    Any,
}

pub const FUNCTIONS: [(&str, Function); 14] = [
    ("abs", Function::Abs),
    ("min", Function::Min),
    ("max", Function::Max),
    ("length", Function::Length),
    ("flat", Function::Flat),
    ("dot", Function::Dot),
    ("finite", Function::Finite),
    ("same", Function::Same),
    ("previous", Function::Previous),
    ("once", Function::Once),
    ("held", Function::Held),
    ("recently", Function::Recently),
    ("all", Function::All),
    ("any", Function::Any),
];

impl Expr {
    /// Fails if the node is deeper than [`MAX_DEPTH`].
    pub fn new(kind: ExprKind, span: Range<usize>) -> Result<Expr> {
        let children: Vec<&Expr> = match &kind {
            ExprKind::Atom(_) => Vec::new(),
            ExprKind::Component(inner, _) | ExprKind::Negative(inner) | ExprKind::Not(inner) => {
                vec![inner]
            }
            ExprKind::Arithmetic(left, _, right)
            | ExprKind::Comparison(left, _, right)
            | ExprKind::Since(left, right)
            | ExprKind::Implies(left, right) => vec![left, right],
            ExprKind::Vector(exprs)
            | ExprKind::And(exprs)
            | ExprKind::Or(exprs)
            | ExprKind::Call(_, exprs) => exprs.iter().collect(),
        };
        // `min` and `max` are folded into a chain with one level per argument.
        let levels = if let ExprKind::Call(_, arguments) = &kind { arguments.len() } else { 1 };
        let depth = children.iter().map(|child| child.depth + levels).max().unwrap_or(0);
        if depth > MAX_DEPTH {
            return Err(too_deep_error(span));
        }
        let uses_all = matches!(kind, ExprKind::Call(Function::All, _))
            || children.iter().any(|child| child.uses_all);
        Ok(Expr { kind, span, depth, uses_all })
    }
}

pub fn too_deep_error(span: Range<usize>) -> ExprError {
    ExprError::new(span, format!("an expression may be at most {MAX_DEPTH} operations deep"))
}
