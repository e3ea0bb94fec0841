//! The first moment at which two runs of a scenario differ, and why.

use std::collections::BTreeSet;

use super::ledger::FollowerCall;
use super::mover::Mover;
use super::odometer::Odometer;
use super::run::Run;
use followspec_calls::{DEFAULT_TOLERANCE, Followjump, Outcome, Outputs, Trace, is_close, toggled};
use followspec_scenario::{Followed, Time};
use followspec_spec::{Call, Erratum, Rule, Vec3};

/// Positions at different frame rates count as the same within this.
const POSITION_TOLERANCE: f64 = 1e-3;

#[derive(Clone, Debug)]
pub struct Parting {
    pub seconds: f64,
    pub point: Point,
}

/// Where two runs part. Each pair holds the first run's side, and then the other's.
#[derive(Clone, Debug)]
pub enum Point {
    /// At one frame rate the runs make the same calls, and part in one of them.
    InCall {
        frame: u32,
        who: usize,
        call: Call,
        outcomes: Box<[Outcome; 2]>,
        outputs: Outputs,
        cause: Cause,
    },
    /// At different frame rates only physics is in step, so they part after one of its steps.
    InPosition { step: u64, of: Followed, sides: [Standpoint; 2] },
    /// They agree on every frame that is compared, and end on frames that are not.
    AtTheEnd { other_seconds: f64 },
}

#[derive(Clone, Debug)]
pub enum Cause {
    /// The port does not answer as the model does, which fires these rules.
    Port(Vec<Rule>),
    /// The readings differ in these, each of which changes the call's outcome.
    Errata(Vec<Erratum>),
    /// Differences within the tolerance have added up.
    Accumulation,
}

/// Where someone stands in one of the runs.
#[derive(Clone, Debug)]
pub struct Standpoint {
    pub framestep: f32,
    pub position: Vec3,
    /// What has moved it since the last physics step, or in that step.
    pub movers: BTreeSet<Mover>,
}

impl Standpoint {
    fn new(of: Followed, position: Vec3, run: &Run, odometer: &Odometer) -> Standpoint {
        let movers = match of {
            Followed::Leader => BTreeSet::from([Mover::Acts]),
            Followed::Follower(who) => odometer.recent_movers(who).clone(),
        };
        Standpoint { framestep: run.scenario().fps.framestep(), position, movers }
    }
}

fn places(run: &Run) -> Vec<(Followed, Vec3)> {
    let mut places = vec![(Followed::Leader, run.leader().position)];
    for (who, follower) in run.followers().iter().enumerate() {
        places.push((Followed::Follower(who), follower.position));
    }
    places
}

fn are_apart(one: Vec3, other: Vec3) -> bool {
    (0..3).any(|component| !is_close(one[component], other[component], POSITION_TOLERANCE))
}

fn differences(one: &Outcome, other: &Outcome) -> Outputs {
    let found = (&other.after, Some(&other.effects));
    // A default that differs is a cause, and is found by its effect.
    Outputs::of_answers((&one.after, &one.effects), found, DEFAULT_TOLERANCE)
        .without(Outputs::DEFAULTED)
}

pub(super) fn in_call(first: &Run, other: &Run) -> Option<Parting> {
    for (ours, theirs) in first.calls().iter().zip(other.calls()) {
        let outputs = differences(&ours.outcome, &theirs.outcome);
        if !outputs.is_empty() {
            let point = Point::InCall {
                frame: first.frame(),
                who: ours.who,
                call: ours.case.call,
                outcomes: Box::new([ours.outcome, theirs.outcome]),
                outputs,
                cause: cause(ours, theirs, other.has_port()),
            };
            return Some(Parting { seconds: first.seconds(), point });
        }
    }
    None
}

fn cause(ours: &FollowerCall, theirs: &FollowerCall, is_port: bool) -> Cause {
    if is_port && !differences(&theirs.case.model(), &theirs.outcome).is_empty() {
        return Cause::Port(Trace::of(&ours.case).rules().collect());
    }
    // Both runs come from one file, so only a default can differ.
    let is_given = ours.case.before.followjump == theirs.case.before.followjump;
    let followjump = if is_given { Followjump::Given } else { Followjump::LeftOut };
    let mut errata = Vec::new();
    for &erratum in Erratum::ALL {
        if ours.case.reading.has(erratum) != theirs.case.reading.has(erratum) {
            let their_way = ours.case.under(toggled(ours.case.reading, erratum), followjump);
            if !differences(&ours.outcome, &their_way.model()).is_empty() {
                errata.push(erratum);
            }
        }
    }
    if errata.is_empty() { Cause::Accumulation } else { Cause::Errata(errata) }
}

/// Each pair holds the first run's, and then the other's.
pub(super) fn in_position(runs: [&Run; 2], odometers: [&Odometer; 2]) -> Option<Parting> {
    let [first, other] = runs;
    for ((of, ours), (_, theirs)) in places(first).into_iter().zip(places(other)) {
        if are_apart(ours, theirs) {
            let step = first.scenario().fps.steps_by(first.frame());
            let sides = [
                Standpoint::new(of, ours, first, odometers[0]),
                Standpoint::new(of, theirs, other, odometers[1]),
            ];
            let point = Point::InPosition { step, of, sides };
            return Some(Parting { seconds: Time::after_steps(step).seconds(), point });
        }
    }
    None
}

pub(super) fn at_the_end(first: &Run, other: &Run) -> Option<Parting> {
    for ((_, ours), (_, theirs)) in places(first).into_iter().zip(places(other)) {
        if are_apart(ours, theirs) {
            let point = Point::AtTheEnd { other_seconds: other.seconds() };
            return Some(Parting { seconds: first.seconds(), point });
        }
    }
    None
}
