//! The game's characters and abilities, and Unity's names for things.

use crate::subject::GlossaryTerm;
use crate::subject::Subject::*;
use followspec_calls::{Part, field};
use followspec_spec::catalogue::{ChainOperation, Method, Operation};
use followspec_spec::{Erratum, Law, Quirk, Rule};

#[rustfmt::skip]
pub const TERMS: &[GlossaryTerm] = &[
    GlossaryTerm {
        word: "Vi", synonyms: &["bee"],
        definition: "The bee, whose `animid` is 0. She carries the party in flight.",
        see_also: &[Field(field!(animid)), Rule(Rule::PartyFly), Erratum(Erratum::ShieldOffset)],
    },
    GlossaryTerm {
        word: "Kabbu", synonyms: &["beetle"],
        definition: "The beetle, whose `animid` is 1. He digs and dashes, and is carried in flight.",
        see_also: &[Rule(Rule::PartyFlyBeetle), Erratum(Erratum::FlyGravity),
            Erratum(Erratum::FlyOverrides), Field(field!(animid))],
    },
    GlossaryTerm {
        word: "Leif", synonyms: &["moth"],
        definition: "The moth, whose `animid` is 2. Leif raises the shield, and floats behind the
            leader in flight.",
        see_also: &[Rule(Rule::PartyFlyMoth), Rule(Rule::FixedLeif), Field(field!(leiffly)),
            Quirk(Quirk::FrameRateMatters)],
    },
    GlossaryTerm {
        word: "Chompy", synonyms: &["chomper", "pet"],
        definition: "The party's pet, whose `animid` is 169. She follows as a guest, and is the only
            one that gathering always brings along.",
        see_also: &[Rule(Rule::FollowTemp), Rule(Rule::TempFly), Chain(ChainOperation::Gather),
            Chain(ChainOperation::LoadMap), Quirk(Quirk::GatherLeavesGuests),
            Field(field!(tempfollower))],
    },
    GlossaryTerm {
        word: "custom character", synonyms: &["fourth member", "new character", "modded character",
            "extra member", "4th"],
        definition: "A member or a guest that a mod adds. Its `animid` decides its place in the shield
            and its part in flight.",
        see_also: &[Quirk(Quirk::ShieldGrowsWithAnimid), Quirk(Quirk::FliersOverlap),
            Quirk(Quirk::GuestVanishes), Chain(ChainOperation::AddGuest), Field(field!(animid))],
    },
    GlossaryTerm {
        word: "leader", synonyms: &["PlayerControl", "swap", "switch", "party order"],
        definition: "The member whom the player controls. Calls know the leader as `player`, and a
            switch puts another character in the lead.",
        see_also: &[Presence(Part::Player), Chain(ChainOperation::SwitchLeader),
            Chain(ChainOperation::RunSwitch), Quirk(Quirk::SwitchKeepsBodies)],
    },
    GlossaryTerm {
        word: "NPC", synonyms: &["enemy", "NPCControl"],
        definition: "Anyone outside the party. One that follows somebody takes the default follow, and
            joins in no ability.",
        see_also: &[Rule(Rule::FollowOther), Field(field!(playerentity))],
    },
    GlossaryTerm {
        word: "burrowing", synonyms: &["dig", "Beetle Dig", "underground", "tunnel"],
        definition: "Kabbu's ability. The members shrink and leave physics, and the guests are dragged
            along.",
        see_also: &[Rule(Rule::PartyDig), Rule(Rule::TempDig), Erratum(Erratum::DigGlide),
            Erratum(Erratum::DigStop), Law(Law::DiggingIsKinematic)],
    },
    GlossaryTerm {
        word: "flight", synonyms: &["fly", "Bee Fly", "hover", "float", "carry"],
        definition: "Vi's ability. Kabbu is carried, Leif floats behind, and the guests ride on the
            last member.",
        see_also: &[Rule(Rule::PartyFly), Rule(Rule::PartyFlyBeetle), Rule(Rule::PartyFlyMoth),
            Rule(Rule::FixedLeif), Rule(Rule::TempFly)],
    },
    GlossaryTerm {
        word: "bubble shield", synonyms: &["bubble", "barrier"],
        definition: "Leif's ability. Everyone huddles beside the leader.",
        see_also: &[Rule(Rule::PartyShield), Rule(Rule::TempShield), Operation(Operation::Shield),
            Erratum(Erratum::ShieldOffset)],
    },
    GlossaryTerm {
        word: "dash", synonyms: &["Horn Dash", "sprint"],
        definition: "Kabbu's run. While the leader dashes, no call is close.",
        see_also: &[Field(field!(player.dashing)), Method(Method::CloseMove), Rule(Rule::TeleportFar)],
    },
    GlossaryTerm {
        word: "sneaking", synonyms: &["stealth section", "flag 401"],
        definition: "A part of the story in which the party hides, and may keep closer.",
        see_also: &[Rule(Rule::CloseStealth), Field(field!(world.stealth)),
            Field(field!(world.closemove))],
    },
    GlossaryTerm {
        word: "platform", synonyms: &["moving platform", "elevator", "lift", "parent"],
        definition: "Something that carries the leader. The members keep closer while it does.",
        see_also: &[Rule(Rule::CloseParented), Field(field!(player.parented))],
    },
    GlossaryTerm {
        word: "spring", synonyms: &["bounce", "bounce pad", "trampoline", "mushroom"],
        definition: "Something that launches a follower faster than it can jump.",
        see_also: &[Field(field!(springcooldown)), Rule(Rule::DefaultClamp),
            Erratum(Erratum::ClampGuard)],
    },
    GlossaryTerm {
        word: "cutscene", synonyms: &["event", "dialogue", "textbox", "script"],
        definition: "A time when a script has the controls. Following goes on, unless the script
            switches it off.",
        see_also: &[Field(field!(world.inevent)), Field(field!(world.minipause)),
            Field(field!(world.message)), Field(field!(world.overridefollower)),
            Rule(Rule::FollowSkip)],
    },
    GlossaryTerm {
        word: "map load", synonyms: &["room", "loading zone", "transition", "door", "area",
            "scene change", "spawn"],
        definition: "The start of a map, at which the guests are made afresh.",
        see_also: &[Chain(ChainOperation::LoadMap), Chain(ChainOperation::LineUp),
            Quirk(Quirk::GuestVanishes), Quirk(Quirk::IdFromAllowList)],
    },
    GlossaryTerm {
        word: "rigid body", synonyms: &["rigid", "Rigidbody", "physics", "isKinematic", "useGravity",
            "ccol", "collision", "hitbox"],
        definition: "A follower's body in Unity's physics, which the game calls `rigid`. Its collider
            is `ccol`.",
        see_also: &[Field(field!(velocity)), Field(field!(kinematic)), Field(field!(gravity)),
            Field(field!(collider)), Law(Law::DiggingIsKinematic)],
    },
    GlossaryTerm {
        word: "ray", synonyms: &["raycast", "Physics.Raycast", "ground check"],
        definition: "What a walking follower casts down from one step ahead, to feel for ground.",
        see_also: &[Rule(Rule::DefaultProbe), Rule(Rule::JumpProbe), Field(field!(world.probe_hit)),
            Erratum(Erratum::GapProbe)],
    },
    GlossaryTerm {
        word: "pose", synonyms: &["animation", "anim", "sprite", "facing", "spritetransform"],
        definition: "How a follower looks: its `animstate`, and which way its sprite is turned.",
        see_also: &[Field(field!(animstate)), Rule(Rule::LateAir), Rule(Rule::DefaultFace),
            Operation(Operation::Face), Field(field!(overrideanim))],
    },
    GlossaryTerm {
        word: "physics step", synonyms: &["tick", "timestep", "fixedDeltaTime", "Time.fixedDeltaTime"],
        definition: "One of the 50 steps a second in which `fixed_update` runs and bodies move,
            whatever the frame rate.",
        see_also: &[Method(Method::FixedUpdate), Rule(Rule::FixedMove), Quirk(Quirk::FrameRateMatters)],
    },
];
