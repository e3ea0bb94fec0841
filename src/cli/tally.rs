//! The parts of a report that `check` and `conform` have in common.

use followspec::call::Case;
use followspec::call::Trace;
use followspec::judge::Tally;
use followspec::spec::{Erratum, Reading, Rule};
use followspec::text::{count, grouped, listed, reading_flags, reading_name, table};
use serde_json::{Value, json};

use super::terminal::{bold, verdict};

pub const COARSE: &str = "The vectors have one decimal, as Unity prints them by default, which is too \
    coarse to check. Write each component with ToString(\"R\"), or loosen --tolerance to 0.1 or so.";

pub fn heading(subject: &str, tally: &Tally) -> String {
    let reading =
        if tally.readings_vary { "each record's own".into() } else { reading_name(tally.reading) };
    bold(format!("{subject} (reading: {reading})")) + "\n\n"
}

pub fn fired(case: &Case) -> String {
    let rules = listed(Trace::of(case).rules());
    if rules.is_empty() { "no rule".to_owned() } else { rules }
}

/// The mismatches by rule and by field. The rules that mismatch most reliably come first.
pub fn counts(tally: &Tally) -> String {
    if tally.mismatches == 0 {
        return String::new();
    }
    let mut rules: Vec<_> =
        Rule::ALL.iter().zip(tally.by_rule).filter(|(_, it)| it.1 > 0).collect();
    let share = |(fired, mismatched): (u64, u64)| mismatched as f64 / fired as f64;
    rules.sort_by(|a, b| share(b.1).total_cmp(&share(a.1)));
    let mut by_rule = vec![["rule", "mismatches", "of calls"].map(String::from).to_vec()];
    by_rule.extend(
        rules.iter().map(|(rule, it)| vec![rule.to_string(), grouped(it.1), grouped(it.0)]),
    );

    let mut fields: Vec<_> = tally.by_field.iter().collect();
    fields.sort_by_key(|&(_, mismatches)| std::cmp::Reverse(mismatches));
    let mut by_field = vec![["field", "mismatches"].map(String::from).to_vec()];
    by_field.extend(fields.iter().map(|&(field, &it)| vec![field.to_string(), grouped(it)]));
    format!("{}\n{}\n", table(&by_rule), table(&by_field))
}

pub fn errata(tally: &Tally) -> String {
    let row = |&erratum: &Erratum| {
        let side = match tally.fit.side(erratum) {
            Some(true) => "observed",
            Some(false) => "documented",
            None if tally.fit.is_disputed(erratum) => "not decided: calls take both sides",
            None => "not decided",
        };
        vec![erratum.to_string(), side.to_owned()]
    };
    let header = ["erratum", "verdict"].map(String::from).to_vec();
    let rows: Vec<_> = std::iter::once(header).chain(Erratum::ALL.iter().map(row)).collect();
    let conclusion = match tally.fit.nearest(tally.reading) {
        None if tally.readings_vary => return String::new(),
        None => format!(
            "No reading fits. The verdicts leave out {} that contradict them.\n",
            count(tally.fit.unexplained, "call")
        ),
        Some(_) if tally.mismatches == 0 => String::new(),
        Some(_) => format!("Nothing mismatches with {}\n", shortest_flags(tally)),
    };
    format!("{}\n{conclusion}", table(&rows))
}

/// The flags of a reading that fits. Errata that are not decided need none.
fn shortest_flags(tally: &Tally) -> String {
    let fitting =
        [Reading::DOCUMENTED, Reading::OBSERVED].into_iter().filter_map(|it| tally.fit.nearest(it));
    fitting.map(reading_flags).min_by_key(String::len).unwrap_or_default()
}

pub fn closing(tally: &Tally, noun: &str, more: Option<String>) -> String {
    let mut counts = vec![count(tally.records, noun), count(tally.mismatches, "mismatch")];
    for (number, label) in [(tally.borderline, "borderline"), (tally.allowed, "allowed")] {
        counts.extend((number > 0).then(|| format!("{} {label}", grouped(number))));
    }
    counts.extend(more);
    let coarse = if tally.is_coarse { format!("{COARSE}\n") } else { String::new() };
    coarse + &verdict(tally.mismatches == 0, counts.join(", "))
}

/// A command's own keys, and then the common ones.
pub fn json(tally: &Tally, mut report: Value) -> Value {
    let ids = |errata: &mut dyn Iterator<Item = Erratum>| Value::from_iter(errata.map(Erratum::id));
    let by_rule = Rule::ALL.iter().zip(tally.by_rule).map(|(rule, it)| (rule.id(), it.1));
    report["mismatches"] = tally.mismatches.into();
    report["borderline"] = tally.borderline.into();
    report["allowed"] = tally.allowed.into();
    report["fits"] = json!(tally.fit.nearest(tally.reading).map(|it| ids(&mut it.errata())));
    report["undecided"] = ids(&mut tally.fit.undecided());
    report["by_rule"] = by_rule.filter(|it| it.1 > 0).collect();
    report["by_field"] = tally.by_field.iter().map(|(field, &it)| (field.name(), it)).collect();
    report
}
