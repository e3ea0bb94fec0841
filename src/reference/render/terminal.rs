//! Renders the reference for `followspec explain`, as plain text and as JSON: articles, search
//! results, and the list of ids.

use followspec_common::json::to_json_line;
use followspec_common::render::{Palette, Render};
use followspec_common::text::{excerpt, format_table, join_with_and, wrap_text};
use itertools::Itertools;
use serde::Serialize;

use super::markdown::strip_markdown;
use crate::article::subject::{Chapter, Subject};
use crate::article::{Article, Content, Item, Label};
use crate::search::SearchReport;

/// With its indent, a list of ids is as wide as the text that [`wrap_text`] wraps.
const ID_LIST_WIDTH: usize = 94;

fn article_text(subject: Subject) -> String {
    let mut text = wrap_text(&strip_markdown(&subject.summary()), "", "") + "\n";
    for item in &Article::new(subject).items {
        text += &wrap_text(&item_text(item), "", "  ");
        if let Content::Summaries(subjects) = &item.content {
            for listed in subjects {
                let line = format!("{}: {}", listed.id(), strip_markdown(&listed.summary()));
                text += &wrap_text(&line, "    ", "      ");
            }
        }
    }
    for example in subject.examples() {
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

fn item_text(item: &Item) -> String {
    let label = match item.label {
        Label::Text(text) => text.to_owned(),
        Label::Subject(subject) => subject.id(),
    };
    let values = match &item.content {
        // The label is parsed too, so that prose that begins with "3." is not taken for a list.
        Content::Prose(prose) => {
            return format!("- {}", strip_markdown(&format!("{label}: {prose}")));
        }
        Content::Subjects(subjects) => subjects.iter().copied().map(Subject::id).join(", "),
        Content::Summaries(_) => return format!("- {label}:"),
        Content::Locations(_, locations) => locations.iter().map(|found| &found.name).join(", "),
    };
    format!("- {label}: {values}")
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

    fn full(subject: Subject) -> EntryJson {
        EntryJson { text: Some(article_text(subject)), ..EntryJson::brief(subject) }
    }
}

fn heading(subject: Subject, palette: Palette) -> String {
    format!("{} ({})", palette.heading(subject.id()), subject.chapter().singular())
}

impl Render for SearchReport {
    fn to_text(&self, palette: Palette) -> String {
        let mut text = String::new();
        for &subject in &self.named {
            text += &format!("{}\n\n{}\n", heading(subject, palette), article_text(subject));
        }
        if !self.unknown_words.is_empty() {
            let words = self.unknown_words.iter().map(|word| format!("`{}`", excerpt(word)));
            text += &format!("Left out, since no entry has it: {}\n\n", join_with_and(words));
        }
        if self.ranked.is_empty() {
            return text;
        }
        let title = if self.named.is_empty() { "Entries" } else { "Other entries" };
        text += &format!("{title} for `{}`, the best first\n\n", excerpt(&self.query));
        for &subject in &self.ranked {
            text += &format!("  {}\n", heading(subject, palette));
            text += &wrap_text(&strip_markdown(&subject.summary()), "      ", "      ");
        }
        if self.omitted > 0 {
            text += &format!("  and {} more, which another word would narrow down\n", self.omitted);
        }
        text + "\nFor an entry: followspec explain ID"
    }

    /// For a query that is an id, `entries` has only that id's entries, and `related` has the rest.
    fn to_json_line(&self) -> String {
        let is_id = self.named.iter().any(|subject| subject.names().is_empty());
        let (entries, related) =
            if is_id { (self.named.clone(), &self.ranked[..]) } else { (self.subjects(), &[][..]) };
        to_json_line(&EntriesJson {
            entries: entries.into_iter().map(EntryJson::full).collect(),
            related: related.iter().copied().map(EntryJson::brief).collect(),
        })
    }
}

/// The list of every id, which `explain` prints when it has no argument.
pub struct IdListing;

impl Render for IdListing {
    fn to_text(&self, palette: Palette) -> String {
        let mut text = String::new();
        for chapter in Chapter::ALL {
            let subjects = chapter.subjects().into_iter();
            let body = if matches!(chapter, Chapter::Methods | Chapter::Fields | Chapter::Glossary)
            {
                let ids = subjects.map(Subject::id).join(", ");
                textwrap::indent(&textwrap::fill(&ids, ID_LIST_WIDTH), "  ") + "\n"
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
