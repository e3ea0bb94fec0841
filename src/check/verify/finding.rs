//! A call on which the model and the engine differ, or a law breaks.

use super::canary::{Canary, CanaryMeta};
use followspec_calls::explain::{OutcomeDiff, explain_call};
use followspec_calls::record::Writer;
use followspec_calls::{Case, Outcome, OutputSet};
use followspec_common::text::join_with_and;
use followspec_spec::fields::Identical;

#[derive(Clone, Debug)]
pub struct VerifyFailure {
    pub case: Case,
    pub model: Outcome,
    pub engine: Outcome,
    /// The batch or the sequence that the call was part of.
    pub context: Vec<Case>,
    /// The planted bug that it was found with.
    pub canary: Option<Canary>,
}

impl VerifyFailure {
    /// The call and its company as records, with the model's answers.
    pub fn records(&self) -> String {
        let meta = self.canary.map(|canary| serde_json::json!(CanaryMeta { canary }));
        let writer = Writer { meta: meta.as_ref(), ..Writer::default() };
        self.context.iter().map(|case| writer.format_record(case, &case.model()) + "\n").collect()
    }

    pub fn explanation(&self) -> String {
        let mut text = String::new();
        for law in self.case.broken_laws(&self.model) {
            text += &format!("The model breaks {law}.\n");
        }
        for law in self.case.broken_laws(&self.engine) {
            text += &format!("The engine breaks {law}.\n");
        }
        if !self.model.identical(&self.engine) {
            text += "The model and the engine disagree.\n";
            let outputs = OutputSet::diff_outcomes(&self.model, &self.engine);
            let table = OutcomeDiff::new(&self.model, &self.engine, outputs, ["model", "engine"]);
            text += &table.to_string();
            text += &fired_only_by("model", &self.model, &self.engine);
            text += &fired_only_by("engine", &self.engine, &self.model);
        }
        if self.context.len() > 1 {
            text += &format!("The call was one of {} that ran together.\n", self.context.len());
        }
        format!("{text}\n{}", explain_call(&self.case))
    }
}

fn fired_only_by(who: &str, own: &Outcome, other: &Outcome) -> String {
    let rules = join_with_and(own.rules.iter().filter(|&rule| !other.rules.contains(rule)));
    if rules.is_empty() { rules } else { format!("Only the {who} fired {rules}.\n") }
}
