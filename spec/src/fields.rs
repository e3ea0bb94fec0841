//! Lets the workbench reach each field by its name. Neither behaviour nor public API.

use crate::{Tag, Vec2, Vec3};

/// One field of a `T`.
pub struct Field<T> {
    pub name: &'static str,
    pub doc: &'static str,
    pub get: fn(&T) -> Value,
    /// Takes a value of the field's own kind, and no other.
    pub set: fn(&mut T, Value),
}

/// Gives a new value, of the same kind, for each value of a field.
pub trait Map {
    fn map(&mut self, value: Value) -> Value;
}

/// Equal bit for bit, except that any NaN is identical to any other.
pub trait Identical {
    fn identical(&self, other: &Self) -> bool;
}

/// Every real number in it is within ± the bound, and so is not NaN.
pub trait Bounded {
    fn is_within(&self, bound: f32) -> bool;
}

impl<T: Copy + Into<Value>> Bounded for T {
    #[inline]
    fn is_within(&self, bound: f32) -> bool {
        let within = |number: f32| number.abs() <= bound;
        match (*self).into() {
            Value::Number(number) => within(number),
            Value::Pair(pair) => within(pair.x) & within(pair.y),
            Value::Vector(vector) => within(vector.x) & within(vector.y) & within(vector.z),
            Value::Flag(_) | Value::Integer(_) | Value::Tag(_) => true,
        }
    }
}

impl<T: Bounded> Bounded for Option<T> {
    fn is_within(&self, bound: f32) -> bool {
        self.as_ref().is_none_or(|inner| inner.is_within(bound))
    }
}

macro_rules! values {
    ($($kind:ident($type:ty): |$a:ident, $b:ident| $identical:expr,)+) => {
        /// What a field holds.
        #[derive(Clone, Copy, Debug, PartialEq)]
        pub enum Value { $($kind($type),)+ }

        impl Identical for Value {
            fn identical(&self, other: &Self) -> bool {
                match (self, other) {
                    $((Value::$kind(a), Value::$kind(b)) => a.identical(b),)+
                    _ => false,
                }
            }
        }

        $(
            impl Identical for $type {
                #[inline]
                fn identical(&self, other: &Self) -> bool {
                    let ($a, $b) = (self, other);
                    $identical
                }
            }

            impl From<$type> for Value {
                #[inline]
                fn from(value: $type) -> Value { Value::$kind(value) }
            }

            impl TryFrom<Value> for $type {
                type Error = Value;
                #[inline]
                fn try_from(value: Value) -> Result<$type, Value> {
                    if let Value::$kind(inner) = value { Ok(inner) } else { Err(value) }
                }
            }
        )+
    };
}

values! {
    Flag(bool): |a, b| a == b,
    Integer(i32): |a, b| a == b,
    Number(f32): |a, b| a.to_bits() == b.to_bits() || (a.is_nan() && b.is_nan()),
    Pair(Vec2): |a, b| a.x.identical(&b.x) && a.y.identical(&b.y),
    Vector(Vec3): |a, b| a.x.identical(&b.x) && a.y.identical(&b.y) && a.z.identical(&b.z),
    Tag(Tag): |a, b| a == b,
}

/// Declares a struct from one list of fields, meanings and defaults. Those under `parts` are
/// structs of their own.
macro_rules! state {
    (
        $(#[doc = $about:literal])+
        $name:ident {
            $($(#[doc = $doc:literal])+ $field:ident: $type:ty = $default:expr,)+
        }
        $(parts { $($(#[doc = $part_doc:literal])+ $part:ident: $part_type:ty,)+ })?
    ) => {
        $(#[doc = $about])+
        #[derive(Clone, Copy, Debug, PartialEq)]
        #[non_exhaustive]
        pub struct $name {
            $($(#[doc = $doc])+ pub $field: $type,)+
            $($($(#[doc = $part_doc])+ pub $part: $part_type,)+)?
        }

        impl Default for $name {
            fn default() -> Self {
                Self { $($field: $default,)+ $($($part: Default::default(),)+)? }
            }
        }

        impl $name {
            #[doc(hidden)]
            pub const FIELDS: &[$crate::fields::Field<$name>] = &[$($crate::fields::Field {
                name: stringify!($field),
                doc: concat!($($doc),+),
                get: |owner| owner.$field.into(),
                set: |owner, value| owner.$field = value.try_into().expect("the field's own kind"),
            }),+];

            /// Passes every field through the map, in order. Inlined, it is many times as
            /// fast as going through `FIELDS`.
            #[doc(hidden)]
            #[inline(always)]
            pub fn map_fields(&mut self, map: &mut impl $crate::fields::Map) {
                $(self.$field = map.map(self.$field.into()).try_into().unwrap_or(self.$field);)+
            }
        }

        // `Entity::speed` is that field's place in `FIELDS`: a name that the compiler checks.
        #[allow(non_camel_case_types, non_upper_case_globals)]
        const _: () = {
            enum Place { $($field),+ }
            impl $name { $(#[doc(hidden)] pub const $field: usize = Place::$field as usize;)+ }
        };

        #[doc(hidden)]
        impl $crate::fields::Bounded for $name {
            #[inline]
            fn is_within(&self, bound: f32) -> bool {
                $(self.$field.is_within(bound))&+ $($(& self.$part.is_within(bound))+)?
            }
        }

        #[doc(hidden)]
        impl $crate::fields::Identical for $name {
            #[inline]
            fn identical(&self, other: &Self) -> bool {
                $(self.$field.identical(&other.$field))&&+
                    $($(&& self.$part.identical(&other.$part))+)?
            }
        }
    };
}
pub(crate) use state;

impl<T: Identical> Identical for Option<T> {
    fn identical(&self, other: &Self) -> bool {
        match (self, other) {
            (Some(a), Some(b)) => a.identical(b),
            _ => self.is_none() && other.is_none(),
        }
    }
}

impl Identical for crate::Effects {
    fn identical(&self, other: &Self) -> bool {
        (self.jumped, self.fault) == (other.jumped, other.fault)
            && self.probe.identical(&other.probe)
    }
}
