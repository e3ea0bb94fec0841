//! Where each rule and operation comes from, as provenance.md states it.

use std::sync::LazyLock;

use followspec_common::text::parse_id;

use super::reader::{self, Entry};
use super::{by_id, resolve_ids};
use crate::article::subject::Subject;

/// The headings of the public page, in its order.
pub const PAGE_SECTIONS: [&str; 15] = [
    "Follow",
    "Follow logic",
    "Player and their followers",
    "Digging",
    "Flying",
    "Shielding",
    "Default",
    "Temp followers",
    "Default logic",
    "DoFollow",
    "Movement logic",
    "Too far handling",
    "Decide whether to move",
    "Follow movement",
    "Follow stop movement",
];

static ALL: LazyLock<Vec<Provenance>> =
    LazyLock::new(|| parse(include_str!("provenance.md")).expect("content/provenance.md is valid"));

/// Its texts are Markdown. All but `text` may be empty.
#[derive(Debug)]
pub struct Provenance {
    step: Subject,
    pub source: Source,
    /// What that source gives.
    pub text: String,
    /// The headings of the public page that speak of it.
    pub sections: Vec<&'static str>,
    /// The details that come from another source than the main one.
    pub from_neighbour: String,
    pub only_observed: String,
    pub interpreted: String,
    /// What a measurement of the running game supports.
    pub running_game: String,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Source {
    Page,
    Neighbour,
    Observed,
    Unity,
}

impl Source {
    const ALL: [Source; 4] = [Source::Page, Source::Neighbour, Source::Observed, Source::Unity];

    fn heading(self) -> &'static str {
        match self {
            Source::Page => "The public page",
            Source::Neighbour => "A neighbouring page",
            Source::Observed => "The observed build",
            Source::Unity => "Unity",
        }
    }
}

impl Provenance {
    /// Every one of [`Subject::steps`] has one.
    pub fn of(step: Subject) -> Option<&'static Provenance> {
        ALL.iter().find(|provenance| provenance.step == step)
    }
}

pub fn parse_section(heading: &str) -> Result<&'static str, String> {
    parse_id("section of the public page", heading, &PAGE_SECTIONS, |known| known)
}

pub fn take_sections(entry: &mut Entry, key: &str) -> Result<Vec<&'static str>, String> {
    entry.take_list(key).iter().map(|heading| parse_section(heading)).collect()
}

fn parse(text: &str) -> Result<Vec<Provenance>, String> {
    let steps = by_id(Subject::steps());
    reader::parse(text, |entry| {
        let source = parse_id("source", &entry.section, &Source::ALL, Source::heading)?;
        let sections = take_sections(entry, "Sections")?;
        if source == Source::Page && sections.is_empty() {
            return Err(format!("`{}` has no `Sections`", entry.heading));
        }
        Ok(Provenance {
            step: resolve_ids(std::slice::from_ref(&entry.heading), &steps)?[0],
            source,
            text: entry.body.clone(),
            sections,
            from_neighbour: entry.take("Neighbour").unwrap_or_default(),
            only_observed: entry.take("Observed").unwrap_or_default(),
            interpreted: entry.take("Interpreted").unwrap_or_default(),
            running_game: entry.take("Running game").unwrap_or_default(),
        })
    })
}

#[cfg(test)]
mod tests {
    use followspec_spec::{Erratum, Rule};

    use super::*;

    #[test]
    fn every_rule_and_operation_has_one() {
        for step in Subject::steps() {
            let count = ALL.iter().filter(|provenance| provenance.step == step).count();
            assert_eq!(count, 1, "{} needs one in src/reference/content/provenance.md", step.id());
        }
    }

    #[test]
    fn an_erratum_in_a_rule_is_marked_as_only_observed() {
        for &rule in Rule::ALL {
            let prose = [rule.entry().when, rule.entry().then].concat();
            let marked = &Provenance::of(Subject::Rule(rule)).unwrap().only_observed;
            for id in Erratum::ALL.iter().map(|erratum| format!("`{erratum}`")) {
                assert!(!prose.contains(&id) || marked.contains(&id), "{rule} lacks {id}");
            }
        }
    }

    #[test]
    fn a_rule_from_the_page_needs_a_heading_of_it() {
        for (fields, expected) in [("", "has no `Sections`"), ("- Sections: Diging", "`Digging`")] {
            let text = format!("## The public page\n### party.dig\nText.\n{fields}");
            let error = parse(&text).unwrap_err();
            assert!(error.contains(expected), "{error}");
        }
    }
}
