//! Turns articles into text: Markdown for docs/reference and the site, and plain text or JSON for
//! `followspec explain`.

pub mod markdown;
pub mod pages;
pub mod terminal;
pub mod traceability;
