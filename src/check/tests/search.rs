//! The search for calls finds rare inputs that satisfy a condition, and finds counterexamples to
//! false properties but never to true ones.

use std::ops::{ControlFlow, Range};

use followspec_calls::record::Writer;
use followspec_calls::{Field, History};
use followspec_check::property::{
    Property, PropertyTallies, PropertyTally, Scope, parse_expression, truth_values,
};
use followspec_check::search::{CallSearch, FindReport, find, test_properties};
use followspec_common::workers::Sequential;
use followspec_spec::{Call, Reading, Rule};

const SEARCH: CallSearch = CallSearch {
    seed: 0,
    reading: Reading::OBSERVED,
    scope: Scope::Ordinary,
    call: None,
    realistic: false,
};

fn search_for(search: CallSearch, text: &str, cases: u64) -> FindReport {
    let condition = parse_expression(text).unwrap_or_else(|error| panic!("{}", error.render(text)));
    find(search, condition, cases, &Sequential, |_| ControlFlow::Continue(()))
}

#[track_caller]
fn assert_found(search: CallSearch, text: &str) {
    let report = search_for(search, text, 50_000);
    let steps = report.found.unwrap_or_else(|| panic!("none found of {text}")).history;
    let (case, record) = (steps[0].case, Writer::default().format_question(&steps[0].case));
    assert!(
        truth_values(&report.condition, &History::new(vec![case]).model()).eq([true]),
        "{text}"
    );
    assert!(search.scope.contains(&case), "{record}");
    assert!(
        Field::all().filter(|field| field.non_default_value(&case).is_some()).count() <= 12,
        "{record}"
    );
}

fn tally(search: CallSearch, text: &str, cases: Range<u64>) -> PropertyTally {
    let empty = PropertyTallies::new(vec![Property::unnamed(parse_expression(text).unwrap())]);
    let mut sample =
        test_properties(search, &empty, cases, &Sequential, |_| ControlFlow::Continue(()));
    sample.tally.tallies.remove(0)
}

#[test]
fn every_rule_is_found() {
    for rule in Rule::ALL {
        assert_found(SEARCH, &format!("fired({rule})"));
    }
}

#[test]
fn rare_conditions_on_inputs_are_found() {
    for text in [
        "before.followlimit == 7.25 and world.frame == 77777 and fired(jump.wall)",
        "before.position == [512.5, -3, 7.125] and fired(default.stop)",
        "before.animid == 4242 and world.following.tag == 'Other' and call == 'late_update'",
        "before.dead and before.talking and before.flip and not before.gravity and world.message \
         and world.player.shield and world.player.dashing and not world.following and world.stealth",
        "before.speed == before.jumpheight and before.jumpheight == before.followjump * 2 \
         and before.followjump == 61.7",
        "length(before.velocity - [100, 200, -300]) < 0.001",
        "length(flat(world.following.position - before.position)) == 123.5 and fired(default.walk)",
        "abs(before.speed - 3.2) < 0.00001 and min(before.forcetimer, before.jumpheight) > 900",
        "before.followdistance == 5000 and fired(default.walk) and not world.minipause",
        "before.animid * 3 + 1 == 1000 and before.speed * before.speed == 1521",
        "before.speed > 77.7 and before.speed < 77.70002 or before.speed > 20000",
        "not finite(1 / (before.speed - 31.25))",
    ] {
        assert_found(SEARCH, text);
    }
}

#[test]
fn rare_conditions_on_outputs_are_found() {
    for text in [
        "fired(teleport.far) and fired(jump.wall)",
        "fired(late.failsafe) and fired(jump.probe) and fired(close.parented)",
        "after.position.x == 123.456 and fired(teleport.far)",
        "effects.jumped and after.velocity.y == 77.7",
        "after.forcetarget == [11, 22, 33] and fired(default.walk)",
        "after.animstate == 555 and before.animstate != 555",
        "after.jumpcooldown == 12.5 and before.jumpcooldown > 100",
        "fired(fixed.move) and after.velocity.x == 1.2345 and after.velocity.z > 40",
        "length(after.position - before.position) > 5000",
        "after.forcemultiplier > 50 and fired(default.walk)",
        "after.scale.x > 0.777 and after.scale.x < 0.7771 and fired(party.dig)",
        "effects.fault and after.offgroundframes == 333",
    ] {
        assert_found(SEARCH, text);
    }
}

#[test]
fn only_extremes_reach_beyond_ordinary_numbers() {
    for text in [
        "before.speed > 10000",
        "before.followlimit == 1e30 and fired(default.walk)",
        "not finite(before.position)",
        "world.framestep != world.framestep and fired(late.cooldowns)",
        "finite(before.velocity) and not finite(after.velocity) and fired(fixed.move)",
    ] {
        assert!(search_for(SEARCH, text, 5000).found.is_none(), "{text}");
        assert_found(CallSearch { scope: Scope::Extremes, ..SEARCH }, text);
    }
}

#[test]
fn a_search_keeps_to_its_call_and_its_reading() {
    let only_late = CallSearch { call: Some(Call::LateUpdate), ..SEARCH };
    let case = search_for(only_late, "fired(jump.wall)", 5000).found.unwrap().last().case;
    assert_eq!((case.call, case.reading), (Call::LateUpdate, Reading::OBSERVED));
    let report = search_for(only_late, "call == 'follow'", 1500);
    assert_eq!((report.found.is_some(), report.cases), (false, 1500));
}

#[test]
fn a_false_property_is_broken_even_at_a_single_value() {
    for text in [
        "before.followlimit == 7.25 implies not fired(teleport.far)",
        "before.speed <= 9.37 implies before.speed < 9.37",
        "before.speed > 100 implies before.speed < 101",
        "before.forcetimer != 1234.5677 or world.frame != -77777",
        "fired(default.walk) implies after.forcemultiplier != 3.21",
        "call == 'follow' implies length(after.position - before.position) < 9000",
        "effects.jumped == fired(jump.wall)",
        "world.player.position.y == 3 implies world.player.digging implies after.digging",
    ] {
        let tally = tally(SEARCH, text, 0..2000);
        let call = tally.calls.counterexample.unwrap_or_else(|| panic!("{text} was not broken"));
        assert_eq!(tally.property.first_broken(&History::of(&call.history).model()), Some(0));
    }
}

#[test]
fn a_true_property_applies_often_and_is_never_broken() {
    for text in [
        "before.dead and call == 'follow' implies same(after.position, before.position)",
        "before.followlimit == 7.25 implies after.followlimit == 7.25",
        "fired(jump.wall) and before.jumpheight == 3.33 implies effects.jumped",
        "fired(teleport.far) and call == 'follow' implies not fired(teleport.height)",
        "not world.player implies world.player.sprite_right == [1, 0, 0]",
        "abs(before.speed) <= 10000 and finite(world.camera.position)",
    ] {
        let tally = tally(SEARCH, text, 0..4000);
        assert!(tally.calls.applied > 400, "{text} applied to {}", tally.calls.applied);
        assert_eq!(tally.calls.broken, 0, "{text}");
    }
}

#[test]
fn shards_divide_the_same_cases() {
    let counts = |cases: Range<u64>| {
        let tally = tally(SEARCH, "fired(default.walk) implies after.flip", cases);
        [tally.calls.applied, tally.calls.broken]
    };
    let [first, second] = [counts(0..1003), counts(1003..2500)];
    assert_eq!([first[0] + second[0], first[1] + second[1]], counts(0..2500));
}

#[test]
fn the_shortest_history_is_found_even_if_every_call_of_it_is_rare() {
    for (text, length) in [
        ("fired(fixed.leif) and once(fired(party.fly.moth)) and previous(fired(party.dig))", 3),
        (
            "previous(previous(fired(jump.wall))) and previous(fired(teleport.height)) and fired(late.failsafe) \
             and not previous(first)",
            3,
        ),
        (
            "previous(previous(world.frame == 77777)) and previous(before.speed == 7.25 and world.frame == 5) and before.speed == 1.5",
            3,
        ),
        ("previous(fired(party.dig)) and not first and before.jumpcooldown == 12.5", 2),
        ("after.position.x == previous(after.position.x) + 123.5 and before.kinematic", 2),
        (
            "once(fired(temp.dig)) and once(fired(party.shield)) and once(fired(fixed.arrive)) and effects.fault",
            4,
        ),
        (
            "(world.framestep == 1 since first and before.offgroundframes == 0 and world.framestep == 1) \
          and not once(effects.jumped) and after.offgroundframes == 5",
            5,
        ),
        ("once(fired(party.dig))", 1),
    ] {
        let report = search_for(SEARCH, text, 200_000);
        let steps = report.found.unwrap_or_else(|| panic!("none found of {text}")).history;
        assert_eq!(steps.len(), length, "{text}");
        let replayed = History::of(&steps).model();
        assert_eq!(truth_values(&report.condition, &replayed).last(), Some(true), "{text}");
        assert!(replayed.iter().all(|step| SEARCH.scope.contains(&step.case)), "{text}");
    }
}

#[test]
fn a_true_property_over_time_applies_often_and_is_never_broken() {
    for text in [
        "(not fired(party.fly.moth)) since fired(party.return) implies not fired(fixed.leif)",
        "not first and previous(after.kinematic) implies same(before.position, previous(after.position))",
        "not first implies before.forcetarget == previous(after.forcetarget)",
    ] {
        let tally = tally(SEARCH, text, 0..4000);
        assert!(tally.calls.applied > 1000, "{text} applied to {}", tally.calls.applied);
        assert_eq!(tally.calls.broken, 0, "{text}");
    }
}
