//! Both sides of each erratum.

use crate::scene::*;

/// The entity after `follow`: as documented, and with the erratum.
fn sides(scene: Scene, erratum: Erratum) -> [Entity; 2] {
    [scene.follow().me, scene.with(erratum).follow().me]
}

const AHEAD: Vec3 = v(3.0, 0.0, 0.0);

#[test]
fn frame_parity() {
    let walks = |frame| {
        sides(stranger(AHEAD).world(|world| world.frame = frame), Erratum::FrameParity)
            .map(|me| me.forcemove)
    };
    assert_eq!([walks(2), walks(3), walks(-3)], [[true, false], [false, true], [false, true]]);
}

#[test]
fn walk_speed() {
    let pace = |close| {
        let scene = stranger(AHEAD).player(|player| player.forceclosemove = close);
        sides(scene, Erratum::WalkSpeed).map(|me| me.forcemultiplier)
    };
    assert_eq!([pace(false), pace(true)], [[1.25, 4.0], [4.0, 1.25]]);
}

#[test]
fn gap_probe() {
    let rise = |hit| {
        sides(stranger(AHEAD).world(|world| world.probe_hit = hit), Erratum::GapProbe)
            .map(|me| me.velocity.y)
    };
    assert_eq!([rise(true), rise(false)], [[10.0, 0.0], [0.0, 10.0]]);
}

#[test]
fn followjump_default() {
    let readings = [Reading::DOCUMENTED, Reading::DOCUMENTED.with(Erratum::FollowjumpDefault)];
    assert_eq!(readings.map(|reading| Entity::new(reading).followjump), [0.3, 3.0]);
}

#[test]
fn clamp_guard() {
    let rise = |spring, cooldown| {
        let scene = stranger(AHEAD).me(|me| {
            (me.velocity.y, me.springcooldown, me.jumpcooldown) = (25.0, spring, cooldown)
        });
        sides(scene, Erratum::ClampGuard).map(|me| me.velocity.y)
    };
    assert_eq!([rise(true, 0.0), rise(false, 16.0)], [[10.0, 25.0]; 2]);
    assert_eq!([rise(false, 15.0), rise(true, 16.0)], [[10.0; 2], [25.0; 2]]);
}

#[test]
fn camera_level() {
    let [documented, observed] = sides(stranger(v(5.0, 0.0, 0.0)).tilted(), Erratum::CameraLevel);
    near(documented.position, v(5.0, -0.06, 0.08));
    near(observed.position, v(5.0, 0.0, 0.1));
}

#[test]
fn dig_glide() {
    let [documented, observed] =
        sides(member(AHEAD).player(|player| player.digging = true), Erratum::DigGlide);
    near(documented.position, v(3.0, 0.0, 0.5));
    near(observed.position, v(0.3, 0.0, 0.05));
}

#[test]
fn dig_stop() {
    let scene =
        member(AHEAD).player(|player| player.digging = true).me(|me| me.velocity = Vec3::ONE);
    assert_eq!(sides(scene, Erratum::DigStop).map(|me| me.velocity), [Vec3::ZERO, Vec3::Y]);
}

#[test]
fn fly_overrides() {
    let scene = member(AHEAD).player(|player| player.flying = true).me(|me| me.animid = 1);
    let overrides =
        sides(scene, Erratum::FlyOverrides).map(|me| (me.overrideanim, me.overrridejump));
    assert_eq!(overrides, [(false, false), (true, true)]);
}

#[test]
fn fly_gravity() {
    let scene = member(AHEAD).player(|player| player.flying = true).me(|me| me.animid = 1);
    assert_eq!(sides(scene, Erratum::FlyGravity).map(|me| me.gravity), [true, false]);
}

#[test]
fn shield_offset() {
    let scene = member(AHEAD)
        .player(|player| (player.shield, player.sprite_right) = (true, Vec3::NEG_X))
        .world(|world| world.framestep = 4.0);
    let [documented, observed] = sides(scene, Erratum::ShieldOffset);
    near(documented.position, v(11.0, 0.0, 20.4));
    near(observed.position, v(8.5, 0.0, 20.5));
}

#[test]
fn temp_fly_side() {
    let scene = guest(AHEAD)
        .player(|player| player.flying = true)
        .world(|world| world.last_member.flip = true);
    assert_eq!(sides(scene, Erratum::TempFlySide).map(|me| me.position.x), [0.35, -0.35]);
}

#[test]
fn a_reading_is_a_set_of_errata() {
    let two: Reading =
        [Erratum::GapProbe, Erratum::FrameParity, Erratum::GapProbe].into_iter().collect();
    assert_eq!(format!("{two:?}"), r#"{"frame-parity", "gap-probe"}"#);
    assert_eq!(two.without(Erratum::GapProbe), Reading::DOCUMENTED.with(Erratum::FrameParity));
    assert_eq!(two.without(Erratum::DigStop), two);
    assert_eq!(Reading::OBSERVED, Erratum::ALL.iter().copied().collect());
    assert_eq!(Erratum::from_id("dig-stop"), Some(Erratum::DigStop));
}
