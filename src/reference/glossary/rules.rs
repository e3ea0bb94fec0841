//! The words in which the rules are written.

use crate::subject::GlossaryTerm;
use crate::subject::Subject::*;
use followspec_calls::field;
use followspec_spec::catalogue::{ChainOperation, Method, Operation};
use followspec_spec::{Erratum, Law, Quirk, Rule};

#[rustfmt::skip]
pub const TERMS: &[GlossaryTerm] = &[
    GlossaryTerm {
        word: "follower", also: &["entity"],
        meaning: "The one whom a call moves: an `EntityControl` of the game. It follows as a member
            (`follow.party`), as a guest (`follow.temp`) or as anyone else (`follow.other`).",
        see: &[],
    },
    GlossaryTerm {
        word: "goal", also: &[],
        meaning: "Where the one that the entity follows is: `following.position`.",
        see: &[Field(field!(following.position))],
    },
    GlossaryTerm {
        word: "flat", also: &["horizontal", "xz"],
        meaning: "As seen from above. A flat vector has its y set to 0, and a flat distance leaves y
            out.",
        see: &[Field(field!(ignorey))],
    },
    GlossaryTerm {
        word: "gap", also: &["squared distance", "sqrMagnitude"],
        meaning: "The **squared** flat distance from `position` to the goal, measured once in a
            call, before any teleport. A follower 3 units away has a gap of 9.",
        see: &[Rule(Rule::DefaultWalk), Rule(Rule::TeleportFar), Quirk(Quirk::StaleGap)],
    },
    GlossaryTerm {
        word: "hole", also: &["pit", "edge", "cliff", "chasm", "fall off"],
        meaning: "A place with no ground. The erratum `gap-probe` and the scenario `gap.toml` are
            about holes, whatever their names say.",
        see: &[Rule(Rule::JumpProbe), Erratum(Erratum::GapProbe), Rule(Rule::DefaultProbe)],
    },
    GlossaryTerm {
        word: "close", also: &[],
        meaning: "A call is close if one of the `close.` rules fired in it. The follower then keeps
            nearer.",
        see: &[Rule(Rule::CloseForced), Rule(Rule::CloseStealth), Rule(Rule::CloseParented),
            Method(Method::CloseMove)],
    },
    GlossaryTerm {
        word: "share", also: &[],
        meaning: "0.5 in a call that is close, and otherwise 1. It scales `followdistance` and
            `followoffset`.",
        see: &[Rule(Rule::DefaultWalk), Rule(Rule::DefaultStop)],
    },
    GlossaryTerm {
        word: "back", also: &["z-fighting", "depth", "draw order"],
        meaning: "The direction that puts one sprite behind another: `camera.forward`, or
            `camera.level_forward` with `camera-level`.",
        see: &[Operation(Operation::Back), Erratum(Erratum::CameraLevel)],
    },
    GlossaryTerm {
        word: "decides", also: &["parity", "every other frame", "frameCount", "Time.frameCount",
            "odd frame", "even frame"],
        meaning: "A follower chooses to walk, stop, jump or teleport only on every second frame. A
            frame decides if `world.frame` is even, or odd with `frame-parity`. The other frames
            *rest*.",
        see: &[Rule(Rule::DefaultRest), Erratum(Erratum::FrameParity), Law(Law::FrameParity)],
    },
    GlossaryTerm {
        word: "member", also: &["party member", "teammate", "playerdata"],
        meaning: "One of the party behind the leader.",
        see: &[Rule(Rule::FollowParty), Field(field!(mainparty)),
            Field(field!(last_member.position))],
    },
    GlossaryTerm {
        word: "guest", also: &["temp follower", "temporary follower", "extra follower",
            "extrafollowers", "companion", "escort", "Maki"],
        meaning: "A temp follower, such as Chompy. The guests walk behind the members.",
        see: &[Rule(Rule::FollowTemp), Field(field!(tempfollower)), Chain(ChainOperation::AddGuest),
            Chain(ChainOperation::LoadMap), Quirk(Quirk::GuestVanishes),
            Quirk(Quirk::GuestsOverlap)],
    },
    GlossaryTerm {
        word: "force move", also: &["pathfinding", "pathing", "navigation", "steering"],
        meaning: "A walk to `forcetarget`, in a straight line: followers find no paths. `follow`
            starts it, and `fixed_update` carries it out.",
        see: &[Rule(Rule::DefaultWalk), Rule(Rule::FixedMove), Rule(Rule::FixedArrive),
            Rule(Rule::LateFailsafe)],
    },
    GlossaryTerm {
        word: "fires", also: &["triggers"],
        meaning: "A rule fires when its condition holds, whether or not that changes a field.",
        see: &[],
    },
];
