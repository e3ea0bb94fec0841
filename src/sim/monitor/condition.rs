//! Evaluates one condition frame by frame, in every lane of a simulation. Sweeps and the search among
//! plays use this.

use followspec_check::expr::{Monitor, Robustness, Signal};
use followspec_engine::lanes::{LaneAccess, LaneMask};
use followspec_scenario::{Condition, ConditionFormula, Fps, Quantity, Time};

use crate::backend::{Backend, MaskOf};
use crate::simulation::Simulation;

/// A monitor of the condition's temporal operators, whose steps are frames at this rate.
pub fn frame_monitor<const N: usize>(condition: &Condition, fps: Fps) -> Monitor<N> {
    Monitor::new(condition, |seconds| fps.frames_covering(Time::from_seconds(seconds)))
}

/// N is the backend's number of lanes.
pub struct ConditionMonitor<'a, const N: usize> {
    condition: &'a Condition,
    monitor: Monitor<N>,
}

impl<'a, const N: usize> ConditionMonitor<'a, N> {
    pub fn new(condition: &'a Condition, fps: Fps) -> Self {
        ConditionMonitor { condition, monitor: frame_monitor(condition, fps) }
    }

    /// Must be called after every frame, from the first, and before the methods below.
    pub fn observe(&mut self, simulation: &Simulation<impl Backend>) {
        self.monitor.step_lanes(self.condition, &|quantity| simulation.read_lanes(quantity));
    }

    fn read(&self, simulation: &Simulation<impl Backend>, signal: Signal<Quantity>) -> [f64; N] {
        self.monitor.read_lanes(signal, &|quantity| simulation.read_lanes(quantity))
    }

    pub fn robustness(&self, simulation: &Simulation<impl Backend>) -> [Robustness; N] {
        self.condition.robustness_in_lanes(&|signal| self.read(simulation, signal))
    }

    /// Narrows `lanes` to those in which the condition holds.
    pub fn holds<B: Backend>(&self, simulation: &Simulation<B>, lanes: MaskOf<B>) -> MaskOf<B> {
        let formulas = self.condition.clauses.iter().map(|clause| &clause.formula);
        formulas.fold(lanes, |lanes, formula| self.formula_holds(simulation, formula, lanes))
    }

    /// Narrows `lanes` to those in which a formula of the condition holds.
    pub fn formula_holds<B: Backend>(
        &self,
        simulation: &Simulation<B>,
        formula: &ConditionFormula,
        mut lanes: MaskOf<B>,
    ) -> MaskOf<B> {
        let read = |signal| self.read(simulation, signal);
        if N == 1 {
            return LaneMask::splat(lanes.any() && formula.holds(&|signal| read(signal)[0]));
        }
        if lanes.any() {
            let distances = formula.robustness_in_lanes(&read);
            for lane in lanes.lanes() {
                lanes.set_lane(lane, distances[lane].holds());
            }
        }
        lanes
    }
}
