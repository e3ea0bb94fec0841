//! How each quirk is demonstrated: an example, a predicate that detects the quirk in an example,
//! and a play that reaches it without a mod, or the reason why there is none.
//!
//! A quirk of one call has an arm in [`calls`] and in [`call_shows_quirk`]. A quirk of the chain
//! has one in [`chain_example`] and in [`chain_shows_quirk`]. The examples are chosen and not
//! searched for, because the smallest call is seldom the surprising one.

use followspec_calls::{Case, Outcome};
use followspec_spec::catalogue::ChainOperation;
use followspec_spec::{Call, Following, Player, Quirk, Reading, Rule, Tag, Vec3};

use super::chain::{
    ChainExample, MAKI, end_dig, for_operation, load_map, maki_joins, trio, trio_on_map,
};

/// A line for each play in examples/plays/quirks: the quirk's id, and a summary of the play. A test
/// in tests/agreement generates it, so that this crate does not need the simulator.
const PLAY_SUMMARIES: &str = include_str!("../quirk_plays.txt");

const MAX_REPEATED_CALLS: u32 = 1000;

/// The calls that demonstrate a quirk. There are none for a quirk of the chain.
pub fn calls(quirk: Quirk) -> Vec<Case> {
    let mut case;
    match quirk {
        Quirk::TempDigsSolid => {
            case = party_call(Call::Follow, |player| player.digging = true);
            case.world.frame = 1;
            case.before.tempfollower = true;
        }
        Quirk::DeadStillWalks => {
            case = Case::new(Call::FixedUpdate, Reading::DOCUMENTED);
            case.before.dead = true;
            start_walk(&mut case);
        }
        Quirk::FailsafeUnderground => {
            case = party_call(Call::LateUpdate, |player| player.digging = true);
            case.before.playerentity = true;
            start_walk(&mut case);
        }
        Quirk::AbilitiesLinger => {
            case = party_call(Call::Follow, |player| player.shield = true);
            case.before.kinematic = true;
            case.before.leiffly = true;
        }
        Quirk::JumpIgnoresCooldown => {
            case = party_call(Call::Follow, |_| {});
            case.world.player = None;
            case.before.jumpcooldown = 29.0;
        }
        Quirk::StaleGap => {
            case = party_call(Call::Follow, |player| player.forceclosemove = true);
            case.world.following = Some(Following::new(Vec3::new(9.0, 0.0, 0.0), Tag::Untagged));
            case.before.detect = false;
        }
        Quirk::TempFlightKeepsGravity => {
            case = party_call(Call::Follow, |player| player.flying = true);
            case.before.tempfollower = true;
        }
        Quirk::ShieldGrowsWithAnimid => {
            case = party_call(Call::Follow, |player| player.shield = true);
            case.world.framestep = 4.0;
            case.before.animid = 96;
        }
        Quirk::OffsetNeverRests => {
            case = party_call(Call::Follow, |_| {});
            case.before.position = Vec3::new(3.0, 0.0, 2.0);
            case.before.followoffset = 2.0;
            case.before.detect = false;
        }
        Quirk::WalkingCanTeleport => {
            case = party_call(Call::Follow, |_| {});
            case.before.position.x = -1.5;
            case.before.velocity.x = 6.25;
            case.before.forcemove = true;
            case.before.detect = false;
        }
        Quirk::FliersOverlap => {
            case = party_call(Call::Follow, |player| player.flying = true);
            case.before.animid = 96;
        }
        Quirk::GuestsOverlap => {
            case = party_call(Call::Follow, |player| player.shield = true);
            case.world.framestep = 4.0;
            case.before.tempfollower = true;
            case.before.tempfollowerid = 3;
        }
        Quirk::ShieldCrossesWalls => {
            case = party_call(Call::Follow, |player| player.shield = true);
            case.world.framestep = 4.0;
            case.before.animid = 2;
            case.before.hitwall = true;
        }
        Quirk::FrameRateMatters => {
            return vec![leif_flying(2.0), leif_flying(0.5), shield_at_240(), second_jump_at_240()];
        }
        _ => return Vec::new(),
    }
    vec![case]
}

fn leif_flying(framestep: f32) -> Case {
    let mut case = Case::new(Call::FixedUpdate, Reading::DOCUMENTED);
    case.world.framestep = framestep;
    case.world.player = Some(Player::default());
    case.before.leiffly = true;
    case
}

fn shield_at_240() -> Case {
    let mut case = party_call(Call::Follow, |player| player.shield = true);
    case.world.framestep = 0.25;
    case.before.position.x = -1.0;
    case
}

/// Two frames after a jump, with no physics step between.
fn second_jump_at_240() -> Case {
    let mut case = party_call(Call::Follow, |_| {});
    case.world.player = None;
    case.world.framestep = 0.25;
    case.before.velocity.y = case.before.jumpheight;
    case.before.jumpcooldown = 29.5;
    case
}

/// A call on a party member, with the player at the origin.
pub(super) fn party_call(call: Call, edit_player: impl FnOnce(&mut Player)) -> Case {
    let mut case = Case::new(call, Reading::DOCUMENTED);
    case.world.following = Some(Following::new(Vec3::new(3.0, 0.0, 0.0), Tag::Player));
    edit_player(case.world.player.insert(Player::default()));
    case
}

fn start_walk(case: &mut Case) {
    case.before.forcemove = true;
    case.before.forcetarget = Vec3::new(3.0, 0.0, 0.0);
    case.before.forcemultiplier = 1.0;
    case.before.forcetimer = 1.0;
}

/// Whether the quirk occurs in this call.
pub fn call_shows_quirk(quirk: Quirk, case: &Case, outcome: &Outcome) -> bool {
    let (before, after) = (&case.before, &outcome.after);
    let player = case.world.player.unwrap_or_default();
    let fired = |rule: Rule| outcome.rules.contains(rule);
    match quirk {
        Quirk::TempDigsSolid => fired(Rule::TempDig) && !after.kinematic && after.collider,
        Quirk::DeadStillWalks => (before.dead || before.iskill) && fired(Rule::FixedMove),
        Quirk::FailsafeUnderground => fired(Rule::LateFailsafe) && fired(Rule::PartyDig),
        Quirk::AbilitiesLinger => {
            (after.kinematic && (fired(Rule::PartyShield) || fired(Rule::PartyFly)))
                || (after.leiffly && (fired(Rule::PartyShield) || fired(Rule::PartyDig)))
        }
        Quirk::JumpIgnoresCooldown => outcome.effects.jumped && before.jumpcooldown > 0.0,
        Quirk::StaleGap => fired(Rule::TeleportFar) && fired(Rule::DefaultWalk),
        Quirk::TempFlightKeepsGravity => fired(Rule::TempFly) && after.gravity,
        Quirk::ShieldGrowsWithAnimid => {
            fired(Rule::PartyShield)
                && before.animid > 2
                && after.position.distance(player.position) > 2.0
        }
        Quirk::FrameRateMatters => {
            let glides = fired(Rule::FixedLeif) || fired(Rule::PartyShield);
            let has_just_jumped = before.velocity.y == before.jumpheight;
            (glides && differs_from_60_fps(case)) || (outcome.effects.jumped && has_just_jumped)
        }
        Quirk::OffsetNeverRests => {
            let next_step = Case { call: Call::FixedUpdate, before: *after, ..*case }.model();
            fired(Rule::DefaultWalk)
                && before.followoffset > 1.0
                && next_step.rules.contains(Rule::FixedArrive)
        }
        Quirk::WalkingCanTeleport => {
            fired(Rule::TeleportFar) && before.forcemove && !before.hitwall
        }
        Quirk::FliersOverlap => fired(Rule::PartyFlyMoth) && before.animid != 2,
        Quirk::GuestsOverlap => {
            let mut first_guest = *case;
            first_guest.before.tempfollowerid = 0;
            fired(Rule::TempShield)
                && before.tempfollowerid != 0
                && first_guest.model().after.position == after.position
        }
        Quirk::ShieldCrossesWalls => {
            let reach = |position: Vec3| (position - player.position).with_y(0.0).length();
            let goes_outward = reach(after.position) > reach(before.position).max(0.5);
            fired(Rule::PartyShield) && before.hitwall && after.collider && goes_outward
        }
        _ => false,
    }
}

/// Whether a sixtieth of a second of such calls ends at another position than one call at 60 fps.
fn differs_from_60_fps(case: &Case) -> bool {
    let mut at_sixty = *case;
    at_sixty.world.framestep = 1.0;
    let mut repeated = *case;
    if case.call != Call::FixedUpdate {
        // A reader of the site may type any framestep, including 0.
        for _ in 1..((1.0 / case.world.framestep) as u32).min(MAX_REPEATED_CALLS) {
            repeated.before = repeated.model().after;
        }
    }
    repeated.model().after.position.distance(at_sixty.model().after.position) > 1e-3
}

/// The example of a quirk of the chain. There is none for a quirk of a single call.
pub fn chain_example(quirk: Quirk) -> Option<ChainExample> {
    Some(match quirk {
        Quirk::IdFromAllowList => load_map(trio(), &[5, MAKI]),
        Quirk::JoinerHasIdZero => maki_joins(trio_on_map(&[])),
        Quirk::JoinerChangesPlaces => load_map(maki_joins(trio_on_map(&[])).after(), &[MAKI]),
        Quirk::GuestVanishes => load_map(trio_on_map(&[MAKI]), &[5]),
        Quirk::GatherLeavesGuests => for_operation(ChainOperation::Gather),
        Quirk::GuestSharesOffset => maki_joins(trio()),
        Quirk::ShortDigSkipsReset => end_dig(false),
        Quirk::SwitchKeepsBodies => for_operation(ChainOperation::RunSwitch),
        _ => return None,
    })
}

/// Whether the quirk occurs in this example.
pub fn chain_shows_quirk(quirk: Quirk, example: &ChainExample) -> bool {
    let (before, after) = (&example.before, &example.after());
    match (quirk, after.guests.as_slice()) {
        (Quirk::IdFromAllowList | Quirk::JoinerHasIdZero, guests) => {
            guests.iter().zip(0..).any(|(guest, index)| guest.tempfollowerid != index)
        }
        (Quirk::JoinerChangesPlaces, _) => before.chompy < after.chompy,
        (Quirk::GuestVanishes, guests) => {
            after.invited.iter().any(|&animid| guests.iter().all(|guest| guest.animid != animid))
        }
        (Quirk::GatherLeavesGuests, [guest, ..]) => guest.position != after.leader.position,
        (Quirk::GuestSharesOffset, [guest]) => {
            after.members.last().is_some_and(|last| last.followoffset == guest.followoffset)
        }
        (Quirk::ShortDigSkipsReset, _) => {
            before.leader.startdig && after.members.iter().any(|member| member.kinematic)
        }
        (Quirk::SwitchKeepsBodies, _) => {
            let (was, is) = (before.members[0], after.members[0]);
            is.animid != was.animid && is.followoffset == was.followoffset
        }
        _ => false,
    }
}

/// The scenario file with the shortest play that `find` has found, for a quirk that [`has_play`].
pub fn play_path(quirk: Quirk) -> String {
    format!("examples/plays/quirks/{}.toml", quirk.id().trim_start_matches("quirk."))
}

/// Whether a play is known in which the player reaches the quirk without a mod.
pub fn has_play(quirk: Quirk) -> bool {
    play_summary(quirk).is_some()
}

fn play_summary(quirk: Quirk) -> Option<&'static str> {
    PLAY_SUMMARIES.lines().find_map(|line| line.strip_prefix(quirk.id())?.strip_prefix(' '))
}

/// The quirk's play, or why it has none, in Markdown.
pub fn describe_play(quirk: Quirk) -> String {
    if let Some(summary) = play_summary(quirk) {
        let path = play_path(quirk);
        return format!("{summary}: [{path}](../../{path}).");
    }
    let reason = match quirk {
        Quirk::DeadStillWalks => "No control kills a follower.",
        Quirk::AbilitiesLinger => {
            "A player ends one ability before the next, and `party.return` runs in between."
        }
        Quirk::ShieldGrowsWithAnimid | Quirk::FliersOverlap => {
            "It takes a member whom a mod has added."
        }
        Quirk::OffsetNeverRests => "It takes a mod's `followoffset`, or a chain of a dozen.",
        _ => "It comes with a map or a guest, which the story decides.",
    };
    format!("The controls alone do not reach it. {reason}")
}
