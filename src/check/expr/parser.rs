//! A recursive-descent parser, with one method for each rule of this grammar:
//!
//! ```text
//! implication = since ["implies" implication]
//! since       = or ["since" or]
//! or          = and {"or" and}
//! and         = not {"and" not}
//! not         = "not" not | comparison
//! comparison  = sum [("<" | "<=" | "==" | "!=" | ">=" | ">") sum]
//! sum         = product {("+" | "-") product}
//! product     = unary {("*" | "/") unary}
//! unary       = ("+" | "-") unary | primary {".x" | ".y" | ".z"}
//! primary     = "(" implication ")" | "[" list "]" | FUNCTION "(" list ")" | ATOM
//! list        = implication {"," implication}
//! ```
//!
//! Wherever an operand may start, the parser first asks the [`NameResolver`] whether a qualified
//! name does, because a follower may be named `not`, `-2` or `(a)`.

use super::ast::{Expr, ExprKind, too_deep_error};
use super::error::{ExprError, Result};
use super::formula::{Operator, Relation};
use super::lexer::Lexer;
use super::limits::MAX_DEPTH;
use super::resolver::NameResolver;

/// A symbol comes before its own prefixes, so that the longest match wins.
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

pub fn parse(text: &str, resolver: &impl NameResolver) -> Result<Expr> {
    let mut parser = Parser { lexer: Lexer::new(text), resolver, depth: 0, trailing_literal: None };
    let expr = parser.parse_implication()?;
    if parser.lexer.rest().is_empty() {
        Ok(expr)
    } else {
        Err(parser.lexer.expected("an operator such as `and` or `==`"))
    }
}

struct Parser<'a, R> {
    lexer: Lexer<'a>,
    resolver: &'a R,
    /// The current depth of recursion.
    depth: usize,
    /// The offset of the latest literal that is a comparison's whole right side. It is read as a
    /// literal even if a follower's name matches there.
    trailing_literal: Option<usize>,
}

impl<R: NameResolver> Parser<'_, R> {
    fn parse_implication(&mut self) -> Result<Expr> {
        let premise = self.parse_since()?;
        if !self.lexer.eat_keyword("implies") {
            return Ok(premise);
        }
        let start = premise.span.start;
        let conclusion = self.recurse(Self::parse_implication)?;
        self.finish_node(start, ExprKind::Implies(Box::new(premise), Box::new(conclusion)))
    }

    fn parse_since(&mut self) -> Result<Expr> {
        let kept = self.parse_or()?;
        if !self.lexer.eat_keyword("since") {
            return Ok(kept);
        }
        let origin = self.parse_or()?;
        let next = self.lexer.start();
        if self.lexer.eat_keyword("since") {
            let message =
                "`since` does not chain; write `(a since b) since c` or `a since (b since c)`";
            return Err(ExprError::new(next..self.lexer.end, message));
        }
        self.finish_node(kept.span.start, ExprKind::Since(Box::new(kept), Box::new(origin)))
    }

    fn parse_or(&mut self) -> Result<Expr> {
        self.parse_chain("or", Self::parse_and, ExprKind::Or)
    }

    fn parse_and(&mut self) -> Result<Expr> {
        self.parse_chain("and", Self::parse_not, ExprKind::And)
    }

    fn parse_not(&mut self) -> Result<Expr> {
        let start = self.lexer.start();
        if self.qualifier_len().is_some() || !self.lexer.eat_keyword("not") {
            return self.parse_comparison();
        }
        let inner = self.recurse(Self::parse_not)?;
        self.finish_node(start, ExprKind::Not(Box::new(inner)))
    }

    fn parse_comparison(&mut self) -> Result<Expr> {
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

    fn parse_sum(&mut self) -> Result<Expr> {
        self.parse_binary(&ADDITIVE, Self::parse_product)
    }

    fn parse_product(&mut self) -> Result<Expr> {
        self.parse_binary(&MULTIPLICATIVE, Self::parse_unary)
    }

    fn parse_unary(&mut self) -> Result<Expr> {
        let start = self.lexer.start();
        if let Some(qualifier_len) = self.qualifier_len() {
            let name = self.lexer.read_name(qualifier_len)?;
            return self.parse_components(self.finish_node(start, ExprKind::Atom(name))?);
        }
        let Some(symbol) = self.eat_one_of(&ADDITIVE) else {
            let value = self.parse_primary()?;
            return self.parse_components(value);
        };
        // The sign belongs to the trailing literal.
        if self.trailing_literal == Some(start) {
            self.trailing_literal = Some(self.lexer.start());
        }
        let inner = self.recurse(Self::parse_unary)?;
        match symbol {
            Operator::Subtract => self.finish_node(start, ExprKind::Negative(Box::new(inner))),
            _ => Ok(inner),
        }
    }

    fn parse_primary(&mut self) -> Result<Expr> {
        let start = self.lexer.start();
        if self.lexer.eat_symbol("(") {
            let mut inner = self.recurse(Self::parse_implication)?;
            if !self.lexer.eat_symbol(")") {
                return Err(self.lexer.expected("`)`"));
            }
            inner.span = start..self.lexer.end;
            return Ok(inner);
        }
        let kind = if self.lexer.eat_symbol("[") {
            ExprKind::Vector(self.parse_list("]")?)
        } else if let Some(function) = self.lexer.eat_function()? {
            ExprKind::Call(function, self.parse_list(")")?)
        } else {
            ExprKind::Atom(self.lexer.read_atom()?)
        };
        self.finish_node(start, kind)
    }

    /// Applies any `.x`, `.y` or `.z` that follows the value.
    fn parse_components(&mut self, mut value: Expr) -> Result<Expr> {
        while let Some(axis) = self.lexer.eat_axis() {
            value =
                self.finish_node(value.span.start, ExprKind::Component(Box::new(value), axis))?;
        }
        Ok(value)
    }

    fn parse_list(&mut self, closing: &str) -> Result<Vec<Expr>> {
        let mut items = vec![self.recurse(Self::parse_implication)?];
        while !self.lexer.eat_symbol(closing) {
            if !self.lexer.eat_symbol(",") {
                return Err(self.lexer.expected(&format!("`,` or `{closing}`")));
            }
            items.push(self.recurse(Self::parse_implication)?);
        }
        Ok(items)
    }

    /// Operands separated by a keyword. They become one n-ary node, so that a long chain is not a
    /// deep tree.
    fn parse_chain(
        &mut self,
        keyword: &str,
        parse_operand: fn(&mut Self) -> Result<Expr>,
        make_node: fn(Vec<Expr>) -> ExprKind,
    ) -> Result<Expr> {
        let start = self.lexer.start();
        let mut operands = vec![parse_operand(self)?];
        while self.lexer.eat_keyword(keyword) {
            operands.push(parse_operand(self)?);
        }
        if operands.len() == 1 {
            Ok(operands.remove(0))
        } else {
            self.finish_node(start, make_node(operands))
        }
    }

    /// Operands separated by left-associative operators.
    fn parse_binary(
        &mut self,
        symbols: &[(&str, Operator)],
        parse_operand: fn(&mut Self) -> Result<Expr>,
    ) -> Result<Expr> {
        let start = self.lexer.start();
        let mut left = parse_operand(self)?;
        while let Some(operator) = self.eat_one_of(symbols) {
            let right = parse_operand(self)?;
            let kind = ExprKind::Arithmetic(Box::new(left), operator, Box::new(right));
            left = self.finish_node(start, kind)?;
        }
        Ok(left)
    }

    fn eat_one_of<T: Copy>(&mut self, symbols: &[(&str, T)]) -> Option<T> {
        symbols.iter().find(|(symbol, _)| self.lexer.eat_symbol(symbol)).map(|(_, value)| *value)
    }

    /// The length of the qualifier (`NAME.`), if the next token is a qualified name.
    fn qualifier_len(&self) -> Option<usize> {
        let qualifier_len = self.resolver.qualifier_len(self.lexer.rest())?;
        let is_name = self.trailing_literal != Some(self.lexer.start())
            && self.lexer.has_field_after(qualifier_len);
        is_name.then_some(qualifier_len)
    }

    /// Every recursive call goes through here, which bounds the use of the stack.
    fn recurse(&mut self, parse_rule: fn(&mut Self) -> Result<Expr>) -> Result<Expr> {
        if self.depth == MAX_DEPTH {
            return Err(too_deep_error(self.lexer.start()..self.lexer.start()));
        }
        self.depth += 1;
        let expr = parse_rule(self);
        self.depth -= 1;
        expr
    }

    fn finish_node(&self, start: usize, kind: ExprKind) -> Result<Expr> {
        Expr::new(kind, start..self.lexer.end)
    }
}

#[cfg(test)]
mod tests {
    use crate::expr::test_support::{TestResolver, assert_all_hold};

    #[test]
    fn operators_have_the_documented_precedence() {
        assert_all_hold(&[
            "1 + 2 * 3 == 7 and (1 + 2) * 3 == 9",
            "8 - 4 - 2 == 2 and 8 / 4 / 2 == 1",
            "-Kabbu.jumps * 3 == -6 and 1 - -1 == 2 and 3-1 == 2",
            "not 1 > 2",
            "not (not false and false)",
            "true or true and false",
            "not (true or false implies false)",
            "false implies true implies false",
            "not ((false implies true) implies false)",
            "not (true or true since false)",
            "not (true since true implies false)",
        ]);
    }

    #[test]
    fn a_follower_may_have_any_name() {
        let names = [
            "Mr. Bug",
            "not",
            "true",
            "abs",
            "2",
            "2nd",
            "a and b",
            "x > 1",
            "\"q\"",
            "(a)",
            "[",
            "-",
            "-2",
            "+",
            "",
            ".",
            "カブ",
            "fired",
            "a.fired(b)",
            "a.x",
            "2 and Z",
            "first",
            "since",
            "once(a)",
            "follower",
        ];
        for name in names {
            let resolver = TestResolver(&["Z", name]);
            assert!(
                resolver.holds(&format!("{name}.jumps == 102 and {name}.position.y > 2.5")),
                "{name}"
            );
            assert!(resolver.holds(&format!("not {name}.dead and 101 < ({name}.jumps)")), "{name}");
            assert!(
                resolver.holds(&format!("{name}.fired(jump.wall) > -2.e0 and Z.jumps == 2.")),
                "{name}"
            );
            assert!(resolver.holds("Z.jumps == 2 and Z.jumps > -2 and Z.jumps < 2.5"), "{name}");
        }
    }

    #[test]
    fn the_longest_matching_name_wins() {
        let resolver = TestResolver(&["A", "A.position", "not A"]);
        assert!(resolver.holds("A.jumps == 2 and A.position.jumps == 102 and not A.jumps == 202"));
    }
}
