//! Generating and shrinking the fields of a struct.

use super::generate::Dice;
use crate::fields::{Field, Identical, Value};
use crate::{Tag, Vec2, Vec3};

/// Gives some fields new values. Most keep their own, since many flags end a call at once.
pub fn vary<T>(owner: &mut T, fields: &[Field<T>], dice: &mut Dice) {
    let in_sixteen = dice.one_of(&[0, 1, 2, 4, 4, 8]);
    for field in fields {
        if dice.roll(16) < in_sixteen {
            let value = match (field.get)(owner) {
                Value::Flag(flag) => Value::Flag(!flag),
                Value::Integer(_) => integer(dice).into(),
                Value::Number(_) => number(dice).into(),
                Value::Pair(_) => Vec2::new(number(dice), number(dice)).into(),
                Value::Vector(_) => vector(dice).into(),
                Value::Tag(_) => dice.one_of(Tag::ALL).into(),
            };
            (field.set)(owner, value);
        }
    }
}

pub fn integer(dice: &mut Dice) -> i32 {
    match dice.roll(8) {
        0..6 => dice.one_of(&[0, 1, 2, 3, -1, -2]),
        6 => dice.roll(20_000) as i32,
        _ => dice.one_of(&[i32::MIN, i32::MAX]),
    }
}

/// Mostly a small multiple of 1/8, so that numbers often tie.
fn number(dice: &mut Dice) -> f32 {
    let size = match dice.roll(16) {
        0..12 => dice.roll(25) as f32 / 8.0,
        12..15 => dice.roll(30_001) as f32 / 1000.0,
        _ => dice.roll(10_001) as f32,
    };
    size * dice.one_of(&[1.0, -1.0])
}

pub fn vector(dice: &mut Dice) -> Vec3 {
    Vec3::new(number(dice), number(dice), number(dice))
}

/// Copies with one field back at its default, and then copies with one field rounder or smaller.
pub fn simpler<T: Copy + Default>(owner: &T, fields: &[Field<T>]) -> Vec<T> {
    let (mut reset, mut smaller) = (Vec::new(), Vec::new());
    for field in fields {
        let with = |value: Value| {
            let mut copy = *owner;
            (field.set)(&mut copy, value);
            copy
        };
        let (value, default) = ((field.get)(owner), (field.get)(&T::default()));
        if !value.identical(&default) {
            reset.push(with(default));
            smaller.extend(smaller_values(value).into_iter().map(with));
        }
    }
    [reset, smaller].concat()
}

fn smaller_values(value: Value) -> Vec<Value> {
    match value {
        Value::Flag(_) | Value::Tag(_) => Vec::new(),
        Value::Integer(integer) => toward_zero(integer).map(Value::from).collect(),
        Value::Number(number) => smaller_numbers(number).into_iter().map(Value::from).collect(),
        Value::Pair(pair) => smaller_parts(pair.to_array(), |parts| Vec2::from(parts).into()),
        Value::Vector(vector) => smaller_parts(vector.to_array(), |parts| Vec3::from(parts).into()),
    }
}

fn smaller_parts<const N: usize>(parts: [f32; N], join: fn([f32; N]) -> Value) -> Vec<Value> {
    let mut values: Vec<Value> = Vec::new();
    for axis in 0..N {
        for number in smaller_numbers(parts[axis]) {
            let mut smaller = parts;
            smaller[axis] = number;
            values.push(join(smaller));
        }
    }
    values
}

/// A whole number goes toward zero, and any other to a whole one.
fn smaller_numbers(number: f32) -> Vec<f32> {
    let whole = number as i16;
    if number.identical(&f32::from(whole)) {
        toward_zero(whole.into()).map(|smaller| smaller as f32).collect()
    } else {
        vec![whole.into(), whole.saturating_add(number.signum() as i16).into()]
    }
}

/// Zero, half the integer, three quarters of it, and so on.
fn toward_zero(integer: i32) -> impl Iterator<Item = i32> {
    let steps = std::iter::successors(Some(integer), |step| Some(step / 2));
    steps.take_while(|&step| step != 0).map(move |step| integer - step)
}
