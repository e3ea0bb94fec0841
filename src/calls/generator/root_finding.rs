//! Root finding on functions of an `f32`, accurate to the last bit.
//!
//! The functions run the model, so they may be discontinuous or flat. The boundary solver and the
//! search for a user's condition each bracket a root with their own guesses, and then bisect.

/// A root of `f` near `start`, or a sign change, or else the best point that was tried.
///
/// It tries the guesses, then three steps of Newton's method, then some distant points, and bisects
/// as soon as it has a bracket.
pub fn find_root(start: f32, guesses: [f32; 2], mut f: impl FnMut(f32) -> f64) -> f32 {
    let mut best = Point { x: start, y: f(start) };
    let mut guesses = guesses.into_iter();
    let mut newton_steps = 0..3;
    let mut distant =
        [start + 4.0, start - 4.0, start + 64.0, start - 64.0, 0.0, 1e4, -1e4].into_iter();
    while best.y != 0.0 {
        let newton = || newton_steps.next().map(|_| best.newton_step(&mut f));
        let Some(x) = guesses.next().or_else(newton).or_else(|| distant.next()) else { break };
        let y = f(x);
        if y * best.y < 0.0 && x.is_finite() && best.x.is_finite() {
            return bisect(best.x, x, f);
        }
        if y.abs() < best.y.abs() || best.y.is_nan() {
            best = Point { x, y };
        }
    }
    best.x
}

#[derive(Clone, Copy)]
struct Point {
    x: f32,
    y: f64,
}

impl Point {
    /// The slope is a finite difference. The step overshoots by 1%, so that it brackets the root.
    fn newton_step(self, f: &mut impl FnMut(f32) -> f64) -> f32 {
        let step = self.x.abs().max(1.0) / 1024.0;
        let slope = (f(self.x + step) - self.y) / f64::from(step);
        let x = self.x - (1.01 * self.y / slope) as f32;
        if x.is_finite() { x } else { self.x }
    }
}

/// A root of `f` between `start` and `end`, or else the float just past a sign change.
pub fn bisect(start: f32, end: f32, mut f: impl FnMut(f32) -> f64) -> f32 {
    let at_start = f(start);
    let (mut near, mut beyond) = (to_ordinal(start), to_ordinal(end));
    while near.abs_diff(beyond) > 1 {
        let middle = near.midpoint(beyond);
        match f(from_ordinal(middle)) {
            0.0 => return from_ordinal(middle),
            y if y * at_start > 0.0 => near = middle,
            _ => beyond = middle,
        }
    }
    from_ordinal(beyond)
}

/// A float's index in the order of all floats. Bisecting these ends at two adjacent floats.
fn to_ordinal(x: f32) -> i32 {
    let magnitude = x.abs().to_bits() as i32;
    if x < 0.0 { -magnitude } else { magnitude }
}

fn from_ordinal(ordinal: i32) -> f32 {
    f32::from_bits(ordinal.unsigned_abs()).copysign(ordinal as f32)
}

/// `x`, its two adjacent floats, and then `x` plus and minus each step. Callers search these for a
/// value on the wanted side of a root.
pub fn nearby_floats(x: f32, steps: impl IntoIterator<Item = f32>) -> impl Iterator<Item = f32> {
    let further = steps.into_iter().flat_map(move |step| [x + step, x - step]);
    [x, x.next_up(), x.next_down()].into_iter().chain(further)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn bisection_ends_on_the_first_float_past_a_jump() {
        let jump = |x: f32| if x > 0.1 { 1.0 } else { -1.0 };
        assert_eq!(bisect(-5.0, 1e30, jump), 0.1_f32.next_up());
        assert_eq!(bisect(1e30, -5.0, jump), 0.1);
    }

    #[test]
    fn a_root_is_found_without_a_good_guess() {
        assert_eq!(find_root(1.0, [1.0, 1.0], |x| f64::from(x * x) - 52.5625), 7.25);
    }

    #[test]
    fn without_a_root_the_best_point_is_returned() {
        assert_eq!(find_root(5.0, [3.0, 0.0], |x| f64::from(x.abs()) + 1.0), 0.0);
    }
}
