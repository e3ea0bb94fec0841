//! A report as a list of blocks, which the terminal prints as text and the pages lay out as HTML.
//! `src/report/web/common/document.js` has the same types for the scripts.

use std::fmt::Display;

use serde::Serialize;

use crate::render::Palette;
use crate::text::{format_table, wrap_text};

/// Where a document is read, which decides whether its advice names flags or a page's controls.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Frontend {
    Terminal,
    Browser,
}

impl Frontend {
    /// What the user knows an option as: `--seed`, or the control “Seed”.
    pub fn option(self, flag: &str) -> String {
        match self {
            Frontend::Terminal => format!("--{flag}"),
            Frontend::Browser => format!("“{}{}”", flag[..1].to_uppercase(), &flag[1..]),
        }
    }
}

#[derive(Clone, Debug, Default, Serialize)]
pub struct Document(Vec<Block>);

#[derive(Clone, Debug, Serialize)]
#[serde(tag = "kind", rename_all = "lowercase")]
enum Block {
    Heading { text: String },
    Subheading { text: String },
    Line { text: String },
    Paragraph { text: String, depth: usize },
    Table { rows: Vec<Vec<String>> },
    List { rows: Vec<Vec<String>> },
    Blank,
}

impl Document {
    pub fn heading(&mut self, text: impl Display) -> &mut Document {
        self.push(Block::Heading { text: text.to_string() })
    }

    /// In a terminal, it looks like any other line.
    pub fn subheading(&mut self, text: impl Display) -> &mut Document {
        self.push(Block::Subheading { text: text.to_string() })
    }

    /// A terminal does not wrap it, so a command in it can be pasted.
    pub fn line(&mut self, text: impl Display) -> &mut Document {
        self.push(Block::Line { text: text.to_string() })
    }

    /// Text that is wrapped, and indented by `depth` steps.
    pub fn paragraph(&mut self, depth: usize, text: impl Display) -> &mut Document {
        self.push(Block::Paragraph { text: text.to_string(), depth })
    }

    /// The first row is the header.
    pub fn table(&mut self, rows: Vec<Vec<String>>) -> &mut Document {
        self.push(Block::Table { rows })
    }

    /// A description list. A row is a name and its text, or a text alone. One with an empty name
    /// continues the row above.
    pub fn list(&mut self, rows: Vec<Vec<String>>) -> &mut Document {
        self.push(Block::List { rows })
    }

    pub fn blank(&mut self) -> &mut Document {
        self.push(Block::Blank)
    }

    pub fn append(&mut self, other: Document) -> &mut Document {
        self.0.extend(other.0);
        self
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn to_text(&self, palette: Palette) -> String {
        let text_of = |block: &Block| match block {
            Block::Heading { text } => palette.heading(text) + "\n",
            Block::Subheading { text } | Block::Line { text } => format!("{text}\n"),
            Block::Paragraph { text, depth } => {
                wrap_text(text, &"  ".repeat(*depth), &"  ".repeat(depth + 1))
            }
            Block::Table { rows } | Block::List { rows } => format_table(rows),
            Block::Blank => "\n".to_owned(),
        };
        self.0.iter().map(text_of).collect()
    }

    fn push(&mut self, block: Block) -> &mut Document {
        self.0.push(block);
        self
    }
}

impl Display for Document {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.write_str(&self.to_text(Palette::PLAIN))
    }
}
