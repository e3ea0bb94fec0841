//! The exports for the "Check a log" page: the counterpart of `followspec check`, and explanations
//! of the log's wrong answers.

use followspec_calls::record::transcode_to_utf8;
use followspec_calls::{DEFAULT_TOLERANCE, Implementation, Output, OutputSet, ReadingOverride};
use followspec_check::conformance::{self, Allowance, CheckReport, CompareOptions};
use followspec_check::property::PropertyTallies;
use followspec_common::json::to_json_line;
use followspec_common::shell::shell_quote_path;
use followspec_common::text::{join_with_and, parse_id, pluralize, sanitize};
use followspec_common::verdict::Policy;
use followspec_spec::{Erratum, Law};
use serde::{Deserialize, Serialize};
use wasm_bindgen::prelude::*;

use crate::host::Host;
use crate::playground::ReadingChoice;
use crate::response::{JsonResult, RenderedReport, js_error};

/// The command's flags, as the user typed them. An empty string means that the flag is not given.
#[derive(Deserialize)]
struct Flags {
    reading: ReadingChoice,
    with: String,
    without: String,
    tolerance: String,
    ignore: String,
    allow: String,
}

/// Parses a list that commas or spaces separate. An error names `flag`.
fn parse_list<T, C: FromIterator<T>>(
    flag: &str,
    list: &str,
    parse: impl Fn(&str) -> Result<T, String>,
) -> Result<C, JsError> {
    let values: Result<C, String> = list.replace(',', " ").split_whitespace().map(parse).collect();
    values.map_err(|cause| js_error(format!("{flag}: {cause}")))
}

impl Flags {
    fn reading_override(&self) -> Result<ReadingOverride, JsError> {
        let erratum = |word: &str| parse_id("erratum", word, Erratum::ALL, Erratum::id);
        let reading = ReadingOverride {
            base: self.reading.single(),
            with: parse_list("--with", &self.with, erratum)?,
            without: parse_list("--without", &self.without, erratum)?,
        };
        reading.validate().map_err(js_error)
    }

    fn compare_options(&self) -> Result<CompareOptions, JsError> {
        let tolerance = match self.tolerance.trim() {
            "" => DEFAULT_TOLERANCE,
            typed => conformance::parse_tolerance(typed)
                .map_err(|cause| js_error(format!("--tolerance: {cause}")))?,
        };
        let ignored: Vec<OutputSet> = parse_list("--ignore", &self.ignore, OutputSet::from_name)?;
        Ok(CompareOptions::from_flags(tolerance, &ignored, &self.allowed()?))
    }

    fn allowed(&self) -> Result<Vec<Allowance>, JsError> {
        parse_list("--allow", &self.allow, |word| {
            parse_id("rule or law", word, Allowance::all(), Allowance::id)
        })
    }
}

#[derive(Deserialize)]
struct CheckRequest {
    name: String,
    flags: Flags,
}

/// Checks the request's file against the model.
#[wasm_bindgen]
pub fn check(request: &str, host: &Host) -> JsonResult {
    let CheckRequest { name, flags } = serde_json::from_str(request)?;
    let title = sanitize(&name);
    let log = conformance::check_log(
        transcode_to_utf8(host),
        flags.reading_override()?,
        flags.compare_options()?,
        PropertyTallies::default(),
        &mut Implementation::Model,
        |records| host.progress(host.fraction_read(), &pluralize(records, "record")),
    );
    let report = CheckReport::new(title, Some(shell_quote_path(&name)), log).map_err(js_error)?;
    let allows_unjudged = flags.allowed()?.contains(&Allowance::Unjudged);
    Ok(to_json_line(&RenderedReport::new(&report, Policy { allows_unjudged, ..Policy::default() })))
}

/// Asks for one page of a log's wrong answers.
#[derive(Deserialize)]
struct WrongAnswersRequest {
    flags: Flags,
    offset: usize,
    limit: usize,
}

#[derive(Serialize)]
struct WrongAnswer {
    heading: String,
    /// The fields that differ, and the laws that it breaks.
    faults: String,
    text: String,
}

/// Reads the log again for each page, so that memory use does not grow with the log.
#[wasm_bindgen]
pub fn wrong_answers(request: &str, host: &Host) -> JsonResult {
    let WrongAnswersRequest { flags, offset, limit } = serde_json::from_str(request)?;
    let (reading, options) = (flags.reading_override()?, flags.compare_options()?);
    let mut page = Vec::new();
    let log = transcode_to_utf8(host);
    for wrong in conformance::find_wrong_answers(log, reading, &options, offset, limit) {
        let faults =
            wrong.outputs.iter().map(Output::name).chain(wrong.broken_laws.iter().map(Law::id));
        page.push(WrongAnswer {
            heading: wrong.heading(),
            faults: join_with_and(faults),
            text: wrong.explanation(),
        });
    }
    Ok(to_json_line(&page))
}
