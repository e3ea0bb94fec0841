//! What is counted and measured of each follower along the way.

use super::remark::notable_rules;
use super::troupe::Backend;
use followspec_engine::lanes::{LANES, LaneMask, Real};
use followspec_spec::{Rule, Vec3};

/// How a follower has fared so far.
#[derive(Clone, Copy, Debug)]
pub struct FollowerStats {
    pub present: bool,
    /// Where it is, or was when it left.
    pub position: Vec3,
    pub jumps: u32,
    /// Unknown if a port has answered a `late_update` otherwise than the model, and listed no rules.
    pub teleports: Option<u32>,
    pub distance: f32,
    pub max_distance: f32,
}

/// One follower's counts and measures, in every lane.
#[derive(Clone)]
pub struct Counters<R> {
    squared_distance: R,
    squared_peak: R,
    jumps: [u32; LANES],
    firings: Vec<Firings>,
    notable: [u64; LANES],
}

/// How often a rule has fired, in every lane.
#[derive(Clone)]
struct Firings {
    rule: Rule,
    /// Its bit among the notable rules, or 0.
    bit: u64,
    counts: [u32; LANES],
}

impl<R: Real> Counters<R> {
    /// Counting takes time, so only the given rules are counted.
    pub fn new(zero: R, counted: impl Iterator<Item = Rule>) -> Self {
        let mut firings = Vec::new();
        for rule in counted {
            let place = notable_rules().position(|notable| notable == rule);
            let bit = place.map_or(0, |place| 1 << place);
            firings.push(Firings { rule, bit, counts: [0; LANES] });
        }
        Counters {
            squared_distance: zero,
            squared_peak: zero,
            jumps: [0; LANES],
            firings,
            notable: [0; LANES],
        }
    }

    /// Counts what the troupe's last call did, which was this follower's.
    #[cfg_attr(optimised, inline(always))]
    pub fn count(&mut self, troupe: &impl Backend<Real = R>) {
        for lane in troupe.jumped().lanes() {
            self.jumps[lane] += 1;
        }
        for firings in &mut self.firings {
            for lane in troupe.fired(firings.rule).lanes() {
                firings.counts[lane] += 1;
                self.notable[lane] |= firings.bit;
            }
        }
    }

    #[cfg_attr(optimised, inline(always))]
    pub fn measure(&mut self, squared_distance: R) {
        self.squared_distance = squared_distance;
        // A NaN becomes the peak, and stays: it must not pass for a small distance.
        let is_a_number = self.squared_peak.equals(self.squared_peak);
        let is_higher = !squared_distance.at_most(self.squared_peak);
        self.squared_peak.set(is_a_number & is_higher, squared_distance);
    }

    pub fn distance(&self, lane: usize) -> f32 {
        self.squared_distance.get_lane(lane).sqrt()
    }

    pub fn max_distance(&self, lane: usize) -> f32 {
        self.squared_peak.get_lane(lane).sqrt()
    }

    pub fn jumps(&self, lane: usize) -> u32 {
        self.jumps[lane]
    }

    /// A bit for each notable rule that is counted and has fired.
    pub fn notable(&self, lane: usize) -> u64 {
        self.notable[lane]
    }

    /// How often these rules have fired, together. Each must be one of those that are counted.
    pub fn firings(&self, rules: &[Rule], lane: usize) -> u32 {
        let mut total = 0;
        for &rule in rules {
            let firings = self.firings.iter().find(|firings| firings.rule == rule);
            total += firings.expect("the rule is counted").counts[lane];
        }
        total
    }
}
