//! Finds the first moment at which two runs differ, and its cause.
//!
//! Runs at one frame rate are compared call by call. Runs at different frame rates make different
//! calls, so only their positions are compared.

use std::collections::BTreeSet;

use followspec_calls::{
    DEFAULT_TOLERANCE, Followjump, Outcome, OutputSet, Trace, is_close, toggle_erratum,
};
use followspec_scenario::{Character, Time};
use followspec_spec::{Call, Erratum, Rule, Vec3};

use super::TrackedRun;
use super::moves::MoveCause;
use crate::{FollowerCall, Run};

/// Positions at different frame rates count as the same within this.
const POSITION_TOLERANCE: f64 = 1e-3;

#[derive(Clone, Debug)]
pub struct Divergence {
    pub seconds: f64,
    pub point: DivergencePoint,
}

/// Where two runs diverge. Each array holds the first run's side, and then the other's.
#[derive(Clone, Debug)]
pub enum DivergencePoint {
    /// At one frame rate the runs make the same calls, and diverge in one of them.
    InCall {
        frame: u32,
        who: usize,
        call: Call,
        outcomes: Box<[Outcome; 2]>,
        outputs: OutputSet,
        cause: DivergenceCause,
    },
    /// At different frame rates only physics is in step, so they diverge after one of its steps.
    InPosition { step: u64, subject: Character, sides: [DivergenceSide; 2] },
    /// They agree on every frame that is compared, and end on frames that are not.
    AtEnd { other_seconds: f64 },
}

#[derive(Clone, Debug)]
pub enum DivergenceCause {
    /// The port's answer differs from the model's, in which these rules fire.
    Port(Vec<Rule>),
    /// The readings differ in these, each of which changes the call's outcome.
    Errata(Vec<Erratum>),
    /// Differences within the tolerance have added up.
    Accumulation,
}

/// Where a character stands in one of the runs.
#[derive(Clone, Debug)]
pub struct DivergenceSide {
    pub framestep: f32,
    pub position: Vec3,
    /// What has moved it since the last physics step, or in that step.
    pub causes: BTreeSet<MoveCause>,
}

impl DivergenceSide {
    fn new(subject: Character, position: Vec3, tracked: &TrackedRun) -> DivergenceSide {
        let causes = match subject {
            Character::Leader => BTreeSet::from([MoveCause::Acts]),
            Character::Follower(who) => tracked.moves.recent_causes(who).clone(),
        };
        DivergenceSide { framestep: tracked.timeline.fps.framestep(), position, causes }
    }
}

/// The first character whose positions in the two runs differ, with both positions.
fn first_apart(first: &Run, other: &Run) -> Option<(Character, Vec3, Vec3)> {
    let mut pairs = vec![(Character::Leader, first.leader().position, other.leader().position)];
    for (who, (ours, theirs)) in first.followers().iter().zip(other.followers()).enumerate() {
        pairs.push((Character::Follower(who), ours.position, theirs.position));
    }
    pairs.into_iter().find(|(_, ours, theirs)| {
        (0..3).any(|axis| !is_close(ours[axis], theirs[axis], POSITION_TOLERANCE))
    })
}

fn differences(one: &Outcome, other: &Outcome) -> OutputSet {
    let actual = (&other.after, Some(&other.effects));
    // A default that depends on the reading counts only where it has an effect.
    OutputSet::diff_answers((&one.after, &one.effects), actual, DEFAULT_TOLERANCE)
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
    let followjump = if is_given { Followjump::Explicit } else { Followjump::Omitted };
    let mut errata = Vec::new();
    for &erratum in Erratum::ALL {
        if ours.case.reading.has(erratum) != theirs.case.reading.has(erratum) {
            let toggled =
                ours.case.with_reading(toggle_erratum(ours.case.reading, erratum), followjump);
            if !differences(&ours.outcome, &toggled.model()).is_empty() {
                errata.push(erratum);
            }
        }
    }
    if errata.is_empty() { DivergenceCause::Accumulation } else { DivergenceCause::Errata(errata) }
}

pub(super) fn in_position(first: &TrackedRun, other: &TrackedRun) -> Option<Divergence> {
    let (subject, ours, theirs) = first_apart(first.run, other.run)?;
    let step = first.timeline.fps.steps_by(first.run.frame());
    let sides =
        [DivergenceSide::new(subject, ours, first), DivergenceSide::new(subject, theirs, other)];
    let point = DivergencePoint::InPosition { step, subject, sides };
    Some(Divergence { seconds: Time::after_steps(step).seconds(), point })
}

pub(super) fn at_end(first: &Run, other: &Run) -> Option<Divergence> {
    let point = DivergencePoint::AtEnd { other_seconds: other.seconds() };
    first_apart(first, other).map(|_| Divergence { seconds: first.seconds(), point })
}
