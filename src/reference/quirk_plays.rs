//! Which quirks a player can reach without a mod, each with the shortest play that `find` gave.

use followspec_spec::Quirk;

/// A line for each play in examples/plays/quirks: the quirk's id, and a summary of the play.
/// tests/agreement/plays.rs generates it, so that this crate does not need the simulator.
const SUMMARIES: &str = include_str!("quirk_plays.txt");

pub enum Reachability {
    /// A summary of the scenario at [`play_path`].
    Play(&'static str),
    /// Why the controls alone do not show it.
    Unreachable(&'static str),
}

pub fn reachability(quirk: Quirk) -> Reachability {
    let mut summaries = SUMMARIES.lines().filter_map(|line| line.split_once(' '));
    if let Some((_, summary)) = summaries.find(|&(id, _)| id == quirk.id()) {
        return Reachability::Play(summary);
    }
    match quirk {
        Quirk::DeadStillWalks => Reachability::Unreachable("No control kills a follower."),
        Quirk::AbilitiesLinger => Reachability::Unreachable(
            "A player ends one ability before the next, and `party.return` runs in between.",
        ),
        Quirk::ShieldGrowsWithAnimid | Quirk::FliersOverlap => {
            Reachability::Unreachable("It takes a member whom a mod has added.")
        }
        Quirk::OffsetNeverRests => {
            Reachability::Unreachable("It takes a mod's `followoffset`, or a chain of a dozen.")
        }
        _ => Reachability::Unreachable("It comes with a map or a guest, which the story decides."),
    }
}

/// The file of a quirk that has a play.
pub fn play_path(quirk: Quirk) -> String {
    format!("examples/plays/quirks/{}.toml", quirk.id().trim_start_matches("quirk."))
}

/// What the reference says of it, in Markdown.
pub fn in_play(quirk: Quirk) -> String {
    let path = play_path(quirk);
    match reachability(quirk) {
        Reachability::Play(summary) => format!("{summary}: [{path}](../../{path})."),
        Reachability::Unreachable(why) => format!("The controls alone do not reach it. {why}"),
    }
}
