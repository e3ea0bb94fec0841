//! How large a scenario may be.

pub const MAX_BYTES: usize = 1 << 20;
pub const MAX_FOLLOWERS: usize = 64;
pub const MAX_BOXES: usize = 4096;
pub const MAX_SECONDS: f64 = 3600.0;
pub const MAX_VARIANTS: u64 = 1_000_000_000;
