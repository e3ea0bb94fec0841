//! The traceability matrix: from each section of the public page to its rules, their laws and quirks,
//! and the tests and proofs of those.

use followspec_spec::{Law, Quirk, Rule};
use itertools::Itertools;

use super::markdown::{link, link_source};
use super::pages::{GENERATED_NOTICE, page};
use crate::article::recorded_answers;
use crate::article::relations::{is_universal, laws_of, quirks_of};
use crate::article::source_location::{SourceLocation, find_tests};
use crate::article::subject::Subject;
use crate::content::{PAGE_SECTIONS, Provenance};

/// A rule, with the headings of the public page that speak of it.
struct TracedRule {
    rule: Rule,
    sections: &'static [&'static str],
    tests: Vec<SourceLocation>,
}

fn traced_rules() -> Vec<TracedRule> {
    let trace = |&rule: &Rule| TracedRule {
        rule,
        sections: Provenance::of(Subject::Rule(rule)).map_or(&[], |one| &one.sections),
        tests: find_tests(Subject::Rule(rule)),
    };
    Rule::ALL.iter().map(trace).collect()
}

/// `quirk_theorems` are the names of the theorems about quirks, each of the form `ID: claim`.
pub fn traceability_page(quirk_theorems: &[&str]) -> String {
    let rules = traced_rules();
    let mut body = String::new();
    for section in PAGE_SECTIONS {
        body += &rule_table(section, rules.iter().filter(|one| one.sections.contains(&section)));
    }
    body += &rule_table("Not on the page", rules.iter().filter(|one| one.sections.is_empty()));

    body += "\n## The laws' tests and proofs\n\n| law | tests | proof |\n|---|---|---|\n";
    for &law in Law::ALL {
        let (subject, scope) =
            (Subject::Law(law), if law.uses_time() { "history" } else { "call" });
        let tests = link_tests(&find_tests(subject));
        body +=
            &format!("| {} | {tests} | `.ci/prove {law}`, for every {scope} |\n", link(subject));
    }

    body +=
        "\n## The quirks' tests and proofs\n\n| quirk | tests | what is proved |\n|---|---|---|\n";
    for &quirk in Quirk::ALL {
        let claims = quirk_theorems
            .iter()
            .filter_map(|name| name.strip_prefix(quirk.id())?.strip_prefix(": "));
        let proved = or_else(
            claims.map(|claim| format!("[{claim}](../../tests/proof/quirks.toml)")).join("; "),
            "nothing",
        );
        let subject = Subject::Quirk(quirk);
        body +=
            &format!("| {} | {} | {proved} |\n", link(subject), link_tests(&find_tests(subject)));
    }
    format!("{GENERATED_NOTICE}\n\n{}", page("traceability.md", &body))
}

fn rule_table<'a>(heading: &str, rules: impl Iterator<Item = &'a TracedRule>) -> String {
    let mut table =
        format!("\n## {heading}\n\n| rule | laws | quirks | tests |\n|---|---|---|---|\n");
    for TracedRule { rule, tests, .. } in rules {
        let subject = Subject::Rule(*rule);
        let laws = laws_of(subject).into_iter().filter(|&law| !is_universal(law));
        let laws = or_else(laws.map(Subject::Law).map(link).join(", "), "only those of every rule");
        let quirks = or_else(
            quirks_of(subject).into_iter().map(Subject::Quirk).map(link).join(", "),
            "none",
        );
        let answers = recorded_answers(*rule).unwrap_or("none of the");
        table += &format!(
            "| {} | {laws} | {quirks} | {}; {answers} recorded answers |\n",
            link(subject),
            link_tests(tests)
        );
    }
    table
}

/// A test's name is a sentence, so it is written with spaces, which also lets it wrap.
fn link_tests(tests: &[SourceLocation]) -> String {
    let link = |test: &SourceLocation| {
        link_source(&SourceLocation { name: test.name.replace('_', " "), ..*test })
    };
    tests.iter().map(link).join("; ")
}

fn or_else(cell: String, if_empty: &str) -> String {
    if cell.is_empty() { if_empty.to_owned() } else { cell }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn gaps(rules: &[TracedRule]) -> Vec<String> {
        let has_rule = |section| rules.iter().any(|one| one.sections.contains(&section));
        let sections = PAGE_SECTIONS.into_iter().filter(|&section| !has_rule(section));
        let untested = rules.iter().filter(|one| one.tests.is_empty());
        let sections = sections.map(|section| format!("\"{section}\" has no rule"));
        sections.chain(untested.map(|one| format!("{} has no test", one.rule))).collect()
    }

    #[test]
    fn every_section_has_a_rule_and_every_rule_a_test() {
        assert_eq!(gaps(&traced_rules()), [""; 0]);
    }

    #[test]
    fn a_section_without_a_rule_and_a_rule_without_a_test_are_caught() {
        let mut rules = traced_rules();
        rules[Rule::PartyDig as usize].sections = &[];
        rules[Rule::JumpWall as usize].tests.clear();
        assert_eq!(gaps(&rules), ["\"Digging\" has no rule", "jump.wall has no test"]);
    }
}
