//! Gives names their meaning, and every part of an expression its type.

use super::formula::Formula;
use super::mention::NameRef;
use super::mistake::ExprError;
use super::syntax::{Atom, Axis, Expr, ExprKind, Function};
use super::typed::{Operand, Typed};
use super::vocabulary::{Binding, NameResolver};
use super::{functions, operators};

pub struct TypeChecker<'a, W: NameResolver> {
    text: &'a str,
    resolver: &'a W,
    /// The names that have been met, in order.
    pub names: Vec<NameRef<W::Variable>>,
    /// How many `previous` are around the phrase that is being checked.
    frames_ago: usize,
    copies: usize,
}

impl<'a, W: NameResolver> TypeChecker<'a, W> {
    pub fn new(text: &'a str, vocabulary: &'a W) -> TypeChecker<'a, W> {
        TypeChecker { text, resolver: vocabulary, names: Vec::new(), frames_ago: 0, copies: 0 }
    }

    pub fn check_formula(&mut self, phrase: &Expr) -> Result<Formula<W::Variable>, ExprError> {
        self.check_operand(phrase)?.into_formula()
    }

    fn check_formulas(&mut self, phrases: &[Expr]) -> Result<Vec<Formula<W::Variable>>, ExprError> {
        phrases.iter().map(|phrase| self.check_formula(phrase)).collect()
    }

    fn check_operand(&mut self, phrase: &Expr) -> Result<Operand<'a, W::Variable>, ExprError> {
        let value = match &phrase.kind {
            ExprKind::Atom(atom) => self.check_atom(atom, phrase)?,
            ExprKind::Vector(parts) => self.check_vector(parts, phrase)?,
            ExprKind::Component(vector, axis) => self.check_component(vector, *axis, phrase)?,
            ExprKind::Call(function, arguments) => self.check_call(*function, arguments, phrase)?,
            ExprKind::Negative(inner) => operators::check_negation(self.check_operand(inner)?)?,
            ExprKind::Arithmetic(left, operator, right) => {
                let (left, right) = (self.check_operand(left)?, self.check_operand(right)?);
                operators::check_arithmetic(left, *operator, right, &mut self.copies)?
            }
            ExprKind::Comparison(left, relation, right) => {
                let (left, right) = (self.check_operand(left)?, self.check_operand(right)?);
                Typed::Flag(operators::check_comparison(left, *relation, right)?)
            }
            ExprKind::Not(inner) => Typed::Flag(self.check_formula(inner)?.negated()),
            ExprKind::And(parts) => Typed::Flag(Formula::And(self.check_formulas(parts)?)),
            ExprKind::Or(parts) => Typed::Flag(Formula::Or(self.check_formulas(parts)?)),
            ExprKind::Implies(premise, conclusion) => {
                let (premise, conclusion) =
                    (self.check_formula(premise)?, self.check_formula(conclusion)?);
                Typed::Flag(Formula::Implies(Box::new(premise), Box::new(conclusion)))
            }
        };
        Ok(Operand { value, text: &self.text[phrase.span.clone()], span: phrase.span.clone() })
    }

    fn check_atom(&mut self, atom: &Atom, phrase: &Expr) -> Result<Typed<W::Variable>, ExprError> {
        let meaning = match atom {
            Atom::Flag(flag) => return Ok(Typed::Flag(Formula::Constant(*flag))),
            Atom::Number(number) => return Ok(Typed::Literal(*number)),
            Atom::Quoted(name) => return Ok(Typed::Quoted(name.clone())),
            Atom::Name(name) => self.resolver.resolve(name),
            Atom::Fired { owner, rule } => self.resolver.resolve_fired(owner, *rule),
        };
        let at_name = |message: String| ExprError::new(phrase.span.clone(), message);
        let mut meaning = meaning.map_err(at_name)?;
        for _ in 0..self.frames_ago {
            for variable in meaning.variables_mut() {
                *variable = self.resolver.previous(*variable).map_err(at_name)?;
            }
        }
        self.record_name(phrase, meaning.clone());
        Ok(meaning.into())
    }

    fn record_name(&mut self, phrase: &Expr, meaning: Binding<W::Variable>) {
        let (opening, closing) = ("previous(".repeat(self.frames_ago), ")".repeat(self.frames_ago));
        let name = format!("{opening}{}{closing}", &self.text[phrase.span.clone()]);
        self.names.push(NameRef { name, binding: meaning });
    }

    fn check_vector(
        &mut self,
        parts: &[Expr],
        phrase: &Expr,
    ) -> Result<Typed<W::Variable>, ExprError> {
        if !(2..=3).contains(&parts.len()) {
            return Err(ExprError::new(phrase.span.clone(), "a vector has three parts, or two"));
        }
        let terms = parts.iter().map(|part| self.check_operand(part)?.into_term());
        Ok(Typed::Vector(terms.collect::<Result<_, _>>()?))
    }

    fn check_component(
        &mut self,
        vector: &Expr,
        axis: Axis,
        phrase: &Expr,
    ) -> Result<Typed<W::Variable>, ExprError> {
        let operand = self.check_operand(vector)?;
        let Typed::Vector(mut parts) = operand.value else {
            return Err(operand.type_error(", and has no parts"));
        };
        let index = axis.index(parts.len());
        // `Kabbu.position.y` mentions that number, and not the whole vector.
        if matches!(vector.kind, ExprKind::Atom(_))
            && let Some(whole) = self.names.pop()
        {
            self.record_name(phrase, Binding::Number(whole.binding.variables()[index]));
        }
        Ok(Typed::Number(parts.swap_remove(index)))
    }

    fn check_call(
        &mut self,
        function: Function,
        arguments: &[Expr],
        phrase: &Expr,
    ) -> Result<Typed<W::Variable>, ExprError> {
        let frames = usize::from(function == Function::Previous);
        self.frames_ago += frames;
        let operands = arguments.iter().map(|argument| self.check_operand(argument));
        let operands = operands.collect::<Result<Vec<_>, _>>()?;
        self.frames_ago -= frames;
        functions::apply_function(function, operands, phrase.span.clone())
    }
}
