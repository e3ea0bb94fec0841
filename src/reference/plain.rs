//! The reference in a terminal.

use serde::Serialize;
use textwrap::{Options, WordSplitter};

use super::article::{Article, Content, Item, Label};
use super::prose::bare;
use super::subject::{Chapter, Subject};
use crate::json::to_line;
use crate::render::{Palette, Report};
use crate::text::table;

const WIDTH: usize = 96;

fn wrapped(text: &str, indent: &str) -> String {
    let options = Options::new(WIDTH).subsequent_indent(indent).break_words(false);
    textwrap::fill(text, options.word_splitter(WordSplitter::NoHyphenation)) + "\n"
}

impl Article {
    pub fn text(&self) -> String {
        let mut text = wrapped(&bare(&self.subject.summary()), "") + "\n";
        for item in &self.items {
            text += &wrapped(&line(item), "  ");
        }
        for example in &self.examples {
            text += "\n";
            for row in example.table().lines() {
                text += &format!("    {row}\n");
            }
            for record in example.records() {
                text += &format!("\n    {record}\n");
            }
        }
        text
    }
}

fn line(item: &Item) -> String {
    let label = match item.label {
        Label::Words(words) => words.to_owned(),
        Label::Subject(subject) => subject.id(),
    };
    let pieces: Vec<String> = match &item.content {
        // With its label, so that prose that begins "3." is not taken for a list.
        Content::Prose(prose) => return format!("- {}", bare(&format!("{label}: {prose}"))),
        Content::Subjects(subjects) => subjects.iter().copied().map(Subject::id).collect(),
        Content::Places(places) => places.iter().map(|place| place.name.clone()).collect(),
    };
    format!("- {label}: {}", pieces.join(", "))
}

#[derive(Serialize)]
struct EntriesJson {
    entries: Vec<EntryJson>,
}

#[derive(Serialize)]
struct EntryJson {
    id: String,
    kind: &'static str,
    #[serde(flatten)]
    body: BodyJson,
}

#[derive(Serialize)]
#[serde(rename_all = "lowercase")]
enum BodyJson {
    Text(String),
    Summary(String),
}

fn entry_json(subject: Subject, body: BodyJson) -> EntryJson {
    EntryJson { id: subject.id(), kind: subject.chapter().singular(), body }
}

/// The articles that a name has found.
pub struct Articles(pub Vec<Article>);

impl Report for Articles {
    fn held(&self) -> bool {
        true
    }

    fn text(&self, palette: Palette) -> String {
        let mut text = String::new();
        for article in &self.0 {
            let id = palette.heading(article.subject.id());
            let kind = article.subject.chapter().singular();
            text += &format!("{id} ({kind})\n\n{}\n", article.text());
        }
        text
    }

    fn json(&self) -> String {
        let entry = |article: &Article| entry_json(article.subject, BodyJson::Text(article.text()));
        to_line(&EntriesJson { entries: self.0.iter().map(entry).collect() })
    }
}

/// Every id.
pub struct Index;

impl Report for Index {
    fn held(&self) -> bool {
        true
    }

    fn text(&self, palette: Palette) -> String {
        let mut text = String::new();
        for chapter in Chapter::ALL {
            let subjects = chapter.subjects().into_iter();
            let body = if matches!(chapter, Chapter::Methods | Chapter::Fields) {
                let ids: Vec<String> = subjects.map(Subject::id).collect();
                textwrap::indent(&textwrap::fill(&ids.join(", "), WIDTH - 2), "  ") + "\n"
            } else {
                let row = |subject: Subject| vec![subject.id(), bare(&subject.summary())];
                table(&subjects.map(row).collect::<Vec<_>>())
            };
            text += &format!("{}\n{body}\n", palette.heading(chapter.plural()));
        }
        text + "For an entry: followspec explain ID"
    }

    fn json(&self) -> String {
        let entry =
            |subject: Subject| entry_json(subject, BodyJson::Summary(bare(&subject.summary())));
        to_line(&EntriesJson { entries: Subject::all().map(entry).collect() })
    }
}
