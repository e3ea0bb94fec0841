//! Warnings about what comes too late. That depends on the frame rate, which a flag can change.

use super::clock::Time;
use super::key::{ActSlot, Slot};
use super::parsed::Scenario;
use followspec_common::toml::Complaint;

impl Scenario {
    /// What a run at this scenario's frame rate would never get to.
    pub fn too_late_for_a_run(&self) -> Vec<Complaint> {
        let mut warnings = self.late_expectations();
        for act in &self.setup.acts {
            warnings.extend(self.late_act(act.line, act.at, ""));
        }
        warnings
    }

    /// The same for a sweep, in which an act's time may be varied.
    pub fn too_late_for_a_sweep(&self) -> Vec<Complaint> {
        let mut warnings = self.late_expectations();
        for (index, act) in self.setup.acts.iter().enumerate() {
            let timing = Slot::Act(index, ActSlot::At);
            let Some(vary) = self.grid.iter().find(|vary| vary.key.slot == timing) else {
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

    fn late_act(&self, line: usize, at: Time, in_variants: &str) -> Option<Complaint> {
        if !self.is_after_the_last_frame(at) {
            return None;
        }
        let mut message =
            format!("this act cannot take effect{in_variants}: it comes after the last frame");
        if at <= self.length {
            message += &self.last_frame();
        }
        Some(Complaint::new(line, message))
    }

    fn late_expectations(&self) -> Vec<Complaint> {
        let mut warnings = Vec::new();
        for expectation in &self.expectations {
            let Some(during) = &expectation.during else { continue };
            let message = if *during.end() > self.length {
                let end = self.length.seconds();
                let until = during.end().seconds();
                format!(
                    "this is judged only until the scenario's end at {end} s, not until {until} s"
                )
            } else if *during.start() < self.length && self.is_after_the_last_frame(*during.start())
            {
                format!("this is judged before its time, on the last frame{}", self.last_frame())
            } else {
                continue;
            };
            warnings.push(Complaint::new(expectation.line, message));
        }
        warnings
    }

    fn is_after_the_last_frame(&self, time: Time) -> bool {
        self.fps.frame_at(time) > self.frames()
    }

    fn last_frame(&self) -> String {
        let seconds = self.fps.seconds_at(self.frames());
        format!(", which at {} frames a second is at {seconds:.3} s", self.fps)
    }
}
