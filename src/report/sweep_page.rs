//! A sweep as its page reads it.

use serde::Serialize;
use serde_json::value::RawValue;

use super::front_end::SWEEP;
use super::page::{PageTooLargeError, Room, page};
use super::score::ScoreJson;
use followspec_common::json::FieldValue;
use followspec_common::render::shell_quote_flag;
use followspec_common::text::reading_name;
use followspec_common::verdict::{Verdict, VerdictJson};
use followspec_scenario::SweepAxis;
use followspec_sim::{Sweep, VariantResult};
use followspec_spec::fields::Value;

const BYTES_A_VARIANT: u64 = 50;
const BYTES_A_KEY: u64 = 10;
const BYTES_A_SCORE: u64 = 105;

pub struct SweepPage<'a> {
    sweep: Sweep<'a>,
    room: Room,
    variants: Vec<Box<RawValue>>,
}

#[derive(Serialize)]
struct SweepData<'a> {
    title: &'a str,
    reading: String,
    verdict: VerdictJson,
    r#where: Option<&'a str>,
    /// What runs a variant, once it has a `--set` for each key.
    command: &'a str,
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
    /// The flag that gives the key a value, up to the `=`.
    word: String,
    /// Its values 0 and 1 stand for false and true.
    flag: bool,
    from: f64,
    to: f64,
    steps: u64,
}

#[derive(Serialize)]
struct VariantData<'a> {
    values: Vec<Coordinate>,
    failed: &'a [usize],
    followers: Vec<ScoreJson>,
    #[serde(skip_serializing_if = "Option::is_none")]
    frame: Option<u32>,
}

/// A key's value on its axis, with all the digits that `--set` needs to give the same variant.
#[derive(Serialize)]
#[serde(untagged)]
enum Coordinate {
    Seconds(f64),
    Value(FieldValue),
}

impl Coordinate {
    fn of(vary: &SweepAxis, step: u64) -> Coordinate {
        if let Some(time) = vary.time(step) {
            return Coordinate::Seconds(time.seconds());
        }
        Coordinate::Value(FieldValue(match vary.value(step) {
            Value::Flag(flag) => Value::Integer(flag.into()),
            number => number,
        }))
    }
}

impl<'a> SweepPage<'a> {
    /// An empty page for a sweep that will run so many variants.
    pub fn new(sweep: Sweep<'a>, variants: u64) -> Result<Self, PageTooLargeError> {
        let scenario = sweep.scenario;
        let each = BYTES_A_VARIANT
            + BYTES_A_KEY * scenario.sweep_axes.len() as u64
            + BYTES_A_SCORE * scenario.setup.followers.len() as u64;
        // How many a condition will keep is not known until they have run.
        let sure = if sweep.watched.is_none() { variants } else { 0 };
        let room = Room::for_about(sure * each, "use --where, --shard or --csv")?;
        Ok(SweepPage { sweep, room, variants: Vec::new() })
    }

    pub fn add(&mut self, summary: &VariantResult) -> Result<(), PageTooLargeError> {
        let mut values = Vec::new();
        for (vary, step) in self.sweep.scenario.axis_steps(summary.variant) {
            values.push(Coordinate::of(vary, step));
        }
        self.variants.push(self.room.pack(&VariantData {
            values,
            failed: &summary.failed,
            followers: summary.stats.iter().map(ScoreJson::from).collect(),
            frame: summary.first_held,
        })?);
        Ok(())
    }

    pub fn to_html(&self, title: &str, command: &str, verdict: &Verdict) -> String {
        let scenario = self.sweep.scenario;
        let mut keys = Vec::new();
        for vary in &scenario.sweep_axes {
            keys.push(KeyData {
                key: &vary.name,
                word: shell_quote_flag("--set", &vary.name),
                flag: matches!(vary.value(0), Value::Flag(_)),
                from: vary.from,
                to: vary.to,
                steps: vary.steps,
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
            expectations,
            keys,
            followers: &scenario.names.followers,
            variants: &self.variants,
        };
        page(&SWEEP, &data)
    }
}
