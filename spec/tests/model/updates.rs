//! The two Unity messages around `follow`.

use crate::scene::*;

/// An entity that follows nobody, so that only the message itself acts.
fn alone() -> Scene {
    stranger(Vec3::ZERO).world(|world| world.following = None)
}

fn bound_for(target: Vec3) -> Scene {
    alone().me(|me| {
        (me.forcemove, me.forcetarget, me.forcemultiplier) = (true, target, 2.0);
        (me.forceanim, me.forcestop, me.forcetimer) = (23, 13, 100.0);
    })
}

#[test]
fn a_pause_stops_both() {
    let scene = bound_for(v(3.0, 0.0, 4.0)).world(|world| world.pause = true);
    assert_eq!(scene.fixed().fires(Rule::FixedPaused).me, scene.me);
    assert_eq!(scene.late().fires(Rule::LatePaused).me, scene.me);
}

#[test]
fn a_force_move_sets_the_flat_velocity() {
    let scene = bound_for(v(4.0, 0.0, 4.0)).me(|me| (me.position.x, me.velocity.y) = (1.0, -2.0));
    let me = scene.fixed().fires(Rule::FixedMove).me;
    near(me.velocity, v(6.0, -2.0, 8.0));
    near(me.deltavelocity.extend(0.0), v(6.0, 8.0, 0.0));
    assert!(me.flip && me.animstate == 23);
    assert_eq!(scene.me(|me| me.overrideanim = true).fixed().me.animstate, 0);
}

#[test]
fn a_force_move_slows_over_the_last_unit() {
    near(bound_for(v(0.75, 0.0, 0.0)).fixed().me.velocity, v(5.625, 0.0, 0.0));
}

#[test]
fn only_a_weightless_force_move_climbs() {
    let climb = |gravity, ignorey| {
        let scene = bound_for(v(4.0, 3.0, 0.0));
        scene.me(|me| (me.gravity, me.ignorey) = (gravity, ignorey)).fixed().me.velocity
    };
    near(climb(false, false), v(8.0, 6.0, 0.0));
    near(climb(true, false), v(8.0, 0.0, 0.0));
    near(climb(false, true), v(8.0, 0.0, 0.0));
}

#[test]
fn a_force_move_arrives_within_a_squared_distance_of_three_tenths() {
    let scene = bound_for(v(0.5, 5.0, 0.0)).me(|me| me.velocity = Vec3::ONE);
    scene.fixed().fires(Rule::FixedMove);
    let level = scene.me(|me| me.ignorey = true);
    let me = level.fixed().fires(Rule::FixedArrive).me;
    assert_eq!((me.velocity, me.animstate, me.forcemove, me.ignorey), (Vec3::Y, 13, false, false));

    let ending = |forcestop| level.me(|me| (me.forcestop, me.animstate) = (forcestop, 7));
    assert_eq!(ending(20_000).fixed().me.animstate, 9999);
    assert_eq!(ending(0).fixed().me.animstate, 0);
    assert_eq!(ending(-1).fixed().me.animstate, 7);
    assert_eq!(ending(13).me(|me| me.overrideanim = true).fixed().me.animstate, 7);
}

#[test]
fn leif_floats_toward_the_players_back() {
    let scene =
        alone().me(|me| me.leiffly = true).player(|player| player.position = v(8.5, 2.0, 19.8));
    near(scene.fixed().fires(Rule::FixedLeif).me.position, v(0.5, 0.1, 1.0));
    near(scene.world(|world| world.framestep = 2.0).fixed().me.position, v(1.0, 0.2, 2.0));
    scene.world(|world| world.inevent = true).fixed().skips(Rule::FixedLeif);
    scene.world(|world| world.player = None).fixed().skips(Rule::FixedLeif);
    scene.me(|me| me.leiffly = false).fixed().skips(Rule::FixedLeif);
}

#[test]
fn a_force_move_that_runs_out_of_time_teleports() {
    let scene = bound_for(Vec3::ONE).world(|world| world.framestep = 2.0);
    assert_eq!(scene.late().skips(Rule::LateFailsafe).me.forcetimer, 98.0);
    let due = scene.me(|me| me.forcetimer = 2.0);
    assert_eq!(due.late().fires(Rule::LateFailsafe).me.position, Vec3::ONE);
    due.me(|me| me.digging = true).late().skips(Rule::LateFailsafe);
    due.player(|_| {}).late().fires(Rule::LateFailsafe);

    let escorted = due.me(|me| me.playerentity = true).player(|_| {});
    escorted.late().skips(Rule::LateFailsafe);
    for unfree in [
        escorted.world(|world| world.player = None),
        escorted.player(|player| player.digging = true),
        escorted.player(|player| player.flying = true),
        escorted.world(|world| world.minipause = true),
        escorted.world(|world| world.inevent = true),
        escorted.world(|world| world.message = true),
    ] {
        unfree.late().fires(Rule::LateFailsafe);
    }
}

#[test]
fn a_fault_ends_the_frame_and_keeps_the_timer() {
    let scene = guest(Vec3::X).world(|world| world.player = None);
    let after = scene.me(|me| (me.forcemove, me.forcetimer) = (true, 9.0)).late();
    assert_eq!(after.skips(Rule::LateCooldowns).me.forcetimer, 8.0);
}

#[test]
fn cooldowns_run_down() {
    let cooling =
        |left| alone().me(|me| me.jumpcooldown = left).world(|world| world.framestep = 2.0).late();
    assert_eq!(cooling(0.5).fires(Rule::LateCooldowns).me.jumpcooldown, -1.5);
    assert_eq!(cooling(0.0).me.jumpcooldown, 0.0);

    let sprung = |y, onground| {
        let scene =
            alone().me(|me| (me.springcooldown, me.velocity.y, me.onground) = (true, y, onground));
        scene.late().me.springcooldown
    };
    assert_eq!([sprung(0.0, false), sprung(-1.0, false), sprung(1.0, true)], [true, false, false]);
}

#[test]
fn the_animation_follows_the_body_into_the_air_and_back() {
    let airborne = alone().me(|me| (me.onground, me.offgroundframes) = (false, 4.0));
    assert_eq!(airborne.late().fires(Rule::LateAir).me.animstate, 3);
    assert_eq!(airborne.me(|me| me.velocity.y = 1.0).late().me.animstate, 2);
    assert_eq!(airborne.me(|me| me.offgroundframes = 3.0).late().me.animstate, 0);
    assert_eq!(airborne.me(|me| me.overrridejump = true).late().me.animstate, 0);
    assert_eq!(airborne.me(|me| me.overrideanim = true).late().me.animstate, 0);

    let landing =
        |state| alone().me(|me| (me.animstate, me.basestate) = (state, 13)).late().me.animstate;
    assert_eq!([landing(3), landing(2)], [13, 2]);
}

#[test]
fn speed_is_limited_and_a_hard_landing_stops_the_fall() {
    let limited = |velocity, onground| {
        let scene = alone().me(|me| (me.velocity, me.onground) = (velocity, onground));
        scene.late().fires(Rule::LateLimits).me.velocity
    };
    assert_eq!(limited(v(12.0, -25.0, -12.0), false), v(10.0, -20.0, -10.0));
    assert_eq!(limited(v(-12.0, 99.0, 12.0), false), v(-10.0, 99.0, 10.0));
    assert_eq!(limited(v(1.0, -5.5, 2.0), true), v(1.0, 0.0, 2.0));
    assert_eq!(limited(v(1.0, -5.0, 2.0), true), v(1.0, -5.0, 2.0));
}

#[test]
fn time_in_the_air_is_counted_outside_events() {
    let counted = |frames, onground, inevent| {
        let scene = alone().me(|me| (me.offgroundframes, me.onground) = (frames, onground));
        let after = scene.world(|world| (world.inevent, world.framestep) = (inevent, 2.0)).late();
        after.fires(Rule::LateAirtime).me.offgroundframes
    };
    assert_eq!(counted(999.0, false, false), 1001.0);
    assert_eq!(counted(1000.0, false, false), 0.0);
    assert_eq!(counted(7.0, true, false), 0.0);
    assert_eq!(counted(7.0, true, true), 5.0);
    assert_eq!(counted(0.0, true, true), 0.0);
    assert_eq!(counted(7.0, false, true), 7.0);
}

#[test]
fn the_plain_functions_are_the_three_calls() {
    let scene = member(v(3.0, 0.0, 0.0)).me(|me| (me.leiffly, me.jumpcooldown) = (true, 5.0));
    for (function, &call) in [follow, fixed_update, late_update].into_iter().zip(Call::ALL) {
        let mut me = scene.me;
        let effects = function(&mut me, &scene.world, scene.reading);
        assert_eq!((me, effects), (scene.call(call).me, scene.call(call).effects));
        assert_ne!(me, scene.me);
    }
}
