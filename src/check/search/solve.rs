//! Where a function of one number comes nearest to zero.

use followspec_calls::generator::bisect;

/// A number at which `excess` is zero, or changes its sign, or else is the least that was seen.
///
/// The function is a user's arithmetic on the model's answers, so it may jump, or be flat.
pub fn nearest_zero(start: f32, guesses: [f32; 2], mut excess: impl FnMut(f32) -> f64) -> f32 {
    let mut best = Probe { number: start, excess: excess(start) };
    let leaps = [start + 4.0, start - 4.0, start + 64.0, start - 64.0, 0.0, 1e4, -1e4];
    let mut guesses = guesses.into_iter();
    let mut leaps = leaps.into_iter();
    let mut tangents = 0..3;
    while best.excess != 0.0 {
        let tangent = || tangents.next().map(|_| best.along_the_tangent(&mut excess));
        let Some(number) = guesses.next().or_else(tangent).or_else(|| leaps.next()) else { break };
        let probe = Probe { number, excess: excess(number) };
        if probe.excess * best.excess < 0.0 && number.is_finite() && best.number.is_finite() {
            return bisect(best.number, number, excess);
        }
        if probe.excess.abs() < best.excess.abs() || best.excess.is_nan() {
            best = probe;
        }
    }
    best.number
}

#[derive(Clone, Copy)]
struct Probe {
    number: f32,
    excess: f64,
}

impl Probe {
    /// A step of Newton's method, which goes a little too far so as to cross the zero.
    fn along_the_tangent(self, excess: &mut impl FnMut(f32) -> f64) -> f32 {
        let step = self.number.abs().max(1.0) / 1024.0;
        let slope = (excess(self.number + step) - self.excess) / f64::from(step);
        let number = self.number - (1.01 * self.excess / slope) as f32;
        if number.is_finite() { number } else { self.number }
    }
}

/// The number itself, and then others on both sides of it, ever further away.
pub fn outward(number: f32) -> impl Iterator<Item = f32> {
    let steps = [1e-7, 1e-6, 1e-4, 1e-2, 1.0].map(|share| share * number.abs().max(1.0));
    let further = steps.into_iter().flat_map(move |step| [number + step, number - step]);
    [number, number.next_up(), number.next_down()].into_iter().chain(further)
}
