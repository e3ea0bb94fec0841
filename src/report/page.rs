//! A page is one file: the template, with its style, script and data inside it.

use std::fmt::{self, Display};

use serde::Serialize;
use serde_json::value::RawValue;

use crate::json;

/// Why a page is not written: a browser could not open it.
#[derive(Debug)]
pub struct TooLarge(pub(super) String);

impl Display for TooLarge {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl std::error::Error for TooLarge {}

/// Users' text reaches the page only as data, and the data last, so that no marker in it is filled.
pub fn page(scripts: &[&str], data: &impl Serialize) -> String {
    let script = include_str!("web/common.js").to_owned() + &scripts.concat();
    include_str!("web/page.html")
        .replacen("/*STYLE*/", include_str!("web/style.css"), 1)
        .replacen("/*SCRIPT*/", &script, 1)
        .replacen("/*DATA*/", &json::to_line(data).replace('<', "\\u003c"), 1)
}

/// A part of a page's data, kept as its JSON: a tree of many would be ten times the size.
pub fn packed(part: &impl Serialize) -> Box<RawValue> {
    RawValue::from_string(json::to_line(part)).expect("it was written as JSON")
}
