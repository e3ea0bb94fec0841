//! Holds the model against the engine, and both against the laws.

mod exhaustive;
mod finding;
mod oracle;
mod sequence;

use std::ops::{ControlFlow, Range};

pub use exhaustive::{Coverage, exhaustive};
pub use finding::Finding;
pub use oracle::{Agreement, Oracle};
pub use sequence::Sequence;

use crate::call::{Case, ReadingChoice};
use crate::cases::{Random, Recipe, Source};
use crate::parallel::Workers;

/// How many cases a thread takes at a time.
const JOB: u64 = 64 * Recipe::LENGTH;

/// Checks those cases of the seed, until `progress` breaks.
pub fn random(
    seed: u64,
    cases: Range<u64>,
    choice: ReadingChoice,
    workers: &impl Workers,
    mut progress: impl FnMut(&Agreement) -> ControlFlow<()>,
) -> Agreement {
    let work = |job: u64| {
        let mut oracle = Oracle::default();
        let mut batch: Vec<Case> = Vec::with_capacity(Recipe::LENGTH as usize);
        for first in (job * JOB..(job * JOB).saturating_add(JOB)).step_by(Recipe::LENGTH as usize) {
            let mut run = Recipe::of(seed, first);
            run.reading = choice.apply(run.reading);
            let indices =
                first.max(cases.start)..first.saturating_add(Recipe::LENGTH).min(cases.end);
            batch.clear();
            batch.extend(indices.map(|index| run.case(&mut Random::new(seed, index))));
            // In two uneven parts, so that every length of batch is tried.
            let cut = Random::new(seed, !first).below(batch.len() as u32 + 1) as usize;
            oracle.check(&batch[..cut]);
            oracle.check(&batch[cut..]);
        }
        oracle.tally
    };
    let mut total = Agreement::default();
    let _ = workers.in_order(cases.start / JOB..cases.end.div_ceil(JOB), work, |tally| {
        total.add(tally);
        progress(&total)
    });
    total
}

/// Case `index` of a seed.
pub fn case(seed: u64, index: u64) -> Case {
    Recipe::of(seed, index).case(&mut Random::new(seed, index))
}
