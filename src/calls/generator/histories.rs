//! The random generator of histories, and their shrinker.

use std::sync::LazyLock;

use followspec_spec::fields::Identical;

use super::{CaseGenerator, RandomSource, ShrinkOptions, case_size, random_call, shrink};
use crate::{Case, Field, History, Part, Step};

impl CaseGenerator {
    /// A history of this length, whose first call is this generator's. Its inputs change a few at a
    /// time, as in the game, so that a state such as a dig lasts for several calls.
    pub fn generate_history(&self, length: usize, source: &mut impl RandomSource) -> History {
        let mut calls = vec![self.generate(source)];
        let donor = self.generate_untargeted(source);
        while calls.len() < length {
            calls.push(self.generate_next(&calls[calls.len() - 1], &donor, source));
        }
        History::new(calls)
    }

    /// A call that continues from the model's answer to `last`. The inputs that change take their
    /// defaults, or their values in `donor`.
    pub fn generate_next(&self, last: &Case, donor: &Case, source: &mut impl RandomSource) -> Case {
        static CHANGEABLE: LazyLock<Vec<Field>> =
            LazyLock::new(|| Field::all().filter(|field| !field.is_carried(false)).collect());
        let after = last.model().after;
        let mut case = Case { call: random_call(source), before: after, ..*last };
        case.world.frame = case.world.frame.wrapping_add(source.pick(&[1, 1, 0]));
        for _ in 0..source.pick(&[0, 1, 2, 4, 16]) {
            let field = source.pick(&CHANGEABLE);
            let value = field.get(donor).filter(|_| source.chance(20));
            field.set(&mut case, value.unwrap_or(field.default_value(self.reading)));
        }
        case.continuing(after)
    }
}

/// A history of up to 64 calls, with any reading and any numbers.
pub fn random_history(source: &mut impl RandomSource) -> History {
    let generator = CaseGenerator::random(source);
    let longest = source.pick(&[4, 8, 16, 64]);
    generator.generate_history(1 + source.index(longest), source)
}

/// Shrinks a history to a local minimum: first to fewer calls, then to simpler ones, and last to
/// fewer changes between them.
///
/// `test` runs a candidate. If that still fails, it returns the steps up to the failure.
pub fn shrink_history(
    steps: Vec<Step>,
    options: ShrinkOptions,
    mut test: impl FnMut(&History) -> Option<Vec<Step>>,
) -> Vec<Step> {
    let mut shrinker = HistoryShrinker { best: steps, test: &mut test };
    loop {
        let size_before = history_size(&shrinker.best);
        shrinker.remove_calls();
        shrinker.shrink_calls(options);
        if shrinker.best.len() == 1 || history_size(&shrinker.best) >= size_before {
            shrinker.undo_changes();
            return shrinker.best;
        }
    }
}

/// The number of calls, and then the length of their records.
pub fn history_size(steps: &[Step]) -> (usize, usize) {
    (steps.len(), steps.iter().map(|step| case_size(&step.case)).sum())
}

struct HistoryShrinker<'a> {
    best: Vec<Step>,
    test: &'a mut dyn FnMut(&History) -> Option<Vec<Step>>,
}

impl HistoryShrinker<'_> {
    /// Keeps the change if the history still fails.
    fn attempt(&mut self, change: impl FnOnce(&mut Vec<Case>)) -> bool {
        let mut candidate = History::of(&self.best);
        change(&mut candidate.calls);
        (self.test)(&candidate).map(|steps| self.best = steps).is_some()
    }

    /// Removes chunks of calls, halving their size, as in delta debugging.
    fn remove_calls(&mut self) {
        let mut size = self.best.len() - 1;
        while size > 0 {
            let mut start = 0;
            while start + size <= self.best.len() && size < self.best.len() {
                if !self.attempt(|calls| drop(calls.drain(start..start + size))) {
                    start += size;
                }
            }
            size /= 2;
        }
    }

    /// Last to first, since a later call that is simple needs less of an earlier one.
    fn shrink_calls(&mut self, options: ShrinkOptions) {
        for index in (0..self.best.len()).rev() {
            let Some(&Step { case, .. }) = self.best.get(index) else { continue };
            shrink(&case, options, |smaller| {
                index < self.best.len() && self.attempt(|calls| calls[index] = *smaller)
            });
        }
    }

    /// Lets each input keep its value from the call before, where the failure does not need a change.
    fn undo_changes(&mut self) {
        let mut index = 1;
        while let Some(&[last, _]) = self.best.get(index - 1..=index) {
            let unchanged = Case { before: last.outcome.after, ..last.case };
            let mut undo = |change: &dyn Fn(&mut Case)| {
                let Some(&Step { mut case, .. }) = self.best.get(index) else { return };
                change(&mut case);
                if !case.identical(&self.best[index].case) {
                    self.attempt(|calls| calls[index] = case);
                }
            };
            undo(&|case| case.world = unchanged.world);
            undo(&|case| case.before = unchanged.before);
            for part in Part::all().filter(|part| part.is_present_in(&unchanged)) {
                undo(&|case| {
                    if !part.is_present_in(case) {
                        part.set_present(case, true);
                    }
                });
                for (field, value) in
                    part.fields().filter_map(|one| Some((one, one.get(&unchanged)?)))
                {
                    undo(&|case| field.set(case, value));
                }
            }
            index += 1;
        }
    }
}

#[cfg(test)]
mod tests {
    use followspec_spec::Rule;

    use super::*;
    use crate::generator::Rng;

    #[test]
    fn a_generated_history_is_continuous_on_the_model() {
        for seed in 0..300 {
            let history = random_history(&mut Rng::new(seed, 0));
            for (step, case) in history.model().iter().zip(&history.calls) {
                assert!(step.case.identical(case), "seed {seed}");
            }
        }
    }

    #[test]
    fn only_the_calls_that_the_failure_needs_are_left() {
        let digs_then_returns = |history: &History| {
            let steps = history.model();
            let fires =
                |rule, from| (from..steps.len()).find(|&at| steps[at].outcome.rules.contains(rule));
            let end = fires(Rule::PartyReturn, fires(Rule::PartyDig, 0)?)?;
            Some(steps[..=end].to_vec())
        };
        let histories = (0..).map(|seed| random_history(&mut Rng::new(seed, 0)));
        for steps in histories.filter_map(|one| digs_then_returns(&one)).take(10) {
            let shrunk = shrink_history(steps, ShrinkOptions::default(), digs_then_returns);
            let (calls, bytes) = history_size(&shrunk);
            assert!(calls == 2 && bytes < 700, "{calls} calls, {bytes} bytes");
        }
    }
}
