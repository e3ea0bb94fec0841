//! An expression as it is written, before its names and types are known.

use std::ops::Range;

use super::formula::{Operator, Relation};
use super::limits::MAX_DEPTH;
use super::mistake::Mistake;
use crate::spec::Rule;

pub struct Node {
    pub syntax: Syntax,
    /// Bytes of the text, with any parentheses around it.
    pub place: Range<usize>,
    depth: usize,
}

pub enum Syntax {
    Atom(Atom),
    Vector(Vec<Node>),
    Part(Box<Node>, Axis),
    Function(Function, Vec<Node>),
    Negative(Box<Node>),
    Arithmetic(Box<Node>, Operator, Box<Node>),
    Comparison(Box<Node>, Relation, Box<Node>),
    Not(Box<Node>),
    All(Vec<Node>),
    Any(Vec<Node>),
    Implies(Box<Node>, Box<Node>),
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

impl Node {
    pub fn new(syntax: Syntax, place: Range<usize>) -> Result<Node, Mistake> {
        let deepest = |nodes: &[Node]| nodes.iter().map(|node| node.depth).max().unwrap_or(0);
        let depth = match &syntax {
            Syntax::Atom(_) => 0,
            Syntax::Part(inner, _) | Syntax::Negative(inner) | Syntax::Not(inner) => {
                inner.depth + 1
            }
            Syntax::Arithmetic(left, _, right)
            | Syntax::Comparison(left, _, right)
            | Syntax::Implies(left, right) => left.depth.max(right.depth) + 1,
            Syntax::Vector(nodes) | Syntax::All(nodes) | Syntax::Any(nodes) => deepest(nodes) + 1,
            // `min` and `max` take their arguments one after another, as a sum does.
            Syntax::Function(_, arguments) => deepest(arguments) + arguments.len(),
        };
        if depth > MAX_DEPTH {
            return Err(too_deep(place));
        }
        Ok(Node { syntax, place, depth })
    }
}

pub fn too_deep(place: Range<usize>) -> Mistake {
    Mistake::new(place, format!("an expression may be at most {MAX_DEPTH} operations deep"))
}

impl Axis {
    pub fn named(name: &str) -> Option<Axis> {
        match name {
            "x" => Some(Axis::X),
            "y" => Some(Axis::Y),
            "z" => Some(Axis::Z),
            _ => None,
        }
    }

    /// Its place among a vector's parts. The second of two is a z, in a Vector2 that calls it y.
    pub fn among(self, parts: usize) -> usize {
        (self as usize).min(parts - 1)
    }
}
