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
    |it| it.me.position.x += 0.001,
    |it| it.me.velocity.y = -0.0,
    |it| it.me.flip ^= true,
    |it| it.effects.probe = Some(Vec3::ZERO),
];

/// The scene, with following switched off in each of the five ways.
fn inactive(scene: Scene) -> [Scene; 5] {
    [
        scene.me(|it| it.dead = true),
        scene.me(|it| it.iskill = true),
        scene.me(|it| it.overridefollow = true),
        scene.world(|it| it.overridefollower = true),
        scene.world(|it| it.following = None),
    ]
}

fn using_abilities(scene: Scene) -> [Scene; 4] {
    [
        scene.player(|it| it.digging = true),
        scene.player(|it| it.startdig = true),
        scene.player(|it| it.flying = true),
        scene.player(|it| it.shield = true),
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
        |it| it.me.kinematic = false,
        |it| it.me.gravity = true,
        |it| it.me.collider = true,
        |it| it.me.velocity.x = 1.0,
        |it| it.me.velocity.z = 1.0,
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
    let (law, scene) = (Law::JumpNeedsGround, stranger(AHEAD).world(|it| it.probe_hit = true));
    let odd = scene.world(|it| it.frame = 3);
    holds_until_doctored(law, Call::LateUpdate, &[scene, odd.with(Erratum::FrameParity)], &[]);
    let unable = [scene.me(|it| it.onground = false), scene.me(|it| it.detect = false), odd];
    does_not_apply(law, Call::Follow, &unable);
    for scene in unable {
        assert_eq!(
            verdict(law, Call::Follow, scene, |it| it.effects.jumped = true),
            Verdict::Broken
        );
    }
}

#[test]
fn jump_launches() {
    let (law, scene) = (Law::JumpLaunches, stranger(AHEAD).world(|it| it.probe_hit = true));
    let doctors: &[Doctor] = &[
        |it| it.me.velocity.y = 9.0,
        |it| it.me.forcemove = false,
        |it| it.me.kinematic = true,
        |it| it.me.gravity = false,
        |it| it.me.collider = false,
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
    let paused = member(FAR).world(|it| it.pause = true);
    for call in [Call::FixedUpdate, Call::LateUpdate] {
        holds_until_doctored(Law::PauseIsStill, call, &[paused], STIRRED);
        does_not_apply(Law::PauseIsStill, call, &[member(FAR)]);
    }
    does_not_apply(Law::PauseIsStill, Call::Follow, &[paused]);
}

#[test]
fn fault_is_still() {
    let (law, orphan) = (Law::FaultIsStill, guest(FAR).world(|it| it.player = None));
    holds_until_doctored(law, Call::Follow, &[orphan], &[|it| it.effects.fault = None, STIRRED[0]]);
    does_not_apply(law, Call::Follow, &[guest(FAR), stranger(FAR), orphan.me(|it| it.dead = true)]);
    does_not_apply(law, Call::LateUpdate, &[orphan]);
    let invented: Doctor = |it| it.effects.fault = Some(Fault::NoPlayer);
    assert_eq!(
        verdict(law, Call::Follow, orphan.me(|it| it.dead = true), invented),
        Verdict::Broken
    );
}

#[test]
fn settings_are_kept() {
    let doctors: &[Doctor] =
        &[|it| it.me.speed = 6.0, |it| it.me.animid = 9, |it| it.me.hitwall = true];
    let scenes = [member(FAR), member(FAR).me(|it| it.followoffset = f32::NAN)];
    for &call in Call::ALL {
        holds_until_doctored(Law::SettingsAreKept, call, &scenes, doctors);
    }
}

#[test]
fn rest_starts_nothing() {
    let (law, resting) = (Law::RestStartsNothing, member(AHEAD).world(|it| it.frame = 1));
    let doctors: &[Doctor] =
        &[|it| it.me.forcemove = true, |it| it.me.forcetarget.x = 1.0, STIRRED[3]];
    holds_until_doctored(law, Call::Follow, &[resting], doctors);
    holds_until_doctored(law, Call::Follow, &[resting.me(|it| it.forcemove = true)], &doctors[1..]);
    does_not_apply(law, Call::Follow, &[member(AHEAD)]);
    does_not_apply(law, Call::LateUpdate, &[resting]);
}

/// A teleport is due in each of these: the gap is 3² + 3.5², or the height is 21.
fn left_behind() -> Vec<Scene> {
    let goals = [v(4.0, 1.0, 4.5), v(1.0, 22.0, 1.0), v(1.0, -20.0, 1.0)];
    let scenes = goals.into_iter().flat_map(|goal| [stranger(goal), member(goal), guest(goal)]);
    scenes.map(|scene| scene.tilted().me(|it| it.position = Vec3::ONE)).collect()
}

/// No teleport is due: exactly on a limit, in a minipause, or on a resting frame.
fn within_reach() -> [Scene; 5] {
    [
        stranger(v(4.0, 0.0, 2.0)),
        guest(v(2.0, 20.0, 4.0)),
        member(v(0.0, 21.0, 0.0)).world(|it| it.minipause = true),
        member(FAR).world(|it| it.frame = 1),
        stranger(AHEAD).player(|it| it.flying = true),
    ]
}

#[test]
fn teleport_lands_beside() {
    let (law, mut scenes) = (Law::TeleportLandsBeside, left_behind());
    scenes.push(scenes[0].with(Erratum::CameraLevel));
    holds_until_doctored(law, Call::Follow, &scenes, &[STIRRED[0], |it| it.me.velocity.z = 1.0]);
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
    let returning =
        using_abilities(member(AHEAD)).map(|it| it.follow().player(|it| *it = Player::default()));
    let doctors: &[Doctor] = &[
        |it| it.me.kinematic = true,
        |it| it.me.shadow = false,
        |it| it.me.leiffly = true,
        |it| it.me.overrideanim = true,
        |it| it.me.overrridejump = true,
    ];
    holds_until_doctored(law, Call::Follow, &returning, doctors);
    does_not_apply(law, Call::Follow, &using_abilities(member(AHEAD)));
    does_not_apply(law, Call::Follow, &[guest(AHEAD), stranger(AHEAD)]);
}

#[test]
fn speed_is_limited() {
    let law = Law::SpeedIsLimited;
    let scene = member(AHEAD).me(|it| (it.velocity, it.onground) = (v(99.0, -99.0, -99.0), false));
    let doctors: &[Doctor] = &[
        |it| it.me.velocity.x = -10.5,
        |it| it.me.velocity.y = -20.5,
        |it| it.me.velocity.z = 10.5,
    ];
    holds_until_doctored(law, Call::LateUpdate, &[scene, member(AHEAD)], doctors);
    let exempt = [scene.world(|it| it.pause = true), guest(AHEAD).world(|it| it.player = None)];
    does_not_apply(law, Call::LateUpdate, &exempt);
    does_not_apply(law, Call::Follow, &[scene]);
}
