//! One entry of the reference, as data.

use super::access::{fields_read, fields_written};
use super::chapter::Chapter;
use super::example::Example;
use super::places::{Codebase, SourceLocation, in_code, in_tests};
use super::subject::{GlossaryTerm, Subject, one_line};
use super::{chain_examples, quirk_examples, quirk_plays, smallest};
use followspec_calls::{DisplayValue, Field};
use followspec_spec::catalogue::{ChainOperation, LAWS, MODEL, Method, Operation};
use followspec_spec::fields::Value;
use followspec_spec::{Erratum, Law, Quirk, Reading, Rule};

pub struct Article {
    pub subject: Subject,
    pub items: Vec<Item>,
}

pub struct Item {
    pub label: Label,
    pub content: Content,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Label {
    Text(&'static str),
    Subject(Subject),
}

pub enum Content {
    /// Markdown, on one line.
    Prose(String),
    Subjects(Vec<Subject>),
    Locations(Codebase, Vec<SourceLocation>),
}

impl Article {
    pub fn new(subject: Subject) -> Article {
        let mut article = Article { subject, items: Vec::new() };
        article
            .subjects("Method", subject.methods().iter().copied().map(Subject::Method).collect());
        match subject {
            Subject::Rule(rule) => article.rule(rule),
            Subject::Operation(operation) => article.operation(operation),
            Subject::Chain(operation) => article.chain(operation),
            Subject::Erratum(erratum) => article.erratum(erratum),
            Subject::Law(law) => article.law(law),
            Subject::Quirk(quirk) => article.quirk(quirk),
            Subject::Method(method) => article.method(method),
            Subject::Field(field) => article.field(field),
            Subject::Presence(_) => {
                article.prose("Default", "absent");
                article.rules_that("Read by", fields_read);
            }
            Subject::Term(term) => article.term(term),
        }
        article
    }

    /// Some are found by a search, which takes a moment.
    pub fn examples(&self) -> Vec<Example> {
        match self.subject {
            Subject::Rule(rule) => Vec::from_iter(smallest::of_rule(rule)),
            Subject::Erratum(erratum) => Vec::from_iter(smallest::of_erratum(erratum)),
            Subject::Law(law) => Vec::from_iter(smallest::of_law(law)),
            Subject::Chain(operation) => {
                vec![Example::Chain(chain_examples::of_operation(operation))]
            }
            Subject::Quirk(quirk) => {
                let mut examples = quirk_examples::of_quirk(quirk);
                examples.extend(chain_examples::of_quirk(quirk).map(Example::Chain));
                examples
            }
            _ => Vec::new(),
        }
    }

    fn rule(&mut self, rule: Rule) {
        self.prose("When", rule.entry().when);
        self.prose("Then", rule.entry().then);
        self.access();
        let fire = format!("fire(Rule::{rule:?}");
        self.places(Codebase::Model, in_code(MODEL, &fire));
        self.places(Codebase::Engine, in_code(followspec_engine::SOURCES, &fire));
        self.places(Codebase::Tests, in_tests(&format!("fires(Rule::{rule:?}")));
    }

    fn operation(&mut self, operation: Operation) {
        self.prose("Is", operation.entry().is);
        self.prose("Where", operation.entry().given);
        self.prose("Then", operation.entry().then);
        self.access();
        self.places(Codebase::Model, in_code(MODEL, &format!("fn {operation}")));
    }

    fn chain(&mut self, operation: ChainOperation) {
        let entry = operation.entry();
        self.prose("When", entry.when);
        self.prose("Then", entry.then);
        self.prose("Laws", entry.laws);
        self.subjects("Quirks", entry.quirks.iter().copied().map(Subject::Quirk).collect());
        self.places(Codebase::Model, in_code(MODEL, &format!("fn {}", entry.function)));
        self.places(Codebase::Tests, in_tests(&format!("party.{}", entry.function)));
    }

    fn erratum(&mut self, erratum: Erratum) {
        let entry = erratum.entry();
        self.prose("Documented", entry.documented);
        self.prose("Observed", entry.observed);
        self.prose("Doubtful", entry.doubt);
        self.prose("A player sees", entry.sees);
        self.prose("To tell", entry.to_tell);
        self.subjects("Can change", entry.changes.iter().copied().map(Subject::from).collect());
        let name = format!("Erratum::{erratum:?}");
        self.places(Codebase::Model, in_code(MODEL, &name));
        self.places(Codebase::Engine, in_code(followspec_engine::SOURCES, &name));
        self.places(Codebase::Tests, in_tests(&name));
    }

    fn law(&mut self, law: Law) {
        let entry = law.entry();
        self.prose("Given", entry.given);
        self.prose("Then", entry.then);
        if !entry.stops_at.is_empty() {
            let quirks: Vec<String> =
                entry.stops_at.iter().map(|quirk| format!("`{quirk}`")).collect();
            self.prose("Stops at", &format!("{}.", quirks.join(", ")));
        }
        let name = format!("Law::{law:?}");
        self.places(Codebase::Model, in_code(LAWS, &name));
        self.places(Codebase::Tests, in_tests(&name));
    }

    fn quirk(&mut self, quirk: Quirk) {
        self.prose("Because", quirk.entry().because);
        self.prose("Without a mod", &quirk_plays::in_play(quirk));
        self.places(Codebase::Tests, in_tests(&format!("Quirk::{quirk:?}")));
    }

    fn method(&mut self, method: Method) {
        for step in Subject::steps().filter(|step| step.methods().contains(&method)) {
            let mut prose = step.summary();
            if let Subject::Rule(rule) = step {
                prose += &format!(" Fires when: {}", one_line(rule.entry().when));
            }
            self.items.push(Item { label: Label::Subject(step), content: Content::Prose(prose) });
        }
    }

    fn field(&mut self, field: Field) {
        let kind = match field.example_value() {
            Value::Flag(_) => "flag",
            Value::Integer(_) => "integer",
            Value::Number(_) => "number",
            Value::Pair(_) => "two numbers",
            Value::Vector(_) => "vector",
            Value::Tag(_) => "any string",
        };
        self.prose(
            "Default",
            &format!("{} ({kind})", DisplayValue(field.default_value(Reading::DOCUMENTED))),
        );
        self.rules_that("Read by", fields_read);
        self.rules_that("Written by", fields_written);
    }

    fn term(&mut self, term: &GlossaryTerm) {
        self.prose("Also found by", &term.synonyms.join(", "));
        self.subjects("See", term.see_also.to_vec());
    }

    fn access(&mut self) {
        self.subjects("Reads", fields_read(self.subject));
        self.subjects("Writes", fields_written(self.subject));
    }

    fn rules_that(&mut self, label: &'static str, access: fn(Subject) -> Vec<Subject>) {
        let mut rules = Chapter::Rules.subjects();
        rules.retain(|&rule| access(rule).contains(&self.subject));
        if rules.is_empty() { self.prose(label, "no rule") } else { self.subjects(label, rules) }
    }

    // Each of these three leaves out an item that would be empty.

    fn prose(&mut self, label: &'static str, prose: &str) {
        if !prose.is_empty() {
            self.add(label, Content::Prose(one_line(prose)));
        }
    }

    fn subjects(&mut self, label: &'static str, subjects: Vec<Subject>) {
        if !subjects.is_empty() {
            self.add(label, Content::Subjects(subjects));
        }
    }

    fn places(&mut self, codebase: Codebase, places: Vec<SourceLocation>) {
        if !places.is_empty() {
            self.add(codebase.name(), Content::Locations(codebase, places));
        }
    }

    fn add(&mut self, label: &'static str, content: Content) {
        self.items.push(Item { label: Label::Text(label), content });
    }
}
