//! What every exported function gives back.

use followspec_common::json::OrderedMap;
use followspec_common::render::{Palette, Report};
use followspec_common::verdict::Policy;
use followspec_reference::{Chapter, Subject};
use serde::Serialize;
use wasm_bindgen::JsError;

/// JSON, or a message for the user.
pub type Answer = Result<String, JsError>;

/// Lets `?` pass on one of the core's messages.
pub fn refusal(message: String) -> JsError {
    JsError::new(&message)
}

/// For each id that a report may name, the address of its page.
type Pages = OrderedMap<String, String>;

fn pages() -> Pages {
    let subjects = Chapter::linked_subjects().into_iter();
    subjects.map(|subject: Subject| (subject.id(), subject.site_path() + ".html")).collect()
}

/// A report, with the same text and JSON as the command prints.
#[derive(Serialize)]
pub struct Printed {
    held: bool,
    text: String,
    json: String,
    warnings: Vec<String>,
    errors: Vec<String>,
    pages: Pages,
}

impl Printed {
    pub fn of(report: &impl Report, policy: Policy) -> Printed {
        Printed {
            held: report.verdict_with_policy(policy).is_ok(),
            text: report.to_text(policy, Palette::PLAIN),
            json: report.to_json_line(policy),
            warnings: report.warnings(),
            errors: report.errors(),
            pages: pages(),
        }
    }
}
