//! The exports for the book's pages: the search box and the live examples.

use followspec_common::json::to_json_line;
use followspec_reference::{LiveRequest, search_entries, strip_markdown};
use serde::{Deserialize, Serialize};
use wasm_bindgen::prelude::*;

use crate::response::{JsonResult, entry_url, js_error};

#[derive(Deserialize)]
struct SearchRequest {
    words: String,
}

#[derive(Serialize)]
struct SearchHit {
    id: String,
    kind: &'static str,
    summary: String,
    address: String,
}

/// The counterpart of `followspec explain WORDS`.
#[wasm_bindgen]
pub fn search(request: &str) -> JsonResult {
    let SearchRequest { words } = serde_json::from_str(request)?;
    let mut hits = Vec::new();
    for subject in search_entries(&words).map_err(js_error)?.subjects() {
        hits.push(SearchHit {
            id: subject.id(),
            kind: subject.chapter().singular(),
            summary: strip_markdown(&subject.summary()),
            address: entry_url(subject),
        });
    }
    Ok(to_json_line(&hits))
}

/// Evaluates an entry's example with a reader's edits.
#[wasm_bindgen]
pub fn example(request: &str) -> JsonResult {
    let request: LiveRequest = serde_json::from_str(request)?;
    Ok(to_json_line(&request.evaluate().map_err(js_error)?))
}
