//! One call as data: its input, its outcome, the fields of both, and what happened inside it.

mod case;
pub mod explain;
mod field;
pub mod generator;
mod implementation;
mod output;
pub mod port;
mod reading;
pub mod record;
mod trace;
mod value;

pub use case::{Case, Outcome};
pub use field::{Field, Part};
pub use implementation::Implementation;
pub use output::{DEFAULT_TOLERANCE, Output, OutputSet, is_close};
pub use reading::{Followjump, ReadingOverride, toggle_erratum};
pub use trace::{Trace, TraceEvent};
pub use value::{DisplayValue, components, with_component};

// For `field!`.
#[doc(hidden)]
pub use followspec_spec as spec;
