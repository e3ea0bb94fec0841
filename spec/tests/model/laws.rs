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

#[test]
fn dead_is_still() {
    let scenes = inactive(member(FAR));
    holds_until_doctored(Law::DeadIsStill, Call::Follow, &scenes[..2], STIRRED);
    does_not_apply(Law::DeadIsStill, Call::Follow, &scenes[2..]);
    does_not_apply(Law::DeadIsStill, Call::LateUpdate, &scenes);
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
    holds_until_doctored(law, Call::Follow, &scenes[..2], doctors);
    does_not_apply(law, Call::Follow, &scenes[2..]);
    does_not_apply(law, Call::Follow, &inactive(scenes[0]));
    does_not_apply(law, Call::Follow, &using_abilities(guest(AHEAD)));
    does_not_apply(law, Call::Follow, &using_abilities(stranger(AHEAD)));
    does_not_apply(law, Call::FixedUpdate, &scenes);
}

#[test]
fn jump_needs_ground() {
    let (law, scene) =
        (Law::JumpNeedsGround, stranger(AHEAD).world(|world| world.probe_hit = true));
    let odd = scene.world(|world| world.frame = 3);
    holds_until_doctored(law, Call::LateUpdate, &[scene, odd.with(Erratum::FrameParity)], &[]);
    let unable = [scene.me(|me| me.onground = false), scene.me(|me| me.detect = false), odd];
    does_not_apply(law, Call::Follow, &unable);
    for scene in unable {
        assert_eq!(
            verdict(law, Call::Follow, scene, |scene| scene.effects.jumped = true),
            Verdict::Broken
        );
    }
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
    holds_until_doctored(law, Call::Follow, &[scene], doctors);
    does_not_apply(law, Call::Follow, &[stranger(AHEAD)]);
    does_not_apply(law, Call::LateUpdate, &[scene]);
}

#[test]
fn overridden_is_still() {
    let scenes = inactive(member(FAR));
    holds_until_doctored(Law::OverriddenIsStill, Call::Follow, &scenes[2..], STIRRED);
    does_not_apply(Law::OverriddenIsStill, Call::Follow, &scenes[..2]);
    does_not_apply(Law::OverriddenIsStill, Call::LateUpdate, &scenes);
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
    does_not_apply(law, Call::LateUpdate, &[orphan]);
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
    does_not_apply(law, Call::Follow, &within_reach());
    does_not_apply(law, Call::Follow, &inactive(member(FAR)));
    does_not_apply(law, Call::Follow, &using_abilities(member(FAR)));
    does_not_apply(law, Call::Follow, &using_abilities(guest(FAR)));
}

#[test]
fn near_stays_put() {
    holds_until_doctored(Law::NearStaysPut, Call::Follow, &within_reach(), &STIRRED[..1]);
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
    holds_until_doctored(law, Call::Follow, &returning, doctors);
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
