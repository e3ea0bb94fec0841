//! A program that uses the whole public API of release 1.0.

use followspec::engine::Batch;
use followspec::spec::{
    Call, Camera, Comparison, Effects, Entity, Erratum, Fault, Following, Law, Member, Observer,
    Player, Quirk, Reading, Rule, Rules, Tag, Transition, Vec2, Vec3, Verdict, World, fixed_update,
    follow, late_update,
};

use crate::shapes::{fields, ids, is_a_key, is_plain_data, shown};

#[test]
fn every_variant_has_its_id() {
    ids! { Rule:
        FollowSkip="follow.skip" FollowTemp="follow.temp" FollowParty="follow.party"
        FollowOther="follow.other" PartyDig="party.dig" PartyFly="party.fly"
        PartyFlyBeetle="party.fly.beetle" PartyFlyMoth="party.fly.moth"
        PartyShield="party.shield" PartyReturn="party.return" TempNoPlayer="temp.no-player"
        TempShield="temp.shield" TempFly="temp.fly" TempDefault="temp.default"
        TempFinish="temp.finish" TempDig="temp.dig" DefaultClamp="default.clamp"
        DefaultFace="default.face" DefaultRest="default.rest" CloseForced="close.forced"
        CloseStealth="close.stealth" CloseParented="close.parented"
        TeleportFar="teleport.far" TeleportHeight="teleport.height"
        DefaultStop="default.stop" DefaultWalk="default.walk" DefaultProbe="default.probe"
        JumpProbe="jump.probe" JumpWall="jump.wall" FixedPaused="fixed.paused"
        FixedMove="fixed.move" FixedArrive="fixed.arrive" FixedLeif="fixed.leif"
        LatePaused="late.paused" LateFailsafe="late.failsafe" LateCooldowns="late.cooldowns"
        LateAir="late.air" LateLimits="late.limits" LateAirtime="late.airtime"
    }
    ids! { Erratum:
        FrameParity="frame-parity" WalkSpeed="walk-speed" GapProbe="gap-probe"
        FollowjumpDefault="followjump-default" ClampGuard="clamp-guard"
        CameraLevel="camera-level" DigGlide="dig-glide" DigStop="dig-stop"
        FlyOverrides="fly-overrides" FlyGravity="fly-gravity" ShieldOffset="shield-offset"
        TempFlySide="temp-fly-side"
    }
    ids! { Law:
        DeadIsStill="law.dead-is-still" DiggingIsKinematic="law.digging-is-kinematic"
        JumpNeedsGround="law.jump-needs-ground" JumpLaunches="law.jump-launches"
        OverriddenIsStill="law.overridden-is-still" PauseIsStill="law.pause-is-still"
        FaultIsStill="law.fault-is-still" SettingsAreKept="law.settings-are-kept"
        RestStartsNothing="law.rest-starts-nothing"
        TeleportLandsBeside="law.teleport-lands-beside" NearStaysPut="law.near-stays-put"
        ReturnUndoesAbilities="law.return-undoes-abilities"
        SpeedIsLimited="law.speed-is-limited"
    }
    ids! { Quirk:
        TempDigsSolid="quirk.temp-digs-solid" DeadStillWalks="quirk.dead-still-walks"
        FailsafeUnderground="quirk.failsafe-underground"
        AbilitiesLinger="quirk.abilities-linger"
        JumpIgnoresCooldown="quirk.jump-ignores-cooldown" StaleGap="quirk.stale-gap"
        TempFlightKeepsGravity="quirk.temp-flight-keeps-gravity"
        ShieldGrowsWithAnimid="quirk.shield-grows-with-animid"
        FrameRateMatters="quirk.frame-rate-matters"
    }
    ids! { Call: Follow="follow" FixedUpdate="fixed_update" LateUpdate="late_update" }
    ids! { Fault: NoPlayer="no_player" }
    ids! { Tag: Untagged="Untagged" Player="Player" PFollower="PFollower" Other="Other" }
}

#[test]
fn every_field_has_its_type() {
    fields! { Entity:
        position:Vec3, velocity:Vec3, deltavelocity:Vec2, animid:i32, animstate:i32,
        basestate:i32, walkstate:i32, speed:f32, jumpheight:f32, followlimit:f32,
        followdistance:f32, followjump:f32, followoffset:f32, tempfollower:bool,
        tempfollowerid:i32, mainparty:bool, playerentity:bool, dead:bool, iskill:bool,
        overridefollow:bool, talking:bool, flip:bool, backsprite:bool, spin:Vec3,
        scale:Vec3, kinematic:bool, gravity:bool, collider:bool, shadow:bool,
        overrideanim:bool, overrridejump:bool, leiffly:bool, digging:bool, nodigpart:bool,
        onground:bool, detect:bool, detect_forward:Vec3, hitwall:bool, springcooldown:bool,
        jumpcooldown:f32, offgroundframes:f32, forcemove:bool, forcemoving:bool,
        forcetarget:Vec3, forcemultiplier:f32, forceanim:i32, forcestop:i32, forcetimer:f32,
        ignorey:bool,
    }
    fields! { World:
        frame:i32, framestep:f32, pause:bool, minipause:bool, inevent:bool, message:bool,
        overridefollower:bool, stealth:bool, closemove:bool, followerylimit:f32,
        probe_hit:bool, camera:Camera, last_member:Member, player:Option<Player>,
        following:Option<Following>,
    }
    fields! { Camera:
        position:Vec3, forward:Vec3, right:Vec3, level_forward:Vec3,
    }
    fields! { Member:
        position:Vec3, flip:bool,
    }
    fields! { Player:
        position:Vec3, flip:bool, sprite_right:Vec3, digging:bool, startdig:bool,
        flying:bool, shield:bool, dashing:bool, forceclosemove:bool, parented:bool,
        switchcooldown:f32,
    }
    fields! { Following:
        position:Vec3, tag:Tag,
    }
    fields! { Effects: jumped:bool, probe:Option<Vec3>, fault:Option<Fault>, }
}

#[test]
fn a_reading_is_a_set_of_errata() {
    const ONE: Reading = Reading::DOCUMENTED.with(Erratum::GapProbe);
    is_a_key(ONE);
    assert_eq!(const { ONE.without(Erratum::GapProbe) }, Reading::default());
    assert!(Erratum::ALL.iter().all(|&erratum| Reading::OBSERVED.has(erratum)));
    assert_eq!(ONE.errata().collect::<Reading>(), ONE);
    assert_eq!(Entity::new(Reading::OBSERVED).followjump, 3.0);
}

fn goal_at(x: f32) -> World {
    let mut world = World::default();
    world.following = Some(Following::new(Vec3::new(x, 0.0, 0.0), Tag::Player));
    world
}

#[test]
fn the_model_and_the_engine_make_the_three_calls() {
    type Function = fn(&mut Entity, &World, Reading) -> Effects;
    let calls: [(Call, Function); 3] = [
        (Call::Follow, follow),
        (Call::FixedUpdate, fixed_update),
        (Call::LateUpdate, late_update),
    ];
    let world = goal_at(3.0);
    let mut entity = Entity::default();
    let mut batch = Batch::new();
    batch.push(&Entity::new(Reading::OBSERVED), &World::default());
    batch.set_entity(0, &entity);
    batch.set_world(0, &world);
    for (call, function) in calls {
        let mut rules = Rules::default();
        call.run(&mut { entity }, &world, Reading::DOCUMENTED, &mut rules);
        let effects = function(&mut entity, &world, Reading::DOCUMENTED);
        batch.run(call, Reading::DOCUMENTED);
        assert_eq!((batch.entity(0), batch.effects(0), batch.rules(0)), (entity, effects, rules));
        is_a_key(rules);
        assert_eq!(rules.iter().collect::<Rules>(), rules);
        assert!(rules.iter().all(|rule| rules.contains(rule)));
    }
    assert_eq!(entity.velocity.x, 6.25);
    assert_eq!(batch.len(), 1);
    batch.clear();
    assert!(batch.is_empty() && Batch::default().is_empty());
}

#[derive(Default)]
struct Listener {
    rules: Vec<Rule>,
    errata: Vec<Erratum>,
    comparisons: Vec<Comparison>,
}

impl Observer for Listener {
    fn fired(&mut self, rule: Rule) {
        self.rules.push(rule);
    }

    fn consulted(&mut self, erratum: Erratum) {
        self.errata.push(erratum);
    }

    fn compared(&mut self, comparison: Comparison) -> bool {
        self.comparisons.push(comparison);
        comparison.holds
    }
}

#[test]
fn an_observer_hears_a_call() {
    let mut listener = Listener::default();
    Call::Follow.run(&mut Entity::default(), &goal_at(9.0), Reading::DOCUMENTED, &mut listener);
    assert!(listener.rules.contains(&Rule::TeleportFar));
    assert!(listener.errata.contains(&Erratum::FrameParity));
    let is_of_the_limit = |comparison: &&Comparison| comparison.limit == 20.0;
    let far = *listener.comparisons.iter().find(is_of_the_limit).unwrap();
    let source: &'static [&'static str; 3] = far.source;
    is_plain_data(far);
    assert_eq!((far.value, source[1], far.holds), (81.0, ">", true));
}

#[test]
fn a_law_judges_a_transition() {
    let world = goal_at(3.0);
    let alive = Entity::default();
    let mut dead = alive;
    dead.dead = true;
    let effects = Call::Follow.run(&mut { dead }, &world, Reading::DOCUMENTED, &mut ());
    let judge = |before: &Entity, after: &Entity| {
        let transition =
            Transition::new(Call::Follow, Reading::DOCUMENTED, &world, before, after, effects);
        let Transition { call, reading, world, before, after, effects, .. } = transition;
        Law::DeadIsStill.judge(&Transition::new(call, reading, world, before, after, effects))
    };
    // Without a wildcard: a program may match on every verdict.
    let name = |verdict: Verdict| match verdict {
        Verdict::DoesNotApply => "does not apply",
        Verdict::Holds => "holds",
        Verdict::Broken => "broken",
    };
    assert_eq!(name(judge(&alive, &alive)), "does not apply");
    assert_eq!(name(judge(&dead, &dead)), "holds");
    assert_eq!(name(judge(&dead, &alive)), "broken");
}
