//! What a player sees, in the words that players use.

use crate::subject::GlossaryTerm;
use crate::subject::Subject::*;
use followspec_calls::field;
use followspec_spec::catalogue::{ChainOperation, Operation};
use followspec_spec::{Erratum, Law, Quirk, Rule};

#[rustfmt::skip]
pub const TERMS: &[GlossaryTerm] = &[
    GlossaryTerm {
        word: "frame rate", synonyms: &["fps", "Hz", "refresh rate", "vsync", "uncapped", "high fps",
            "30 fps", "60 fps", "120 fps", "144 fps", "240 fps", "deltaTime", "Time.deltaTime",
            "Time.smoothDeltaTime", "TieFramerate", "frames per second"],
        definition: "How many frames are rendered in a second. A call knows it as `world.framestep`,
            which only some rules take into account. The game offers 30, 60, or with vsync the refresh
            rate divided by ⌊rate ÷ 60⌋.",
        see_also: &[Quirk(Quirk::FrameRateMatters), Field(field!(world.framestep)),
            Law(Law::FrameParity), Rule(Rule::DefaultRest), Rule(Rule::FixedLeif),
            Erratum(Erratum::DigGlide)],
    },
    GlossaryTerm {
        word: "stuck", synonyms: &["blocked", "obstacle", "ledge", "climb", "stairs", "snag", "trapped",
            "softlock"],
        definition: "A follower that a wall holds up jumps only if its goal is higher or lower.
            Otherwise it pushes on, until it is far enough behind to teleport.",
        see_also: &[Rule(Rule::JumpWall), Rule(Rule::TeleportFar), Rule(Rule::LateFailsafe),
            Erratum(Erratum::FollowjumpDefault), Field(field!(hitwall)),
            Rule(Rule::TeleportHeight)],
    },
    GlossaryTerm {
        word: "teleport", synonyms: &["warp", "tp", "snap", "pop", "zip", "respawn", "catch up", "rubber band",
            "leash"],
        definition: "A follower's being put somewhere, without walking there.",
        see_also: &[Rule(Rule::TeleportFar), Rule(Rule::TeleportHeight), Rule(Rule::LateFailsafe),
            Quirk(Quirk::WalkingCanTeleport), Chain(ChainOperation::Gather),
            Field(field!(followlimit))],
    },
    GlossaryTerm {
        word: "clipping", synonyms: &["clip", "noclip", "out of bounds", "oob", "through a wall"],
        definition: "Passing through something solid. A rule that sets `position` does not ask what is
            in the way.",
        see_also: &[Rule(Rule::TeleportFar), Rule(Rule::PartyShield), Rule(Rule::LateFailsafe),
            Rule(Rule::PartyDig), Rule(Rule::FixedLeif)],
    },
    GlossaryTerm {
        word: "trailing", synonyms: &["lag", "fall behind", "left behind", "keep up", "slow", "fast",
            "pace", "drift"],
        definition: "A follower's falling behind the one ahead. On foot its pace decides that, and in
            flight or the shield the frame rate does.",
        see_also: &[Erratum(Erratum::WalkSpeed), Quirk(Quirk::WalkingCanTeleport),
            Rule(Rule::DefaultWalk), Quirk(Quirk::FrameRateMatters), Rule(Rule::FixedLeif),
            Field(field!(speed))],
    },
    GlossaryTerm {
        word: "hopping", synonyms: &["hop", "bunny hop", "double jump", "keeps jumping"],
        definition: "Jumping with no need. The documented reading hops across flat ground, and at a
            high frame rate either reading can jump twice.",
        see_also: &[Erratum(Erratum::GapProbe), Rule(Rule::JumpProbe), Quirk(Quirk::JumpIgnoresCooldown),
            Quirk(Quirk::FrameRateMatters)],
    },
    GlossaryTerm {
        word: "jitter", synonyms: &["stutter", "shake", "twitch", "vibrate", "wobble", "flicker",
            "oscillate"],
        definition: "A follower's starting and stopping over and over, or turning to and fro.",
        see_also: &[Quirk(Quirk::OffsetNeverRests), Rule(Rule::DefaultStop), Rule(Rule::DefaultRest),
            Rule(Rule::DefaultFace)],
    },
    GlossaryTerm {
        word: "smoothing", synonyms: &["interpolation", "easing", "damping", "glide", "slide"],
        definition: "Moving a part of the way in each call, by a lerp or by halving the speed.",
        see_also: &[Operation(Operation::Lerp), Rule(Rule::DefaultStop), Rule(Rule::FixedLeif),
            Operation(Operation::Shield), Erratum(Erratum::DigGlide)],
    },
    GlossaryTerm {
        word: "spacing", synonyms: &["formation", "personal space", "overlap", "stacking", "bunching"],
        definition: "How far apart the party stands.",
        see_also: &[Field(field!(followdistance)), Field(field!(followoffset)), Rule(Rule::DefaultStop),
            Quirk(Quirk::GuestsOverlap), Quirk(Quirk::FliersOverlap)],
    },
    GlossaryTerm {
        word: "standing still", synonyms: &["frozen", "freeze", "not following", "not moving", "stay put",
            "stop following", "disable", "idle"],
        definition: "A follower stays where it is if it is near enough, if following is switched off,
            or if the game is paused.",
        see_also: &[Rule(Rule::FollowSkip), Rule(Rule::DefaultStop), Field(field!(overridefollow)),
            Law(Law::OverriddenIsStill), Law(Law::PauseIsStill)],
    },
    GlossaryTerm {
        word: "vanishing", synonyms: &["disappear", "invisible", "missing", "despawn", "shrink",
            "tiny"],
        definition: "A member shrinks to nothing in a dig, and a guest is dropped by a map that does
            not allow it.",
        see_also: &[Quirk(Quirk::GuestVanishes), Rule(Rule::PartyDig), Rule(Rule::PartyReturn),
            Field(field!(scale))],
    },
    GlossaryTerm {
        word: "falling", synonyms: &["airborne", "midair", "terminal velocity", "landing"],
        definition: "Being off the ground. Physics moves the body, and the rules limit its speed and
            choose its pose.",
        see_also: &[Rule(Rule::LateLimits), Rule(Rule::DefaultClamp), Rule(Rule::LateAir),
            Rule(Rule::LateAirtime), Rule(Rule::TeleportHeight)],
    },
    GlossaryTerm {
        word: "death", synonyms: &["die", "killed", "KO", "fainted"],
        definition: "A follower that is `dead` or `iskill` does not follow.",
        see_also: &[Law(Law::DeadIsStill), Quirk(Quirk::DeadStillWalks), Rule(Rule::FollowSkip),
            Field(field!(dead))],
    },
    GlossaryTerm {
        word: "crash", synonyms: &["exception", "NullReferenceException", "NRE", "null reference"],
        definition: "The game throws in one place here, which the model reports as the effect
            `fault`.",
        see_also: &[Rule(Rule::TempNoPlayer), Law(Law::FaultIsStill)],
    },
    GlossaryTerm {
        word: "determinism", synonyms: &["RNG", "random", "luck", "manip", "desync", "TAS", "speedrun",
            "frame perfect"],
        definition: "No rule draws a random number. The same inputs can still end differently on frames
            of the other parity, or at another frame rate.",
        see_also: &[Erratum(Erratum::FrameParity), Quirk(Quirk::FrameRateMatters),
            Rule(Rule::DefaultRest)],
    },
];
