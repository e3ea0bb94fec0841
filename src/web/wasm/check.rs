//! `check`, on the request's file.

use followspec_calls::record::transcode_to_utf8;
use followspec_calls::{DEFAULT_TOLERANCE, Implementation, Output, OutputSet, ReadingOverride};
use followspec_check::conformance::{self, Allowance, CheckReport, CompareOptions};
use followspec_check::property::PropertyTallies;
use followspec_common::json::to_json_line;
use followspec_common::render::shell_quote_path;
use followspec_common::text::{join_with_and, parse_id, pluralize, sanitize};
use followspec_common::verdict::Policy;
use followspec_spec::{Erratum, Law, Reading};
use serde::{Deserialize, Serialize};
use wasm_bindgen::prelude::*;

use crate::answer::{Answer, Printed, refusal};
use crate::host::Host;
use crate::scenario::Readings;

/// The command's flags, as they were typed. An empty one is not given.
#[derive(Deserialize)]
struct Flags {
    reading: Readings,
    with: String,
    without: String,
    tolerance: String,
    ignore: String,
    allow: String,
}

/// Reads each word of a list. `flag` tells the user which list has a mistake.
fn each<T>(
    flag: &str,
    list: &str,
    read: impl Fn(&str) -> Result<T, String>,
) -> Result<Vec<T>, JsError> {
    let mut values = Vec::new();
    for word in list.replace(',', " ").split_whitespace() {
        values.push(read(word).map_err(|cause| refusal(format!("{flag}: {cause}")))?);
    }
    Ok(values)
}

fn errata(flag: &str, list: &str) -> Result<Reading, JsError> {
    let errata = each(flag, list, |word| parse_id("erratum", word, Erratum::ALL, Erratum::id))?;
    Ok(errata.into_iter().collect())
}

impl Flags {
    fn choice(&self) -> Result<ReadingOverride, JsError> {
        let choice = ReadingOverride {
            base: self.reading.instead(),
            with: errata("--with", &self.with)?,
            without: errata("--without", &self.without)?,
        };
        choice.validate().map_err(refusal)
    }

    fn standard(&self) -> Result<CompareOptions, JsError> {
        let tolerance = match self.tolerance.trim() {
            "" => DEFAULT_TOLERANCE,
            typed => conformance::parse_tolerance(typed)
                .map_err(|cause| refusal(format!("--tolerance: {cause}")))?,
        };
        let ignored = each("--ignore", &self.ignore, OutputSet::from_name)?;
        Ok(CompareOptions::from_flags(tolerance, &ignored, &self.allowed()?))
    }

    fn allowed(&self) -> Result<Vec<Allowance>, JsError> {
        each("--allow", &self.allow, |word| {
            parse_id("rule or law", word, Allowance::all(), Allowance::id)
        })
    }
}

#[derive(Deserialize)]
struct Log {
    name: String,
    flags: Flags,
}

#[wasm_bindgen]
pub fn check(request: &str, host: &Host) -> Answer {
    let Log { name, flags } = serde_json::from_str(request)?;
    let title = sanitize(&name);
    let log = conformance::check_log(
        transcode_to_utf8(host),
        flags.choice()?,
        flags.standard()?,
        PropertyTallies::default(),
        &mut Implementation::Model,
        |records| host.progress(host.share_read(), &pluralize(records, "record")),
    );
    let report = CheckReport::new(title, Some(shell_quote_path(&name)), log).map_err(refusal)?;
    let allows_unjudged = flags.allowed()?.contains(&Allowance::Unjudged);
    Ok(to_json_line(&Printed::of(&report, Policy { allows_unjudged, ..Policy::default() })))
}

/// A stretch of a log's wrong answers.
#[derive(Deserialize)]
struct Stretch {
    flags: Flags,
    skipped: usize,
    most: usize,
}

#[derive(Serialize)]
struct Explained {
    heading: String,
    /// The fields that differ, and the laws that it breaks.
    faults: String,
    text: String,
}

/// It reads the log again, so that a log of any length takes the same memory.
#[wasm_bindgen]
pub fn wrong_answers(request: &str, host: &Host) -> Answer {
    let Stretch { flags, skipped, most } = serde_json::from_str(request)?;
    let (choice, standard) = (flags.choice()?, flags.standard()?);
    let mut explained = Vec::new();
    for wrong in
        conformance::find_wrong_answers(transcode_to_utf8(host), choice, &standard, skipped, most)
    {
        let faults =
            wrong.outputs.iter().map(Output::name).chain(wrong.broken_laws.iter().map(Law::id));
        explained.push(Explained {
            heading: wrong.heading(),
            faults: join_with_and(faults),
            text: wrong.explanation(),
        });
    }
    Ok(to_json_line(&explained))
}
