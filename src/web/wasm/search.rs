//! `explain WORDS`, for the book's search box.

use followspec_common::json::to_json_line;
use followspec_reference::{search_entries, strip_markdown};
use serde::{Deserialize, Serialize};
use wasm_bindgen::prelude::*;

use crate::answer::{Answer, refusal};

#[derive(Deserialize)]
struct Query {
    words: String,
}

#[derive(Serialize)]
struct Hit {
    id: String,
    kind: &'static str,
    summary: String,
    address: String,
}

#[wasm_bindgen]
pub fn search(request: &str) -> Answer {
    let Query { words } = serde_json::from_str(request)?;
    let mut hits = Vec::new();
    for subject in search_entries(&words).map_err(refusal)?.subjects() {
        hits.push(Hit {
            id: subject.id(),
            kind: subject.chapter().singular(),
            summary: strip_markdown(&subject.summary()),
            address: subject.site_path() + ".html",
        });
    }
    Ok(to_json_line(&hits))
}
