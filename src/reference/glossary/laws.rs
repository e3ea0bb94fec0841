//! The words in which the laws are written.

use crate::subject::GlossaryTerm;
use crate::subject::Subject::*;
use followspec_calls::field;
use followspec_spec::{Law, Rule};

#[rustfmt::skip]
pub const TERMS: &[GlossaryTerm] = &[
    GlossaryTerm {
        word: "unpaused", also: &[],
        meaning: "`world.pause` is false. An unpaused `late_update` calls `follow`, which is the
            only way in which a run sees it.",
        see: &[Field(field!(world.pause)), Law(Law::PauseIsStill)],
    },
    GlossaryTerm {
        word: "times out", also: &["timeout"],
        meaning: "`late_update` begins with `forcemove` true and `forcetimer` − `world.framestep` ≤
            0.",
        see: &[Rule(Rule::LateFailsafe), Field(field!(forcetimer))],
    },
    GlossaryTerm {
        word: "under way", also: &[],
        meaning: "The squared distance to `forcetarget` is > 0.3. That distance is flat if `ignorey`
            is true.",
        see: &[Rule(Rule::FixedMove), Rule(Rule::FixedArrive)],
    },
    GlossaryTerm {
        word: "jumps", also: &[],
        meaning: "The call has the effect `jumped`, or raises `jumpcooldown` although
            `world.framestep` ≥ 0.",
        see: &[Law(Law::JumpNeedsGround), Law(Law::JumpLaunches)],
    },
    GlossaryTerm {
        word: "active", also: &[],
        meaning: "The entity follows someone, and `world.overridefollower`, `overridefollow`, `dead`
            and `iskill` are all false.",
        see: &[Rule(Rule::FollowSkip)],
    },
    GlossaryTerm {
        word: "party follower", also: &[],
        meaning: "It is no `tempfollower`, there is a player, and it follows someone tagged `Player`
            or `PFollower`.",
        see: &[Rule(Rule::FollowParty)],
    },
    GlossaryTerm {
        word: "on foot", also: &[],
        meaning: "`player.digging`, `player.startdig`, `player.flying` and `player.shield` are all
            false.",
        see: &[Rule(Rule::PartyReturn), Rule(Rule::TempDefault)],
    },
    GlossaryTerm {
        word: "walks", also: &[],
        meaning: "An active follower walks in `follow`, and in an unpaused `late_update` that does
            not time out. A party follower or a `tempfollower` also needs a player on foot.",
        see: &[Rule(Rule::DefaultWalk), Law(Law::NearStaysPut)],
    },
];
