//! A page is one file: the template, with its style, script and data inside it.

use std::fmt::{self, Display};

use serde::Serialize;
use serde_json::value::RawValue;

use super::front_end::FrontEnd;
use followspec_common::json;
use followspec_common::text::group_digits;

/// A browser is slow to open a page of this many bytes, and may give up on a larger.
const MOST_BYTES: u64 = 100_000_000;

/// Why a page is not written.
#[derive(Debug)]
pub struct PageTooLargeError {
    /// How many bytes it would have had, unless it was given up halfway.
    estimate: Option<u64>,
    advice: &'static str,
}

impl Display for PageTooLargeError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let megabytes = |bytes: u64| group_digits(bytes.div_ceil(1_000_000)) + " MB";
        let size = match self.estimate {
            Some(bytes) => format!("about {}", megabytes(bytes)),
            None => "more".to_owned(),
        };
        let most = megabytes(MOST_BYTES);
        write!(f, "a page holds at most {most}, and this one would have {size}; {}", self.advice)
    }
}

impl std::error::Error for PageTooLargeError {}

/// Users' text reaches the page only as data, and the data last, so that no marker in it is filled.
pub fn page(front_end: &FrontEnd, data: &impl Serialize) -> String {
    include_str!("web/page.html")
        .replacen("/*STYLE*/", &front_end.style(), 1)
        .replacen("/*MAIN*/", front_end.main, 1)
        .replacen("/*IMPORTS*/", &front_end.imports(), 1)
        .replacen("/*DATA*/", &json::to_json_line(data).replace('<', "\\u003c"), 1)
}

/// The room that is left for a page's data.
pub struct Room {
    bytes: u64,
    /// What to tell the user if the data does not fit.
    advice: &'static str,
}

impl Room {
    /// Refuses, before any work is done, a page that is estimated at too many bytes.
    pub fn for_about(bytes: u64, advice: &'static str) -> Result<Room, PageTooLargeError> {
        if bytes > MOST_BYTES {
            return Err(PageTooLargeError { estimate: Some(bytes), advice });
        }
        Ok(Room::whole(advice))
    }

    pub fn whole(advice: &'static str) -> Room {
        Room { bytes: MOST_BYTES, advice }
    }

    /// Takes in a part of the data, as its JSON: a tree of many would be ten times the size.
    pub fn pack(&mut self, part: &impl Serialize) -> Result<Box<RawValue>, PageTooLargeError> {
        let line = json::to_json_line(part);
        let left = self.bytes.checked_sub(line.len() as u64 + 1);
        self.bytes = left.ok_or(PageTooLargeError { estimate: None, advice: self.advice })?;
        Ok(RawValue::from_string(line).expect("it was written as JSON"))
    }
}
