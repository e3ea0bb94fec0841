//! Time in whole numbers. In floats, 0.3 s at 60 a second would be frame 19, and not 18.

use std::fmt::{self, Display};

const PHYSICS_STEPS_A_SECOND: u64 = 50;

/// Microseconds since the start.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Time(pub u64);

impl Time {
    pub fn from_seconds(seconds: f64) -> Time {
        Time((seconds.min(1e6) * 1e6).round() as u64)
    }

    pub fn seconds(self) -> f64 {
        self.0 as f64 / 1e6
    }
}

/// Frames in a thousand seconds, so that 59.94 a second is exact.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Fps(u64);

impl Fps {
    pub const DEFAULT: Fps = Fps(60_000);

    pub fn new(fps: f64) -> Result<Fps, String> {
        if (10.0..=1000.0).contains(&fps) {
            Ok(Fps((fps * 1000.0).round() as u64))
        } else {
            Err(format!("the frame rate must be from 10 to 1000, not {fps}"))
        }
    }

    pub fn per_second(self) -> f64 {
        self.0 as f64 / 1000.0
    }

    pub fn framestep(self) -> f32 {
        (60.0 / self.per_second()) as f32
    }

    pub fn frames_in(self, length: Time) -> u32 {
        ((length.0 * self.0 + 500_000_000) / 1_000_000_000).max(1) as u32
    }

    /// The first frame at or after the time.
    pub fn frame_at(self, time: Time) -> u32 {
        (time.0 * self.0).div_ceil(1_000_000_000).max(1) as u32
    }

    pub fn seconds_at(self, frame: u32) -> f64 {
        f64::from(frame) / self.per_second()
    }

    /// How many physics steps have run by the end of the frame.
    pub fn steps_by(self, frame: u32) -> u64 {
        PHYSICS_STEPS_A_SECOND * 1000 * u64::from(frame) / self.0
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
