//! Writes the Markdown of the site's book into target/book, from the manual and the reference.
//! `.ci/site` hands that to mdbook.

mod contents;
mod demonstration;
mod entry;
mod excerpt;
mod html;
mod links;
mod page;
mod sources;

use std::fs;
use std::path::Path;

use anyhow::{Context, Result};

use crate::contents::{Shelf, shelves, summary};
use crate::links::Links;

const BOOK: &str = "target/book";

fn main() -> Result<()> {
    std::env::set_current_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/../../.."))?;
    let mut shelves = shelves()?;
    let mut links = Links::among(shelves.iter().flat_map(|shelf| &shelf.pages));
    for page in shelves.iter_mut().flat_map(|shelf| &mut shelf.pages) {
        links.rewrite(page).with_context(|| format!("in {}", page.origin))?;
    }
    shelves.push(Shelf { title: "Appendix", pages: sources::pages(&links.files)? });

    write("SUMMARY.md", summary(&shelves))?;
    for page in shelves.iter().flat_map(|shelf| &shelf.pages) {
        write(&page.path, &page.markdown)?;
    }
    for image in &links.images {
        write(image, fs::read(image)?)?;
    }
    Ok(())
}

fn write(path: &str, contents: impl AsRef<[u8]>) -> Result<()> {
    let path = Path::new(BOOK).join(path);
    fs::create_dir_all(path.parent().context("a file is in a folder")?)?;
    Ok(fs::write(path, contents)?)
}
