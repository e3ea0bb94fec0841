//! The type checker. In one pass over the syntax tree, it resolves names, checks the types of
//! operands and arguments, and lowers the tree to a [`Formula`].
//!
//! Lowering replaces each temporal operator with a [`Register`], pushes `previous(…)` down to the
//! signals inside it, and expands `all` and `any` into one operand for each follower.

use super::ast::{Atom, Expr, ExprKind, Function};
use super::error::{ExprError, Result};
use super::expression::{Expression, Part};
use super::formula::Formula;
use super::limits::{MAX_EXPANDED_BYTES, MAX_REGISTERS};
use super::operand::{
    Operand, Typed, check_arithmetic, check_comparison, check_function, check_negation, exactly,
};
use super::resolver::{Binding, NameRef, NameResolver};
use super::temporal::{Register, Signal};
use followspec_common::text::{excerpt, group_digits};

/// The qualifier that stands for each follower in `all` and `any`.
const BOUND_QUALIFIER: &str = "follower.";

type SignalOf<R> = Signal<<R as NameResolver>::Variable>;

pub struct TypeChecker<'a, R: NameResolver> {
    text: &'a str,
    resolver: &'a R,
    /// It receives the registers, the witnesses and the parts.
    pub expression: &'a mut Expression<R::Variable>,
    /// The names that have been resolved so far, in source order.
    pub names: Vec<NameRef<R::Variable>>,
    /// How many `previous(…)` calls enclose the node, inside the nearest other temporal operator.
    steps_ago: usize,
    /// Inside `all` or `any`, the name that `follower` stands for, and its witness.
    bound: Option<(String, usize)>,
    // The running totals for the limits.
    copies: usize,
    expanded_bytes: usize,
}

impl<'a, R: NameResolver> TypeChecker<'a, R> {
    pub fn new(
        text: &'a str,
        resolver: &'a R,
        expression: &'a mut Expression<R::Variable>,
    ) -> TypeChecker<'a, R> {
        TypeChecker {
            text,
            resolver,
            expression,
            names: Vec::new(),
            steps_ago: 0,
            bound: None,
            copies: 0,
            expanded_bytes: 0,
        }
    }

    /// Checks that the node is a boolean, and lowers it.
    pub fn check_formula(&mut self, expr: &Expr) -> Result<Formula<SignalOf<R>>> {
        self.check_operand(expr)?.into_formula()
    }

    fn check_formulas(&mut self, exprs: &[Expr]) -> Result<Vec<Formula<SignalOf<R>>>> {
        exprs.iter().map(|expr| self.check_formula(expr)).collect()
    }

    fn check_operand(&mut self, expr: &Expr) -> Result<Operand<'a, SignalOf<R>>> {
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
            ExprKind::Since(kept, start) => self.check_since(Some(kept), start, expr)?,
            ExprKind::Implies(premise, conclusion) => {
                Typed::Flag(self.check_formula(premise)?.implies(self.check_formula(conclusion)?))
            }
        };
        if self.expression.registers.len() > MAX_REGISTERS {
            let limit = group_digits(MAX_REGISTERS as u64);
            let message = format!("an expression may remember at most {limit} values");
            return Err(ExprError::new(expr.span.clone(), message));
        }
        if let Typed::Flag(_) = value {
            self.record_part(expr);
        }
        Ok(Operand { value, text: &self.text[expr.span.clone()], span: expr.span.clone() })
    }

    fn record_part(&mut self, expr: &Expr) {
        let is_temporal = match expr.kind {
            ExprKind::Not(_) | ExprKind::And(_) | ExprKind::Or(_) | ExprKind::Implies(..) => return,
            ExprKind::Since(..) | ExprKind::Call(Function::Once | Function::Previous, _) => true,
            _ => false,
        };
        self.expression.parts.push(Part { span: expr.span.clone(), is_temporal });
    }

    fn check_atom(&mut self, atom: &Atom, expr: &Expr) -> Result<Typed<SignalOf<R>>> {
        let binding = match atom {
            Atom::Flag(flag) => return Ok(Typed::Flag(Formula::Constant(*flag))),
            Atom::Number(number) => return Ok(Typed::Literal(*number)),
            Atom::String(name) => return Ok(Typed::String(name.clone())),
            Atom::First => return Ok(self.lower_temporal(Register::First, false, expr)),
            Atom::Name(name) => self.resolver.resolve(&self.substitute(name).0),
            Atom::Fired { qualifier, rule } => {
                self.resolver.resolve_fired(&self.substitute(qualifier).0, *rule)
            }
        };
        let binding = binding.map_err(|message| ExprError::new(expr.span.clone(), message))?;
        let binding = binding.map(|variable| self.delayed(Signal::Variable(variable), expr));
        self.record_name(expr, binding.clone());
        Ok(binding.into())
    }

    /// Replaces a leading `follower.` with the name that it stands for, and gives that one's witness.
    fn substitute(&self, text: &str) -> (String, Option<usize>) {
        let bare = text.trim_start_matches(['(', ' ']);
        match (&self.bound, bare.strip_prefix(BOUND_QUALIFIER)) {
            (Some((name, witness)), Some(rest)) if self.resolver.qualifier_len(bare).is_none() => {
                (format!("{}{name}.{rest}", &text[..text.len() - bare.len()]), Some(*witness))
            }
            _ => (text.to_owned(), None),
        }
    }

    fn record_name(&mut self, expr: &Expr, binding: Binding<SignalOf<R>>) {
        let (name, witness) = self.substitute(&self.text[expr.span.clone()]);
        self.push_name(&name, binding, witness);
    }

    fn push_name(&mut self, text: &str, binding: Binding<SignalOf<R>>, witness: Option<usize>) {
        let (opening, closing) = ("previous(".repeat(self.steps_ago), ")".repeat(self.steps_ago));
        self.names.push(NameRef { name: format!("{opening}{text}{closing}"), binding, witness });
    }

    fn check_vector(&mut self, components: &[Expr], expr: &Expr) -> Result<Typed<SignalOf<R>>> {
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
    ) -> Result<Typed<SignalOf<R>>> {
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
    ) -> Result<Typed<SignalOf<R>>> {
        let single = || exactly(Vec::from_iter(arguments), &expr.span).map(|[only]| only);
        match function {
            Function::Previous => {
                self.steps_ago += 1;
                let operand = self.check_operand(single()?)?;
                self.steps_ago -= 1;
                Ok(operand.value)
            }
            Function::Once => self.check_since(None, single()?, expr),
            Function::Held | Function::Recently => {
                self.check_window(function == Function::Recently, arguments, expr)
            }
            Function::All | Function::Any => {
                self.check_quantifier(function == Function::All, single()?, expr)
            }
            _ => {
                let operands = arguments.iter().map(|argument| self.check_operand(argument));
                check_function(function, operands.collect::<Result<_>>()?, expr.span.clone())
            }
        }
    }

    /// Lowers an operand of a register, which is computed at the current step.
    fn check_undelayed(&mut self, expr: &Expr) -> Result<Formula<SignalOf<R>>> {
        let steps_ago = std::mem::take(&mut self.steps_ago);
        let formula = self.check_formula(expr);
        self.steps_ago = steps_ago;
        formula
    }

    /// Lowers an operand that need hold at only one step. An `all` of nobody is vacuously true, so
    /// such a step does not count.
    fn check_event(&mut self, expr: &Expr) -> Result<Formula<SignalOf<R>>> {
        let formula = self.check_undelayed(expr)?;
        Ok(if expr.uses_all { Formula::And(vec![self.anybody(), formula]) } else { formula })
    }

    /// Whether some follower is present.
    pub fn anybody(&self) -> Formula<SignalOf<R>> {
        let present = |(_, present)| Formula::Flag(Signal::Variable(present));
        Formula::Or(self.resolver.followers().into_iter().flatten().map(present).collect())
    }

    fn check_since(
        &mut self,
        kept: Option<&Expr>,
        start: &Expr,
        expr: &Expr,
    ) -> Result<Typed<SignalOf<R>>> {
        let kept = kept.map_or(Ok(Formula::Constant(true)), |kept| self.check_undelayed(kept))?;
        let start = self.check_event(start)?;
        Ok(self.lower_temporal(Register::Since { kept, start }, false, expr))
    }

    /// `held` or `recently`.
    fn check_window(
        &mut self,
        is_recently: bool,
        arguments: &[Expr],
        expr: &Expr,
    ) -> Result<Typed<SignalOf<R>>> {
        let error = |at: &Expr, message: &str| Err(ExprError::new(at.span.clone(), message));
        if self.resolver.followers().is_none() {
            let message = if is_recently {
                "calls have no clock, so `recently` is only for an [[expect]] or `find --in`; write `once(P)` or `P or previous(P)`"
            } else {
                "calls have no clock, so `held` is only for an [[expect]] or `find --in`; write `P since Q` or `P and previous(P)`"
            };
            return error(expr, message);
        }
        let [condition, time] = arguments else {
            return error(expr, "this takes a condition and a number of seconds, as in `(P, 0.5)`");
        };
        let formula = if is_recently {
            self.check_event(condition)?.negated()
        } else {
            self.check_undelayed(condition)?
        };
        let Typed::Literal(seconds @ 0.0..) = self.check_operand(time)?.value else {
            return error(
                time,
                "write the time as a number of seconds that is 0 or more, such as 0.5",
            );
        };
        let register = Register::Held { formula, seconds, held_before_start: is_recently };
        Ok(self.lower_temporal(register, is_recently, expr))
    }

    /// Returns the flag that is the register's value, or its negation, and records it as a name.
    fn lower_temporal(
        &mut self,
        register: Register<R::Variable>,
        negate: bool,
        expr: &Expr,
    ) -> Typed<SignalOf<R>> {
        let mut signal = self.intern(register, expr);
        if negate {
            // `false since Q` is Q. A name must be a signal, so the negation gets a register.
            let (kept, start) = (Formula::Constant(false), Formula::Flag(signal).negated());
            signal = self.intern(Register::Since { kept, start }, expr);
        }
        let signal = self.delayed(signal, expr);
        let mut name = excerpt(&self.text[expr.span.clone()]);
        if let Some((follower, _)) = &self.bound {
            name = name.replace(BOUND_QUALIFIER, &format!("{follower}."));
        }
        if matches!(expr.kind, ExprKind::Since(..)) {
            name = format!("`{name}`");
        }
        self.push_name(&name, Binding::Flag(signal), self.bound.as_ref().map(|bound| bound.1));
        Typed::Flag(Formula::Flag(signal))
    }

    /// The signal as the enclosing `previous(…)` calls see it.
    fn delayed(&mut self, signal: SignalOf<R>, expr: &Expr) -> SignalOf<R> {
        (0..self.steps_ago).fold(signal, |signal, _| self.intern(Register::Previous(signal), expr))
    }

    /// Equal registers are shared, which the prover's invariants rely on.
    fn intern(&mut self, register: Register<R::Variable>, expr: &Expr) -> SignalOf<R> {
        self.expression.temporal_span.get_or_insert(expr.span.clone());
        let registers = &mut self.expression.registers;
        let index = registers.iter().position(|known| *known == register).unwrap_or_else(|| {
            registers.push(register);
            registers.len() - 1
        });
        Signal::Register(index)
    }

    /// `all` is a conjunction of `present implies P`, and `any` a disjunction of `present and P`.
    fn check_quantifier(
        &mut self,
        is_all: bool,
        body: &Expr,
        expr: &Expr,
    ) -> Result<Typed<SignalOf<R>>> {
        let error = |message: &str| Err(ExprError::new(expr.span.clone(), message));
        let Some(followers) = self.resolver.followers() else {
            return error(
                "`all` and `any` need a scenario, since calls have one follower; write `before.FIELD` or `after.FIELD`",
            );
        };
        let outer = self.bound.take();
        let mut operands = Vec::new();
        for (name, present) in followers {
            self.expanded_bytes += body.span.len();
            if self.expanded_bytes > MAX_EXPANDED_BYTES {
                return error("`all` and `any` repeat too much text, once for each follower");
            }
            let witness = self.expression.witnesses.len();
            self.expression.witnesses.push(Formula::Constant(false));
            self.bound = Some((name, witness));
            let present = Formula::Flag(self.delayed(Signal::Variable(present), expr));
            let formula = self.check_formula(body)?;
            let operand = if is_all {
                present.implies(formula)
            } else {
                Formula::And(vec![present, formula])
            };
            self.expression.witnesses[witness] =
                if is_all { operand.clone().negated() } else { operand.clone() };
            operands.push(operand);
        }
        self.bound = outer;
        Ok(Typed::Flag(if is_all { Formula::And(operands) } else { Formula::Or(operands) }))
    }
}

#[cfg(test)]
mod tests {
    use crate::expr::test_support::assert_all_hold;

    #[test]
    fn previous_takes_any_expression() {
        assert_all_hold(&[
            "previous(Kabbu.jumps) == 1 and previous(previous(Kabbu.jumps)) == 0",
            "previous(Kabbu.position.x + Kabbu.jumps) + Kabbu.jumps == 5",
            "previous(Kabbu.position).z == 3 and previous(Kabbu.jumps < 2) and previous(1) == 1",
            "once(Kabbu.jumps == 2) and not previous(once(Kabbu.jumps == 2))",
        ]);
    }

    #[test]
    fn operators_that_differ_in_the_sign_of_a_zero_share_no_register() {
        assert_all_hold(&[
            "once(same(Kabbu.position.x * 0, 0)) and not once(same(Kabbu.position.x * 0, -0))",
        ]);
    }

    #[test]
    fn follower_stands_for_each_in_turn() {
        assert_all_hold(&[
            "all(follower.onground) and not all(follower.jumps == 2) and any(follower.jumps == 102)",
            "not any(follower.dead) and all(follower.fired(jump.wall) == 7)",
            "all(any(follower.jumps == 2) and once(follower.position.x > 2))",
        ]);
    }
}
