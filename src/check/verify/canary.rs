//! Bugs planted in the engine's answers, to show that a failure is found, shrunk and reported.

use serde::{Deserialize, Serialize};

use followspec_calls::record::Record;
use followspec_calls::{Case, Outcome, Trace};
use followspec_spec::Rule;
use followspec_spec::catalogue::Threshold;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Canary {
    /// A jump at a wall starts too long a cooldown. Any search soon meets it.
    LongCooldown,
    /// A force move has `>=` for `>`. Only a call that lies exactly on the threshold shows it.
    WrongTie,
}

/// The `meta` of a record that fails only with the planted bug.
#[derive(Serialize, Deserialize)]
pub struct CanaryMeta {
    pub canary: Canary,
}

impl Canary {
    /// The one that the record was found with.
    pub fn from_record(record: &Record) -> Option<Canary> {
        let meta: CanaryMeta = serde_json::from_str(record.meta.as_ref()?).ok()?;
        Some(meta.canary)
    }

    /// Makes the outcome what an engine with this bug would give.
    pub fn inject(self, outcome: &mut Outcome, case: &Case) {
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
