//! Evaluates a live example that is a single call: applies the reader's edits to its record, runs
//! the model, and says whether the call still demonstrates the entry.

use followspec_calls::explain::{ExplainReport, Explanation, OutcomeDiff};
use followspec_calls::record::{Writer, parse_record_line};
use followspec_calls::{Case, Field, Followjump, LawResults, LawSet, OutputSet, Part};
use followspec_common::document::Frontend;
use followspec_common::render::{Palette, Render};
use followspec_common::text::{join_with_and, parse_id, string_row};
use followspec_spec::fields::Value;
use followspec_spec::{Erratum, Reading, Rule};

use super::form::{Edit, FormInput};
use super::{ErratumState, InputError, LiveResponse};
use crate::article::subject::{Chapter, Subject};
use crate::example::call_shows_law;
use crate::example::quirks::call_shows_quirk;
use crate::render::markdown::strip_markdown;

pub fn evaluate(
    subject: Subject,
    record: &str,
    errata: Option<&[String]>,
    edits: &[Edit],
) -> Result<LiveResponse, String> {
    let record = parse_record_line(record.as_bytes())?;
    let mut errors = Vec::new();
    let reading = errata.map_or(Ok(record.case.reading), parse_reading).unwrap_or_else(|cause| {
        errors.push(InputError { name: "reading".to_owned(), cause });
        record.case.reading
    });
    let mut case = record.case.with_reading(reading, record.followjump);
    // A part must be present before its fields can be set.
    let (parts, fields): (Vec<_>, Vec<_>) =
        edits.iter().partition(|edit| optional_part(edit).is_some());
    for edit in parts.into_iter().chain(fields) {
        if let Err(cause) = apply_edit(edit, &mut case) {
            errors.push(InputError { name: edit.name.clone(), cause });
        }
    }

    let sides = match subject {
        Subject::Erratum(erratum) => compare_sides(&case, erratum),
        _ => Vec::new(),
    };
    let shows = shows_subject(subject, &case);
    let erratum_state =
        |&erratum: &Erratum| ErratumState { id: erratum.id(), observed: reading.has(erratum) };
    let report =
        ExplainReport { line: 1, name: None, explanation: Explanation::new(&case), mismatch: None };
    Ok(LiveResponse {
        inputs: Chapter::Fields.subjects().iter().map(|&field| form_input(field, &case)).collect(),
        errata: Erratum::ALL.iter().map(erratum_state).collect(),
        errors,
        shows,
        verdict: verdict(subject, shows, &case),
        sides,
        explanation: report.explanation.document(Frontend::Browser),
        record: Writer::default().format_question(&case),
        text: report.to_text(Palette::PLAIN),
    })
}

fn parse_reading(errata: &[String]) -> Result<Reading, String> {
    errata.iter().map(|id| parse_id("erratum", id, Erratum::ALL, Erratum::id)).collect()
}

/// The part that the edit adds or removes. `None` for an edit of a field.
fn optional_part(edit: &Edit) -> Option<Part> {
    Part::all().find(|part| part.is_optional() && part.key() == edit.name)
}

fn apply_edit(edit: &Edit, case: &mut Case) -> Result<(), String> {
    if let Some(part) = optional_part(edit) {
        if edit.flag()? != part.is_present_in(case) {
            *case = part.toggle_presence(case);
        }
    } else {
        let field = Field::from_name(&edit.name).ok_or_else(|| edit.unknown_input_error())?;
        field.set(case, edit.value(field.example_value())?);
    }
    Ok(())
}

fn form_input(subject: Subject, case: &Case) -> FormInput {
    let value = match subject {
        Subject::Field(field) => field.get(case),
        Subject::Presence(part) => Some(Value::Flag(part.is_present_in(case))),
        _ => None,
    };
    FormInput::new(subject.id(), strip_markdown(&subject.summary()), value)
}

fn shows_subject(subject: Subject, case: &Case) -> bool {
    let outcome = case.model();
    match subject {
        Subject::Rule(rule) => outcome.rules.contains(rule),
        Subject::Law(law) => call_shows_law(law, case),
        Subject::Quirk(quirk) => call_shows_quirk(quirk, case, &outcome),
        Subject::Erratum(erratum) => !compare_sides(case, erratum).is_empty(),
        _ => false,
    }
}

fn verdict(subject: Subject, shows: bool, case: &Case) -> String {
    let phrase = match (subject, shows) {
        (Subject::Rule(_), true) => "fires",
        (Subject::Rule(_), false) => "does not fire",
        (Subject::Law(_), true) => "applies, and holds",
        (Subject::Law(law), false)
            if LawResults::evaluate(&case.model(), case, LawSet::EMPTY).broken.contains(law) =>
        {
            "is broken"
        }
        (Subject::Law(_), false) => "does not apply",
        (Subject::Erratum(_), true) => "changes this call",
        (Subject::Erratum(_), false) => "makes no difference to this call",
        (_, true) => "shows in this call",
        (_, false) => "does not show in this call",
    };
    let verdict = format!("{} {phrase}.", subject.id());
    // The two readings decide on different frames, which surprises readers.
    let mut next_frame = *case;
    next_frame.world.frame = case.world.frame.wrapping_add(1);
    if !shows
        && case.model().rules.contains(Rule::DefaultRest)
        && shows_subject(subject, &next_frame)
    {
        return verdict + " This frame rests under this reading; add 1 to world.frame.";
    }
    verdict
}

/// Runs the call under each side of the erratum, with the other errata unchanged, and returns a
/// table row for each difference.
fn compare_sides(case: &Case, erratum: Erratum) -> Vec<Vec<String>> {
    let under = |reading| case.with_reading(reading, Followjump::as_written(case)).model();
    let documented = under(case.reading.without(erratum));
    let observed = under(case.reading.with(erratum));
    let mut rows = Vec::new();
    if documented.rules != observed.rules {
        let [first, second] =
            [(documented, observed), (observed, documented)].map(|(own, other)| {
                let alone: Vec<Rule> =
                    own.rules.iter().filter(|&rule| !other.rules.contains(rule)).collect();
                if alone.is_empty() { "none".to_owned() } else { join_with_and(alone) }
            });
        rows.push(string_row(["rules of its own", &first, &second]));
    }
    let outputs =
        OutputSet::diff_outcomes(&documented, &observed).difference(OutputSet::READING_DEPENDENT);
    let difference = OutcomeDiff::new(&documented, &observed, outputs, ["documented", "observed"]);
    for output in outputs.iter() {
        let [first, second] = difference.format_values(output);
        rows.push(string_row([&output.to_string(), &first, &second]));
    }
    rows
}
