//! The glossary: the reference's own words, and those that its readers come with.

mod game;
mod laws;
mod play;
mod rules;
mod workbench;

use super::subject::GlossaryTerm;

pub struct Topic {
    pub heading: &'static str,
    pub terms: &'static [GlossaryTerm],
}

pub const GLOSSARY: [Topic; 5] = [
    Topic { heading: "In the rules", terms: rules::TERMS },
    Topic { heading: "In the laws", terms: laws::TERMS },
    Topic { heading: "In the game", terms: game::TERMS },
    Topic { heading: "In play", terms: play::TERMS },
    Topic { heading: "In the workbench", terms: workbench::TERMS },
];
