//! Runtime monitors, which look at a simulation after each frame and never change it.
//!
//! The laws are checked call by call, in [`crate::executor`].

pub mod condition;
pub mod expectations;
pub mod onset;
pub mod remarks;
pub mod vacuity;

use followspec_check::expr::Observation;
use followspec_common::text::{excerpt, join_with_and};
use followspec_scenario::{Condition, Quantity};
use followspec_spec::{Entity, Player};
use itertools::Itertools;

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

/// Why a condition that has these names cannot be judged, as a clause.
pub fn uncertainty_reason(names: &[String]) -> String {
    let counts = join_with_and(names.iter().map(|name| format!("`{}`", excerpt(name))));
    format!(
        "{counts} cannot be counted where a port answers otherwise than the model and leaves out its \
         `rules` or `effects`"
    )
}

/// [`uncertainty_reason`] for the names of the condition that are uncertain now, if any is.
pub fn condition_uncertainty(condition: &Condition, executor: &Executor) -> Option<String> {
    let names = condition.clauses.iter().flat_map(|clause| &clause.names);
    let uncertain =
        names.filter(|name| condition.variables_of(name).any(|one| executor.uncertainty(one) > 0));
    let names: Vec<String> = uncertain.map(|name| name.name.clone()).unique().collect();
    (!names.is_empty()).then(|| uncertainty_reason(&names))
}
