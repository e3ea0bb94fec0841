//! The plumbing that every comparison of two answers rests on.

use followspec_spec::fields::Identical;

use crate::scene::*;

#[test]
fn a_set_of_rules_keeps_the_catalogues_order() {
    let rules: Rules = [Rule::JumpWall, Rule::FollowSkip, Rule::JumpWall].into_iter().collect();
    assert_eq!(format!("{rules:?}"), r#"{"follow.skip", "jump.wall"}"#);
}

#[test]
fn effects_are_identical_only_to_themselves() {
    let mut all = [Effects::default(); 6];
    all[1].jumped = true;
    all[2].fault = Some(Fault::NoPlayer);
    all[3].probe = Some(Vec3::ZERO);
    all[4].probe = Some(-Vec3::ZERO);
    all[5].probe = Some(Vec3::NAN);
    for (i, a) in all.iter().enumerate() {
        for (j, b) in all.iter().enumerate() {
            assert_eq!(a.identical(b), i == j, "{a:?} {b:?}");
        }
    }
}
