//! Answers "what is this?" from the reference, and "why did that happen?" from the model.

mod call;
mod entry;
mod lookup;
mod what_if;

pub use call::{explain_call, explain_difference};
pub use entry::Entry;
pub use lookup::{Article, articles, look_up};
