//! A call that shows each quirk, and what it must be seen to do. These are chosen, not searched for:
//! the smallest call is seldom the one that surprises.

use super::example::Example;
use followspec_calls::{Case, Outcome};
use followspec_spec::{Call, Following, Player, Quirk, Reading, Rule, Tag, Vec3};

const MOST_CALLS: u32 = 1000;

/// A call behind a player at the origin, whom the change may alter.
fn in_the_party(call: Call, change: impl FnOnce(&mut Player)) -> Case {
    let mut case = Case::new(call, Reading::DOCUMENTED);
    case.world.following = Some(Following::new(Vec3::new(3.0, 0.0, 0.0), Tag::Player));
    change(case.world.player.insert(Player::default()));
    case
}

fn start_a_walk(case: &mut Case) {
    case.before.forcemove = true;
    case.before.forcetarget = Vec3::new(3.0, 0.0, 0.0);
    case.before.forcemultiplier = 1.0;
    case.before.forcetimer = 1.0;
}

pub fn of_quirk(quirk: Quirk) -> Vec<Example> {
    let mut case;
    match quirk {
        Quirk::TempDigsSolid => {
            case = in_the_party(Call::Follow, |player| player.digging = true);
            case.world.frame = 1;
            case.before.tempfollower = true;
        }
        Quirk::DeadStillWalks => {
            case = Case::new(Call::FixedUpdate, Reading::DOCUMENTED);
            case.before.dead = true;
            start_a_walk(&mut case);
        }
        Quirk::FailsafeUnderground => {
            case = in_the_party(Call::LateUpdate, |player| player.digging = true);
            case.before.playerentity = true;
            start_a_walk(&mut case);
        }
        Quirk::AbilitiesLinger => {
            case = in_the_party(Call::Follow, |player| player.shield = true);
            case.before.kinematic = true;
            case.before.leiffly = true;
        }
        Quirk::JumpIgnoresCooldown => {
            case = in_the_party(Call::Follow, |_| {});
            case.world.player = None;
            case.before.jumpcooldown = 29.0;
        }
        Quirk::StaleGap => {
            case = in_the_party(Call::Follow, |player| player.forceclosemove = true);
            case.world.following = Some(Following::new(Vec3::new(9.0, 0.0, 0.0), Tag::Untagged));
            case.before.detect = false;
        }
        Quirk::TempFlightKeepsGravity => {
            case = in_the_party(Call::Follow, |player| player.flying = true);
            case.before.tempfollower = true;
        }
        Quirk::ShieldGrowsWithAnimid => {
            case = in_the_party(Call::Follow, |player| player.shield = true);
            case.world.framestep = 4.0;
            case.before.animid = 96;
        }
        Quirk::OffsetNeverRests => {
            case = in_the_party(Call::Follow, |_| {});
            case.before.position = Vec3::new(3.0, 0.0, 2.0);
            case.before.followoffset = 2.0;
            case.before.detect = false;
        }
        Quirk::WalkingCanTeleport => {
            case = in_the_party(Call::Follow, |_| {});
            case.before.position.x = -1.5;
            case.before.velocity.x = 6.25;
            case.before.forcemove = true;
            case.before.detect = false;
        }
        Quirk::FliersOverlap => {
            case = in_the_party(Call::Follow, |player| player.flying = true);
            case.before.animid = 96;
        }
        Quirk::GuestsOverlap => {
            case = in_the_party(Call::Follow, |player| player.shield = true);
            case.world.framestep = 4.0;
            case.before.tempfollower = true;
            case.before.tempfollowerid = 3;
        }
        Quirk::FrameRateMatters => {
            return vec![leif_afloat(2.0), leif_afloat(0.5), shield_at_240(), second_jump_at_240()];
        }
        _ => return Vec::new(),
    }
    vec![Example::Call(case)]
}

fn leif_afloat(framestep: f32) -> Example {
    let mut case = Case::new(Call::FixedUpdate, Reading::DOCUMENTED);
    case.world.framestep = framestep;
    case.world.player = Some(Player::default());
    case.before.leiffly = true;
    Example::Call(case)
}

fn shield_at_240() -> Example {
    let mut case = in_the_party(Call::Follow, |player| player.shield = true);
    case.world.framestep = 0.25;
    case.before.position.x = -1.0;
    Example::Call(case)
}

/// Two frames after a jump, with no physics step between.
fn second_jump_at_240() -> Example {
    let mut case = in_the_party(Call::Follow, |_| {});
    case.world.player = None;
    case.world.framestep = 0.25;
    case.before.velocity.y = case.before.jumpheight;
    case.before.jumpcooldown = 29.5;
    Example::Call(case)
}

/// Whether a sixtieth of a second of such calls ends elsewhere than one call at 60.
fn ends_elsewhere_than_at_sixty(case: &Case) -> bool {
    let mut at_sixty = *case;
    at_sixty.world.framestep = 1.0;
    let mut repeated = *case;
    if case.call != Call::FixedUpdate {
        // A reader of the site may type any framestep, and 0 too.
        for _ in 1..((1.0 / case.world.framestep) as u32).min(MOST_CALLS) {
            repeated.before = repeated.model().after;
        }
    }
    repeated.model().after.position.distance(at_sixty.model().after.position) > 1e-3
}

/// Whether the quirk is at work in this call.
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
            (glides && ends_elsewhere_than_at_sixty(case))
                || (outcome.effects.jumped && has_just_jumped)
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
        _ => false,
    }
}
