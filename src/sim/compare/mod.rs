//! Lockstep differential testing: advances several runs of a scenario together, and compares each
//! with the first. They may differ in reading, in frame rate, or in who answers the calls.
//!
//! [`alignment`] pairs the frames of two frame rates. For each pair, [`divergence`] looks for the
//! first difference, and [`drift`] measures how far apart the followers are. Both attribute what
//! they find to rules, using [`moves`].

mod alignment;
pub mod divergence;
pub mod drift;
pub mod moves;

use followspec_calls::port::PortError;

use crate::run::Run;
use alignment::{PairedFrame, Timeline};
use divergence::Divergence;
use drift::{Drift, DriftTracker, PreviousPositions};
use moves::{DoubleJump, MoveTracker};

/// How a run differs from the first.
pub struct RunDiff {
    pub divergence: Option<Divergence>,
    pub drift: Drift,
}

#[derive(Default)]
pub struct LockstepResult {
    /// One for each run after the first.
    pub diffs: Vec<RunDiff>,
    /// One list for each run, if there are two runs or more.
    pub double_jumps: Vec<Vec<DoubleJump>>,
}

/// Takes every run to its end. After each frame of a run, `on_frame` gets its index and the run.
/// [`Drift::series`] is filled only if `record_series` is set, since it grows with every frame.
pub fn run_in_lockstep<E: From<PortError>>(
    runs: &mut [Run],
    record_series: bool,
    mut on_frame: impl FnMut(usize, &Run) -> Result<(), E>,
) -> Result<LockstepResult, E> {
    let Some((first, others)) = runs.split_first_mut() else {
        return Ok(LockstepResult::default());
    };
    if others.is_empty() {
        while first.advance()? {
            on_frame(0, first)?;
        }
        return Ok(LockstepResult::default());
    }

    let mut first = TrackedRun::new(0, first);
    let mut comparisons = Vec::new();
    for (index, run) in (1..).zip(others) {
        let tracker = DriftTracker::new(run.followers().len(), record_series);
        let other = TrackedRun::new(index, run);
        comparisons.push(Comparison { other, tracker, divergence: None });
    }
    while first.advance(&mut on_frame)? {
        for comparison in &mut comparisons {
            comparison.keep_up_with(&first, &mut on_frame)?;
        }
    }

    let mut result =
        LockstepResult { diffs: Vec::new(), double_jumps: vec![first.moves.double_jumps] };
    for mut comparison in comparisons {
        comparison.advance_to(u32::MAX, &mut on_frame)?;
        let Comparison { other, tracker, divergence } = comparison;
        let divergence = divergence.or_else(|| divergence::at_end(first.run, other.run));
        result.diffs.push(RunDiff { divergence, drift: tracker.drift });
        result.double_jumps.push(other.moves.double_jumps);
    }
    Ok(result)
}

/// A run, with what is needed to compare it with another.
struct TrackedRun<'r, 'a> {
    index: usize,
    run: &'r mut Run<'a>,
    timeline: Timeline,
    moves: MoveTracker,
}

impl<'r, 'a> TrackedRun<'r, 'a> {
    fn new(index: usize, run: &'r mut Run<'a>) -> Self {
        let timeline = Timeline::new(run.scenario());
        TrackedRun { index, timeline, moves: MoveTracker::new(run), run }
    }

    /// Runs the next frame, and returns whether there was one.
    fn advance<E: From<PortError>>(
        &mut self,
        on_frame: &mut impl FnMut(usize, &Run) -> Result<(), E>,
    ) -> Result<bool, E> {
        let has_advanced = self.run.advance()?;
        if has_advanced {
            on_frame(self.index, self.run)?;
            self.moves.observe(self.run);
        }
        Ok(has_advanced)
    }
}

/// The comparison of one of the other runs with the first.
struct Comparison<'r, 'a> {
    other: TrackedRun<'r, 'a>,
    tracker: DriftTracker,
    divergence: Option<Divergence>,
}

impl Comparison<'_, '_> {
    /// Runs and compares every frame that is paired with the first run's latest.
    fn keep_up_with<E: From<PortError>>(
        &mut self,
        first: &TrackedRun,
        on_frame: &mut impl FnMut(usize, &Run) -> Result<(), E>,
    ) -> Result<(), E> {
        self.tracker.add_first_moves(&first.moves);
        if self.other.timeline.fps <= first.timeline.fps {
            if let Some(paired) = first.timeline.pair(first.run.frame(), &self.other.timeline) {
                self.advance_to(paired.frame, on_frame)?;
                self.compare(first, paired);
            }
            return Ok(());
        }
        while !self.other.run.is_over() {
            let (timeline, next) = (&self.other.timeline, self.other.run.frame() + 1);
            let paired = timeline.pair(next, &first.timeline);
            let due = paired.map_or(timeline.at_or_after(next, &first.timeline), |one| one.frame);
            if due > first.run.frame() {
                break;
            }
            self.advance_to(next, on_frame)?;
            if let Some(paired) = paired {
                self.compare(first, paired);
            }
        }
        Ok(())
    }

    fn advance_to<E: From<PortError>>(
        &mut self,
        frame: u32,
        on_frame: &mut impl FnMut(usize, &Run) -> Result<(), E>,
    ) -> Result<(), E> {
        while self.other.run.frame() < frame && self.other.advance(on_frame)? {
            self.tracker.add_other_moves(&self.other.moves);
        }
        Ok(())
    }

    fn compare(&mut self, first: &TrackedRun, paired: PairedFrame) {
        let other = &self.other;
        let (first_fps, other_fps) = (first.timeline.fps, other.timeline.fps);
        let previous = if !paired.is_ahead {
            PreviousPositions::None
        } else if first_fps < other_fps {
            PreviousPositions::First(&first.moves.previous_positions)
        } else {
            PreviousPositions::Other(&other.moves.previous_positions)
        };
        self.tracker.measure(first.run, other.run, &other.moves, previous);
        if self.divergence.is_none() && !paired.is_ahead {
            self.divergence = if first_fps == other_fps {
                divergence::in_call(first.run, other.run)
            } else {
                divergence::in_position(first, other)
            };
        }
    }
}

#[cfg(test)]
mod tests {
    use followspec_scenario::{Fps, Scenario, parse};

    use super::*;

    fn drift(first_fps: f64, other_fps: f64, record_series: bool) -> Drift {
        let text = "seconds = 2\nreading = 'observed'\nfollower = [{ name = 'K', animid = 1 }]\n\
                    act = [{ at = 0, walk = [1, 0] }]";
        let at = |fps| Scenario { fps: Fps::new(fps).unwrap(), ..parse(text).unwrap() };
        let (first, other) = (at(first_fps), at(other_fps));
        let mut runs = [Run::on_model(&first), Run::on_model(&other)];
        let result = run_in_lockstep::<PortError>(&mut runs, record_series, |_, _| Ok(()));
        result.unwrap().diffs.remove(0).drift
    }

    #[test]
    fn the_series_is_indexed_by_the_first_runs_frames_and_reaches_the_peak() {
        for (first_fps, other_fps) in [(30.0, 144.0), (144.0, 30.0)] {
            let drift = drift(first_fps, other_fps, true);
            let peak = drift.peaks[0].unwrap();
            let series = &drift.series[0];
            assert!(peak.distance > 0.0);
            assert_eq!(series[(peak.seconds * first_fps).round() as usize], Some(peak.distance));
            assert!(series.iter().flatten().all(|&distance| distance <= peak.distance));
        }
    }

    #[test]
    fn the_series_is_recorded_only_on_request() {
        assert!(drift(30.0, 144.0, false).series.is_empty());
    }
}
