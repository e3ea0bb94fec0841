//! The generated pages of docs/reference.

use super::article::Article;
use super::chapter::Chapter;
use super::glossary::GLOSSARY;
use super::markdown::section;
use super::prose::{link, link_ids};
use super::subject::{Subject, one_line};
use followspec_calls::{Field, Part};
use followspec_common::text::stage_name;

const EXAMPLES: &str =
    "Each example is computed by the model, under the documented reading. A field
    that it leaves out has its [default](fields.md).";

const OVER_MANY_FRAMES: &str = "Two properties need a sequence of calls, and are tested in
    [properties.rs](../../tests/agreement/properties.rs). First, the follower of a leader who stands
    still on level ground comes to rest with its gap within `followdistance`. That is tested for the
    default `followdistance`, a call that is not close, and a `followoffset` of at most 1; it stops
    at [`quirk.offset-never-rests`](quirks.md#quirkoffset-never-rests). Second, after any abilities,
    a party member on foot grows back to its full size.";

/// The first line of a generated page.
pub const GENERATED_NOTICE: &str =
    "<!-- Generated from spec/src/catalogue and src/reference. Do not edit. -->";

/// The whole of the chapter's Markdown file.
pub fn chapter_page(chapter: Chapter) -> String {
    let mut page = format!("{GENERATED_NOTICE}\n\n{}", opening(chapter));
    if matches!(
        chapter,
        Chapter::Rules | Chapter::Chain | Chapter::Errata | Chapter::Laws | Chapter::Quirks
    ) {
        page += &summaries(&chapter.subjects());
    }
    for group in groups(chapter) {
        page += &group.heading;
        for subject in group.subjects {
            page += &section(&Article::new(subject));
        }
    }
    page + &closing(chapter)
}

/// The chapter without its articles, for the site, where each has a page of its own.
pub fn chapter_contents(chapter: Chapter) -> String {
    let mut page = opening(chapter);
    for group in groups(chapter) {
        page += &group.heading;
        page += &summaries(&group.subjects);
    }
    page + &closing(chapter)
}

fn opening(chapter: Chapter) -> String {
    format!("# {}\n\n{}\n", title(chapter), one_line(&introduction(chapter)))
}

fn closing(chapter: Chapter) -> String {
    match chapter {
        Chapter::Laws => format!("\n## Over many frames\n\n{}\n", one_line(OVER_MANY_FRAMES)),
        _ => String::new(),
    }
}

fn summaries(subjects: &[Subject]) -> String {
    let mut table = String::from("\n| entry | summary |\n|---|---|\n");
    for &subject in subjects {
        table += &format!("| {} | {} |\n", link(subject), link_ids(&subject.summary()));
    }
    table
}

/// Subjects that stand together on a page.
struct Group {
    /// Markdown, or nothing.
    heading: String,
    subjects: Vec<Subject>,
}

fn groups(chapter: Chapter) -> Vec<Group> {
    let mut groups = Vec::new();
    for subjects in chapter.subjects().chunk_by(|&a, &b| heading(a) == heading(b)) {
        let heading = heading(subjects[0]).map(|words| format!("\n## {words}\n"));
        groups.push(Group { heading: heading.unwrap_or_default(), subjects: subjects.to_vec() });
    }
    groups
}

fn title(chapter: Chapter) -> &'static str {
    match chapter {
        Chapter::Rules => "Rules",
        Chapter::Operations => "Operations",
        Chapter::Chain => "Operations on the whole party",
        Chapter::Errata => "Errata",
        Chapter::Laws => "Laws",
        Chapter::Quirks => "Quirks",
        Chapter::Methods => "The game's methods",
        Chapter::Fields => "Fields",
        Chapter::Glossary => "Glossary",
    }
}

fn introduction(chapter: Chapter) -> String {
    match chapter {
        Chapter::Rules => format!(
            "A rule *fires* when its condition holds, whether or not that changes a field. The
            [overview](README.md) shows their order and the arithmetic, and the
            [glossary](glossary.md) defines *goal*, *gap*, *share* and the like. The text gives the
            documented reading, and in brackets what each [erratum](errata.md) makes of it.
            {EXAMPLES}"
        ),
        Chapter::Operations => "The small steps that several [rules](rules.md) share. A dot between
            two vectors is their dot product."
            .into(),
        Chapter::Errata => "The places where the public page (*documented*) and one build of the game
            (*observed*) differ. [Sources](sources.md) says how far each can be trusted: neither is
            confirmed in a running game, and what a player would see is worked out from the rules. A
            *reading* is the set of errata whose observed side is taken. To settle one,
            [record some play](../how-to/record-play.md). [Corrections](corrections.md) says how the
            page could be mended. Each example is a pair of small records, one
            under each whole reading, and its table has the outputs that this erratum alone
            decides. Where other errata would hide it, the observed call has its frame or its ray's
            answer changed."
            .into(),
        Chapter::Chain => "The three calls move one follower, and these operations act on the whole
            chain. They are the same in every reading. The *members* follow the leader, each behind
            the last, and the *guests*, or temp followers, go on behind them. *Invited* is the list
            of `animid`s that want to follow: the game's `extrafollowers`, which is saved with the
            game. *Level* is `camera.level_forward`. Each example is computed by the model, with the
            leader at the origin and the default camera. A [scenario](../scenarios.md) has an act
            for each operation."
            .into(),
        Chapter::Laws => format!(
            "What holds of every call that meets a precondition, in every reading. A law is judged on
            a call's input and output, never on which rules fired, or a wrong branch would excuse
            itself. The [glossary](glossary.md) defines *active*, *on foot*, *walks* and the like. {EXAMPLES}"
        ),
        Chapter::Quirks => format!(
            "Stated more widely than they are, the [laws](laws.md) are false. These are the
            exceptions, and other behaviour that looks like a bug. A faithful port keeps them all.
            *Without a mod* gives the shortest [play](../plays.md) that a search has found, which may
            not work in the game.
            {EXAMPLES}"
        ),
        Chapter::Methods => "For modders: the rules that belong to each method, or that call it.".into(),
        Chapter::Fields => "Everything that a call reads or writes. Fields carry the game's names
            where it has one. A [record](../records.md) leaves out those that have their defaults."
            .into(),
        Chapter::Glossary => "The reference uses each of these words for one thing only. A search
            for one, or for any word that it is also found by, finds the entries that it points to."
            .into(),
    }
}

/// The heading that the subject stands under, on a page that has any.
fn heading(subject: Subject) -> Option<String> {
    match subject {
        Subject::Rule(rule) => Some(stage_name(rule.entry().stage).to_owned()),
        Subject::Field(Field { part, .. }) | Subject::Presence(part) => Some(match part {
            Part::Entity => "The entity: `before` and `after`".to_owned(),
            Part::World => "The world".to_owned(),
            _ => format!("The world's `{}`", part.key()),
        }),
        Subject::Term(term) => {
            let topic = GLOSSARY.iter().find(|topic| topic.terms.contains(term))?;
            Some(topic.heading.to_owned())
        }
        _ => None,
    }
}
