//! A column of any kind, read out as plain numbers.

use super::column::LaneAccess;
use followspec_spec::fields::Value;

/// One component of the value in each of the first N lanes.
pub fn lanes_to_f64<C: LaneAccess<Scalar: Into<Value>>, const N: usize>(
    column: &C,
    component: usize,
) -> [f64; N] {
    std::array::from_fn(|lane| value_to_f64(column.get_lane(lane).into(), component))
}

/// A flag is 0 or 1.
#[cfg_attr(optimised, inline(always))]
pub fn value_to_f64(value: Value, component: usize) -> f64 {
    match value {
        Value::Flag(flag) => flag.into(),
        Value::Integer(integer) => integer.into(),
        Value::Tag(tag) => (tag as u8).into(),
        Value::Number(number) => number.into(),
        Value::Pair(pair) => pair[component].into(),
        Value::Vector(vector) => vector[component].into(),
    }
}
