//! The judgement of a batch of calls. It knows nothing of where they came from.

use super::agreement::VerifyStats;
use super::canary::Canary;
use super::finding::VerifyFailure;
use followspec_calls::generator::{ShrinkOptions, shrink};
use followspec_calls::{Case, Outcome};
use followspec_engine::Batch;

#[derive(Default)]
pub struct DifferentialTester {
    pub batch: Batch,
    pub canary: Option<Canary>,
    pub stats: VerifyStats,
}

impl DifferentialTester {
    /// Checks the cases. Neighbours with the same call and reading share a batch.
    pub fn check(&mut self, cases: &[Case]) {
        let go_together =
            |one: &Case, next: &Case| one.call == next.call && one.reading == next.reading;
        for company in cases.chunk_by(go_together) {
            self.batch.clear();
            for case in company {
                self.batch.push(&case.before, &case.world);
            }
            self.batch.run(company[0].call, company[0].reading);
            for (place, case) in company.iter().enumerate() {
                self.judge(case, place, company);
            }
        }
    }

    /// Judges the case by what the batch has in that place, and returns the model's outcome.
    pub(super) fn judge(&mut self, case: &Case, place: usize, company: &[Case]) -> Outcome {
        let model = case.model();
        let mut engine = Outcome::from_batch(&self.batch, place);
        if let Some(canary) = self.canary {
            canary.inject(&mut engine, case);
        }
        let is_well = self.stats.judge(case, &model, &engine);
        if !is_well && self.stats.failure.is_none() {
            let company = company.to_vec();
            self.stats.failure = Some(VerifyFailure {
                case: *case,
                model,
                engine,
                context: company,
                canary: self.canary,
            });
        }
        model
    }
}

impl VerifyFailure {
    /// The smallest call that fails too. One that fails only in company is left as it is.
    pub fn shrink(self) -> VerifyFailure {
        let fails_alone = |case: &Case| {
            let mut oracle =
                DifferentialTester { canary: self.canary, ..DifferentialTester::default() };
            oracle.check(&[*case]);
            oracle.stats.failure
        };
        if fails_alone(&self.case).is_none() {
            return self;
        }
        let smallest =
            shrink(&self.case, ShrinkOptions::default(), |case| fails_alone(case).is_some());
        fails_alone(&smallest).unwrap_or(self)
    }
}
