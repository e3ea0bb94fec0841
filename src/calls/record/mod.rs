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
pub use format::{FORMAT, MAX_RECORD_BYTES, TOO_LONG, check_format};
pub use protocol::{read_answer, read_line};
pub use reader::{Reader, decoded};
pub use schema::schema;
pub use surroundings::Skipped;
pub use value::FIELDS_LEFT_OUT;
pub use write::{RecordJson, Writer};
