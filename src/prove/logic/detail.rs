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
pub enum Abstraction {
    /// Which numbers are equal, and the identities of arithmetic.
    Identities,
    /// Also the sign and the size of each result.
    Magnitudes,
    /// The bits of numbers, and so their order, with the identities and the signs.
    Bits,
    /// Also the sizes, the order of results, and the whole truth about these results.
    Refined { exact: BTreeSet<Wire> },
    /// The whole truth about every result, and nothing else.
    Exact,
}

impl Abstraction {
    /// The definitions that a script begins with.
    pub(super) fn prelude(&self) -> String {
        match self {
            Abstraction::Identities => [OPAQUE, IDENTITIES].concat(),
            Abstraction::Magnitudes => [OPAQUE, IDENTITIES, SIGNS, SIZES].concat(),
            Abstraction::Bits => [BITS, IDENTITIES, SIGNS].concat(),
            Abstraction::Refined { .. } => {
                [BITS, EXPONENT_BITS, IDENTITIES, SIGNS, SIZES, ORDER].concat()
            }
            Abstraction::Exact => BITS.to_owned(),
        }
    }

    /// The sorts of fact that are stated of each result of arithmetic.
    pub(super) fn axiom_families(&self) -> &'static [&'static str] {
        match self {
            Abstraction::Identities => &["identities"],
            Abstraction::Bits => &["identities", "signs"],
            Abstraction::Magnitudes | Abstraction::Refined { .. } => {
                &["identities", "signs", "sizes"]
            }
            Abstraction::Exact => &[],
        }
    }

    pub(super) fn is_exact(&self, result: Wire) -> bool {
        match self {
            Abstraction::Identities | Abstraction::Magnitudes | Abstraction::Bits => false,
            Abstraction::Refined { exact } => exact.contains(&result),
            Abstraction::Exact => true,
        }
    }
}
