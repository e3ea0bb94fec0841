//! The types that the exported functions share for their responses and errors.

use followspec_common::json::OrderedMap;
use followspec_common::render::{Palette, Report};
use followspec_common::verdict::Policy;
use followspec_reference::Subject;
use serde::Serialize;
use wasm_bindgen::JsError;

/// JSON, or a message for the user.
pub type JsonResult = Result<String, JsError>;

/// Converts another crate's error message, since `JsError` has no `From<String>`.
pub fn js_error(message: String) -> JsError {
    JsError::new(&message)
}

/// The URL of an entry's page, relative to the site's root.
pub fn entry_url(subject: Subject) -> String {
    subject.site_path() + ".html"
}

/// A report, with the same text and JSON as the command prints.
#[derive(Serialize)]
pub struct RenderedReport {
    ok: bool,
    text: String,
    json: String,
    warnings: Vec<String>,
    errors: Vec<String>,
    /// The URL for each id that the text may mention.
    pages: OrderedMap<String, String>,
}

impl RenderedReport {
    pub fn new(report: &impl Report, policy: Policy) -> RenderedReport {
        RenderedReport {
            ok: report.verdict_with_policy(policy).is_ok(),
            text: report.to_text(policy, Palette::PLAIN),
            json: report.to_json_line(policy),
            warnings: report.warnings(),
            errors: report.errors(),
            pages: Subject::auto_linked().map(|entry| (entry.id(), entry_url(entry))).collect(),
        }
    }
}
