//! Answers "what is this?". The catalogue and the glossary become articles, which are data, and those
//! become the pages of docs/reference, the pages of the site, or the text of `followspec explain`.

mod access;
mod article;
mod chain_examples;
mod chain_step;
mod chapter;
mod concordance;
mod corrections;
mod corrections_page;
mod example;
mod glossary;
mod live;
mod live_answer;
mod live_call;
mod live_chain;
mod live_edits;
mod markdown;
mod pages;
mod places;
mod plain;
mod prose;
mod quirk_examples;
mod quirk_plays;
mod search;
mod smallest;
mod stems;
mod subject;

pub use access::{fields_read, fields_written};
pub use article::{Article, Content, Item, Label};
pub use chain_examples::ChainExample;
pub use chain_step::ChainStep;
pub use chapter::Chapter;
pub use corrections::CORRECTIONS;
pub use corrections_page::corrections_page;
pub use example::Example;
pub use live::LiveRequest;
pub use markdown::list_item;
pub use pages::{GENERATED_NOTICE, chapter_contents, chapter_page};
pub use places::{Codebase, SourceLocation};
pub use plain::IdListing;
pub use prose::{link, link_ids, link_target, strip_markdown};
pub use quirk_examples::call_shows_quirk;
pub use quirk_plays::{Reachability, play_path, reachability};
pub use search::{SearchReport, find_by_id, search_entries};
pub use subject::Subject;
