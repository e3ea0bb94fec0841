//! An example as the model has computed it. src/web/app/example makes it live.

use followspec_calls::explain::{Explanation, ExplanationStep, Fact};
use followspec_calls::record::Writer;
use followspec_calls::{Case, Field, Output, OutputSet, Part, Trace, TraceEvent};
use followspec_reference::{Example, Subject, fields_written};
use followspec_spec::{Entity, Erratum, Rule, World};

use crate::html::escaped;

/// How the explanation of the call is shown at first.
pub enum Reasons {
    Open,
    Folded,
}

/// `prefix` sets this example's edits apart from others' in the page's address.
pub fn demonstration(
    subject: Subject,
    example: &Example,
    prefix: &str,
    reasons: Reasons,
) -> String {
    let table = escaped(&example.table());
    let id = subject.id();
    let opening = format!("<pre class=\"example\" data-id=\"{id}\" data-prefix=\"{prefix}\"");
    let case = match example {
        Example::Call(case) => case,
        Example::Erratum(sides) => &sides.documented,
        Example::Chain(_) => {
            return format!("{opening}><code>{table}</code></pre>\n\n");
        }
    };
    let record = escaped(&Writer::default().format_question(case));
    let inputs = telling_inputs(subject, example, case).join(" ");
    let folded = match reasons {
        Reasons::Open => "",
        Reasons::Folded => " data-folded",
    };
    let call = format!("data-record=\"{record}\" data-inputs=\"{inputs}\"{folded}");
    format!("{opening} {call}><code>{table}</code></pre>\n\n")
}

/// The inputs that a reader is most likely to change. The others are a choice away.
fn telling_inputs(subject: Subject, example: &Example, case: &Case) -> Vec<String> {
    let mut inputs = Vec::new();
    if let Some(rule) = rule_in_question(subject, example, case) {
        let entry = rule.entry();
        inputs.extend(entry.asks.iter().chain(entry.reads).copied().map(Subject::from));
    }
    for part in Part::all().filter(|part| part.is_optional() && part.is_present_in(case)) {
        if part.fields().all(|field| field.non_default_value(case).is_none()) {
            inputs.push(Subject::Presence(part));
        }
    }
    inputs.extend(
        Field::all().filter(|field| field.non_default_value(case).is_some()).map(Subject::Field),
    );
    // A change of reading may turn a frame that decides into one that rests.
    if Trace::new(case).consulted_errata().has(Erratum::FrameParity) {
        inputs.push(Subject::Field(Field { part: Part::World, index: World::frame }));
    }
    for happening in Explanation::new(case).steps {
        if let (ExplanationStep::Fired { reasons, .. }, Subject::Law(_) | Subject::Quirk(_)) =
            (happening, subject)
        {
            for reason in reasons {
                if let Fact::Field(field, _) = reason {
                    inputs.push(Subject::Field(field));
                }
            }
        }
    }
    if inputs.is_empty() {
        let body = [Entity::position, Entity::velocity, Entity::forcemove];
        inputs.extend(body.map(|index| Subject::Field(Field { part: Part::Entity, index })));
    }
    inputs.into_iter().map(Subject::id).collect()
}

fn rule_in_question(subject: Subject, example: &Example, case: &Case) -> Option<Rule> {
    match (subject, example) {
        (Subject::Rule(rule), _) => Some(rule),
        (Subject::Erratum(erratum), Example::Erratum(sides)) => {
            rule_changed_by(erratum, sides.outputs, &Trace::new(case))
        }
        _ => Trace::new(case).rules().last(),
    }
}

/// Of the rules that write what differs between the sides, the one that asks about the erratum.
fn rule_changed_by(erratum: Erratum, differing: OutputSet, trace: &Trace) -> Option<Rule> {
    let writes_one = |rule: &Rule| {
        let written = fields_written(Subject::Rule(*rule));
        differing
            .iter()
            .filter_map(Output::field)
            .any(|field| written.contains(&Subject::Field(field)))
    };
    let is_asked =
        |event: &TraceEvent| matches!(event, TraceEvent::Consulted(asked) if *asked == erratum);
    let Some(asked) = trace.events.iter().position(is_asked) else {
        return trace.rules().filter(writes_one).last();
    };
    let earlier =
        trace.events[..asked].iter().filter(|event| matches!(event, TraceEvent::Fired(_)));
    trace.rules().skip(earlier.count().saturating_sub(1)).find(writes_one)
}
