//! For the `quickcheck` crate.

use quickcheck::{Arbitrary, Gen};

use super::generate::{Dice, Generate};
use crate::{Call, Entity, Reading, World};

pub fn from_gen<T: Generate>(random: &mut Gen) -> T {
    // quickcheck's own integers favour their extremes, and only `choose` is even.
    let bytes: [u8; 256] = std::array::from_fn(|byte| byte as u8);
    let mut byte = || *random.choose(&bytes).expect("there are bytes to choose from");
    T::generate(&mut Dice(&mut |bound| {
        u32::from_le_bytes([byte(), byte(), byte(), byte()]) % bound
    }))
}

macro_rules! arbitrary_for {
    ($($type:ty),+) => {$(
        impl Arbitrary for $type {
            fn arbitrary(random: &mut Gen) -> $type {
                from_gen(random)
            }

            fn shrink(&self) -> Box<dyn Iterator<Item = $type>> {
                Box::new(self.simpler().into_iter())
            }
        }
    )+};
}

arbitrary_for!(Entity, World, Reading, Call);
