//! Renders an entry's example as a `<pre>` element with the model's results. The scripts in
//! src/web/app/example replace it with an editable form, which they build from its `data-`
//! attributes.

use followspec_calls::explain::{Explanation, ExplanationStep, Fact};
use followspec_calls::record::Writer;
use followspec_calls::{Case, Field, Output, OutputSet, Trace, TraceEvent, field};
use followspec_reference::{Example, Subject, fields_written, parts_at_defaults};
use followspec_spec::{Erratum, Rule};

use crate::html::escape;

/// Whether the explanation of the call starts expanded or collapsed.
pub enum ExplanationState {
    Expanded,
    Collapsed,
}

/// The page's URL stores a reader's edits. `prefix` separates this example's from the others'.
pub fn example_html(
    subject: Subject,
    example: &Example,
    prefix: &str,
    explanation: ExplanationState,
) -> String {
    let table = escape(&example.table());
    let id = subject.id();
    let opening = format!("<pre class=\"example\" data-id=\"{id}\" data-prefix=\"{prefix}\"");
    let case = match example {
        Example::Call(case) => case,
        Example::Erratum(pair) => &pair.documented,
        Example::Chain(_) => return format!("{opening}><code>{table}</code></pre>\n\n"),
        // A history is not editable.
        Example::History(_) => return format!("<pre><code>{table}</code></pre>\n\n"),
    };
    let record = escape(&Writer::default().format_question(case));
    let inputs = key_inputs(subject, example, case).join(" ");
    let folded = match explanation {
        ExplanationState::Expanded => "",
        ExplanationState::Collapsed => " data-folded",
    };
    let call = format!("data-record=\"{record}\" data-inputs=\"{inputs}\"{folded}");
    format!("{opening} {call}><code>{table}</code></pre>\n\n")
}

/// The inputs that a reader is most likely to change. The form shows these at first.
fn key_inputs(subject: Subject, example: &Example, case: &Case) -> Vec<String> {
    let trace = Trace::new(case);
    let relevant_rule = match (subject, example) {
        (Subject::Rule(rule), _) => Some(rule),
        (Subject::Erratum(erratum), Example::Erratum(pair)) => {
            rule_changed_by(erratum, pair.outputs, &trace)
        }
        _ => trace.rules().last(),
    };
    let mut inputs = Vec::new();
    if let Some(rule) = relevant_rule {
        let entry = rule.entry();
        inputs.extend(entry.asks.iter().chain(entry.reads).copied().map(Subject::from));
    }
    inputs.extend(parts_at_defaults(case).map(Subject::Presence));
    let is_set = |field: &Field| field.non_default_value(case).is_some();
    inputs.extend(Field::all().filter(is_set).map(Subject::Field));
    // A change of reading may turn a frame that decides into one that rests.
    if trace.consulted_errata().has(Erratum::FrameParity) {
        inputs.push(Subject::Field(field!(world.frame)));
    }
    if let Subject::Law(_) | Subject::Quirk(_) = subject {
        for step in Explanation::new(case).steps {
            let ExplanationStep::Fired { reasons, .. } = step else { continue };
            for reason in reasons {
                if let Fact::Field(field, _) = reason {
                    inputs.push(Subject::Field(field));
                }
            }
        }
    }
    if inputs.is_empty() {
        let body = [field!(position), field!(velocity), field!(forcemove)];
        inputs.extend(body.map(Subject::Field));
    }
    inputs.into_iter().map(Subject::id).collect()
}

/// Of the rules that write what differs between the pair, the one that consults the erratum.
fn rule_changed_by(erratum: Erratum, differing: OutputSet, trace: &Trace) -> Option<Rule> {
    let writes_differing = |rule: &Rule| {
        let written = fields_written(Subject::Rule(*rule));
        let mut fields = differing.iter().filter_map(Output::field);
        fields.any(|field| written.contains(&Subject::Field(field)))
    };
    let consults_erratum =
        |event: &TraceEvent| matches!(event, TraceEvent::Consulted(other) if *other == erratum);
    let Some(position) = trace.events.iter().position(consults_erratum) else {
        return trace.rules().filter(writes_differing).last();
    };
    let earlier =
        trace.events[..position].iter().filter(|event| matches!(event, TraceEvent::Fired(_)));
    trace.rules().skip(earlier.count().saturating_sub(1)).find(writes_differing)
}
