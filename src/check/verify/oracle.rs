//! The judgement of a batch of calls. It knows nothing of where they came from.

use super::agreement::Agreement;
use super::canary::Canary;
use super::finding::Finding;
use followspec_calls::generator::{Keep, shrink};
use followspec_calls::{Case, Outcome};
use followspec_engine::Batch;

#[derive(Default)]
pub struct Oracle {
    pub batch: Batch,
    pub canary: Option<Canary>,
    pub tally: Agreement,
}

impl Oracle {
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
        let mut engine = Outcome::of(&self.batch, place);
        if let Some(canary) = self.canary {
            canary.spoil(&mut engine, case);
        }
        let is_well = self.tally.judge(case, &model, &engine);
        if !is_well && self.tally.finding.is_none() {
            let company = company.to_vec();
            self.tally.finding =
                Some(Finding { case: *case, model, engine, company, canary: self.canary });
        }
        model
    }
}

impl Finding {
    /// The smallest call that fails too. One that fails only in company is left as it is.
    pub fn shrunk(self) -> Finding {
        let fails_alone = |case: &Case| {
            let mut oracle = Oracle { canary: self.canary, ..Oracle::default() };
            oracle.check(&[*case]);
            oracle.tally.finding
        };
        if fails_alone(&self.case).is_none() {
            return self;
        }
        let smallest = shrink(&self.case, Keep::default(), |case| fails_alone(case).is_some());
        fails_alone(&smallest).unwrap_or(self)
    }
}
