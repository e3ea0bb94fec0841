//! The frame condition of each erratum: it changes only the fields that its catalogue entry lists.

use followspec_calls::{Case, Field, Followjump, Output, OutputSet, Part, Step};
use followspec_prove::logic::{BitwiseOp, Circuit, Wire};
use followspec_prove::{Conjecture, Translation, VerdictWires, WordSlot, symbolic_input};
use followspec_prove_words::{INPUT_WORDS, READING, encode_reading};
use followspec_spec::{Call, Entity, Erratum, Reading, Verdict};

pub struct FrameCondition {
    pub erratum: Erratum,
    pub fields: Vec<Field>,
}

impl FrameCondition {
    pub fn from_catalogue(erratum: Erratum) -> FrameCondition {
        let listed =
            Part::Entity.fields().filter(|field| field.is_listed_in(erratum.entry().changes));
        FrameCondition { erratum, fields: listed.collect() }
    }

    fn unlisted(&self) -> impl Iterator<Item = Output> {
        Output::all()
            .filter(|output| output.field().is_some_and(|field| !self.fields.contains(&field)))
    }

    /// The fields that the erratum changes in a record of this call, whether or not that gives
    /// `followjump`.
    fn changes(&self, case: &Case) -> OutputSet {
        let readings = [case.reading.without(self.erratum), case.reading.with(self.erratum)];
        let mut changes = OutputSet::default();
        for followjump in [Followjump::Explicit, Followjump::Omitted] {
            let [a, b] =
                readings.map(|reading| case.with_reading(reading, followjump).model().after);
            changes = changes.union(OutputSet::diff_entities(&a, &b, 0.0));
        }
        changes
    }

    /// A symbolic input with the erratum fixed to one side. An extra input word says whether the
    /// record omits `followjump`.
    fn input(&self, is_observed: bool, circuit: &mut Circuit) -> Vec<Wire> {
        let mut input = symbolic_input(circuit);
        let bit = encode_reading(Reading::DOCUMENTED.with(self.erratum));
        let (bitwise, mask) =
            if is_observed { (BitwiseOp::Or, bit) } else { (BitwiseOp::And, !bit) };
        let mask = circuit.word(mask);
        input[READING] = circuit.bitwise(bitwise, input[READING], mask);

        let takes_observed = circuit.bit(input[READING], Erratum::FollowjumpDefault as u8);
        let [observed, documented] = [Reading::OBSERVED, Reading::DOCUMENTED]
            .map(|reading| circuit.float(Entity::new(reading).followjump));
        let default = circuit.ite(takes_observed, observed, documented);
        let extra_word = circuit.input(INPUT_WORDS);
        let is_left_out = circuit.bit(extra_word, 0);
        let slot = WordSlot::for_field(Field { part: Part::Entity, index: Entity::followjump })[0];
        input[slot.index] = circuit.ite(is_left_out, default, input[slot.index]);
        input
    }
}

impl Conjecture for FrameCondition {
    fn name(&self) -> String {
        format!("erratum.{} changes only the fields that it lists", self.erratum)
    }

    fn encode(&self, translation: &Translation, call: Call, circuit: &mut Circuit) -> VerdictWires {
        let [documented, observed] = [false, true].map(|is_observed| {
            let input = self.input(is_observed, circuit);
            translation.instantiate(call, &input, circuit).output
        });
        let slots = self.unlisted().flat_map(WordSlot::for_output);
        let differences: Vec<Wire> =
            slots.map(|slot| slot.differs(circuit, &documented, &observed)).collect();
        VerdictWires { applies: Wire::TRUE, is_broken: circuit.any(&differences) }
    }

    fn verdicts(&self, steps: &[Step]) -> Vec<Verdict> {
        let verdict = |step: &Step| {
            let changes = self.changes(&step.case);
            let is_broken = self.unlisted().any(|output| changes.contains(output));
            if is_broken { Verdict::Broken } else { Verdict::Holds }
        };
        steps.iter().map(verdict).collect()
    }

    fn describe_failure(&self, steps: &[Step]) -> Vec<String> {
        let changes = self.changes(&steps[0].case);
        let unlisted = self.unlisted().filter(|&output| changes.contains(output));
        unlisted.map(|output| format!("{} changes {output}.", self.erratum)).collect()
    }
}
