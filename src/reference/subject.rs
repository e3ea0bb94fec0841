//! Everything that the reference has an entry for, and how a name finds it.

use crate::call::{Field, Part};
use crate::spec::catalogue::{ChainOperation, Input, Method, Operation};
use crate::spec::{Erratum, Law, Quirk, Rule};
use crate::text::unknown;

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
}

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
}

impl Chapter {
    pub const ALL: [Chapter; 8] = {
        use Chapter::*;
        [Rules, Operations, Chain, Errata, Laws, Quirks, Methods, Fields]
    };

    /// What one of its subjects is called.
    pub fn singular(self) -> &'static str {
        self.names().0
    }

    pub fn plural(self) -> &'static str {
        self.names().1
    }

    /// The name of its file in docs/reference.
    pub fn file(self) -> String {
        self.plural().replace(' ', "-") + ".md"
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
        if part.may_be_absent() {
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
        }
    }

    /// One sentence of Markdown.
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
            Subject::Field(field) => field.meaning(),
            Subject::Presence(Part::Player) => {
                "The leader of the party. Absent or null, there is nobody."
            }
            Subject::Presence(_) => "Whom the entity follows. Absent or null, there is nobody.",
        };
        summary.trim().to_owned()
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
        match Field::of(input) {
            Some(field) => Subject::Field(field),
            None if input == Input::HasPlayer => Subject::Presence(Part::Player),
            None => Subject::Presence(Part::Following),
        }
    }
}

/// The subjects that a name means: exactly, else in another letter case, else as a first or last
/// word (`teleport`, `followerylimit`).
pub fn look_up(name: &str) -> Result<Vec<Subject>, String> {
    let letters = |text: &str| text.trim_end_matches("()").replace(['_', '-'], "").to_lowercase();
    let word = letters(name);
    let (mut exact, mut alike, mut partial) = (Vec::new(), Vec::new(), Vec::new());
    for subject in Subject::all() {
        let id = letters(&subject.id());
        if subject.id() == name {
            exact.push(subject);
        } else if id == word {
            alike.push(subject);
        } else if id.ends_with(&format!(".{word}")) || id.starts_with(&format!("{word}.")) {
            partial.push(subject);
        }
    }
    let best = [exact, alike, partial].into_iter().find(|found| !found.is_empty());
    best.ok_or_else(|| unknown("id", name, Subject::all().map(Subject::id)))
}
