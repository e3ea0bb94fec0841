//! A user's property, as something to prove.

use super::conjecture::Conjecture;
use super::formula::{FormulaEncoder, is_within};
use super::layout::{WordKind, WordSlot, symbolic_input};
use super::logic::{Circuit, Wire};
use super::translation::{Translation, VerdictWires};
use followspec_calls::{Case, Field};
use followspec_check::property::{CallVariable, ORDINARY_LIMIT, Property, Scope};
use followspec_check::search::{CallSearch, Goal};
use followspec_common::text::reading_name;
use followspec_prove_words::{READING, encode_reading};
use followspec_spec::{Call, Reading, Verdict};

const SAMPLE_EPISODES: u64 = 500;

/// A property, and the calls of which it is said.
pub struct PropertyConjecture {
    pub property: Property,
    pub scope: Scope,
    /// Without one, it is said of every reading.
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
        let mut wiring = FormulaEncoder { circuit, call, wires: &wires };
        let that = &self.property.expression;
        let applies = that.premise().map_or(Wire::TRUE, |premise| wiring.formula(premise));
        let is_broken = wiring.negation(&that.formula());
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
        let that = &self.property.expression;
        let mut premises: Vec<Box<dyn Conjecture>> = Vec::new();
        for index in usize::from(that.premise().is_some())..that.premises.len() {
            let property = Property {
                name: that.unmet_premise_message(index),
                expression: that.premise_as_expression(index),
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
            .describe_values(&|aspect: CallVariable| aspect.read(case, &outcome))
    }
}

impl PropertyConjecture {
    /// Each number that the flags depend on is in the scope.
    fn in_scope(&self, flags: &[Wire], input: &[Wire], circuit: &mut Circuit) -> Wire {
        if self.scope == Scope::Extremes {
            return Wire::TRUE;
        }
        let cone = circuit.cone(flags);
        let mut conditions = Vec::new();
        for slot in Field::all().flat_map(WordSlot::for_field) {
            if slot.kind == WordKind::Float && cone.contains(&input[slot.index]) {
                conditions.push(is_within(circuit, input[slot.index], ORDINARY_LIMIT));
            }
        }
        circuit.all(&conditions)
    }
}
