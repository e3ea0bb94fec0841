//! The reference manual: an article for every rule, law, erratum, quirk, field and glossary term,
//! and for each thing that the model leaves out.
//!
//! `article` builds each article as data, from the model's catalogue and from the Markdown in
//! `content`, and `example` adds calls that demonstrate it. `render` turns articles into the pages
//! of docs/reference and the output of `followspec explain`. `search` is the full-text search, and
//! `live` evaluates an example that a reader of the site has edited.
//!
//! Invariant: this crate does no I/O, since its text and the sources that it links to are compiled
//! in. It stores only the input of an example. The model always computes the output.

mod article;
mod content;
mod example;
mod live;
mod render;
mod search;

pub use article::field_access::fields_written;
pub use article::source_location::{Codebase, SourceLocation};
pub use article::subject::{Chapter, Subject};
pub use article::{Article, Content, Item, Label};
pub use example::histories::for_quirk as quirk_histories;
pub use example::quirks::{call_shows_quirk, has_play, play_path};
pub use example::{Example, parts_at_defaults};
pub use live::LiveRequest;
pub use render::markdown::{link, link_ids, link_target, list_item, strip_markdown};
pub use render::pages::{GENERATED_NOTICE, chapter_contents, chapter_page, corrections_page};
pub use render::terminal::IdListing;
pub use render::traceability::traceability_page;
pub use search::{SearchReport, find_by_id, search_entries};
