//! Times and frame rates in fixed point, and exact conversions between times, frames and physics
//! steps. In floating point, 0.3 s at 60 frames a second would be frame 19 instead of 18.

use std::fmt::{self, Display};
use std::ops::Add;

const PHYSICS_STEPS_PER_SECOND: u64 = 50;
/// The period of one millihertz.
const KILOSECOND: Time = Time::from_milliseconds(1_000_000);

/// A time this close to a frame's time means that frame: 0.316667 is frame 19 at 60 a second.
const TOLERANCE: Time = Time { nanoseconds: 1000 };

/// A time since the start, or a duration.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Time {
    nanoseconds: u64,
}

impl Time {
    pub const START: Time = Time { nanoseconds: 0 };
    pub const FOREVER: Time = Time { nanoseconds: u64::MAX };

    pub const fn from_milliseconds(milliseconds: u64) -> Time {
        Time { nanoseconds: milliseconds * 1_000_000 }
    }

    pub fn from_seconds(seconds: f64) -> Time {
        Time { nanoseconds: (seconds.min(1e6) * 1e9).round() as u64 }
    }

    /// The time at which that many physics steps have run.
    pub fn after_steps(steps: u64) -> Time {
        Time::from_milliseconds(steps * 1000 / PHYSICS_STEPS_PER_SECOND)
    }

    pub fn seconds(self) -> f64 {
        self.nanoseconds as f64 / 1e9
    }

    pub fn milliseconds_rounded_up(self) -> u64 {
        self.nanoseconds.div_ceil(1_000_000)
    }
}

impl Add for Time {
    type Output = Time;

    fn add(self, other: Time) -> Time {
        Time { nanoseconds: self.nanoseconds + other.nanoseconds }
    }
}

/// A frame rate. It is stored in millihertz, so that 59.94 is exact.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Fps {
    millihertz: u64,
}

impl Fps {
    pub const DEFAULT: Fps = Fps { millihertz: 60_000 };

    pub fn new(fps: f64) -> Result<Fps, String> {
        if (10.0..=1000.0).contains(&fps) {
            Ok(Fps { millihertz: (fps * 1000.0).round() as u64 })
        } else {
            Err(format!("the frame rate must be from 10 to 1000, not {fps}"))
        }
    }

    pub fn per_second(self) -> f64 {
        self.millihertz as f64 / 1000.0
    }

    pub fn framestep(self) -> f32 {
        (60.0 / self.per_second()) as f32
    }

    /// Rounded to the nearest frame, and at least one.
    pub fn frames_in(self, duration: Time) -> u32 {
        let unit = u128::from(KILOSECOND.nanoseconds);
        ((self.scaled(duration.nanoseconds) + unit / 2) / unit).max(1) as u32
    }

    /// The first frame at or after the time.
    pub fn frame_at(self, time: Time) -> u32 {
        self.frames_covering(time).max(1)
    }

    /// Rounded up. The length of a whole number of frames still means that number when it has been
    /// rounded to six decimals or to an `f32`.
    pub fn frames_covering(self, duration: Time) -> u32 {
        let least = self.scaled(duration.nanoseconds.saturating_sub(TOLERANCE.nanoseconds));
        let frames = least.div_ceil(KILOSECOND.nanoseconds.into()) as u32;
        let is_rounded = |&fewer: &u32| self.seconds_at(fewer) as f32 == duration.seconds() as f32;
        frames.checked_sub(1).filter(is_rounded).unwrap_or(frames)
    }

    /// The number of frames in that time, multiplied by the nanoseconds in a kilosecond.
    fn scaled(self, nanoseconds: u64) -> u128 {
        u128::from(nanoseconds) * u128::from(self.millihertz)
    }

    /// The first frame at or after a frame of another rate.
    pub fn convert_frame_from(self, other: Fps, frame: u32) -> u32 {
        (u64::from(frame) * self.millihertz).div_ceil(other.millihertz) as u32
    }

    pub fn seconds_at(self, frame: u32) -> f64 {
        f64::from(frame) / self.per_second()
    }

    pub fn time_at(self, frame: u32) -> Time {
        Time::from_seconds(self.seconds_at(frame))
    }

    /// The last whole millisecond that falls in the frame.
    pub fn milliseconds_at(self, frame: u32) -> u64 {
        u64::from(frame) * KILOSECOND.milliseconds_rounded_up() / self.millihertz
    }

    /// The time with the fewest digits that means this frame.
    pub fn shortest_time_at(self, frame: u32) -> Time {
        let latest = self.milliseconds_at(frame);
        for unit in [1000, 100, 10, 1] {
            let time = Time::from_milliseconds(latest / unit * unit);
            if self.frame_at(time) == frame {
                return time;
            }
        }
        self.time_at(frame)
    }

    /// How many physics steps have run by the end of the frame.
    pub fn steps_by(self, frame: u32) -> u64 {
        PHYSICS_STEPS_PER_SECOND * 1000 * u64::from(frame) / self.millihertz
    }
}

impl Display for Fps {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}", self.per_second())
    }
}

impl std::str::FromStr for Fps {
    type Err = String;

    fn from_str(text: &str) -> Result<Fps, String> {
        Fps::new(text.trim().parse().map_err(|_| "expected a number of frames a second")?)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_frames_time_means_that_frame_at_any_rate() {
        for fps in [10.0, 59.94, 144.0, 333.333, 1000.0].map(|fps| Fps::new(fps).unwrap()) {
            for frame in (1..=fps.frames_in(Time::from_seconds(3600.0))).step_by(7) {
                assert_eq!(fps.frame_at(fps.time_at(frame)), frame, "{fps}");
            }
        }
    }

    #[test]
    fn a_rounded_time_means_its_frame() {
        let frame_at = |seconds| Fps::DEFAULT.frame_at(Time::from_seconds(seconds));
        assert_eq!([0.0, 0.3, 0.301, 0.316667, 0.317].map(frame_at), [1, 18, 19, 19, 20]);
    }
}
