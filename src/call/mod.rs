//! One call as data: its input, its outcome, the fields of both, and what happened inside it.

mod case;
mod field;
mod output;
mod trace;

pub use case::{Case, Implementation, Outcome, ReadingChoice, toggled};
pub(crate) use field::field;
pub use field::{Field, Part, Shown, components, with_component};
pub use output::{DEFAULT_TOLERANCE, Output, Outputs, is_close};
pub use trace::{Event, Trace};
