//! One example for each claim of the public page, in the page's order.

use crate::scene::*;

const NEAR: Vec3 = v(1.0, 0.0, 0.0);
const AHEAD: Vec3 = v(3.0, 0.0, 0.0);
const FAR: Vec3 = v(5.0, 0.0, 0.0);

#[test]
fn five_things_switch_following_off() {
    let scene = member(FAR);
    for off in [
        scene.world(|world| world.following = None),
        scene.world(|world| world.overridefollower = true),
        scene.me(|me| me.overridefollow = true),
        scene.me(|me| me.dead = true),
        scene.me(|me| me.iskill = true),
    ] {
        assert_eq!(off.follow().fires(Rule::FollowSkip).me, off.me);
    }
    scene.follow().skips(Rule::FollowSkip);
}

#[test]
fn the_party_branch_needs_a_player_and_a_party_tag() {
    let tagged =
        |tag| member(NEAR).world(|world| world.following = Some(Following::new(NEAR, tag)));
    tagged(Tag::Player).follow().fires(Rule::FollowParty);
    tagged(Tag::PFollower).follow().fires(Rule::FollowParty);
    tagged(Tag::Other).follow().fires(Rule::FollowOther);
    member(NEAR).world(|world| world.player = None).follow().fires(Rule::FollowOther);
    guest(NEAR).follow().fires(Rule::FollowTemp).skips(Rule::FollowParty);
}

#[test]
fn anyone_else_ignores_the_players_abilities() {
    let scene = stranger(AHEAD).player(|player| player.digging = true).me(|me| me.leiffly = true);
    let me = scene.follow().fires(Rule::FollowOther).fires(Rule::DefaultWalk).me;
    assert!(me.leiffly && !me.kinematic);
}

#[test]
fn on_foot_a_member_returns_from_its_action_and_then_walks() {
    let scene = member(AHEAD).me(|me| {
        (me.leiffly, me.kinematic, me.overrideanim, me.overrridejump) = (true, true, true, true);
        (me.shadow, me.collider, me.gravity) = (false, false, false);
        (me.scale, me.spin) = (Vec3::splat(0.5), v(0.0, 30.0, 0.0));
    });
    let me = scene.follow().fires(Rule::PartyReturn).fires(Rule::DefaultWalk).me;
    assert!(!(me.leiffly || me.kinematic || me.overrideanim || me.overrridejump));
    assert!(me.shadow && me.collider && me.gravity);
    near(me.scale, Vec3::splat(0.55));
    assert_eq!(me.spin, Vec3::ZERO);
    assert_eq!(scene.player(|player| player.switchcooldown = 0.5).follow().me.spin.y, 30.0);
}

#[test]
fn a_digger_shrinks_spins_and_leaves_physics() {
    let scene = member(v(2.0, 1.0, 3.0)).tilted().me(|me| {
        (me.backsprite, me.scale, me.velocity) = (true, Vec3::splat(2.0), v(1.0, 2.0, 3.0));
        (me.animstate, me.basestate, me.deltavelocity) = (1, 13, Vec2::ONE);
    });
    for digging in [
        scene.player(|player| player.digging = true),
        scene.player(|player| player.startdig = true),
    ] {
        let me = digging.follow().fires(Rule::PartyDig).skips(Rule::DefaultFace).me;
        near(me.position, v(2.0, 0.7, 3.4));
        near(me.scale, Vec3::splat(1.85));
        assert_eq!((me.spin, me.velocity), (v(0.0, 30.0, 0.0), Vec3::ZERO));
        assert_eq!((me.animstate, me.deltavelocity), (13, Vec2::ZERO));
        assert!(me.kinematic && !(me.gravity || me.collider || me.shadow || me.backsprite));
    }
    let posing = scene.me(|me| me.animstate = 7).player(|player| player.digging = true);
    assert_eq!(posing.follow().me.animstate, 7);
}

#[test]
fn flight_ends_a_force_move_and_clears_the_overrides() {
    let scene = member(NEAR).player(|player| player.flying = true).me(|me| {
        (me.backsprite, me.overrideanim, me.overrridejump) = (true, true, true);
        (me.forcemove, me.forcemoving, me.animid) = (true, true, 1);
        me.velocity = v(1.0, 2.0, 3.0);
    });
    let me = scene.follow().fires(Rule::PartyFly).me;
    assert!(!(me.backsprite || me.overrideanim || me.overrridejump));
    assert!(!(me.forcemove || me.forcemoving));
    assert_eq!(me.velocity, v(0.0, 2.0, 0.0));
}

#[test]
fn the_beetle_is_carried() {
    let scene = member(NEAR).tilted().me(|me| me.animid = 1);
    let flying = scene.player(|player| (player.flying, player.flip) = (true, true));
    let me = flying.follow().fires(Rule::PartyFlyBeetle).me;
    near(me.position, v(10.0, -0.12, 20.16));
    assert_eq!((me.animstate, me.flip, me.leiffly), (102, true, false));
}

#[test]
fn anyone_but_the_beetle_floats_as_the_moth() {
    for animid in [0, 2, 96] {
        let scene = member(NEAR).me(|me| (me.animid, me.flip) = (animid, true));
        let me = scene.player(|player| player.flying = true).follow().fires(Rule::PartyFlyMoth).me;
        assert_eq!((me.animstate, me.position), (101, Vec3::ZERO));
        assert!(me.overrideanim && me.leiffly && !me.gravity && !me.flip);
    }
}

#[test]
fn the_shield_draws_a_member_in_by_a_quarter_each_sixtieth() {
    let scene = member(-NEAR).player(|player| player.shield = true).me(|me| {
        (me.forcemove, me.walkstate, me.velocity) = (true, 23, v(1.0, 2.0, 3.0));
    });
    let me = scene.follow().fires(Rule::PartyShield).me;
    // Leif's place is (10 + 0.5·2, 0, 20 + 0.2·2).
    near(me.position, v(2.75, 0.0, 5.1));
    assert_eq!((me.animstate, me.velocity), (23, v(0.0, 2.0, 0.0)));
    assert!(me.flip && !me.forcemove, "it faces the player, not its goal");

    let at = |framestep| scene.world(|world| world.framestep = framestep).follow().me.position;
    near(at(2.0), v(5.5, 0.0, 10.2));
    near(at(6.0), v(11.0, 0.0, 20.4));
    near(at(-1.0), Vec3::ZERO);
    near(scene.me(|me| me.position = v(3.0, 4.0, 0.4)).follow().me.position, v(5.0, 3.0, 5.4));
}

#[test]
fn for_a_member_digging_outranks_flight_and_flight_the_shield() {
    let scene = member(NEAR).player(|player| (player.flying, player.shield) = (true, true));
    scene.follow().fires(Rule::PartyFly).skips(Rule::PartyShield);
    scene
        .player(|player| player.digging = true)
        .follow()
        .fires(Rule::PartyDig)
        .skips(Rule::PartyFly);
}

#[test]
fn a_guest_shelters_at_the_players_side_even_in_flight() {
    let scene = guest(NEAR).tilted().player(|player| (player.shield, player.flying) = (true, true));
    // Its place is (10, 0, 20) + (0.75, 0, 0) + (0, −0.3, 0.4).
    near(scene.follow().fires(Rule::TempShield).me.position, v(2.6875, -0.075, 5.1));
}

#[test]
fn a_guest_rides_on_the_last_member() {
    let scene = guest(NEAR)
        .me(|me| (me.tempfollowerid, me.basestate) = (2, 13))
        .world(|world| {
            (world.last_member.position, world.last_member.flip) = (v(1.0, 2.0, 3.0), true)
        })
        .player(|player| player.flying = true);
    let me = scene.follow().fires(Rule::TempFly).me;
    near(me.position, v(2.05, 4.25, 3.3));
    assert_eq!((me.animstate, me.flip), (13, true));
    near(scene.player(|player| player.flip = true).follow().me.position, v(-0.05, 4.25, 3.3));
}

#[test]
fn a_guest_otherwise_walks_and_always_gets_its_gravity_back() {
    let scene = guest(AHEAD).me(|me| (me.gravity, me.digging) = (false, true));
    let me =
        scene.follow().fires(Rule::TempDefault).fires(Rule::TempFinish).skips(Rule::TempDig).me;
    assert!(me.forcemove && me.gravity && me.nodigpart && !me.digging);
}

#[test]
fn a_guest_is_dragged_by_a_digging_player() {
    let scene = guest(NEAR).tilted();
    for digging in [
        scene.player(|player| player.digging = true),
        scene.player(|player| player.startdig = true),
    ] {
        let me = digging.follow().fires(Rule::TempDig).me;
        near(me.position, v(10.0, -0.06, 20.08));
        assert!(me.digging);
    }
}

#[test]
fn a_guest_with_no_player_faults() {
    let scene = guest(FAR).world(|world| world.player = None);
    let after = scene.follow().fires(Rule::TempNoPlayer);
    assert_eq!((after.me, after.effects.fault), (scene.me, Some(Fault::NoPlayer)));
}

#[test]
fn the_vertical_speed_is_clamped_unless_a_spring_has_just_fired() {
    let moving = |y| stranger(AHEAD).me(|me| me.velocity = v(1.0, y, 2.0));
    assert_eq!(moving(25.0).follow().fires(Rule::DefaultClamp).me.velocity, v(1.0, 10.0, 2.0));
    assert_eq!(moving(-25.0).follow().me.velocity.y, -20.0);
    assert_eq!(moving(7.0).follow().me.velocity.y, 7.0);

    let sprung =
        |cooldown| moving(25.0).me(|me| (me.springcooldown, me.jumpcooldown) = (true, cooldown));
    assert_eq!(sprung(15.5).follow().skips(Rule::DefaultClamp).me.velocity.y, 25.0);
    assert_eq!(sprung(15.0).follow().me.velocity.y, 10.0);
}

#[test]
fn a_value_on_a_bound_of_the_clamp_is_kept_with_its_sign() {
    let scene = stranger(AHEAD).me(|me| (me.velocity.y, me.jumpheight) = (-0.0, 0.0));
    assert!(scene.follow().me.velocity.y.is_sign_negative());
    // On the lower bound is not below it, so an upper bound that is lower still wins.
    let inverted = stranger(AHEAD).me(|me| (me.velocity.y, me.jumpheight) = (-20.0, -30.0));
    assert_eq!(inverted.follow().me.velocity.y, -30.0);
}

#[test]
fn a_follower_faces_its_goal_as_the_camera_sees_it() {
    let facing = |goal| stranger(goal).follow().fires(Rule::DefaultFace).me;
    assert!(facing(NEAR).flip && !facing(-NEAR).flip && !facing(Vec3::Z).flip);
    assert!(facing(v(0.0, 0.0, 0.75)).backsprite && !facing(v(0.0, 0.0, 0.5)).backsprite);
    assert!(!stranger(Vec3::Z).me(|me| me.talking = true).follow().me.backsprite);
    assert!(!stranger(Vec3::Z).world(|world| world.message = true).follow().me.backsprite);

    // 4 ÷ 8.25 is further right on the screen than 4.5 ÷ 12.25.
    assert!(!stranger(v(4.5, 0.0, 4.0)).me(|me| me.position.x = 4.0).follow().me.flip);
    // Level with the camera, a point counts as in the middle.
    assert!(!stranger(v(1.0, 0.0, -8.25)).follow().me.flip);
}

#[test]
fn on_an_odd_frame_it_only_clamps_and_faces() {
    for frame in [1, 7, -3] {
        let scene = stranger(FAR).world(|world| world.frame = frame);
        let me = scene.follow().fires(Rule::DefaultRest).me;
        assert_eq!(me, scene.me(|me| me.flip = true).me);
    }
    stranger(FAR).world(|world| world.frame = 6).follow().skips(Rule::DefaultRest);
}

#[test]
fn beyond_followlimit_it_teleports() {
    let scene = stranger(v(4.0, 1.0, 2.5)).tilted().me(|me| me.velocity = Vec3::ONE);
    let me = scene.follow().fires(Rule::TeleportFar).me;
    near(me.position, v(4.0, 0.94, 2.58));
    assert_eq!(me.velocity, Vec3::ZERO);
    // 4² + 2² is exactly 20, and the height does not count.
    stranger(v(4.0, 9.0, 2.0)).follow().skips(Rule::TeleportFar);
    stranger(v(9.0, 0.0, 9.0))
        .me(|me| me.position = v(8.0, 0.0, 8.0))
        .follow()
        .skips(Rule::TeleportFar);
}

#[test]
fn beyond_the_maps_height_limit_it_teleports_outside_a_minipause() {
    let at = |y| {
        stranger(v(1.0, y, 0.0))
            .me(|me| me.position.y = 2.0)
            .world(|world| world.followerylimit = 3.0)
    };
    near(at(5.5).follow().fires(Rule::TeleportHeight).me.position, v(1.0, 5.5, 0.1));
    at(-1.5).follow().fires(Rule::TeleportHeight);
    at(5.0).follow().skips(Rule::TeleportHeight);
    at(5.5).world(|world| world.minipause = true).follow().skips(Rule::TeleportHeight);
    stranger(FAR).world(|world| world.minipause = true).follow().fires(Rule::TeleportFar);
}

#[test]
fn it_walks_only_beyond_followdistance_or_half_of_it_when_close() {
    stranger(v(1.0, 0.0, 1.0)).follow().fires(Rule::DefaultStop);
    stranger(v(1.0, 0.0, 1.125)).follow().fires(Rule::DefaultWalk);
    let close = |goal| stranger(goal).player(|player| player.forceclosemove = true).follow();
    close(v(1.0, 0.0, 0.0)).fires(Rule::DefaultStop);
    close(v(1.0, 0.0, 0.125)).fires(Rule::DefaultWalk);
}

#[test]
fn closemove_has_three_causes_and_dashing_overrules_them() {
    let scene = member(v(1.0, 0.0, 1.0));
    let forced = scene.player(|player| player.forceclosemove = true);
    let stealthy = scene.world(|world| (world.stealth, world.closemove) = (true, true));
    let parented = scene.player(|player| player.parented = true);
    forced.me(|me| me.mainparty = false).follow().fires(Rule::CloseForced).fires(Rule::DefaultWalk);
    stealthy.follow().fires(Rule::CloseStealth).fires(Rule::DefaultWalk);
    parented.follow().fires(Rule::CloseParented).fires(Rule::DefaultWalk);
    for not_close in [
        scene,
        forced.player(|player| player.dashing = true),
        stealthy.player(|player| player.dashing = true),
        stealthy.world(|world| world.player = None),
        stealthy.world(|world| world.stealth = false),
        stealthy.world(|world| world.closemove = false),
        stealthy.me(|me| me.mainparty = false),
        parented.me(|me| me.mainparty = false),
    ] {
        not_close.follow().fires(Rule::DefaultStop);
    }
}

#[test]
fn a_walk_is_a_force_move_to_behind_the_goal() {
    let scene = stranger(v(4.0, 0.0, 1.0)).me(|me| {
        (me.position.x, me.followoffset, me.walkstate, me.basestate) = (1.0, 3.0, 23, 13);
    });
    let me = scene.follow().fires(Rule::DefaultWalk).me;
    // The target is (4, 0, 4), and the way there (0.6, 0, 0.8).
    near(me.forcetarget, v(4.24, 0.0, 4.32));
    assert_eq!((me.forcemultiplier, me.forceanim, me.forcestop), (1.25, 23, 13));
    assert!(me.forcemove && me.ignorey);

    // Close, half of an offset of 6 gives the same target; the gap is 10.
    let close = scene.me(|me| me.followoffset = 6.0).player(|player| player.forceclosemove = true);
    near(close.follow().me.forcetarget, v(4.24, 0.0, 4.32));
    assert_eq!(close.follow().me.forcemultiplier, 4.5);
}

#[test]
fn a_walk_has_less_time_in_the_players_chain() {
    let timer = |playerentity, inevent| {
        let scene = stranger(AHEAD).me(|me| me.playerentity = playerentity);
        scene.world(|world| world.inevent = inevent).follow().me.forcetimer
    };
    let timers = [timer(false, false), timer(false, true), timer(true, false), timer(true, true)];
    assert_eq!(timers, [500.0, 500.0, 250.0, 375.0]);
}

#[test]
fn the_ray_starts_a_step_ahead_and_a_little_up() {
    let scene = stranger(v(2.5, 9.0, 4.0)).me(|me| me.position = v(1.0, 1.0, 2.0));
    let after = scene.me(|me| me.onground = false).follow().fires(Rule::DefaultProbe);
    near(after.me.detect_forward, v(0.6, 0.0, 0.8));
    near(after.effects.probe.unwrap(), v(1.6, 1.3, 2.8));
}

#[test]
fn with_no_way_to_point_the_detector_stays_as_it_was() {
    let scene = |x| stranger(v(x, 1.0, 0.0)).me(|me| me.followdistance = -1.0).follow().me;
    assert_eq!(scene(0.9e-5).detect_forward, Vec3::Z);
    assert_eq!(scene(1.1e-5).detect_forward, Vec3::X);
}

#[test]
fn it_jumps_from_the_ground_when_the_ray_hits() {
    let scene = stranger(AHEAD).world(|world| world.probe_hit = true);
    let limp = scene.me(|me| (me.kinematic, me.gravity, me.collider) = (true, false, false));
    let after = limp.me(|me| me.jumpheight = 14.0).follow().fires(Rule::JumpProbe);
    let me = after.me;
    assert_eq!((me.velocity.y, me.offgroundframes, me.jumpcooldown), (14.0, 20.0, 30.0));
    assert!(after.effects.jumped && !me.kinematic && me.gravity && me.collider);

    assert!(!scene.me(|me| me.onground = false).follow().effects.jumped);
    assert_eq!(scene.me(|me| me.detect = false).follow().effects, Effects::default());
    assert!(!stranger(AHEAD).follow().effects.jumped);
}

#[test]
fn it_jumps_at_a_wall_when_the_goal_is_high_and_far_enough() {
    let wall = |goal| stranger(goal).me(|me| (me.hitwall, me.position) = (true, Vec3::ONE));
    let scene = wall(v(3.0, 1.625, 1.0));
    assert!(scene.follow().fires(Rule::JumpWall).effects.jumped);
    wall(v(3.0, 0.25, 1.0)).follow().fires(Rule::JumpWall);
    for grounded in [
        wall(v(3.0, 1.5, 1.0)),
        scene.me(|me| me.followjump = 4.0),
        scene.me(|me| me.hitwall = false),
        scene.me(|me| me.onground = false),
    ] {
        assert!(!grounded.follow().effects.jumped);
    }
}

#[test]
fn a_stop_is_smooth_and_ends_in_the_base_state() {
    let scene = stranger(NEAR).me(|me| {
        (me.forcemove, me.forcemoving, me.animstate, me.basestate) = (true, true, 1, 13);
        (me.velocity, me.deltavelocity) = (v(4.0, 3.0, -3.0), Vec2::ONE);
    });
    let me = scene.follow().fires(Rule::DefaultStop).me;
    assert_eq!((me.velocity, me.animstate, me.deltavelocity), (v(2.0, 3.0, -1.5), 1, Vec2::ONE));
    assert!(!me.forcemove && !me.forcemoving);

    let slow = scene.me(|me| me.velocity = v(0.2, 3.0, 0.0));
    assert_eq!((slow.follow().me.animstate, slow.follow().me.deltavelocity), (13, Vec2::ZERO));
    assert_eq!(slow.me(|me| me.overrideanim = true).follow().me.animstate, 1);
    assert_eq!(slow.me(|me| me.basestate = -1).follow().me.animstate, 1);

    let own_walk = scene.me(|me| (me.animstate, me.walkstate) = (23, 23));
    assert_eq!(own_walk.follow().me.deltavelocity, Vec2::ZERO);
}
