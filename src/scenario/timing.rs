//! Warnings about what comes too late. That depends on the frame rate, which a flag can change.

use super::clock::Time;
use super::key::{ActSlot, Slot};
use super::parsed::Scenario;
use followspec_common::toml::Diagnostic;

impl Scenario {
    /// What a run at this scenario's frame rate would never get to.
    pub fn run_timing_warnings(&self) -> Vec<Diagnostic> {
        let mut warnings = self.late_expectations();
        for act in &self.setup.acts {
            warnings.extend(self.late_act(act.line, act.at, ""));
        }
        warnings
    }

    /// The same for a sweep, in which an act's time may be varied.
    pub fn sweep_timing_warnings(&self) -> Vec<Diagnostic> {
        let mut warnings = self.late_expectations();
        for (index, act) in self.setup.acts.iter().enumerate() {
            let timing = Slot::Act(index, ActSlot::At);
            let Some(vary) = self.sweep_axes.iter().find(|vary| vary.key.slot == timing) else {
                warnings.extend(self.late_act(act.line, act.at, ""));
                continue;
            };
            let earliest = Time::from_seconds(vary.from.min(vary.to));
            let latest = Time::from_seconds(vary.from.max(vary.to));
            let in_all = self.late_act(vary.line, earliest, " in any variant");
            warnings
                .extend(in_all.or_else(|| self.late_act(vary.line, latest, " in some variants")));
        }
        warnings
    }

    fn late_act(&self, line: usize, at: Time, in_variants: &str) -> Option<Diagnostic> {
        if !self.is_after_the_last_frame(at) {
            return None;
        }
        let mut message =
            format!("this act cannot take effect{in_variants}: it comes after the last frame");
        if at <= self.duration {
            message += &self.last_frame();
        }
        Some(Diagnostic::new(line, message))
    }

    fn late_expectations(&self) -> Vec<Diagnostic> {
        let mut warnings = Vec::new();
        for expectation in &self.expectations {
            let Some(during) = &expectation.during else { continue };
            let message = if *during.end() > self.duration {
                let end = self.duration.seconds();
                let until = during.end().seconds();
                format!(
                    "this is judged only until the scenario's end at {end} s, not until {until} s"
                )
            } else if *during.start() < self.duration
                && self.is_after_the_last_frame(*during.start())
            {
                format!("this is judged before its time, on the last frame{}", self.last_frame())
            } else {
                continue;
            };
            warnings.push(Diagnostic::new(expectation.line, message));
        }
        warnings
    }

    fn is_after_the_last_frame(&self, time: Time) -> bool {
        self.fps.frame_at(time) > self.frame_count()
    }

    fn last_frame(&self) -> String {
        let seconds = self.fps.seconds_at(self.frame_count());
        format!(", which at {} frames a second is at {seconds:.3} s", self.fps)
    }
}
