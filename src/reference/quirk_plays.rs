//! Which quirks a player can reach without a mod, each with the shortest play that `find` gave.

use followspec_spec::Quirk;

/// A line for each play in examples/plays/quirks: the quirk's id, and a summary of the play.
/// tests/agreement/plays.rs generates it, so that this crate does not need the simulator.
const SUMMARIES: &str = include_str!("quirk_plays.txt");

pub enum Reach {
    /// A summary of the scenario at [`play_path`].
    Play(&'static str),
    /// Why the controls alone do not show it.
    OutOfPlay(&'static str),
}

pub fn reach(quirk: Quirk) -> Reach {
    let mut summaries = SUMMARIES.lines().filter_map(|line| line.split_once(' '));
    if let Some((_, summary)) = summaries.find(|&(id, _)| id == quirk.id()) {
        return Reach::Play(summary);
    }
    match quirk {
        Quirk::DeadStillWalks => Reach::OutOfPlay("No control kills a follower."),
        Quirk::AbilitiesLinger => Reach::OutOfPlay(
            "A player ends one ability before the next, and `party.return` runs in between.",
        ),
        Quirk::ShieldGrowsWithAnimid | Quirk::FliersOverlap => {
            Reach::OutOfPlay("It takes a member whom a mod has added.")
        }
        Quirk::OffsetNeverRests => {
            Reach::OutOfPlay("It takes a mod's `followoffset`, or a chain of a dozen.")
        }
        _ => Reach::OutOfPlay("It comes with a map or a guest, which the story decides."),
    }
}

/// The file of a quirk that has a play.
pub fn play_path(quirk: Quirk) -> String {
    format!("examples/plays/quirks/{}.toml", quirk.id().trim_start_matches("quirk."))
}

/// What the reference says of it, in Markdown.
pub fn in_play(quirk: Quirk) -> String {
    let path = play_path(quirk);
    match reach(quirk) {
        Reach::Play(summary) => format!("{summary}: [{path}](../../{path})."),
        Reach::OutOfPlay(why) => format!("The controls alone do not reach it. {why}"),
    }
}
