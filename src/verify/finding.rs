//! A call on which the model and the engine differ, or a law breaks.

use super::Oracle;
use crate::call::{Case, Outcome, Outputs};
use crate::cases::{Keep, shrink};
use crate::explain::{explain_call, explain_difference};
use crate::record::Writer;
use crate::spec::fields::Identical;
use crate::text::listed;

#[derive(Clone, Debug)]
pub struct Finding {
    pub case: Case,
    pub model: Outcome,
    pub engine: Outcome,
    /// The batch or the sequence that the call was part of.
    pub company: Vec<Case>,
    /// It was found with the planted bug switched on.
    pub canary: bool,
}

impl Finding {
    /// The smallest call that fails too. One that fails only in company is left as it is.
    pub fn shrunk(self) -> Finding {
        let mut oracle = Oracle { canary: self.canary, ..Oracle::default() };
        let mut alone = |case: &Case| {
            oracle.batch = Default::default();
            oracle.check(&[*case]);
            oracle.tally.finding.take()
        };
        if alone(&self.case).is_none() {
            return self;
        }
        let smallest = shrink(&self.case, Keep::default(), |case| alone(case).is_some());
        alone(&smallest).unwrap_or(self)
    }

    /// The call and its company as records, with the model's answers.
    pub fn records(&self) -> String {
        let meta = self.canary.then(|| serde_json::json!({"canary": true}));
        let writer = Writer { meta: meta.as_ref(), ..Writer::default() };
        self.company.iter().map(|case| writer.record(case, &case.model()) + "\n").collect()
    }

    pub fn explanation(&self) -> String {
        let mut text = String::new();
        for (who, outcome) in [("model", &self.model), ("engine", &self.engine)] {
            for law in self.case.broken_laws(outcome) {
                text += &format!("The {who} breaks {law}.\n");
            }
        }
        if !self.model.identical(&self.engine) {
            text += "The model and the engine disagree.\n";
            let outputs = Outputs::of_outcomes(&self.model, &self.engine);
            text += &explain_difference(&self.model, &self.engine, outputs, ["model", "engine"]);
            for (who, a, b) in
                [("model", self.model, self.engine), ("engine", self.engine, self.model)]
            {
                let only = listed(a.rules.iter().filter(|&rule| !b.rules.contains(rule)));
                if !only.is_empty() {
                    text += &format!("Only the {who} fired {only}.\n");
                }
            }
        }
        if self.company.len() > 1 {
            text += &format!("The call was one of {} that ran together.\n", self.company.len());
        }
        text + "\n" + &explain_call(&self.case)
    }
}
