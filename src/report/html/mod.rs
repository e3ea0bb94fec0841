//! The pages that `--html` writes. Each is one self-contained file: the template `web/page.html`,
//! filled with the styles, the scripts, and the JSON that the scripts draw.

mod assets;
mod play;
mod recording;
mod replay;
mod sweep;

use serde::Serialize;
use serde_json::value::RawValue;

use followspec_common::json;
use followspec_common::text::group_digits;

pub use play::PlayData;
pub use replay::{ReplayData, ReplayPage};
pub use sweep::SweepPage;

/// A browser is slow to open a page of this size, and may give up on a larger one.
const MAX_BYTES: u64 = 100_000_000;

#[derive(Debug, thiserror::Error)]
#[error(
    "a page holds at most {}, and this one would have {}; {hint}",
    megabytes(MAX_BYTES),
    .estimate.map_or("more".to_owned(), |bytes| format!("about {}", megabytes(bytes)))
)]
pub struct PageTooLargeError {
    /// The estimated size in bytes, or `None` if the page reached the limit while it was filled.
    estimate: Option<u64>,
    hint: &'static str,
}

fn megabytes(bytes: u64) -> String {
    group_digits(bytes.div_ceil(1_000_000)) + " MB"
}

/// Fills the template for the page whose scripts are in `folder`. User-supplied text is only in the
/// data, which goes in last so that a placeholder inside it is not expanded.
fn render(folder: &str, data: &impl Serialize) -> String {
    include_str!("../web/page.html")
        .replacen("/*STYLE*/", &assets::style(folder), 1)
        .replacen("/*MAIN*/", &format!("{folder}/main.js"), 1)
        .replacen("/*IMPORTS*/", &assets::imports(folder), 1)
        .replacen("/*DATA*/", &json::to_json_line(data).replace('<', "\\u003c"), 1)
}

/// Enforces [`MAX_BYTES`] on a page's data as it is collected.
struct SizeBudget {
    bytes_left: u64,
    /// What the error suggests if the data does not fit.
    hint: &'static str,
}

impl SizeBudget {
    fn new(hint: &'static str) -> SizeBudget {
        SizeBudget { bytes_left: MAX_BYTES, hint }
    }

    /// Fails early, before anything is simulated, if the estimated size is over the limit.
    fn for_estimate(bytes: u64, hint: &'static str) -> Result<SizeBudget, PageTooLargeError> {
        if bytes > MAX_BYTES {
            return Err(PageTooLargeError { estimate: Some(bytes), hint });
        }
        Ok(SizeBudget::new(hint))
    }

    /// Serializes part of the data and deducts its size. Parts are kept as JSON text, since a tree of
    /// values would take ten times the memory.
    fn serialize(&mut self, part: &impl Serialize) -> Result<Box<RawValue>, PageTooLargeError> {
        let line = json::to_json_line(part);
        let left = self.bytes_left.checked_sub(line.len() as u64 + 1);
        self.bytes_left = left.ok_or(PageTooLargeError { estimate: None, hint: self.hint })?;
        Ok(RawValue::from_string(line).expect("it was written as JSON"))
    }
}
