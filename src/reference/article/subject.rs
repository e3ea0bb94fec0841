//! What the reference has entries for. A [`Subject`] identifies one entry, and a [`Chapter`] is all
//! the entries of one kind.

use followspec_calls::{Field, Part};
use followspec_spec::catalogue::{ChainOperation, Input, Method, Operation};
use followspec_spec::{Erratum, Law, Quirk, Rule};
use itertools::Itertools;

use crate::content::{GLOSSARY, GlossaryTerm, OMISSIONS, Omission, one_line};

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
    /// Whether an optional part of the world is present.
    Presence(Part),
    Omission(&'static Omission),
    Term(&'static GlossaryTerm),
}

impl Subject {
    pub fn all() -> impl Iterator<Item = Subject> {
        Chapter::ALL.into_iter().flat_map(Chapter::subjects)
    }

    /// Those that come from the model, and not from the files in `content`.
    pub(crate) fn catalogued() -> impl Iterator<Item = Subject> {
        let is_catalogued =
            |chapter: &Chapter| !matches!(chapter, Chapter::LeftOut | Chapter::Glossary);
        Chapter::ALL.into_iter().filter(is_catalogued).flat_map(Chapter::subjects)
    }

    /// All but the glossary's terms. Their ids are unique, whereas a term may equal an id.
    pub(crate) fn with_ids() -> impl Iterator<Item = Subject> {
        Subject::catalogued().chain(Chapter::LeftOut.subjects())
    }

    /// The subjects whose ids become links wherever text mentions them. Fields would be too many.
    pub fn auto_linked() -> impl Iterator<Item = Subject> {
        Chapter::MAIN.into_iter().flat_map(Chapter::subjects)
    }

    /// The rules and operations, each of which stands for a piece of the game's code.
    pub(crate) fn steps() -> impl Iterator<Item = Subject> {
        [Chapter::Rules, Chapter::Operations, Chapter::Chain]
            .into_iter()
            .flat_map(Chapter::subjects)
    }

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
            Subject::Omission(omission) => format!("left-out.{}", omission.name),
            Subject::Term(term) => term.word.clone(),
        }
    }

    /// The English words that name it, the chief one first. Only terms and omissions have any.
    pub(crate) fn names(self) -> Vec<String> {
        let (name, synonyms) = match self {
            Subject::Omission(omission) => (&omission.name, &omission.synonyms),
            Subject::Term(term) => (&term.word, &term.synonyms),
            _ => return Vec::new(),
        };
        [name].into_iter().chain(synonyms).cloned().collect()
    }

    /// One line of Markdown.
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
            Subject::Omission(omission) => &omission.summary,
            Subject::Term(term) => &term.definition,
        };
        one_line(summary)
    }

    /// The game's methods that it belongs to, or calls.
    pub(crate) fn methods(self) -> &'static [Method] {
        match self {
            Subject::Rule(rule) => rule.entry().methods,
            Subject::Operation(operation) => operation.entry().methods,
            Subject::Chain(operation) => operation.entry().methods,
            _ => &[],
        }
    }

    pub fn chapter(self) -> Chapter {
        match self {
            Subject::Rule(_) => Chapter::Rules,
            Subject::Operation(_) => Chapter::Operations,
            Subject::Chain(_) => Chapter::Chain,
            Subject::Erratum(_) => Chapter::Errata,
            Subject::Law(_) => Chapter::Laws,
            Subject::Quirk(_) => Chapter::Quirks,
            Subject::Method(_) => Chapter::Methods,
            Subject::Field(_) | Subject::Presence(_) => Chapter::Fields,
            Subject::Omission(_) => Chapter::LeftOut,
            Subject::Term(_) => Chapter::Glossary,
        }
    }

    /// The path of its page on the site, without the extension. Other sites link to these paths, so
    /// they must not change.
    pub fn site_path(self) -> String {
        format!("reference/{}/{}", self.chapter().slug(), self.id().replace(' ', "-"))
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

/// The subjects of one kind, which share a page of docs/reference.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Chapter {
    Rules,
    Operations,
    Chain,
    Errata,
    Laws,
    Quirks,
    LeftOut,
    Methods,
    Fields,
    Glossary,
}

impl Chapter {
    pub const ALL: [Chapter; 10] = {
        use Chapter::*;
        [Rules, Operations, Chain, Errata, Laws, Quirks, LeftOut, Methods, Fields, Glossary]
    };

    /// The chapters that state the specification, and that the others support.
    pub(crate) const MAIN: [Chapter; 6] = {
        use Chapter::*;
        [Rules, Chain, Errata, Laws, Quirks, LeftOut]
    };

    /// What one of its subjects is called.
    pub fn singular(self) -> &'static str {
        self.names().0
    }

    pub fn plural(self) -> &'static str {
        self.names().1
    }

    /// The name of its file in docs/reference.
    pub fn file_name(self) -> String {
        self.slug() + ".md"
    }

    fn slug(self) -> String {
        self.plural().replace(' ', "-")
    }

    fn names(self) -> (&'static str, &'static str) {
        match self {
            Chapter::Rules => ("rule", "rules"),
            Chapter::Operations => ("operation", "operations"),
            Chapter::Chain => ("chain operation", "chain operations"),
            Chapter::Errata => ("erratum", "errata"),
            Chapter::Laws => ("law", "laws"),
            Chapter::Quirks => ("quirk", "quirks"),
            Chapter::LeftOut => ("left out", "left out"),
            Chapter::Methods => ("method", "methods"),
            Chapter::Fields => ("field", "fields"),
            Chapter::Glossary => ("term", "glossary"),
        }
    }

    pub fn subjects(self) -> Vec<Subject> {
        match self {
            Chapter::Rules => Rule::ALL.iter().copied().map(Subject::Rule).collect(),
            Chapter::Operations => Operation::ALL.iter().copied().map(Subject::Operation).collect(),
            Chapter::Chain => ChainOperation::ALL.iter().copied().map(Subject::Chain).collect(),
            Chapter::Errata => Erratum::ALL.iter().copied().map(Subject::Erratum).collect(),
            Chapter::Laws => Law::ALL.iter().copied().map(Subject::Law).collect(),
            Chapter::Quirks => Quirk::ALL.iter().copied().map(Subject::Quirk).collect(),
            Chapter::LeftOut => OMISSIONS.iter().map(Subject::Omission).collect(),
            Chapter::Methods => methods(),
            Chapter::Fields => fields(),
            Chapter::Glossary => GLOSSARY.iter().map(Subject::Term).collect(),
        }
    }
}

/// The methods that some rule or operation names, in alphabetical order.
fn methods() -> Vec<Subject> {
    let methods = Subject::steps().flat_map(Subject::methods).copied().map(Subject::Method);
    methods.sorted_by_key(|method| method.id()).dedup().collect()
}

fn fields() -> Vec<Subject> {
    let mut fields = Vec::new();
    for part in Part::all() {
        if part.is_optional() {
            fields.push(Subject::Presence(part));
        }
        fields.extend(part.fields().map(Subject::Field));
    }
    fields
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;

    #[test]
    fn no_two_entries_share_a_site_path_even_where_letter_case_is_ignored() {
        let mut paths = BTreeSet::new();
        for subject in Subject::all() {
            assert!(paths.insert(subject.site_path().to_lowercase()), "{}", subject.id());
        }
    }
}
