//! Implements the `Arbitrary` traits of proptest, quickcheck and `arbitrary` for [`Case`] and
//! [`History`], with the same generators that `verify` uses.

use super::{CaseGenerator, RandomSource};
use crate::{Case, History};
use followspec_spec::generators::{self, Dice, Generate};

const MAX_SIMPLIFIED_CALLS: usize = 16;

impl RandomSource for Dice<'_> {
    fn below(&mut self, bound: u32) -> u32 {
        self.roll(bound)
    }
}

impl Generate for Case {
    fn generate(dice: &mut Dice) -> Case {
        CaseGenerator::random(dice).generate(dice)
    }

    fn simpler(&self) -> Vec<Case> {
        let mut cases = simpler_inputs(self);
        cases.extend(self.reading.simpler().into_iter().map(|reading| Case { reading, ..*self }));
        cases
    }
}

/// The shrink candidates that keep the case's reading.
fn simpler_inputs(case: &Case) -> Vec<Case> {
    let calls = case.call.simpler().into_iter().map(|call| Case { call, ..*case });
    let entities = case.before.simpler().into_iter().map(|before| Case { before, ..*case });
    let worlds = case.world.simpler().into_iter().map(|world| Case { world, ..*case });
    calls.chain(entities).chain(worlds).collect()
}

/// The strategy behind `followspec::testing::on_thresholds`.
#[cfg(feature = "proptest")]
pub fn on_thresholds(
    reading: followspec_spec::Reading,
) -> impl proptest::strategy::Strategy<Value = Case> + Clone {
    let generate = move |dice: &mut Dice| {
        CaseGenerator::realistic(super::random_call(dice), reading).generate(dice)
    };
    generators::Generated::new(generate, simpler_inputs)
}

impl Generate for History {
    fn generate(dice: &mut Dice) -> History {
        super::random_history(dice)
    }

    /// Fewer calls first, then simpler ones. Each candidate is made continuous on the model.
    fn simpler(&self) -> Vec<History> {
        let length = self.calls.len();
        let mut candidates = Vec::new();
        for size in std::iter::successors(Some(length / 2), |size| Some(size / 2))
            .take_while(|&size| size > 0)
        {
            for start in (0..=length - size).rev().step_by(size) {
                candidates.push([&self.calls[..start], &self.calls[start + size..]].concat());
            }
        }
        // Only the last few calls are simplified, which bounds the list while the history is long.
        for (index, case) in self.calls.iter().enumerate().rev().take(MAX_SIMPLIFIED_CALLS) {
            for simpler in simpler_inputs(case) {
                let is_allowed = |last: &Case| simpler.discontinuity(&last.model().after).is_none();
                if self.calls[..index].last().is_none_or(is_allowed) {
                    candidates.push(
                        [&self.calls[..index], &[simpler], &self.calls[index + 1..]].concat(),
                    );
                }
            }
        }
        candidates.into_iter().map(|calls| History::of(&History::new(calls).model())).collect()
    }
}

/// The strategy behind `followspec::testing::histories`.
#[cfg(feature = "proptest")]
pub fn histories(
    reading: followspec_spec::Reading,
) -> impl proptest::strategy::Strategy<Value = History> + Clone {
    let generate = move |dice: &mut Dice| {
        let generator = CaseGenerator::realistic(super::random_call(dice), reading);
        generator.generate_history(1 + dice.index(MAX_SIMPLIFIED_CALLS), dice)
    };
    generators::Generated::new(generate, History::simpler)
}

macro_rules! implement_arbitrary {
    ($($type:ident),+) => {$(
        #[cfg(feature = "proptest")]
        impl proptest::arbitrary::Arbitrary for $type {
            type Parameters = ();
            type Strategy = generators::Generated<$type>;

            fn arbitrary_with(_: ()) -> Self::Strategy {
                generators::Generated::new($type::generate, $type::simpler)
            }
        }

        #[cfg(feature = "quickcheck")]
        impl quickcheck::Arbitrary for $type {
            fn arbitrary(random: &mut quickcheck::Gen) -> $type {
                generators::from_gen(random)
            }

            fn shrink(&self) -> Box<dyn Iterator<Item = $type>> {
                Box::new(self.simpler().into_iter())
            }
        }

        #[cfg(feature = "arbitrary")]
        impl arbitrary::Arbitrary<'_> for $type {
            fn arbitrary(bytes: &mut arbitrary::Unstructured) -> arbitrary::Result<$type> {
                Ok(generators::from_bytes(bytes, $type::generate))
            }
        }
    )+};
}

implement_arbitrary!(Case, History);
