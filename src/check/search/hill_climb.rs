//! Hill climbing on branch distance: changes one input at a time, until a history meets a set of
//! constraints.
//!
//! A flag or an integer is simply assigned. For a comparison of floats, the model is treated as a
//! black-box function of the input, and root finding gives the value at which the operands are
//! equal.

use std::sync::LazyLock;

use super::decompose::{CallTerm, Constraint, StepVariable};
use crate::expr::{Formula, Term};
use crate::property::{CallVariable, Scope};
use followspec_calls::generator::{
    FloatInput, RandomSource, Rng, find_root, is_position, map_positions, nearby_floats,
};
use followspec_calls::{Case, Field, Step};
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

/// The cost of a call that an earlier one has taken out of scope. It outweighs any constraint.
const OUT_OF_SCOPE_COST: f64 = 1e9;

/// A history, and how far it is from meeting the constraints.
#[derive(Clone)]
pub struct Candidate {
    pub steps: Vec<Step>,
    /// Zero if all constraints are met.
    pub cost: f64,
}

impl Candidate {
    pub fn meets(&self, constraint: &Constraint) -> bool {
        constraint.is_met(&self.steps)
    }
}

pub struct HillClimber<'a> {
    pub constraints: Vec<Constraint<'a>>,
    pub scope: Scope,
    /// The call, if it may not be changed.
    pub call: Option<Call>,
}

impl HillClimber<'_> {
    /// The history with the call at `index` replaced or appended, and brought into scope. The model is
    /// run from there on.
    pub fn replace(&self, steps: &[Step], index: usize, mut case: Case) -> Vec<Step> {
        case.call = self.call.unwrap_or(case.call);
        let later = steps.iter().skip(index + 1).map(|step| step.case);
        let mut changed = Vec::with_capacity(steps.len().max(index + 1));
        changed.extend_from_slice(&steps[..index]);
        for wanted in [self.scope.clamp_case(case)].into_iter().chain(later) {
            let case = changed.last().map_or(wanted, |last: &Step| last.next_case(&wanted));
            changed.push(Step::on_model(case));
        }
        changed
    }

    pub fn evaluate(&self, steps: Vec<Step>) -> Candidate {
        let strays = steps[1..].iter().filter(|step| !self.scope.contains(&step.case)).count();
        let mut cost = strays as f64 * OUT_OF_SCOPE_COST;
        for constraint in &self.constraints {
            let distance = constraint
                .formula
                .robustness(&constraint.env(&steps))
                .distance_to(constraint.truth);
            if distance > 0.0 {
                cost += constraint.weight * (UNMET_COST + distance / (1.0 + distance));
            }
        }
        Candidate { steps, cost }
    }

    /// The history with the coordinate set to this value.
    fn assign(&self, coordinate: Coordinate, start: &Candidate, value: f64) -> Vec<Step> {
        let Coordinate { step, input, translates_all } = coordinate;
        let mut case = start.steps[step].case;
        if let (CallVariable::Input { axis, .. }, true) = (input, translates_all) {
            let mut offset = Vec3::ZERO;
            offset[axis] = (value - input.read(&start.steps[step])) as f32;
            map_positions(&mut case, |position| position + offset);
        }
        input.write(&mut case, value);
        self.replace(&start.steps, step, case)
    }

    /// Makes one attempt at each unmet constraint that passes the filter.
    pub fn repair(
        &self,
        mut candidate: Candidate,
        filter: impl Fn(&Constraint) -> bool,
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
        for coordinate in Coordinate::candidates(constraint, &start.steps, rng) {
            let Some(candidate) = self.line_search(coordinate, constraint, &start, rng) else {
                continue;
            };
            if candidate.meets(constraint) && candidate.cost <= start.cost {
                return candidate;
            }
            let breaks_little = candidate.cost < start.cost + 2.0 * UNMET_COST * constraint.weight;
            let is_progress =
                candidate.cost < start.cost || (candidate.meets(constraint) && breaks_little);
            if is_progress && best.as_ref().is_none_or(|best| candidate.cost < best.cost) {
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
        let at = |value: f64| self.evaluate(self.assign(coordinate, start, value));
        let meets = |candidate: &Candidate| candidate.meets(constraint);
        let special = f64::from(rng.pick(&SPECIAL_FLOATS));
        match constraint.formula {
            Formula::Flag(_) => Some(at(constraint.truth.into())),
            Formula::CompareInts(left, _, right) => {
                let env = constraint.env(&start.steps);
                let operands = [right, left].map(|operand| operand.eval(&env) as f64);
                let step = rng.pick(&[1.0, -1.0, 1.0, -1.0, 2.0, -2.0]);
                let around = |value: f64| [value, value + step, value - step];
                operands.into_iter().flat_map(around).map(at).find(meets)
            }
            Formula::CompareFloats(left, _, right) | Formula::Same(left, right) => {
                let Some(root) = self.solve(coordinate, constraint, [left, right], start) else {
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
        constraint: &Constraint,
        terms: [&CallTerm; 2],
        start: &Candidate,
    ) -> Option<f32> {
        let residual = |number: f32| {
            let steps = self.assign(coordinate, start, self.scope.clamp_number(number).into());
            let [left, right] = terms.map(|term| term.eval(&constraint.env(&steps)));
            f64::from(left) - f64::from(right)
        };
        let [left, right] = terms.map(|term| term.eval(&constraint.env(&start.steps)));
        let current = coordinate.input.read(&start.steps[coordinate.step]) as f32;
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
        let mut candidate = start.clone();
        for term in constraint.critical_terms() {
            for coordinate in Coordinate::candidates(constraint, &candidate.steps, rng) {
                let terms = [term, &Term::Constant(0.0)];
                if let Some(root) = self.solve(coordinate, constraint, terms, &candidate) {
                    candidate = self.evaluate(self.assign(coordinate, &candidate, root.into()));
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
    /// The index of the call whose input it is.
    step: usize,
    input: CallVariable,
    /// The input is part of a position, and all other positions of that call move with it.
    translates_all: bool,
}

impl Coordinate {
    /// The coordinates that may affect the constraint, the likeliest first.
    fn candidates(constraint: &Constraint, steps: &[Step], rng: &mut Rng) -> Vec<Coordinate> {
        let mut inputs: Vec<StepVariable> = Vec::new();
        let mut random_pool: &[CallVariable] = &[];
        for &(step, variable) in &constraint.variables {
            let input = match variable {
                CallVariable::After { field, axis } => CallVariable::Input { field, axis },
                _ if variable.is_input() => variable,
                _ => continue,
            };
            inputs.push((step, input));
            // An output, or an input that an earlier call has had the chance to change.
            if input != variable || source_step(steps, step, input) != step {
                random_pool = match constraint.formula {
                    Formula::Flag(_) => &[],
                    Formula::CompareInts(..) => &INTEGER_INPUTS,
                    _ => &FLOAT_INPUTS,
                };
            }
        }
        if inputs.len() > 1 {
            let first = rng.index(inputs.len());
            inputs.rotate_left(first);
        }
        if !random_pool.is_empty() {
            let last = constraint.last_step();
            inputs
                .extend((0..RANDOM_INPUTS).map(|_| (step_up_to(last, rng), rng.pick(random_pool))));
        }
        let coordinate = |(step, input): StepVariable| {
            let in_position =
                matches!(input, CallVariable::Input { field, .. } if is_position(field));
            let step = source_step(steps, step, input);
            Coordinate { step, input, translates_all: in_position && rng.chance(16) }
        };
        inputs.into_iter().map(coordinate).collect()
    }
}

/// The latest call, up to this one, at which the input is free, and not carried from the one before.
fn source_step(steps: &[Step], step: usize, input: CallVariable) -> usize {
    let CallVariable::Input { field, .. } = input else { return step };
    (1..=step).rfind(|&at| !field.is_carried(steps[at - 1].outcome.after.kinematic)).unwrap_or(0)
}

/// The index `last` half of the time, and otherwise any up to it.
pub fn step_up_to(last: usize, rng: &mut Rng) -> usize {
    if last == 0 || rng.chance(16) { last } else { rng.index(last + 1) }
}
