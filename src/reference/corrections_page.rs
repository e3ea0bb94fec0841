//! The errata for the keeper of the public page, by that page's sections.

use super::corrections::{CORRECTIONS, Confidence, Correction};
use super::prose::{link, link_ids};
use super::subject::{Subject, one_line};
use followspec_common::text::join_with_and;
use followspec_spec::Erratum;

const INTRODUCTION: &str = "This project began from the \"Follow\" page of **aldelaro5**'s
    [Bug-Fables-Internal-Docs](https://aldelaro5.github.io/Bug-Fables-Internal-Docs) (under Entities,
    EntityControl, Notable methods), and could not have been written without it. Here are the places
    where that page and one build of the game differ, under the page's own headings. The suggested
    wording is ours, and its keeper is welcome to it.";

const CAUTION: &str = "**None of this is confirmed in a running game.** The observation is of one
    decompiled build, of unknown version, whose methods were run against stand-ins for Unity.
    [Sources](sources.md) says more, and a [recording of play](../how-to/record-play.md) would settle
    each point.";

/// The page in Markdown, with the demonstration that the caller makes of each erratum.
pub fn corrections_page(demonstration: impl Fn(Erratum) -> String) -> String {
    let mut corrections: Vec<&Correction> = CORRECTIONS.iter().collect();
    corrections.sort_by_key(|correction| correction.sections[0]);

    let mut page = String::from("# Corrections for the public page\n\n");
    page += &format!("{}\n\n{}\n\n", one_line(INTRODUCTION), one_line(CAUTION));
    for confidence in Confidence::ALL {
        page += &format!("- **{}:** {}\n", confidence.name(), confidence.meaning());
    }
    page += "\n| section | erratum | how sure we are |\n|---|---|---|\n";
    for Correction { erratum, sections, confidence, .. } in &corrections {
        let (heading, confidence) = (sections[0].heading(), confidence.name());
        page += &format!("| {heading} | [`{erratum}`](#{erratum}) | {confidence} |\n");
    }
    for section in corrections.chunk_by(|a, b| a.sections[0] == b.sections[0]) {
        page += &format!("\n## {}\n", section[0].sections[0].heading());
        for correction in section {
            page += &format!("{}\n{}", text(correction), demonstration(correction.erratum));
        }
    }
    page
}

fn text(correction: &Correction) -> String {
    let Correction { erratum, sections, suggestion, confidence, grounds } = correction;
    let entry = erratum.entry();
    let mut text = format!("\n### {erratum}\n\n{}\n\n", entry.summary.trim());
    text += &format!("> **Suggested correction.** {}\n\n", one_line(suggestion));
    let mut add = |label: &str, prose: &str| {
        text += &format!("- **{label}:** {}\n", link_ids(&one_line(prose)));
    };
    add("How sure we are", &format!("{}. {grounds}", confidence.name()));
    add("As we read the page", entry.documented);
    add("In the observed build", entry.observed);
    add("To settle it", entry.to_tell);
    if let [_, others @ ..] = sections
        && !others.is_empty()
    {
        add(
            "Also under",
            &join_with_and(others.iter().map(|section| format!("\"{}\"", section.heading()))),
        );
    }
    text + &format!("- **In the reference:** {}\n", link(Subject::Erratum(*erratum)))
}
