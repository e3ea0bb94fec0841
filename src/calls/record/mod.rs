//! The record format: calls and their answers as JSON.

mod damage;
mod data;
mod decode;
mod error;
mod format;
mod node;
mod protocol;
mod reader;
mod recognise;
mod schema;
mod serialisers;
mod surroundings;
mod syntax;
mod value;
mod write;

pub use data::Record;
pub use error::ReadError;
pub use format::{FORMAT_VERSION, MAX_RECORD_BYTES, RECORD_TOO_LONG, check_format_version};
pub use protocol::{parse_answer_line, parse_record_line};
pub use reader::{Reader, transcode_to_utf8};
pub use schema::schema;
pub use surroundings::SkippedLines;
pub use value::EMPTY_OBJECT_HINT;
pub use write::{RecordJson, Writer};
