//! The levels at which floating-point arithmetic is abstracted for the solver, and the lemmas that
//! show them to be sound.
//!
//! Below [`Abstraction::Exact`], each operation is an uninterpreted function, constrained by the
//! axioms in `smt/`. `--smt` exports those files verbatim, comments included.

use std::collections::BTreeSet;

use super::circuit::Wire;
use super::gate::FloatOp;

const OPAQUE: &str = include_str!("smt/opaque.smt2");
const BITS: &str = include_str!("smt/bits.smt2");
const EXPONENT_BITS: &str = include_str!("smt/exponent-bits.smt2");
const IDENTITIES: &str = include_str!("smt/identities.smt2");
const SIGNS: &str = include_str!("smt/signs.smt2");
const ORDER: &str = include_str!("smt/order.smt2");
const SIZES: &str = include_str!("smt/sizes.smt2");

const AXIOM_FAMILIES: &[&str] = &["identities", "signs", "sizes"];

/// From coarsest to finest. Each over-approximates IEEE 754, so `unsat` at any level is a proof,
/// but only at `Exact` is every model a real counterexample.
#[derive(Clone, Debug)]
pub enum Abstraction {
    /// Words are an uninterpreted sort, and operations obey algebraic identities.
    Identities,
    /// Adds the sign and a bound on the exponent of each result.
    Magnitudes,
    /// Words are bit vectors, so comparisons are exact. The operations in `constrained` have every axiom,
    /// and those in `exact` have IEEE 754 semantics too. Any other may give any result: the axioms of
    /// operations that do not matter would take most of the solver's time.
    Refined { constrained: BTreeSet<Wire>, exact: BTreeSet<Wire> },
    /// IEEE 754 semantics for every operation, and no axioms.
    Exact,
}

impl Abstraction {
    /// The definitions that a script begins with.
    pub(super) fn prelude(&self) -> String {
        match self {
            Abstraction::Identities => [OPAQUE, IDENTITIES].concat(),
            Abstraction::Magnitudes => [OPAQUE, IDENTITIES, SIGNS, SIZES].concat(),
            Abstraction::Refined { .. } => {
                [BITS, EXPONENT_BITS, IDENTITIES, SIGNS, SIZES, ORDER].concat()
            }
            Abstraction::Exact => BITS.to_owned(),
        }
    }

    /// The families of axioms that are instantiated for the operation with this result.
    pub(super) fn axiom_families(&self, result: Wire) -> &'static [&'static str] {
        match self {
            Abstraction::Identities => &AXIOM_FAMILIES[..1],
            Abstraction::Magnitudes => AXIOM_FAMILIES,
            Abstraction::Refined { constrained, .. } if constrained.contains(&result) => {
                AXIOM_FAMILIES
            }
            Abstraction::Refined { .. } | Abstraction::Exact => &[],
        }
    }

    pub(super) fn is_exact(&self, result: Wire) -> bool {
        match self {
            Abstraction::Identities | Abstraction::Magnitudes => false,
            Abstraction::Refined { exact, .. } => exact.contains(&result),
            Abstraction::Exact => true,
        }
    }
}

/// The script with words as bit vectors, since Bitwuzla gives up on an uninterpreted sort. The
/// operations on them stay uninterpreted, so `unsat` is still a proof.
pub fn without_uninterpreted_sort(script: &str) -> String {
    script.replace("(declare-sort Word 0)", "(define-sort Word () (_ BitVec 32))")
}

/// An axiom, as a proof obligation. `.ci/prove` discharges them all.
pub struct Lemma {
    /// An SMT-LIB formula, universally quantified over words.
    pub claim: String,
    /// Unsatisfiable if the claim holds in IEEE 754.
    pub script: String,
}

pub fn lemmas() -> Vec<Lemma> {
    let abstraction = Abstraction::Refined { constrained: BTreeSet::new(), exact: BTreeSet::new() };
    let mut claims = Vec::from(
        [
            "(= (less a b) (fp.lt (ieee a) (ieee b)))",
            "(= (equal a b) (fp.eq (ieee a) (ieee b)))",
            "(= (nan a) (fp.isNaN (ieee a)))",
            "(and (identities-less a b) (sizes-less a b) (sizes-of a))",
            "(and (sizes-negate a (negate a)) (sizes-absolute a (absolute a)))",
        ]
        .map(String::from),
    );
    for op in FloatOp::ALL {
        let name = op.smt_name();
        let operands = ["a", "b"][..op.arity()].join(" ");
        let exact = format!("(exact-{name} {operands} r)");
        for family in AXIOM_FAMILIES {
            claims.push(format!("(=> {exact} ({family}-{name} {operands} r))"));
        }
        if op.is_commutative() {
            claims.push(format!("(=> {exact} (exact-{name} b a r))"));
        }
    }
    let declarations = "(declare-const a Word) (declare-const b Word) (declare-const r Word)";
    let negation = |claim: &str| {
        format!("{}{declarations} (assert (not {claim})) (check-sat)", abstraction.prelude())
    };
    let lemmas = claims.into_iter().map(|claim| Lemma { script: negation(&claim), claim });
    lemmas.chain([order_lemma("add", "fp.add"), order_lemma("multiply", "fp.mul")]).collect()
}

/// Monotonicity is too hard to solve for 32-bit floats, so it is proved for 8-bit ones. IEEE 754
/// rounds the same way at every width.
fn order_lemma(name: &str, operation: &str) -> Lemma {
    let claim = format!("(order-{name} k a ({operation} RNE a k) b ({operation} RNE b k))");
    let script = format!(
        "(define-sort Word () (_ FloatingPoint 4 4))
        (define-fun less ((a Word) (b Word)) Bool (fp.lt a b))
        (define-fun positive ((a Word)) Bool (fp.isPositive a))
        {ORDER}
        (declare-const k Word) (declare-const a Word) (declare-const b Word)
        (assert (not {claim})) (check-sat)"
    );
    Lemma { claim, script }
}
