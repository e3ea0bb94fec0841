//! Running statistics of each follower: its jumps, the rules that it has fired, and its distance
//! from its target. Conditions such as `Kabbu.jumps == 0` and the reports' tables read them.

use followspec_common::json::FieldValue;
use followspec_common::text::ShortFloat;
use followspec_engine::lanes::{LANES, LaneMask, Real};
use followspec_scenario::{Measure, Quantity};
use followspec_spec::catalogue::RuleKind;
use followspec_spec::{Rule, Rules, Vec3};
use serde::{Serialize, Serializer};

use crate::backend::Backend;

/// Whether the rule is a jump, a teleport or the failsafe.
pub fn is_notable(rule: Rule) -> bool {
    matches!(rule.entry().kind, RuleKind::Jump | RuleKind::Teleport) || rule == Rule::LateFailsafe
}

pub fn notable_rules() -> impl Iterator<Item = Rule> {
    Rule::ALL.iter().copied().filter(|&rule| is_notable(rule))
}

/// One follower's statistics so far, in one lane. It serialises as a follower of a JSON report.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct FollowerStats {
    /// Where it is, or was when it left.
    #[serde(serialize_with = "serialize_vector")]
    pub position: Vec3,
    pub jumps: u32,
    /// Unknown if a port's `late_update` has differed from the model's and listed no rules.
    pub teleports: Option<u32>,
    #[serde(skip)]
    pub distance: f32,
    #[serde(serialize_with = "serialize_float")]
    pub max_distance: f32,
    pub present: bool,
}

fn serialize_vector<S: Serializer>(&vector: &Vec3, to: S) -> Result<S::Ok, S::Error> {
    FieldValue(vector.into()).serialize(to)
}

fn serialize_float<S: Serializer>(&number: &f32, to: S) -> Result<S::Ok, S::Error> {
    ShortFloat(number).serialize(to)
}

/// One follower's counters, in every lane.
#[derive(Clone)]
pub struct Counters<R: Real> {
    squared_distance: R,
    max_squared_distance: R,
    pub jumps: [u32; LANES],
    /// The lanes in which it has jumped in this frame.
    pub jumped: R::Mask,
    rules: Vec<RuleCounter>,
    /// A bit for each of the [`notable_rules`] that is counted and has fired.
    pub notable_bits: [u64; LANES],
}

#[derive(Clone)]
struct RuleCounter {
    rule: Rule,
    /// Its bit in `notable_bits`, or 0 if it is not notable.
    bit: u64,
    counts: [u32; LANES],
}

impl<R: Real> Counters<R> {
    /// Counting takes time, so only teleports and the rules that these quantities need are counted.
    pub fn new(zero: R, quantities: &[Quantity]) -> Self {
        let needed = quantities.iter().flat_map(Quantity::rules);
        let counted: Rules = needed.chain(Measure::Teleports.rules()).copied().collect();
        let mut rules = Vec::new();
        for rule in counted.iter() {
            let index = notable_rules().position(|notable| notable == rule);
            let bit = index.map_or(0, |index| 1 << index);
            rules.push(RuleCounter { rule, bit, counts: [0; LANES] });
        }
        Counters {
            squared_distance: zero,
            max_squared_distance: zero,
            jumps: [0; LANES],
            jumped: LaneMask::NONE,
            rules,
            notable_bits: [0; LANES],
        }
    }

    /// Counts the backend's last call, which must be this follower's.
    #[cfg_attr(optimised, inline(always))]
    pub fn record_call(&mut self, backend: &impl Backend<Real = R>) {
        for lane in backend.jumped().lanes() {
            self.jumps[lane] += 1;
            self.jumped.raise(LaneMask::only(lane));
        }
        for counter in &mut self.rules {
            for lane in backend.fired(counter.rule).lanes() {
                counter.counts[lane] += 1;
                self.notable_bits[lane] |= counter.bit;
            }
        }
    }

    #[cfg_attr(optimised, inline(always))]
    pub fn record_distance(&mut self, squared_distance: R) {
        self.squared_distance = squared_distance;
        // A NaN becomes the maximum and stays, so that it cannot pass for a small distance.
        let is_a_number = self.max_squared_distance.equals(self.max_squared_distance);
        let is_higher = !squared_distance.at_most(self.max_squared_distance);
        self.max_squared_distance.set(is_a_number & is_higher, squared_distance);
    }

    pub fn distance(&self, lane: usize) -> f32 {
        self.squared_distance.get_lane(lane).sqrt()
    }

    pub fn max_distance(&self, lane: usize) -> f32 {
        self.max_squared_distance.get_lane(lane).sqrt()
    }

    /// How often these rules have fired in total. Each must be one that is counted.
    pub fn firings(&self, rules: &[Rule], lane: usize) -> u32 {
        let mut total = 0;
        for &rule in rules {
            let counter = self.rules.iter().find(|counter| counter.rule == rule);
            total += counter.expect("the rule is counted").counts[lane];
        }
        total
    }
}
