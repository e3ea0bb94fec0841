//! Several runs of a scenario, kept level with the first and held against it.

use super::drift::{Drift, DriftTracker, Leeway};
use super::odometer::{DoubleJump, MoveTracker};
use super::parting::{self, Divergence};
use super::run::Run;
use super::timetable::{Counterpart, Schedule};
use followspec_calls::port::PortError;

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

/// Takes every run to its end. After each frame, `watch` is given that run and its index.
pub fn run_in_lockstep<E: From<PortError>>(
    runs: &mut [Run],
    mut watch: impl FnMut(usize, &Run) -> Result<(), E>,
) -> Result<LockstepResult, E> {
    let Some((first, others)) = runs.split_first_mut() else {
        return Ok(LockstepResult::default());
    };
    if others.is_empty() {
        while first.advance()? {
            watch(0, first)?;
        }
        return Ok(LockstepResult::default());
    }

    let timetable = Schedule::of(first.scenario());
    let mut odometer = MoveTracker::new(first);
    let mut rivals: Vec<Rival> =
        (1..).zip(others).map(|(index, run)| Rival::new(index, run)).collect();
    while first.advance()? {
        watch(0, first)?;
        odometer.note(first);
        for rival in &mut rivals {
            rival.gauge.note_first(&odometer);
            if rival.timetable.is_faster_than(&timetable) {
                rival.catch_up(first, &timetable, &odometer, &mut watch)?;
            } else if let Some(counterpart) = timetable.counterpart(first.frame(), &rival.timetable)
            {
                rival.advance_to(counterpart.frame, &mut watch)?;
                rival.hold_against(first, &odometer, counterpart);
            }
        }
    }

    let mut result =
        LockstepResult { diffs: Vec::new(), double_jumps: vec![odometer.double_jumps] };
    for mut rival in rivals {
        rival.advance_to(u32::MAX, &mut watch)?;
        let parting = rival.parting.or_else(|| parting::at_the_end(first, rival.run));
        result.diffs.push(RunDiff { divergence: parting, drift: rival.gauge.drift });
        result.double_jumps.push(rival.odometer.double_jumps);
    }
    Ok(result)
}

/// A run after the first.
struct Rival<'r, 'a> {
    index: usize,
    run: &'r mut Run<'a>,
    timetable: Schedule,
    odometer: MoveTracker,
    gauge: DriftTracker,
    parting: Option<Divergence>,
}

impl<'r, 'a> Rival<'r, 'a> {
    fn new(index: usize, run: &'r mut Run<'a>) -> Self {
        Rival {
            index,
            timetable: Schedule::of(run.scenario()),
            odometer: MoveTracker::new(run),
            gauge: DriftTracker::new(run.followers().len()),
            parting: None,
            run,
        }
    }

    fn advance_to<E: From<PortError>>(
        &mut self,
        frame: u32,
        watch: &mut impl FnMut(usize, &Run) -> Result<(), E>,
    ) -> Result<(), E> {
        while self.run.frame() < frame && self.run.advance()? {
            watch(self.index, self.run)?;
            self.odometer.note(self.run);
            self.gauge.note_other(&self.odometer);
        }
        Ok(())
    }

    /// For a run that is faster than the first: holds each of its frames against the first's present
    /// frame, until it comes to one that belongs with a later frame.
    fn catch_up<E: From<PortError>>(
        &mut self,
        first: &Run,
        first_timetable: &Schedule,
        first_odometer: &MoveTracker,
        watch: &mut impl FnMut(usize, &Run) -> Result<(), E>,
    ) -> Result<(), E> {
        while !self.run.is_over() {
            let next = self.run.frame() + 1;
            let counterpart = self.timetable.counterpart(next, first_timetable);
            let due = counterpart
                .map_or(self.timetable.at_or_after(next, first_timetable), |slower| slower.frame);
            if due > first.frame() {
                break;
            }
            self.advance_to(next, watch)?;
            if let Some(counterpart) = counterpart {
                self.hold_against(first, first_odometer, counterpart);
            }
        }
        Ok(())
    }

    fn hold_against(
        &mut self,
        first: &Run,
        first_odometer: &MoveTracker,
        counterpart: Counterpart,
    ) {
        let leeway = if !counterpart.is_still_to_come {
            Leeway::None
        } else if first.scenario().fps < self.run.scenario().fps {
            Leeway::First(&first_odometer.previous_positions)
        } else {
            Leeway::Other(&self.odometer.previous_positions)
        };
        self.gauge.measure(first, self.run, &self.odometer, leeway);
        if self.parting.is_none() && !counterpart.is_still_to_come {
            self.parting = if first.scenario().fps == self.run.scenario().fps {
                parting::in_call(first, self.run)
            } else {
                parting::in_position([first, self.run], [first_odometer, &self.odometer])
            };
        }
    }
}
