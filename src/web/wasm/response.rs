//! The types that the exported functions share for their responses and errors.

use followspec_common::document::Document;
use followspec_common::json::OrderedMap;
use followspec_common::render::{Palette, Report};
use followspec_common::verdict::{Policy, VerdictJson};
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

/// A report, for a page to lay out.
#[derive(Serialize)]
pub struct RenderedReport {
    verdict: VerdictJson,
    document: Document,
    pub warnings: Vec<String>,
    errors: Vec<String>,
    /// What the command prints, without and with `--json`.
    text: String,
    json: String,
    /// The URL for each id that the document may mention.
    pages: OrderedMap<String, String>,
}

impl RenderedReport {
    pub fn new(report: &impl Report, document: Document, policy: Policy) -> RenderedReport {
        RenderedReport {
            verdict: report.verdict_with_policy(policy).to_json(),
            document,
            warnings: report.warnings(),
            errors: report.errors(),
            text: report.to_text(policy, Palette::PLAIN),
            json: report.to_json_line(policy),
            pages: Subject::auto_linked().map(|entry| (entry.id(), entry_url(entry))).collect(),
        }
    }
}
