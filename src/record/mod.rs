//! The record format: calls and their answers as JSON.

mod decode;
mod reader;
mod schema;
mod syntax;
mod value;
mod write;

pub use decode::Record;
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
