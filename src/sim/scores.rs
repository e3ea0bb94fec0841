//! What is counted and judged along the way.

use std::ops::RangeInclusive;

use super::real::{Flag, Real, get_point};
use super::simulation::Simulation;
use super::stage::{Stage, number};
use crate::lanes::LANES;
use crate::scenario::{Condition, Expectation, Quantity, Scenario, Slot};
use crate::spec::{Player, Rule, Vec3};

const TELEPORTS: [Rule; 2] = [Rule::TeleportFar, Rule::TeleportHeight];

type Counts = [u32; LANES];

pub struct Scores<'a, R: Real> {
    pub last_frame: u32,
    /// The rules that are counted: the teleports, and those that a condition asks about.
    rules: Vec<Rule>,
    followers: Vec<Tracks<R>>,
    /// For each expectation, its frames, and the lanes in which it has failed.
    expectations: Vec<(RangeInclusive<u32>, R::Flag)>,
    /// The first failure of each expectation, if there is only one lane.
    pub failures: Vec<Failure>,
    watched: Option<&'a Condition>,
    first_held: [Option<u32>; LANES],
}

#[derive(Clone)]
struct Tracks<R> {
    squared_distance: R,
    peak: R,
    jumps: Counts,
    fired: Vec<Counts>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Failure {
    /// An index into the scenario's expectations.
    pub expectation: usize,
    pub frame: u32,
    /// The values of the comparisons that did not hold.
    pub found: Vec<String>,
    /// The follower that the first of them is about.
    pub who: Option<usize>,
}

/// How one variant ended.
#[derive(Clone, Debug)]
pub struct Summary {
    pub failed: usize,
    pub followers: Vec<Score>,
    /// The first frame on which the watched condition held.
    pub first_held: Option<u32>,
}

#[derive(Clone, Copy, Debug)]
pub struct Score {
    pub position: Vec3,
    pub jumps: u32,
    pub teleports: u32,
    pub distance: f32,
    pub max_distance: f32,
}

impl<'a, R: Real> Scores<'a, R> {
    pub fn new(scenario: &'a Scenario, zero: R, watched: Option<&'a Condition>) -> Self {
        let mut rules = TELEPORTS.to_vec();
        let conditions = scenario.expectations.iter().map(|it| &it.condition).chain(watched);
        for clause in conditions.flat_map(|it| &it.clauses) {
            match clause.quantity {
                Quantity::Fired(_, rule) if !rules.contains(&rule) => rules.push(rule),
                _ => {}
            }
        }
        let last_frame = scenario.frames();
        let frame = |time| scenario.fps.frame_at(time).min(last_frame);
        let frames = |it: &Expectation| {
            it.during.map_or(last_frame..=last_frame, |(from, until)| frame(from)..=frame(until))
        };
        let tracks = Tracks {
            squared_distance: zero,
            peak: zero,
            jumps: [0; _],
            fired: vec![[0; _]; rules.len()],
        };
        Scores {
            last_frame,
            rules,
            followers: vec![tracks; scenario.setup.followers.len()],
            expectations: scenario
                .expectations
                .iter()
                .map(|it| (frames(it), R::Flag::NONE))
                .collect(),
            failures: Vec::new(),
            watched,
            first_held: [None; _],
        }
    }

    /// Counts what the follower's last call did.
    #[inline(always)]
    pub fn count(&mut self, who: usize, stage: &impl Stage<Real = R>) {
        let tracks = &mut self.followers[who];
        stage.jumped().lanes().for_each(|lane| tracks.jumps[lane] += 1);
        for (&rule, counts) in self.rules.iter().zip(&mut tracks.fired) {
            stage.fired(rule).lanes().for_each(|lane| counts[lane] += 1);
        }
    }
}

impl<R: Real> Tracks<R> {
    fn teleports(&self, lane: usize) -> u32 {
        self.fired[..TELEPORTS.len()].iter().map(|counts| counts[lane]).sum()
    }
}

impl<S: Stage> Simulation<'_, S> {
    #[inline(always)]
    pub(super) fn end_frame(&mut self) {
        for (who, tracks) in self.scores.followers.iter_mut().enumerate() {
            let own = self.stage.body(who).position;
            let ahead = match self.links[who].follows {
                Some((ahead, _)) => self.stage.body(ahead).position,
                None => self.leader.body.position,
            };
            let (x, z) = (ahead[0] - own[0], ahead[2] - own[2]);
            tracks.squared_distance = x * x + z * z;
            tracks.peak.take(tracks.peak.less(tracks.squared_distance), tracks.squared_distance);
        }
        for index in 0..self.scores.expectations.len() {
            if self.scores.expectations[index].0.contains(&self.frame) {
                self.judge(index);
            }
        }
        if let Some(condition) = self.scores.watched {
            for lane in self.holds(condition).lanes() {
                self.scores.first_held[lane].get_or_insert(self.frame);
            }
        }
    }

    fn judge(&mut self, expectation: usize) {
        let condition = &self.scenario.expectations[expectation].condition;
        let (failing, failed) = (!self.holds(condition), self.scores.expectations[expectation].1);
        self.scores.expectations[expectation].1 = failed | failing;
        if S::Real::LANES == 1 && (failing & !failed).any() {
            let values =
                condition.clauses.iter().map(|clause| (clause, self.read(clause.quantity)[0]));
            let wrong: Vec<_> = values.filter(|(clause, value)| !clause.holds(*value)).collect();
            let who = wrong.iter().find_map(|(clause, _)| clause.quantity.follower());
            let found = wrong.iter().map(|(clause, value)| clause.found(*value)).collect();
            self.scores.failures.push(Failure { expectation, frame: self.frame, found, who });
        }
    }

    fn holds(&self, condition: &Condition) -> <S::Real as Real>::Flag {
        let mut bits = u32::MAX;
        for clause in &condition.clauses {
            let values = self.read(clause.quantity);
            bits &= (0..S::Real::LANES)
                .map(|lane| u32::from(clause.holds(values[lane])) << lane)
                .sum::<u32>();
            if bits == 0 {
                break;
            }
        }
        Flag::from_bits(bits)
    }

    fn read(&self, quantity: Quantity) -> [f64; LANES] {
        let mut values = [0.0; LANES];
        let lanes = &mut values[..S::Real::LANES];
        let (leader, tracks) = (&self.leader.body, &self.scores.followers);
        match quantity {
            Quantity::Key(key) => match (key.slot, key.axis.unwrap_or(0)) {
                (Slot::Follower(who, field), axis) => self.stage.read(who, field, axis, lanes),
                (Slot::Leader(field), axis) => fill(lanes, |lane| {
                    let player = self.stage.world(lane).player.unwrap_or_default();
                    number((Player::FIELDS[field].get)(&player), axis)
                }),
                (Slot::LeaderVelocity, axis) => {
                    fill(lanes, |lane| leader.velocity[axis].lane(lane))
                }
                _ => fill(lanes, |lane| leader.onground.has(lane)),
            },
            Quantity::Distance(who) => {
                fill(lanes, |lane| tracks[who].squared_distance.lane(lane).sqrt())
            }
            Quantity::MaxDistance(who) => fill(lanes, |lane| tracks[who].peak.lane(lane).sqrt()),
            Quantity::Offset(who, axis) => {
                let own = self.stage.body(who).position[axis];
                fill(lanes, |lane| own.lane(lane) - leader.position[axis].lane(lane));
            }
            Quantity::Jumps(who) => fill(lanes, |lane| tracks[who].jumps[lane]),
            Quantity::Teleports(who) => fill(lanes, |lane| tracks[who].teleports(lane)),
            Quantity::Fired(who, rule) => {
                let index =
                    self.scores.rules.iter().position(|&it| it == rule).expect("it is counted");
                fill(lanes, |lane| tracks[who].fired[index][lane]);
            }
        }
        values
    }

    pub fn summary(&self, lane: usize) -> Summary {
        let score = |(who, tracks): (usize, &Tracks<S::Real>)| Score {
            position: get_point(&self.stage.body(who).position, lane),
            jumps: tracks.jumps[lane],
            teleports: tracks.teleports(lane),
            distance: tracks.squared_distance.lane(lane).sqrt(),
            max_distance: tracks.peak.lane(lane).sqrt(),
        };
        Summary {
            failed: self.scores.expectations.iter().filter(|it| it.1.has(lane)).count(),
            followers: self.scores.followers.iter().enumerate().map(score).collect(),
            first_held: self.scores.first_held[lane],
        }
    }
}

fn fill<T: Into<f64>>(lanes: &mut [f64], value: impl Fn(usize) -> T) {
    lanes.iter_mut().enumerate().for_each(|(lane, slot)| *slot = value(lane).into());
}
