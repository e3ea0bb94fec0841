//! The test oracle: runs cases on the model and on the engine, compares the outcomes bit for bit,
//! and checks the laws. The random and exhaustive runs and the fuzz targets all feed it.

use super::failure::{Canary, VerifyFailure};
use crate::laws::{LawResults, LawTallies};
use crate::tally::RuleCounts;
use followspec_calls::generator::{ShrinkOptions, shrink};
use followspec_calls::{Case, Outcome};
use followspec_engine::Batch;
use followspec_spec::fields::Identical;
use followspec_spec::{Call, Entity, Reading, World};

#[derive(Default)]
pub struct DifferentialTester {
    pub batch: Batch,
    /// A bug to inject into the engine's outcomes.
    pub canary: Option<Canary>,
    pub stats: VerifyStats,
}

/// Consecutive calls on one follower. The engine keeps the state in its lanes from call to call.
#[derive(Clone, Debug)]
pub struct Sequence {
    pub reading: Reading,
    pub start: Entity,
    pub steps: Vec<SequenceStep>,
}

/// One call of a sequence, and the world that it sees.
#[derive(Clone, Copy, Debug)]
pub struct SequenceStep {
    pub call: Call,
    pub world: World,
}

impl DifferentialTester {
    pub fn with_canary(canary: Option<Canary>) -> DifferentialTester {
        DifferentialTester { canary, ..DifferentialTester::default() }
    }

    /// Checks the cases. Adjacent ones with the same call and reading share a batch.
    pub fn check(&mut self, cases: &[Case]) {
        for group in cases.chunk_by(|a, b| a.call == b.call && a.reading == b.reading) {
            self.batch.clear();
            for case in group {
                self.batch.push(&case.before, &case.world);
            }
            self.batch.run(group[0].call, group[0].reading);
            for (index, case) in group.iter().enumerate() {
                self.compare(case, index, group);
            }
        }
    }

    /// Checks every call of the sequence, and returns the final entity.
    pub fn check_sequence(&mut self, sequence: &Sequence) -> Entity {
        let mut entity = sequence.start;
        self.batch.clear();
        self.batch.push(&entity, &World::default());
        let mut history = Vec::with_capacity(sequence.steps.len());
        for &SequenceStep { call, world } in &sequence.steps {
            let case = Case { call, reading: sequence.reading, world, before: entity };
            history.push(case);
            self.batch.set_world(0, &world);
            self.batch.run(call, sequence.reading);
            entity = self.compare(&case, 0, &history).after;
        }
        entity
    }

    /// Compares the batch's result at `index` with the model's outcome, and returns the latter.
    fn compare(&mut self, case: &Case, index: usize, context: &[Case]) -> Outcome {
        let model = case.model();
        let mut engine = Outcome::from_batch(&self.batch, index);
        if let Some(canary) = self.canary {
            canary.inject(&mut engine, case);
        }
        let passed = self.stats.record(case, &model, &engine);
        if !passed && self.stats.failure.is_none() {
            let (context, canary) = (context.to_vec(), self.canary);
            self.stats.failure =
                Some(VerifyFailure { case: *case, model, engine, context, canary });
        }
        model
    }
}

impl VerifyFailure {
    /// The smallest call that also fails. A call that fails only in its context is left as it is.
    pub fn shrink(self) -> VerifyFailure {
        let fails_alone = |case: &Case| {
            let mut tester = DifferentialTester::with_canary(self.canary);
            tester.check(&[*case]);
            tester.stats.failure
        };
        if fails_alone(&self.case).is_none() {
            return self;
        }
        let smallest =
            shrink(&self.case, ShrinkOptions::default(), |case| fails_alone(case).is_some());
        fails_alone(&smallest).unwrap_or(self)
    }
}

/// The counts of the cases checked so far.
#[derive(Debug, Default)]
pub struct VerifyStats {
    pub cases: u64,
    /// Cases in which the model and the engine differ.
    pub disagreements: u64,
    /// Cases in which either violates a law.
    pub violations: u64,
    pub rules: RuleCounts,
    /// The laws, checked on the model's outcomes.
    pub laws: LawTallies<()>,
    /// The first failure.
    pub failure: Option<VerifyFailure>,
}

impl VerifyStats {
    /// Adds the counts of later cases.
    pub fn merge(&mut self, later: VerifyStats) {
        self.cases += later.cases;
        self.disagreements += later.disagreements;
        self.violations += later.violations;
        self.rules.merge(later.rules);
        self.laws.merge(later.laws);
        self.failure = self.failure.take().or(later.failure);
    }

    /// Counts one case, and returns whether it passed.
    fn record(&mut self, case: &Case, model: &Outcome, engine: &Outcome) -> bool {
        let agree = model.identical(engine);
        let laws = LawResults::evaluate(model, case);
        // A law sees only input and output, so identical outcomes need only one check.
        let broken =
            !laws.broken.is_empty() || (!agree && case.broken_laws(engine).next().is_some());
        self.laws.record(laws, || ());
        self.rules.record(model.rules);
        self.cases += 1;
        self.disagreements += u64::from(!agree);
        self.violations += u64::from(broken);
        agree && !broken
    }
}
