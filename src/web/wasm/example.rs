//! An example of the reference, with a reader's edits.

use followspec_common::json::to_json_line;
use followspec_reference::LiveRequest;
use wasm_bindgen::prelude::*;

use crate::answer::{Answer, refusal};

#[wasm_bindgen]
pub fn example(request: &str) -> Answer {
    let request: LiveRequest = serde_json::from_str(request)?;
    Ok(to_json_line(&request.evaluate().map_err(refusal)?))
}
