//! Turns the links between the repository's files into links between the book's pages.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;

use anyhow::{Context, Result};
use followspec_reference::{Subject, link_target};
use pulldown_cmark::{Event, Options, Parser, Tag};

use crate::page::{Page, followed, link_between};
use crate::sources::{self, LinkedFiles};

/// The pages that `.ci/wasm` puts beside the book.
const APPLICATIONS: [&str; 2] = ["playground.html", "check.html"];

pub struct Links {
    /// The page for each Markdown file, and for each heading that has become a page.
    pages: BTreeMap<String, String>,
    /// What else the links lead to, which the book must therefore hold.
    pub files: LinkedFiles,
    pub images: BTreeSet<String>,
}

impl Links {
    pub fn among<'a>(all: impl Iterator<Item = &'a Page>) -> Links {
        let mut pages = BTreeMap::new();
        for page in all.filter(|page| !page.is_nested) {
            pages.insert(page.origin.clone(), page.path.clone());
        }
        for subject in Subject::all() {
            pages.insert(
                format!("docs/reference/{}", link_target(subject)),
                subject.site_path() + ".md",
            );
        }
        pages.extend(APPLICATIONS.map(|page| (page.to_owned(), page.to_owned())));
        Links { pages, files: LinkedFiles::new(), images: BTreeSet::new() }
    }

    pub fn rewrite(&mut self, page: &mut Page) -> Result<()> {
        let old = page.markdown.clone();
        let events: Vec<_> =
            Parser::new_ext(&old, Options::ENABLE_TABLES).into_offset_iter().collect();
        // From the last to the first, so that the places of those to come stay as they are.
        for (event, place) in events.into_iter().rev() {
            let (link, is_image) = match event {
                Event::Start(Tag::Link { dest_url, .. }) => (dest_url, false),
                Event::Start(Tag::Image { dest_url, .. }) => (dest_url, true),
                _ => continue,
            };
            if link.starts_with('#') || link.contains("://") {
                continue;
            }
            let opening = old[place.clone()]
                .strip_suffix(&format!("]({link})"))
                .with_context(|| format!("write the link to {link} as [words]({link})"))?;
            let destination = if is_image {
                let image = followed(&page.origin, &link);
                self.images.insert(image.clone());
                Some(image)
            } else {
                self.destination(&page.origin, &link)?
            };
            let new = match destination {
                Some(path) => format!("{opening}]({})", link_between(&page.path, &path)),
                None => opening[1..].to_owned(),
            };
            page.markdown.replace_range(place, &new);
        }
        Ok(())
    }

    /// Nothing, for a file that is too large for the site.
    fn destination(&mut self, origin: &str, link: &str) -> Result<Option<String>> {
        let (path, anchor) = link.split_at(link.find('#').unwrap_or(link.len()));
        let path = followed(origin, path);
        if let Some(entry) = self.pages.get(&format!("{path}{anchor}")) {
            return Ok(Some(entry.clone()));
        }
        if let Some(page) = self.pages.get(&path) {
            return Ok(Some(format!("{page}{anchor}")));
        }
        fs::metadata(&path).with_context(|| format!("the link to {link} leads nowhere"))?;
        if !sources::is_shown(&path) {
            return Ok(None);
        }
        let page = sources::page_path(&path);
        let line = anchor.strip_prefix("#L").and_then(|number| number.parse::<usize>().ok());
        self.files.entry(path).or_default().extend(line);
        Ok(Some(page + anchor))
    }
}
