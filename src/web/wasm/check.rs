//! The exports for the "Check a log" page: the counterpart of `followspec check`, and explanations
//! of the log's wrong answers.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::mem;

use followspec_calls::record::transcode_to_utf8;
use followspec_calls::{DEFAULT_TOLERANCE, Implementation, Output, OutputSet, ReadingOverride};
use followspec_check::conformance::{self, Allowance, CheckReport, CompareOptions, WrongAnswer};
use followspec_check::property::PropertyTallies;
use followspec_common::document::{Document, Frontend};
use followspec_common::json::to_json_line;
use followspec_common::shell::shell_quote_path;
use followspec_common::text::{
    ReadingDelta, join_with_and, parse_id, pluralize, reading_delta, sanitize,
};
use followspec_common::verdict::Policy;
use followspec_spec::{Erratum, Law};
use serde::{Deserialize, Serialize};
use wasm_bindgen::prelude::*;

use crate::host::Host;
use crate::playground::ReadingChoice;
use crate::response::{JsonResult, RenderedReport, js_error};

/// How many wrong answers are kept, so that memory use does not grow with the log.
const MAX_WRONG_ANSWERS: usize = 10_000;

thread_local! {
    /// Those of the log that was checked last.
    static WRONG_ANSWERS: RefCell<Vec<WrongAnswer>> = const { RefCell::new(Vec::new()) };
}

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
    values.map_err(|cause| option_error(flag, &cause))
}

fn option_error(flag: &str, cause: &str) -> JsError {
    js_error(format!("{}: {cause}", Frontend::Browser.option(flag)))
}

impl Flags {
    fn reading_override(&self) -> Result<ReadingOverride, JsError> {
        let erratum = |word: &str| parse_id("erratum", word, Erratum::ALL, Erratum::id);
        let reading = ReadingOverride {
            base: self.reading.single(),
            with: parse_list("with", &self.with, erratum)?,
            without: parse_list("without", &self.without, erratum)?,
        };
        reading.validate(Frontend::Browser).map_err(js_error)
    }

    fn compare_options(&self) -> Result<CompareOptions, JsError> {
        let tolerance = match self.tolerance.trim() {
            "" => DEFAULT_TOLERANCE,
            typed => conformance::parse_tolerance(typed)
                .map_err(|cause| option_error("tolerance", cause))?,
        };
        let ignored: Vec<OutputSet> = parse_list("ignore", &self.ignore, OutputSet::from_name)?;
        Ok(CompareOptions::from_flags(tolerance, &ignored, &self.allowed()?))
    }

    fn allowed(&self) -> Result<Vec<Allowance>, JsError> {
        parse_list("allow", &self.allow, |word| {
            parse_id("rule or law", word, Allowance::all(), Allowance::id)
        })
    }
}

#[derive(Deserialize)]
struct CheckRequest {
    name: String,
    flags: Flags,
}

#[derive(Serialize)]
struct CheckResponse {
    report: RenderedReport,
    /// The values of the controls that choose a reading which fits, if the one in use does not.
    fitting: Option<BTreeMap<&'static str, String>>,
    /// How many answers are wrong, and how many of those `wrong_answers` has.
    wrong: u64,
    kept: usize,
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
        MAX_WRONG_ANSWERS,
        |records| host.progress(host.fraction_read(), &pluralize(records, "record")),
    );
    let mut report = CheckReport::new(title, Some(shell_quote_path(&name)), log, Frontend::Browser)
        .map_err(js_error)?;
    let allows_unjudged = flags.allowed()?.contains(&Allowance::Unjudged);
    let policy = Policy { allows_unjudged, ..Policy::default() };
    let mut rendered = RenderedReport::new(&report, report.document(Frontend::Browser), policy);
    rendered.warnings = report.warnings_for(Frontend::Browser);

    let tally = &mut report.log.tally;
    let fitting = tally.fitting_reading().map(|reading| {
        let ReadingDelta { name, preposition, errata } = reading_delta(reading);
        let errata = Vec::from_iter(errata.into_iter().map(Erratum::id)).join(", ");
        BTreeMap::from([("reading", name.to_owned()), (preposition, errata)])
    });
    let (wrong, kept) = (tally.wrong, tally.wrong_answers.len());
    WRONG_ANSWERS.set(mem::take(&mut tally.wrong_answers));
    Ok(to_json_line(&CheckResponse { report: rendered, fitting, wrong, kept }))
}

/// Asks for one page of the last log's wrong answers.
#[derive(Deserialize)]
struct WrongAnswersRequest {
    offset: usize,
    limit: usize,
}

#[derive(Serialize)]
struct ExplainedAnswer {
    heading: String,
    /// The fields that differ, and the laws that it breaks.
    faults: String,
    document: Document,
}

#[wasm_bindgen]
pub fn wrong_answers(request: &str) -> JsonResult {
    let WrongAnswersRequest { offset, limit } = serde_json::from_str(request)?;
    let explain = |wrong: &WrongAnswer| {
        let faults =
            wrong.outputs.iter().map(Output::name).chain(wrong.broken_laws.iter().map(Law::id));
        let document = wrong.explanation(Frontend::Browser);
        ExplainedAnswer { heading: wrong.heading(), faults: join_with_and(faults), document }
    };
    let page = WRONG_ANSWERS
        .with_borrow(|all| Vec::from_iter(all.iter().skip(offset).take(limit).map(explain)));
    Ok(to_json_line(&page))
}
