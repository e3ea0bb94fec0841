//! The subjects of the reference, kind by kind.

use super::glossary::GLOSSARY;
use super::subject::Subject;
use followspec_calls::Part;
use followspec_spec::catalogue::{ChainOperation, Operation};
use followspec_spec::{Erratum, Law, Quirk, Rule};

/// The subjects of one kind, which share a page.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Chapter {
    Rules,
    Operations,
    Chain,
    Errata,
    Laws,
    Quirks,
    Methods,
    Fields,
    Glossary,
}

impl Chapter {
    pub const ALL: [Chapter; 9] = {
        use Chapter::*;
        [Rules, Operations, Chain, Errata, Laws, Quirks, Methods, Fields, Glossary]
    };

    /// The subjects whose ids are linked wherever they are named. Fields are too many.
    pub fn linked_subjects() -> Vec<Subject> {
        use Chapter::*;
        [Rules, Chain, Errata, Laws, Quirks].into_iter().flat_map(Chapter::subjects).collect()
    }

    /// What one of its subjects is called.
    pub fn singular(self) -> &'static str {
        self.names().0
    }

    pub fn plural(self) -> &'static str {
        self.names().1
    }

    /// The name of its file in docs/reference.
    pub fn file_name(self) -> String {
        self.folder() + ".md"
    }

    /// The folder of its entries' pages in the site.
    pub fn folder(self) -> String {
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
            Chapter::Methods => methods(),
            Chapter::Fields => fields(),
            Chapter::Glossary => {
                GLOSSARY.iter().flat_map(|topic| topic.terms).map(Subject::Term).collect()
            }
        }
    }
}

/// The methods that some entry names, in alphabetical order.
fn methods() -> Vec<Subject> {
    let mut methods = Vec::new();
    for subject in Subject::steps() {
        methods.extend(subject.methods().iter().copied().map(Subject::Method));
    }
    methods.sort_by_key(|method| method.id());
    methods.dedup();
    methods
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

impl Subject {
    pub fn all() -> impl Iterator<Item = Subject> {
        Chapter::ALL.into_iter().flat_map(Chapter::subjects)
    }

    /// Those that stand for a piece of the game's code.
    pub fn steps() -> impl Iterator<Item = Subject> {
        [Chapter::Rules, Chapter::Operations, Chapter::Chain]
            .into_iter()
            .flat_map(Chapter::subjects)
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
            Subject::Term(_) => Chapter::Glossary,
        }
    }

    /// Its page in the site, without the extension. Others link to it, so it must not change.
    pub fn site_path(self) -> String {
        format!("reference/{}/{}", self.chapter().folder(), self.id().replace(' ', "-"))
    }
}
