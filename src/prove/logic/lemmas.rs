//! All that scripts assume of arithmetic, as things to prove.

use std::collections::BTreeSet;

use super::detail::Detail;
use super::gate::Arithmetic;

pub struct Lemma {
    /// In SMT-LIB, of any words `a`, `b` and `r`.
    pub claim: String,
    /// It is unsatisfiable if the claim is true of IEEE 754.
    pub script: String,
}

pub fn lemmas() -> Vec<Lemma> {
    let detail = Detail::Refined { exact: BTreeSet::new() };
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
    for arithmetic in Arithmetic::ALL {
        let name = arithmetic.name();
        let operands = ["a", "b"][..arithmetic.operands()].join(" ");
        let exact = format!("(exact-{name} {operands} r)");
        for facts in detail.facts() {
            claims.push(format!("(=> {exact} ({facts}-{name} {operands} r))"));
        }
        if arithmetic.commutes() {
            claims.push(format!("(=> {exact} (exact-{name} b a r))"));
        }
    }
    let words = "(declare-const a Word) (declare-const b Word) (declare-const r Word)";
    let denial =
        |claim: &str| format!("{}{words} (assert (not {claim})) (check-sat)", detail.prelude());
    claims.into_iter().map(|claim| Lemma { script: denial(&claim), claim }).collect()
}
