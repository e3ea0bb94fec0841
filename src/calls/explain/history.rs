//! Explains a history call by call: the rules that each fired, what it changed, and what the game
//! changed in between.

use followspec_common::text::wrap_text;
use followspec_spec::Rule;
use followspec_spec::fields::Identical;

use crate::{Case, DisplayValue, Field, OutputSet, Part, Step, Trace};

/// How many changes a line lists.
const MAX_CHANGES: usize = 12;

/// `first_number` is the number of the first of these calls in their history.
pub fn explain_history(steps: &[Step], first_number: u64) -> String {
    let mut text = String::new();
    for (index, Step { case, outcome }) in steps.iter().enumerate() {
        text += &format!("Call {}: {}\n", first_number + index as u64, case.call);
        text += &match index.checked_sub(1).map(|last| &steps[last]) {
            None => line("given", given(case), "the defaults"),
            Some(last) => line("meanwhile", changed_between(last, case), "nothing changed"),
        };
        // Only the model can tell in which order they fired.
        let in_order = Vec::from_iter(Trace::new(case).rules());
        let mut rules = Vec::from_iter(outcome.rules.iter());
        rules.sort_by_key(|rule| in_order.iter().position(|other| other == rule));
        let rules = rules.iter().map(Rule::to_string);
        text += &line("fires", rules.collect(), "no rule that is known");
        let start = case.unchanged_outcome();
        let changes = OutputSet::diff_outcomes(&start, outcome).iter().map(|output| {
            let [was, is] = [&start, outcome].map(|at| output.format_value(&at.after, &at.effects));
            format!("{output} {was} → {is}")
        });
        text += &line("changes", changes.collect(), "nothing");
    }
    text
}

fn line(label: &str, mut items: Vec<String>, if_empty: &str) -> String {
    if items.len() > MAX_CHANGES + 1 {
        let hidden = items.drain(MAX_CHANGES..).count();
        items.push(format!("and {hidden} more"));
    }
    // No-break spaces keep each item on one line while the text is wrapped.
    let list = Vec::from_iter(items.iter().map(|item| item.replace(' ', "\u{a0}"))).join("; ");
    let list = if list.is_empty() { if_empty } else { &list };
    wrap_text(list, &format!("  {label:11}"), &" ".repeat(13)).replace('\u{a0}', " ")
}

fn given(case: &Case) -> Vec<String> {
    let present = Part::all().filter(|part| part.is_optional() && part.is_present_in(case));
    let bare =
        present.filter(|part| part.fields().all(|one| one.non_default_value(case).is_none()));
    let value =
        |field: Field| Some(format!("{field} {}", DisplayValue(field.non_default_value(case)?)));
    Field::all()
        .filter_map(value)
        .chain(bare.map(|part| format!("{} is there", part.key())))
        .collect()
}

fn changed_between(last: &Step, next: &Case) -> Vec<String> {
    let left = Case { before: last.outcome.after, ..last.case };
    let mut changes = Vec::new();
    for part in Part::all() {
        match [&left, next].map(|case| part.is_present_in(case)) {
            [true, false] => changes.push(format!("{} is gone", part.key())),
            [false, true] => changes.push(format!("{} is there", part.key())),
            _ => {}
        }
        for field in part.fields() {
            let was = field.get(&left).unwrap_or(field.default_value(left.reading));
            if let Some(is) = field.get(next).filter(|is| !is.identical(&was)) {
                changes.push(format!("{field} {} → {}", DisplayValue(was), DisplayValue(is)));
            }
        }
    }
    changes
}
