//! For the `arbitrary` crate. A fuzzer shrinks the bytes, and no bytes give the plainest value.

use arbitrary::{Arbitrary, Result, Unstructured};

use super::generate::{Dice, Generate};
use crate::{Call, Entity, Reading, World};

pub fn from_bytes<T>(bytes: &mut Unstructured, generate: impl FnOnce(&mut Dice) -> T) -> T {
    generate(&mut Dice(&mut |bound| bytes.int_in_range(0..=bound - 1).unwrap_or(0)))
}

macro_rules! arbitrary_for {
    ($($type:ty),+) => {$(
        impl Arbitrary<'_> for $type {
            fn arbitrary(bytes: &mut Unstructured) -> Result<$type> {
                Ok(from_bytes(bytes, <$type>::generate))
            }
        }
    )+};
}

arbitrary_for!(Entity, World, Reading, Call);
