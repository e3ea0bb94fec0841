//! quickcheck properties of the basic arithmetic, on arbitrary floats including NaN and infinities.

use followspec_calls::record::{Writer, parse_record_line};
use followspec_calls::{Case, Implementation, is_close};
use followspec_spec::fields::Identical;
use followspec_spec::{Call, Following, Player, Reading, Tag, Vec3};
use quickcheck::{Gen, QuickCheck, Testable};

use crate::effort;

type Triple = (f32, f32, f32);

fn check(property: impl Testable) {
    let cases = effort::cases(3000).into();
    QuickCheck::new()
        .rng(Gen::from_size_and_seed(100, effort::seed()))
        .tests(cases)
        .max_tests(cases)
        .quickcheck(property);
}

fn following(goal: Triple) -> Case {
    let mut case = Case::new(Call::Follow, Reading::DOCUMENTED);
    case.world.following = Some(Following::new(goal.into(), Tag::Player));
    case
}

fn agree(case: &Case) -> bool {
    case.model().identical(&Implementation::engine().run(case))
}

#[test]
fn clamp_is_the_same_in_lanes() {
    fn property(value: f32, high: f32) -> bool {
        let mut case = following((1.0, 0.0, 0.0));
        case.before.velocity.y = value;
        case.before.jumpheight = high;
        agree(&case) && value.is_nan() == case.model().after.velocity.y.is_nan()
    }
    check(property as fn(f32, f32) -> bool);
}

#[test]
fn lerp_is_the_same_in_lanes() {
    fn property(from: Triple, to: Triple, fraction: f32) -> bool {
        let mut case = Case::new(Call::FixedUpdate, Reading::DOCUMENTED);
        case.before.leiffly = true;
        case.before.position = from.into();
        case.world.player.insert(Player::default()).position = to.into();
        [fraction, fraction.fract() * 20.0].into_iter().all(|framestep| {
            case.world.framestep = framestep;
            agree(&case)
        })
    }
    check(property as fn(Triple, Triple, f32) -> bool);
}

#[test]
fn unit_is_the_same_in_lanes_at_every_size() {
    fn property(vector: Triple, exponent: i8) -> bool {
        let power_of_two = f32::from_bits(u32::from(exponent as u8) << 23);
        let mut case = following((Vec3::from(vector) * power_of_two).into());
        case.before.followlimit = f32::INFINITY;
        case.before.followdistance = -1.0;
        case.world.minipause = true;
        agree(&case)
    }
    check(property as fn(Triple, i8) -> bool);
}

#[test]
fn mirroring_the_scene_mirrors_the_walk() {
    fn property(x: i8, y: i8, z: i8) -> bool {
        let [x, y, z] = [x, y, z].map(|sixteenths| f32::from(sixteenths) / 16.0);
        let left = following((x, y, z)).model();
        let right = following((-x, y, z)).model();
        left.rules == right.rules
            && left.after.forcetarget == right.after.forcetarget * Vec3::new(-1.0, 1.0, 1.0)
    }
    check(property as fn(i8, i8, i8) -> bool);
}

#[test]
fn the_changes_in_a_record_rebuild_the_entity() {
    fn property(mut case: Case, bits: u32) -> bool {
        case.before.followoffset = f32::from_bits(bits);
        let record =
            parse_record_line(Writer::default().format_record(&case, &case.model()).as_bytes())
                .unwrap();
        record.case.identical(&case) && record.after.identical(&Some(case.model().after))
    }
    check(property as fn(Case, u32) -> bool);
}

#[test]
fn closeness_is_reflexive_and_symmetric() {
    fn property(a: f32, b: f32) -> bool {
        [0.0, 1e-4, 2.0].into_iter().all(|tolerance| {
            is_close(a, a, tolerance) && is_close(a, b, tolerance) == is_close(b, a, tolerance)
        })
    }
    check(property as fn(f32, f32) -> bool);
}
