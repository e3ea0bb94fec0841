//! A user's property as a [`Conjecture`], with the compiler from its expression to a circuit.
//!
//! The compiler mirrors the evaluator in `followspec_check::expr` case by case, and a differential
//! test checks that the two agree.

use followspec_calls::{Case, Field, Output, Part};
use followspec_check::expr::{Formula, IntTerm, Operator, Relation, Term};
use followspec_check::property::{CallVariable, ORDINARY_LIMIT, Property, Scope};
use followspec_check::search::{CallSearch, Goal};
use followspec_common::text::reading_name;
use followspec_prove_words::{
    FAULT, HAS_FOLLOWING, HAS_PLAYER, HAS_PROBE, JUMPED, READING, encode_reading,
};
use followspec_spec::{Call, Reading, Verdict};

use crate::conjecture::Conjecture;
use crate::layout::{WordKind, WordSlot, symbolic_input};
use crate::logic::{Circuit, FloatOp, Gate, Wire};
use crate::translation::{CallWires, Translation, VerdictWires};

const SAMPLE_EPISODES: u64 = 500;

/// A property, and the calls that it quantifies over.
pub struct PropertyConjecture {
    pub property: Property,
    pub scope: Scope,
    /// `None` means every reading.
    pub reading: Option<Reading>,
}

impl Conjecture for PropertyConjecture {
    fn name(&self) -> String {
        self.property.name.clone()
    }

    fn domain(&self) -> String {
        let reading = self.reading.map_or("every one".to_owned(), reading_name);
        format!("{} (reading: {reading})", self.scope)
    }

    fn reading(&self) -> Option<Reading> {
        self.reading
    }

    fn encode(&self, translation: &Translation, call: Call, circuit: &mut Circuit) -> VerdictWires {
        let mut input = symbolic_input(circuit);
        if let Some(reading) = self.reading {
            input[READING] = circuit.word(encode_reading(reading));
        }
        let wires = translation.instantiate(call, &input, circuit);
        let mut encoder = FormulaEncoder { circuit, call, wires: &wires };
        let expression = &self.property.expression;
        let applies = expression.premise().map_or(Wire::TRUE, |premise| encoder.formula(premise));
        let is_broken = encoder.negation(&expression.formula());
        let in_scope = self.in_scope(&[applies, is_broken], &input, circuit);
        VerdictWires {
            applies: circuit.and(applies, in_scope),
            is_broken: circuit.and(is_broken, in_scope),
        }
    }

    fn evaluate(&self, case: &Case) -> Verdict {
        if !self.scope.contains(case) {
            return Verdict::DoesNotApply;
        }
        self.property.evaluate(case, &case.model())
    }

    fn inner_premises(&self) -> Vec<Box<dyn Conjecture>> {
        let expression = &self.property.expression;
        let mut premises: Vec<Box<dyn Conjecture>> = Vec::new();
        for index in usize::from(expression.premise().is_some())..expression.premises.len() {
            let property = Property {
                name: expression.unmet_premise_message(index),
                expression: expression.premise_as_expression(index),
            };
            premises.push(Box::new(PropertyConjecture { property, ..*self }));
        }
        premises
    }

    fn samples(&self, seed: u64) -> Vec<Case> {
        let reading = self.reading.unwrap_or_default();
        let search = CallSearch { seed, reading, scope: self.scope, call: None, realistic: false };
        let goal = Goal::violating(&self.property);
        (0..SAMPLE_EPISODES).flat_map(|number| search.episode(&goal, number)).collect()
    }

    fn describe_failure(&self, case: &Case) -> Vec<String> {
        let outcome = case.model();
        self.property
            .expression
            .describe_values(&|variable: CallVariable| variable.read(case, &outcome))
    }
}

impl PropertyConjecture {
    /// True if every float input that `roots` depend on is within the scope.
    fn in_scope(&self, roots: &[Wire], input: &[Wire], circuit: &mut Circuit) -> Wire {
        if self.scope == Scope::Extremes {
            return Wire::TRUE;
        }
        let cone = circuit.cone(roots);
        let mut conditions = Vec::new();
        for slot in Field::all().flat_map(WordSlot::for_field) {
            if slot.kind == WordKind::Float && cone.contains(&input[slot.index]) {
                conditions.push(is_within(circuit, input[slot.index], ORDINARY_LIMIT));
            }
        }
        circuit.all(&conditions)
    }
}

/// Compiles formulas about one call into the circuit that contains the call.
struct FormulaEncoder<'a> {
    circuit: &'a mut Circuit,
    call: Call,
    wires: &'a CallWires,
}

impl FormulaEncoder<'_> {
    fn formula(&mut self, formula: &Formula<CallVariable>) -> Wire {
        match formula {
            Formula::Constant(value) => Wire::from_bool(*value),
            Formula::Flag(variable) => self.variable(*variable),
            Formula::Not(inner) => self.negation(inner),
            Formula::And(parts) => {
                let parts: Vec<Wire> = parts.iter().map(|part| self.formula(part)).collect();
                self.circuit.all(&parts)
            }
            Formula::Or(parts) => {
                let parts: Vec<Wire> = parts.iter().map(|part| self.formula(part)).collect();
                self.circuit.any(&parts)
            }
            Formula::Implies(premise, conclusion) => {
                let (not_premise, conclusion) = (self.negation(premise), self.formula(conclusion));
                self.circuit.or(not_premise, conclusion)
            }
            Formula::Iff(left, right) => {
                let (left, not_right) = (self.formula(left), self.negation(right));
                self.circuit.xor(left, not_right)
            }
            Formula::CompareFloats(left, relation, right) => {
                let (left, right) = (self.float(left), self.float(right));
                self.compare(*relation, left, right, Gate::FloatEqual, float_less)
            }
            Formula::CompareInts(left, relation, right) => {
                match [*left, *right].map(|operand| self.integer(operand)) {
                    [Some(left), Some(right)] => {
                        self.compare(*relation, left, right, Gate::WordEqual, signed_less)
                    }
                    // Every `i32` compares the same way with a constant that does not fit in 32
                    // bits.
                    _ => Wire::from_bool(formula.holds(&|_| 0.0)),
                }
            }
            Formula::Same(left, right) => {
                let (left, right) = (self.float(left), self.float(right));
                self.circuit.identical(left, right)
            }
            Formula::Finite(term) => {
                let number = self.float(term);
                is_within(self.circuit, number, f32::MAX)
            }
        }
    }

    fn negation(&mut self, formula: &Formula<CallVariable>) -> Wire {
        let wire = self.formula(formula);
        self.circuit.not(wire)
    }

    fn compare(
        &mut self,
        relation: Relation,
        left: Wire,
        right: Wire,
        equal_gate: Gate,
        less: fn(&mut Circuit, Wire, Wire) -> Wire,
    ) -> Wire {
        let equal = self.circuit.apply(equal_gate, &[left, right]);
        match relation {
            Relation::Equal => equal,
            Relation::Unequal => self.circuit.not(equal),
            Relation::Less => less(self.circuit, left, right),
            Relation::AtMost => {
                let less = less(self.circuit, left, right);
                self.circuit.or(less, equal)
            }
            Relation::Greater | Relation::AtLeast => {
                self.compare(relation.swapped(), right, left, equal_gate, less)
            }
        }
    }

    fn float(&mut self, term: &Term<CallVariable>) -> Wire {
        match term {
            Term::Constant(number) => self.circuit.float(*number),
            Term::Number(variable) => self.variable(*variable),
            Term::Integer(variable) => {
                let integer = self.variable(*variable);
                self.circuit.float_op(FloatOp::FromInt, &[integer])
            }
            Term::Negative(inner) => {
                let inner = self.float(inner);
                self.circuit.negate(inner)
            }
            Term::Absolute(inner) => {
                let inner = self.float(inner);
                self.circuit.abs(inner)
            }
            Term::Arithmetic(left, operator, right) => {
                let (left, right) = (self.float(left), self.float(right));
                binary_operation(self.circuit, *operator, left, right)
            }
            Term::Length(parts) => {
                let mut squares = self.circuit.float(0.0);
                for part in parts {
                    let number = self.float(part);
                    let square = self.circuit.float_op(FloatOp::Multiply, &[number, number]);
                    squares = self.circuit.float_op(FloatOp::Add, &[squares, square]);
                }
                self.circuit.float_op(FloatOp::Sqrt, &[squares])
            }
        }
    }

    /// Returns `None` for a constant that does not fit in a word.
    fn integer(&mut self, operand: IntTerm<CallVariable>) -> Option<Wire> {
        Some(match operand {
            IntTerm::Constant(integer) => {
                self.circuit.word(i32::try_from(integer).ok()?.cast_unsigned())
            }
            IntTerm::Variable(variable) => self.variable(variable),
        })
    }

    /// A Boolean wire for a Boolean variable, and otherwise a word.
    fn variable(&mut self, variable: CallVariable) -> Wire {
        let CallWires { input, output, .. } = self.wires;
        let (slot, words) = match variable {
            CallVariable::Call => return self.circuit.word(self.call as u32),
            CallVariable::Input { field, axis } => (WordSlot::for_field(field)[axis], input),
            CallVariable::Present(Part::Player) => (WordSlot::boolean(HAS_PLAYER), input),
            CallVariable::Present(Part::Following) => (WordSlot::boolean(HAS_FOLLOWING), input),
            CallVariable::Present(_) => return Wire::TRUE,
            CallVariable::After { field, axis } => {
                (WordSlot::for_output(Output::Field(field.index))[axis], output)
            }
            CallVariable::Fired(rule) => (WordSlot::for_rule(rule), output),
            CallVariable::Jumped => (WordSlot::boolean(JUMPED), output),
            CallVariable::Probed => (WordSlot::boolean(HAS_PROBE), output),
            CallVariable::Faulted => {
                let bits = bits(self.circuit, output[FAULT]);
                return self.circuit.any(&bits);
            }
        };
        slot.read(self.circuit, words)
    }
}

/// `abs(number) <= limit`, which is false for NaN.
fn is_within(circuit: &mut Circuit, number: Wire, limit: f32) -> Wire {
    let (magnitude, bound) = (circuit.abs(number), circuit.float(limit.next_up()));
    float_less(circuit, magnitude, bound)
}

fn binary_operation(circuit: &mut Circuit, operator: Operator, left: Wire, right: Wire) -> Wire {
    let takes_left = match operator {
        Operator::Add => return circuit.float_op(FloatOp::Add, &[left, right]),
        Operator::Subtract => return circuit.subtract(left, right),
        Operator::Multiply => return circuit.float_op(FloatOp::Multiply, &[left, right]),
        Operator::Divide => return circuit.float_op(FloatOp::Divide, &[left, right]),
        Operator::Min => float_less(circuit, left, right),
        Operator::Max => float_less(circuit, right, left),
    };
    circuit.ite(takes_left, left, right)
}

fn float_less(circuit: &mut Circuit, left: Wire, right: Wire) -> Wire {
    circuit.apply(Gate::FloatLess, &[left, right])
}

fn signed_less(circuit: &mut Circuit, left: Wire, right: Wire) -> Wire {
    let [left, right] = [left, right].map(|word| bits(circuit, word));
    circuit.integer_less(true, &left, &right)
}

fn bits(circuit: &mut Circuit, word: Wire) -> Vec<Wire> {
    (0..32).map(|index| circuit.bit(word, index)).collect()
}

#[cfg(test)]
mod tests {
    use followspec_calls::generator::{RandomSource, Rng};
    use followspec_check::property::parse_expression;
    use followspec_prove_words::encode_input;
    use followspec_spec::Rule;

    use super::*;
    use crate::translation::tests::{cases, embedded};

    const RELATIONS: [&str; 6] = ["<", "<=", "==", "!=", ">=", ">"];

    fn pick_word(list: &'static str, random: &mut Rng) -> String {
        random.pick(&list.split_whitespace().collect::<Vec<_>>()).to_owned()
    }

    fn integer(random: &mut Rng) -> String {
        pick_word(
            "before.animid after.animstate before.forcestop world.frame -1 0 1 3 5000000000",
            random,
        )
    }

    fn vector(depth: u32, random: &mut Rng) -> String {
        let names = "before.position after.position after.velocity world.player.sprite_right \
        world.following.position world.camera.forward [0,0,0]";
        match random.below(if depth == 0 { 1 } else { 5 }) {
            0 | 1 => pick_word(names, random),
            2 => format!("flat({})", vector(depth - 1, random)),
            3 => format!("({} * {})", vector(depth - 1, random), number(depth - 1, random)),
            _ => format!("({} - {})", vector(depth - 1, random), vector(depth - 1, random)),
        }
    }

    fn number(depth: u32, random: &mut Rng) -> String {
        let names = "before.followlimit after.forcemultiplier after.velocity.y after.deltavelocity.z \
        world.player.switchcooldown world.framestep before.animid 0 2 0.5 1.25 20";
        let inner = |random: &mut Rng| number(depth - 1, random);
        match random.below(if depth == 0 { 1 } else { 7 }) {
            0 | 1 => pick_word(names, random),
            2 => format!("{}({})", pick_word("- abs", random), inner(random)),
            3 => format!("{}({}, {})", pick_word("min max", random), inner(random), inner(random)),
            4 => format!("length({})", vector(depth - 1, random)),
            _ => format!("({} {} {})", inner(random), pick_word("+ - * /", random), inner(random)),
        }
    }

    fn condition(depth: u32, random: &mut Rng) -> String {
        let flags = "before.onground after.gravity world.player world.following world.player.flip \
        effects.jumped effects.probe effects.fault call=='follow' world.following.tag=='Player' \
        world.following.tag!='Untagged' true";
        let relation = random.pick(&RELATIONS);
        let inner = |random: &mut Rng| condition(depth - 1, random);
        match random.below(if depth == 0 { 8 } else { 14 }) {
            0 => pick_word(flags, random),
            1 => format!("fired({})", random.pick(Rule::ALL)),
            2 => format!("{} {relation} {}", integer(random), integer(random)),
            3 | 4 => format!("{} {relation} {}", number(2, random), number(2, random)),
            5 => format!(
                "{} {} {}",
                vector(1, random),
                pick_word("== !=", random),
                vector(1, random)
            ),
            6 => format!("same({}, {})", number(1, random), number(1, random)),
            7 => format!("finite({})", number(2, random)),
            8 => format!("not ({})", inner(random)),
            _ => {
                format!(
                    "({}) {} ({})",
                    inner(random),
                    pick_word("and or implies ==", random),
                    inner(random)
                )
            }
        }
    }

    /// The verdict of the circuit on each case. All must be cases of `call`.
    fn circuit_verdicts(
        conjecture: &dyn Conjecture,
        translation: &Translation,
        call: Call,
        cases: &[Case],
    ) -> Vec<Verdict> {
        let mut circuit = Circuit::default();
        let wires = conjecture.encode(translation, call, &mut circuit);
        let verdict = |case: &Case| {
            let values = circuit.evaluate(&encode_input(case.reading, case.before, case.world));
            match [values[wires.applies.index()], values[wires.is_broken.index()]] {
                [0, 0] => Verdict::DoesNotApply,
                [1, 0] => Verdict::Holds,
                [1, 1] => Verdict::Broken,
                _ => panic!("it is broken where it does not apply"),
            }
        };
        cases.iter().map(verdict).collect()
    }

    #[test]
    fn the_circuit_agrees_with_the_evaluator_on_random_properties() {
        let translation = embedded();
        let mut counts = [0; 3];
        for seed in 0..400 {
            let random = &mut Rng::new(seed, 0);
            let text = condition(2, random);
            let property = Property::unnamed(
                parse_expression(&text).unwrap_or_else(|error| panic!("{}", error.render(&text))),
            );
            let scope = random.pick(&[Scope::Ordinary, Scope::Extremes]);
            let reading = random.pick(&[None, Some(Reading::DOCUMENTED), Some(Reading::OBSERVED)]);
            let conjecture = PropertyConjecture { property, scope, reading };

            let call = random.pick(Call::ALL);
            let restrict = |case: Case| {
                scope.clamp_case(Case { call, reading: reading.unwrap_or(case.reading), ..case })
            };
            let cases: Vec<Case> = cases(seed, 60).map(restrict).collect();
            for (case, verdict) in
                cases.iter().zip(circuit_verdicts(&conjecture, &translation, call, &cases))
            {
                assert_eq!(verdict, conjecture.evaluate(case), "{text} of {case:?}");
                counts[verdict as usize] += 1;
            }
        }
        assert!(counts.iter().all(|&count| count > 500), "{counts:?}");
    }

    #[test]
    fn ordinary_calls_end_at_ten_thousand() {
        let property = Property::unnamed(parse_expression("before.speed == 1").unwrap());
        let conjecture = PropertyConjecture { property, scope: Scope::Ordinary, reading: None };
        let with_speed = |speed: f32| {
            let mut case = Case::new(Call::Follow, Reading::DOCUMENTED);
            case.before.speed = speed;
            case
        };
        let cases = [1e4, -1e4, 1e4_f32.next_up(), f32::NEG_INFINITY, f32::NAN].map(with_speed);
        let expected = [[Verdict::Broken; 2].as_slice(), &[Verdict::DoesNotApply; 3]].concat();
        assert_eq!(circuit_verdicts(&conjecture, &embedded(), Call::Follow, &cases), expected);
        assert_eq!(cases.map(|case| conjecture.evaluate(&case)).as_slice(), expected);
    }
}
