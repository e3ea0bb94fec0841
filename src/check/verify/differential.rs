//! The test oracle: runs cases on the model and on the engine, compares the outcomes bit for bit,
//! and checks the laws. The random and exhaustive runs and the fuzz targets all feed it.

use super::failure::{Canary, Context, VerifyFailure};
use crate::laws::LawTallies;
use crate::tally::RuleCounts;
use followspec_calls::generator::{ShrinkOptions, shrink_history};
use followspec_calls::{Case, History, LawResults, LawSet, Outcome, Step};
use followspec_engine::Batch;
use followspec_spec::fields::Identical;

#[derive(Default)]
pub struct DifferentialTester {
    pub batch: Batch,
    /// A bug to inject into the engine's outcomes.
    pub canary: Option<Canary>,
    pub stats: VerifyStats,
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
                self.compare(case, index, LawSet::EMPTY, || Context::Batch(group.to_vec()));
            }
        }
    }

    /// Checks every call of a history. The engine keeps the entity in its lanes from call to call, and
    /// it is written there again only if the game has changed it.
    pub fn check_history(&mut self, history: &History) {
        self.check_history_from(history, 0);
    }

    /// The first `skipped` calls are run, but not counted.
    pub(super) fn check_history_from(&mut self, history: &History, skipped: usize) {
        let steps = history.model();
        self.batch.clear();
        self.batch.push(&steps[0].case.before, &steps[0].case.world);
        self.stats.histories += u64::from(skipped == 0);
        let mut held = LawSet::EMPTY;
        for (index, Step { case, outcome, .. }) in steps.iter().enumerate() {
            if steps[..index].last().is_some_and(|last| !last.outcome.after.identical(&case.before))
            {
                self.batch.set_entity(0, &case.before);
            }
            self.batch.set_world(0, &case.world);
            self.batch.run(case.call, case.reading);
            held = if index < skipped {
                LawResults::evaluate(outcome, case, held).held
            } else {
                self.compare(case, 0, held, || Context::History(steps[..=index].to_vec()))
            };
        }
    }

    /// Compares the batch's result at `index` with the model's, and returns the laws that held.
    fn compare(
        &mut self,
        case: &Case,
        index: usize,
        held: LawSet,
        context: impl FnOnce() -> Context,
    ) -> LawSet {
        let model = case.model();
        let mut engine = Outcome::from_batch(&self.batch, index);
        if let Some(canary) = self.canary {
            canary.inject(&mut engine, case);
        }
        let laws = LawResults::evaluate(&model, case, held);
        let agree = model.identical(&engine);
        // A law sees only input and output, so identical outcomes need only one check.
        let mut in_either = laws;
        if !agree {
            for law in LawResults::evaluate(&engine, case, held).broken.iter() {
                in_either.applied.insert(law);
                in_either.broken.insert(law);
            }
        }
        let is_violation = !in_either.broken.is_empty();
        let stats = &mut self.stats;
        stats.laws.record(in_either, || ());
        stats.rules.record(model.rules);
        stats.cases += 1;
        stats.disagreements += u64::from(!agree);
        stats.violations += u64::from(is_violation);
        if (is_violation || !agree) && stats.failure.is_none() {
            let (context, canary) = (context(), self.canary);
            stats.failure =
                Some(VerifyFailure { case: *case, model, engine, held, context, canary });
        }
        laws.held
    }
}

impl VerifyFailure {
    /// The smallest history that also fails, which is usually one call. A call that fails only in its
    /// batch is left as it is.
    pub fn shrink(self) -> VerifyFailure {
        let failure = |history: &History| {
            let mut tester = DifferentialTester::with_canary(self.canary);
            tester.check_history(history);
            tester.stats.failure
        };
        let steps_to_failure = |history: &History| match failure(history)?.context {
            Context::History(steps) => Some(steps),
            Context::Batch(_) => None,
        };
        let start = match &self.context {
            Context::History(steps) => History::of(steps),
            Context::Batch(_) => History::new(vec![self.case]),
        };
        let Some(steps) = steps_to_failure(&start) else { return self };
        let smallest = shrink_history(steps, ShrinkOptions::default(), steps_to_failure);
        failure(&History::of(&smallest)).unwrap_or(self)
    }
}

/// The counts of the cases checked so far.
#[derive(Debug, Default)]
pub struct VerifyStats {
    pub cases: u64,
    /// How many histories some of those cases were the calls of.
    pub histories: u64,
    /// Cases in which the model and the engine differ.
    pub disagreements: u64,
    /// Cases in which either violates a law.
    pub violations: u64,
    pub rules: RuleCounts,
    /// A law counts as broken if either implementation breaks it.
    pub laws: LawTallies<()>,
    /// The first failure.
    pub failure: Option<VerifyFailure>,
}

impl VerifyStats {
    /// Adds the counts of later cases.
    pub fn merge(&mut self, later: VerifyStats) {
        self.cases += later.cases;
        self.histories += later.histories;
        self.disagreements += later.disagreements;
        self.violations += later.violations;
        self.rules.merge(later.rules);
        self.laws.merge(later.laws);
        self.failure = self.failure.take().or(later.failure);
    }
}
