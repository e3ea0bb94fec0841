//! An entry's example as a reader of the site has changed it, and what the model makes of that.

use serde::{Deserialize, Serialize};

use super::live_edits::{FormInput, TypedInput, form_inputs};
use super::quirk_examples::shows;
use super::search::with_id;
use super::subject::Subject;
use crate::call::{Case, Followjump, Outputs, Trace};
use crate::explain::{Difference, ExplainReport, Explanation, Passage};
use crate::record::{Writer, read_line};
use crate::render::{Palette, Report, row};
use crate::spec::{Erratum, Reading, Rule, Verdict};
use crate::text::{choose, excerpt, listed};

#[derive(Deserialize)]
pub struct LiveRequest {
    /// The entry that the example belongs to.
    pub id: String,
    pub record: String,
    /// The errata whose observed side is taken, if they are not the record's.
    pub reading: Option<Vec<String>>,
    #[serde(default)]
    pub edits: Vec<TypedInput>,
}

#[derive(Serialize)]
pub struct LiveAnswer {
    inputs: Vec<FormInput>,
    errata: Vec<TakenSide>,
    /// The edits that could not be read. The answer is that of the call without them.
    refusals: Vec<Refusal>,
    /// Whether the call still shows the entry, and a sentence that says so.
    shows: bool,
    verdict: String,
    /// For an erratum, a table of the outputs in which its sides differ: the name, the documented
    /// value and the observed one.
    sides: Vec<Vec<String>>,
    passages: Vec<Passage>,
    /// The changed call, and what `explain` prints of it.
    record: String,
    text: String,
}

#[derive(Serialize)]
struct TakenSide {
    id: &'static str,
    observed: bool,
}

#[derive(Serialize)]
struct Refusal {
    name: String,
    cause: String,
}

impl LiveRequest {
    pub fn answer(&self) -> Result<LiveAnswer, String> {
        let [subject] = with_id(&self.id)[..] else {
            return Err(format!("no entry has the id `{}`", excerpt(&self.id)));
        };
        let record = read_line(self.record.as_bytes())?;
        let mut refusals = Vec::new();
        let reading = self.reading(record.case.reading).unwrap_or_else(|cause| {
            refusals.push(Refusal { name: "reading".to_owned(), cause });
            record.case.reading
        });
        let mut case = record.case.under(reading, record.followjump);
        // A part must be there before its fields can be set.
        let (parts, fields): (Vec<_>, Vec<_>) =
            self.edits.iter().partition(|edit| edit.part().is_some());
        for edit in parts.into_iter().chain(fields) {
            if let Err(cause) = edit.apply(&mut case) {
                refusals.push(Refusal { name: edit.name.clone(), cause });
            }
        }

        let sides = match subject {
            Subject::Erratum(erratum) => sides(&case, erratum),
            _ => Vec::new(),
        };
        let shows = is_shown(subject, &case);
        let side =
            |&erratum: &Erratum| TakenSide { id: erratum.id(), observed: reading.has(erratum) };
        let report = ExplainReport {
            line: 1,
            name: None,
            explanation: Explanation::of(&case),
            mismatch: None,
        };
        Ok(LiveAnswer {
            inputs: form_inputs(&case),
            errata: Erratum::ALL.iter().map(side).collect(),
            refusals,
            shows,
            verdict: verdict(subject, shows, &case),
            sides,
            passages: report.explanation.passages(),
            record: Writer::default().question(&case),
            text: report.text(Palette::PLAIN),
        })
    }

    fn reading(&self, own: Reading) -> Result<Reading, String> {
        let Some(ids) = &self.reading else { return Ok(own) };
        let mut reading = Reading::DOCUMENTED;
        for id in ids {
            reading = reading.with(choose("erratum", id, Erratum::ALL, Erratum::id)?);
        }
        Ok(reading)
    }
}

fn is_shown(subject: Subject, case: &Case) -> bool {
    let outcome = case.model();
    match subject {
        Subject::Rule(rule) => outcome.rules.contains(rule),
        Subject::Law(law) => case.verdicts(&outcome).any(|found| found == (law, Verdict::Holds)),
        Subject::Quirk(quirk) => shows(quirk, case, &outcome),
        Subject::Erratum(erratum) => !sides(case, erratum).is_empty(),
        _ => false,
    }
}

fn verdict(subject: Subject, is_shown: bool, case: &Case) -> String {
    let words = match (subject, is_shown) {
        (Subject::Rule(_), true) => "fires",
        (Subject::Rule(_), false) => "does not fire",
        (Subject::Law(_), true) => "applies, and holds",
        (Subject::Law(law), false) if case.broken_laws(&case.model()).any(|other| other == law) => {
            "is broken"
        }
        (Subject::Law(_), false) => "does not apply",
        (Subject::Erratum(_), true) => "changes this call",
        (Subject::Erratum(_), false) => "makes no difference to this call",
        (_, true) => "shows in this call",
        (_, false) => "does not show in this call",
    };
    format!("{} {words}.", subject.id())
}

/// The call under each side of the erratum, with the rest of its reading as it is.
fn sides(case: &Case, erratum: Erratum) -> Vec<Vec<String>> {
    let under = |reading| Trace::of(&case.under(reading, Followjump::as_written(case))).outcome;
    let documented = under(case.reading.without(erratum));
    let observed = under(case.reading.with(erratum));
    let mut rows = Vec::new();
    if documented.rules != observed.rules {
        let [first, second] =
            [(documented, observed), (observed, documented)].map(|(own, other)| {
                let alone: Vec<Rule> =
                    own.rules.iter().filter(|&rule| !other.rules.contains(rule)).collect();
                if alone.is_empty() { "none".to_owned() } else { listed(alone) }
            });
        rows.push(row(["rules of its own", &first, &second]));
    }
    let outputs = Outputs::of_outcomes(&documented, &observed).without(Outputs::DEFAULTED);
    let difference = Difference::new(&documented, &observed, outputs, ["documented", "observed"]);
    for output in outputs.iter() {
        let [first, second] = difference.sides(output);
        rows.push(row([&output.to_string(), &first, &second]));
    }
    rows
}
