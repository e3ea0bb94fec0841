//! Why one call did what it did, as a person would tell it.

use super::Entry;
use super::what_if::{Change, WhatIf, compared, fact, only_in, presence};
use crate::call::{Case, DEFAULT_TOLERANCE, Field, Outcome, Output, Outputs, Part, toggled};
use crate::call::{Event, Trace};
use crate::cases::is_borderline;
use crate::spec::fields::Value;
use crate::spec::{Comparison, Effects, Entity, Erratum, Reading, Rule};
use crate::text::{listed, reading_name, table};

pub fn explain_call(case: &Case) -> String {
    let trace = Trace::of(case);
    let story = Story { case, what_ifs: WhatIf::all(case, &trace), trace };
    let heading = format!("What {} did (reading: {})", case.call, reading_name(case.reading));
    let mut text = format!("{heading}\n{}", or_else(story.course(), "No rule fired."));
    text += &format!("\nWhat changed\n{}", or_else(story.changes(), "Nothing."));
    for (heading, rows) in
        [("Near misses", story.near_misses()), ("Other readings", story.readings())]
    {
        if !rows.is_empty() {
            text += &format!("\n{heading}\n{}", table(&rows));
        }
    }
    let doubtful = std::cell::Cell::new(Outputs::default());
    let differs = |other: &Outcome| {
        doubtful.set(Outputs::of_outcomes(&story.trace.outcome, other));
        !doubtful.get().is_empty()
    };
    if is_borderline(case, DEFAULT_TOLERANCE, differs) {
        let outputs = listed(doubtful.get().iter());
        text += &format!(
            "\nRounding could decide a comparison the other way, which would change {outputs}.\n"
        );
    }
    text
}

/// A table of the outputs in which two outcomes differ.
pub fn explain_difference(
    a: &Outcome,
    b: &Outcome,
    outputs: Outputs,
    [a_name, b_name]: [&str; 2],
) -> String {
    let row = |output: Output| {
        vec![
            output.to_string(),
            output.show(&a.after, &a.effects),
            output.show(&b.after, &b.effects),
        ]
    };
    let header = ["field", a_name, b_name].map(String::from).to_vec();
    let rows: Vec<_> = std::iter::once(header).chain(outputs.iter().map(row)).collect();
    if outputs.is_empty() { String::new() } else { table(&rows) }
}

/// A row that belongs to the rule above it.
fn aside(text: String) -> Vec<String> {
    vec![String::new(), format!("  {text}")]
}

fn or_else(rows: Vec<Vec<String>>, otherwise: &str) -> String {
    if rows.is_empty() { format!("  {otherwise}\n") } else { table(&rows) }
}

struct Story<'a> {
    case: &'a Case,
    trace: Trace,
    what_ifs: Vec<WhatIf>,
}

impl Story<'_> {
    /// Each rule with its reasons, and between the rules, the comparisons that led to none.
    fn course(&self) -> Vec<Vec<String>> {
        let mut rows = Vec::new();
        for event in &self.trace.events {
            match *event {
                Event::Fired(rule) => {
                    rows.push(vec![rule.to_string(), Entry::parse(rule.entry()).summary]);
                    let reasons = self.reasons(rule);
                    if !reasons.is_empty() {
                        rows.push(aside(format!("since {}", listed(reasons))));
                    }
                }
                Event::Compared(nth) => rows.extend(self.remark(nth)),
                Event::Consulted(_) => {}
            }
        }
        rows
    }

    /// The facts without which the rule would not have fired, though those before it would.
    fn reasons(&self, rule: Rule) -> Vec<String> {
        let entry = Entry::parse(rule.entry());
        let is_mentioned = |field: Field| entry.item("When").contains(&format!("`{field}`"));
        let is_telling = |change: Change| match change {
            Change::Comparison(_) => true,
            Change::Presence(part) => !part.is_in(self.case),
            Change::Field(field, _) => is_mentioned(field) || field.unusual(self.case).is_some(),
        };
        let decisive = self.what_ifs.iter().filter(|it| it.lost.first() == Some(&rule));
        let changes = decisive.map(|it| it.change).filter(|&change| is_telling(change));
        let mut reasons: Vec<String> = changes.map(|it| it.fact(self.case, &self.trace)).collect();
        reasons.dedup();
        if reasons.is_empty() && rule == Rule::FollowOther && self.case.world.player.is_none() {
            reasons.push(presence(Part::Player, false).to_owned());
        } else if reasons.is_empty() && matches!(rule, Rule::FollowSkip | Rule::PartyDig) {
            // Either of two causes would have been enough, so neither is decisive.
            let is_set = |field: &Field| matches!(field.unusual(self.case), Some(Value::Flag(_)));
            let causes = Field::all().filter(|&field| is_mentioned(field)).filter(is_set);
            reasons.extend(causes.map(|it| fact(it, self.case)));
            let is_alone = !Part::Following.is_in(self.case);
            reasons.extend(is_alone.then(|| presence(Part::Following, false).to_owned()));
        }
        reasons
    }

    /// A comparison that no rule hangs on, and what came of it.
    fn remark(&self, nth: usize) -> Option<Vec<String>> {
        let what_if = self.what_ifs.iter().find(|it| it.change == Change::Comparison(nth))?;
        let comparison = &self.trace.comparisons[nth];
        if !what_if.lost.is_empty() || is_routine(comparison) {
            return None;
        }
        if let Some(rule) = what_if.gained.first() {
            return Some(vec![format!("not {rule}"), compared(comparison)]);
        }
        let Outcome { after, effects, .. } = &self.trace.outcome;
        let decided = Outputs::of_outcomes(&self.trace.outcome, &what_if.trace.outcome).iter();
        let result = listed(decided.map(|it| {
            let (now, was) = (it.show(after, effects), it.show(&self.case.before, effects));
            format!("{it} {} {now}", if now == was { "stays" } else { "ends as" })
        }));
        let so = if result.is_empty() { "" } else { ", so " };
        Some(aside(format!("{}{so}{result}", compared(comparison))))
    }

    fn changes(&self) -> Vec<Vec<String>> {
        let start =
            Outcome { after: self.case.before, effects: Effects::default(), ..self.trace.outcome };
        let show = |output: Output, it: &Outcome| output.show(&it.after, &it.effects);
        let row = |output| {
            vec![
                format!("{output}"),
                format!("{} → {}", show(output, &start), show(output, &self.trace.outcome)),
            ]
        };
        Outputs::of_outcomes(&start, &self.trace.outcome).iter().map(row).collect()
    }

    /// The rules that one change would have fired, with the rest of the call much as it was.
    fn near_misses(&self) -> Vec<Vec<String>> {
        let row = |&rule: &Rule| {
            let ways = self
                .what_ifs
                .iter()
                .filter(|it| it.gained.first() == Some(&rule) && it.lost.len() <= 1);
            let mut changes: Vec<Change> = ways.map(|it| it.change).collect();
            changes.dedup_by(
                |a, b| matches!((a, b), (Change::Field(a, _), Change::Field(b, _)) if a == b),
            );
            let needs: Vec<String> =
                changes.iter().map(|it| it.need(self.case, &self.trace)).collect();
            (!needs.is_empty())
                .then(|| vec![rule.to_string(), format!("lacked only {}", needs.join(", or "))])
        };
        // Any call could have been skipped or paused, and saying so tells nothing.
        let is_news =
            |rule: &&Rule| !matches!(rule, Rule::FollowSkip | Rule::FixedPaused | Rule::LatePaused);
        Rule::ALL.iter().filter(is_news).filter_map(row).collect()
    }

    fn readings(&self) -> Vec<Vec<String>> {
        let own = self.case.reading;
        let singly = Erratum::ALL.iter().map(|&erratum| {
            let word = if own.has(erratum) { "without" } else { "with" };
            (format!("--{word} {erratum}"), toggled(own, erratum))
        });
        let named = [Reading::DOCUMENTED, Reading::OBSERVED].into_iter().filter(|&it| it != own);
        let wholly = named.map(|reading| (format!("--reading {}", reading_name(reading)), reading));
        let row = |(flag, reading)| Some(vec![flag, self.under(reading)?]);
        wholly.chain(singly).filter_map(row).collect()
    }

    /// How the call goes under another reading, if it goes otherwise.
    fn under(&self, reading: Reading) -> Option<String> {
        let mut case = Case { reading, ..*self.case };
        if case.before.followjump == Entity::new(self.case.reading).followjump {
            case.before.followjump = Entity::new(reading).followjump;
        }
        let mut other = Trace::of(&case);
        other.outcome.after.followjump = self.case.before.followjump;
        let Outcome { after, effects, .. } = &other.outcome;
        let fields = Outputs::of_outcomes(&self.trace.outcome, &other.outcome).iter();
        let clauses = match (only_in(&other, &self.trace), only_in(&self.trace, &other)) {
            (gained, _) if !gained.is_empty() => vec![format!("{} would fire", listed(gained))],
            (_, lost) if !lost.is_empty() => vec![format!("{} would not fire", listed(lost))],
            _ => fields.map(|it| format!("{it} would be {}", it.show(after, effects))).collect(),
        };
        (!clauses.is_empty()).then(|| listed(clauses))
    }
}

/// The guards against dividing by zero are worth a line only when they bite.
fn is_routine(comparison: &Comparison) -> bool {
    matches!((comparison.source[0], comparison.holds), ("depth", false) | ("length", true))
}
