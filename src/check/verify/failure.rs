//! A failure of differential testing, as records and as an explanation, and the canaries: bugs that
//! are injected to produce such a failure on purpose.

use serde::{Deserialize, Serialize};

use followspec_calls::explain::{OutcomeDiff, explain_call, explain_history};
use followspec_calls::record::{Record, Writer};
use followspec_calls::{Case, History, LawResults, LawSet, Outcome, OutputSet, Step, Trace};
use followspec_common::text::join_with_and;
use followspec_spec::Rule;
use followspec_spec::catalogue::Threshold;
use followspec_spec::fields::Identical;

/// A call on which the model and the engine differ, or a law is violated.
#[derive(Clone, Debug)]
pub struct VerifyFailure {
    pub case: Case,
    pub model: Outcome,
    pub engine: Outcome,
    /// The laws that held on the call before it, in a history.
    pub held: LawSet,
    pub context: Context,
    /// The injected bug that it was found with.
    pub canary: Option<Canary>,
}

/// The calls that a failing one ran with.
#[derive(Clone, Debug)]
pub enum Context {
    Batch(Vec<Case>),
    /// It ends with the failing call.
    History(Vec<Step>),
}

impl VerifyFailure {
    /// The calls of the context as records, with the model's answers.
    pub fn records(&self) -> String {
        let meta = self.canary.map(|canary| serde_json::json!(CanaryMeta { canary }));
        let (cases, name) = match &self.context {
            Context::Batch(cases) => (cases.clone(), None),
            Context::History(steps) => {
                (History::of(steps).calls, (steps.len() > 1).then_some("history"))
            }
        };
        let writer = Writer { meta: meta.as_ref(), name, ..Writer::default() };
        cases.iter().map(|case| writer.format_record(case, &case.model()) + "\n").collect()
    }

    pub fn explanation(&self) -> String {
        let mut text = String::new();
        for law in LawResults::evaluate(&self.model, &self.case, self.held).broken.iter() {
            text += &format!("The model breaks {law}.\n");
        }
        for law in LawResults::evaluate(&self.engine, &self.case, self.held).broken.iter() {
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
        match &self.context {
            Context::Batch(cases) if cases.len() > 1 => {
                text += &format!("The call was one of {} that ran together.\n", cases.len());
            }
            Context::History(steps) if steps.len() > 1 => {
                text +=
                    &format!("The call was the last of these.\n\n{}", explain_history(steps, 1));
            }
            _ => {}
        }
        format!("{text}\n{}", explain_call(&self.case))
    }
}

fn fired_only_by(who: &str, own: &Outcome, other: &Outcome) -> String {
    let rules = join_with_and(own.rules.iter().filter(|&rule| !other.rules.contains(rule)));
    if rules.is_empty() { rules } else { format!("Only the {who} fired {rules}.\n") }
}

/// A bug that is injected into the engine's outcomes, to show that a failure is found, shrunk and
/// reported.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Canary {
    /// A jump at a wall starts too long a cooldown. Any search finds it quickly.
    LongCooldown,
    /// A force move has `>=` for `>`. Only a call that lies exactly on the threshold shows it.
    WrongTie,
}

/// The `meta` of a record that fails only with the canary.
#[derive(Serialize, Deserialize)]
struct CanaryMeta {
    canary: Canary,
}

impl Canary {
    /// The canary that was active when the record was saved.
    pub fn from_record(record: &Record) -> Option<Canary> {
        let meta: CanaryMeta = serde_json::from_str(record.meta.as_ref()?).ok()?;
        Some(meta.canary)
    }

    /// Changes the outcome to what an engine with this bug would give.
    pub(super) fn inject(self, outcome: &mut Outcome, case: &Case) {
        match self {
            Canary::LongCooldown => {
                if outcome.rules.contains(Rule::JumpWall) {
                    outcome.after.jumpcooldown += 1.0;
                }
            }
            Canary::WrongTie => {
                for (nth, compared) in Trace::new(case).comparisons.iter().enumerate() {
                    if compared.threshold == Threshold::Underway && compared.value == compared.limit
                    {
                        *outcome = Trace::with_flipped(case, 1 << nth).outcome;
                    }
                }
            }
        }
    }
}
