//! Renders an article as Markdown, and links the ids that its prose mentions. Every link is
//! relative to docs/reference. The site's generator rewrites the links for its own layout.

use followspec_spec::catalogue::Operation;
use itertools::Itertools;
use pulldown_cmark::{Event, Parser};

use crate::article::source_location::SourceLocation;
use crate::article::subject::Subject;
use crate::article::{Article, Content, Item, Label};

/// The subject's article and examples, as a section of its chapter's page.
pub fn article_section(subject: Subject) -> String {
    let mut text = format!("\n### {}\n\n{}\n\n", subject.id(), link_ids(&subject.summary()));
    for item in &Article::new(subject).items {
        text += &list_item(item);
    }
    for example in subject.examples() {
        text += &format!("\n```text\n{}```\n", example.table());
        let records = example.records();
        if !records.is_empty() {
            text += &format!("\n```json\n{}\n```\n", records.join("\n"));
        }
    }
    text
}

/// An item of an article, as a bullet point.
pub fn list_item(item: &Item) -> String {
    let label = match item.label {
        Label::Text(text) => format!("**{text}:**"),
        Label::Subject(subject) => format!("{}:", link(subject)),
    };
    let content = match &item.content {
        Content::Prose(prose) if matches!(item.label, Label::Subject(_)) => link_ids(prose),
        Content::Prose(prose) => link_operations(&link_ids(prose)),
        Content::Subjects(subjects) => subjects.iter().copied().map(link).join(", "),
        Content::Summaries(subjects) => {
            let line = |&subject: &Subject| {
                format!("  - {}: {}\n", link(subject), link_ids(&subject.summary()))
            };
            return format!("- {label}\n{}", String::from_iter(subjects.iter().map(line)));
        }
        Content::Locations(_, locations) => locations.iter().map(link_source).join(", "),
    };
    format!("- {label} {content}\n")
}

/// The subject's page in docs/reference, with the anchor that GitHub gives its heading.
pub fn link_target(subject: Subject) -> String {
    let anchor = subject.id().replace('.', "").replace(' ', "-").to_lowercase();
    format!("{}#{anchor}", subject.chapter().file_name())
}

/// A link to the subject's entry.
pub fn link(subject: Subject) -> String {
    let id = subject.id();
    let target = link_target(subject);
    match subject {
        Subject::Operation(_) | Subject::Term(_) => format!("[{id}]({target})"),
        _ => format!("[`{id}`]({target})"),
    }
}

pub(super) fn link_source(SourceLocation { path, line, name }: &SourceLocation) -> String {
    format!("[{name}](../../{path}#L{line})")
}

/// Turns each code span that is the id of a [`Subject::auto_linked`] entry into a link.
pub fn link_ids(prose: &str) -> String {
    let mut text = String::new();
    let mut copied = 0;
    for (event, range) in Parser::new(prose).into_offset_iter() {
        if let Event::Code(code) = event
            && let Some(subject) = Subject::auto_linked().find(|subject| subject.id() == *code)
        {
            text += &prose[copied..range.start];
            text += &link(subject);
            copied = range.end;
        }
    }
    text + &prose[copied..]
}

/// Links the first use of each operation. The prose writes them as formulas: `stop(−1)`,
/// `back·0.1`.
fn link_operations(prose: &str) -> String {
    let mut text = format!(" {prose}");
    for &operation in Operation::ALL {
        let next = if operation == Operation::Back { '·' } else { '(' };
        let linked = format!(" {}{next}", link(Subject::Operation(operation)));
        text = text.replacen(&format!(" {operation}{next}"), &linked, 1);
    }
    text.trim_start().to_owned()
}

/// The plain text of a line of Markdown.
pub fn strip_markdown(prose: &str) -> String {
    let mut plain = String::new();
    for event in Parser::new(prose) {
        if let Event::Text(text) | Event::Code(text) = event {
            plain += &text;
        }
    }
    plain
}
