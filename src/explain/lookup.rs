//! The reference's pages, built into the binary, so that the terminal shows the very same entries.

use crate::text::unknown;

const PAGES: [(&str, &str); 7] = [
    ("rule", include_str!("../../docs/reference/rules.md")),
    ("operation", include_str!("../../docs/reference/operations.md")),
    ("erratum", include_str!("../../docs/reference/errata.md")),
    ("law", include_str!("../../docs/reference/laws.md")),
    ("quirk", include_str!("../../docs/reference/quirks.md")),
    ("method", include_str!("../../docs/reference/methods.md")),
    ("field", include_str!("../../docs/reference/fields.md")),
];
const WIDTH: usize = 96;

/// One entry of the reference: the text under a `###` heading.
pub struct Article {
    pub kind: &'static str,
    pub id: &'static str,
    markdown: &'static str,
}

pub fn articles() -> impl Iterator<Item = Article> {
    PAGES.into_iter().flat_map(|(kind, page)| {
        page.split("\n### ").skip(1).filter_map(move |section| {
            let (id, rest) = section.split_once('\n')?;
            Some(Article { kind, id, markdown: rest.split("\n## ").next()?.trim() })
        })
    })
}

/// The entries that a name means: exactly, else in another letter case, else as a first or last
/// word (`teleport`, `followerylimit`).
pub fn look_up(name: &str) -> Result<Vec<Article>, String> {
    let plain = |text: &str| text.trim_end_matches("()").replace(['_', '-'], "").to_lowercase();
    let word = plain(name);
    let tests: [&dyn Fn(&str) -> bool; 3] = [&|id| id == name, &|id| plain(id) == word, &|id| {
        plain(id).ends_with(&format!(".{word}")) || plain(id).starts_with(&format!("{word}."))
    }];
    let found = tests.iter().map(|test| articles().filter(|it| test(it.id)).collect::<Vec<_>>());
    let mut found = found.filter(|articles| !articles.is_empty());
    found.next().ok_or_else(|| unknown("id", name, articles().map(|it| it.id)))
}

impl Article {
    pub fn summary(&self) -> String {
        plain_text(self.markdown.lines().next().unwrap_or_default())
    }

    /// The entry for a terminal.
    pub fn text(&self) -> String {
        let mut text = String::new();
        for (index, block) in self.markdown.split("```").enumerate() {
            if index % 2 == 1 {
                block.lines().skip(1).for_each(|line| text += &format!("    {line}\n"));
                continue;
            }
            for line in block.strip_prefix('\n').unwrap_or(block).lines() {
                let indent = if line.starts_with("- ") { "  " } else { "" };
                let options = textwrap::Options::new(WIDTH).subsequent_indent(indent);
                let options =
                    options.break_words(false).word_splitter(textwrap::WordSplitter::NoHyphenation);
                text += &(textwrap::fill(&plain_text(line), options) + "\n");
            }
        }
        text
    }
}

/// A line of Markdown without its emphasis and the targets of its links.
fn plain_text(markdown: &str) -> String {
    let mut text = markdown.replace(['*', '`'], "").replace("\\|", "|");
    while let Some((before, after)) = text.split_once("](")
        && let (Some(open), Some((_, rest))) = (before.rfind('['), after.split_once(')'))
    {
        text = format!("{}{}{rest}", &before[..open], &before[open + 1..]);
    }
    text
}
