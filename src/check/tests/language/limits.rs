//! No expression overflows the stack or fills the memory.

use followspec_calls::generator::{RandomSource, Rng};
use followspec_check::expr::{MAX_BYTES, MAX_DEPTH};

use crate::toy::{PARTY, Toy, read};

/// Windows and browsers give a program 1 MiB of stack. The language gets half of that.
fn on_a_small_stack(test: fn()) {
    std::thread::Builder::new().stack_size(512 << 10).spawn(test).unwrap().join().unwrap();
}

/// Every way to nest, so many times over.
fn nested(depth: usize) -> Vec<String> {
    let around = |open: &str, inner: &str, close: &str| {
        format!("{}{inner}{}", open.repeat(depth), close.repeat(depth))
    };
    vec![
        around("(", "true", ")"),
        around("not ", "true", ""),
        around("true implies ", "true", ""),
        around("(true and ", "true", ")"),
        around("previous(", "Kabbu.dead", ")"),
        around("-", "1", "") + " < 2",
        around("+", "1", "") + " < 2",
        around("abs(", "1", ")") + " < 2",
        around("1 + ", "1", "") + " < 2",
        format!("min({}) < 2", around("1, ", "1", "")),
    ]
}

#[test]
fn nesting_is_allowed_up_to_the_limit_and_refused_beyond() {
    on_a_small_stack(|| {
        for text in nested(MAX_DEPTH - 2) {
            PARTY.holds(&text);
        }
        for text in [nested(MAX_DEPTH + 1), nested(50_000)].concat() {
            let mistake = PARTY.parse(&text).unwrap_err();
            assert!(mistake.message.contains("at most 64 operations deep"), "{}", mistake.message);
            assert!(mistake.render(&text).len() < 500);
        }
    });
}

#[test]
fn a_chain_may_be_as_long_as_the_text() {
    on_a_small_stack(|| {
        for link in ["Kabbu.jumps == 2 and ", "Kabbu.jumps == 3 or "] {
            let chain = link.repeat(MAX_BYTES / link.len() - 1) + "true";
            assert!(PARTY.holds(&chain));
            let too_long = PARTY.parse(&(link.repeat(2) + &chain)).unwrap_err();
            assert!(too_long.message.contains("at most 1 MiB"));
        }
    });
}

#[test]
fn no_jumble_of_words_and_signs_panics() {
    let pieces = "Kabbu. é. .x .y jumps dead position tag fired previous( min( same( flat( ( ) [ ] , \
                  + - * / < <= == != = 1 2. .5 1e 'Player' ' \" not and or implies true “ . (jump.wall)";
    let pieces: Vec<&str> = pieces.split(' ').chain([" ", "\n", "Kabbu.dead", "é.jumps"]).collect();
    let toy = Toy(&["Kabbu", "é", "1"]);
    let mut accepted = 0;
    for index in 0..20_000 {
        let random = &mut Rng::new(0, index);
        let text: String = (0..random.below(7)).map(|_| random.pick(&pieces)).collect();
        match toy.parse(&text) {
            Ok(expression) => {
                assert_eq!(toy.holds(&text), expression.failing_clauses(&read).is_empty());
                accepted += 1;
            }
            Err(mistake) => assert!(mistake.render(&text).ends_with('^'), "{text}"),
        }
    }
    assert!(accepted > 100);
}

#[test]
fn scaling_within_scaling_is_refused_before_it_fills_the_memory() {
    let text = format!("{}1{} > 0", "length(Kabbu.position * ".repeat(30), ")".repeat(30));
    assert!(PARTY.parse(&text).unwrap_err().message.contains("scales too many vectors"));
}
