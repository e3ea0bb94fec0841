//! Generates the Markdown of the site's book in target/book, from the manual and the reference.
//! `.ci/site` then runs mdbook on it.
//!
//! It collects the pages, rewrites their links for the book's layout, and adds a page for each
//! source file that they link to. A link to a missing file fails the build.

mod entry_page;
mod example;
mod excerpt;
mod html;
mod links;
mod pages;
mod source_pages;

use std::fs;
use std::path::Path;

use anyhow::{Context, Result};

use crate::links::LinkRewriter;
use crate::pages::{Part, collect_parts, summary};

const OUTPUT_DIR: &str = "target/book";

fn main() -> Result<()> {
    std::env::set_current_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/../../.."))?;
    let mut parts = collect_parts()?;
    let mut links = LinkRewriter::new(parts.iter().flat_map(|part| &part.pages));
    for page in parts.iter_mut().flat_map(|part| &mut part.pages) {
        links.rewrite(page).with_context(|| format!("in {}", page.origin))?;
    }
    parts.push(Part { title: "Appendix", pages: source_pages::pages(&links.files)? });

    write("SUMMARY.md", summary(&parts))?;
    for page in parts.iter().flat_map(|part| &part.pages) {
        write(&page.path, &page.markdown)?;
    }
    for image in &links.images {
        write(image, fs::read(image)?)?;
    }
    Ok(())
}

fn write(path: &str, contents: impl AsRef<[u8]>) -> Result<()> {
    let path = Path::new(OUTPUT_DIR).join(path);
    fs::create_dir_all(path.parent().context("a file is in a folder")?)?;
    Ok(fs::write(path, contents)?)
}
