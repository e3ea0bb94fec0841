//! `check`, on the request's file.

use followspec_calls::record::decoded;
use followspec_calls::{DEFAULT_TOLERANCE, Implementation, Output, Outputs, ReadingChoice};
use followspec_check::conformance::{self, Allowance, CheckReport, Standard};
use followspec_check::property::PropertyLedger;
use followspec_common::json::to_line;
use followspec_common::render::shell_path;
use followspec_common::text::{choose, count, listed, printable};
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
    let errata = each(flag, list, |word| choose("erratum", word, Erratum::ALL, Erratum::id))?;
    Ok(errata.into_iter().collect())
}

impl Flags {
    fn choice(&self) -> Result<ReadingChoice, JsError> {
        let choice = ReadingChoice {
            instead: self.reading.instead(),
            with: errata("--with", &self.with)?,
            without: errata("--without", &self.without)?,
        };
        choice.checked().map_err(refusal)
    }

    fn standard(&self) -> Result<Standard, JsError> {
        let tolerance = match self.tolerance.trim() {
            "" => DEFAULT_TOLERANCE,
            typed => conformance::tolerance(typed)
                .map_err(|cause| refusal(format!("--tolerance: {cause}")))?,
        };
        let ignored = each("--ignore", &self.ignore, Outputs::named)?;
        Ok(Standard::lenient(tolerance, &ignored, &self.allowed()?))
    }

    fn allowed(&self) -> Result<Vec<Allowance>, JsError> {
        each("--allow", &self.allow, |word| {
            choose("rule or law", word, Allowance::all(), Allowance::id)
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
    let title = printable(&name);
    let log = conformance::check(
        decoded(host),
        flags.choice()?,
        flags.standard()?,
        PropertyLedger::default(),
        &mut Implementation::Model,
        |records| host.progress(host.share_read(), &count(records, "record")),
    );
    let report = CheckReport::of(title, Some(shell_path(&name)), log).map_err(refusal)?;
    let allows_unjudged = flags.allowed()?.contains(&Allowance::Unjudged);
    Ok(to_line(&Printed::of(&report, Policy { allows_unjudged, ..Policy::default() })))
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
    for wrong in conformance::wrong_answers(decoded(host), choice, &standard, skipped, most) {
        let faults = wrong.outputs.iter().map(Output::name).chain(wrong.broken.iter().map(Law::id));
        explained.push(Explained {
            heading: wrong.heading(),
            faults: listed(faults),
            text: wrong.explained(),
        });
    }
    Ok(to_line(&explained))
}
