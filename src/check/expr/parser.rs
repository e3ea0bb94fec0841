//! The grammar: one function for each level of operators, from the loosest to the tightest.

use super::formula::{Operator, Relation};
use super::lexer::Lexer;
use super::limits::MAX_DEPTH;
use super::mistake::ExprError;
use super::syntax::{Expr, ExprKind, too_deep_error};
use super::vocabulary::NameResolver;

/// A sign comes before any that it starts with.
const RELATIONS: [(&str, Relation); 6] = [
    ("<=", Relation::AtMost),
    (">=", Relation::AtLeast),
    ("==", Relation::Equal),
    ("!=", Relation::Unequal),
    ("<", Relation::Less),
    (">", Relation::Greater),
];
const ADDITIVE: [(&str, Operator); 2] = [("+", Operator::Add), ("-", Operator::Subtract)];
const MULTIPLICATIVE: [(&str, Operator); 2] = [("*", Operator::Multiply), ("/", Operator::Divide)];

type ParseResult = Result<Expr, ExprError>;

pub fn parse(text: &str, vocabulary: &impl NameResolver) -> ParseResult {
    let mut grammar =
        Parser { lexer: Lexer::new(text), resolver: vocabulary, depth: 0, trailing_literal: None };
    let phrase = grammar.parse_implication()?;
    if grammar.lexer.rest().is_empty() {
        Ok(phrase)
    } else {
        Err(grammar.lexer.expected("an operator such as `and` or `==`"))
    }
}

struct Parser<'a, W> {
    lexer: Lexer<'a>,
    resolver: &'a W,
    depth: usize,
    /// Where the last value starts that is all of a comparison's right side. It stays a value,
    /// even if a follower's name would fit there.
    trailing_literal: Option<usize>,
}

impl<W: NameResolver> Parser<'_, W> {
    fn parse_implication(&mut self) -> ParseResult {
        let premise = self.parse_or()?;
        if !self.lexer.eat_keyword("implies") {
            return Ok(premise);
        }
        let start = premise.span.start;
        let conclusion = self.recurse(Self::parse_implication)?;
        self.finish_node(start, ExprKind::Implies(Box::new(premise), Box::new(conclusion)))
    }

    fn parse_or(&mut self) -> ParseResult {
        self.parse_chain("or", Self::parse_and, ExprKind::Or)
    }

    fn parse_and(&mut self) -> ParseResult {
        self.parse_chain("and", Self::parse_not, ExprKind::And)
    }

    fn parse_not(&mut self) -> ParseResult {
        let start = self.lexer.start();
        if self.qualifier_len().is_some() || !self.lexer.eat_keyword("not") {
            return self.parse_comparison();
        }
        let inner = self.recurse(Self::parse_not)?;
        self.finish_node(start, ExprKind::Not(Box::new(inner)))
    }

    fn parse_comparison(&mut self) -> ParseResult {
        let left = self.parse_sum()?;
        let Some(relation) = self.eat_one_of(&RELATIONS) else { return Ok(left) };
        self.trailing_literal = self.lexer.is_at_trailing_literal().then(|| self.lexer.start());
        let right = self.parse_sum()?;
        let next = self.lexer.start();
        if self.eat_one_of(&RELATIONS).is_some() {
            let message = "comparisons do not chain; write `a < b and b < c`";
            return Err(ExprError::new(next..self.lexer.end, message));
        }
        let start = left.span.start;
        self.finish_node(start, ExprKind::Comparison(Box::new(left), relation, Box::new(right)))
    }

    fn parse_sum(&mut self) -> ParseResult {
        self.parse_binary(&ADDITIVE, Self::parse_product)
    }

    fn parse_product(&mut self) -> ParseResult {
        self.parse_binary(&MULTIPLICATIVE, Self::parse_unary)
    }

    fn parse_unary(&mut self) -> ParseResult {
        let start = self.lexer.start();
        if let Some(claimed) = self.qualifier_len() {
            let name = self.lexer.read_name(claimed)?;
            return self.parse_components(self.finish_node(start, ExprKind::Atom(name))?);
        }
        let Some(sign) = self.eat_one_of(&ADDITIVE) else {
            let value = self.parse_primary()?;
            return self.parse_components(value);
        };
        // The sign is a part of a lone value.
        if self.trailing_literal == Some(start) {
            self.trailing_literal = Some(self.lexer.start());
        }
        let inner = self.recurse(Self::parse_unary)?;
        match sign {
            Operator::Subtract => self.finish_node(start, ExprKind::Negative(Box::new(inner))),
            _ => Ok(inner),
        }
    }

    fn parse_primary(&mut self) -> ParseResult {
        let start = self.lexer.start();
        if self.lexer.eat_symbol("(") {
            let mut inner = self.recurse(Self::parse_implication)?;
            if !self.lexer.eat_symbol(")") {
                return Err(self.lexer.expected("`)`"));
            }
            inner.span = start..self.lexer.end;
            return Ok(inner);
        }
        let syntax = if self.lexer.eat_symbol("[") {
            ExprKind::Vector(self.parse_list("]")?)
        } else if let Some(function) = self.lexer.eat_function()? {
            ExprKind::Call(function, self.parse_list(")")?)
        } else {
            ExprKind::Atom(self.lexer.read_atom()?)
        };
        self.finish_node(start, syntax)
    }

    /// The value, or the part of it that a `.x` after it takes.
    fn parse_components(&mut self, mut value: Expr) -> ParseResult {
        while let Some(axis) = self.lexer.eat_axis() {
            value =
                self.finish_node(value.span.start, ExprKind::Component(Box::new(value), axis))?;
        }
        Ok(value)
    }

    fn parse_list(&mut self, closer: &str) -> Result<Vec<Expr>, ExprError> {
        let mut items = vec![self.recurse(Self::parse_implication)?];
        while !self.lexer.eat_symbol(closer) {
            if !self.lexer.eat_symbol(",") {
                return Err(self.lexer.expected(&format!("`,` or `{closer}`")));
            }
            items.push(self.recurse(Self::parse_implication)?);
        }
        Ok(items)
    }

    /// Operands with a word between them. They are kept side by side, so that a long chain is not
    /// a deep tree.
    fn parse_chain(
        &mut self,
        word: &str,
        operand: fn(&mut Self) -> ParseResult,
        joined: fn(Vec<Expr>) -> ExprKind,
    ) -> ParseResult {
        let start = self.lexer.start();
        let mut operands = vec![operand(self)?];
        while self.lexer.eat_keyword(word) {
            operands.push(operand(self)?);
        }
        if operands.len() == 1 {
            Ok(operands.remove(0))
        } else {
            self.finish_node(start, joined(operands))
        }
    }

    fn parse_binary(
        &mut self,
        signs: &[(&str, Operator)],
        operand: fn(&mut Self) -> ParseResult,
    ) -> ParseResult {
        let start = self.lexer.start();
        let mut left = operand(self)?;
        while let Some(operator) = self.eat_one_of(signs) {
            let right = operand(self)?;
            left = self.finish_node(
                start,
                ExprKind::Arithmetic(Box::new(left), operator, Box::new(right)),
            )?;
        }
        Ok(left)
    }

    fn eat_one_of<T: Copy>(&mut self, signs: &[(&str, T)]) -> Option<T> {
        signs.iter().find(|(sign, _)| self.lexer.eat_symbol(sign)).map(|(_, meaning)| *meaning)
    }

    /// How many bytes of the next value the vocabulary takes for a `NAME.`.
    fn qualifier_len(&self) -> Option<usize> {
        let claimed = self.resolver.qualifier_len(self.lexer.rest())?;
        let is_name = self.trailing_literal != Some(self.lexer.start())
            && self.lexer.has_field_after(claimed);
        is_name.then_some(claimed)
    }

    /// Every way in which the grammar leads back into itself goes through here.
    fn recurse(&mut self, level: fn(&mut Self) -> ParseResult) -> ParseResult {
        if self.depth == MAX_DEPTH {
            return Err(too_deep_error(self.lexer.start()..self.lexer.start()));
        }
        self.depth += 1;
        let phrase = level(self);
        self.depth -= 1;
        phrase
    }

    fn finish_node(&self, start: usize, syntax: ExprKind) -> ParseResult {
        Expr::new(syntax, start..self.lexer.end)
    }
}
