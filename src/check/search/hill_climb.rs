//! Hill climbing on branch distance: changes one input of a call at a time, until the call meets a
//! set of constraints.
//!
//! A flag or an integer is simply assigned. For a comparison of floats, the model is treated as a
//! black-box function of the input, and root finding gives the value at which the operands are
//! equal.

use std::sync::LazyLock;

use super::goal::Constraint;
use crate::expr::{Formula, Term};
use crate::property::{CallVariable, Scope};
use followspec_calls::generator::{
    FloatInput, RandomSource, Rng, find_root, is_position, map_positions, nearby_floats,
};
use followspec_calls::{Case, Field, Outcome};
use followspec_spec::fields::Value;
use followspec_spec::{Call, Vec3};

/// Edge cases of floating-point arithmetic, which root finding would not reach.
const SPECIAL_FLOATS: [f32; 8] =
    [0.0, -0.0, f32::NAN, f32::INFINITY, f32::NEG_INFINITY, f32::MAX, f32::MIN_POSITIVE, 1.0];

/// The base cost of an unmet constraint. Its normalised branch distance adds less than 1, so
/// meeting one more constraint counts for more than getting closer to any.
const UNMET_COST: f64 = 2.0;

/// It is not known which inputs an output depends on, so this many are tried at random.
const RANDOM_INPUTS: usize = 8;

/// A call, and how far it is from meeting the constraints.
#[derive(Clone, Copy)]
pub struct Candidate {
    pub case: Case,
    outcome: Outcome,
    /// Zero if all constraints are met.
    pub cost: f64,
}

impl Candidate {
    /// The environment in which formulas are evaluated.
    fn env(&self) -> impl Fn(CallVariable) -> f64 {
        |variable| variable.read(&self.case, &self.outcome)
    }

    fn meets(&self, constraint: &Constraint) -> bool {
        constraint.formula.holds(&self.env()) == constraint.truth
    }
}

pub struct HillClimber<'a> {
    pub constraints: Vec<Constraint<'a>>,
    pub scope: Scope,
    /// The call, if it may not be changed.
    pub call: Option<Call>,
}

impl HillClimber<'_> {
    /// Brings the case into scope, runs the model on it, and computes its cost.
    pub fn evaluate(&self, mut case: Case) -> Candidate {
        case.call = self.call.unwrap_or(case.call);
        let case = self.scope.clamp_case(case);
        let mut candidate = Candidate { case, outcome: case.model(), cost: 0.0 };
        for constraint in &self.constraints {
            let distance = constraint.formula.distances(&candidate.env()).to(constraint.truth);
            if distance > 0.0 {
                candidate.cost += constraint.weight * (UNMET_COST + distance / (1.0 + distance));
            }
        }
        candidate
    }

    /// Makes one attempt at each unmet constraint that passes the filter.
    pub fn repair(
        &self,
        mut candidate: Candidate,
        filter: fn(&Constraint) -> bool,
        rng: &mut Rng,
    ) -> Candidate {
        for constraint in &self.constraints {
            if filter(constraint) && !candidate.meets(constraint) {
                candidate = self.improve(constraint, candidate, rng);
            }
        }
        candidate
    }

    /// Changes one input so that the constraint is only just met, or is as close as it can get.
    /// This may break another constraint, which a later repair then works on.
    pub fn improve(
        &self,
        constraint: &Constraint,
        mut start: Candidate,
        rng: &mut Rng,
    ) -> Candidate {
        if !start.meets(constraint) && rng.chance(12) {
            start = self.zero_critical_terms(constraint, start, rng);
        }
        let mut best: Option<Candidate> = None;
        for coordinate in Coordinate::candidates(constraint, rng) {
            let Some(candidate) = self.line_search(coordinate, constraint, &start, rng) else {
                continue;
            };
            if candidate.meets(constraint) && candidate.cost <= start.cost {
                return candidate;
            }
            let breaks_little = candidate.cost < start.cost + 2.0 * UNMET_COST * constraint.weight;
            let is_progress =
                candidate.cost < start.cost || (candidate.meets(constraint) && breaks_little);
            if is_progress && best.is_none_or(|best| candidate.cost < best.cost) {
                best = Some(candidate);
            }
        }
        best.unwrap_or(start)
    }

    /// The best candidate for the constraint along one coordinate, if that has any effect.
    fn line_search(
        &self,
        coordinate: Coordinate,
        constraint: &Constraint,
        start: &Candidate,
        rng: &mut Rng,
    ) -> Option<Candidate> {
        let at = |value: f64| self.evaluate(coordinate.assign(start, value));
        let meets = |candidate: &Candidate| candidate.meets(constraint);
        let special = f64::from(rng.pick(&SPECIAL_FLOATS));
        match constraint.formula {
            Formula::Flag(_) => Some(at(constraint.truth.into())),
            Formula::CompareInts(left, _, right) => {
                let operands = [right, left].map(|operand| operand.eval(&start.env()) as f64);
                let step = rng.pick(&[1.0, -1.0, 1.0, -1.0, 2.0, -2.0]);
                let around = |value: f64| [value, value + step, value - step];
                operands.into_iter().flat_map(around).map(at).find(meets)
            }
            Formula::CompareFloats(left, _, right) | Formula::Same(left, right) => {
                let Some(root) = self.solve(coordinate, [left, right], start) else {
                    return Some(at(special)).filter(meets);
                };
                let size = root.abs().max(1.0);
                // Sometimes meet an inequality by a wide margin, and not only at its boundary.
                let far = rng.chance(8).then(|| {
                    root + signed_fraction(rng) * rng.pick(&[0.01, 0.25, 1.0, 8.0]) * size
                });
                let near = nearby_floats(root, [1e-7, 1e-6, 1e-4, 1e-2, 1.0].map(|k| k * size));
                let values = far.into_iter().chain(near).map(f64::from).chain([special]);
                values.map(at).find(meets).or_else(|| Some(at(root.into())))
            }
            _ => Some(at(special)),
        }
    }

    /// The coordinate's value at which the two terms are closest, if they depend on it.
    fn solve(
        &self,
        coordinate: Coordinate,
        terms: [&Term<CallVariable>; 2],
        start: &Candidate,
    ) -> Option<f32> {
        let residual = |number: f32| {
            let case = coordinate.assign(start, self.scope.clamp_number(number).into());
            let outcome = case.model();
            let env = |variable: CallVariable| variable.read(&case, &outcome);
            let [left, right] = terms.map(|term| term.eval(&env));
            f64::from(left) - f64::from(right)
        };
        let [left, right] = terms.map(|term| term.eval(&start.env()));
        let current = start.env()(coordinate.input) as f32;
        let at_start = f64::from(left) - f64::from(right);
        let has_effect =
            [current + 1.0, current - 1.0, right].into_iter().any(|x| residual(x) != at_start);
        has_effect.then(|| self.scope.clamp_number(find_root(current, [right, left], residual)))
    }

    /// Solves for a zero of each critical term in turn. A `length` is small only if all of its
    /// components are, which no change to a single input can achieve.
    fn zero_critical_terms(
        &self,
        constraint: &Constraint,
        start: Candidate,
        rng: &mut Rng,
    ) -> Candidate {
        let mut candidate = start;
        for term in constraint.critical_terms() {
            for coordinate in Coordinate::candidates(constraint, rng) {
                let terms = [term, &Term::Constant(0.0)];
                if let Some(root) = self.solve(coordinate, terms, &candidate) {
                    candidate = self.evaluate(coordinate.assign(&candidate, root.into()));
                    break;
                }
            }
        }
        if candidate.cost < start.cost { candidate } else { start }
    }
}

/// A random number from −1 to 1.
pub fn signed_fraction(rng: &mut Rng) -> f32 {
    (rng.below(20_001) as f32 - 10_000.0) / 10_000.0
}

static FLOAT_INPUTS: LazyLock<Vec<CallVariable>> = LazyLock::new(|| {
    FloatInput::all()
        .map(|FloatInput { field, axis }| CallVariable::Input { field, axis })
        .collect()
});

static INTEGER_INPUTS: LazyLock<Vec<CallVariable>> = LazyLock::new(|| {
    let fields = Field::all().filter(|field| matches!(field.example_value(), Value::Integer(_)));
    fields.map(|field| CallVariable::Input { field, axis: 0 }).collect()
});

/// A direction in which the climber can move.
#[derive(Clone, Copy)]
struct Coordinate {
    input: CallVariable,
    /// The input is part of a position, and all other positions move with it.
    translates_all: bool,
}

impl Coordinate {
    /// The coordinates that may affect the constraint, the likeliest first.
    fn candidates(constraint: &Constraint, rng: &mut Rng) -> Vec<Coordinate> {
        let mut inputs: Vec<CallVariable> = Vec::new();
        let mut random_pool: &[CallVariable] = &[];
        for &variable in &constraint.variables {
            if let CallVariable::After { field, axis } = variable {
                inputs.push(CallVariable::Input { field, axis });
                random_pool = match constraint.formula {
                    Formula::Flag(_) => &[],
                    Formula::CompareInts(..) => &INTEGER_INPUTS,
                    _ => &FLOAT_INPUTS,
                };
            } else if variable.is_input() {
                inputs.push(variable);
            }
        }
        if inputs.len() > 1 {
            let first = rng.index(inputs.len());
            inputs.rotate_left(first);
        }
        if !random_pool.is_empty() {
            inputs.extend((0..RANDOM_INPUTS).map(|_| rng.pick(random_pool)));
        }
        let coordinate = |input: CallVariable| {
            let in_position =
                matches!(input, CallVariable::Input { field, .. } if is_position(field));
            Coordinate { input, translates_all: in_position && rng.chance(16) }
        };
        inputs.into_iter().map(coordinate).collect()
    }

    /// The candidate's case, with the input set to this value.
    fn assign(self, start: &Candidate, value: f64) -> Case {
        let mut case = start.case;
        if let (CallVariable::Input { axis, .. }, true) = (self.input, self.translates_all) {
            let mut offset = Vec3::ZERO;
            offset[axis] = (value - start.env()(self.input)) as f32;
            map_positions(&mut case, |position| position + offset);
        }
        self.input.write(&mut case, value);
        case
    }
}
