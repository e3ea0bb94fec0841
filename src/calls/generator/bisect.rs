//! Finds where a function of a float changes its sign, to the last bit.

/// A number between `start` and `end` at which the excess is zero, or else the first at which it no
/// longer has the sign that it has at `start`.
pub fn bisect(start: f32, end: f32, mut excess: impl FnMut(f32) -> f64) -> f32 {
    let first = excess(start);
    let (mut near, mut beyond) = (rank(start), rank(end));
    while near.abs_diff(beyond) > 1 {
        let middle = near.midpoint(beyond);
        match excess(unrank(middle)) {
            0.0 => return unrank(middle),
            found if found * first > 0.0 => near = middle,
            _ => beyond = middle,
        }
    }
    unrank(beyond)
}

/// A float's place in the order of all floats, so that bisection ends at two neighbours.
fn rank(number: f32) -> i32 {
    let magnitude = number.abs().to_bits() as i32;
    if number < 0.0 { -magnitude } else { magnitude }
}

fn unrank(rank: i32) -> f32 {
    f32::from_bits(rank.unsigned_abs()).copysign(rank as f32)
}
