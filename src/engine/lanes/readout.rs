//! A column of any kind, read out as plain numbers.

use super::column::Column;
use followspec_spec::fields::Value;

/// One component of the value in each of the first N lanes.
pub fn numbers<C: Column<One: Into<Value>>, const N: usize>(
    column: &C,
    component: usize,
) -> [f64; N] {
    std::array::from_fn(|lane| number(column.get(lane).into(), component))
}

/// A flag is 0 or 1.
#[cfg_attr(optimised, inline(always))]
pub fn number(value: Value, component: usize) -> f64 {
    match value {
        Value::Flag(flag) => flag.into(),
        Value::Integer(integer) => integer.into(),
        Value::Tag(tag) => (tag as u8).into(),
        Value::Number(number) => number.into(),
        Value::Pair(pair) => pair[component].into(),
        Value::Vector(vector) => vector[component].into(),
    }
}
