//! One call as data: its input, its outcome, and the record format that holds them.

mod case;
mod compare;
mod decode;
mod field;
mod reader;
mod schema;
mod syntax;
mod value;
mod write;

pub use case::{Case, Implementation, Outcome, ReadingChoice, toggled};
pub use compare::{DEFAULT_TOLERANCE, Output, Outputs, is_close};
pub use decode::Record;
pub use field::{Field, Part, Shown, components, with_component};
pub use reader::{MAX_RECORD_BYTES, ReadError, Reader, decoded, read_answer, read_line};
pub use schema::schema;
pub use write::{Writer, answer_json, value_json};

/// The newest version of the record and scenario formats that this release reads.
pub const FORMAT: i64 = 1;

/// Refuses any other version of a format.
pub fn check_format(format: i64) -> Result<(), String> {
    match format {
        FORMAT => Ok(()),
        ..FORMAT => Err(format!("there is no format {format}; the first is 1")),
        _ => Err(format!(
            "format {format} is newer than this followspec, which reads format {FORMAT}: \
             upgrade followspec"
        )),
    }
}
