//! What is promised of each public enum and struct.

use std::fmt::{Debug, Display};
use std::hash::Hash;

pub fn is_plain_data<T: Copy + Debug + PartialEq + Send + Sync>(_: T) {}
pub fn is_a_key<T: Copy + Debug + Eq + Hash + Send + Sync>(_: T) {}
pub fn shown(value: impl Display) -> String {
    value.to_string()
}

macro_rules! ids {
    ($enum:ident: $($variant:ident = $id:literal)+) => {$(
        is_a_key($enum::$variant);
        assert_eq!(const { $enum::$variant.id() }, $id);
        assert_eq!(shown($enum::$variant), $id);
        assert_eq!($enum::from_id($id), Some($enum::$variant));
        assert!($enum::ALL.contains(&$enum::$variant));
    )+};
}

macro_rules! fields {
    ($struct:ident: $($field:ident: $type:ty,)+) => {
        let mut value = $struct::default();
        $(let _: &mut $type = &mut value.$field;)+
        is_plain_data(value);
    };
}

pub(crate) use {fields, ids};
