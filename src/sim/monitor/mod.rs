//! Runtime monitors, which look at a simulation after each frame and never change it.
//!
//! The laws are checked call by call, in [`crate::executor`].

pub mod condition;
pub mod expectations;
pub mod onset;
pub mod remarks;
pub mod vacuity;

use followspec_check::expr::Observation;
use followspec_scenario::Quantity;
use followspec_spec::{Entity, Player};

use crate::backend::{LANE, ScalarBackend};
use crate::executor::{Executor, FollowerCall};
use crate::simulation::Simulation;

/// What a monitor sees of a run at the end of a frame.
pub struct Snapshot<'a> {
    pub simulation: &'a Simulation<'a, ScalarBackend>,
    pub executor: &'a Executor,
}

impl Snapshot<'_> {
    fn frame(&self) -> u32 {
        self.simulation.frame()
    }

    fn calls(&self) -> &[FollowerCall] {
        &self.executor.calls
    }

    fn leader(&self) -> &Player {
        self.simulation.scene.backend.player()
    }

    /// The follower, unless it is absent.
    fn follower(&self, who: usize) -> Option<&Entity> {
        let is_present = self.simulation.scripts[LANE].party.is_present(who);
        is_present.then(|| &self.simulation.scene.backend.followers[who])
    }
}

/// A count is uncertain where a port has left out its rules or its effects.
impl Observation<Quantity> for Snapshot<'_> {
    fn read(&self, quantity: Quantity) -> f64 {
        self.simulation.read(quantity)
    }

    fn uncertainty(&self, quantity: Quantity) -> u32 {
        self.executor.uncertainty(quantity)
    }
}
