//! How far the followers of one run get from where the first run has them, and why.

use std::collections::BTreeMap;

use super::blame::{Blame, Excess};
use super::mover::MoveCause;
use super::odometer::MoveTracker;
use super::run::Run;
use followspec_scenario::FollowTarget;
use followspec_spec::Vec3;

/// A mover that never accounts for this much is not named.
const NEGLIGIBLE: f32 = 1e-3;

#[derive(Clone, Debug)]
pub struct Drift {
    /// How many of the faster run's frames had a follower to compare.
    pub frames: u32,
    /// One for each follower. It is `None` for one that was never compared.
    pub peaks: Vec<Option<Peak>>,
    /// The most that each mover accounted for at one time.
    by_mover: BTreeMap<MoveCause, Peak>,
}

/// The greatest of some distances. NaN counts as greater than any number.
#[derive(Clone, Copy, Debug)]
pub struct Peak {
    pub distance: f32,
    pub subject: FollowTarget,
    /// When it was first reached: the time in the first run, and the frame in the other.
    pub seconds: f64,
    pub frame: u32,
}

impl Peak {
    pub fn exceeds(&self, distance: f32) -> bool {
        !distance.is_nan() && (self.distance.is_nan() || self.distance > distance)
    }

    fn raise(&mut self, other: Peak) {
        if other.exceeds(self.distance) {
            *self = other;
        }
    }
}

impl Drift {
    /// The greatest drift of any follower, unless nothing was compared.
    pub fn max_peak(&self) -> Option<Peak> {
        let mut greatest = None;
        for &peak in self.peaks.iter().flatten() {
            greatest.get_or_insert(peak).raise(peak);
        }
        greatest
    }

    /// The movers that the drift comes from, the largest first.
    pub fn ranked_causes(&self) -> Vec<(MoveCause, Peak)> {
        let mut ranking: Vec<(MoveCause, Peak)> = self.by_mover.clone().into_iter().collect();
        ranking.retain(|(_, peak)| peak.exceeds(NEGLIGIBLE));
        // Without its sign, NaN sorts above every number.
        ranking.sort_by(|(_, one), (_, other)| other.distance.abs().total_cmp(&one.distance.abs()));
        ranking
    }

    fn charge(&mut self, blame: &Blame, of: FollowTarget, seconds: f64, frame: u32) {
        for (&mover, &distance) in &blame.parts {
            let peak = Peak { distance, subject: of, seconds, frame };
            self.by_mover.entry(mover).or_insert(peak).raise(peak);
        }
    }
}

/// Other positions of one run's followers, which count where they are nearer than the present ones.
#[derive(Clone, Copy)]
pub enum Leeway<'a> {
    None,
    First(&'a [Vec3]),
    Other(&'a [Vec3]),
}

/// Measures a drift as two runs go on.
pub struct DriftTracker {
    pub drift: Drift,
    /// One of each for each follower. The excess is that since the last measurement.
    blames: Vec<Blame>,
    excesses: Vec<Excess>,
}

impl DriftTracker {
    pub fn new(followers: usize) -> DriftTracker {
        DriftTracker {
            drift: Drift { frames: 0, peaks: vec![None; followers], by_mover: BTreeMap::new() },
            blames: vec![Blame::default(); followers],
            excesses: vec![Excess::new(); followers],
        }
    }

    /// Takes in the last frame of the first run.
    pub fn note_first(&mut self, odometer: &MoveTracker) {
        for moved in &odometer.moves {
            *self.excesses[moved.who].entry(moved.mover).or_default() -= moved.by;
        }
    }

    /// Takes in the last frame of the other run.
    pub fn note_other(&mut self, odometer: &MoveTracker) {
        for moved in &odometer.moves {
            *self.excesses[moved.who].entry(moved.mover).or_default() += moved.by;
        }
    }

    /// Holds the two runs against each other, as they now stand. The odometer is the other's.
    pub fn measure(&mut self, first: &Run, other: &Run, odometer: &MoveTracker, leeway: Leeway) {
        let (seconds, frame) = (first.seconds(), other.frame());
        // No call moves the leader, so it drifts only where an act comes before another step.
        let leader =
            Blame::wholly(MoveCause::Acts, other.leader().position - first.leader().position);
        self.drift.charge(&leader, FollowTarget::Leader, seconds, frame);

        let mut has_compared = false;
        for (who, (ours, theirs)) in first.followers().iter().zip(other.followers()).enumerate() {
            if !first.is_present(who) || !other.is_present(who) {
                self.excesses[who].clear();
                continue;
            }
            has_compared = true;
            let mut offset = theirs.position - ours.position;
            let earlier = match leeway {
                Leeway::None => None,
                Leeway::First(positions) => Some(theirs.position - positions[who]),
                Leeway::Other(positions) => Some(positions[who] - ours.position),
            };
            if let Some(earlier) = earlier {
                if earlier.length() < offset.length() {
                    offset = earlier;
                }
                // Such an offset is rough, so it moves the blame only if it is a new peak.
                if self.drift.peaks[who].is_some_and(|peak| peak.distance >= offset.length()) {
                    continue;
                }
            }

            let mut excess = Excess::new();
            for (mover, by) in std::mem::take(&mut self.excesses[who]) {
                *excess.entry(odometer.behind(who, mover)).or_default() += by;
            }
            let ahead = match first.followed_by(who) {
                Some(FollowTarget::Follower(ahead)) => &self.blames[ahead],
                Some(FollowTarget::Leader) | None => &leader,
            };
            self.blames[who] = self.blames[who].grown_to(offset, &excess, ahead);

            let peak = Peak {
                distance: offset.length(),
                subject: FollowTarget::Follower(who),
                seconds,
                frame,
            };
            self.drift.peaks[who].get_or_insert(peak).raise(peak);
            self.drift.charge(&self.blames[who], peak.subject, seconds, frame);
        }
        self.drift.frames += u32::from(has_compared);
    }
}
