//! A user's property, as something to prove.

use super::conjecture::Conjecture;
use super::formula::{Wiring, is_within};
use super::layout::{WordKind, WordSlot, any_input};
use super::logic::{Circuit, Wire};
use super::translation::{Translation, VerdictWires};
use followspec_calls::{Case, Field};
use followspec_check::property::{Aspect, ORDINARY_LIMIT, Property, Scope};
use followspec_check::search::{CallSearch, Goal};
use followspec_common::text::reading_name;
use followspec_prove_words::{READING, write_reading};
use followspec_spec::{Call, Reading, Verdict};

const EPISODES: u64 = 500;

/// A property, and the calls of which it is said.
pub struct Proposition {
    pub property: Property,
    pub scope: Scope,
    /// Without one, it is said of every reading.
    pub reading: Option<Reading>,
}

impl Conjecture for Proposition {
    fn name(&self) -> String {
        self.property.name.clone()
    }

    fn covers(&self) -> String {
        let reading = self.reading.map_or("every one".to_owned(), reading_name);
        format!("{} (reading: {reading})", self.scope)
    }

    fn reading(&self) -> Option<Reading> {
        self.reading
    }

    fn wires(&self, translation: &Translation, call: Call, circuit: &mut Circuit) -> VerdictWires {
        let mut input = any_input(circuit);
        if let Some(reading) = self.reading {
            input[READING] = circuit.word(write_reading(reading));
        }
        let wires = translation.call(call, &input, circuit);
        let mut wiring = Wiring { circuit, call, wires: &wires };
        let that = &self.property.that;
        let applies = that.premise().map_or(Wire::YES, |premise| wiring.formula(premise));
        let is_broken = wiring.denial(&that.formula());
        let in_scope = self.in_scope(&[applies, is_broken], &input, circuit);
        VerdictWires {
            applies: circuit.and(applies, in_scope),
            is_broken: circuit.and(is_broken, in_scope),
        }
    }

    fn judge(&self, case: &Case) -> Verdict {
        if !self.scope.contains(case) {
            return Verdict::DoesNotApply;
        }
        self.property.judge(case, &case.model())
    }

    fn further_premises(&self) -> Vec<Box<dyn Conjecture>> {
        let that = &self.property.that;
        let mut premises: Vec<Box<dyn Conjecture>> = Vec::new();
        for index in usize::from(that.premise().is_some())..that.premises.len() {
            let property = Property { name: that.unmet(index), that: that.where_met(index) };
            premises.push(Box::new(Proposition { property, ..*self }));
        }
        premises
    }

    fn samples(&self, seed: u64) -> Vec<Case> {
        let reading = self.reading.unwrap_or_default();
        let search = CallSearch { seed, reading, scope: self.scope, call: None, in_play: false };
        let goal = Goal::breaking(&self.property);
        (0..EPISODES).flat_map(|number| search.episode(&goal, number)).collect()
    }

    fn remarks(&self, case: &Case) -> Vec<String> {
        let outcome = case.model();
        self.property.that.found(&|aspect: Aspect| aspect.read(case, &outcome))
    }
}

impl Proposition {
    /// Each number that the flags depend on is in the scope.
    fn in_scope(&self, flags: &[Wire], input: &[Wire], circuit: &mut Circuit) -> Wire {
        if self.scope == Scope::Extremes {
            return Wire::YES;
        }
        let cone = circuit.cone(flags);
        let mut conditions = Vec::new();
        for slot in Field::all().flat_map(WordSlot::of_field) {
            if slot.kind == WordKind::Number && cone.contains(&input[slot.index]) {
                conditions.push(is_within(circuit, input[slot.index], ORDINARY_LIMIT));
            }
        }
        circuit.all(&conditions)
    }
}
