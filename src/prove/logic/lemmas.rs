//! All that scripts assume of arithmetic, as things to prove.

use std::collections::BTreeSet;

use super::detail::{Abstraction, ORDER};
use super::gate::FloatOp;

pub struct Lemma {
    /// In SMT-LIB. It is said of all words.
    pub claim: String,
    /// It is unsatisfiable if the claim is true of IEEE 754.
    pub script: String,
}

pub fn lemmas() -> Vec<Lemma> {
    let detail = Abstraction::Refined { exact: BTreeSet::new() };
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
    for arithmetic in FloatOp::ALL {
        let name = arithmetic.smt_name();
        let operands = ["a", "b"][..arithmetic.arity()].join(" ");
        let exact = format!("(exact-{name} {operands} r)");
        for facts in detail.axiom_families() {
            claims.push(format!("(=> {exact} ({facts}-{name} {operands} r))"));
        }
        if arithmetic.is_commutative() {
            claims.push(format!("(=> {exact} (exact-{name} b a r))"));
        }
    }
    let words = "(declare-const a Word) (declare-const b Word) (declare-const r Word)";
    let denial =
        |claim: &str| format!("{}{words} (assert (not {claim})) (check-sat)", detail.prelude());
    let lemmas = claims.into_iter().map(|claim| Lemma { script: denial(&claim), claim });
    lemmas.chain([order_lemma("add", "fp.add"), order_lemma("multiply", "fp.mul")]).collect()
}

/// IEEE 754 rounds alike at every width. With 32 bits this is beyond a solver, so it gets 8.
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
