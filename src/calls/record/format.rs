//! The version of the formats, and their limits.

/// The newest version of the record and scenario formats that this release reads.
pub const FORMAT_VERSION: i64 = 1;

pub const MAX_RECORD_BYTES: usize = 1 << 20;
pub const RECORD_TOO_LONG: &str = "the record is longer than 1 MiB";

/// Refuses any other version of a format.
pub fn check_format_version(format: i64) -> Result<(), String> {
    match format {
        FORMAT_VERSION => Ok(()),
        ..FORMAT_VERSION => Err(format!("there is no format {format}; the first is 1")),
        _ => Err(format!(
            "format {format} is newer than this followspec, which reads format {FORMAT_VERSION}: \
             upgrade followspec"
        )),
    }
}
