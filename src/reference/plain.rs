//! The reference in a terminal.

use serde::Serialize;
use textwrap::{Options, WordSplitter};

use super::article::{Article, Content, Item, Label};
use super::chapter::Chapter;
use super::prose::strip_markdown;
use super::search::SearchReport;
use super::subject::Subject;
use followspec_common::json::to_json_line;
use followspec_common::render::{Palette, Render};
use followspec_common::text::{excerpt, format_table, join_with_and};

const WIDTH: usize = 96;

fn wrapped(text: &str, indent: &str) -> String {
    let options = Options::new(WIDTH).subsequent_indent(indent).break_words(false);
    textwrap::fill(text, options.word_splitter(WordSplitter::NoHyphenation)) + "\n"
}

impl Article {
    pub fn text(&self) -> String {
        let mut text = wrapped(&strip_markdown(&self.subject.summary()), "") + "\n";
        for item in &self.items {
            text += &wrapped(&line(item), "  ");
        }
        for example in self.examples() {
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
        Label::Text(words) => words.to_owned(),
        Label::Subject(subject) => subject.id(),
    };
    let pieces: Vec<String> = match &item.content {
        // With its label, so that prose that begins "3." is not taken for a list.
        Content::Prose(prose) => {
            return format!("- {}", strip_markdown(&format!("{label}: {prose}")));
        }
        Content::Subjects(subjects) => subjects.iter().copied().map(Subject::id).collect(),
        Content::Locations(_, places) => places.iter().map(|place| place.name.clone()).collect(),
    };
    format!("- {label}: {}", pieces.join(", "))
}

#[derive(Serialize)]
struct EntriesJson {
    entries: Vec<EntryJson>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    related: Vec<EntryJson>,
}

#[derive(Serialize)]
struct EntryJson {
    id: String,
    kind: &'static str,
    summary: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    text: Option<String>,
}

impl EntryJson {
    fn brief(subject: Subject) -> EntryJson {
        let (id, kind) = (subject.id(), subject.chapter().singular());
        EntryJson { id, kind, summary: strip_markdown(&subject.summary()), text: None }
    }

    fn whole(subject: Subject) -> EntryJson {
        EntryJson { text: Some(Article::new(subject).text()), ..EntryJson::brief(subject) }
    }
}

fn heading(subject: Subject, palette: Palette) -> String {
    format!("{} ({})", palette.heading(subject.id()), subject.chapter().singular())
}

impl Render for SearchReport {
    fn to_text(&self, palette: Palette) -> String {
        let mut text = String::new();
        for &subject in &self.named {
            text += &format!("{}\n\n{}\n", heading(subject, palette), Article::new(subject).text());
        }
        if !self.unknown_words.is_empty() {
            let words = self.unknown_words.iter().map(|word| format!("`{}`", excerpt(word)));
            text += &format!("Left out, since no entry has it: {}\n\n", join_with_and(words));
        }
        if self.found.is_empty() {
            return text;
        }
        let title = if self.named.is_empty() { "Entries" } else { "Other entries" };
        text += &format!("{title} for `{}`, the best first\n\n", excerpt(&self.words));
        for &subject in &self.found {
            text += &format!("  {}\n", heading(subject, palette));
            text += &wrapped(&format!("      {}", strip_markdown(&subject.summary())), "      ");
        }
        if self.more > 0 {
            text += &format!("  and {} more, which another word would narrow down\n", self.more);
        }
        text + "\nFor an entry: followspec explain ID"
    }

    /// A program that asks for an id gets that id's entries, and no others, as `entries`.
    fn to_json_line(&self) -> String {
        let is_id = self.named.iter().any(|subject| !matches!(subject, Subject::Term(_)));
        let (entries, related) =
            if is_id { (self.named.clone(), &self.found[..]) } else { (self.subjects(), &[][..]) };
        to_json_line(&EntriesJson {
            entries: entries.into_iter().map(EntryJson::whole).collect(),
            related: related.iter().copied().map(EntryJson::brief).collect(),
        })
    }
}

/// Every id.
pub struct IdListing;

impl Render for IdListing {
    fn to_text(&self, palette: Palette) -> String {
        let mut text = String::new();
        for chapter in Chapter::ALL {
            let subjects = chapter.subjects().into_iter();
            let body = if matches!(chapter, Chapter::Methods | Chapter::Fields | Chapter::Glossary)
            {
                let ids: Vec<String> = subjects.map(Subject::id).collect();
                textwrap::indent(&textwrap::fill(&ids.join(", "), WIDTH - 2), "  ") + "\n"
            } else {
                let row = |subject: Subject| vec![subject.id(), strip_markdown(&subject.summary())];
                format_table(&subjects.map(row).collect::<Vec<_>>())
            };
            text += &format!("{}\n{body}\n", palette.heading(chapter.plural()));
        }
        text + "For an entry: followspec explain ID\nTo search: followspec explain WORDS"
    }

    fn to_json_line(&self) -> String {
        let entries = Subject::all().map(EntryJson::brief).collect();
        to_json_line(&EntriesJson { entries, related: Vec::new() })
    }
}
