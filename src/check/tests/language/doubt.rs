//! Verdicts on counts that are known only as "this many, or up to so many more".

use crate::toy::{Known, PARTY, read};

/// Kabbu has jumped from 2 to 4 times. All else is known.
fn verdict(text: &str) -> Option<bool> {
    let doubt = |variable: Known| if read(variable) == 2.0 { 2 } else { 0 };
    PARTY.parse(text).unwrap().formula().eval_three_valued(&read, &doubt)
}

/// What the text says for each of those counts, if it is the same for all.
fn by_trying_each(text: &str) -> Option<bool> {
    let answers = ["2", "3", "4"].map(|count| PARTY.holds(&text.replace("Kabbu.jumps", count)));
    (answers == [answers[0]; 3]).then_some(answers[0])
}

#[test]
fn a_comparison_is_settled_where_every_count_gives_one_answer() {
    // The last two are counts that are known: 7 now, and 4 three frames ago.
    let fired = ["fired(jump.wall)", "previous(previous(previous(fired(jump.wall))))"];
    for limit in ["-1", "1", "2", "3", "4", "5", fired[0], fired[1]] {
        for relation in ["<", "<=", "==", "!=", ">=", ">"] {
            for text in [
                format!("Kabbu.jumps {relation} {limit}"),
                format!("{limit} {relation} Kabbu.jumps"),
            ] {
                assert_eq!(verdict(&text), by_trying_each(&text), "{text}");
            }
        }
    }
}

#[test]
fn a_part_in_doubt_leaves_the_whole_in_doubt_unless_another_settles_it() {
    for joint in ["and", "or", "implies", "==", "!="] {
        for part in ["(Kabbu.jumps == 3)", "(not Kabbu.jumps == 3)", "(not Kabbu.jumps > 9)"] {
            for known in ["true", "false", "Kabbu.onground", "Kabbu.dead"] {
                for text in [format!("{part} {joint} {known}"), format!("{known} {joint} {part}")] {
                    assert_eq!(verdict(&text), by_trying_each(&text), "{text}");
                }
            }
        }
    }
}

#[test]
fn arithmetic_is_judged_only_on_counts_that_are_known() {
    for (text, if_known) in [
        ("COUNT * 2 > 1", true),
        ("1 > abs(-COUNT) + Leif.jumps", false),
        ("length([0, COUNT, Leif.jumps]) > 1", true),
        ("same(COUNT / 2, 0.5)", false),
        ("finite(1 / COUNT)", true),
    ] {
        assert_eq!(verdict(&text.replace("COUNT", "Leif.jumps")), Some(if_known), "{text}");
        assert_eq!(verdict(&text.replace("COUNT", "Kabbu.jumps")), None, "{text}");
    }
}
