//! The catalogue's prose, which is Markdown: with links for a page, or bare for a terminal.

use pulldown_cmark::{Event, Parser};

use super::chapter::Chapter;
use super::subject::Subject;
use followspec_spec::catalogue::Operation;

/// The words alone.
pub fn strip_markdown(prose: &str) -> String {
    let mut text = String::new();
    for event in Parser::new(prose) {
        if let Event::Text(words) | Event::Code(words) = event {
            text += &words;
        }
    }
    text
}

/// Its page of docs/reference, and the anchor that GitHub gives its heading.
pub fn link_target(subject: Subject) -> String {
    let anchor = subject.id().replace('.', "").replace(' ', "-").to_lowercase();
    format!("{}#{anchor}", subject.chapter().file_name())
}

pub fn link(subject: Subject) -> String {
    let id = subject.id();
    let target = link_target(subject);
    match subject {
        Subject::Operation(_) | Subject::Term(_) => format!("[{id}]({target})"),
        _ => format!("[`{id}`]({target})"),
    }
}

/// Links the ids that are set as code.
pub fn link_ids(prose: &str) -> String {
    let subjects = Chapter::linked_subjects();
    let mut text = String::new();
    let mut copied = 0;
    for (event, range) in Parser::new(prose).into_offset_iter() {
        if let Event::Code(code) = event
            && let Some(&subject) = subjects.iter().find(|subject| subject.id() == *code)
        {
            text += &prose[copied..range.start];
            text += &link(subject);
            copied = range.end;
        }
    }
    text + &prose[copied..]
}

/// Links the first use of each operation, which is written as a formula has it: `stop(−1)`, `back·0.1`.
pub fn link_operations(prose: &str) -> String {
    let mut text = format!(" {prose}");
    for &operation in Operation::ALL {
        let next = if operation == Operation::Back { '·' } else { '(' };
        let linked = format!(" {}{next}", link(Subject::Operation(operation)));
        text = text.replacen(&format!(" {operation}{next}"), &linked, 1);
    }
    text.trim_start().to_owned()
}
