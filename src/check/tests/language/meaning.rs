//! What expressions mean.

use std::hint::black_box;

use followspec_check::expr::Relation;

use crate::toy::{PARTY, read};

#[track_caller]
fn assert_all_hold(texts: &[&str]) {
    for text in texts {
        assert!(PARTY.holds(text), "{text}");
        assert!(!PARTY.holds(&format!("not ({text})")), "not {text}");
    }
}

#[test]
fn operators_bind_in_the_stated_order() {
    assert_all_hold(&[
        "1 + 2 * 3 == 7 and (1 + 2) * 3 == 9",
        "8 - 4 - 2 == 2 and 8 / 4 / 2 == 1",
        "-Kabbu.jumps * 3 == -6 and 1 - -1 == 2 and 3-1 == 2",
        "not 1 > 2",
        "not (not false and false)",
        "true or true and false",
        "not (true or false implies false)",
        "false implies true implies false",
        "not ((false implies true) implies false)",
    ]);
}

#[test]
fn arithmetic_is_single_precision_from_left_to_right() {
    assert_all_hold(&[
        "Kabbu.offset == 0.1",
        "1e8 + 1 - 1e8 == 0 and 1e8 - 1e8 + 1 == 1",
        "Kabbu.frame + 0 == 16777216",
        "Kabbu.jumps / 4 == 0.5",
        "Kabbu.offset < 1e39",
        "abs(-2) == 2 and min(3, 1, 2) == 1 and max(1, 3, 2) == 3",
    ]);
}

#[test]
fn integers_compare_exactly_with_any_literal() {
    assert_all_hold(&[
        "Kabbu.frame == 16777217 and Kabbu.frame != 16777216 and 16777216 < Kabbu.frame",
        "Kabbu.frame != previous(Kabbu.frame) and not same(Kabbu.frame, 16777216)",
        "Kabbu.jumps < 2.00000001 and Kabbu.jumps > 1.99999999 and Kabbu.jumps != 2.00000001",
        "not Kabbu.jumps >= 2.5 and not Kabbu.jumps <= 1.5 and not Kabbu.jumps == 2.5",
        "2.5 >= Kabbu.jumps and 1.5 <= Kabbu.jumps and 2.5 > Kabbu.jumps",
        "Kabbu.jumps < 1e300 and Kabbu.jumps > -1e300",
    ]);
}

#[test]
fn nan_is_unequal_to_everything_and_the_same_as_itself() {
    assert_all_hold(&[
        "Kabbu.nan != Kabbu.nan and not Kabbu.nan <= 0 and not Kabbu.nan > 0",
        "same(Kabbu.nan, -(0 / 0)) and not same(0, -0) and 0 == -0",
        "finite(Kabbu.position) and not finite([1, 1 / 0, 1]) and not finite(Kabbu.nan)",
        "min(Kabbu.nan, 1) == 1 and not finite(max(1, Kabbu.nan))",
    ]);
}

#[test]
fn a_tie_meets_only_the_relations_that_include_it() {
    assert_all_hold(&[
        "0.5 <= 0.5 and 0.5 >= 0.5 and not 0.5 < 0.5 and not 0.5 > 0.5",
        "Kabbu.jumps <= 2 and Kabbu.jumps >= 2 and not Kabbu.jumps < 2 and not Kabbu.jumps > 2",
    ]);
    // A text's `!=` becomes `not` and `==`, so no text asks this.
    assert!(Relation::Unequal.holds(1, 2) && !Relation::Unequal.holds(2, 2));
}

#[test]
fn min_and_max_give_the_second_of_two_that_tie() {
    assert_all_hold(&[
        "same(min(0, -0), -0) and same(min(-0, 0), 0)",
        "same(max(0, -0), -0) and same(max(-0, 0), 0)",
    ]);
}

#[test]
fn vectors_add_scale_and_compare() {
    assert_all_hold(&[
        "Kabbu.position == [3, 0.5, 4] and Kabbu.position != [3, 0.5, 5]",
        "Leif.position - Kabbu.position == [100, 100, 100]",
        "2 * Kabbu.position + -Kabbu.position / 2 == Kabbu.position * 1.5",
        "length(flat(Kabbu.position)) == 5 and (Kabbu.position * 2).y == 1 and [1, 2, 3].z == 3",
        "Kabbu.deltavelocity.y == 8 and Kabbu.deltavelocity.z == 8",
        "Kabbu.deltavelocity == [6, 8] and length(Kabbu.deltavelocity) == 10",
        "flat(Kabbu.deltavelocity) == flat(Kabbu.position) * 2",
        "same(Kabbu.position, Kabbu.position) and not same([0, 0, 0], [0, -0, 0])",
    ]);
}

#[test]
fn flags_and_names_compare() {
    assert_all_hold(&[
        "Kabbu.onground and Kabbu.dead == false and Kabbu.dead != Kabbu.onground",
        "(1 < 2) == Kabbu.onground and same(Kabbu.dead, false)",
        "Kabbu.tag == \"Player\" and 'Untagged' != Kabbu.tag and Kabbu.tag == Leif.tag",
    ]);
}

#[test]
fn previous_takes_any_expression() {
    assert_all_hold(&[
        "previous(Kabbu.jumps) == 1 and previous(previous(Kabbu.jumps)) == 0",
        "previous(Kabbu.position.x + Kabbu.jumps) + Kabbu.jumps == 5",
        "previous(Kabbu.position).z == 3 and previous(Kabbu.jumps < 2) and previous(1) == 1",
    ]);
}

#[test]
fn distances_add_over_and_and_take_the_least_over_or() {
    let from_holding = |text: &str| PARTY.parse(text).unwrap().distances(&read).to_true;
    assert_eq!(from_holding("Kabbu.position.x > 5"), 2.0);
    assert_eq!(from_holding("Kabbu.position.x > 5 and Kabbu.position.z == 1 and Kabbu.dead"), 6.0);
    assert_eq!(from_holding("Kabbu.position.x > 5 or Kabbu.position.z == 1"), 2.0);
    assert_eq!(from_holding("not (Kabbu.position.x < 5 or Kabbu.position.z > 1)"), 5.0);
    assert_eq!(from_holding("Kabbu.position.x < 3.5 implies Kabbu.dead"), 0.5);
    assert_eq!(from_holding("Kabbu.jumps > 4"), 3.0);
    assert_eq!(from_holding("Kabbu.jumps >= 4"), 2.0);
    assert_eq!(from_holding("Kabbu.jumps != 2"), 1.0);
}

#[test]
fn a_failure_gives_the_values_in_the_clauses_that_failed() {
    let text = "Kabbu.position.y > 0.9 and Kabbu.onground and \
                (Leif.dead or length(Leif.position) < previous(Kabbu.jumps)) and Leif.tag != 'Player'";
    let expression = PARTY.parse(text).unwrap();
    assert_eq!(expression.clauses[1].text, "Kabbu.onground");
    assert_eq!(
        expression.describe_values(&read),
        [
            "Kabbu.position.y is 0.5",
            "Leif.dead is false",
            "Leif.position is [103, 100.5, 104]",
            "previous(Kabbu.jumps) is 1",
            "Leif.tag is \"Player\"",
        ]
    );
}

#[test]
fn variables_are_listed_once() {
    let expression = PARTY.parse("Kabbu.position.x > Kabbu.jumps and Kabbu.jumps != 2.5").unwrap();
    assert_eq!(expression.variables().into_iter().map(read).collect::<Vec<f64>>(), [3.0, 2.0]);
}

#[test]
fn only_an_outermost_implies_has_a_premise() {
    let premise = |text: &str| PARTY.parse(text).unwrap().premise().map(|left| left.holds(&read));
    assert_eq!(premise("true and false implies true"), Some(false));
    assert_eq!(premise("(true implies false implies true)"), Some(true));
    assert_eq!(premise("(false implies true) and true"), None);
}

#[test]
fn evaluation_allocates_nothing() {
    let text = "length(Kabbu.position * 2) > 1 and Kabbu.jumps > 0 implies Kabbu.dead == Leif.dead";
    let expression = PARTY.parse(text).unwrap();
    let allocations = allocation_counter::measure(|| {
        black_box((expression.holds(&read), expression.distances(&read)));
    });
    assert_eq!(allocations.count_total, 0);
}
