//! Calls for the tests that use proptest, from the library's own generators.

use followspec::testing::Case;
use followspec_spec::{Call, Entity, Reading, World};
use proptest::prelude::*;

pub fn assembled((call, reading, world, before): (Call, Reading, World, Entity)) -> Case {
    Case { call, reading, world, before }
}

/// Calls from `verify`'s generator, and calls whose inputs are drawn with no help from it.
pub fn case() -> impl Strategy<Value = Case> {
    prop_oneof![any::<Case>(), any::<(Call, Reading, World, Entity)>().prop_map(assembled)]
}
