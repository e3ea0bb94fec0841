//! What the model makes of an example's call, with a reader's edits.

use super::live_answer::{ErratumState, InputError, LiveResponse};
use super::live_edits::{Edit, FormInput};
use super::prose::strip_markdown;
use super::quirk_examples::call_shows_quirk;
use super::subject::Subject;
use followspec_calls::explain::{ExplainReport, Explanation, OutcomeDiff};
use followspec_calls::record::{Writer, parse_record_line};
use followspec_calls::{Case, Field, Followjump, OutputSet, Part};
use followspec_common::render::{Palette, Render, string_row};
use followspec_common::text::{join_with_and, parse_id};
use followspec_spec::fields::Value;
use followspec_spec::{Erratum, Reading, Rule, Verdict};

pub fn answer(
    subject: Subject,
    record: &str,
    errata: Option<&[String]>,
    edits: &[Edit],
) -> Result<LiveResponse, String> {
    let record = parse_record_line(record.as_bytes())?;
    let mut refusals = Vec::new();
    let reading = errata.map_or(Ok(record.case.reading), reading_of).unwrap_or_else(|cause| {
        refusals.push(InputError { name: "reading".to_owned(), cause });
        record.case.reading
    });
    let mut case = record.case.under(reading, record.followjump);
    // A part must be there before its fields can be set.
    let (parts, fields): (Vec<_>, Vec<_>) = edits.iter().partition(|edit| part_of(edit).is_some());
    for edit in parts.into_iter().chain(fields) {
        if let Err(cause) = apply(edit, &mut case) {
            refusals.push(InputError { name: edit.name.clone(), cause });
        }
    }

    let sides = match subject {
        Subject::Erratum(erratum) => sides(&case, erratum),
        _ => Vec::new(),
    };
    let shows = is_shown(subject, &case);
    let side =
        |&erratum: &Erratum| ErratumState { id: erratum.id(), observed: reading.has(erratum) };
    let report =
        ExplainReport { line: 1, name: None, explanation: Explanation::new(&case), mismatch: None };
    Ok(LiveResponse {
        inputs: form_inputs(&case),
        errata: Erratum::ALL.iter().map(side).collect(),
        refusals,
        shows,
        verdict: verdict(subject, shows, &case),
        sides,
        passages: report.explanation.sections(),
        record: Writer::default().format_question(&case),
        text: report.to_text(Palette::PLAIN),
    })
}

fn reading_of(errata: &[String]) -> Result<Reading, String> {
    errata.iter().map(|id| parse_id("erratum", id, Erratum::ALL, Erratum::id)).collect()
}

/// The part whose presence the edit decides, if it is not of a field.
fn part_of(edit: &Edit) -> Option<Part> {
    Part::all().find(|part| part.is_optional() && part.key() == edit.name)
}

fn apply(edit: &Edit, case: &mut Case) -> Result<(), String> {
    if let Some(part) = part_of(edit) {
        if edit.flag()? != part.is_present_in(case) {
            *case = part.toggle_presence(case);
        }
    } else {
        let field = Field::from_name(&edit.name).ok_or_else(|| edit.unknown())?;
        field.set(case, edit.value(field.example_value())?);
    }
    Ok(())
}

fn form_inputs(case: &Case) -> Vec<FormInput> {
    let mut inputs = Vec::new();
    let mut add = |subject: Subject, value: Option<Value>| {
        inputs.push(FormInput::new(subject.id(), strip_markdown(&subject.summary()), value));
    };
    for part in Part::all() {
        if part.is_optional() {
            add(Subject::Presence(part), Some(Value::Flag(part.is_present_in(case))));
        }
        for field in part.fields() {
            add(Subject::Field(field), field.get(case));
        }
    }
    inputs
}

fn is_shown(subject: Subject, case: &Case) -> bool {
    let outcome = case.model();
    match subject {
        Subject::Rule(rule) => outcome.rules.contains(rule),
        Subject::Law(law) => {
            case.law_verdicts(&outcome).any(|found| found == (law, Verdict::Holds))
        }
        Subject::Quirk(quirk) => call_shows_quirk(quirk, case, &outcome),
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
    let verdict = format!("{} {words}.", subject.id());
    // The two readings decide on different frames, which takes a reader by surprise.
    if !is_shown && case.model().rules.contains(Rule::DefaultRest) {
        return verdict + " This frame rests under this reading; add 1 to world.frame.";
    }
    verdict
}

/// The call under each side of the erratum, with the rest of its reading as it is.
fn sides(case: &Case, erratum: Erratum) -> Vec<Vec<String>> {
    let under = |reading| case.under(reading, Followjump::as_written(case)).model();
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
