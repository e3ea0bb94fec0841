//! One call as data: its input, its outcome, the fields of both, and what happened inside it.

mod case;
mod field;
mod implementation;
mod output;
mod reading;
mod trace;
mod value;

pub use case::{Case, Outcome};
pub(crate) use field::field;
pub use field::{Field, Part};
pub use implementation::Implementation;
pub use output::{DEFAULT_TOLERANCE, Output, Outputs, is_close};
pub use reading::{Followjump, ReadingChoice, toggled};
pub use trace::{Event, Trace};
pub use value::{Shown, components, with_component};
