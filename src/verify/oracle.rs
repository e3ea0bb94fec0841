//! The judgement of a batch of calls. It knows nothing of where they came from.

use super::Finding;
use crate::call::{Case, Outcome};
use crate::engine::Batch;
use crate::spec::fields::Identical;
use crate::spec::{Law, Rule, Verdict};

/// What has been checked, and what it showed.
#[derive(Debug)]
pub struct Agreement {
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
    pub finding: Option<Finding>,
}

impl Default for Agreement {
    fn default() -> Agreement {
        Agreement {
            cases: 0,
            disagreements: 0,
            violations: 0,
            rules: [0; _],
            laws: [0; _],
            finding: None,
        }
    }
}

impl Agreement {
    /// Adds the tally of later cases.
    pub fn add(&mut self, later: Agreement) {
        self.cases += later.cases;
        self.disagreements += later.disagreements;
        self.violations += later.violations;
        let counts = self.rules.iter_mut().chain(&mut self.laws);
        counts.zip(later.rules.into_iter().chain(later.laws)).for_each(|(sum, more)| *sum += more);
        self.finding = self.finding.take().or(later.finding);
    }

    /// The ids of the rules that never fired, and of the laws that never applied.
    pub fn unexercised(&self) -> Vec<&'static str> {
        let rules = Rule::ALL.iter().map(|it| it.id()).zip(self.rules);
        let laws = Law::ALL.iter().map(|it| it.id()).zip(self.laws);
        rules.chain(laws).filter(|&(_, hits)| hits == 0).map(|(id, _)| id).collect()
    }

    /// Counts one call, and says whether all was well.
    pub(super) fn judge(&mut self, case: &Case, model: &Outcome, engine: &Outcome) -> bool {
        let agree = model.identical(engine);
        // A law sees only input and output, so identical outputs need one verdict between them.
        let mut broken = !agree && case.broken_laws(engine).next().is_some();
        for (law, verdict) in case.verdicts(model) {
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

#[derive(Default)]
pub struct Oracle {
    pub batch: Batch,
    /// Plants a bug in the engine's answers, to show that a failure is found and reported.
    pub canary: bool,
    pub tally: Agreement,
}

impl Oracle {
    /// Checks the cases. Neighbours with the same call and reading share a batch.
    pub fn check(&mut self, cases: &[Case]) {
        for together in cases.chunk_by(|a, b| (a.call, a.reading) == (b.call, b.reading)) {
            self.batch.clear();
            together.iter().for_each(|case| self.batch.push(&case.before, &case.world));
            self.batch.run(together[0].call, together[0].reading);
            for index in 0..together.len() {
                self.judge(together, index, index);
            }
        }
    }

    /// Judges one of some cases that belong together, by what the batch has in that place.
    pub(super) fn judge(&mut self, cases: &[Case], index: usize, place: usize) -> Outcome {
        let (model, mut engine) = (cases[index].model(), Outcome::of(&self.batch, place));
        if self.canary && engine.rules.contains(Rule::JumpWall) {
            engine.after.jumpcooldown += 1.0;
        }
        if !self.tally.judge(&cases[index], &model, &engine) && self.tally.finding.is_none() {
            let (case, company) = (cases[index], cases.to_vec());
            self.tally.finding =
                Some(Finding { case, model, engine, company, canary: self.canary });
        }
        model
    }
}
