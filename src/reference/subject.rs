//! Everything that the reference has an entry for.

use followspec_calls::{Field, Part};
use followspec_spec::catalogue::{ChainOperation, Input, Method, Operation};
use followspec_spec::{Erratum, Law, Quirk, Rule};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Subject {
    Rule(Rule),
    Operation(Operation),
    Chain(ChainOperation),
    Erratum(Erratum),
    Law(Law),
    Quirk(Quirk),
    Method(Method),
    Field(Field),
    /// Whether a part of the world is there.
    Presence(Part),
    Term(&'static GlossaryTerm),
}

/// A word of the glossary.
#[derive(Debug, PartialEq, Eq)]
pub struct GlossaryTerm {
    pub word: &'static str,
    /// What else people call it, or say when they look for it.
    pub synonyms: &'static [&'static str],
    /// Markdown.
    pub definition: &'static str,
    /// The entries that say more, the most telling first. The term's words find them too.
    pub see_also: &'static [Subject],
}

impl Subject {
    pub fn id(self) -> String {
        match self {
            Subject::Rule(rule) => rule.to_string(),
            Subject::Operation(operation) => operation.to_string(),
            Subject::Chain(operation) => operation.to_string(),
            Subject::Erratum(erratum) => erratum.to_string(),
            Subject::Law(law) => law.to_string(),
            Subject::Quirk(quirk) => quirk.to_string(),
            Subject::Method(Method::MapLateUpdate) => "MapControl.LateUpdate".to_owned(),
            Subject::Method(method) => format!("{method:?}"),
            Subject::Field(field) => field.to_string(),
            Subject::Presence(part) => part.key().to_owned(),
            Subject::Term(term) => term.word.to_owned(),
        }
    }

    /// A line of Markdown.
    pub fn summary(self) -> String {
        let summary = match self {
            Subject::Rule(rule) => rule.entry().summary,
            Subject::Operation(operation) => operation.entry().summary,
            Subject::Chain(operation) => operation.entry().summary,
            Subject::Erratum(erratum) => erratum.entry().summary,
            Subject::Law(law) => law.entry().summary,
            Subject::Quirk(quirk) => quirk.entry().summary,
            Subject::Method(method)
                if ChainOperation::ALL
                    .iter()
                    .any(|operation| operation.entry().methods.contains(&method)) =>
            {
                &format!("What the specification covers of the game's `{}`.", self.id())
            }
            Subject::Method(method) => {
                &format!("What the specification covers of `EntityControl.{method:?}`.")
            }
            Subject::Field(field) => field.description(),
            Subject::Presence(Part::Player) => {
                "The leader of the party. Absent or null, there is nobody."
            }
            Subject::Presence(_) => "Whom the entity follows. Absent or null, there is nobody.",
            Subject::Term(term) => term.definition,
        };
        one_line(summary)
    }

    /// The game's methods that it belongs to, or calls.
    pub fn methods(self) -> &'static [Method] {
        match self {
            Subject::Rule(rule) => rule.entry().methods,
            Subject::Operation(operation) => operation.entry().methods,
            Subject::Chain(operation) => operation.entry().methods,
            _ => &[],
        }
    }
}

impl From<Input> for Subject {
    fn from(input: Input) -> Subject {
        match Field::from_input(input) {
            Some(field) => Subject::Field(field),
            None if input == Input::HasPlayer => Subject::Presence(Part::Player),
            None => Subject::Presence(Part::Following),
        }
    }
}

pub fn one_line(prose: &str) -> String {
    prose.split_whitespace().collect::<Vec<_>>().join(" ")
}
