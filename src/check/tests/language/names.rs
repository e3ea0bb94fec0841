//! Whatever a scenario's condition could say before the language had more than `and`.

use crate::toy::{PARTY, Toy};

#[test]
fn numbers_words_and_rules_may_be_spelt_in_many_ways() {
    for text in [
        "Kabbu.jumps<+5 AND Kabbu.jumps>.5 And Kabbu.jumps!=5.",
        "Kabbu.jumps < 1e3 and Kabbu.jumps > 1E-3 and Kabbu.jumps == 0.2e+1 and Kabbu.jumps>-2.e0",
        "Kabbu.onground == True and Kabbu.dead != TRUE",
        "Kabbu.fired(jump.wall) == 7 and Kabbu.fired( \"jump.wall\" )==7",
        "Kabbu.fired('jump.wall') == 7 and Kabbu.fired(temp.no-player) == 0",
        " Kabbu. jumps\u{a0}==\t2\r\nand\nLeif.jumps == 102 ",
    ] {
        assert!(PARTY.holds(text), "{text}");
    }
}

#[test]
fn a_follower_may_have_any_name() {
    let names = [
        "Mr. Bug",
        "not",
        "true",
        "abs",
        "2",
        "2nd",
        "a and b",
        "x > 1",
        "\"q\"",
        "(a)",
        "[",
        "-",
        "-2",
        "+",
        "",
        ".",
        "カブ",
        "fired",
        "a.fired(b)",
        "a.x",
        "2 and Z",
    ];
    for name in names {
        let toy = Toy(&["Z", name]);
        assert!(toy.holds(&format!("{name}.jumps == 102 and {name}.position.y > 2.5")), "{name}");
        assert!(toy.holds(&format!("not {name}.dead and 101 < ({name}.jumps)")), "{name}");
        assert!(toy.holds(&format!("{name}.fired(jump.wall) > -2.e0 and Z.jumps == 2.")), "{name}");
        assert!(toy.holds("Z.jumps == 2 and Z.jumps > -2 and Z.jumps < 2.5"), "{name}");
    }
}

#[test]
fn the_longest_name_that_fits_wins() {
    let toy = Toy(&["A", "A.position", "not A"]);
    assert!(toy.holds("A.jumps == 2 and A.position.jumps == 102 and not A.jumps == 202"));
}
