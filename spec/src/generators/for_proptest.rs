//! For the `proptest` crate.

use std::fmt::{self, Debug};
use std::sync::Arc;

use proptest::arbitrary::Arbitrary;
use proptest::prelude::RngExt;
use proptest::strategy::{NewTree, Strategy, ValueTree};
use proptest::test_runner::TestRunner;

use super::generate::{Dice, Generate};
use crate::{Call, Entity, Reading, World};

/// A strategy, from a way to generate values and a way to simplify them.
#[derive(Clone)]
pub struct Generated<T> {
    generate: Arc<dyn Fn(&mut Dice) -> T + Send + Sync>,
    simpler: fn(&T) -> Vec<T>,
}

impl<T> Generated<T> {
    pub fn new(
        generate: impl Fn(&mut Dice) -> T + Send + Sync + 'static,
        simpler: fn(&T) -> Vec<T>,
    ) -> Generated<T> {
        Generated { generate: Arc::new(generate), simpler }
    }
}

impl<T> Debug for Generated<T> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("Generated").finish_non_exhaustive()
    }
}

impl<T: Clone + Debug> Strategy for Generated<T> {
    type Tree = Shrinking<T>;
    type Value = T;

    fn new_tree(&self, runner: &mut TestRunner) -> NewTree<Self> {
        let value = (self.generate)(&mut Dice(&mut |bound| runner.rng().random_range(0..bound)));
        Ok(Shrinking { simpler: self.simpler, failing: value, on_trial: None, next: 0, passed: 0 })
    }
}

/// Goes round the simpler values, until a whole round of them has passed the test.
#[derive(Clone)]
pub struct Shrinking<T> {
    simpler: fn(&T) -> Vec<T>,
    /// The simplest value that is known to fail.
    failing: T,
    on_trial: Option<T>,
    /// The place, among the simpler values, of the one to try.
    next: usize,
    /// How many of them have passed.
    passed: usize,
}

impl<T> Shrinking<T> {
    fn try_next(&mut self) {
        let mut candidates = (self.simpler)(&self.failing);
        self.on_trial = None;
        if self.passed < candidates.len() {
            self.next %= candidates.len();
            self.on_trial = Some(candidates.swap_remove(self.next));
        }
    }
}

impl<T: Clone + Debug> ValueTree for Shrinking<T> {
    type Value = T;

    fn current(&self) -> T {
        self.on_trial.as_ref().unwrap_or(&self.failing).clone()
    }

    /// The current value failed the test.
    fn simplify(&mut self) -> bool {
        if let Some(value) = self.on_trial.take() {
            (self.failing, self.passed) = (value, 0);
        }
        self.try_next();
        self.on_trial.is_some()
    }

    /// The current value passed the test.
    fn complicate(&mut self) -> bool {
        if self.on_trial.is_none() {
            return false;
        }
        self.next += 1;
        self.passed += 1;
        self.try_next();
        true
    }
}

macro_rules! arbitrary_for {
    ($($type:ty),+) => {$(
        impl Arbitrary for $type {
            type Parameters = ();
            type Strategy = Generated<$type>;

            fn arbitrary_with(_: ()) -> Generated<$type> {
                Generated::new(<$type>::generate, <$type>::simpler)
            }
        }
    )+};
}

arbitrary_for!(Entity, World, Reading, Call);
