//! Measures drift, the distance between a follower's positions in two runs, and attributes it to
//! the causes that [`super::moves`] finds.

use std::collections::BTreeMap;

use followspec_scenario::Character;
use followspec_spec::Vec3;

use super::moves::{MoveCause, MoveTracker};
use crate::Run;

/// A cause that never accounts for this much is not listed.
const NEGLIGIBLE: f32 = 1e-3;

#[derive(Clone, Debug)]
pub struct Drift {
    /// How many of the faster run's frames had a follower to compare.
    pub frames: u32,
    /// One for each follower. It is `None` for one that was never compared.
    pub peaks: Vec<Option<Peak>>,
    /// Indexed by follower, and then by the first run's frame: the greatest drift that was measured
    /// against that frame. Trailing `None`s are left off. It is empty unless it was asked for.
    pub series: Vec<Vec<Option<f32>>>,
    /// The most that each cause accounted for at one time.
    by_cause: BTreeMap<MoveCause, Peak>,
}

/// The greatest of some distances. NaN counts as greater than any number.
#[derive(Clone, Copy, Debug)]
pub struct Peak {
    pub distance: f32,
    pub subject: Character,
    /// When it was first reached: the time in the first run, and the frame in the other.
    pub seconds: f64,
    pub frame: u32,
}

impl Peak {
    pub fn exceeds(&self, distance: f32) -> bool {
        exceeds(self.distance, distance)
    }

    fn raise(&mut self, other: Peak) {
        if other.exceeds(self.distance) {
            *self = other;
        }
    }
}

/// `>`, except that NaN is greater than any number.
fn exceeds(distance: f32, other: f32) -> bool {
    !other.is_nan() && (distance.is_nan() || distance > other)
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

    /// The causes of the drift, the largest first.
    pub fn ranked_causes(&self) -> Vec<(MoveCause, Peak)> {
        let mut ranking: Vec<(MoveCause, Peak)> = self.by_cause.clone().into_iter().collect();
        ranking.retain(|(_, peak)| peak.exceeds(NEGLIGIBLE));
        // Without its sign, NaN sorts above every number.
        ranking.sort_by(|(_, one), (_, other)| other.distance.abs().total_cmp(&one.distance.abs()));
        ranking
    }

    fn record_causes(&mut self, split: &Attribution, subject: Character, seconds: f64, frame: u32) {
        for (&cause, &distance) in &split.parts {
            let peak = Peak { distance, subject, seconds, frame };
            self.by_cause.entry(cause).or_insert(peak).raise(peak);
        }
    }

    fn record_in_series(&mut self, who: usize, frame: usize, distance: f32) {
        let Some(series) = self.series.get_mut(who) else { return };
        series.resize(series.len().max(frame + 1), None);
        if series[frame].is_none_or(|greatest| exceeds(distance, greatest)) {
            series[frame] = Some(distance);
        }
    }
}

/// Where the slower run had its followers a frame earlier, if that frame may be compared too. For
/// each follower, the smaller of the two offsets counts.
#[derive(Clone, Copy)]
pub enum PreviousPositions<'a> {
    None,
    First(&'a [Vec3]),
    Other(&'a [Vec3]),
}

/// For each cause, how much further it has moved a follower in the other run than in the first.
type Excess = BTreeMap<MoveCause, Vec3>;

pub struct DriftTracker {
    pub drift: Drift,
    /// One for each follower.
    attributions: Vec<Attribution>,
    /// One for each follower, since its last measurement.
    excesses: Vec<Excess>,
}

impl DriftTracker {
    pub fn new(followers: usize, record_series: bool) -> DriftTracker {
        DriftTracker {
            drift: Drift {
                frames: 0,
                peaks: vec![None; followers],
                series: if record_series { vec![Vec::new(); followers] } else { Vec::new() },
                by_cause: BTreeMap::new(),
            },
            attributions: vec![Attribution::default(); followers],
            excesses: vec![Excess::new(); followers],
        }
    }

    /// Must be called after every frame of the first run.
    pub fn add_first_moves(&mut self, tracker: &MoveTracker) {
        for moved in &tracker.moves {
            *self.excesses[moved.who].entry(moved.cause).or_default() -= moved.delta;
        }
    }

    /// Must be called after every frame of the other run.
    pub fn add_other_moves(&mut self, tracker: &MoveTracker) {
        for moved in &tracker.moves {
            *self.excesses[moved.who].entry(moved.cause).or_default() += moved.delta;
        }
    }

    /// Compares the latest frames of the two runs.
    pub fn measure(
        &mut self,
        first: &Run,
        other: &Run,
        other_moves: &MoveTracker,
        previous: PreviousPositions,
    ) {
        let (seconds, frame) = (first.seconds(), other.frame());
        // No call moves the leader, so it drifts only where an act falls on another physics step.
        let offset = other.leader().position - first.leader().position;
        let leader = Attribution { offset, parts: [(MoveCause::Acts, offset.length())].into() };
        self.drift.record_causes(&leader, Character::Leader, seconds, frame);

        let mut has_compared = false;
        for (who, (ours, theirs)) in first.followers().iter().zip(other.followers()).enumerate() {
            if !first.is_present(who) || !other.is_present(who) {
                self.excesses[who].clear();
                continue;
            }
            has_compared = true;
            let mut offset = theirs.position - ours.position;
            let earlier = match previous {
                PreviousPositions::None => None,
                PreviousPositions::First(positions) => Some(theirs.position - positions[who]),
                PreviousPositions::Other(positions) => Some(positions[who] - ours.position),
            };
            if let Some(earlier) = earlier
                && earlier.length() < offset.length()
            {
                offset = earlier;
            }
            let distance = offset.length();
            self.drift.record_in_series(who, first.frame() as usize, distance);
            // An offset chosen from two frames is rough, so it is attributed only at a new peak.
            if earlier.is_some()
                && self.drift.peaks[who].is_some_and(|peak| peak.distance >= distance)
            {
                continue;
            }

            let mut excess = Excess::new();
            for (cause, delta) in std::mem::take(&mut self.excesses[who]) {
                *excess.entry(other_moves.root_cause(who, cause)).or_default() += delta;
            }
            let ahead = match first.target_of(who) {
                Some(Character::Follower(ahead)) => &self.attributions[ahead],
                Some(Character::Leader) | None => &leader,
            };
            self.attributions[who] = self.attributions[who].next(offset, &excess, ahead);

            let peak = Peak { distance, subject: Character::Follower(who), seconds, frame };
            self.drift.peaks[who].get_or_insert(peak).raise(peak);
            self.drift.record_causes(&self.attributions[who], peak.subject, seconds, frame);
        }
        self.drift.frames += u32::from(has_compared);
    }
}

/// One follower's drift, split among its causes.
#[derive(Clone, Default)]
struct Attribution {
    /// From the follower's position in the first run to its position in the other.
    offset: Vec3,
    /// These add up to the length of the offset.
    parts: BTreeMap<MoveCause, f32>,
}

impl Attribution {
    /// The attribution of the next offset.
    ///
    /// What is left of the old drift keeps its causes. New drift that only keeps up with the
    /// character `ahead` inherits that one's causes. The rest goes to the causes whose excess
    /// points in its direction.
    fn next(&self, offset: Vec3, excess: &Excess, ahead: &Attribution) -> Attribution {
        let distance = offset.length();
        let mut next = Attribution { offset, parts: BTreeMap::new() };
        if !distance.is_finite() {
            if self.offset.length().is_finite() {
                for (&cause, _) in excess.iter().filter(|(_, delta)| !delta.length().is_finite()) {
                    next.parts.insert(cause, distance);
                }
            }
            return next;
        }

        let direction = offset.normalize_or_zero();
        let old = self.offset.dot(direction).max(0.0).min(distance);
        let inherited = ahead.offset.dot(direction).max(old).min(distance) - old;
        let projections =
            excess.iter().map(|(&cause, delta)| (cause, delta.dot(direction).max(0.0))).collect();
        next.distribute(old, &self.parts);
        next.distribute(inherited, &ahead.parts);
        next.distribute(distance - old - inherited, &projections);
        next
    }

    /// Divides a length among the causes, in proportion to their weights.
    fn distribute(&mut self, length: f32, weights: &BTreeMap<MoveCause, f32>) {
        let total: f32 = weights.values().sum();
        if total > 0.0 && total.is_finite() {
            for (&cause, weight) in weights {
                *self.parts.entry(cause).or_default() += length * (weight / total);
            }
        }
    }
}
