//! The record format: calls and their answers as JSON.

mod damage;
mod data;
mod decode;
mod format;
mod node;
mod protocol;
mod reader;
mod schema;
mod syntax;
mod value;
mod write;

pub use data::Record;
pub use format::{FORMAT, MAX_RECORD_BYTES, TOO_LONG, check_format};
pub use protocol::{read_answer, read_line};
pub use reader::{ReadError, Reader, decoded};
pub use schema::schema;
pub use write::{RecordJson, Writer, answer_json, value_json};
