//! The counts of a run of `verify`.

use super::finding::VerifyFailure;
use followspec_calls::{Case, Outcome};
use followspec_spec::fields::Identical;
use followspec_spec::{Law, Rule, Verdict};

/// What has been checked, and what it showed.
#[derive(Debug)]
pub struct VerifyStats {
    pub cases: u64,
    /// Cases in which the model and the engine differ.
    pub disagreements: u64,
    /// Cases in which either breaks a law.
    pub violations: u64,
    /// For each rule, the cases in which it fired.
    pub rules: [u64; Rule::ALL.len()],
    /// For each law, the cases to which it applied.
    pub laws: [u64; Law::ALL.len()],
    /// The first failure.
    pub failure: Option<VerifyFailure>,
}

impl Default for VerifyStats {
    fn default() -> VerifyStats {
        VerifyStats {
            cases: 0,
            disagreements: 0,
            violations: 0,
            rules: [0; _],
            laws: [0; _],
            failure: None,
        }
    }
}

impl VerifyStats {
    /// Adds the tally of later cases.
    pub fn merge(&mut self, later: VerifyStats) {
        self.cases += later.cases;
        self.disagreements += later.disagreements;
        self.violations += later.violations;
        for (sum, more) in self.rules.iter_mut().zip(later.rules) {
            *sum += more;
        }
        for (sum, more) in self.laws.iter_mut().zip(later.laws) {
            *sum += more;
        }
        if self.failure.is_none() {
            self.failure = later.failure;
        }
    }

    /// Each rule's id, and how often it fired.
    pub fn by_rule(&self) -> impl Iterator<Item = (&'static str, u64)> {
        Rule::ALL.iter().map(|rule| rule.id()).zip(self.rules)
    }

    /// Each law's id, and how often it applied.
    pub fn by_law(&self) -> impl Iterator<Item = (&'static str, u64)> {
        Law::ALL.iter().map(|law| law.id()).zip(self.laws)
    }

    /// The ids of the rules that never fired, and of the laws that never applied.
    pub fn unexercised(&self) -> Vec<&'static str> {
        let all = self.by_rule().chain(self.by_law());
        all.filter(|&(_, hits)| hits == 0).map(|(id, _)| id).collect()
    }

    /// Counts one call, and says whether all was well.
    pub(super) fn judge(&mut self, case: &Case, model: &Outcome, engine: &Outcome) -> bool {
        let agree = model.identical(engine);
        // A law sees only input and output, so identical outputs need one verdict between them.
        let mut broken = !agree && case.broken_laws(engine).next().is_some();
        for (law, verdict) in case.law_verdicts(model) {
            self.laws[law as usize] += u64::from(verdict != Verdict::DoesNotApply);
            broken |= verdict == Verdict::Broken;
        }
        for (hits, &rule) in self.rules.iter_mut().zip(Rule::ALL) {
            *hits += u64::from(model.rules.contains(rule));
        }
        self.cases += 1;
        self.disagreements += u64::from(!agree);
        self.violations += u64::from(broken);
        agree && !broken
    }
}
