//! Inputs for proptest, made from the table of fields, and independent of `verify`'s generator.

use followspec::call::{Case, Field, Part};
use followspec::spec::fields::Value;
use followspec::spec::{Call, Erratum, Reading, Tag, Vec2, Vec3};
use proptest::prelude::*;
use proptest::sample::{select, subsequence};

pub fn number() -> impl Strategy<Value = f32> + Clone {
    prop_oneof![
        12 => (-24..=24).prop_map(|eighths| eighths as f32 / 8.0),
        4 => -30.0_f32..30.0,
        1 => prop::num::f32::ANY | prop::num::f32::SIGNALING_NAN,
    ]
}

fn value(field: Field) -> BoxedStrategy<Value> {
    let integer =
        prop_oneof![4 => -2..4, 1 => any::<i32>(), 1 => select(&[i32::MIN, i32::MAX][..])];
    match field.kind() {
        Value::Flag(_) => any::<bool>().prop_map(Value::from).boxed(),
        Value::Integer(_) => integer.prop_map(Value::from).boxed(),
        Value::Number(_) => number().prop_map(Value::from).boxed(),
        Value::Pair(_) => [number(), number()].prop_map(|pair| Vec2::from(pair).into()).boxed(),
        Value::Vector(_) => {
            [number(), number(), number()].prop_map(|vector| Vec3::from(vector).into()).boxed()
        }
        Value::Tag(_) => select(Tag::ALL).prop_map(Value::from).boxed(),
    }
}

/// Fields to set. A failure shrinks by dropping them.
pub fn changes(parts: &[Part], most: usize) -> impl Strategy<Value = Vec<(Field, Value)>> + use<> {
    let fields: Vec<Field> = parts.iter().flat_map(|part| part.fields()).collect();
    let change = select(fields).prop_flat_map(|field| (Just(field), value(field)));
    prop::collection::vec(change, 0..=most)
}

pub fn reading() -> impl Strategy<Value = Reading> {
    let any = subsequence(Erratum::ALL, 0..=Erratum::ALL.len()).prop_map(Reading::from_iter);
    prop_oneof![Just(Reading::DOCUMENTED), Just(Reading::OBSERVED), any]
}

pub fn case() -> impl Strategy<Value = Case> {
    let parts: Vec<Part> = Part::all().collect();
    let present = [prop::bool::weighted(0.9), prop::bool::weighted(0.95)];
    let goal = (value(Field::named("following.position").unwrap()), select(Tag::ALL));
    (select(Call::ALL), reading(), present, goal, changes(&parts, 40)).prop_map(
        |(call, reading, [player, following], (goal, tag), changes)| {
            let mut case = Case::new(call, reading);
            Part::Player.set_present(&mut case, player);
            Part::Following.set_present(&mut case, following);
            if let Some(following) = &mut case.world.following {
                following.position = goal.try_into().unwrap();
                following.tag = tag;
            }
            for (field, value) in changes {
                field.set(&mut case, value);
            }
            case
        },
    )
}
