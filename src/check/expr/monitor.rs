//! The runtime monitor of past-time temporal logic. It updates an expression's registers at each
//! step, in constant memory, for the calls of a history and for the frames of a run.
//!
//! A register that holds a truth value holds it as a signed branch distance (its *robustness*), so
//! that a search is guided through the temporal operators.

use super::branch_distance::Robustness;
use super::eval::zip_lanes;
use super::expression::Expression;
use super::formula::Formula;
use super::temporal::{Register, Signal};
use super::three_valued::kleene_fold;

/// The registers of one expression, in N independent lanes.
#[derive(Clone, Debug)]
pub struct Monitor<const N: usize = 1> {
    states: Vec<State<N>>,
    has_started: bool,
}

#[derive(Clone, Debug)]
struct State<const N: usize> {
    value: [f64; N],
    /// For `Previous`, the next value. For `Held`, for how many steps its formula has held.
    memory: [f64; N],
    /// For how many steps a `Held` needs its formula to hold.
    window: f64,
    // The rest is for three-valued logic, which needs only one lane.
    uncertainty: u32,
    next_uncertainty: u32,
    /// The lower and upper bounds on a `Held`'s `memory`.
    bounds: [f64; 2],
}

/// The variables of one step, some of which may be uncertain.
pub trait Observation<V> {
    fn read(&self, variable: V) -> f64;

    /// As [`Formula::eval_three_valued`] takes it.
    fn uncertainty(&self, variable: V) -> u32;
}

impl<const N: usize> Monitor<N> {
    /// `steps_in` converts the seconds of a `held` or a `recently` to steps.
    pub fn new<V>(expression: &Expression<V>, steps_in: impl Fn(f64) -> u32) -> Monitor<N> {
        let initial = |register: &Register<V>| {
            let (window, run) = match *register {
                Register::Held { seconds, held_before_start, .. } => {
                    let window = f64::from(steps_in(seconds)) + 1.0;
                    (window, if held_before_start { window } else { 0.0 })
                }
                _ => (0.0, 0.0),
            };
            State {
                value: [Robustness::NEVER.to_signal(); N],
                memory: [run; N],
                window,
                uncertainty: 0,
                next_uncertainty: 0,
                bounds: [run; 2],
            }
        };
        Monitor { states: expression.registers.iter().map(initial).collect(), has_started: false }
    }

    /// Advances to the next step. `read` returns a variable's value in each lane.
    pub fn step_lanes<V: Copy>(
        &mut self,
        expression: &Expression<V>,
        read: &impl Fn(V) -> [f64; N],
    ) {
        for (index, register) in expression.registers.iter().enumerate() {
            let signals = |signal| self.read_lanes(signal, read);
            let State { value, memory, window, .. } = self.states[index];
            let (value, memory) = match register {
                Register::First => ([f64::from(!self.has_started); N], memory),
                Register::Previous(signal) => {
                    let now = signals(*signal);
                    (if self.has_started { memory } else { now }, now)
                }
                Register::Since { kept, start } => {
                    let before = value.map(Robustness::from_signal);
                    let kept = kept.robustness_in_lanes(&signals);
                    let lasts = zip_lanes(&kept, &before, Robustness::and);
                    let starts = start.robustness_in_lanes(&signals);
                    (
                        zip_lanes(&starts, &lasts, |starts, lasts| starts.or(lasts).to_signal()),
                        memory,
                    )
                }
                Register::Held { formula, .. } => {
                    let now = formula.robustness_in_lanes(&signals);
                    let runs = zip_lanes(&memory, &now, |run, now| extend_run(run, now.holds()));
                    (zip_lanes(&runs, &now, |run, now| held_robustness(now, run / window)), runs)
                }
            };
            (self.states[index].value, self.states[index].memory) = (value, memory);
        }
        self.has_started = true;
    }

    /// A signal at the current step, whose variables `read` returns.
    #[inline]
    pub fn read_lanes<V>(&self, signal: Signal<V>, read: &impl Fn(V) -> [f64; N]) -> [f64; N] {
        match signal {
            Signal::Variable(variable) => read(variable),
            Signal::Register(index) => self.states[index].value,
        }
    }
}

fn extend_run(run: f64, holds: bool) -> f64 {
    if holds { run + 1.0 } else { 0.0 }
}

/// The distance to true falls first as the formula comes to hold, and then as the window fills.
fn held_robustness(now: Robustness, filled: f64) -> f64 {
    if filled >= 1.0 { now.to_signal() } else { -(now.distance_to(true) + (1.0 - filled)) }
}

impl Monitor {
    /// Advances to the next step, in three-valued logic, and returns that step's values.
    pub fn step<'a, V: Copy, O: Observation<V>>(
        &'a mut self,
        expression: &Expression<V>,
        observation: &'a O,
    ) -> Valuation<'a, O> {
        if expression.registers.is_empty() {
            return self.valuation(observation);
        }
        let had_started = self.has_started;
        let before: Vec<bool> = self.states.iter().map(|state| state.value[0] > 0.0).collect();
        self.step_lanes(expression, &|variable| [observation.read(variable)]);
        for (index, register) in expression.registers.iter().enumerate() {
            let now = self.valuation(observation);
            let mut state = self.states[index].clone();
            state.uncertainty = match register {
                Register::First => 0,
                Register::Previous(signal) => {
                    let current = now.uncertainty(*signal);
                    let earlier = std::mem::replace(&mut state.next_uncertainty, current);
                    if had_started { earlier } else { current }
                }
                Register::Since { kept, start } => {
                    let before = (state.uncertainty == 0).then_some(before[index]);
                    let lasts = kleene_fold(false, [now.evaluate(kept), before]);
                    kleene_fold(true, [now.evaluate(start), lasts]).is_none().into()
                }
                Register::Held { formula, .. } => {
                    let (holds, [least, most]) = (now.evaluate(formula), state.bounds);
                    state.bounds = [
                        extend_run(least, holds == Some(true)),
                        extend_run(most, holds != Some(false)),
                    ];
                    let [surely, perhaps] = state.bounds.map(|run| run >= state.window);
                    (surely != perhaps).into()
                }
            };
            self.states[index] = state;
        }
        self.valuation(observation)
    }

    /// The values of the current step, which must be the one observed.
    pub fn valuation<'a, O>(&'a self, observation: &'a O) -> Valuation<'a, O> {
        Valuation { monitor: self, observation }
    }
}

/// The value of every signal at one step.
pub struct Valuation<'a, O> {
    monitor: &'a Monitor,
    observation: &'a O,
}

impl<O> Valuation<'_, O> {
    pub fn read<V>(&self, signal: Signal<V>) -> f64
    where
        O: Observation<V>,
    {
        self.monitor.read_lanes(signal, &|variable| [self.observation.read(variable)])[0]
    }

    pub fn uncertainty<V>(&self, signal: Signal<V>) -> u32
    where
        O: Observation<V>,
    {
        match signal {
            Signal::Variable(variable) => self.observation.uncertainty(variable),
            Signal::Register(index) => self.monitor.states[index].uncertainty,
        }
    }

    /// `None` if the answer depends on something uncertain.
    pub fn evaluate<V: Copy>(&self, formula: &Formula<Signal<V>>) -> Option<bool>
    where
        O: Observation<V>,
    {
        formula.eval_three_valued(&|signal| self.read(signal), &|signal| self.uncertainty(signal))
    }
}

#[cfg(test)]
mod tests {
    use followspec_calls::generator::{RandomSource, Rng};

    use super::*;
    use crate::expr::{Binding, NameResolver};

    /// The flags `a` and `b`, at one step a second. `None` is unknown, and reads as false.
    #[derive(Clone, Copy)]
    struct Flags([Option<bool>; 2]);

    impl Observation<usize> for Flags {
        fn read(&self, variable: usize) -> f64 {
            (self.0[variable] == Some(true)).into()
        }

        fn uncertainty(&self, variable: usize) -> u32 {
            self.0[variable].is_none().into()
        }
    }

    struct FlagResolver;

    impl NameResolver for FlagResolver {
        type Variable = usize;

        fn resolve(&self, name: &str) -> Result<Binding<usize>, String> {
            Ok(Binding::Flag(usize::from(name == "b")))
        }

        fn resolve_fired(
            &self,
            _: &str,
            _: followspec_spec::Rule,
        ) -> Result<Binding<usize>, String> {
            unreachable!()
        }

        fn followers(&self) -> Option<Vec<(String, usize)>> {
            Some(Vec::new())
        }
    }

    /// A random text, and its truth at each step, straight from the definitions.
    fn random_formula(depth: u32, trace: &[[bool; 2]], rng: &mut Rng) -> (String, Vec<bool>) {
        let at_each = |truth: &dyn Fn(usize) -> bool| (0..trace.len()).map(truth).collect();
        if depth == 0 {
            return match rng.below(5) {
                0 => ("first".into(), at_each(&|n| n == 0)),
                1 | 2 => ("a".into(), at_each(&|n| trace[n][0])),
                _ => ("b".into(), at_each(&|n| trace[n][1])),
            };
        }
        let (left, p) = random_formula(depth - 1, trace, rng);
        let (right, q) = random_formula(rng.below(depth), trace, rng);
        let t = rng.index(4);
        match rng.below(8) {
            0 => (format!("previous({left})"), at_each(&|n| p[n.saturating_sub(1)])),
            1 => (format!("once({left})"), at_each(&|n| p[..=n].contains(&true))),
            2 => (
                format!("held({left}, {t})"),
                at_each(&|n| n >= t && !p[n - t..=n].contains(&false)),
            ),
            3 => (
                format!("recently({left}, {t})"),
                at_each(&|n| p[n.saturating_sub(t)..=n].contains(&true)),
            ),
            4 => (format!("(not {left})"), at_each(&|n| !p[n])),
            5 => (format!("({left} or {right})"), at_each(&|n| p[n] || q[n])),
            _ => (
                format!("({left} since {right})"),
                at_each(&|n| (0..=n).any(|m| q[m] && !p[m + 1..=n].contains(&false))),
            ),
        }
    }

    fn monitored(text: &str, steps: impl Iterator<Item = Flags>) -> Vec<Option<bool>> {
        let expression = Expression::parse(text, &FlagResolver).unwrap();
        let mut monitor = Monitor::new(&expression, |seconds| seconds as u32);
        steps
            .map(|flags| monitor.step(&expression, &flags).evaluate(&expression.formula()))
            .collect()
    }

    fn random_trace(rng: &mut Rng) -> Vec<[bool; 2]> {
        (0..12).map(|_| [rng.chance(24), rng.chance(8)]).collect()
    }

    #[test]
    fn the_monitor_agrees_with_the_definitions() {
        for seed in 0..3000 {
            let rng = &mut Rng::new(seed, 0);
            let trace = random_trace(rng);
            let (text, expected) = random_formula(4, &trace, rng);
            let found = monitored(&text, trace.iter().map(|step| Flags(step.map(Some))));
            assert_eq!(
                found,
                Vec::from_iter(expected.into_iter().map(Some)),
                "{text} on {trace:?}"
            );
        }
    }

    #[test]
    fn what_is_known_does_not_depend_on_what_is_hidden() {
        let mut counts = [0; 2];
        for seed in 0..3000 {
            let rng = &mut Rng::new(seed, 1);
            let trace = random_trace(rng);
            let (text, expected) = random_formula(4, &trace, rng);
            let hide = |step: &[bool; 2]| Flags(step.map(|flag| rng.chance(26).then_some(flag)));
            for (found, expected) in
                monitored(&text, trace.iter().map(hide)).into_iter().zip(expected)
            {
                assert!(found.is_none_or(|found| found == expected), "{text} on {trace:?}");
                counts[usize::from(found.is_some())] += 1;
            }
        }
        assert!(counts[0] > 1000 && counts[1] > 4 * counts[0], "{counts:?}");
    }

    #[test]
    fn the_distance_to_held_falls_as_its_window_fills() {
        let expression = Expression::parse("held(a, 3)", &FlagResolver).unwrap();
        let mut monitor = Monitor::new(&expression, |seconds| seconds as u32);
        let distances = [false, true, true, true, true].map(|a| {
            let flags = Flags([Some(a); 2]);
            let now = monitor.step(&expression, &flags);
            expression.robustness(&|signal| now.read(signal)).distance_to(true)
        });
        assert_eq!(distances, [2.0, 0.75, 0.5, 0.25, 0.0]);
    }
}
