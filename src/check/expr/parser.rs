//! The grammar: one function for each level of operators, from the loosest to the tightest.

use super::formula::{Operator, Relation};
use super::lexer::Lexer;
use super::limits::MAX_DEPTH;
use super::mistake::Mistake;
use super::syntax::{Phrase, Syntax, too_deep};
use super::vocabulary::Vocabulary;

/// A sign comes before any that it starts with.
const RELATIONS: [(&str, Relation); 6] = [
    ("<=", Relation::AtMost),
    (">=", Relation::AtLeast),
    ("==", Relation::Equal),
    ("!=", Relation::Unequal),
    ("<", Relation::Less),
    (">", Relation::Greater),
];
const SUMS: [(&str, Operator); 2] = [("+", Operator::Add), ("-", Operator::Subtract)];
const PRODUCTS: [(&str, Operator); 2] = [("*", Operator::Multiply), ("/", Operator::Divide)];

type PhraseResult = Result<Phrase, Mistake>;

pub fn parse(text: &str, vocabulary: &impl Vocabulary) -> PhraseResult {
    let mut grammar = Grammar { lexer: Lexer::new(text), vocabulary, depth: 0, lone_value: None };
    let phrase = grammar.implication()?;
    if grammar.lexer.rest().is_empty() {
        Ok(phrase)
    } else {
        Err(grammar.lexer.expected("an operator such as `and` or `==`"))
    }
}

struct Grammar<'a, W> {
    lexer: Lexer<'a>,
    vocabulary: &'a W,
    depth: usize,
    /// Where the last value starts that is all of a comparison's right side. It stays a value,
    /// even if a follower's name would fit there.
    lone_value: Option<usize>,
}

impl<W: Vocabulary> Grammar<'_, W> {
    fn implication(&mut self) -> PhraseResult {
        let premise = self.disjunction()?;
        if !self.lexer.keyword("implies") {
            return Ok(premise);
        }
        let start = premise.place.start;
        let conclusion = self.deeper(Self::implication)?;
        self.phrase(start, Syntax::Implies(Box::new(premise), Box::new(conclusion)))
    }

    fn disjunction(&mut self) -> PhraseResult {
        self.chain("or", Self::conjunction, Syntax::Any)
    }

    fn conjunction(&mut self) -> PhraseResult {
        self.chain("and", Self::negation, Syntax::All)
    }

    fn negation(&mut self) -> PhraseResult {
        let start = self.lexer.start();
        if self.claimed().is_some() || !self.lexer.keyword("not") {
            return self.comparison();
        }
        let inner = self.deeper(Self::negation)?;
        self.phrase(start, Syntax::Not(Box::new(inner)))
    }

    fn comparison(&mut self) -> PhraseResult {
        let left = self.sum()?;
        let Some(relation) = self.one_of(&RELATIONS) else { return Ok(left) };
        self.lone_value = self.lexer.is_at_lone_value().then(|| self.lexer.start());
        let right = self.sum()?;
        let next = self.lexer.start();
        if self.one_of(&RELATIONS).is_some() {
            let message = "comparisons do not chain; write `a < b and b < c`";
            return Err(Mistake::new(next..self.lexer.end, message));
        }
        let start = left.place.start;
        self.phrase(start, Syntax::Comparison(Box::new(left), relation, Box::new(right)))
    }

    fn sum(&mut self) -> PhraseResult {
        self.arithmetic(&SUMS, Self::product)
    }

    fn product(&mut self) -> PhraseResult {
        self.arithmetic(&PRODUCTS, Self::signed)
    }

    fn signed(&mut self) -> PhraseResult {
        let start = self.lexer.start();
        if let Some(claimed) = self.claimed() {
            let name = self.lexer.name(claimed)?;
            return self.parts_of(self.phrase(start, Syntax::Atom(name))?);
        }
        let Some(sign) = self.one_of(&SUMS) else {
            let value = self.value()?;
            return self.parts_of(value);
        };
        // The sign is a part of a lone value.
        if self.lone_value == Some(start) {
            self.lone_value = Some(self.lexer.start());
        }
        let inner = self.deeper(Self::signed)?;
        match sign {
            Operator::Subtract => self.phrase(start, Syntax::Negative(Box::new(inner))),
            _ => Ok(inner),
        }
    }

    fn value(&mut self) -> PhraseResult {
        let start = self.lexer.start();
        if self.lexer.sign("(") {
            let mut inner = self.deeper(Self::implication)?;
            if !self.lexer.sign(")") {
                return Err(self.lexer.expected("`)`"));
            }
            inner.place = start..self.lexer.end;
            return Ok(inner);
        }
        let syntax = if self.lexer.sign("[") {
            Syntax::Vector(self.list("]")?)
        } else if let Some(function) = self.lexer.function()? {
            Syntax::Function(function, self.list(")")?)
        } else {
            Syntax::Atom(self.lexer.atom()?)
        };
        self.phrase(start, syntax)
    }

    /// The value, or the part of it that a `.x` after it takes.
    fn parts_of(&mut self, mut value: Phrase) -> PhraseResult {
        while let Some(axis) = self.lexer.axis() {
            value = self.phrase(value.place.start, Syntax::Part(Box::new(value), axis))?;
        }
        Ok(value)
    }

    fn list(&mut self, closer: &str) -> Result<Vec<Phrase>, Mistake> {
        let mut items = vec![self.deeper(Self::implication)?];
        while !self.lexer.sign(closer) {
            if !self.lexer.sign(",") {
                return Err(self.lexer.expected(&format!("`,` or `{closer}`")));
            }
            items.push(self.deeper(Self::implication)?);
        }
        Ok(items)
    }

    /// Operands with a word between them. They are kept side by side, so that a long chain is not
    /// a deep tree.
    fn chain(
        &mut self,
        word: &str,
        operand: fn(&mut Self) -> PhraseResult,
        joined: fn(Vec<Phrase>) -> Syntax,
    ) -> PhraseResult {
        let start = self.lexer.start();
        let mut operands = vec![operand(self)?];
        while self.lexer.keyword(word) {
            operands.push(operand(self)?);
        }
        if operands.len() == 1 {
            Ok(operands.remove(0))
        } else {
            self.phrase(start, joined(operands))
        }
    }

    fn arithmetic(
        &mut self,
        signs: &[(&str, Operator)],
        operand: fn(&mut Self) -> PhraseResult,
    ) -> PhraseResult {
        let start = self.lexer.start();
        let mut left = operand(self)?;
        while let Some(operator) = self.one_of(signs) {
            let right = operand(self)?;
            left =
                self.phrase(start, Syntax::Arithmetic(Box::new(left), operator, Box::new(right)))?;
        }
        Ok(left)
    }

    fn one_of<T: Copy>(&mut self, signs: &[(&str, T)]) -> Option<T> {
        signs.iter().find(|(sign, _)| self.lexer.sign(sign)).map(|(_, meaning)| *meaning)
    }

    /// How many bytes of the next value the vocabulary takes for a `NAME.`.
    fn claimed(&self) -> Option<usize> {
        let claimed = self.vocabulary.claim(self.lexer.rest())?;
        let is_name =
            self.lone_value != Some(self.lexer.start()) && self.lexer.has_field_after(claimed);
        is_name.then_some(claimed)
    }

    /// Every way in which the grammar leads back into itself goes through here.
    fn deeper(&mut self, level: fn(&mut Self) -> PhraseResult) -> PhraseResult {
        if self.depth == MAX_DEPTH {
            return Err(too_deep(self.lexer.start()..self.lexer.start()));
        }
        self.depth += 1;
        let phrase = level(self);
        self.depth -= 1;
        phrase
    }

    fn phrase(&self, start: usize, syntax: Syntax) -> PhraseResult {
        Phrase::new(syntax, start..self.lexer.end)
    }
}
