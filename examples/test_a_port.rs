//! Holds a port in Rust against the model.

use followspec::spec::{Call, Effects, Entity, Reading, World};
use followspec::testing::{TestFailure, test_port};

/// Your own code goes here. This stand-in asks the model.
fn my_port(call: Call, entity: &mut Entity, world: &World) -> Effects {
    call.run(entity, world, Reading::OBSERVED, &mut ())
}

fn main() -> Result<(), TestFailure> {
    test_port(Reading::OBSERVED, my_port)
}
