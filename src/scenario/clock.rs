//! Time in whole numbers. In floats, 0.3 s at 60 a second would be frame 19, and not 18.

use followspec_common::toml::{Diagnostic, Node};
use std::fmt::{self, Display};
use std::ops::Add;

const PHYSICS_STEPS_A_SECOND: u64 = 50;
/// A frame rate counts the frames in this long.
const THOUSAND_SECONDS: Time = Time::from_milliseconds(1_000_000);

/// A time that is this near a frame's means that frame: 0.316667 is frame 19 at 60 a second.
const ROUNDING: Time = Time { nanoseconds: 1000 };

/// A time since the start, or a length of time.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Time {
    nanoseconds: u64,
}

impl Time {
    pub fn from_setting(setting: Node) -> Result<Time, Diagnostic> {
        let seconds = setting.number()?;
        if seconds < 0.0 {
            Err(setting.must_be("0 or more"))
        } else {
            Ok(Time::from_seconds(seconds))
        }
    }

    pub const START: Time = Time { nanoseconds: 0 };
    pub const FOREVER: Time = Time { nanoseconds: u64::MAX };

    pub const fn from_milliseconds(milliseconds: u64) -> Time {
        Time { nanoseconds: milliseconds * 1_000_000 }
    }

    pub fn from_seconds(seconds: f64) -> Time {
        Time { nanoseconds: (seconds.min(1e6) * 1e9).round() as u64 }
    }

    /// When that many physics steps have run.
    pub fn after_steps(steps: u64) -> Time {
        Time::from_milliseconds(steps * 1000 / PHYSICS_STEPS_A_SECOND)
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

/// A frame rate, in which 59.94 a second is exact.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Fps {
    in_a_thousand_seconds: u64,
}

impl Fps {
    pub const DEFAULT: Fps = Fps { in_a_thousand_seconds: 60_000 };

    pub fn new(fps: f64) -> Result<Fps, String> {
        if (10.0..=1000.0).contains(&fps) {
            Ok(Fps { in_a_thousand_seconds: (fps * 1000.0).round() as u64 })
        } else {
            Err(format!("the frame rate must be from 10 to 1000, not {fps}"))
        }
    }

    pub fn per_second(self) -> f64 {
        self.in_a_thousand_seconds as f64 / 1000.0
    }

    pub fn framestep(self) -> f32 {
        (60.0 / self.per_second()) as f32
    }

    /// To the nearest frame, and at least one.
    pub fn frames_in(self, length: Time) -> u32 {
        let unit = u128::from(THOUSAND_SECONDS.nanoseconds);
        ((self.scaled(length.nanoseconds) + unit / 2) / unit).max(1) as u32
    }

    /// The frame whose time this is, but for rounding to six decimals or to an `f32`; or else the
    /// first frame after it.
    pub fn frame_at(self, time: Time) -> u32 {
        let earliest = self.scaled(time.nanoseconds.saturating_sub(ROUNDING.nanoseconds));
        let next = earliest.div_ceil(THOUSAND_SECONDS.nanoseconds.into()).max(1) as u32;
        let is_the_one_before = self.seconds_at(next - 1) as f32 == time.seconds() as f32;
        (next - u32::from(is_the_one_before)).max(1)
    }

    /// The number of frames in that time, multiplied by the nanoseconds of a thousand seconds.
    fn scaled(self, nanoseconds: u64) -> u128 {
        u128::from(nanoseconds) * u128::from(self.in_a_thousand_seconds)
    }

    /// The first frame at or after a frame of another rate.
    pub fn convert_frame_from(self, other: Fps, frame: u32) -> u32 {
        (u64::from(frame) * self.in_a_thousand_seconds).div_ceil(other.in_a_thousand_seconds) as u32
    }

    pub fn seconds_at(self, frame: u32) -> f64 {
        f64::from(frame) / self.per_second()
    }

    /// The last whole millisecond that falls in the frame.
    pub fn milliseconds_at(self, frame: u32) -> u64 {
        u64::from(frame) * THOUSAND_SECONDS.milliseconds_rounded_up() / self.in_a_thousand_seconds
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
        Time::from_seconds(self.seconds_at(frame))
    }

    /// How many physics steps have run by the end of the frame.
    pub fn steps_by(self, frame: u32) -> u64 {
        PHYSICS_STEPS_A_SECOND * 1000 * u64::from(frame) / self.in_a_thousand_seconds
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
