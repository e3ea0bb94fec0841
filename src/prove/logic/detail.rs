//! How much a solver is told about numbers.

use std::collections::BTreeSet;

use super::circuit::Wire;

const OPAQUE: &str = include_str!("smt/opaque.smt2");
const BITS: &str = include_str!("smt/bits.smt2");
const EXPONENT_BITS: &str = include_str!("smt/exponent-bits.smt2");
const IDENTITIES: &str = include_str!("smt/identities.smt2");
const SIGNS: &str = include_str!("smt/signs.smt2");
pub(super) const ORDER: &str = include_str!("smt/order.smt2");
const SIZES: &str = include_str!("smt/sizes.smt2");

/// All that it is told is true, so what is impossible at any detail is impossible. Only the whole
/// truth makes every answer a real one.
#[derive(Clone, Debug)]
pub enum Detail {
    /// Which numbers are equal, and the identities of arithmetic.
    Identities,
    /// Also the sign and the size of each result.
    Sizes,
    /// The bits of numbers, and so their order, with the identities and the signs.
    Bits,
    /// Also the sizes, the order of results, and the whole truth about these results.
    Refined { exact: BTreeSet<Wire> },
    /// The whole truth about every result, and nothing else.
    Exact,
}

impl Detail {
    /// The definitions that a script begins with.
    pub(super) fn prelude(&self) -> String {
        match self {
            Detail::Identities => [OPAQUE, IDENTITIES].concat(),
            Detail::Sizes => [OPAQUE, IDENTITIES, SIGNS, SIZES].concat(),
            Detail::Bits => [BITS, IDENTITIES, SIGNS].concat(),
            Detail::Refined { .. } => {
                [BITS, EXPONENT_BITS, IDENTITIES, SIGNS, SIZES, ORDER].concat()
            }
            Detail::Exact => BITS.to_owned(),
        }
    }

    /// The sorts of fact that are stated of each result of arithmetic.
    pub(super) fn facts(&self) -> &'static [&'static str] {
        match self {
            Detail::Identities => &["identities"],
            Detail::Bits => &["identities", "signs"],
            Detail::Sizes | Detail::Refined { .. } => &["identities", "signs", "sizes"],
            Detail::Exact => &[],
        }
    }

    pub(super) fn is_exact_about(&self, result: Wire) -> bool {
        match self {
            Detail::Identities | Detail::Sizes | Detail::Bits => false,
            Detail::Refined { exact } => exact.contains(&result),
            Detail::Exact => true,
        }
    }
}
