//! A page of the book, and the paths that lead to and from it. Every path has forward slashes.

use std::fs;

use anyhow::{Context, Result};

pub struct Page {
    /// In the book.
    pub path: String,
    /// The file of the repository that it stands for, and that its links lead from.
    pub origin: String,
    /// In the table of contents.
    pub title: String,
    /// Whether it is listed under the last page that is not.
    pub is_nested: bool,
    pub markdown: String,
}

impl Page {
    /// A Markdown file of the repository, as it is.
    pub fn read(origin: &str) -> Result<Page> {
        Page::of(origin, fs::read_to_string(origin).with_context(|| format!("reading {origin}"))?)
    }

    /// The book's own text for a Markdown file of the repository.
    pub fn of(origin: &str, markdown: String) -> Result<Page> {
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

/// Where a link in the file leads.
pub fn followed(file: &str, link: &str) -> String {
    let mut steps: Vec<&str> = file.split('/').collect();
    steps.pop();
    for step in link.split('/') {
        match step {
            "" | "." => {}
            ".." => _ = steps.pop(),
            _ => steps.push(step),
        }
    }
    steps.join("/")
}

/// The link that leads from one file to another.
pub fn link_between(from: &str, to: &str) -> String {
    "../".repeat(from.matches('/').count()) + to
}

/// Every file in the folder, however deep, in alphabetical order.
pub fn files_in(folder: &str) -> Result<Vec<String>> {
    let mut files = Vec::new();
    for entry in fs::read_dir(folder)? {
        let entry = entry?;
        let path = format!("{folder}/{}", entry.file_name().to_string_lossy());
        if entry.file_type()?.is_dir() {
            files.extend(files_in(&path)?);
        } else {
            files.push(path);
        }
    }
    files.sort();
    Ok(files)
}
