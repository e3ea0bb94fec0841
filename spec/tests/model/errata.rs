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
        sides(stranger(AHEAD).world(|it| it.frame = frame), Erratum::FrameParity)
            .map(|it| it.forcemove)
    };
    assert_eq!([walks(2), walks(3), walks(-3)], [[true, false], [false, true], [false, true]]);
}

#[test]
fn walk_speed() {
    let pace = |close| {
        let scene = stranger(AHEAD).player(|it| it.forceclosemove = close);
        sides(scene, Erratum::WalkSpeed).map(|it| it.forcemultiplier)
    };
    assert_eq!([pace(false), pace(true)], [[1.25, 4.0], [4.0, 1.25]]);
}

#[test]
fn gap_probe() {
    let rise = |hit| {
        sides(stranger(AHEAD).world(|it| it.probe_hit = hit), Erratum::GapProbe)
            .map(|it| it.velocity.y)
    };
    assert_eq!([rise(true), rise(false)], [[10.0, 0.0], [0.0, 10.0]]);
}

#[test]
fn followjump_default() {
    let readings = [Reading::DOCUMENTED, Reading::DOCUMENTED.with(Erratum::FollowjumpDefault)];
    assert_eq!(readings.map(|it| Entity::new(it).followjump), [0.3, 3.0]);
}

#[test]
fn clamp_guard() {
    let rise = |spring, cooldown| {
        let scene = stranger(AHEAD).me(|it| {
            (it.velocity.y, it.springcooldown, it.jumpcooldown) = (25.0, spring, cooldown)
        });
        sides(scene, Erratum::ClampGuard).map(|it| it.velocity.y)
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
        sides(member(AHEAD).player(|it| it.digging = true), Erratum::DigGlide);
    near(documented.position, v(3.0, 0.0, 0.5));
    near(observed.position, v(0.3, 0.0, 0.05));
}

#[test]
fn dig_stop() {
    let scene = member(AHEAD).player(|it| it.digging = true).me(|it| it.velocity = Vec3::ONE);
    assert_eq!(sides(scene, Erratum::DigStop).map(|it| it.velocity), [Vec3::ZERO, Vec3::Y]);
}

#[test]
fn fly_overrides() {
    let scene = member(AHEAD).player(|it| it.flying = true).me(|it| it.animid = 1);
    let overrides =
        sides(scene, Erratum::FlyOverrides).map(|it| (it.overrideanim, it.overrridejump));
    assert_eq!(overrides, [(false, false), (true, true)]);
}

#[test]
fn fly_gravity() {
    let scene = member(AHEAD).player(|it| it.flying = true).me(|it| it.animid = 1);
    assert_eq!(sides(scene, Erratum::FlyGravity).map(|it| it.gravity), [true, false]);
}

#[test]
fn shield_offset() {
    let scene = member(AHEAD)
        .player(|it| (it.shield, it.sprite_right) = (true, Vec3::NEG_X))
        .world(|it| it.framestep = 4.0);
    let [documented, observed] = sides(scene, Erratum::ShieldOffset);
    near(documented.position, v(11.0, 0.0, 20.4));
    near(observed.position, v(8.5, 0.0, 20.5));
}

#[test]
fn temp_fly_side() {
    let scene = guest(AHEAD).player(|it| it.flying = true).world(|it| it.last_member.flip = true);
    assert_eq!(sides(scene, Erratum::TempFlySide).map(|it| it.position.x), [0.35, -0.35]);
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
