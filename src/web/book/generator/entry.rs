//! The page of one entry of the reference. Its links lead from docs/reference.

use anyhow::Result;
use followspec_reference::{
    Article, Chapter, Codebase, Content, Example, Reachability, Subject, link, link_ids, list_item,
    play_path, reachability,
};

use crate::demonstration::{Reasons, demonstration};
use crate::excerpt::excerpts;

pub fn markdown(subject: Subject) -> Result<String> {
    let article = Article::new(subject);
    let (mut facts, mut model, mut for_maintainers) = (String::new(), String::new(), String::new());
    for item in &article.items {
        match &item.content {
            Content::Locations(Codebase::Model, places) => model += &excerpts(places)?,
            Content::Locations(..) => for_maintainers += &list_item(item),
            _ => facts += &list_item(item),
        }
    }

    facts += &words_used(&article);

    let chapter = subject.chapter();
    let mut page = within("kind", &format!("[{}]({})", chapter.singular(), chapter.file_name()));
    page += &format!("# {}\n\n", subject.id());
    page += &within("lead", &link_ids(&subject.summary()));
    page += &within("facts", &facts);
    if let Some(action) = next_step(subject) {
        page += &within("actions", &action);
    }
    let examples = article.examples();
    page += &demonstrations(subject, &examples);
    if !model.is_empty() {
        page += &format!("## In the model\n\n{model}");
    }
    let records: Vec<String> = examples.iter().flat_map(Example::records).collect();
    if !records.is_empty() {
        for_maintainers += &format!("\n```json\n{}\n```\n", records.join("\n"));
    }
    if !for_maintainers.is_empty() {
        page += "<details class=\"maintainers\"><summary>For maintainers</summary>\n\n";
        page += &format!("{for_maintainers}\n</details>\n");
    }
    Ok(page)
}

/// A reader who lands on this page has not read the glossary, and a *gap* is not what it seems.
fn words_used(article: &Article) -> String {
    let mut prose = String::new();
    for item in &article.items {
        if let (Subject::Rule(_) | Subject::Law(_), Content::Prose(text)) =
            (article.subject, &item.content)
        {
            prose += &format!(" {} ", text.replace([',', '.', '(', ')', '·'], " "));
        }
    }
    let mut terms = Chapter::Glossary.subjects();
    terms.retain(|term| prose.contains(&format!(" {} ", term.id())));
    let links: Vec<String> = terms.into_iter().map(link).collect();
    if links.is_empty() { String::new() } else { format!("- **Words:** {}\n", links.join(", ")) }
}

fn within(class: &str, markdown: &str) -> String {
    format!("<div class=\"{class}\">\n\n{markdown}\n\n</div>\n\n")
}

fn next_step(subject: Subject) -> Option<String> {
    match subject {
        Subject::Quirk(quirk) if matches!(reachability(quirk), Reachability::Play(_)) => {
            Some(format!(
                "[Watch the play in the playground](../../playground.html#example={})",
                play_path(quirk)
            ))
        }
        Subject::Erratum(erratum) => {
            Some(format!("[A correction for the public page](corrections.md#{erratum})"))
        }
        _ => None,
    }
}

fn demonstrations(subject: Subject, examples: &[Example]) -> String {
    match examples {
        [] => String::new(),
        [only] => format!("## Example\n\n{}", demonstration(subject, only, "", Reasons::Open)),
        _ => {
            let mut markdown = String::new();
            for (example, number) in examples.iter().zip(1..) {
                markdown += &format!("## Example {number}\n\n");
                markdown += &demonstration(subject, example, &format!("{number}."), Reasons::Open);
            }
            markdown
        }
    }
}
