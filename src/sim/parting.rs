//! The first moment at which two runs of a scenario differ, and why.

use std::collections::BTreeSet;

use super::ledger::FollowerCall;
use super::mover::MoveCause;
use super::odometer::MoveTracker;
use super::run::Run;
use followspec_calls::{
    DEFAULT_TOLERANCE, Followjump, Outcome, OutputSet, Trace, is_close, toggle_erratum,
};
use followspec_scenario::{FollowTarget, Time};
use followspec_spec::{Call, Erratum, Rule, Vec3};

/// Positions at different frame rates count as the same within this.
const POSITION_TOLERANCE: f64 = 1e-3;

#[derive(Clone, Debug)]
pub struct Divergence {
    pub seconds: f64,
    pub point: DivergencePoint,
}

/// Where two runs part. Each pair holds the first run's side, and then the other's.
#[derive(Clone, Debug)]
pub enum DivergencePoint {
    /// At one frame rate the runs make the same calls, and part in one of them.
    InCall {
        frame: u32,
        who: usize,
        call: Call,
        outcomes: Box<[Outcome; 2]>,
        outputs: OutputSet,
        cause: DivergenceCause,
    },
    /// At different frame rates only physics is in step, so they part after one of its steps.
    InPosition { step: u64, of: FollowTarget, sides: [DivergenceSide; 2] },
    /// They agree on every frame that is compared, and end on frames that are not.
    AtEnd { other_seconds: f64 },
}

#[derive(Clone, Debug)]
pub enum DivergenceCause {
    /// The port does not answer as the model does, which fires these rules.
    Port(Vec<Rule>),
    /// The readings differ in these, each of which changes the call's outcome.
    Errata(Vec<Erratum>),
    /// Differences within the tolerance have added up.
    Accumulation,
}

/// Where someone stands in one of the runs.
#[derive(Clone, Debug)]
pub struct DivergenceSide {
    pub framestep: f32,
    pub position: Vec3,
    /// What has moved it since the last physics step, or in that step.
    pub causes: BTreeSet<MoveCause>,
}

impl DivergenceSide {
    fn new(of: FollowTarget, position: Vec3, run: &Run, odometer: &MoveTracker) -> DivergenceSide {
        let movers = match of {
            FollowTarget::Leader => BTreeSet::from([MoveCause::Acts]),
            FollowTarget::Follower(who) => odometer.recent_movers(who).clone(),
        };
        DivergenceSide { framestep: run.scenario().fps.framestep(), position, causes: movers }
    }
}

fn places(run: &Run) -> Vec<(FollowTarget, Vec3)> {
    let mut places = vec![(FollowTarget::Leader, run.leader().position)];
    for (who, follower) in run.followers().iter().enumerate() {
        places.push((FollowTarget::Follower(who), follower.position));
    }
    places
}

fn are_apart(one: Vec3, other: Vec3) -> bool {
    (0..3).any(|component| !is_close(one[component], other[component], POSITION_TOLERANCE))
}

fn differences(one: &Outcome, other: &Outcome) -> OutputSet {
    let found = (&other.after, Some(&other.effects));
    // A default that differs is a cause, and is found by its effect.
    OutputSet::diff_answers((&one.after, &one.effects), found, DEFAULT_TOLERANCE)
        .difference(OutputSet::READING_DEPENDENT)
}

pub(super) fn in_call(first: &Run, other: &Run) -> Option<Divergence> {
    for (ours, theirs) in first.calls().iter().zip(other.calls()) {
        let outputs = differences(&ours.outcome, &theirs.outcome);
        if !outputs.is_empty() {
            let point = DivergencePoint::InCall {
                frame: first.frame(),
                who: ours.who,
                call: ours.case.call,
                outcomes: Box::new([ours.outcome, theirs.outcome]),
                outputs,
                cause: cause(ours, theirs, other.has_port()),
            };
            return Some(Divergence { seconds: first.seconds(), point });
        }
    }
    None
}

fn cause(ours: &FollowerCall, theirs: &FollowerCall, is_port: bool) -> DivergenceCause {
    if is_port && !differences(&theirs.case.model(), &theirs.outcome).is_empty() {
        return DivergenceCause::Port(Trace::new(&ours.case).rules().collect());
    }
    // Both runs come from one file, so only a default can differ.
    let is_given = ours.case.before.followjump == theirs.case.before.followjump;
    let followjump = if is_given { Followjump::Given } else { Followjump::LeftOut };
    let mut errata = Vec::new();
    for &erratum in Erratum::ALL {
        if ours.case.reading.has(erratum) != theirs.case.reading.has(erratum) {
            let their_way = ours.case.under(toggle_erratum(ours.case.reading, erratum), followjump);
            if !differences(&ours.outcome, &their_way.model()).is_empty() {
                errata.push(erratum);
            }
        }
    }
    if errata.is_empty() { DivergenceCause::Accumulation } else { DivergenceCause::Errata(errata) }
}

/// Each pair holds the first run's, and then the other's.
pub(super) fn in_position(runs: [&Run; 2], odometers: [&MoveTracker; 2]) -> Option<Divergence> {
    let [first, other] = runs;
    for ((of, ours), (_, theirs)) in places(first).into_iter().zip(places(other)) {
        if are_apart(ours, theirs) {
            let step = first.scenario().fps.steps_by(first.frame());
            let sides = [
                DivergenceSide::new(of, ours, first, odometers[0]),
                DivergenceSide::new(of, theirs, other, odometers[1]),
            ];
            let point = DivergencePoint::InPosition { step, of, sides };
            return Some(Divergence { seconds: Time::after_steps(step).seconds(), point });
        }
    }
    None
}

pub(super) fn at_the_end(first: &Run, other: &Run) -> Option<Divergence> {
    for ((_, ours), (_, theirs)) in places(first).into_iter().zip(places(other)) {
        if are_apart(ours, theirs) {
            let point = DivergencePoint::AtEnd { other_seconds: other.seconds() };
            return Some(Divergence { seconds: first.seconds(), point });
        }
    }
    None
}
