//! The book's pages, in the order of its table of contents.

use anyhow::Result;
use followspec_reference::{Article, Chapter, Subject, chapter_contents, corrections_page};

use crate::demonstration::{Reasons, demonstration};
use crate::entry;
use crate::page::{Page, files_in};

/// Pages that stand under one heading of the table of contents.
pub struct Shelf {
    pub title: &'static str,
    pub pages: Vec<Page>,
}

const FIRST_STEPS: [&str; 4] =
    ["docs/site.md", "docs/install.md", "docs/tour.md", "docs/tutorial.md"];
const MANUAL: [&str; 8] = [
    "docs/commands.md",
    "docs/records.md",
    "docs/scenarios.md",
    "docs/simulator.md",
    "docs/compare.md",
    "docs/outputs.md",
    "docs/properties.md",
    "docs/plays.md",
];

pub fn shelves() -> Result<Vec<Shelf>> {
    // The landing page's links lead from the root, as the README's do.
    let landing = Page::of("index.md", include_str!("../index.md").to_owned())?;
    let about = Page::read("README.md")?;
    let mut start = vec![
        Page { title: "Home".to_owned(), ..landing },
        Page { title: "About".to_owned(), path: "about.md".to_owned(), ..about },
    ];
    start.extend(read(FIRST_STEPS)?);
    let mut guides = read(markdown_in("docs/how-to")?)?;
    guides.extend(read(markdown_in("examples")?)?);
    let mut shelves = vec![
        Shelf { title: "Start", pages: start },
        Shelf { title: "Reference", pages: reference()? },
        Shelf { title: "How to", pages: guides },
        Shelf { title: "Manual", pages: read(MANUAL)? },
    ];

    // A new page under docs needs no mention here to reach the book.
    let mut others = markdown_in("docs")?;
    for page in shelves.iter().flat_map(|shelf| &shelf.pages) {
        others.retain(|other| *other != page.origin);
    }
    others.push("CHANGELOG.md".to_owned());
    shelves.push(Shelf { title: "The project", pages: read(others)? });
    Ok(shelves)
}

fn reference() -> Result<Vec<Page>> {
    let mut pages = vec![Page::read("docs/reference/README.md")?];
    for chapter in Chapter::ALL {
        let origin = format!("docs/reference/{}", chapter.file_name());
        pages.push(Page::of(&origin, chapter_contents(chapter))?);
        for subject in chapter.subjects() {
            pages.push(Page {
                path: subject.site_path() + ".md",
                origin: origin.clone(),
                title: subject.id(),
                is_nested: true,
                markdown: entry::markdown(subject)?,
            });
        }
    }
    let corrections = corrections_page(|erratum| {
        let subject = Subject::Erratum(erratum);
        let example = &Article::new(subject).examples()[0];
        demonstration(subject, example, &format!("{erratum}."), Reasons::Folded)
    });
    pages.push(Page::of("docs/reference/corrections.md", corrections)?);
    pages.extend(read(["docs/reference/sources.md", "spec/README.md"])?);
    Ok(pages)
}

fn markdown_in(folder: &str) -> Result<Vec<String>> {
    let mut files = files_in(folder)?;
    files.retain(|file| file.ends_with(".md"));
    Ok(files)
}

fn read(files: impl IntoIterator<Item = impl AsRef<str>>) -> Result<Vec<Page>> {
    files.into_iter().map(|file| Page::read(file.as_ref())).collect()
}

/// mdbook's SUMMARY.md.
pub fn summary(shelves: &[Shelf]) -> String {
    let mut summary = String::from("# Summary\n");
    for shelf in shelves {
        summary += &format!("\n# {}\n\n", shelf.title);
        for page in &shelf.pages {
            let indent = if page.is_nested { "  " } else { "" };
            summary += &format!("{indent}- [{}]({})\n", page.title, page.path);
        }
    }
    summary
}
