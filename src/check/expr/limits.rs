//! Limits on the size of an expression. Within them, no input overflows the stack or exhausts
//! memory.

/// The length of the text. It equals the limit on a scenario file.
pub const MAX_BYTES: usize = 1 << 20;

/// The depth of the syntax tree. A chain of `and` or of `or` is one level, however long it is. In
/// arithmetic, each operator is a level.
pub const MAX_DEPTH: usize = 64;

/// The total number of nodes in copied terms. Scaling a vector copies the factor into each
/// component, so nested scaling would otherwise grow exponentially.
pub const MAX_COPIES: usize = 100_000;

/// The total length of text that `all` and `any` repeat, once for each follower.
pub const MAX_EXPANDED_BYTES: usize = MAX_BYTES;

/// The number of registers: one for each different temporal operator, and one for each scalar
/// inside a `previous`.
pub const MAX_REGISTERS: usize = 10_000;

#[cfg(test)]
mod tests {
    use super::*;
    use crate::expr::test_support::{PARTY, TestResolver};
    use followspec_calls::generator::{RandomSource, Rng};

    /// Windows and browsers give a program 1 MiB of stack. The language gets half of that.
    #[allow(clippy::disallowed_types, reason = "only a new thread can set its stack size")]
    fn on_a_small_stack(test: fn()) {
        std::thread::Builder::new().stack_size(512 << 10).spawn(test).unwrap().join().unwrap();
    }

    /// One expression for each way to nest, at this depth.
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
            around("once(", "Kabbu.dead", ")"),
            around("(first since ", "true", ")"),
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
                let error = PARTY.parse(&text).unwrap_err();
                assert!(error.message.contains("at most 64 operations deep"), "{}", error.message);
                assert!(error.render(&text).len() < 500);
            }
        });
    }

    #[test]
    fn a_chain_may_be_as_long_as_the_text() {
        on_a_small_stack(|| {
            for item in ["Kabbu.jumps == 2 and ", "Kabbu.jumps == 3 or "] {
                let chain = item.repeat(MAX_BYTES / item.len() - 1) + "true";
                assert!(PARTY.holds(&chain));
                let too_long = PARTY.parse(&(item.repeat(2) + &chain)).unwrap_err();
                assert!(too_long.message.contains("at most 1 MiB"));
            }
        });
    }

    #[test]
    fn no_random_token_sequence_panics() {
        let pieces = "Kabbu. é. .x .y jumps dead position tag fired previous( min( same( flat( ( ) [ ] , \
                      + - * / < <= == != = 1 2. .5 1e 'Player' ' \" not and or implies since first once( held( all( any( dot( follower. true “ . (jump.wall)";
        let pieces: Vec<&str> =
            pieces.split(' ').chain([" ", "\n", "Kabbu.dead", "é.jumps"]).collect();
        let resolver = TestResolver(&["Kabbu", "é", "1"]);
        let mut accepted = 0;
        for index in 0..20_000 {
            let random = &mut Rng::new(0, index);
            let text: String = (0..random.below(7)).map(|_| random.pick(&pieces)).collect();
            match resolver.parse(&text) {
                Ok(_) => {
                    assert_ne!(resolver.holds(&text), resolver.holds(&format!("not ({text})")));
                    accepted += 1;
                }
                Err(error) => assert!(error.render(&text).ends_with('^'), "{text}"),
            }
        }
        assert!(accepted > 100);
    }

    #[test]
    fn nested_scaling_is_rejected_before_it_exhausts_memory() {
        let text = format!("{}1{} > 0", "length(Kabbu.position * ".repeat(30), ")".repeat(30));
        assert!(PARTY.parse(&text).unwrap_err().message.contains("scales too many vectors"));
    }

    #[test]
    fn nested_quantifiers_and_many_temporal_operators_are_rejected() {
        let text = format!("{}follower.dead{}", "all(".repeat(40), ")".repeat(40));
        assert!(PARTY.parse(&text).unwrap_err().message.contains("repeat too much"));
        let (premise, parts) =
            ("follower.dead or ".repeat(900), "(true implies true) and ".repeat(900));
        let text = format!("all({premise}true implies {parts}true)");
        assert!(PARTY.parse(&text).unwrap_err().message.contains("repeats too much"));
        let text: String = (0..11_000).map(|n| format!("once(Kabbu.jumps == {n}) or ")).collect();
        assert!(PARTY.parse(&(text + "true")).unwrap_err().message.contains("at most 10,000"));
    }
}
