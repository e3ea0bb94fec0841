//! A user's property as a [`Conjecture`]: its domain, the state of its temporal operators, and its
//! candidate invariants.

use followspec_calls::{Field, Step};
use followspec_check::expr::{Formula, Register, Signal};
use followspec_check::property::{
    CallExpression, CallResolver, CallVariable, Counterexample, ORDINARY_LIMIT, Property, Scope,
    verdicts,
};
use followspec_check::search::{CallSearch, Goal};
use followspec_common::text::reading_name;
use followspec_prove_words::{READING, encode_reading};
use followspec_spec::{Call, Reading, Verdict};
use itertools::Itertools;

use crate::conjecture::{Conjecture, TemporalConjecture};
use crate::formula::{FormulaEncoder, is_within};
use crate::history::SymbolicStep;
use crate::layout::{WordKind, WordSlot, symbolic_input};
use crate::logic::{Circuit, Constraint, Wire};
use crate::translation::{Translation, VerdictWires};

const SAMPLE_EPISODES: u64 = 500;

/// Invariants are made from at most this many parts of an expression, and as many premises.
const MAX_PARTS: usize = 32;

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
        format!("{} (reading: {reading})", self.scope.describe(self.as_temporal().is_some()))
    }

    fn reading(&self) -> Option<Reading> {
        self.reading
    }

    fn as_temporal(&self) -> Option<&dyn TemporalConjecture> {
        self.property.expression.uses_time().then_some(self)
    }

    fn encode(&self, translation: &Translation, call: Call, circuit: &mut Circuit) -> VerdictWires {
        let mut input = symbolic_input(circuit);
        if let Some(reading) = self.reading {
            input[READING] = circuit.word(encode_reading(reading));
        }
        let wires = &translation.instantiate(call, &input, circuit);
        let call = circuit.word(call as u32);
        let VerdictWires { applies, is_broken } =
            self.verdict(FormulaEncoder { circuit, call, wires, registers: &[] });
        let cone = circuit.cone(&[applies, is_broken]);
        let relevant =
            self.constraints(&input, circuit).into_iter().filter(|one| cone.contains(&one.subject));
        let in_scope = circuit.all(&relevant.map(|one| one.holds).collect_vec());
        VerdictWires {
            applies: circuit.and(applies, in_scope),
            is_broken: circuit.and(is_broken, in_scope),
        }
    }

    fn verdicts(&self, steps: &[Step]) -> Vec<Verdict> {
        let in_scope = self.scope.truncate(steps.to_vec());
        let verdicts = verdicts(&self.property.expression, &in_scope);
        verdicts.pad_using(steps.len(), |_| Verdict::DoesNotApply).collect()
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

    fn samples(&self, seed: u64) -> Vec<Vec<Step>> {
        let reading = self.reading.unwrap_or_default();
        let search = CallSearch { seed, reading, scope: self.scope, call: None, realistic: false };
        let goal = Goal::violating(&self.property);
        (0..SAMPLE_EPISODES).flat_map(|number| search.episode(&goal, number)).collect()
    }

    fn describe_failure(&self, steps: &[Step]) -> Vec<String> {
        Counterexample::generated(&self.property.expression, steps).findings()
    }
}

impl PropertyConjecture {
    fn verdict(&self, mut encoder: FormulaEncoder) -> VerdictWires {
        let expression = &self.property.expression;
        let applies = expression.premise().map_or(Wire::TRUE, |premise| encoder.formula(premise));
        VerdictWires { applies, is_broken: encoder.negation(&expression.formula()) }
    }

    /// That each float of the input is within the scope.
    fn constraints(&self, input: &[Wire], circuit: &mut Circuit) -> Vec<Constraint> {
        let slots = Field::all().flat_map(WordSlot::for_field);
        let limited =
            slots.filter(|slot| slot.kind == WordKind::Float && self.scope == Scope::Ordinary);
        let constraint =
            |subject| Constraint { subject, holds: is_within(circuit, subject, ORDINARY_LIMIT) };
        limited.map(|slot| input[slot.index]).map(constraint).collect()
    }
}

impl TemporalConjecture for PropertyConjecture {
    fn encode_step(&self, step: &mut SymbolicStep) -> VerdictWires {
        step.system.constraints = self.constraints(&step.input, &mut step.system.circuit);
        let mut expression = self.property.expression.clone();
        let parts = lower_parts(&mut expression);
        let registers = encode_registers(&expression.registers, step);

        // Each candidate is `GUARD implies CLAIM`, where both are literals.
        let mut literals = Vec::new();
        let mut add = |literal: Literal, negation: String, circuit: &mut Circuit| {
            literals.push(Literal { text: negation, wire: circuit.not(literal.wire), ..literal });
            literals.push(literal);
        };
        for (text, wire) in step.carried_flags() {
            let negation = format!("not {text}");
            add(Literal { text, wire, is_guard: false }, negation, &mut step.system.circuit);
        }
        for part in parts {
            let wire = encoder(step, &registers).formula(&part.formula);
            let negation = format!("not {}", part.as_operand());
            add(
                Literal { text: part.text, wire, is_guard: part.is_guard },
                negation,
                &mut step.system.circuit,
            );
        }
        for claim in &literals {
            step.add_candidate(Wire::TRUE, claim.wire, || claim.text.clone());
        }
        // The flags come first as claims, so a limit on candidates cuts off the least useful.
        for claim in &literals {
            for guard in literals.iter().filter(|literal| literal.is_guard) {
                step.add_candidate(guard.wire, claim.wire, || {
                    format!("{} implies {}", guard.text, claim.text)
                });
            }
        }
        self.verdict(encoder(step, &registers))
    }
}

fn encoder<'a>(step: &'a mut SymbolicStep, registers: &'a [Wire]) -> FormulaEncoder<'a> {
    FormulaEncoder {
        circuit: &mut step.system.circuit,
        call: step.call,
        wires: &step.wires,
        registers,
    }
}

/// The symbolic form of `followspec_check::expr::Monitor`: each register's value, and its latch.
fn encode_registers(registers: &[Register<CallVariable>], step: &mut SymbolicStep) -> Vec<Wire> {
    let mut wires = Vec::new();
    for register in registers {
        wires.push(match register {
            Register::First => step.system.circuit.not(step.has_started),
            Register::Previous(signal) => {
                let now = encoder(step, &wires).signal(*signal);
                let earlier = step.system.delay(now);
                step.system.circuit.ite(step.has_started, earlier, now)
            }
            Register::Since { kept, start } => {
                let [kept, start] =
                    [kept, start].map(|formula| encoder(step, &wires).formula(formula));
                let latch = step.system.latch();
                let circuit = &mut step.system.circuit;
                let before = circuit.bit(latch.value, 0);
                let lasts = circuit.and(kept, before);
                let holds = circuit.or(start, lasts);
                step.system.set_next(latch, holds);
                holds
            }
            Register::Held { .. } => unreachable!("calls have no clock"),
        });
    }
    wires
}

type CallFormula = Formula<Signal<CallVariable>>;

/// A piece of an expression, from which invariants are made.
struct Part {
    /// It can be an operand of `implies` as it stands.
    text: String,
    formula: CallFormula,
    /// It says something of the past, and so may be the left side of an invariant.
    is_guard: bool,
}

impl Part {
    /// Its text as an operand of `not` or `and`.
    fn as_operand(&self) -> String {
        let is_atom = matches!(self.formula, Formula::Flag(_)) && !self.text.contains("since");
        if is_atom { self.text.clone() } else { format!("({})", self.text) }
    }
}

/// A part or a flag of the entity, or the negation of one.
struct Literal {
    text: String,
    wire: Wire,
    is_guard: bool,
}

/// The expression's temporal operators, premises and atoms. What an atom asks of `before` may last, so
/// it is also asked of `after`.
fn lower_parts(expression: &mut CallExpression) -> Vec<Part> {
    let parts =
        expression.parts().unique().sorted_by_key(|&(_, is_temporal)| !is_temporal).take(MAX_PARTS);
    let premises =
        expression.premises.iter().filter_map(|premise| Some((premise.text.as_deref()?, true)));
    let mut texts = Vec::new();
    for (text, is_guard) in parts.chain(premises.take(MAX_PARTS)) {
        let text = text.split_whitespace().join(" ");
        if !is_guard {
            texts.push((text.replace("before.", "after."), false));
        }
        texts.push((text, is_guard));
    }
    let part = |(text, is_guard): (String, bool)| {
        let formula = expression.lower(&text, &CallResolver).ok()?;
        Some(Part { text, formula, is_guard })
    };
    let mut parts = texts.into_iter().unique().filter_map(part).collect_vec();
    let cubes = expression
        .clauses
        .iter()
        .take(MAX_PARTS)
        .filter_map(|clause| failure_cube(&clause.formula, &parts));
    parts.extend(cubes.collect_vec());
    parts
}

/// What the past must be like for a clause to fail, as a conjunction of two or more guards. For
/// `P implies once(A) or once(B)`, that is `not once(A) and not once(B)`.
fn failure_cube(clause: &CallFormula, parts: &[Part]) -> Option<Part> {
    let (mut texts, mut literals) = (Vec::new(), Vec::new());
    // Each formula must have the truth value beside it.
    let mut forced = vec![(clause, false)];
    while let Some((formula, value)) = forced.pop() {
        match (formula, value) {
            (Formula::Not(inner), _) => forced.push((inner, !value)),
            (Formula::And(operands), true) | (Formula::Or(operands), false) => {
                forced.extend(operands.iter().rev().map(|operand| (operand, value)));
            }
            (Formula::Implies(premise, conclusion), false) => {
                forced.extend([(&**conclusion, false), (&**premise, true)]);
            }
            (Formula::Flag(Signal::Register(_)), _) => {
                if let Some(part) =
                    parts.iter().find(|part| part.is_guard && part.formula == *formula)
                {
                    let text = part.as_operand();
                    texts.push(if value { text } else { format!("not {text}") });
                    literals.push(if value { formula.clone() } else { formula.clone().negated() });
                }
            }
            _ => {}
        }
    }
    (literals.len() > 1).then(|| Part {
        text: texts.join(" and "),
        formula: Formula::And(literals),
        is_guard: true,
    })
}

#[cfg(test)]
mod tests {
    use followspec_calls::Case;
    use followspec_calls::generator::{RandomSource, Rng};
    use followspec_check::property::parse_expression;
    use followspec_prove_words::encode_input;
    use followspec_spec::Rule;

    use super::*;
    use crate::history::tests::compare_verdicts;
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
                assert_eq!(
                    verdict,
                    conjecture.verdicts(&[Step::on_model(*case)])[0],
                    "{text} of {case:?}"
                );
                counts[verdict as usize] += 1;
            }
        }
        assert!(counts.iter().all(|&count| count > 500), "{counts:?}");
    }

    fn temporal_condition(depth: u32, random: &mut Rng) -> String {
        let inner = |random: &mut Rng| temporal_condition(depth - 1, random);
        match random.below(if depth == 0 { 4 } else { 11 }) {
            0 | 1 => format!("({})", condition(0, random)),
            2 => pick_word("first before.forcemove after.kinematic previous(call)==call", random),
            3 => format!("previous({}) < {}", number(1, random), number(1, random)),
            4 | 5 => format!("{}({})", pick_word("previous once", random), inner(random)),
            6 => format!("(not {})", inner(random)),
            _ => format!(
                "({} {} {})",
                inner(random),
                pick_word("since since and or implies", random),
                inner(random)
            ),
        }
    }

    #[test]
    fn the_transition_system_agrees_with_the_monitor_on_random_properties() {
        let translation = embedded();
        let mut counts = [0; 3];
        for seed in 0..150 {
            let random = &mut Rng::new(seed, 0);
            let text = format!(
                "once({}) implies {}",
                temporal_condition(1, random),
                temporal_condition(3, random)
            );
            let property = Property::unnamed(parse_expression(&text).unwrap());
            let scope = random.pick(&[Scope::Ordinary, Scope::Extremes]);
            let conjecture = PropertyConjecture {
                property,
                scope,
                reading: random.pick(&[None, Some(Reading::OBSERVED)]),
            };
            for verdict in compare_verdicts(&conjecture, &translation, seed, 20) {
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
        assert_eq!(
            cases.map(|case| conjecture.verdicts(&[Step::on_model(case)])[0]).as_slice(),
            expected
        );
    }
}
