//! A page for each file and folder of the repository that the book links to.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

use anyhow::Result;

use crate::html::listing;
use crate::page::{Page, files_in, link_between};

/// Each path, with those of its lines that are linked to.
pub type LinkedFiles = BTreeMap<String, BTreeSet<usize>>;

const MOST_BYTES: usize = 60_000;
const INDEX: &str = "source/index.md";
/// The folders whose scenarios the playground offers.
const SCENARIOS: [&str; 2] = ["examples/scenarios/", "examples/plays/"];

/// A folder is, and so is text of a size that someone would read.
pub fn is_shown(path: &str) -> bool {
    Path::new(path).is_dir() || fs::read_to_string(path).is_ok_and(|text| text.len() <= MOST_BYTES)
}

/// Hosts leave out a folder whose name begins with a dot.
pub fn page_path(path: &str) -> String {
    format!("source/{path}.md").replace("/.", "/")
}

pub fn pages(linked: &LinkedFiles) -> Result<Vec<Page>> {
    let mut all = linked.clone();
    for folder in linked.keys().filter(|path| Path::new(path).is_dir()) {
        for file in shown_in(folder)? {
            all.entry(file).or_default();
        }
    }
    let introduction =
        "# Source files\n\nThe files of the repository that these pages link to.\n\n";
    let mut pages = vec![Page::of(INDEX, introduction.to_owned() + &list(INDEX, all.keys()))?];
    for (path, lines) in &all {
        let body = if Path::new(path).is_dir() {
            list(&page_path(path), shown_in(path)?.iter())
        } else {
            file(path, lines)?
        };
        let page = Page::of(&page_path(path), format!("# {path}\n\n{body}"))?;
        pages.push(Page { path: page_path(path), is_nested: true, ..page });
    }
    Ok(pages)
}

fn shown_in(folder: &str) -> Result<Vec<String>> {
    let mut files = files_in(folder)?;
    files.retain(|file| is_shown(file));
    Ok(files)
}

fn list<'a>(page: &str, paths: impl Iterator<Item = &'a String>) -> String {
    paths.map(|path| format!("- [`{path}`]({})\n", link_between(page, &page_path(path)))).collect()
}

fn file(path: &str, linked_lines: &BTreeSet<usize>) -> Result<String> {
    let mut body = String::new();
    if path.ends_with(".toml") && SCENARIOS.iter().any(|folder| path.starts_with(folder)) {
        let playground = link_between(&page_path(path), "playground.html");
        body += &format!("[Watch it in the playground]({playground}#example={path})\n\n");
    }
    let text = fs::read_to_string(path)?;
    let lines: Vec<&str> = text.lines().collect();
    let anchor = |line: usize| linked_lines.contains(&line).then(|| format!("id=\"L{line}\""));
    Ok(body + &listing(path, &lines, 0..lines.len(), anchor))
}
