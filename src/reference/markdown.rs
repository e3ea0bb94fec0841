//! An article as a section of a page.

use super::article::{Article, Content, Item, Label};
use super::places::SourceLocation;
use super::prose::{link, link_ids, link_operations};

pub fn section(article: &Article) -> String {
    let subject = article.subject;
    let mut text = format!("\n### {}\n\n{}\n\n", subject.id(), link_ids(&subject.summary()));
    for item in &article.items {
        text += &list_item(item);
    }
    for example in article.examples() {
        text += &format!("\n```text\n{}```\n", example.table());
        let records = example.records();
        if !records.is_empty() {
            text += &format!("\n```json\n{}\n```\n", records.join("\n"));
        }
    }
    text
}

/// An item of a list. Its links lead from docs/reference.
pub fn list_item(item: &Item) -> String {
    let label = match item.label {
        Label::Text(words) => format!("**{words}:**"),
        Label::Subject(subject) => format!("{}:", link(subject)),
    };
    let content = match &item.content {
        Content::Prose(prose) if matches!(item.label, Label::Subject(_)) => link_ids(prose),
        Content::Prose(prose) => link_operations(&link_ids(prose)),
        Content::Subjects(subjects) => {
            subjects.iter().copied().map(link).collect::<Vec<_>>().join(", ")
        }
        Content::Locations(_, places) => places.iter().map(to_place).collect::<Vec<_>>().join(", "),
    };
    format!("- {label} {content}\n")
}

fn to_place(SourceLocation { path, line, name }: &SourceLocation) -> String {
    format!("[{name}](../../{path}#L{line})")
}
