//! The two ways from a case to its outcome.

use super::case::{Case, Outcome};
use followspec_engine::Batch;

/// Makes one call at a time, on either implementation.
pub enum Implementation {
    Model,
    Engine(Batch),
}

impl Implementation {
    pub fn engine() -> Implementation {
        Implementation::Engine(Batch::new())
    }

    pub fn run(&mut self, case: &Case) -> Outcome {
        let Implementation::Engine(batch) = self else { return case.model() };
        batch.clear();
        batch.push(&case.before, &case.world);
        batch.run(case.call, case.reading);
        Outcome::from_batch(batch, 0)
    }
}
