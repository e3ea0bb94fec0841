//! The text of the reference that does not come from the model's catalogue: the glossary, each
//! rule's provenance, what is left out, the corrections for the public page, and each page's introduction.
//!
//! Each is a Markdown file in this folder, which is compiled in and parsed on first use. A
//! malformed file panics then, and fails this module's tests.

mod provenance;
mod reader;

use std::collections::BTreeMap;
use std::sync::LazyLock;

use followspec_common::text::{describe_unknown, parse_id};
use followspec_spec::Erratum;
use itertools::Itertools;

pub use self::provenance::{PAGE_SECTIONS, Provenance, Source};
use self::reader::Entry;
use crate::article::subject::Subject;

pub static GLOSSARY: LazyLock<Vec<GlossaryTerm>> = LazyLock::new(|| {
    parse_glossary(include_str!("glossary.md")).expect("content/glossary.md is valid")
});

pub static OMISSIONS: LazyLock<Vec<Omission>> = LazyLock::new(|| {
    parse_omissions(include_str!("left-out.md")).expect("content/left-out.md is valid")
});

/// In the order of the public page.
pub static CORRECTIONS: LazyLock<Vec<Correction>> = LazyLock::new(|| {
    parse_corrections(include_str!("corrections.md")).expect("content/corrections.md is valid")
});

/// The fixed text of the generated pages. An entry's `section` is its page's file name, and a
/// page's first entry is its title and introduction.
pub static PAGE_TEXT: LazyLock<Vec<Entry>> = LazyLock::new(|| {
    let entries = reader::parse(include_str!("pages.md"), |entry| Ok(entry.clone()));
    entries.expect("content/pages.md is valid")
});

#[derive(Debug, PartialEq, Eq)]
pub struct GlossaryTerm {
    /// The heading that it is listed under.
    pub topic: String,
    pub word: String,
    /// What else people call it, or type when they look for it.
    pub synonyms: Vec<String>,
    /// Markdown.
    pub definition: String,
    /// The entries that say more, the most relevant first. A search for the term finds them too.
    pub see_also: Vec<Subject>,
}

/// Something that the game does, and that the model leaves out. Its texts are Markdown.
#[derive(Debug, PartialEq, Eq)]
pub struct Omission {
    /// The heading that it is listed under.
    pub topic: String,
    /// Its id, without the prefix.
    pub name: String,
    pub synonyms: Vec<String>,
    pub summary: String,
    /// Where the public documentation probably covers it.
    pub page: String,
    /// What a log of it would show.
    pub log: String,
    /// How near a scenario can come to it. It may be empty.
    pub instead: String,
    pub see_also: Vec<Subject>,
}

/// How the public page could be corrected for one erratum, if the observed build is right.
#[derive(Debug)]
pub struct Correction {
    pub erratum: Erratum,
    /// The heading of the public page that it is listed under.
    pub section: &'static str,
    /// The other headings of that page which it affects.
    pub other_sections: Vec<&'static str>,
    /// Text that the page could have, in Markdown.
    pub suggestion: String,
    pub confidence: Confidence,
    /// What that confidence rests on.
    pub grounds: String,
}

#[derive(Clone, Copy, Debug)]
pub struct Confidence {
    pub name: &'static str,
    pub meaning: &'static str,
}

/// The highest first. No call has been recorded in a running game, so none is above "Fairly sure".
pub const CONFIDENCES: [Confidence; 3] = [
    Confidence {
        name: "Fairly sure",
        meaning: "The observed build does it, and a second source supports it.",
    },
    Confidence {
        name: "Observed only",
        meaning: "The observed build does it. The page may have slipped, or may describe another version.",
    },
    Confidence {
        name: "Doubtful",
        meaning: "The observation is probably at fault, and the page right.",
    },
];

/// Looks up the ids of an entry's `See`.
fn resolve_ids(ids: &[String], among: &BTreeMap<String, Subject>) -> Result<Vec<Subject>, String> {
    let resolve = |id: &String| {
        among.get(id).copied().ok_or_else(|| describe_unknown("id", id, among.keys()))
    };
    ids.iter().map(resolve).collect()
}

fn by_id(subjects: impl Iterator<Item = Subject>) -> BTreeMap<String, Subject> {
    subjects.map(|subject| (subject.id(), subject)).collect()
}

fn parse_glossary(source: &str) -> Result<Vec<GlossaryTerm>, String> {
    let subjects = by_id(Subject::with_ids());
    reader::parse(source, |entry| {
        Ok(GlossaryTerm {
            topic: entry.section.clone(),
            word: entry.heading.clone(),
            synonyms: entry.take_list("Synonyms"),
            definition: entry.body.clone(),
            see_also: resolve_ids(&entry.take_list("See"), &subjects)?,
        })
    })
}

fn parse_omissions(source: &str) -> Result<Vec<Omission>, String> {
    let subjects = by_id(Subject::catalogued());
    reader::parse(source, |entry| {
        Ok(Omission {
            topic: entry.section.clone(),
            name: entry.heading.clone(),
            synonyms: entry.take_list("Synonyms"),
            summary: entry.body.clone(),
            page: entry.take("Page")?,
            log: entry.take("Log")?,
            instead: entry.take("Instead").unwrap_or_default(),
            see_also: resolve_ids(&entry.take_list("See"), &subjects)?,
        })
    })
}

fn parse_corrections(source: &str) -> Result<Vec<Correction>, String> {
    reader::parse(source, |entry| {
        let confidence = entry.take("Confidence")?;
        Ok(Correction {
            erratum: parse_id("erratum", &entry.heading, Erratum::ALL, Erratum::id)?,
            section: provenance::parse_section(&entry.section)?,
            other_sections: provenance::take_sections(entry, "Also under")?,
            suggestion: entry.body.clone(),
            confidence: parse_id("confidence", &confidence, &CONFIDENCES, |known| known.name)?,
            grounds: entry.take("Grounds")?,
        })
    })
}

/// Collapses each run of whitespace, line breaks included, to one space.
pub fn one_line(text: &str) -> String {
    text.split_whitespace().join(" ")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_files_are_valid() {
        assert!(!GLOSSARY.is_empty() && !CORRECTIONS.is_empty() && !PAGE_TEXT.is_empty());
        assert!(!OMISSIONS.is_empty());
    }

    #[test]
    fn every_erratum_has_one_correction() {
        for &erratum in Erratum::ALL {
            let own = CORRECTIONS.iter().filter(|correction| correction.erratum == erratum);
            assert_eq!(
                own.count(),
                1,
                "{erratum} needs one in src/reference/content/corrections.md"
            );
        }
    }

    #[test]
    fn a_term_that_refers_to_an_unknown_id_is_an_error() {
        let error =
            parse_glossary("## S\n### a\nText.\n- See: jump.wall, teleprot.far").unwrap_err();
        assert_eq!(error, "line 2: unknown id `teleprot.far`; the nearest is `teleport.far`");
    }

    #[test]
    fn a_correction_needs_a_known_erratum_a_known_confidence_and_grounds() {
        for (id, fields, expected) in [
            ("dig-glid", "- Confidence: Doubtful\n- Grounds: None.", "unknown erratum `dig-glid`"),
            (
                "dig-glide",
                "- Confidence: Certain\n- Grounds: None.",
                "unknown confidence `Certain`",
            ),
            ("dig-glide", "- Confidence: Doubtful", "`dig-glide` has no `Grounds`"),
            ("dig-glide", "- Grounds: None.", "`dig-glide` has no `Confidence`"),
        ] {
            let error =
                parse_corrections(&format!("## Digging\n### {id}\nText.\n{fields}")).unwrap_err();
            assert!(error.contains(expected), "{error}");
        }
    }
}
