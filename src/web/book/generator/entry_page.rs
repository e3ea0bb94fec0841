//! The page of one reference entry: its article, its examples, and excerpts of the model. Its links
//! are relative to docs/reference until `links` rewrites them.

use anyhow::Result;
use followspec_reference::{
    Article, Chapter, Codebase, Content, Example, Label, Subject, has_play, link, link_ids,
    list_item, play_path,
};
use itertools::Itertools;

use crate::example::{ExplanationState, example_html};
use crate::excerpt::excerpts;

pub fn markdown(subject: Subject) -> Result<String> {
    let article = Article::new(subject);
    let (mut facts, mut model, mut for_maintainers) = (String::new(), String::new(), String::new());
    for item in &article.items {
        match &item.content {
            Content::Locations(Codebase::Model, locations) => model += &excerpts(locations)?,
            Content::Locations(..) => for_maintainers += &list_item(item),
            _ => facts += &list_item(item),
        }
    }

    facts += &glossary_links(&article);

    let chapter = subject.chapter();
    let mut page = div("kind", &format!("[{}]({})", chapter.singular(), chapter.file_name()));
    page += &format!("# {}\n\n", subject.id());
    page += &div("lead", &link_ids(&subject.summary()));
    // A formula has no spaces, and on a phone must break somewhere.
    page += &div("facts", &facts.replace('·', "·<wbr>"));
    if let Some(action) = action_link(subject) {
        page += &div("actions", &action);
    }
    let examples = subject.examples();
    page += &example_sections(subject, &examples);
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

/// Links to the glossary terms that a rule or a law uses. A reader may land here without having
/// read the glossary, and some terms, such as *gap*, have a special meaning.
fn glossary_links(article: &Article) -> String {
    let (Subject::Rule(_) | Subject::Law(_)) = article.subject else { return String::new() };
    let mut prose = String::new();
    for item in &article.items {
        if let (Label::Text("When" | "Given" | "Then"), Content::Prose(text)) =
            (item.label, &item.content)
        {
            prose += &format!(" {} ", text.replace([',', '.', '(', ')', '·'], " "));
        }
    }
    let is_used = |term: &Subject| prose.contains(&format!(" {} ", term.id()));
    let links = Chapter::Glossary.subjects().into_iter().filter(is_used).map(link).join(", ");
    if links.is_empty() { String::new() } else { format!("- **Words:** {links}\n") }
}

fn div(class: &str, markdown: &str) -> String {
    format!("<div class=\"{class}\">\n\n{markdown}\n\n</div>\n\n")
}

fn action_link(subject: Subject) -> Option<String> {
    match subject {
        Subject::Quirk(quirk) if has_play(quirk) => Some(format!(
            "[Watch the play in the playground](../../playground.html#example={})",
            play_path(quirk)
        )),
        Subject::Erratum(erratum) => {
            Some(format!("[A correction for the public page](corrections.md#{erratum})"))
        }
        _ => None,
    }
}

fn example_sections(subject: Subject, examples: &[Example]) -> String {
    let html =
        |example, prefix: &str| example_html(subject, example, prefix, ExplanationState::Expanded);
    if let [only] = examples {
        return format!("## Example\n\n{}", html(only, ""));
    }
    let mut markdown = String::new();
    for (example, number) in examples.iter().zip(1..) {
        let kind = if let Example::History(_) = example { ": a shortest history" } else { "" };
        markdown +=
            &format!("## Example {number}{kind}\n\n{}", html(example, &format!("{number}.")));
    }
    markdown
}
