//! Implements the `Arbitrary` traits of proptest, quickcheck and `arbitrary` for [`Case`], with the
//! same generator that `verify` uses.

use super::{CaseGenerator, RandomSource};
use crate::Case;
use followspec_spec::generators::{self, Dice, Generate};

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

#[cfg(feature = "proptest")]
impl proptest::arbitrary::Arbitrary for Case {
    type Parameters = ();
    type Strategy = generators::Generated<Case>;

    fn arbitrary_with(_: ()) -> Self::Strategy {
        generators::Generated::new(Case::generate, Case::simpler)
    }
}

#[cfg(feature = "quickcheck")]
impl quickcheck::Arbitrary for Case {
    fn arbitrary(random: &mut quickcheck::Gen) -> Case {
        generators::from_gen(random)
    }

    fn shrink(&self) -> Box<dyn Iterator<Item = Case>> {
        Box::new(self.simpler().into_iter())
    }
}

#[cfg(feature = "arbitrary")]
impl arbitrary::Arbitrary<'_> for Case {
    fn arbitrary(bytes: &mut arbitrary::Unstructured) -> arbitrary::Result<Case> {
        Ok(generators::from_bytes(bytes, Case::generate))
    }
}
