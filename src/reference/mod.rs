//! Answers "what is this?". The catalogue becomes articles, which are data, and those become the
//! pages of docs/reference or the text of `followspec explain`.

mod access;
mod article;
mod chain_examples;
mod example;
mod markdown;
mod pages;
mod places;
mod plain;
mod prose;
mod quirk_examples;
mod quirk_plays;
mod smallest;
mod subject;

pub use access::{reads, writes};
pub use article::{Article, Content, Item, Label};
pub use example::Example;
pub use pages::page;
pub use plain::{Articles, Index};
pub use quirk_examples::shows;
pub use quirk_plays::{Reach, reach};
pub use subject::{Chapter, Subject, look_up};
