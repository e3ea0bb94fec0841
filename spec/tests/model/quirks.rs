//! Each quirk, shown.

use crate::scene::*;

const AHEAD: Vec3 = v(3.0, 0.0, 0.0);

#[test]
fn temp_digs_solid() {
    let me = guest(AHEAD).player(|player| player.digging = true).follow().me;
    assert!(me.digging && !me.kinematic && me.gravity && me.collider, "{}", Quirk::TempDigsSolid);
}

#[test]
fn dead_still_walks() {
    let dead = member(AHEAD).follow().me(|me| me.dead = true);
    assert_eq!(dead.fixed().me.velocity.x, 6.25, "{}", Quirk::DeadStillWalks);
    near(dead.me(|me| me.forcetimer = 1.0).late().me.position, v(3.4, 0.0, 0.0));
    let floating = member(AHEAD).me(|me| (me.dead, me.leiffly) = (true, true));
    assert_ne!(floating.fixed().me.position, floating.me.position);
}

#[test]
fn failsafe_underground() {
    let walking = member(AHEAD).me(|me| me.playerentity = true).follow();
    let digging = (0..249).fold(walking.player(|player| player.digging = true), |scene, _| {
        scene.late().skips(Rule::LateFailsafe)
    });
    assert!(
        digging.late().fires(Rule::LateFailsafe).me.kinematic,
        "{}",
        Quirk::FailsafeUnderground
    );
}

#[test]
fn abilities_linger() {
    let dug = member(AHEAD)
        .player(|player| player.digging = true)
        .follow()
        .player(|player| player.digging = false);
    assert!(
        dug.player(|player| player.shield = true).follow().me.kinematic,
        "{}",
        Quirk::AbilitiesLinger
    );
    assert!(dug.player(|player| player.flying = true).follow().me.kinematic);

    let flown = member(AHEAD)
        .player(|player| player.flying = true)
        .follow()
        .player(|player| player.flying = false);
    assert!(flown.player(|player| player.shield = true).follow().me.leiffly);
    assert!(flown.player(|player| player.digging = true).follow().me.leiffly);
}

#[test]
fn jump_ignores_cooldown() {
    let jumped = stranger(AHEAD).world(|world| world.probe_hit = true).follow();
    assert_eq!(jumped.me.jumpcooldown, 30.0);
    assert!(jumped.follow().effects.jumped, "{}", Quirk::JumpIgnoresCooldown);
}

#[test]
fn stale_gap() {
    let after = stranger(v(9.0, 0.0, 0.0)).with(Erratum::WalkSpeed).follow();
    let me = after.fires(Rule::TeleportFar).fires(Rule::DefaultWalk).me;
    assert_eq!(me.forcemultiplier, 40.0, "{}", Quirk::StaleGap);
}

#[test]
fn temp_flight_keeps_gravity() {
    let me = guest(AHEAD).player(|player| player.flying = true).follow().me;
    assert!(me.gravity, "{}", Quirk::TempFlightKeepsGravity);
}

#[test]
fn shield_grows_with_animid() {
    let scene = member(AHEAD).me(|me| me.animid = 96).player(|player| player.shield = true);
    let settled = (0..100).fold(scene, |scene, _| scene.follow()).me.position;
    assert!((settled.x - 10.0 - 48.0).abs() < 1e-3, "{}", Quirk::ShieldGrowsWithAnimid);
}

#[test]
fn frame_rate_matters() {
    let at = |fps: f32| member(AHEAD).world(|world| world.framestep = 60.0 / fps);
    let digging = |fps| at(fps).player(|player| player.digging = true).follow().me.scale;
    assert_eq!(digging(30.0), digging(120.0), "{}", Quirk::FrameRateMatters);

    let floating = |fps| at(fps).me(|me| me.leiffly = true).fixed().me.position;
    near(floating(30.0), floating(120.0) * 4.0);
}

#[test]
fn the_shield_lags_more_at_a_higher_frame_rate() {
    let lag = |mut scene: Scene, fps: u16| {
        scene = scene.player(|player| player.shield = true);
        scene.world.framestep = 60.0 / f32::from(fps);
        for _ in 0..fps {
            scene = scene.player(|player| player.position.x += 5.2 / f32::from(fps)).follow();
        }
        let walking = scene.me.position;
        for _ in 0..fps {
            scene = scene.follow();
        }
        walking.distance(scene.me.position)
    };
    for scene in [member(AHEAD), guest(AHEAD)] {
        assert!((lag(scene, 60) - 0.26).abs() < 1e-3);
        assert!((lag(scene, 240) - 0.325).abs() < 1e-3, "{}", Quirk::FrameRateMatters);
    }
}

#[test]
fn a_follower_jumps_twice_above_a_hundred_frames_a_second() {
    // Until physics has run, nothing tells the follower that it has left the ground.
    let jumps_before_the_next_step = |fps: i32| {
        let mut scene = stranger(AHEAD).world(|world| world.probe_hit = true);
        scene.world.framestep = 60.0 / fps as f32;
        let mut jumps = 0;
        while scene.world.frame * 50 < fps {
            scene = scene.late();
            jumps += i32::from(scene.effects.jumped);
            scene.world.frame += 1;
        }
        jumps
    };
    assert_eq!([60, 100].map(jumps_before_the_next_step), [1, 1]);
    assert_eq!([101, 144].map(jumps_before_the_next_step), [2, 2], "{}", Quirk::FrameRateMatters);
}

#[test]
fn offset_never_rests() {
    let parked = member(AHEAD).me(|me| (me.followoffset, me.position) = (2.0, v(3.0, 0.0, 2.0)));
    let arrived = parked.follow().fires(Rule::DefaultWalk).fixed().fires(Rule::FixedArrive);
    assert!(arrived.follow().me.forcemove, "{}", Quirk::OffsetNeverRests);
}

#[test]
fn walking_can_teleport() {
    let mut scene = member(AHEAD).me(|me| me.detect = false);
    let mut teleported = false;
    for _ in 0..500 {
        scene = scene.late();
        teleported |= scene.rules.contains(Rule::TeleportFar);
        scene = scene.fixed();
        scene.me.position += scene.me.velocity * 0.02;
        scene.world.following.as_mut().unwrap().position.x += 6.5 * 0.02;
    }
    assert!(teleported, "{}", Quirk::WalkingCanTeleport);
}

#[test]
fn fliers_overlap() {
    let place = |animid| {
        let flying =
            member(AHEAD).me(|me| me.animid = animid).player(|player| player.flying = true);
        flying.follow().fixed().fires(Rule::FixedLeif).me.position
    };
    assert_eq!(place(2), place(96), "{}", Quirk::FliersOverlap);
}

#[test]
fn guests_overlap() {
    let shielded = guest(AHEAD).player(|player| player.shield = true);
    for scene in [shielded, guest(AHEAD).player(|player| player.digging = true)] {
        let place = |id| scene.me(|me| me.tempfollowerid = id).follow().me.position;
        assert_eq!(place(0), place(3), "{}", Quirk::GuestsOverlap);
    }
}

#[test]
fn shield_crosses_walls() {
    let mut scene = member(AHEAD).me(|me| me.animid = 2).player(|player| player.shield = true);
    scene.me.position = scene.world.player.unwrap().position;
    scene.me.hitwall = true;
    let start = scene.me.position;
    for _ in 0..20 {
        scene = scene.follow().fires(Rule::PartyShield);
    }
    // A wall stops the leader 0.65 from its face.
    let is_past_the_face = (scene.me.position - start).abs().max_element() > 0.9;
    assert!(is_past_the_face && scene.me.collider, "{}", Quirk::ShieldCrossesWalls);
}
