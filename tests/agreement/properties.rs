//! proptest properties of single calls and of histories, on both implementations.

use followspec_calls::generator::FloatInput;
use followspec_calls::{Case, History, Implementation, LawResults, LawSet, Outcome};
use followspec_check::verify::DifferentialTester;
use followspec_spec::fields::Identical;
use followspec_spec::{
    Call, Entity, Erratum, Following, Law, Player, Reading, Tag, Vec3, Verdict, World,
};
use proptest::prelude::*;

use crate::effort::config;

pub fn case_from_parts((call, reading, world, before): (Call, Reading, World, Entity)) -> Case {
    Case { call, reading, world, before }
}

/// Calls from `verify`'s generator, and calls whose inputs are drawn independently of it.
fn case() -> impl Strategy<Value = Case> {
    prop_oneof![any::<Case>(), any::<(Call, Reading, World, Entity)>().prop_map(case_from_parts)]
}

fn on_both(case: &Case) -> [Outcome; 2] {
    [case.model(), Implementation::engine().run(case)]
}

/// Changes the case so that it meets the law's precondition.
fn with_precondition(law: Law, mut case: Case) -> Case {
    let decides = i32::from(case.reading.has(Erratum::FrameParity));
    let entity = &mut case.before;
    let world = &mut case.world;
    entity.dead = false;
    entity.iskill = false;
    entity.overridefollow = false;
    world.overridefollower = false;
    entity.tempfollower = false;
    world.pause = false;
    world.frame = decides;
    case.call = Call::Follow;
    let goal = world.following.get_or_insert_default();
    let player = world.player.get_or_insert_default();
    player.digging = false;
    player.startdig = false;
    player.flying = false;
    player.shield = false;
    goal.tag = Tag::PFollower;
    match law {
        Law::DeadIsStill => entity.iskill = true,
        Law::DeadStaysPut => (entity.dead, entity.forcemove, entity.leiffly) = (true, false, false),
        Law::DiggingIsKinematic | Law::DiggerStaysKinematic => player.startdig = true,
        Law::JumpNeedsGround | Law::JumpLaunches => {
            entity.position = Vec3::ZERO;
            goal.position = Vec3::X;
            entity.followdistance = 0.5;
            entity.onground = true;
            entity.detect = true;
            world.probe_hit = !case.reading.has(Erratum::GapProbe);
        }
        Law::OverriddenIsStill => entity.overridefollow = true,
        Law::PauseIsStill => {
            case.call = Call::LateUpdate;
            world.pause = true;
        }
        Law::FaultIsStill => {
            entity.tempfollower = true;
            world.player = None;
        }
        Law::RestStartsNothing | Law::FrameParity => world.frame += 1,
        Law::TeleportLandsBeside => {
            entity.position = Vec3::ZERO;
            goal.position = Vec3::ONE;
            entity.followlimit = 1.5;
        }
        Law::NearStaysPut => {
            entity.followlimit = f32::INFINITY;
            world.minipause = true;
        }
        Law::SpeedIsLimited => case.call = Call::LateUpdate,
        Law::StepOnlySteers => case.call = Call::FixedUpdate,
        Law::WalkHeadsForTarget => {
            case.call = Call::FixedUpdate;
            entity.forcemove = true;
            entity.position = Vec3::ZERO;
            entity.forcetarget = Vec3::ONE;
            entity.speed = 5.0;
            entity.forcemultiplier = 1.25;
        }
        Law::ArrivalStands => {
            case.call = Call::FixedUpdate;
            entity.forcemove = true;
            entity.forcetarget = entity.position;
        }
        Law::OutputsAreFinite => {
            for lever in FloatInput::all() {
                if lever.get(&case).is_some_and(|number| number.is_nan() || number.abs() > 1e4) {
                    lever.set(&mut case, 1e4);
                }
            }
        }
        _ => {}
    }
    case
}

/// One frame at 50 a second, on an endless floor.
fn frame(implementation: &mut Implementation, case: &mut Case) {
    for call in [Call::FixedUpdate, Call::LateUpdate] {
        case.call = call;
        case.before = implementation.run(case).after;
        if call == Call::FixedUpdate {
            case.before.position += case.before.velocity * Vec3::new(0.02, 0.0, 0.02);
        }
    }
    case.world.frame += 1;
}

proptest! {
    #![proptest_config(config(1500))]

    #[test]
    fn the_implementations_agree_and_break_no_law(case in case()) {
        let [model, engine] = on_both(&case);
        prop_assert!(model.identical(&engine), "{model:?}\n{engine:?}");
        prop_assert_eq!(LawResults::evaluate(&model, &case, LawSet::EMPTY).broken.iter().next(), None);
    }

    #[test]
    fn each_law_holds_where_it_applies(case in case()) {
        for &law in Law::ALL {
            let case = with_precondition(law, case);
            for outcome in on_both(&case) {
                let verdict = LawResults::evaluate(&outcome, &case, LawSet::EMPTY).verdict(law);
                prop_assert_eq!(verdict, Verdict::Holds, "{}", law);
            }
        }
    }
}

proptest! {
    #![proptest_config(config(120))]

    #[test]
    fn they_agree_and_break_no_law_on_every_call_of_a_history(history: History) {
        let mut tester = DifferentialTester::default();
        tester.check_history(&history);
        prop_assert_eq!(tester.stats.cases, history.calls.len() as u64);
        prop_assert!(tester.stats.failure.is_none(), "{}", tester.stats.failure.unwrap().explanation());
    }

    #[test]
    fn the_follower_of_a_leader_who_stands_still_comes_to_rest(
        reading: Reading,
        x in -8.0_f32..8.0,
        z in -8.0_f32..8.0,
        followoffset in 0.0_f32..=1.0,
    ) {
        for mut implementation in [Implementation::Model, Implementation::engine()] {
            let mut case = Case::new(Call::LateUpdate, reading);
            case.before.position = Vec3::new(x, 0.0, z);
            case.before.followoffset = followoffset;
            case.world.following = Some(Following::new(Vec3::ZERO, Tag::Player));
            case.world.player = Some(Player::default());
            for _ in 0..150 {
                frame(&mut implementation, &mut case);
            }
            let entity = case.before;
            prop_assert!(!entity.forcemove && entity.animstate == entity.basestate, "{entity:?}");
            prop_assert!(entity.velocity.x.hypot(entity.velocity.z) < 1e-6, "{entity:?}");
            prop_assert!(entity.position.length_squared() <= entity.followdistance, "{entity:?}");
        }
    }

    #[test]
    fn after_any_abilities_a_member_grows_back_to_its_full_size(
        reading: Reading,
        abilities in prop::collection::vec(any::<[bool; 3]>(), 1..40),
    ) {
        let mut case = Case::new(Call::LateUpdate, reading);
        case.world.following = Some(Following::new(Vec3::X, Tag::Player));
        for flags in abilities.into_iter().chain([[false; 3]; 100]) {
            let player = case.world.player.insert(Player::default());
            [player.digging, player.flying, player.shield] = flags;
            let [model, engine] = on_both(&case);
            prop_assert!(model.identical(&engine));
            case.before = model.after;
        }
        let entity = case.before;
        prop_assert!(entity.scale.abs_diff_eq(Vec3::ONE, 1e-4) && entity.spin == Vec3::ZERO, "{entity:?}");
    }
}
