//! One entry of the reference as data: a list of labelled items, built from the model's catalogue
//! or from the files in `content`. The renderers turn it into Markdown or terminal text, and the search
//! indexes it.

pub mod field_access;
pub mod relations;
pub mod source_location;
pub mod subject;

use followspec_calls::{DisplayValue, Field};
use followspec_common::text::join_with_and;
use followspec_spec::catalogue::{ChainOperation, LAWS, MODEL, Method, Operation};
use followspec_spec::fields::Value;
use followspec_spec::{Erratum, Law, Quirk, Reading, Rule};
use itertools::Itertools;

use self::field_access::{fields_read, fields_written};
use self::relations::{causes_of, is_kept_by, is_universal, laws_of, quirks_of};
use self::source_location::{Codebase, SourceLocation, find_lines, find_tests};
use self::subject::{Chapter, Subject};
use crate::content::{GlossaryTerm, Omission, Provenance, Source, one_line};
use crate::example::histories::{self, QuirkHistory};
use crate::example::quirks;

/// How many tests an article links to.
const MAX_TESTS: usize = 3;

/// A line for each rule: its id, and in how many of the observed build's recorded answers it fires.
/// A test generates it, so that this crate does not need those records.
const RECORDED_ANSWERS: &str = include_str!("../recorded_answers.txt");

/// For example, "57 of the 1,200".
pub(crate) fn recorded_answers(rule: Rule) -> Option<&'static str> {
    RECORDED_ANSWERS.lines().find_map(|line| line.strip_prefix(rule.id())?.strip_prefix(' '))
}

pub struct Article {
    pub subject: Subject,
    pub items: Vec<Item>,
}

/// One point of an article, such as "When: …" or "Reads: …".
pub struct Item {
    pub label: Label,
    pub content: Content,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Label {
    Text(&'static str),
    /// A method's article has an item for each of its rules and operations.
    Subject(Subject),
}

pub enum Content {
    /// Markdown, on one line.
    Prose(String),
    Subjects(Vec<Subject>),
    /// Likewise, but shown as a list with their summaries.
    Summaries(Vec<Subject>),
    Locations(Codebase, Vec<SourceLocation>),
}

impl Article {
    pub fn new(subject: Subject) -> Article {
        let mut article = Article { subject, items: Vec::new() };
        let methods = subject.methods().iter().copied().map(Subject::Method);
        article.add_subjects("Method", methods.collect());
        match subject {
            Subject::Rule(rule) => article.describe_rule(rule),
            Subject::Operation(operation) => article.describe_operation(operation),
            Subject::Chain(operation) => article.describe_chain(operation),
            Subject::Erratum(erratum) => article.describe_erratum(erratum),
            Subject::Law(law) => article.describe_law(law),
            Subject::Quirk(quirk) => article.describe_quirk(quirk),
            Subject::Method(method) => article.describe_method(method),
            Subject::Field(field) => article.describe_field(field),
            Subject::Presence(_) => {
                article.add_prose("Default", "absent");
                article.add_rules_accessing("Read by", fields_read);
            }
            Subject::Omission(omission) => article.describe_omission(omission),
            Subject::Term(term) => article.describe_term(term),
        }
        article.add_locations(
            Codebase::Tests,
            find_tests(subject).into_iter().take(MAX_TESTS).collect(),
        );
        article
    }

    fn describe_rule(&mut self, rule: Rule) {
        self.add_prose("When", rule.entry().when);
        self.add_prose("Then", rule.entry().then);
        self.add_field_access();
        self.add_laws_and_quirks();
        self.add_provenance();
        let fire = format!("fire(Rule::{rule:?}");
        self.add_locations(Codebase::Model, find_lines(MODEL, &fire));
        self.add_locations(Codebase::Engine, find_lines(followspec_engine::SOURCES, &fire));
    }

    fn describe_operation(&mut self, operation: Operation) {
        self.add_prose("Is", operation.entry().is);
        self.add_prose("Where", operation.entry().given);
        self.add_prose("Then", operation.entry().then);
        self.add_field_access();
        self.add_provenance();
        self.add_locations(Codebase::Model, find_lines(MODEL, &format!("fn {operation}")));
    }

    fn describe_chain(&mut self, operation: ChainOperation) {
        let entry = operation.entry();
        self.add_prose("When", entry.when);
        self.add_prose("Then", entry.then);
        self.add_prose("Laws", entry.laws);
        self.add_laws_and_quirks();
        self.add_provenance();
        self.add_locations(Codebase::Model, find_lines(MODEL, &format!("fn {}", entry.function)));
    }

    fn describe_erratum(&mut self, erratum: Erratum) {
        let entry = erratum.entry();
        self.add_prose("Documented", entry.documented);
        self.add_prose("Observed", entry.observed);
        self.add_prose("In the running game", entry.evidence);
        self.add_prose("Doubtful", entry.doubt);
        self.add_prose("A player sees", entry.sees);
        self.add_prose("To tell", entry.to_tell);
        self.add_subjects("Can change", entry.changes.iter().copied().map(Subject::from).collect());
        let name = format!("Erratum::{erratum:?}");
        self.add_locations(Codebase::Model, find_lines(MODEL, &name));
        self.add_locations(Codebase::Engine, find_lines(followspec_engine::SOURCES, &name));
    }

    fn describe_law(&mut self, law: Law) {
        let entry = law.entry();
        self.add_prose("Given", entry.given);
        self.add_prose("Then", entry.then);
        self.add_subjects("Extends", entry.extends.iter().copied().map(Subject::Law).collect());
        self.add_summaries("Stops at", entry.stops_at.iter().copied().map(Subject::Quirk));
        let rules = |rules: &[Rule]| rules.iter().copied().map(Subject::Rule).collect();
        if is_universal(law) {
            self.add_prose("Kept by", "every rule.");
        } else {
            self.add_subjects("Kept by", rules(entry.rules));
        }
        self.add_subjects("Forbids", rules(entry.forbids));
        let scope = if law.uses_time() { "histories of any length" } else { "every input" };
        self.add_prose(
            "Proved",
            &format!("for {scope} and every reading, by [`followspec prove`](../proofs.md)."),
        );
        let name = format!("Law::{law:?}");
        self.add_locations(Codebase::Model, find_lines(LAWS, &name));
    }

    fn describe_quirk(&mut self, quirk: Quirk) {
        self.add_prose("Because", quirk.entry().because);
        self.add_subjects("Caused by", causes_of(quirk));
        let limited = Law::ALL.iter().copied().filter(|law| law.entry().stops_at.contains(&quirk));
        self.add_summaries("A limit of", limited.map(Subject::Law));
        for QuirkHistory { condition, story, history } in histories::for_quirk(quirk) {
            let calls = history.calls.len();
            let prose =
                format!("{story} From rest, it takes {calls} calls to reach `{condition}`.");
            self.add_prose("Shortest history", &prose);
        }
        self.add_prose("Without a mod", &quirks::describe_play(quirk));
    }

    fn describe_method(&mut self, method: Method) {
        for step in Subject::steps().filter(|step| step.methods().contains(&method)) {
            let mut prose = step.summary();
            if let Subject::Rule(rule) = step {
                prose += &format!(" Fires when: {}", one_line(rule.entry().when));
            }
            self.items.push(Item { label: Label::Subject(step), content: Content::Prose(prose) });
        }
        for operation in
            ChainOperation::ALL.iter().filter(|one| one.entry().methods.contains(&method))
        {
            self.add_prose(
                "Laws of its rules",
                &format!("`{operation}`: {}", operation.entry().laws),
            );
        }
        self.add_laws_and_quirks();
    }

    fn describe_field(&mut self, field: Field) {
        let kind = match field.example_value() {
            Value::Flag(_) => "flag",
            Value::Integer(_) => "integer",
            Value::Number(_) => "number",
            Value::Pair(_) => "two numbers",
            Value::Vector(_) => "vector",
            Value::Tag(_) => "any string",
        };
        let default = DisplayValue(field.default_value(Reading::DOCUMENTED));
        self.add_prose("Default", &format!("{default} ({kind})"));
        self.add_rules_accessing("Read by", fields_read);
        self.add_rules_accessing("Written by", fields_written);
    }

    fn describe_omission(&mut self, omission: &Omission) {
        let page =
            format!("probably {}. That has not been checked against the site.", omission.page);
        self.add_prose("Public documentation", &page);
        self.add_prose("A log would show", &omission.log);
        self.add_prose("In a scenario", &omission.instead);
        self.add_subjects("See", omission.see_also.clone());
        self.add_prose("Also found by", &omission.synonyms.join(", "));
    }

    fn describe_term(&mut self, term: &GlossaryTerm) {
        self.add_prose("Also found by", &term.synonyms.join(", "));
        self.add_subjects("See", term.see_also.clone());
    }

    fn add_laws_and_quirks(&mut self) {
        let subject = self.subject;
        let [laws, forbidding, quirks] = match subject {
            Subject::Method(_) => {
                ["Laws of its rules", "Laws that forbid one", "Quirks of its rules"]
            }
            _ => ["Laws", "Laws that forbid it", "Quirks"],
        };
        let (kept, others): (Vec<Law>, Vec<Law>) =
            laws_of(subject).into_iter().partition(|&law| is_kept_by(law, subject));
        self.add_summaries(laws, kept.into_iter().map(Subject::Law));
        self.add_summaries(forbidding, others.into_iter().map(Subject::Law));
        self.add_summaries(quirks, quirks_of(subject).into_iter().map(Subject::Quirk));
    }

    fn add_provenance(&mut self) {
        let Some(provenance) = Provenance::of(self.subject) else { return };
        let sections =
            join_with_and(provenance.sections.iter().map(|section| format!("\"{section}\"")));
        let source = match provenance.source {
            Source::Page => &format!("[the public page](sources.md#provenance), under {sections}"),
            Source::Neighbour => {
                "[a neighbouring page](sources.md#provenance), with the details as observed"
            }
            Source::Observed => "only [the observed build](sources.md#provenance)",
            Source::Unity => "Unity",
        };
        self.add_prose("Source", &format!("{source}. {}", provenance.text));
        if !provenance.from_neighbour.is_empty() {
            let origin = "That follows a neighbouring page, with the details as observed.";
            self.add_prose("Not on the page", &format!("{} {origin}", provenance.from_neighbour));
        }
        self.add_prose("Only from the observed build", &provenance.only_observed);
        self.add_prose("Interpreted", &provenance.interpreted);
        let Subject::Rule(rule) = self.subject else { return };
        if let Some(count) = recorded_answers(rule) {
            let prose = format!(
                "it fires in {count} answers of the observed build. The model gives them all."
            );
            self.add_prose("Recorded answers", &prose);
        }
        let evidence = &provenance.running_game;
        self.add_prose(
            "In the running game",
            if evidence.is_empty() { "not confirmed." } else { evidence },
        );
    }

    fn add_field_access(&mut self) {
        self.add_subjects("Reads", fields_read(self.subject));
        self.add_subjects("Writes", fields_written(self.subject));
    }

    /// Lists the rules that read, or that write, this article's field.
    fn add_rules_accessing(&mut self, label: &'static str, access: fn(Subject) -> Vec<Subject>) {
        let mut rules = Chapter::Rules.subjects();
        rules.retain(|&rule| access(rule).contains(&self.subject));
        if rules.is_empty() {
            self.add_prose(label, "no rule")
        } else {
            self.add_subjects(label, rules)
        }
    }

    // The next four methods add nothing if the content is empty.

    fn add_prose(&mut self, label: &'static str, prose: &str) {
        if !prose.is_empty() {
            self.add(label, Content::Prose(one_line(prose)));
        }
    }

    fn add_subjects(&mut self, label: &'static str, subjects: Vec<Subject>) {
        if !subjects.is_empty() {
            self.add(label, Content::Subjects(subjects));
        }
    }

    fn add_summaries(&mut self, label: &'static str, subjects: impl Iterator<Item = Subject>) {
        let subjects = subjects.collect_vec();
        if !subjects.is_empty() {
            self.add(label, Content::Summaries(subjects));
        }
    }

    fn add_locations(&mut self, codebase: Codebase, locations: Vec<SourceLocation>) {
        let label = match codebase {
            Codebase::Model => "Model",
            Codebase::Engine => "Engine",
            Codebase::Tests => "Tests",
        };
        if !locations.is_empty() {
            self.add(label, Content::Locations(codebase, locations));
        }
    }

    fn add(&mut self, label: &'static str, content: Content) {
        self.items.push(Item { label: Label::Text(label), content });
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_entry_lacks_a_part() {
        let needs = [
            (
                Chapter::Rules,
                &[
                    "Method",
                    "When",
                    "Then",
                    "Laws",
                    "Source",
                    "Recorded answers",
                    "Model",
                    "Engine",
                    "Tests",
                ][..],
            ),
            (Chapter::Operations, &["Source", "Model"]),
            (Chapter::Methods, &["Laws of its rules"]),
            (
                Chapter::Errata,
                &["Documented", "Observed", "A player sees", "To tell", "Model", "Tests"],
            ),
            (Chapter::Chain, &["Method", "When", "Then", "Laws", "Quirks", "Model", "Tests"]),
            (Chapter::Laws, &["Given", "Then", "Model", "Tests"]),
            (Chapter::Quirks, &["Because", "Without a mod", "Tests"]),
        ];
        for (chapter, labels) in needs {
            for subject in chapter.subjects() {
                let article = Article::new(subject);
                for &label in labels {
                    assert!(
                        article.items.iter().any(|item| item.label == Label::Text(label)),
                        "the entry of {} has no \"{label}\": see docs/contributing.md",
                        subject.id()
                    );
                }
            }
        }
    }
}
