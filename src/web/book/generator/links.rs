//! Rewrites the links between the repository's files as links between the book's pages.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;

use anyhow::{Context, Result};
use followspec_reference::{Subject, link_target};
use pulldown_cmark::{Event, Options, Parser, Tag};

use crate::pages::Page;
use crate::source_pages::{self, LinkedFiles};

/// The pages that `.ci/wasm` puts beside the book.
const APP_PAGES: [&str; 2] = ["playground.html", "check.html"];

pub struct LinkRewriter {
    /// The page for each Markdown file, and for each heading that has become a page.
    pages: BTreeMap<String, String>,
    /// The other files that are linked to, which the book must therefore include.
    pub files: LinkedFiles,
    pub images: BTreeSet<String>,
}

impl LinkRewriter {
    pub fn new<'a>(all: impl Iterator<Item = &'a Page>) -> LinkRewriter {
        let mut pages = BTreeMap::new();
        for page in all.filter(|page| !page.is_nested) {
            pages.insert(page.origin.clone(), page.path.clone());
        }
        for subject in Subject::all() {
            let heading = format!("docs/reference/{}", link_target(subject));
            pages.insert(heading, subject.site_path() + ".md");
        }
        pages.extend(APP_PAGES.map(|page| (page.to_owned(), page.to_owned())));
        LinkRewriter { pages, files: LinkedFiles::new(), images: BTreeSet::new() }
    }

    pub fn rewrite(&mut self, page: &mut Page) -> Result<()> {
        let old = page.markdown.clone();
        let events: Vec<_> =
            Parser::new_ext(&old, Options::ENABLE_TABLES).into_offset_iter().collect();
        // In reverse, so that a replacement does not shift the ranges that remain.
        for (event, range) in events.into_iter().rev() {
            let (link, is_image) = match event {
                Event::Start(Tag::Link { dest_url, .. }) => (dest_url, false),
                Event::Start(Tag::Image { dest_url, .. }) => (dest_url, true),
                _ => continue,
            };
            if link.starts_with('#') || link.contains("://") {
                continue;
            }
            let opening = old[range.clone()]
                .strip_suffix(&format!("]({link})"))
                .with_context(|| format!("write the link to {link} as [words]({link})"))?;
            let destination = if is_image {
                let image = resolve_link(&page.origin, &link);
                self.images.insert(image.clone());
                Some(image)
            } else {
                self.destination(&page.origin, &link)?
            };
            let new = match destination {
                Some(path) => format!("{opening}]({})", relative_link(&page.path, &path)),
                None => opening[1..].to_owned(),
            };
            page.markdown.replace_range(range, &new);
        }
        Ok(())
    }

    /// The link's target in the book, or `None` for a file that gets no page.
    fn destination(&mut self, origin: &str, link: &str) -> Result<Option<String>> {
        let (path, anchor) = link.split_at(link.find('#').unwrap_or(link.len()));
        let path = resolve_link(origin, path);
        if let Some(entry) = self.pages.get(&format!("{path}{anchor}")) {
            return Ok(Some(entry.clone()));
        }
        if let Some(page) = self.pages.get(&path) {
            return Ok(Some(format!("{page}{anchor}")));
        }
        fs::metadata(&path).with_context(|| format!("the link to {link} leads nowhere"))?;
        if !source_pages::has_page(&path) {
            return Ok(None);
        }
        let page = source_pages::page_path(&path);
        let line = anchor.strip_prefix("#L").and_then(|number| number.parse::<usize>().ok());
        self.files.entry(path).or_default().extend(line);
        Ok(Some(page + anchor))
    }
}

/// The path from the repository's root to the target of a relative link in `file`.
fn resolve_link(file: &str, link: &str) -> String {
    let mut segments: Vec<&str> = file.split('/').collect();
    segments.pop();
    for segment in link.split('/') {
        match segment {
            "" | "." => {}
            ".." => _ = segments.pop(),
            _ => segments.push(segment),
        }
    }
    segments.join("/")
}

/// A relative link from one path to another, by way of the book's root.
pub fn relative_link(from: &str, to: &str) -> String {
    "../".repeat(from.matches('/').count()) + to
}
