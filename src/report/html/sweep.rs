//! The page of `sweep --html`, which charts the variants. `web/sweep/data.js` has the same types for
//! the scripts.

use serde::Serialize;
use serde_json::value::RawValue;

use super::{PageTooLargeError, SizeBudget, render};
use followspec_common::json::FieldValue;
use followspec_common::shell::shell_quote_flag;
use followspec_common::text::reading_name;
use followspec_common::verdict::{Verdict, VerdictJson};
use followspec_scenario::SweepAxis;
use followspec_sim::{FollowerStats, Sweep, VariantResult};
use followspec_spec::Law;
use followspec_spec::fields::Value;

// Typical sizes in JSON.
const BYTES_PER_VARIANT: u64 = 50;
const BYTES_PER_KEY: u64 = 10;
const BYTES_PER_FOLLOWER: u64 = 105;

pub struct SweepPage<'a> {
    sweep: Sweep<'a>,
    budget: SizeBudget,
    variants: Vec<Box<RawValue>>,
}

#[derive(Serialize)]
struct SweepData<'a> {
    title: &'a str,
    reading: String,
    verdict: VerdictJson,
    r#where: Option<&'a str>,
    /// The command that runs a variant, without the `--set` for each key.
    command: &'a str,
    /// The command line of the port that made the calls, if any.
    port: Option<&'a str>,
    expectations: Vec<ExpectationData<'a>>,
    keys: Vec<KeyData<'a>>,
    followers: &'a [String],
    variants: &'a [Box<RawValue>],
}

#[derive(Serialize)]
struct ExpectationData<'a> {
    line: usize,
    that: &'a str,
}

#[derive(Serialize)]
struct KeyData<'a> {
    key: &'a str,
    /// The `--set` flag for this key, up to the `=`.
    word: String,
    /// The key is a boolean, written as 0 or 1.
    flag: bool,
    from: f64,
    to: f64,
    steps: u64,
    /// Its value at each step, unless it takes a range.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    list: Vec<AxisValue>,
}

#[derive(Serialize)]
struct VariantData<'a> {
    values: Vec<AxisValue>,
    failed: &'a [usize],
    #[serde(skip_serializing_if = "Vec::is_empty")]
    broken_laws: Vec<&'static str>,
    followers: &'a [FollowerStats],
    #[serde(skip_serializing_if = "Option::is_none")]
    frame: Option<u32>,
}

/// A key's value on its axis, with all the digits that `--set` needs to give the same variant.
#[derive(Serialize)]
#[serde(untagged)]
enum AxisValue {
    Seconds(f64),
    Value(FieldValue),
}

impl AxisValue {
    fn new(axis: &SweepAxis, step: u64) -> AxisValue {
        if let Some(time) = axis.time(step) {
            return AxisValue::Seconds(time.seconds());
        }
        AxisValue::Value(FieldValue(match axis.value(step) {
            Value::Flag(flag) => Value::Integer(flag.into()),
            number => number,
        }))
    }
}

impl<'a> SweepPage<'a> {
    /// An empty page for a sweep that will run this many variants.
    pub fn new(sweep: Sweep<'a>, variants: u64) -> Result<Self, PageTooLargeError> {
        let scenario = sweep.scenario;
        let per_variant = BYTES_PER_VARIANT
            + BYTES_PER_KEY * scenario.sweep_axes.len() as u64
            + BYTES_PER_FOLLOWER * scenario.setup.followers.len() as u64;
        // How many variants `--where` keeps is unknown until they have run.
        let kept = if sweep.watched.is_none() { variants } else { 0 };
        let budget = SizeBudget::for_estimate(kept * per_variant, "use --where, --shard or --csv")?;
        Ok(SweepPage { sweep, budget, variants: Vec::new() })
    }

    pub fn add(&mut self, result: &VariantResult) -> Result<(), PageTooLargeError> {
        let steps = self.sweep.scenario.axis_steps(result.variant);
        self.variants.push(self.budget.serialize(&VariantData {
            values: steps.map(|(axis, step)| AxisValue::new(axis, step)).collect(),
            failed: &result.failed,
            broken_laws: result.broken_laws.iter().map(Law::id).collect(),
            followers: &result.stats,
            frame: result.first_held,
        })?);
        Ok(())
    }

    pub fn to_html(
        &self,
        title: &str,
        command: &str,
        port: Option<&str>,
        verdict: &Verdict,
    ) -> String {
        let scenario = self.sweep.scenario;
        let mut keys = Vec::new();
        for axis in &scenario.sweep_axes {
            keys.push(KeyData {
                key: &axis.name,
                word: shell_quote_flag("--set", &axis.name),
                flag: matches!(axis.value(0), Value::Flag(_)),
                from: axis.from,
                to: axis.to,
                steps: axis.steps,
                list: (0..axis.list.len() as u64).map(|step| AxisValue::new(axis, step)).collect(),
            });
        }
        let mut expectations = Vec::new();
        for expectation in &scenario.expectations {
            let that = &expectation.condition.text;
            expectations.push(ExpectationData { line: expectation.line, that });
        }
        let data = SweepData {
            title,
            reading: reading_name(scenario.reading),
            verdict: verdict.to_json(),
            r#where: self.sweep.watched.map(|condition| condition.text.as_str()),
            command,
            port,
            expectations,
            keys,
            followers: &scenario.names.followers,
            variants: &self.variants,
        };
        render("web/sweep", &data)
    }
}
