//! The game's characters and abilities, and Unity's names for things.

use crate::subject::GlossaryTerm;
use crate::subject::Subject::*;
use followspec_calls::{Part, field};
use followspec_spec::catalogue::{ChainOperation, Method, Operation};
use followspec_spec::{Erratum, Law, Quirk, Rule};

#[rustfmt::skip]
pub const TERMS: &[GlossaryTerm] = &[
    GlossaryTerm {
        word: "Vi", also: &["bee"],
        meaning: "The bee, whose `animid` is 0. She carries the party in flight.",
        see: &[Field(field!(animid)), Rule(Rule::PartyFly), Erratum(Erratum::ShieldOffset)],
    },
    GlossaryTerm {
        word: "Kabbu", also: &["beetle"],
        meaning: "The beetle, whose `animid` is 1. He digs and dashes, and is carried in flight.",
        see: &[Rule(Rule::PartyFlyBeetle), Erratum(Erratum::FlyGravity),
            Erratum(Erratum::FlyOverrides), Field(field!(animid))],
    },
    GlossaryTerm {
        word: "Leif", also: &["moth"],
        meaning: "The moth, whose `animid` is 2. Leif raises the shield, and floats behind the
            leader in flight.",
        see: &[Rule(Rule::PartyFlyMoth), Rule(Rule::FixedLeif), Field(field!(leiffly)),
            Quirk(Quirk::FrameRateMatters)],
    },
    GlossaryTerm {
        word: "Chompy", also: &["chomper", "pet"],
        meaning: "The party's pet, whose `animid` is 169. She follows as a guest, and is the only
            one that gathering always brings along.",
        see: &[Rule(Rule::FollowTemp), Rule(Rule::TempFly), Chain(ChainOperation::Gather),
            Chain(ChainOperation::LoadMap), Quirk(Quirk::GatherLeavesGuests),
            Field(field!(tempfollower))],
    },
    GlossaryTerm {
        word: "custom character", also: &["fourth member", "new character", "modded character",
            "extra member", "4th"],
        meaning: "A member or a guest that a mod adds. Its `animid` decides its place in the shield
            and its part in flight.",
        see: &[Quirk(Quirk::ShieldGrowsWithAnimid), Quirk(Quirk::FliersOverlap),
            Quirk(Quirk::GuestVanishes), Chain(ChainOperation::AddGuest), Field(field!(animid))],
    },
    GlossaryTerm {
        word: "leader", also: &["PlayerControl", "swap", "switch", "party order"],
        meaning: "The member whom the player controls. Calls know the leader as `player`, and a
            switch puts another character in the lead.",
        see: &[Presence(Part::Player), Chain(ChainOperation::SwitchLeader),
            Chain(ChainOperation::RunSwitch), Quirk(Quirk::SwitchKeepsBodies)],
    },
    GlossaryTerm {
        word: "NPC", also: &["enemy", "NPCControl"],
        meaning: "Anyone outside the party. One that follows somebody takes the default follow, and
            joins in no ability.",
        see: &[Rule(Rule::FollowOther), Field(field!(playerentity))],
    },
    GlossaryTerm {
        word: "burrowing", also: &["dig", "Beetle Dig", "underground", "tunnel"],
        meaning: "Kabbu's ability. The members shrink and leave physics, and the guests are dragged
            along.",
        see: &[Rule(Rule::PartyDig), Rule(Rule::TempDig), Erratum(Erratum::DigGlide),
            Erratum(Erratum::DigStop), Law(Law::DiggingIsKinematic)],
    },
    GlossaryTerm {
        word: "flight", also: &["fly", "Bee Fly", "hover", "float", "carry"],
        meaning: "Vi's ability. Kabbu is carried, Leif floats behind, and the guests ride on the
            last member.",
        see: &[Rule(Rule::PartyFly), Rule(Rule::PartyFlyBeetle), Rule(Rule::PartyFlyMoth),
            Rule(Rule::FixedLeif), Rule(Rule::TempFly)],
    },
    GlossaryTerm {
        word: "bubble shield", also: &["bubble", "barrier"],
        meaning: "Leif's ability. Everyone huddles beside the leader.",
        see: &[Rule(Rule::PartyShield), Rule(Rule::TempShield), Operation(Operation::Shield),
            Erratum(Erratum::ShieldOffset)],
    },
    GlossaryTerm {
        word: "dash", also: &["Horn Dash", "sprint"],
        meaning: "Kabbu's run. While the leader dashes, no call is close.",
        see: &[Field(field!(player.dashing)), Method(Method::CloseMove), Rule(Rule::TeleportFar)],
    },
    GlossaryTerm {
        word: "sneaking", also: &["stealth section", "flag 401"],
        meaning: "A part of the story in which the party hides, and may keep closer.",
        see: &[Rule(Rule::CloseStealth), Field(field!(world.stealth)),
            Field(field!(world.closemove))],
    },
    GlossaryTerm {
        word: "platform", also: &["moving platform", "elevator", "lift", "parent"],
        meaning: "Something that carries the leader. The members keep closer while it does.",
        see: &[Rule(Rule::CloseParented), Field(field!(player.parented))],
    },
    GlossaryTerm {
        word: "spring", also: &["bounce", "bounce pad", "trampoline", "mushroom"],
        meaning: "Something that launches a follower faster than it can jump.",
        see: &[Field(field!(springcooldown)), Rule(Rule::DefaultClamp),
            Erratum(Erratum::ClampGuard)],
    },
    GlossaryTerm {
        word: "cutscene", also: &["event", "dialogue", "textbox", "script"],
        meaning: "A time when a script has the controls. Following goes on, unless the script
            switches it off.",
        see: &[Field(field!(world.inevent)), Field(field!(world.minipause)),
            Field(field!(world.message)), Field(field!(world.overridefollower)),
            Rule(Rule::FollowSkip)],
    },
    GlossaryTerm {
        word: "map load", also: &["room", "loading zone", "transition", "door", "area",
            "scene change", "spawn"],
        meaning: "The start of a map, at which the guests are made afresh.",
        see: &[Chain(ChainOperation::LoadMap), Chain(ChainOperation::LineUp),
            Quirk(Quirk::GuestVanishes), Quirk(Quirk::IdFromAllowList)],
    },
    GlossaryTerm {
        word: "rigid body", also: &["rigid", "Rigidbody", "physics", "isKinematic", "useGravity",
            "ccol", "collision", "hitbox"],
        meaning: "A follower's body in Unity's physics, which the game calls `rigid`. Its collider
            is `ccol`.",
        see: &[Field(field!(velocity)), Field(field!(kinematic)), Field(field!(gravity)),
            Field(field!(collider)), Law(Law::DiggingIsKinematic)],
    },
    GlossaryTerm {
        word: "ray", also: &["raycast", "Physics.Raycast", "ground check"],
        meaning: "What a walking follower casts down from one step ahead, to feel for ground.",
        see: &[Rule(Rule::DefaultProbe), Rule(Rule::JumpProbe), Field(field!(world.probe_hit)),
            Erratum(Erratum::GapProbe)],
    },
    GlossaryTerm {
        word: "pose", also: &["animation", "anim", "sprite", "facing", "spritetransform"],
        meaning: "How a follower looks: its `animstate`, and which way its sprite is turned.",
        see: &[Field(field!(animstate)), Rule(Rule::LateAir), Rule(Rule::DefaultFace),
            Operation(Operation::Face), Field(field!(overrideanim))],
    },
    GlossaryTerm {
        word: "physics step", also: &["tick", "timestep", "fixedDeltaTime", "Time.fixedDeltaTime"],
        meaning: "One of the 50 steps a second in which `fixed_update` runs and bodies move,
            whatever the frame rate.",
        see: &[Method(Method::FixedUpdate), Rule(Rule::FixedMove), Quirk(Quirk::FrameRateMatters)],
    },
];
