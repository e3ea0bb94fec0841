//! Assembles the generated pages of docs/reference: one for each chapter, and the corrections for
//! the public page. Their titles and introductions come from content/pages.md.

use followspec_calls::{Field, Part};
use followspec_common::text::{join_with_and, stage_name};
use followspec_spec::Erratum;

use super::markdown::{article_section, link, link_ids};
use crate::article::subject::{Chapter, Subject};
use crate::content::{CONFIDENCES, CORRECTIONS, Correction, PAGE_TEXT, one_line};

/// The first line of a generated page.
pub const GENERATED_NOTICE: &str =
    "<!-- Generated from spec/src/catalogue and src/reference. Do not edit. -->";

/// The chapter's page in docs/reference, with every article.
pub fn chapter_page(chapter: Chapter) -> String {
    let mut body = String::new();
    if Chapter::MAIN.contains(&chapter) {
        body += &summary_table(&chapter.subjects());
    }
    body += &grouped(chapter, |subjects| subjects.iter().copied().map(article_section).collect());
    format!("{GENERATED_NOTICE}\n\n{}", page(&chapter.file_name(), &body))
}

/// The chapter's page on the site. It only lists the articles, since each has a page of its own.
pub fn chapter_contents(chapter: Chapter) -> String {
    page(&chapter.file_name(), &grouped(chapter, summary_table))
}

/// Puts the page's title and introduction before the body, and its closing sections after.
pub(super) fn page(file_name: &str, body: &str) -> String {
    let mut entries = PAGE_TEXT.iter().filter(|entry| entry.section == file_name);
    let introduction = entries.next().expect("content/pages.md has a section for every page");
    let mut page = format!("# {}\n\n{}\n{body}", introduction.heading, introduction.body);
    for entry in entries {
        page += &format!("\n## {}\n\n{}\n", entry.heading, entry.body);
    }
    page
}

/// Renders each run of subjects that share a [`group_heading`], under that heading.
fn grouped(chapter: Chapter, render: impl Fn(&[Subject]) -> String) -> String {
    let mut text = String::new();
    for group in chapter.subjects().chunk_by(|&a, &b| group_heading(a) == group_heading(b)) {
        if let Some(heading) = group_heading(group[0]) {
            text += &format!("\n## {heading}\n");
        }
        text += &render(group);
    }
    text
}

/// The heading that the subject is listed under, if its chapter has headings.
fn group_heading(subject: Subject) -> Option<String> {
    match subject {
        Subject::Rule(rule) => Some(stage_name(rule.entry().stage).to_owned()),
        Subject::Field(Field { part, .. }) | Subject::Presence(part) => Some(match part {
            Part::Entity => "The entity: `before` and `after`".to_owned(),
            Part::World => "The world".to_owned(),
            _ => format!("The world's `{}`", part.key()),
        }),
        Subject::Omission(omission) => Some(omission.topic.clone()),
        Subject::Term(term) => Some(term.topic.clone()),
        _ => None,
    }
}

fn summary_table(subjects: &[Subject]) -> String {
    let mut table = String::from("\n| entry | summary |\n|---|---|\n");
    for &subject in subjects {
        table += &format!("| {} | {} |\n", link(subject), link_ids(&subject.summary()));
    }
    table
}

/// The errata for the maintainer of the public page, grouped by that page's headings. The caller
/// renders each erratum's example, which is a table in docs/reference and is live on the site.
pub fn corrections_page(render_example: impl Fn(Erratum) -> String) -> String {
    let mut body = String::from("\n");
    for confidence in CONFIDENCES {
        body += &format!("- **{}:** {}\n", confidence.name, confidence.meaning);
    }
    body += "\n| section | erratum | how sure we are |\n|---|---|---|\n";
    for Correction { erratum, section, confidence, .. } in CORRECTIONS.iter() {
        body += &format!("| {section} | [`{erratum}`](#{erratum}) | {} |\n", confidence.name);
    }
    for group in CORRECTIONS.chunk_by(|a, b| a.section == b.section) {
        body += &format!("\n## {}\n", group[0].section);
        for correction in group {
            body += &correction_section(correction);
            body += &format!("\n{}", render_example(correction.erratum));
        }
    }
    page("corrections.md", &body)
}

fn correction_section(correction: &Correction) -> String {
    let Correction { erratum, other_sections, suggestion, confidence, grounds, .. } = correction;
    let entry = erratum.entry();
    let mut text = format!("\n### {erratum}\n\n{}\n\n", entry.summary.trim());
    text += &format!("> **Suggested correction.** {}\n\n", one_line(suggestion));
    let mut add_item = |label: &str, prose: &str| {
        text += &format!("- **{label}:** {}\n", link_ids(&one_line(prose)));
    };
    add_item("How sure we are", &format!("{}. {grounds}", confidence.name));
    add_item("As we read the page", entry.documented);
    add_item("In the observed build", entry.observed);
    add_item("To settle it", entry.to_tell);
    if !other_sections.is_empty() {
        let quoted = other_sections.iter().map(|section| format!("\"{section}\""));
        add_item("Also under", &join_with_and(quoted));
    }
    text + &format!("- **In the reference:** {}\n", link(Subject::Erratum(*erratum)))
}
