//! No expression overflows the stack or fills the memory.

use followspec::language::{MAX_BYTES, MAX_DEPTH};

use crate::toy::PARTY;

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
            assert!(mistake.show(&text).len() < 500);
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
fn scaling_within_scaling_is_refused_before_it_fills_the_memory() {
    let text = format!("{}1{} > 0", "length(Kabbu.position * ".repeat(30), ")".repeat(30));
    assert!(PARTY.parse(&text).unwrap_err().message.contains("scales too many vectors"));
}
