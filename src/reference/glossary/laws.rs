//! The words in which the laws are written.

use crate::subject::GlossaryTerm;
use crate::subject::Subject::*;
use followspec_calls::field;
use followspec_spec::{Law, Rule};

#[rustfmt::skip]
pub const TERMS: &[GlossaryTerm] = &[
    GlossaryTerm {
        word: "unpaused", synonyms: &[],
        definition: "`world.pause` is false. An unpaused `late_update` calls `follow`, which is the
            only way in which a run sees it.",
        see_also: &[Field(field!(world.pause)), Law(Law::PauseIsStill)],
    },
    GlossaryTerm {
        word: "times out", synonyms: &["timeout"],
        definition: "`late_update` begins with `forcemove` true and `forcetimer` − `world.framestep` ≤
            0.",
        see_also: &[Rule(Rule::LateFailsafe), Field(field!(forcetimer))],
    },
    GlossaryTerm {
        word: "under way", synonyms: &[],
        definition: "The squared distance to `forcetarget` is > 0.3. That distance is flat if `ignorey`
            is true.",
        see_also: &[Rule(Rule::FixedMove), Rule(Rule::FixedArrive)],
    },
    GlossaryTerm {
        word: "jumps", synonyms: &[],
        definition: "The call has the effect `jumped`, or raises `jumpcooldown` although
            `world.framestep` ≥ 0.",
        see_also: &[Law(Law::JumpNeedsGround), Law(Law::JumpLaunches)],
    },
    GlossaryTerm {
        word: "active", synonyms: &[],
        definition: "The entity follows someone, and `world.overridefollower`, `overridefollow`, `dead`
            and `iskill` are all false.",
        see_also: &[Rule(Rule::FollowSkip)],
    },
    GlossaryTerm {
        word: "party follower", synonyms: &[],
        definition: "It is no `tempfollower`, there is a player, and it follows someone tagged `Player`
            or `PFollower`.",
        see_also: &[Rule(Rule::FollowParty)],
    },
    GlossaryTerm {
        word: "on foot", synonyms: &[],
        definition: "`player.digging`, `player.startdig`, `player.flying` and `player.shield` are all
            false.",
        see_also: &[Rule(Rule::PartyReturn), Rule(Rule::TempDefault)],
    },
    GlossaryTerm {
        word: "walks", synonyms: &[],
        definition: "An active follower walks in `follow`, and in an unpaused `late_update` that does
            not time out. A party follower or a `tempfollower` also needs a player on foot.",
        see_also: &[Rule(Rule::DefaultWalk), Law(Law::NearStaysPut)],
    },
];
