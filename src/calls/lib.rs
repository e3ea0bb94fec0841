//! One call of the model, as data: its input ([`Case`]), its result ([`Outcome`]), access to their
//! fields by name ([`Field`], [`Output`]), and its execution path ([`Trace`]). Consecutive calls on
//! one follower are a [`History`].
//!
//! | module | job |
//! |---|---|
//! | [`record`] | reads and writes calls as JSON |
//! | [`generator`] | generates random calls and histories, and shrinks them |
//! | [`explain`] | says why a call did what it did |
//! | [`rounding`] | decides whether rounding explains a different answer |
//! | [`port`] | the interface to a third party's implementation |
//!
//! Invariant: this crate opens no files and starts no processes. It learns what the model does by
//! running it and from its typed catalogue, and never reimplements a rule.

mod case;
pub mod explain;
mod field;
pub mod generator;
mod history;
mod laws;
mod output;
pub mod port;
mod reading_override;
pub mod record;
pub mod rounding;
mod trace;

pub use case::{Case, Implementation, Outcome};
pub use field::{DisplayValue, Field, Part, components, with_component};
pub use history::{History, Step};
pub use laws::{LawResults, LawSet};
pub use output::{DEFAULT_TOLERANCE, Output, OutputSet, is_close};
pub use reading_override::{Followjump, ReadingOverride, toggle_erratum};
pub use trace::{Trace, TraceEvent};

// For `field!`.
#[doc(hidden)]
pub use followspec_spec as spec;
