//! Changes a call until it meets some demands.

use super::demand::Demand;
use super::knob::Knob;
use super::solve::{nearest_zero, outward};
use super::vary::signed_share;
use crate::expr::{Formula, Term};
use crate::property::{CallVariable, Scope};
use followspec_calls::generator::{RandomSource, Rng};
use followspec_calls::{Case, Outcome};
use followspec_spec::Call;

/// Numbers at which arithmetic does something of its own.
const ODD_NUMBERS: [f32; 8] =
    [0.0, -0.0, f32::NAN, f32::INFINITY, f32::NEG_INFINITY, f32::MAX, f32::MIN_POSITIVE, 1.0];

/// What an unmet demand costs at least. Its distance adds less than 1, so to meet one more demand
/// counts for more than to come nearer to any.
const UNMET: f64 = 2.0;

/// A call, and how far it is from meeting the demands.
#[derive(Clone, Copy)]
pub struct Candidate {
    pub case: Case,
    outcome: Outcome,
    /// Zero if all are met.
    pub cost: f64,
}

impl Candidate {
    fn read(&self) -> impl Fn(CallVariable) -> f64 {
        |aspect| aspect.read(&self.case, &self.outcome)
    }

    fn meets(&self, demand: &Demand) -> bool {
        demand.formula.holds(&self.read()) == demand.truth
    }
}

pub struct Climb<'a> {
    pub demands: Vec<Demand<'a>>,
    pub scope: Scope,
    /// The call, if it may not be changed.
    pub call: Option<Call>,
}

impl Climb<'_> {
    pub fn candidate(&self, mut case: Case) -> Candidate {
        case.call = self.call.unwrap_or(case.call);
        let case = self.scope.clamp_case(case);
        let mut candidate = Candidate { case, outcome: case.model(), cost: 0.0 };
        for demand in &self.demands {
            let distance = demand.formula.distances(&candidate.read()).to(demand.truth);
            if distance > 0.0 {
                candidate.cost += demand.weight * (UNMET + distance / (1.0 + distance));
            }
        }
        candidate
    }

    /// Works once on each unmet demand of those that are chosen.
    pub fn mend(
        &self,
        mut candidate: Candidate,
        chosen: fn(&Demand) -> bool,
        source: &mut Rng,
    ) -> Candidate {
        for demand in &self.demands {
            if chosen(demand) && !candidate.meets(demand) {
                candidate = self.work_on(demand, candidate, source);
            }
        }
        candidate
    }

    /// Brings the demand to the very edge of being met, or as near as one input can. Meeting it may
    /// undo another, which is then mended in its turn.
    pub fn work_on(&self, demand: &Demand, mut start: Candidate, source: &mut Rng) -> Candidate {
        if !start.meets(demand) && source.chance(12) {
            start = self.at_turning_points(demand, start, source);
        }
        let mut best: Option<Candidate> = None;
        for knob in Knob::for_demand(demand, source) {
            let Some(candidate) = self.turn(knob, demand, &start, source) else { continue };
            if candidate.meets(demand) && candidate.cost <= start.cost {
                return candidate;
            }
            let undoes_little = candidate.cost < start.cost + 2.0 * UNMET * demand.weight;
            let is_progress =
                candidate.cost < start.cost || (candidate.meets(demand) && undoes_little);
            if is_progress && best.is_none_or(|best| candidate.cost < best.cost) {
                best = Some(candidate);
            }
        }
        best.unwrap_or(start)
    }

    /// The best that one knob can do for the demand, if it does anything.
    fn turn(
        &self,
        knob: Knob,
        demand: &Demand,
        start: &Candidate,
        source: &mut Rng,
    ) -> Option<Candidate> {
        let from = start.read()(knob.input);
        let at = |value: f64| self.candidate(knob.turned(&start.case, from, value));
        let meets = |candidate: &Candidate| candidate.meets(demand);
        let odd = f64::from(source.pick(&ODD_NUMBERS));
        match demand.formula {
            Formula::Flag(_) => Some(at(demand.truth.into())),
            Formula::CompareInts(left, _, right) => {
                let sides = [right, left].map(|side| side.eval(&start.read()) as f64);
                let step = source.pick(&[1.0, -1.0, 1.0, -1.0, 2.0, -2.0]);
                let values = sides.into_iter().flat_map(|side| [side, side + step, side - step]);
                values.map(at).find(meets)
            }
            Formula::CompareFloats(left, _, right) | Formula::Same(left, right) => {
                let Some(edge) = self.solve(knob, [left, right], start) else {
                    return Some(at(odd)).filter(meets);
                };
                // An inequality is met well inside its edge too.
                let inside = source.chance(8).then(|| edge + stride(edge, source));
                let values = inside.into_iter().chain(outward(edge)).map(f64::from).chain([odd]);
                values.map(at).find(meets).or_else(|| Some(at(edge.into())))
            }
            _ => Some(at(odd)),
        }
    }

    /// The knob's value at which two terms are most nearly equal, if they depend on it.
    fn solve(&self, knob: Knob, sides: [&Term<CallVariable>; 2], start: &Candidate) -> Option<f32> {
        let from = start.read()(knob.input);
        let sides_at = |number: f32| {
            let case = knob.turned(&start.case, from, self.scope.clamp_number(number).into());
            let outcome = case.model();
            sides.map(|side| side.eval(&|aspect: CallVariable| aspect.read(&case, &outcome)))
        };
        let excess = |number: f32| {
            let [left, right] = sides_at(number);
            f64::from(left) - f64::from(right)
        };
        let [left, right] = sides.map(|side| side.eval(&start.read()));
        let (from, first) = (from as f32, f64::from(left) - f64::from(right));
        let sways = [from + 1.0, from - 1.0, right].into_iter().any(|other| excess(other) != first);
        sways.then(|| self.scope.clamp_number(nearest_zero(from, [right, left], excess)))
    }

    /// A `length` is small only where all its parts are, which no one input brings about.
    fn at_turning_points(&self, demand: &Demand, start: Candidate, source: &mut Rng) -> Candidate {
        let mut candidate = start;
        for term in demand.turning_points() {
            for knob in Knob::for_demand(demand, source) {
                if let Some(zero) = self.solve(knob, [term, &Term::Constant(0.0)], &candidate) {
                    let from = candidate.read()(knob.input);
                    candidate = self.candidate(knob.turned(&candidate.case, from, zero.into()));
                    break;
                }
            }
        }
        if candidate.cost < start.cost { candidate } else { start }
    }
}

/// A step to either side, of any size from a small share of the number to many times it.
fn stride(number: f32, source: &mut Rng) -> f32 {
    signed_share(source) * source.pick(&[0.01, 0.25, 1.0, 8.0]) * number.abs().max(1.0)
}
