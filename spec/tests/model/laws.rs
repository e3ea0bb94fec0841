//! Each law holds of a real call, breaks when the output is doctored, and applies only where it says.

use crate::scene::*;

const AHEAD: Vec3 = v(3.0, 0.0, 0.0);
const FAR: Vec3 = v(5.0, 1.0, 0.0);

type Doctor = fn(&mut Scene);

fn verdict(law: Law, call: Call, before: Scene, doctor: Doctor) -> Verdict {
    let mut after = before.call(call);
    doctor(&mut after);
    law.judge(&Transition::new(
        call,
        before.reading,
        &before.world,
        &before.me,
        &after.me,
        after.effects,
    ))
}

#[track_caller]
fn holds_until_doctored(law: Law, call: Call, scenes: &[Scene], doctors: &[Doctor]) {
    for (index, &scene) in scenes.iter().enumerate() {
        assert_eq!(verdict(law, call, scene, |_| {}), Verdict::Holds, "scene {index}");
        for (nth, &doctor) in doctors.iter().enumerate() {
            assert_eq!(
                verdict(law, call, scene, doctor),
                Verdict::Broken,
                "scene {index}, doctor {nth}"
            );
        }
    }
}

#[track_caller]
fn does_not_apply(law: Law, call: Call, scenes: &[Scene]) {
    for (index, &scene) in scenes.iter().enumerate() {
        assert_eq!(verdict(law, call, scene, |_| {}), Verdict::DoesNotApply, "scene {index}");
    }
}

const STIRRED: &[Doctor] = &[
    |scene| scene.me.position.x += 0.001,
    |scene| scene.me.velocity.y = -0.0,
    |scene| scene.me.flip ^= true,
    |scene| scene.effects.probe = Some(Vec3::ZERO),
];

/// The scene, with following switched off in each of the five ways.
fn inactive(scene: Scene) -> [Scene; 5] {
    [
        scene.me(|me| me.dead = true),
        scene.me(|me| me.iskill = true),
        scene.me(|me| me.overridefollow = true),
        scene.world(|world| world.overridefollower = true),
        scene.world(|world| world.following = None),
    ]
}

fn using_abilities(scene: Scene) -> [Scene; 4] {
    [
        scene.player(|player| player.digging = true),
        scene.player(|player| player.startdig = true),
        scene.player(|player| player.flying = true),
        scene.player(|player| player.shield = true),
    ]
}

/// `follow`, and the call inside which a run sees it.
const FOLLOWING: [Call; 2] = [Call::Follow, Call::LateUpdate];

fn paused(scene: Scene) -> Scene {
    scene.world(|world| world.pause = true)
}

/// In a force move toward (3, 0, −4), which has long to run.
fn on_the_move() -> Scene {
    stranger(v(3.0, 0.0, -4.0)).me(|me| me.followlimit = 99.0).follow()
}

fn timing_out(scene: Scene) -> Scene {
    scene.me(|me| (me.forcemove, me.forcetarget, me.forcetimer) = (true, Vec3::ONE, 1.0))
}

/// `late_update` has timers and limits of its own, which the laws of stillness must let be.
#[track_caller]
fn only_keeps_house(law: Law, scenes: &[Scene]) {
    let doctors: &[Doctor] = &[
        STIRRED[0],
        STIRRED[2],
        |scene| scene.me.velocity.z = 0.5,
        |scene| scene.me.forcemove ^= true,
    ];
    for &scene in scenes {
        let falling = scene.me(|me| {
            (me.velocity, me.onground, me.jumpcooldown) = (v(99.0, -99.0, 0.0), false, 9.0);
            (me.offgroundframes, me.springcooldown) = (9.0, true);
        });
        holds_until_doctored(law, Call::LateUpdate, &[scene, falling, timing_out(scene)], doctors);
        does_not_apply(law, Call::LateUpdate, &[paused(scene)]);
    }
    let hurried: Doctor = |scene| scene.me.position = scene.me.forcetarget;
    let in_time = timing_out(scenes[0]).me(|me| me.forcetimer = 1.5);
    assert_eq!(verdict(law, Call::LateUpdate, in_time, hurried), Verdict::Broken);
}

#[test]
fn dead_is_still() {
    let (law, scenes) = (Law::DeadIsStill, inactive(member(FAR)));
    for call in [Call::Follow, Call::FixedUpdate] {
        holds_until_doctored(law, call, &scenes[..2], STIRRED);
        does_not_apply(law, call, &scenes[2..]);
    }
    only_keeps_house(law, &scenes[..2]);
    let moving = [timing_out(scenes[0]), scenes[0].me(|me| me.leiffly = true), paused(scenes[0])];
    does_not_apply(law, Call::FixedUpdate, &moving);
}

#[test]
fn digging_is_kinematic() {
    let (law, scenes) = (Law::DiggingIsKinematic, using_abilities(member(AHEAD)));
    let doctors: &[Doctor] = &[
        |scene| scene.me.kinematic = false,
        |scene| scene.me.gravity = true,
        |scene| scene.me.collider = true,
        |scene| scene.me.velocity.x = 1.0,
        |scene| scene.me.velocity.z = 1.0,
    ];
    for call in FOLLOWING {
        holds_until_doctored(law, call, &scenes[..2], doctors);
        does_not_apply(law, call, &scenes[2..]);
        does_not_apply(law, call, &inactive(scenes[0]));
        does_not_apply(law, call, &using_abilities(guest(AHEAD)));
        does_not_apply(law, call, &using_abilities(stranger(AHEAD)));
    }
    let dug_in = scenes[0].follow();
    holds_until_doctored(law, Call::FixedUpdate, &[dug_in], doctors);
    does_not_apply(law, Call::FixedUpdate, &[scenes[0], timing_out(dug_in), paused(dug_in)]);
}

#[test]
fn jump_needs_ground() {
    let (law, scene) =
        (Law::JumpNeedsGround, stranger(AHEAD).world(|world| world.probe_hit = true));
    holds_until_doctored(law, Call::LateUpdate, &[scene], &[]);
    let unable = [scene.me(|me| me.onground = false), scene.me(|me| me.detect = false)];
    does_not_apply(law, Call::Follow, &unable);
    let jumps: [Doctor; 2] =
        [|scene| scene.effects.jumped = true, |scene| scene.me.jumpcooldown = 29.0];
    for jump in jumps {
        for scene in unable {
            assert_eq!(verdict(law, Call::LateUpdate, scene, jump), Verdict::Broken);
        }
        let resting = scene.world(|world| world.frame = 3);
        assert_eq!(verdict(law, Call::Follow, resting, jump), Verdict::Holds);
    }
    let backward = unable[0].me(|me| me.jumpcooldown = 1.0).world(|world| world.framestep = -1.0);
    does_not_apply(law, Call::LateUpdate, &[backward]);
}

#[test]
fn frame_parity() {
    let (law, resting) = (Law::FrameParity, member(FAR).world(|world| world.frame = 1));
    let doctors: &[Doctor] = &[
        STIRRED[0],
        STIRRED[3],
        |scene| scene.me.forcemove = true,
        |scene| scene.effects.jumped = true,
    ];
    for call in FOLLOWING {
        holds_until_doctored(
            law,
            call,
            &[resting, member(FAR).with(Erratum::FrameParity)],
            doctors,
        );
        holds_until_doctored(law, call, &using_abilities(resting), &doctors[1..]);
        does_not_apply(law, call, &[member(FAR), resting.with(Erratum::FrameParity)]);
    }
    does_not_apply(law, Call::FixedUpdate, &[resting]);
}

#[test]
fn jump_launches() {
    let (law, scene) = (Law::JumpLaunches, stranger(AHEAD).world(|world| world.probe_hit = true));
    let doctors: &[Doctor] = &[
        |scene| scene.me.velocity.y = 9.0,
        |scene| scene.me.forcemove = false,
        |scene| scene.me.kinematic = true,
        |scene| scene.me.gravity = false,
        |scene| scene.me.collider = false,
    ];
    for call in FOLLOWING {
        holds_until_doctored(law, call, &[scene, scene.me(|me| me.jumpheight = -5.0)], doctors);
        does_not_apply(law, call, &[stranger(AHEAD)]);
    }
    let downward = scene.me(|me| me.jumpheight = -6.0);
    holds_until_doctored(law, Call::Follow, &[downward], doctors);
    holds_until_doctored(law, Call::LateUpdate, &[downward], &doctors[1..]);
}

#[test]
fn overridden_is_still() {
    let (law, scenes) = (Law::OverriddenIsStill, inactive(member(FAR)));
    holds_until_doctored(law, Call::Follow, &scenes[2..], STIRRED);
    does_not_apply(law, Call::Follow, &scenes[..2]);
    only_keeps_house(law, &scenes[2..]);
}

#[test]
fn pause_is_still() {
    let paused = member(FAR).world(|world| world.pause = true);
    for call in [Call::FixedUpdate, Call::LateUpdate] {
        holds_until_doctored(Law::PauseIsStill, call, &[paused], STIRRED);
        does_not_apply(Law::PauseIsStill, call, &[member(FAR)]);
    }
    does_not_apply(Law::PauseIsStill, Call::Follow, &[paused]);
}

#[test]
fn fault_is_still() {
    let (law, orphan) = (Law::FaultIsStill, guest(FAR).world(|world| world.player = None));
    holds_until_doctored(
        law,
        Call::Follow,
        &[orphan],
        &[|scene| scene.effects.fault = None, STIRRED[0]],
    );
    does_not_apply(law, Call::Follow, &[guest(FAR), stranger(FAR), orphan.me(|me| me.dead = true)]);
    only_keeps_house(law, &[orphan]);
    let invented: Doctor = |scene| scene.effects.fault = Some(Fault::NoPlayer);
    assert_eq!(
        verdict(law, Call::Follow, orphan.me(|me| me.dead = true), invented),
        Verdict::Broken
    );
}

#[test]
fn settings_are_kept() {
    let doctors: &[Doctor] = &[
        |scene| scene.me.speed = 6.0,
        |scene| scene.me.animid = 9,
        |scene| scene.me.hitwall = true,
    ];
    let scenes = [member(FAR), member(FAR).me(|me| me.followoffset = f32::NAN)];
    for &call in Call::ALL {
        holds_until_doctored(Law::SettingsAreKept, call, &scenes, doctors);
    }
}

#[test]
fn rest_starts_nothing() {
    let (law, resting) = (Law::RestStartsNothing, member(AHEAD).world(|world| world.frame = 1));
    let doctors: &[Doctor] =
        &[|scene| scene.me.forcemove = true, |scene| scene.me.forcetarget.x = 1.0, STIRRED[3]];
    holds_until_doctored(law, Call::Follow, &[resting], doctors);
    holds_until_doctored(law, Call::Follow, &[resting.me(|me| me.forcemove = true)], &doctors[1..]);
    does_not_apply(law, Call::Follow, &[member(AHEAD)]);
    does_not_apply(law, Call::LateUpdate, &[resting]);
}

/// A teleport is due in each of these: the gap is 3² + 3.5², or the height is 21.
fn left_behind() -> Vec<Scene> {
    let goals = [v(4.0, 1.0, 4.5), v(1.0, 22.0, 1.0), v(1.0, -20.0, 1.0)];
    let scenes = goals.into_iter().flat_map(|goal| [stranger(goal), member(goal), guest(goal)]);
    scenes.map(|scene| scene.tilted().me(|me| me.position = Vec3::ONE)).collect()
}

/// No teleport is due: exactly on a limit, in a minipause, or on a resting frame.
fn within_reach() -> [Scene; 5] {
    [
        stranger(v(4.0, 0.0, 2.0)),
        guest(v(2.0, 20.0, 4.0)),
        member(v(0.0, 21.0, 0.0)).world(|world| world.minipause = true),
        member(FAR).world(|world| world.frame = 1),
        stranger(AHEAD).player(|player| player.flying = true),
    ]
}

#[test]
fn teleport_lands_beside() {
    let (law, mut scenes) = (Law::TeleportLandsBeside, left_behind());
    scenes.push(scenes[0].with(Erratum::CameraLevel));
    holds_until_doctored(
        law,
        Call::Follow,
        &scenes,
        &[STIRRED[0], |scene| scene.me.velocity.z = 1.0],
    );
    holds_until_doctored(law, Call::LateUpdate, &scenes, &STIRRED[..1]);
    does_not_apply(law, Call::LateUpdate, &[timing_out(scenes[0]), paused(scenes[0])]);
    does_not_apply(law, Call::Follow, &within_reach());
    does_not_apply(law, Call::Follow, &inactive(member(FAR)));
    does_not_apply(law, Call::Follow, &using_abilities(member(FAR)));
    does_not_apply(law, Call::Follow, &using_abilities(guest(FAR)));
}

#[test]
fn near_stays_put() {
    for call in FOLLOWING {
        holds_until_doctored(Law::NearStaysPut, call, &within_reach(), &STIRRED[..1]);
    }
    does_not_apply(Law::NearStaysPut, Call::Follow, &left_behind());
    does_not_apply(Law::NearStaysPut, Call::Follow, &using_abilities(member(AHEAD)));
}

#[test]
fn return_undoes_abilities() {
    let law = Law::ReturnUndoesAbilities;
    let returning = using_abilities(member(AHEAD))
        .map(|scene| scene.follow().player(|player| *player = Player::default()));
    let doctors: &[Doctor] = &[
        |scene| scene.me.kinematic = true,
        |scene| scene.me.shadow = false,
        |scene| scene.me.leiffly = true,
        |scene| scene.me.overrideanim = true,
        |scene| scene.me.overrridejump = true,
    ];
    for call in FOLLOWING {
        holds_until_doctored(law, call, &returning, doctors);
    }
    does_not_apply(law, Call::FixedUpdate, &returning);
    does_not_apply(law, Call::Follow, &using_abilities(member(AHEAD)));
    does_not_apply(law, Call::Follow, &[guest(AHEAD), stranger(AHEAD)]);
}

#[test]
fn speed_is_limited() {
    let law = Law::SpeedIsLimited;
    let scene = member(AHEAD).me(|me| (me.velocity, me.onground) = (v(99.0, -99.0, -99.0), false));
    let doctors: &[Doctor] = &[
        |scene| scene.me.velocity.x = -10.5,
        |scene| scene.me.velocity.y = -20.5,
        |scene| scene.me.velocity.z = 10.5,
    ];
    holds_until_doctored(law, Call::LateUpdate, &[scene, member(AHEAD)], doctors);
    let exempt =
        [scene.world(|world| world.pause = true), guest(AHEAD).world(|world| world.player = None)];
    does_not_apply(law, Call::LateUpdate, &exempt);
    does_not_apply(law, Call::Follow, &[scene]);
}

#[test]
fn step_only_steers() {
    let (law, step) = (Law::StepOnlySteers, Call::FixedUpdate);
    let (moved, pushed, lifted): (Doctor, Doctor, Doctor) =
        (STIRRED[0], |scene| scene.me.velocity.x += 1.0, |scene| scene.me.velocity.y += 1.0);
    let always: &[Doctor] = &[STIRRED[3], |scene| scene.me.forcetarget.x += 1.0];
    let floats = member(AHEAD).me(|me| me.leiffly = true);
    let grounded = [
        floats.world(|world| world.inevent = true),
        floats.world(|world| world.player = None),
        member(AHEAD),
    ];
    let climbs =
        on_the_move().me(|me| (me.gravity, me.ignorey, me.forcetarget.y) = (false, false, 9.0));
    let level = [
        climbs.me(|me| me.gravity = true),
        climbs.me(|me| me.ignorey = true),
        climbs.me(|me| me.forcemove = false),
    ];
    holds_until_doctored(law, step, &[floats, climbs], always);
    holds_until_doctored(law, step, &grounded, &[moved, pushed, |scene| scene.me.forcemove = true]);
    holds_until_doctored(law, step, &level, &[moved, lifted]);
    does_not_apply(law, step, &[paused(floats)]);
    does_not_apply(law, Call::LateUpdate, &[floats]);
}

/// At a squared distance of 0.29 from the target, or far below it with `ignorey`.
fn arriving() -> [Scene; 2] {
    let near = on_the_move()
        .fixed()
        .me(|me| (me.position, me.forcetarget) = (Vec3::ONE, v(1.4, 1.3, 0.8)));
    [near.me(|me| me.ignorey = false), near.me(|me| me.forcetarget.y = 9.0)]
}

#[test]
fn walk_heads_for_target() {
    let (law, step) = (Law::WalkHeadsForTarget, Call::FixedUpdate);
    let doctors: &[Doctor] = &[
        |scene| (scene.me.velocity.x, scene.me.deltavelocity.x) = (-1.0, -1.0),
        |scene| (scene.me.velocity.z, scene.me.deltavelocity.y) = (1.0, 1.0),
        |scene| scene.me.deltavelocity.x += 1.0,
        |scene| scene.me.forcemove = false,
    ];
    let barely = [
        arriving()[0].me(|me| me.forcetarget.y = 1.35),
        arriving()[1].me(|me| me.forcetarget.z = 0.6),
    ];
    holds_until_doctored(law, step, &barely, doctors);
    holds_until_doctored(
        law,
        step,
        &[on_the_move(), on_the_move().me(|me| me.speed = 0.0)],
        doctors,
    );
    let along_z = on_the_move().me(|me| me.forcetarget.x = me.position.x);
    let sideways: [Doctor; 2] = [
        |scene| (scene.me.velocity.x, scene.me.deltavelocity.x) = (1e-6, 1e-6),
        |scene| (scene.me.velocity.x, scene.me.deltavelocity.x) = (-1e-6, -1e-6),
    ];
    for doctor in sideways {
        assert_eq!(verdict(law, step, along_z, doctor), Verdict::Holds);
    }
    let backward =
        [on_the_move().me(|me| me.speed = -1.0), on_the_move().me(|me| me.forcemultiplier = -1.0)];
    does_not_apply(law, step, &backward);
    does_not_apply(law, step, &arriving());
    does_not_apply(
        law,
        step,
        &[paused(on_the_move()), on_the_move().me(|me| me.forcemove = false)],
    );
}

#[test]
fn arrival_stands() {
    let (law, step) = (Law::ArrivalStands, Call::FixedUpdate);
    let doctors: &[Doctor] =
        &[|scene| scene.me.forcemove = true, |scene| scene.me.velocity.z = 1.0];
    holds_until_doctored(law, step, &arriving(), doctors);
    // The squares of these add up to exactly 0.3.
    let on_the_limit = arriving().map(|scene| {
        scene.me(|me| (me.position, me.forcetarget) = (Vec3::ZERO, v(0.5, 0.0, 0.223_606_8)))
    });
    holds_until_doctored(law, step, &on_the_limit, doctors);
    does_not_apply(law, step, &[on_the_move(), member(AHEAD), paused(arriving()[0])]);
}

#[test]
fn outputs_are_finite() {
    let (law, scene) = (Law::OutputsAreFinite, member(v(1e4, -1e4, 1e4)));
    let doctors: &[Doctor] = &[
        |scene| scene.me.position.z = f32::NAN,
        |scene| scene.me.deltavelocity.y = f32::NEG_INFINITY,
        |scene| scene.me.forcetimer = f32::INFINITY,
        |scene| scene.effects.probe = Some(v(0.0, f32::NAN, 0.0)),
    ];
    let extraordinary = [
        scene.me(|me| me.speed = f32::NAN),
        scene.world(|world| world.camera.right.x = 1.1e4),
        scene.player(|player| player.switchcooldown = -1.1e4),
    ];
    for &call in Call::ALL {
        holds_until_doctored(law, call, &[scene, stranger(Vec3::ZERO)], doctors);
        does_not_apply(law, call, &extraordinary);
    }
}

/// The verdict on a later call of a history, on the last of which the law held.
fn verdict_later(law: Law, call: Call, before: Scene, doctor: Doctor) -> Verdict {
    let mut after = before.call(call);
    doctor(&mut after);
    let Scene { reading, world, me, .. } = &before;
    law.judge_after(
        Verdict::Holds,
        &Transition::new(call, *reading, world, me, &after.me, after.effects),
    )
}

#[test]
fn dead_stays_put() {
    let law = Law::DeadStaysPut;
    let [dead, killed, overridden, ..] = inactive(member(FAR));
    let doctors: &[Doctor] = &[STIRRED[0], STIRRED[3], |scene| scene.me.velocity.z = 0.5];
    let woken = [timing_out(dead), dead.me(|me| me.leiffly = true)];
    for &call in Call::ALL {
        holds_until_doctored(law, call, &[dead, killed, paused(dead)], doctors);
        does_not_apply(law, call, &[overridden, woken[0], woken[1]]);
        assert_eq!(verdict_later(law, call, overridden, |_| {}), Verdict::DoesNotApply);
    }
    // No call starts a force move on the dead, so one that comes later is an earlier call's fault.
    for (scene, call) in woken.into_iter().zip([Call::LateUpdate, Call::FixedUpdate]) {
        assert_eq!(verdict_later(law, call, scene, |_| {}), Verdict::Broken);
    }
}

#[test]
fn digger_stays_kinematic() {
    let law = Law::DiggerStaysKinematic;
    let [digging, starting, flying, _] = using_abilities(member(AHEAD));
    let doctors: &[Doctor] = &[
        |scene| scene.me.kinematic = false,
        |scene| scene.me.gravity = true,
        |scene| scene.me.collider = true,
    ];
    for call in FOLLOWING {
        holds_until_doctored(law, call, &[digging, starting], doctors);
        does_not_apply(law, call, &[flying, member(AHEAD)]);
        does_not_apply(law, call, &inactive(digging));
    }
    let underground = timing_out(digging.follow());
    does_not_apply(law, Call::FixedUpdate, &[underground]);
    for &call in Call::ALL {
        for scene in inactive(underground).into_iter().chain([underground, paused(underground)]) {
            assert_eq!(verdict_later(law, call, scene, |_| {}), Verdict::Holds);
            assert_eq!(verdict_later(law, call, scene, doctors[0]), Verdict::Broken);
        }
        let surfaced = underground.player(|player| player.digging = false);
        assert_eq!(verdict_later(law, call, surfaced, |_| {}), Verdict::DoesNotApply);
    }
    let guest = underground.me(|me| me.tempfollower = true);
    assert_eq!(verdict_later(law, Call::Follow, guest, |_| {}), Verdict::DoesNotApply);
}

#[test]
fn two_laws_are_over_time() {
    let over_time = Law::ALL.iter().copied().filter(|law| law.uses_time());
    assert!(over_time.eq([Law::DeadStaysPut, Law::DiggerStaysKinematic]));
}
