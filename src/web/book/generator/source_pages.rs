//! The book's appendix: a page for each file and folder of the repository that the book links to,
//! so that the site needs no hosted copy of the repository.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

use anyhow::Result;

use crate::html::listing;
use crate::links::relative_link;
use crate::pages::{Page, find_files};

/// Each path, with those of its lines that are linked to.
pub type LinkedFiles = BTreeMap<String, BTreeSet<usize>>;

const MAX_FILE_BYTES: usize = 60_000;
const INDEX: &str = "source/index.md";
/// The folders whose scenarios the playground offers.
const SCENARIO_FOLDERS: [&str; 2] = ["examples/scenarios/", "examples/plays/"];

/// A folder gets a page, and so does a text file that is short enough to read.
pub fn has_page(path: &str) -> bool {
    Path::new(path).is_dir()
        || fs::read_to_string(path).is_ok_and(|text| text.len() <= MAX_FILE_BYTES)
}

/// Drops the leading dot of a name, because static hosts do not serve hidden folders.
pub fn page_path(path: &str) -> String {
    format!("source/{path}.md").replace("/.", "/")
}

pub fn pages(linked: &LinkedFiles) -> Result<Vec<Page>> {
    let mut all = linked.clone();
    for folder in linked.keys().filter(|path| Path::new(path).is_dir()) {
        for file in find_files(folder, has_page)? {
            all.entry(file).or_default();
        }
    }
    let introduction =
        "# Source files\n\nThe files of the repository that these pages link to.\n\n";
    let mut pages =
        vec![Page::new(INDEX, introduction.to_owned() + &link_list(INDEX, all.keys()))?];
    for (path, lines) in &all {
        let body = if Path::new(path).is_dir() {
            link_list(&page_path(path), find_files(path, has_page)?.iter())
        } else {
            file_body(path, lines)?
        };
        let page = Page::new(&page_path(path), format!("# {path}\n\n{body}"))?;
        pages.push(Page { path: page_path(path), is_nested: true, ..page });
    }
    Ok(pages)
}

fn link_list<'a>(page: &str, paths: impl Iterator<Item = &'a String>) -> String {
    paths.map(|path| format!("- [`{path}`]({})\n", relative_link(page, &page_path(path)))).collect()
}

fn file_body(path: &str, linked_lines: &BTreeSet<usize>) -> Result<String> {
    let mut body = String::new();
    if path.ends_with(".toml") && SCENARIO_FOLDERS.iter().any(|folder| path.starts_with(folder)) {
        let playground = relative_link(&page_path(path), "playground.html");
        body += &format!("[Watch it in the playground]({playground}#example={path})\n\n");
    }
    let text = fs::read_to_string(path)?;
    let lines: Vec<&str> = text.lines().collect();
    let anchor = |line: usize| linked_lines.contains(&line).then(|| format!("id=\"L{line}\""));
    Ok(body + &listing(path, &lines, 0..lines.len(), anchor))
}
