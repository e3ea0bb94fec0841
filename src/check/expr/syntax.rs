//! An expression as it is written, before its names and types are known.

use std::ops::Range;

use super::formula::{Operator, Relation};
use super::limits::MAX_DEPTH;
use super::mistake::Mistake;
use followspec_spec::Rule;

pub struct Phrase {
    pub syntax: Syntax,
    /// Bytes of the text, with any parentheses around it.
    pub place: Range<usize>,
    depth: usize,
}

pub enum Syntax {
    Atom(Atom),
    Vector(Vec<Phrase>),
    Part(Box<Phrase>, Component),
    Function(Function, Vec<Phrase>),
    Negative(Box<Phrase>),
    Arithmetic(Box<Phrase>, Operator, Box<Phrase>),
    Comparison(Box<Phrase>, Relation, Box<Phrase>),
    Not(Box<Phrase>),
    All(Vec<Phrase>),
    Any(Vec<Phrase>),
    Implies(Box<Phrase>, Box<Phrase>),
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
pub enum Component {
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

impl Phrase {
    pub fn new(syntax: Syntax, place: Range<usize>) -> Result<Phrase, Mistake> {
        let deepest =
            |phrases: &[Phrase]| phrases.iter().map(|phrase| phrase.depth).max().unwrap_or(0);
        let depth = match &syntax {
            Syntax::Atom(_) => 0,
            Syntax::Part(inner, _) | Syntax::Negative(inner) | Syntax::Not(inner) => {
                inner.depth + 1
            }
            Syntax::Arithmetic(left, _, right)
            | Syntax::Comparison(left, _, right)
            | Syntax::Implies(left, right) => left.depth.max(right.depth) + 1,
            Syntax::Vector(phrases) | Syntax::All(phrases) | Syntax::Any(phrases) => {
                deepest(phrases) + 1
            }
            // `min` and `max` take their arguments one after another, as a sum does.
            Syntax::Function(_, arguments) => deepest(arguments) + arguments.len(),
        };
        if depth > MAX_DEPTH {
            return Err(too_deep(place));
        }
        Ok(Phrase { syntax, place, depth })
    }
}

pub fn too_deep(place: Range<usize>) -> Mistake {
    Mistake::new(place, format!("an expression may be at most {MAX_DEPTH} operations deep"))
}

impl Component {
    pub fn named(name: &str) -> Option<Component> {
        match name {
            "x" => Some(Component::X),
            "y" => Some(Component::Y),
            "z" => Some(Component::Z),
            _ => None,
        }
    }

    /// Its place among a vector's parts. The second of two is a z, in a Vector2 that calls it y.
    pub fn among(self, parts: usize) -> usize {
        (self as usize).min(parts - 1)
    }
}
