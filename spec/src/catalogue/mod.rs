//! Every rule, erratum, law and quirk: its public id, and its entry in words.
//!
//! This is for looking things up; the behaviour is in the files beside this folder. The reference
//! and `followspec explain` are made from these entries.

mod errata;
mod laws;
mod quirks;
mod rules;

pub use errata::Erratum;
pub use laws::Law;
pub use quirks::Quirk;
pub use rules::Rule;

/// Declares an enum whose variants have an id and an entry.
macro_rules! catalogue {
    (
        $(#[doc = $about:literal])+
        $name:ident { $($(#[doc = $entry:literal])+ $variant:ident = $id:literal,)+ }
    ) => {
        $(#[doc = $about])+
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        pub enum $name {
            $($(#[doc = $entry])+ $variant,)+
        }

        impl $name {
            /// Every one. A later release may add more, anywhere in the list.
            pub const ALL: &[$name] = &[$($name::$variant),+];

            /// The name in records, on the command line and in the reference.
            pub const fn id(self) -> &'static str {
                match self { $($name::$variant => $id,)+ }
            }

            /// The one with this id.
            pub fn from_id(id: &str) -> Option<$name> {
                Self::ALL.iter().copied().find(|it| it.id() == id)
            }

            #[doc(hidden)]
            pub const fn entry(self) -> &'static str {
                match self { $($name::$variant => concat!($($entry, "\n"),+),)+ }
            }
        }

        impl std::fmt::Display for $name {
            fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
                f.pad(self.id())
            }
        }
    };
}
pub(crate) use catalogue;
