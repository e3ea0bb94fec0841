//! The words in which the rules are written.

use crate::subject::GlossaryTerm;
use crate::subject::Subject::*;
use followspec_calls::field;
use followspec_spec::catalogue::{ChainOperation, Method, Operation};
use followspec_spec::{Erratum, Law, Quirk, Rule};

#[rustfmt::skip]
pub const TERMS: &[GlossaryTerm] = &[
    GlossaryTerm {
        word: "follower", synonyms: &["entity"],
        definition: "The one whom a call moves: an `EntityControl` of the game. It follows as a member
            (`follow.party`), as a guest (`follow.temp`) or as anyone else (`follow.other`).",
        see_also: &[],
    },
    GlossaryTerm {
        word: "goal", synonyms: &[],
        definition: "Where the one that the entity follows is: `following.position`.",
        see_also: &[Field(field!(following.position))],
    },
    GlossaryTerm {
        word: "flat", synonyms: &["horizontal", "xz"],
        definition: "As seen from above. A flat vector has its y set to 0, and a flat distance leaves y
            out.",
        see_also: &[Field(field!(ignorey))],
    },
    GlossaryTerm {
        word: "gap", synonyms: &["squared distance", "sqrMagnitude"],
        definition: "The **squared** flat distance from `position` to the goal, measured once in a
            call, before any teleport. A follower 3 units away has a gap of 9.",
        see_also: &[Rule(Rule::DefaultWalk), Rule(Rule::TeleportFar), Quirk(Quirk::StaleGap)],
    },
    GlossaryTerm {
        word: "hole", synonyms: &["pit", "edge", "cliff", "chasm", "fall off"],
        definition: "A place with no ground. The erratum `gap-probe` and the scenario `gap.toml` are
            about holes, whatever their names say.",
        see_also: &[Rule(Rule::JumpProbe), Erratum(Erratum::GapProbe), Rule(Rule::DefaultProbe)],
    },
    GlossaryTerm {
        word: "close", synonyms: &[],
        definition: "A call is close if one of the `close.` rules fired in it. The follower then keeps
            nearer.",
        see_also: &[Rule(Rule::CloseForced), Rule(Rule::CloseStealth), Rule(Rule::CloseParented),
            Method(Method::CloseMove)],
    },
    GlossaryTerm {
        word: "share", synonyms: &[],
        definition: "0.5 in a call that is close, and otherwise 1. It scales `followdistance` and
            `followoffset`.",
        see_also: &[Rule(Rule::DefaultWalk), Rule(Rule::DefaultStop)],
    },
    GlossaryTerm {
        word: "back", synonyms: &["z-fighting", "depth", "draw order"],
        definition: "The direction that puts one sprite behind another: `camera.forward`, or
            `camera.level_forward` with `camera-level`.",
        see_also: &[Operation(Operation::Back), Erratum(Erratum::CameraLevel)],
    },
    GlossaryTerm {
        word: "decides", synonyms: &["parity", "every other frame", "frameCount", "Time.frameCount",
            "odd frame", "even frame"],
        definition: "A follower chooses to walk, stop, jump or teleport only on every second frame. A
            frame decides if `world.frame` is even, or odd with `frame-parity`. The other frames
            *rest*.",
        see_also: &[Rule(Rule::DefaultRest), Erratum(Erratum::FrameParity), Law(Law::FrameParity)],
    },
    GlossaryTerm {
        word: "member", synonyms: &["party member", "teammate", "playerdata"],
        definition: "One of the party behind the leader.",
        see_also: &[Rule(Rule::FollowParty), Field(field!(mainparty)),
            Field(field!(last_member.position))],
    },
    GlossaryTerm {
        word: "guest", synonyms: &["temp follower", "temporary follower", "extra follower",
            "extrafollowers", "companion", "escort", "Maki"],
        definition: "A temp follower, such as Chompy. The guests walk behind the members.",
        see_also: &[Rule(Rule::FollowTemp), Field(field!(tempfollower)), Chain(ChainOperation::AddGuest),
            Chain(ChainOperation::LoadMap), Quirk(Quirk::GuestVanishes),
            Quirk(Quirk::GuestsOverlap)],
    },
    GlossaryTerm {
        word: "force move", synonyms: &["pathfinding", "pathing", "navigation", "steering"],
        definition: "A walk to `forcetarget`, in a straight line: followers find no paths. `follow`
            starts it, and `fixed_update` carries it out.",
        see_also: &[Rule(Rule::DefaultWalk), Rule(Rule::FixedMove), Rule(Rule::FixedArrive),
            Rule(Rule::LateFailsafe)],
    },
    GlossaryTerm {
        word: "fires", synonyms: &["triggers"],
        definition: "A rule fires when its condition holds, whether or not that changes a field.",
        see_also: &[],
    },
];
