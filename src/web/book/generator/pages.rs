//! Collects the book's pages, in the order of its table of contents. Every path is a string with
//! forward slashes, since it is also part of a URL.

use std::fs;

use anyhow::{Context, Result};
use followspec_reference::{Chapter, Subject, chapter_contents, corrections_page};

use crate::entry_page;
use crate::example::{ExplanationState, example_html};

pub struct Page {
    /// Its path in the book.
    pub path: String,
    /// The file of the repository that it stands for, to which its links are relative.
    pub origin: String,
    /// Its title in the table of contents.
    pub title: String,
    /// Whether the table of contents indents it under the previous top-level page.
    pub is_nested: bool,
    pub markdown: String,
}

impl Page {
    /// A Markdown file of the repository, unchanged.
    pub fn read(origin: &str) -> Result<Page> {
        Page::new(origin, fs::read_to_string(origin).with_context(|| format!("reading {origin}"))?)
    }

    /// A page that stands for the file `origin`, but has this text.
    pub fn new(origin: &str, markdown: String) -> Result<Page> {
        let title = markdown.lines().find_map(|line| line.strip_prefix("# "));
        Ok(Page {
            path: origin.trim_start_matches("docs/").replace("README.md", "index.md"),
            origin: origin.to_owned(),
            title: title.with_context(|| format!("{origin} has no title"))?.to_owned(),
            is_nested: false,
            markdown,
        })
    }
}

/// The pages under one heading of the table of contents, which mdbook calls a part.
pub struct Part {
    pub title: &'static str,
    pub pages: Vec<Page>,
}

const FIRST_STEPS: [&str; 4] =
    ["docs/site.md", "docs/install.md", "docs/tour.md", "docs/tutorial.md"];
const MANUAL: [&str; 9] = [
    "docs/commands.md",
    "docs/records.md",
    "docs/scenarios.md",
    "docs/simulator.md",
    "docs/compare.md",
    "docs/outputs.md",
    "docs/properties.md",
    "docs/histories.md",
    "docs/plays.md",
];

pub fn collect_parts() -> Result<Vec<Part>> {
    // The landing page's links are relative to the root, as the README's do.
    let landing = Page::new("index.md", include_str!("../index.md").to_owned())?;
    let about = Page::read("README.md")?;
    let mut start = vec![
        Page { title: "Home".to_owned(), ..landing },
        Page { title: "About".to_owned(), path: "about.md".to_owned(), ..about },
    ];
    start.extend(read_pages(FIRST_STEPS)?);
    let mut guides = read_pages(find_files("docs/how-to", is_markdown)?)?;
    guides.extend(read_pages(find_files("examples", is_markdown)?)?);
    let mut parts = vec![
        Part { title: "Start", pages: start },
        Part { title: "Reference", pages: reference_pages()? },
        Part { title: "How to", pages: guides },
        Part { title: "Manual", pages: read_pages(MANUAL)? },
    ];

    // A new page under docs reaches the book without being listed here.
    let mut others = find_files("docs", is_markdown)?;
    for page in parts.iter().flat_map(|part| &part.pages) {
        others.retain(|other| *other != page.origin);
    }
    others.push("CHANGELOG.md".to_owned());
    parts.push(Part { title: "The project", pages: read_pages(others)? });
    Ok(parts)
}

fn reference_pages() -> Result<Vec<Page>> {
    let mut pages = vec![Page::read("docs/reference/README.md")?];
    for chapter in Chapter::ALL {
        let origin = format!("docs/reference/{}", chapter.file_name());
        pages.push(Page::new(&origin, chapter_contents(chapter))?);
        for subject in chapter.subjects() {
            pages.push(Page {
                path: subject.site_path() + ".md",
                origin: origin.clone(),
                title: subject.id(),
                is_nested: true,
                markdown: entry_page::markdown(subject)?,
            });
        }
    }
    let corrections = corrections_page(|erratum| {
        let subject = Subject::Erratum(erratum);
        let example = &subject.examples()[0];
        example_html(subject, example, &format!("{erratum}."), ExplanationState::Collapsed)
    });
    pages.push(Page::new("docs/reference/corrections.md", corrections)?);
    pages.extend(read_pages([
        "docs/reference/sources.md",
        "docs/reference/traceability.md",
        "spec/README.md",
    ])?);
    Ok(pages)
}

fn is_markdown(path: &str) -> bool {
    path.ends_with(".md")
}

fn read_pages(files: impl IntoIterator<Item = impl AsRef<str>>) -> Result<Vec<Page>> {
    files.into_iter().map(|file| Page::read(file.as_ref())).collect()
}

/// The table of contents, as mdbook's SUMMARY.md.
pub fn summary(parts: &[Part]) -> String {
    let mut summary = String::from("# Summary\n");
    for part in parts {
        summary += &format!("\n# {}\n\n", part.title);
        for page in &part.pages {
            let indent = if page.is_nested { "  " } else { "" };
            summary += &format!("{indent}- [{}]({})\n", page.title, page.path);
        }
    }
    summary
}

/// The wanted files in the folder and its subfolders, in alphabetical order.
pub fn find_files(folder: &str, is_wanted: fn(&str) -> bool) -> Result<Vec<String>> {
    let mut files = Vec::new();
    for entry in fs::read_dir(folder)? {
        let entry = entry?;
        let path = format!("{folder}/{}", entry.file_name().to_string_lossy());
        if entry.file_type()?.is_dir() {
            files.extend(find_files(&path, is_wanted)?);
        } else if is_wanted(&path) {
            files.push(path);
        }
    }
    files.sort();
    Ok(files)
}
