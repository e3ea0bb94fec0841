//! Which quirks a player can reach without a mod, each with the shortest play that `find` gave.

use crate::play::deeds;
use crate::scenario;
use crate::spec::Quirk;
use crate::text::listed;

pub enum Reach {
    /// The text of a scenario in examples/plays/quirks, which is named after the quirk.
    Play(&'static str),
    /// Why the controls alone do not show it.
    OutOfPlay(&'static str),
}

macro_rules! play {
    ($name:literal) => {
        Reach::Play(include_str!(concat!("../../examples/plays/quirks/", $name, ".toml")))
    };
}

pub fn reach(quirk: Quirk) -> Reach {
    match quirk {
        Quirk::TempDigsSolid => play!("temp-digs-solid"),
        Quirk::FailsafeUnderground => play!("failsafe-underground"),
        Quirk::JumpIgnoresCooldown => play!("jump-ignores-cooldown"),
        Quirk::StaleGap => play!("stale-gap"),
        Quirk::TempFlightKeepsGravity => play!("temp-flight-keeps-gravity"),
        Quirk::FrameRateMatters => play!("frame-rate-matters"),
        Quirk::WalkingCanTeleport => play!("walking-can-teleport"),
        Quirk::GuestsOverlap => play!("guests-overlap"),
        Quirk::GatherLeavesGuests => play!("gather-leaves-guests"),
        Quirk::GuestSharesOffset => play!("guest-shares-offset"),
        Quirk::ShortDigSkipsReset => play!("short-dig-skips-reset"),
        Quirk::SwitchKeepsBodies => play!("switch-keeps-bodies"),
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
    let text = match reach(quirk) {
        Reach::Play(text) => text,
        Reach::OutOfPlay(why) => return format!("The controls alone do not reach it. {why}"),
    };
    let scenario = scenario::parse(text).expect("the tests read it");
    let mut steps = Vec::new();
    for act in &scenario.setup.acts {
        steps.push(format!("{} at {} s", deeds(act).replace('[', "\\["), act.at.seconds()));
    }
    let steps = if steps.is_empty() { "does nothing".to_owned() } else { listed(steps) };
    let frame = *scenario.frames_of(&scenario.expectations[0]).start();
    let seconds = scenario.fps.seconds_at(frame);
    let path = play_path(quirk);
    format!("The player {steps}, and it shows at {seconds:.2} s: [{path}](../../{path}).")
}
