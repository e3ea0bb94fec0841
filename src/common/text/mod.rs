//! Text that users read and write: formatting, source snippets, id lookup and spelling suggestions.

mod format;
mod lookup;
mod snippet;

pub use format::{
    ReadingDelta, ShortFloat, format_table, group_digits, join_with_and, parse_seconds, pluralize,
    reading_delta, reading_flags, reading_name, stage_name, string_row, wrap_text,
};
pub use lookup::{closest_match, describe_unknown, matches_id, normalize_id, parse_id};
pub use snippet::{excerpt, sanitize, underline};
